title: Fill the gaps in R's anova table
covers: [83, 87]
difficulty: medium
minutes: 12

settings:
  - story: The yield of some batches of a chemical (%) is regressed on temperature, pressure and reaction time.
    response: yield
    first: temperature
    second: pressure
    third: time
  - story: The height of some seedlings (cm) is regressed on the light, water and nitrogen that they were given.
    response: height
    first: light
    second: water
    third: nitrogen

draw:
  n: integer(12, 24)
  RSS: round((n - 4) uniform(6, 20), 2)
  SS: round([uniform(9, 25), uniform(3, 12), uniform(1.5, 6)] RSS / (n - 4), 2)
  ratios: SS / (RSS / (n - 4))
  j: integer(1, 3)
  terms: '[first, second, third, "Residuals"]'
  tails: '[f_p_value(ratios[1], 1, n - 4), f_p_value(ratios[2], 1, n - 4), f_p_value(ratios[3], 1, n - 4)]'

statement: |
  {{ story }} There are {{ n }} observations, and the model has an intercept. The errors are
  independent and normal with equal variance. In R's `anova()` table, each
  predictor's sum of squares is the fall in RSS when it joins those above it. Three entries have been
  replaced by letters.

  ```
  Analysis of Variance Table

  Response: {{ response }}
  {{ printout("", terms, "Df", ["1", "1", "1", "[a]"], "Sum Sq", fixed(join(SS, RSS), 2), "Mean Sq", hide(fixed(join(SS, 0), 2), 4, "[b]"), "F value", hide(fixed(join(ratios, 0), 4), j, "[c]", 4, ""), "Pr(>F)", hide(p_text(join(tails, 1)), 4, "")) }}
  ```

steps:
  df: n - 4
  MSE: RSS / df
  f_term: SS[j] / MSE
  MSR: sum(SS) / 3
  f_overall: MSR / MSE

mistakes:
  sum-for-mean-square:
    title: RSS in place of the residual mean square
    feedback: The denominator of $F$ is the residual mean square, not the residual sum of squares.
    replace:
      f_term: SS[j] / RSS
      f_overall: MSR / RSS
  intercept-counted:
    title: Intercept counted in the regression degrees of freedom
    feedback: The regression has one degree of freedom for each slope, and none for the intercept.
    replace:
      MSR: sum(SS) / 4
  not-divided:
    title: Sum of squares not divided by its degrees of freedom
    feedback: This is the regression sum of squares. Divide it by the number of slopes.
    replace:
      MSR: sum(SS)
  first-row-only:
    title: First row taken for the whole regression
    feedback: That row belongs to one predictor. The regression sum of squares adds up all three.
    replace:
      MSR: SS[1]

parts:
  - id: a
    step: df
    kind: number
    statistic: df
    names: [Residuals]
    prompt: Find [a].
    hint: The intercept has no row, but it is estimated.
    mistakes: [df-forgets-intercept, df-n-minus-1]
  - id: b
    step: MSE
    kind: number
    statistic: mean-square
    names: [Residuals]
    prompt: Find [b].
    hint: A mean square is a sum of squares over its degrees of freedom.
    mistakes: [df-forgets-intercept, df-n-minus-1]
  - id: c
    step: f_term
    kind: number
    statistic: F
    names: ['{{ terms[j] }}']
    prompt: Find [c].
    hint: Every $F$ value in the table has the same denominator.
    mistakes: [sum-for-mean-square]
  - id: msr
    step: MSR
    kind: number
    prompt: Find the regression mean square, MSR, for the three predictors together.
    hint: Both the sums of squares and the degrees of freedom add up.
    mistakes: [intercept-counted, not-divided, first-row-only]
  - id: overall
    step: f_overall
    kind: number
    statistic: F
    prompt: Find the $F$ statistic for the null hypothesis that all three slopes are zero.
    hint: It is a ratio of two mean squares.
    mistakes: [intercept-counted, sum-for-mean-square, first-row-only]
  - id: tail
    kind: choice
    prompt: Which area under its null distribution is the p-value of that statistic?
    hint: What do nonzero slopes do to the numerator?
    options:
      - text: The area to the right of the statistic.
        correct: true
      - text: The area to the left of the statistic.
        feedback: A small $F$ means that the predictors explain little, which is no evidence against the null.
      - text: Twice the smaller of the two tail areas.
        feedback: Slopes of either sign make $F$ larger, so the upper tail already covers both directions.
    why: Nonzero slopes raise the expected MSR and leave the expected MSE alone, so only large values reject.
