title: Fill the gaps in R's summary table
covers: [67, 73, 74]
difficulty: medium
minutes: 10

draw:
  n: integer(12, 24)
  area: normal(80, 20, n)
  age: normal(30, 12, n)
  model: ols(uniform(70, 110) + uniform(1.5, 3) area - uniform(0.6, 1.4) age + scatter(uniform(25, 40), area, age), area, age)
  b: round(coef(model), 4)
  errors: round(se(model), 4)
  ratios: round(b / errors, 3)
  s: signif(sigma(model), 4)

statement: |
  The price of {{ n }} flats (in thousands of euros) is regressed on floor area (m²) and age (years). Three
  entries of R's output have been replaced by letters.

  ```
  Coefficients:
  {{ printout("", ["(Intercept)", "area", "age"], "Estimate", b, "Std. Error", hide(errors, 2, "[a]"), "t value", hide(ratios, 3, "[b]"), "Pr(>|t|)", p_text(p_values(model))) }}

  Residual standard error: {{ s }} on [c] degrees of freedom
  ```

steps:
  a: b[2] / ratios[2]
  t_age: b[3] / errors[3]
  df: n - 3
  t: t_quantile(0.975, df)
  ci: b[3] ± t errors[3]

mistakes:
  ratio-inverted:
    title: t ratio upside down
    feedback: The $t$ value is the estimate divided by its standard error.
    replace:
      a: b[2] ratios[2]
      t_age: errors[3] / b[3]
  z-for-t:
    replace:
      t: normal_quantile(0.975)
  one-sided-quantile:
    replace:
      t: t_quantile(0.95, df)

parts:
  - id: a
    kind: number
    statistic: standard-error
    names: [area]
    unit: thousand euros per m²
    prompt: Find [a].
    hint: Each $t$ value is a ratio of the two entries to its left.
    mistakes: [ratio-inverted]
  - id: b
    step: t_age
    kind: number
    statistic: t
    names: [age]
    prompt: Find [b].
    hint: Mind the sign.
    mistakes: [ratio-inverted]
  - id: c
    step: df
    kind: number
    statistic: df
    prompt: Find [c].
    hint: Count the rows of the table.
    answer: df_resid(model)
    mistakes: [df-forgets-intercept, df-n-minus-1]
  - id: ci
    kind: interval
    names: [age]
    unit: thousand euros per year
    points: 2
    prompt: Give the 95% confidence interval for the coefficient of age.
    hint: You need a quantile of $t$ on [c] degrees of freedom.
    mistakes: [z-for-t, one-sided-quantile]
    near_misses: [df-forgets-intercept, df-n-minus-1]
