title: Standardize a residual
covers: [51, 53, 54]
difficulty: medium
minutes: 10

draw:
  n: integer(10, 22)
  x: normal(0, 1, n)
  model: ols(x + normal(0, uniform(2, 6), n), x)
  i: which_max(abs(residuals(model)) leverage(model))
  e: round(residuals(model)[i], 2)
  h: round(leverage(model)[i], 3)
  RSS: round(residual_sum_of_squares(model), 1)

require: [h > 0.12, abs(r) > 1.3, abs(r) < 3]

statement: |
  A straight line with an intercept relates the braking distance (m) of {{ n }} cars to their mass.
  The fit has $\mathrm{RSS} = {{ RSS }}$. One car has residual $e_i = {{ e }}$ and leverage
  $h_{ii} = {{ h }}$.

steps:
  df: n - 2
  s: sqrt(RSS / df)
  variance: s^2 (1 - h)
  r: e / sqrt(variance)
  RSS_without: RSS - e^2 / (1 - h)
  s_without: sqrt(RSS_without / (df - 1))
  studentized: e / (s_without sqrt(1 - h))

routes:
  from the standardized residual:
    studentized: r sqrt((df - 1) / (df - r^2))

mistakes:
  leverage-for-complement:
    title: h in place of 1 − h
    feedback: $\sigma^2 h_{ii}$ is the variance of the fitted value. The residual has the rest.
    replace:
      variance: s^2 h
  ignores-leverage:
    title: Leverage ignored
    feedback: A residual varies less than an error does, by the factor $1 - h_{ii}$ in variance.
    replace:
      variance: s^2
  no-square-root:
    replace:
      r: e / (s (1 - h))
  full-data-s:
    title: s from all the data
    feedback: This keeps $s$ from the full fit. Estimate it again without the point.
    replace:
      s_without: s
  df-not-reduced:
    title: Degrees of freedom not reduced
    feedback: Without the point there is one observation fewer, and so one degree of freedom fewer.
    credit: 0.5
    replace:
      s_without: sqrt(RSS_without / df)

parts:
  - id: variance
    kind: number
    prompt: Estimate the variance of this car's residual.
    hint: The residuals have covariance matrix $\sigma^2 (I - H)$.
    mistakes: [leverage-for-complement, ignores-leverage, df-n]
  - id: r
    kind: number
    prompt: Find its standardized residual, which is $e_i$ over its estimated standard deviation.
    hint: Use the variance that you have just found.
    mistakes: [ignores-leverage, no-square-root]
  - id: studentized
    kind: number
    points: 2
    prompt: >-
      Find its studentized residual, which is the same ratio with $s$ taken from the fit without this
      car. Leaving the car out lowers RSS by $e_i^2/(1 - h_{ii})$.
    hint: Both RSS and its degrees of freedom change.
    mistakes: [full-data-s, df-not-reduced]
