title: Test and interval for one coefficient
covers: [61, 67, 73, 74]
difficulty: medium
minutes: 12

settings:
  - story: the fuel that vans use (litres per 100 km)
    first: load (100 kg)
    second: age (years)
  - story: the recovery time of patients (days)
    first: length of surgery (hours)
    second: age (decades)

draw:
  n: integer(9, 18)
  z1: normal(5, 1.5, n)
  z2: normal(5, 1.5, n)
  model: ols(6 + uniform(0.2, 1.2) z1 + uniform(0.2, 1.2) z2 + normal(0, 1.8, n), z1, z2)
  b: round(coef(model), 3)
  C: round(xtx_inverse(model), 4)
  RSS: round(residual_sum_of_squares(model), 1)
  j: integer(1, 2)
  level: choice(0.90, 0.95, 0.99)
  printed: estimates(b, C, sqrt(RSS / (n - 3)), n - 3)

require: [abs(abs(t_value) - t) > 0.1, abs(t_value) > 0.5]

statement: |
  From {{ n }} observations, {{ story }} is regressed on {{ first }} and {{ second }}, with an
  intercept. The errors are independent and normal with equal variance. In the order
  $\beta_0, \beta_1, \beta_2$,

  $$\hat\beta = {{ b }}, \qquad (X^\top X)^{-1} = {{ C }},$$

  and $\mathrm{RSS} = {{ RSS }}$. The questions concern $\beta_{{ j }}$, the coefficient of
  {{ [first, second][j] }}.

steps:
  df: n - 3
  s: sqrt(RSS / df)
  c: C[j + 1, j + 1]
  se: s sqrt(c)
  t_value: b[j + 1] / se
  t: t_quantile((1 + level) / 2, df)
  ci: b[j + 1] ± t se

mistakes:
  wrong-diagonal:
    replace:
      c: C[j, j]
  no-square-root:
    replace:
      se: s c

parts:
  - id: df
    kind: number
    statistic: df
    prompt: How many residual degrees of freedom are there?
    hint: Count all the estimated coefficients.
    answer: df_resid(model)
    mistakes: [df-forgets-intercept, df-n-minus-1, df-n]
  - id: se
    kind: number
    statistic: standard-error
    prompt: Find the standard error of $\hat\beta_{{ j }}$.
    hint: The covariance matrix of the estimates is $\sigma^2 (X^\top X)^{-1}$.
    answer: se(printed)[j + 1]
    mistakes: [df-forgets-intercept, df-n, variance-for-sd, wrong-diagonal, no-square-root]
  - id: t_value
    kind: number
    statistic: t
    prompt: Find the $t$ statistic for the null hypothesis $\beta_{{ j }} = 0$.
    hint: How many standard errors does the estimate lie from zero?
    answer: t_values(printed)[j + 1]
    mistakes: [variance-for-sd, wrong-diagonal]
  - id: ci
    kind: interval
    points: 2
    prompt: Give the {{ 100 level }}% confidence interval for $\beta_{{ j }}$.
    hint: Go a $t$ quantile's worth of standard errors to each side of the estimate.
    answer: coef_intervals(printed, level)[j + 1]
    mistakes: [z-for-t, one-sided-quantile, df-n-minus-1, df-n, variance-for-sd]
    near_misses: [quantile-df-high, quantile-df-low]
  - id: reject
    kind: boolean
    prompt: A two-sided test at the {{ 100 (1 - level) }}% level rejects $\beta_{{ j }} = 0$.
    hint: Look at your interval.
    answer: p_values(printed)[j + 1] < 1 - level
    why: >-
      The test rejects exactly when $|t|$ exceeds the critical value {{ t }}, that is, when the
      interval leaves out zero. Here $|t| = {{ abs(t_value) }}$.
