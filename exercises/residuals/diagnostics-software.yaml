title: Leverage, studentized residuals and LOOCV from a data file
covers: [42, 53, 54, 55, 57]
difficulty: medium
minutes: 18
mode: software

draw:
  n: integer(200, 260)
  roles: sample(sequence(1, n), 2)
  area: round(with_leverage(uniform(55, 160, n), roles[1], uniform(0.15, 0.3)))
  age: integer(1, 90, n)
  plain: 3500 + uniform(60, 80) area + uniform(35, 55) age + normal(0, uniform(600, 850), n)
  gas: round(with_outlier(plain, roles[2], uniform(7, 10), area, age))
  model: ols(gas, area, age)

dataset: [area, age, gas]

statement: |
  The data file holds {{ n }} houses: floor `area` (m²), `age` (years) and yearly `gas` use (kWh).
  Regress gas use on the other two, with an intercept.

  Software names differ, so use these. The standardized residual is $r_i = e_i/(s\sqrt{1 - h_{ii}})$. The
  studentized residual $t_i$ is the same ratio with $s$ taken from the fit without house $i$.

steps:
  h_max: max(leverage(model))
  r_max: max(abs(standardized_residuals(model)))
  t_max: max(abs(studentized_residuals(model)))
  cv: loocv(model)

mistakes:
  outlier-for-leverage:
    title: Outlier and leverage confused
    feedback: This is the leverage of the house with the largest residual. Leverage depends on the predictors alone.
    replace:
      h_max: leverage(model)[which_max(abs(residuals(model)))]
  studentized-for-standardized:
    title: Studentized in place of standardized
    feedback: This takes $s$ from the fit without the house. The standardized residual keeps $s$ from the full fit.
    replace:
      r_max: max(abs(studentized_residuals(model)))
  full-data-s:
    title: s from all the data
    feedback: This keeps $s$ from the full fit. Use `rstudent` in R, or `resid_studentized_external` in statsmodels.
    replace:
      t_max: max(abs(standardized_residuals(model)))
  full-fit-residual:
    title: Residual from the full fit
    feedback: This is $\mathrm{RSS}/n$. Divide each residual by $1 - h_{ii}$ before squaring it.
    replace:
      cv: mean(residuals(model)^2)
  loocv-denominator-unsquared:
    title: Denominator not squared
    feedback: The error on leaving a point out is $e_i/(1 - h_{ii})$, and the whole ratio is squared.
    replace:
      cv: mean(residuals(model)^2 / (1 - leverage(model)))
  loocv-sum:
    title: Sum in place of the mean
    feedback: This is the sum of the squared errors. Divide by $n$.
    credit: 0.5
    replace:
      cv: n cv

parts:
  - id: h_max
    kind: number
    prompt: Give the largest leverage.
    hint: R has `hatvalues`. In statsmodels, start from `get_influence()`.
    mistakes: [outlier-for-leverage]
  - id: r_max
    kind: number
    prompt: Give the largest value of $|r_i|$.
    hint: R has `rstandard`. statsmodels calls this residual internally studentized.
    mistakes: [studentized-for-standardized]
  - id: t_max
    kind: number
    prompt: Give the largest value of $|t_i|$.
    hint: R has `rstudent`. statsmodels calls this residual externally studentized.
    mistakes: [full-data-s]
  - id: cv
    kind: number
    prompt: Give the leave-one-out cross-validation (LOOCV) estimate of the mean squared prediction error.
    hint: The residuals and leverages of the one fit are enough.
    mistakes: [loocv-denominator-unsquared, loocv-sum, full-fit-residual]
  - id: gap
    kind: choice
    prompt: Compare $r_i$ with $t_i$ for all the houses. Where do they differ by more than 0.2?
    hint: Plot one against the other, or sort the differences.
    options:
      - {text: Only at the house with the largest residual., correct: true}
      - text: Only at the house with the largest leverage.
        feedback: Both divide by the same $\sqrt{1 - h_{ii}}$. They differ only through $s$.
      - text: Nowhere, since there are so many houses.
        feedback: A large $n$ makes them close for moderate residuals, but an outlier still inflates $s$.
      - text: At most of the houses, since each has its own $s$.
        feedback: Leaving out one ordinary house among so many hardly changes $s$.
    why: >-
      Only leaving out the outlier changes $s$ much. There the two differ by {{ round(t_max - r_max, 2) }},
      and elsewhere by at most {{ round(sort(abs(studentized_residuals(model) - standardized_residuals(model)))[n - 1], 3) }}.
