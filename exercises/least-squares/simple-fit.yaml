title: Fit a line by hand
covers: [20, 61, 66]
difficulty: easy
minutes: 15
working_digits: 7

settings:
  - story: A grower gave plots of tomatoes different amounts of fertiliser and weighed each crop.
    x_label: Fertiliser $x$ (g per plant)
    y_label: Crop $y$ (kg)
    unit: kg
    rate: kg per g
  - story: A courier logged the distance and the duration of some deliveries across town.
    x_label: Distance $x$ (km)
    y_label: Time $y$ (min)
    unit: minutes
    rate: minutes per km
  - story: A café noted the hours of sunshine and the litres of iced tea that it sold on several days.
    x_label: Sunshine $x$ (hours)
    y_label: Iced tea $y$ (litres)
    unit: litres
    rate: litres per hour

draw:
  n: integer(6, 8)
  x: sort(sample(sequence(1, 12), n))
  y: round(uniform(2.5, 4) + uniform(0.6, 0.95) x + scatter(uniform(1.5, 2.4), x), 1)
  model: ols(y, x)

require: [spread(x) > 6, min(y) > 0.5]

statement: |
  {{ story }}

  {{ table_across(x_label, x, y_label, y) }}

  Fit the model $y = \beta_0 + \beta_1 x + \varepsilon$ by least squares.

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
  e: y - (intercept + slope x)
  RSS: sum(e^2)
  df: n - 2
  s: sqrt(RSS / df)
  se_slope: s / sqrt(Sxx)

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
      slope: Sxy / Syy
      intercept: xbar - slope ybar
  uncentred-sums:
    replace:
      slope: sum(x y) / sum(x^2)
  variance-for-sxx:
    replace:
      slope: slope (n - 1)
      # Those who slip in the standard error had the right slope, and so the right s.
      s: sqrt((Syy - Sxy^2 / Sxx) / df)
      se_slope: s / sqrt(Sxx / (n - 1))

parts:
  - id: slope
    kind: number
    unit: '{{ rate }}'
    statistic: estimate
    names: [slope | b1]
    prompt: Find the slope $\hat\beta_1$.
    hint: Start with the means, then the centred sums $S_{xx}$ and $S_{xy}$.
    answer: coef(model)[2]
    mistakes: [x-on-y, uncentred-sums, variance-for-sxx]
  - id: intercept
    kind: number
    unit: '{{ unit }}'
    statistic: estimate
    names: [intercept]
    prompt: Find the intercept $\hat\beta_0$.
    hint: The fitted line passes through the point of means.
    answer: coef(model)[1]
    mistakes: [x-on-y]
  - id: s
    kind: number
    unit: '{{ unit }}'
    statistic: residual-standard-error
    prompt: Find the residual standard error $s$.
    hint: Add up the squared residuals, and count how many coefficients you estimated.
    answer: sigma(model)
    mistakes: [df-n-minus-1, df-n, variance-for-sd]
  - id: se_slope
    kind: number
    unit: '{{ rate }}'
    statistic: standard-error
    names: [slope]
    prompt: Find the standard error of the slope.
    hint: The variance of the slope is $\sigma^2$ over a measure of the spread of $x$.
    answer: se(model)[2]
    mistakes: [df-n-minus-1, df-n, variance-for-sd, variance-for-sxx]
