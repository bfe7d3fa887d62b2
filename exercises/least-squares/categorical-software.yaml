title: Fit a categorical predictor from a data file
covers: [2, 12, 17]
difficulty: medium
minutes: 15
mode: software

draw:
  n: integer(200, 400)
  code: integer(1, 3, n)
  district: '["centre", "harbour", "suburb"][code]'
  area: round(uniform(30, 120, n))
  rent: >-
    round(uniform(250, 400) + uniform(7, 11) area + uniform(260, 360) (code == 1)
    + uniform(50, 110) (code == 2) + normal(0, uniform(60, 90), n))
  model: ols(rent, area, code == 1, code == 2)
  size: integer(45, 100)

dataset: [area, district, rent]

statement: |
  The data file holds {{ n }} flats, with their floor `area` (m²), `district` (centre, harbour or
  suburb) and monthly `rent` (€). Regress rent on area and district, with an intercept and no
  interaction. Use 0/1 dummies for district, with **suburb** as the baseline.

steps:
  b: coef(model)
  gap: b[3] - b[4]
  fit: b[1] + b[2] size + b[4]
  rss: residual_sum_of_squares(model)

mistakes:
  default-baseline:
    title: The software's default baseline
    feedback: This has centre as the baseline, since it comes first in the alphabet. Set the baseline to suburb.
    replace:
      b: coef(ols(rent, area, code == 2, code == 3))
  no-intercept:
    title: Column of ones left out
    feedback: This fit has no intercept. In statsmodels, `OLS` adds none unless you use a formula or `add_constant`.
    replace:
      rss: residual_sum_of_squares(least_squares(columns(area, code == 1, code == 2), rent))
  categories-as-numbers:
    title: Categories coded as numbers
    feedback: This codes the districts as 1, 2 and 3 in one column, which forces equal gaps between them. Use two dummies.
    replace:
      fit: predict(ols(rent, area, code), [size, 2])
      rss: residual_sum_of_squares(ols(rent, area, code))
  gap-from-baseline:
    title: Compared with the baseline
    feedback: This compares the centre with the suburb. Subtract the harbour's coefficient.
    replace:
      gap: b[3]
  dummy-left-out:
    title: Dummy left out of the prediction
    feedback: This is the fitted rent in the baseline district. Add the harbour's coefficient.
    replace:
      fit: b[1] + b[2] size
  mean-square:
    title: Mean square in place of RSS
    feedback: This is RSS divided by its degrees of freedom. Give the sum itself.
    replace:
      rss: rss / (n - 4)

parts:
  - id: b
    kind: vector
    names: [intercept, area, centre | center, harbour | harbor]
    points: 2
    prompt: Give the estimates, in the order intercept, area, centre, harbour.
    hint: Make the two dummies yourself, or tell your software which level is the baseline. Check the order in which it prints them.
    mistakes: [default-baseline]
  - id: gap
    kind: number
    unit: euros
    prompt: By how many euros does the fitted rent in the centre exceed that at the harbour, for flats of equal area?
    hint: Each dummy's coefficient is a comparison with the suburb.
    answer: predict(model, [size, 1, 0]) - predict(model, [size, 0, 1])
    mistakes: [gap-from-baseline]
  - id: fit
    kind: number
    unit: euros
    prompt: Give the fitted rent for a flat of {{ size }} m² at the harbour.
    hint: Write down the row of the design matrix that this flat would have.
    answer: predict(model, [size, 0, 1])
    mistakes: [dummy-left-out, categories-as-numbers]
  - id: rss
    kind: number
    statistic: sum-of-squares
    names: [Residual]
    prompt: Give $\mathrm{RSS}$, the sum of the squared residuals.
    hint: In R it is `deviance(model)`, and in statsmodels `model.ssr`.
    answer: residuals(model)' residuals(model)
    mistakes: [no-intercept, categories-as-numbers, mean-square]
