title: Confidence and prediction intervals for a line
covers: [66, 67, 75, 76, 77]
difficulty: medium
minutes: 25
working_digits: 7

settings:
  - story: A technician recorded the number of parts replaced and the length of some repair visits.
    x_label: Parts $x$
    y_label: Time $y$ (hours)
    unit: hours
  - story: A forester measured the age and the height of some young poplars.
    x_label: Age $x$ (years)
    y_label: Height $y$ (m)
    unit: m
  - story: A shop compared its weekly advertising with the orders that came in.
    x_label: Advertisements $x$
    y_label: Orders $y$ (thousand euros)
    unit: thousand euros

draw:
  n: integer(6, 8)
  x: sort(sample(sequence(1, 12), n))
  y: round(uniform(2.5, 4) + uniform(0.55, 0.9) x + scatter(uniform(1.6, 2.4), x), 1)
  x0: round(mean(x) + choice(-1, 1) uniform(2, 3.5))
  level: choice(0.90, 0.95, 0.99)
  model: ols(y, x)

require: [spread(x) > 6, min(y) > 0.5, min(x) <= x0 <= max(x)]

statement: |
  {{ story }}

  {{ table_across(x_label, x, y_label, y) }}

  Fit $y = \beta_0 + \beta_1 x + \varepsilon$ by least squares. Assume independent normal errors of
  equal variance. Both intervals below are at $x_0 = {{ x0 }}$, with confidence level {{ level }}.

steps:
  xbar: mean(x)
  ybar: mean(y)
  dx: x - xbar
  dy: y - ybar
  Sxx: sum(dx^2)
  Sxy: sum(dx dy)
  Syy: sum(dy^2)
  slope: Sxy / Sxx
  intercept: ybar - slope xbar
  RSS: sum((y - (intercept + slope x))^2)
  fit: intercept + slope x0
  df: n - 2
  s: sqrt(RSS / df)
  t: t_quantile((1 + level) / 2, df)
  q: 1/n + (x0 - xbar)^2 / Sxx
  ci: fit ± t s sqrt(q)
  pi: fit ± t s sqrt(1 + q)

routes:
  shortcut for RSS:
    RSS: Syy - slope Sxy
  raw sums:
    Sxx: sum(x^2) - n xbar^2
    Sxy: sum(x y) - n xbar ybar
    Syy: sum(y^2) - n ybar^2
    RSS: Syy - slope Sxy

mistakes:
  x-on-y:
    replace:
      fit: xbar + (Sxy / Syy) (x0 - ybar)
  missing-one-over-n:
    replace:
      q: q - 1/n
  variance-for-sxx:
    replace:
      q: 1/n + (x0 - xbar)^2 / (Sxx / (n - 1))

parts:
  - id: fit
    kind: number
    unit: '{{ unit }}'
    prompt: Find the fitted value at $x_0$.
    hint: Find the slope from $S_{xy}$ and $S_{xx}$, then the intercept.
    answer: predict(model, x0)
    mistakes: [x-on-y]
  - id: df
    kind: number
    statistic: df
    prompt: How many residual degrees of freedom are there?
    hint: Count the observations and the estimated coefficients.
    answer: df_resid(model)
    mistakes: [df-n-minus-1, df-n]
  - id: s
    kind: number
    unit: '{{ unit }}'
    statistic: residual-standard-error
    prompt: Find the residual standard error $s$.
    hint: Divide the sum of squared residuals by its degrees of freedom, then take the root.
    answer: sigma(model)
    mistakes: [df-n-minus-1, df-n, variance-for-sd]
  - id: ci
    kind: interval
    unit: '{{ unit }}'
    statistic: mean-interval
    points: 2
    prompt: Give the {{ 100 level }}% confidence interval for the mean response.
    hint: The variance of the fit is $\sigma^2$ times the leverage that a point at $x_0$ would have.
    answer: mean_interval(model, x0, level)
    mistakes:
      [z-for-t, one-sided-quantile, df-n-minus-1, df-n, pi-for-ci, missing-one-over-n,
       variance-for-sd, variance-for-sxx]
  - id: pi
    kind: interval
    unit: '{{ unit }}'
    statistic: prediction-interval
    points: 2
    prompt: Give the {{ 100 level }}% prediction interval for one new observation.
    hint: A new observation adds its own error variance to that of the fit.
    answer: prediction_interval(model, x0, level)
    mistakes:
      [z-for-t, one-sided-quantile, df-n-minus-1, df-n, ci-for-pi, missing-one-over-n,
       variance-for-sd, variance-for-sxx, one-outside-root]
