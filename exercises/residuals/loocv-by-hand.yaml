title: Leave-one-out error from one fit
covers: [57]
difficulty: medium
minutes: 10
working_digits: 5

settings:
  - {story: the drying time of a paint (minutes) to the thickness of the coat, case: Panel}
  - {story: the yield of a reaction (g) to its temperature, case: Run}

draw:
  n: integer(5, 6)
  x: sort(sample(sequence(1, 20), n))
  model: ols(40 + 2 x + scatter(uniform(2, 4), x), x)
  y: round(fitted(model) + residuals(model), 1)
  e: round(residuals(ols(y, x)), 2)
  h: round(leverage(model), 2)
  i: which_max(abs(e) h)

require: [max(h) < 0.8, 'h[i] != 0.5']

statement: |
  A line with an intercept relates {{ story }}. These are the responses, residuals and leverages of
  the fit to all {{ n }} observations, after rounding.

  {{ table(case, sequence(1, n), "Response $y_i$", y, "Residual $e_i$", e, "Leverage $h_{ii}$", h) }}

steps:
  missed: e[i] / (1 - h[i])
  prediction: y[i] - missed
  squares: (e / (1 - h))^2
  cv: sum(squares) / n

mistakes:
  full-fit-residual:
    title: Residual from the full fit
    feedback: The full fit has already been drawn towards each point. Divide each residual by $1 - h_{ii}$.
    replace:
      missed: e[i]
      squares: e^2
  loocv-multiplied:
    title: Multiplied by 1 − h
    feedback: A point is predicted worse when it is left out, so divide by $1 - h_{ii}$.
    replace:
      missed: e[i] (1 - h[i])
      squares: (e (1 - h))^2
  loocv-denominator-unsquared:
    title: Denominator not squared
    feedback: The error on leaving a point out is $e_i/(1 - h_{ii})$, and the whole ratio is squared.
    replace:
      squares: e^2 / (1 - h)
  loocv-sum:
    title: Sum in place of the mean
    feedback: This is the sum of the squared errors. Divide by $n$.
    credit: 0.5
    replace:
      cv: sum(squares)
  loocv-df:
    title: Degrees of freedom as the divisor
    feedback: Each prediction is of a point that its fit has not seen, so no degrees of freedom are lost. Divide by $n$.
    replace:
      cv: sum(squares) / (n - 2)
  fitted-minus-observed:
    replace:
      missed: -missed

parts:
  - id: missed
    kind: number
    prompt: >-
      The line is fitted again without observation {{ i }}, and used to predict it. Find the error of
      that prediction, as observed minus predicted.
    hint: You need only this observation's residual and leverage.
    mistakes: [full-fit-residual, loocv-multiplied, fitted-minus-observed]
  - id: cv
    kind: number
    points: 2
    prompt: Find the leave-one-out cross-validation (LOOCV) estimate of the mean squared prediction error.
    hint: Find the same error for every observation.
    mistakes: [loocv-denominator-unsquared, loocv-sum, loocv-df, full-fit-residual]
  - id: compare
    kind: choice
    prompt: In any least squares fit with all leverages below 1, how does the LOOCV error compare with $\mathrm{RSS}/n$?
    hint: Compare the two sums term by term.
    options:
      - {text: It is never smaller., correct: true}
      - text: It is never larger.
        feedback: Dividing by $1 - h_{ii}$, which is at most 1, cannot shrink a residual.
      - text: It is always the same.
        feedback: $\mathrm{RSS}/n$ judges the fit on points that it has already seen.
      - text: It may be on either side.
        feedback: Leverage is never negative, so every term moves in the same direction.
    why: Since $0 < 1 - h_{ii} \le 1$, each error is at least as large in size as the residual $e_i$.
