title: Compare two models on a data file
covers: [89, 90, 91]
difficulty: medium
minutes: 15
mode: software

draw:
  n: integer(200, 280)
  helps: choice(0, 1)
  area: round(uniform(45, 160, n))
  occupants: integer(1, 5, n)
  age: integer(2, 80, n)
  windows: integer(4, 16, n)
  altitude: integer(10, 300, n)
  s: uniform(65, 85)
  others: columns(age, windows, altitude)
  slopes: if(helps, uniform(1.8, 3, 3), uniform(0.1, 0.6, 3)) s / (sd(others) sqrt(n))
  energy: round(190 + uniform(0.8, 1.2) area + uniform(20, 30) occupants + others slopes + scatter(s, area, occupants, others))
  small: ols(energy, area, occupants)
  large: ols(energy, area, occupants, others)

keep: [helps]

require: [min(energy) > 40, abs(adjusted_large - adjusted_small) > 0.003]

dataset: [area, occupants, age, windows, altitude, energy]

statement: |
  The data file describes {{ n }} houses: floor `area` (m²), the number of `occupants`, `age` (years), the
  number of `windows`, `altitude` (m) and the electrical `energy` used in a month (kWh). Fit two models for
  energy, each with an intercept.

  - The small model uses area and occupants.
  - The large model uses all five predictors.

  Give your answers as decimals, not percentages.

steps:
  SST: ss_total(small)
  r2_small: 1 - residual_sum_of_squares(small) / SST
  r2_large: 1 - residual_sum_of_squares(large) / SST
  adjusted_small: 1 - (1 - r2_small) (n - 1) / (n - 3)
  adjusted_large: 1 - (1 - r2_large) (n - 1) / (n - 6)

mistakes:
  uncentred-total:
    title: Intercept left out, and R² not centred
    feedback: >-
      With no intercept, software compares RSS with the uncentred $\sum y_i^2$. In statsmodels, use a
      formula or `add_constant`.
    replace:
      r2_small: 1 - residual_sum_of_squares(least_squares(columns(area, occupants), energy)) / sum(energy^2)
      r2_large: 1 - residual_sum_of_squares(least_squares(columns(area, occupants, others), energy)) / sum(energy^2)
  not-adjusted:
    title: R² not adjusted
    feedback: This is plain $R^2$. The summary prints the adjusted value next to it.
    replace:
      adjusted_small: r2_small
      adjusted_large: r2_large
  adjustment-inverted:
    title: Ratio of degrees of freedom upside down
    feedback: Divide each sum of squares by its own degrees of freedom. The adjustment lowers $R^2$.
    replace:
      adjusted_large: 1 - (1 - r2_large) (n - 6) / (n - 1)
  rise-as-better:
    title: A rise in R² taken for a better model
    feedback: Added predictors cannot lower $R^2$, however useless they are.

parts:
  - id: r2_small
    kind: number
    statistic: r-squared
    prompt: Give $R^2$ for the small model.
    hint: R calls it Multiple R-squared. In statsmodels it is `rsquared`.
    answer: r_squared(small)
    mistakes: [uncentred-total]
  - id: r2_large
    kind: number
    statistic: r-squared
    prompt: Give $R^2$ for the large model.
    hint: Fit it to the same rows, with three more predictors.
    answer: r_squared(large)
    mistakes: [uncentred-total]
  - id: adjusted_small
    kind: number
    statistic: adjusted-r-squared
    prompt: Give adjusted $R^2$ for the small model.
    hint: R prints it in the summary. In statsmodels it is `rsquared_adj`.
    answer: adjusted_r_squared(small)
    mistakes: [not-adjusted]
  - id: adjusted_large
    kind: number
    statistic: adjusted-r-squared
    prompt: Give adjusted $R^2$ for the large model.
    hint: It uses mean squares in place of sums of squares.
    answer: adjusted_r_squared(large)
    mistakes: [not-adjusted, adjustment-inverted]
  - id: prefer
    kind: choice
    prompt: Which model do these figures support, and why?
    hint: Which of the two measures could have gone either way?
    options:
      - text: The large one, because its adjusted $R^2$ is higher.
        correct: helps == 1
        feedback: Compare the adjusted values again. The large model's is the lower.
      - text: The small one, because its adjusted $R^2$ is higher.
        correct: helps == 0
        feedback: Compare the adjusted values again. The small model's is the lower.
      - text: The large one, because its plain $R^2$ is higher.
        mistake: rise-as-better
        feedback: That would happen with three columns of noise too, so it is no reason.
      - text: Neither, because a useful model needs an $R^2$ above 0.5.
        feedback: There is no such threshold. A correct model has a low $R^2$ when the errors are large.
    why: >-
      The large model contains the small one, so its $R^2$ cannot be lower. Adjusted $R^2$ charges for the
      three columns, and {{ if(helps, "still rises", "falls") }}.
