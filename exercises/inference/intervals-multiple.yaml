title: Confidence and prediction intervals with two predictors
covers: [75, 76, 77, 79]
difficulty: hard
minutes: 18
digits: 5

draw:
  n: integer(10, 20)
  z1: round(normal(0.7, 2, n))
  z2: round(0.5 z1 + normal(-0.5, 1.8, n))
  model: ols(32 + uniform(1, 3) z1 - uniform(0.5, 2) z2 + normal(0, 3.5, n), z1, z2)
  b: round(coef(model), 2)
  C: round(xtx_inverse(model), 4)
  s_given: round(sigma(model), 2)
  a: choice(-2, -1, 1, 2, 3)
  c: choice(-2, -1, 1, 2)
  level: choice(0.90, 0.95, 0.99)
  printed: estimates(b, C, s_given, n - 3)

require: [s_given > 1.5, q < 0.8]

statement: |
  The strength (MPa) of {{ n }} batches of concrete is regressed on curing time and water content,
  both coded about the standard recipe. The errors are independent and normal with equal variance.
  In the order intercept, curing, water,

  $$\hat\beta = {{ b }}, \qquad (X^\top X)^{-1} = {{ C }},$$

  and the residual standard error is $s = {{ s_given }}$. A new recipe has curing code ${{ a }}$ and
  water code ${{ c }}$.

steps:
  row: "[1, a, c]"
  fit: row' b
  weights: C row
  q: row' weights
  df: n - 3
  s: s_given
  t: t_quantile((1 + level) / 2, df)
  ci: fit ± t s sqrt(q)
  pi: fit ± t s sqrt(1 + q)

mistakes:
  no-leading-one:
    replace:
      row: "[0, a, c]"
  ignores-covariances:
    replace:
      weights: diag(C) row

parts:
  - id: fit
    kind: number
    unit: MPa
    prompt: Find the predicted strength for the new recipe.
    hint: Write the recipe as a row $x_0^\top$ of the design matrix.
    answer: predict(printed, [a, c])
    mistakes: [no-leading-one]
  - id: q
    kind: number
    prompt: That fitted value has variance $\sigma^2 q$. Find $q$.
    hint: The fitted value is $x_0^\top \hat\beta$, and you know the covariance matrix of $\hat\beta$.
    answer: leverage_at(printed, [a, c])
    mistakes: [no-leading-one, ignores-covariances]
  - id: mean
    step: ci
    kind: interval
    unit: MPa
    statistic: mean-interval
    points: 2
    prompt: Give a {{ 100 level }}% interval for the average strength of all batches made to the new recipe.
    hint: Only the uncertainty in the fitted plane matters here.
    answer: mean_interval(printed, [a, c], level)
    mistakes: [z-for-t, one-sided-quantile, pi-for-ci, variance-for-sd, ignores-covariances]
    near_misses: [quantile-df-high, quantile-df-low]
  - id: batch
    step: pi
    kind: interval
    unit: MPa
    statistic: prediction-interval
    points: 2
    prompt: Give a {{ 100 level }}% interval for the strength of the next batch made to the new recipe.
    hint: One batch also differs from the average of its recipe.
    answer: prediction_interval(printed, [a, c], level)
    mistakes: [z-for-t, one-sided-quantile, ci-for-pi, variance-for-sd, one-outside-root]
    near_misses: [quantile-df-high, quantile-df-low]
