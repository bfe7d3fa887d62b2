title: Leverage with two predictors
covers: [36, 37, 38]
difficulty: medium
minutes: 10
digits: 5

draw:
  n: integer(12, 30)
  z1: round(normal(0.8, 2, n))
  z2: round(0.4 z1 + normal(-0.6, 2, n))
  C: round(xtx_inverse(design(z1, z2)), 4)
  i: integer(1, n)
  a: z1[i]
  c: z2[i]

require: [a != 0, c != 0, h < 0.9, abs(h - 6/n) > 0.01]

statement: |
  A study of {{ n }} flats regresses rent on floor area and distance from the centre, with an
  intercept. Both predictors are coded as whole numbers about a reference flat. With the columns in
  the order intercept, area, distance,

  $$(X^\top X)^{-1} = {{ C }}.$$

  One of the flats in the study has area code {{ a }} and distance code {{ c }}.

steps:
  row: "[1, a, c]"
  weights: C row
  h: row' weights
  mean_h: 3 / n

mistakes:
  no-leading-one:
    replace:
      row: "[0, a, c]"
  ignores-covariances:
    replace:
      weights: diag(C) row
  slopes-only:
    title: Intercept not counted in the trace
    feedback: The trace of $H$ counts every column of $X$, the intercept's too.
    replace:
      mean_h: 2 / n
  mean-leverage-one-over-n:
    title: Mean leverage taken as 1/n
    feedback: $1/n$ is the least that a leverage can be. Together they add to the number of coefficients.
    replace:
      mean_h: 1 / n

parts:
  - id: h
    kind: number
    points: 2
    prompt: Find the leverage of this flat.
    hint: Write the flat's whole row of $X$ first.
    answer: leverage_at(estimates([0, 0, 0], C, 1, n - 3), [a, c])
    mistakes: [no-leading-one, ignores-covariances]
  - id: mean_h
    kind: number
    prompt: Find the mean leverage of all the flats.
    hint: The leverages are the diagonal of $H$.
    answer: mean(leverage(design(z1, z2)))
    mistakes: [slopes-only, mean-leverage-one-over-n]
  - id: meaning
    kind: choice
    prompt: The rent of this flat turns out to be mistyped, and is corrected. What happens to its leverage?
    hint: Look at what the formula for $H$ contains.
    options:
      - text: It stays the same, whatever the new rent is.
        correct: true
      - text: It falls if the new rent lies nearer the fitted plane.
        feedback: That describes the residual. Leverage does not involve the response.
      - text: It rises if the new rent lies further from the mean rent.
        feedback: Leverage measures distance among the predictors, not among the responses.
      - text: It changes by the same factor as $s$ does.
        feedback: The hat matrix does not involve $s$.
    why: $H = X(X^\top X)^{-1}X^\top$ is made from the predictors alone.
