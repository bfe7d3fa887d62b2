title: Least squares with two predictors, by hand
covers: [2, 17, 19]
difficulty: hard
minutes: 18
working_digits: 6

settings:
  - {story: "A workshop glued five joints and measured their strength $y$ (MPa)", first: "curing time, in hours", second: "pressure, in bar"}
  - {story: "A grower weighed the crop $y$ (kg) from five greenhouses", first: "temperature, in °C", second: "lighting, in hours a day"}

draw:
  Z: easy_predictors(5, 2)
  x1: column(Z, 1)
  x2: column(Z, 2)
  y: round(integer(16, 26) + uniform(1, 2.5) x1 + choice(-1, 1) uniform(1, 2) x2 + normal(0, 1.2, 5))
  model: ols(y, x1, x2)

require: [min(y) > 0, min(abs(b)) > 0.2]

statement: |
  {{ story }}. The predictors are departures from the usual conditions: $x_1$ for {{ first }}, and
  $x_2$ for {{ second }}.

  {{ table_across("$x_1$", x1, "$x_2$", x2, "$y$", y) }}

  Fit $y = \beta_0 + \beta_1 x_1 + \beta_2 x_2 + \varepsilon$, with the columns of $X$ in that order.

steps:
  X: columns(1, x1, x2)
  xtx: X'X
  xty: X'y
  determinant: xtx[2, 2] xtx[3, 3] - xtx[2, 3]^2
  inverse: >-
    [[1 / xtx[1, 1], 0, 0], [0, xtx[3, 3] / determinant, -xtx[2, 3] / determinant],
    [0, -xtx[2, 3] / determinant, xtx[2, 2] / determinant]]
  b: inverse xty

routes:
  elimination:
    b: >-
      [xty[1] / xtx[1, 1], (xtx[3, 3] xty[2] - xtx[2, 3] xty[3]) / determinant,
      (xtx[2, 2] xty[3] - xtx[2, 3] xty[2]) / determinant]

mistakes:
  ones-left-out:
    title: Column of ones left out
    feedback: The intercept needs a column of ones, so $X^\top X$ has three rows and three columns.
    replace:
      xtx: Z'Z
  inverse-signs:
    title: Signs of a 2×2 inverse
    feedback: In the inverse of a 2×2 block, the two entries off the diagonal change sign.
    replace:
      inverse: 2 diag(diag(inverse)) - inverse
  separate-fits:
    title: Each predictor fitted alone
    feedback: >-
      This uses only the diagonal of $X^\top X$, as separate simple regressions would. The predictors
      are correlated, so each slope must allow for the other.
    replace:
      inverse: inv(diag(diag(xtx)))
  not-inverted:
    replace:
      b: xtx xty

parts:
  - id: xtx
    kind: matrix
    prompt: Find $X^\top X$.
    hint: Entry $(i, j)$ is column $i$ of $X$ times column $j$.
    answer: design(x1, x2)' design(x1, x2)
    mistakes: [ones-left-out]
  - id: xty
    kind: vector
    prompt: Find $X^\top y$.
    hint: The first entry is the sum of the responses.
    answer: design(x1, x2)' fitted(model)
  - id: inverse
    kind: matrix
    points: 2
    prompt: Find $(X^\top X)^{-1}$.
    hint: The zeros split the matrix into a single number and a 2×2 block. Invert each by itself.
    answer: xtx_inverse(model)
    mistakes: [inverse-signs, separate-fits]
  - id: b
    kind: vector
    names: [intercept, x1, x2]
    points: 2
    prompt: Find $\hat\beta$.
    hint: Solve the normal equations with the inverse that you found.
    answer: coef(model)
    mistakes: [inverse-signs, separate-fits, not-inverted]
  - id: search
    kind: choice
    prompt: A colleague doubts that your estimate has the smallest possible RSS. What is the right reply?
    hint: What kind of function of $\beta$ is RSS?
    options:
      - text: It has, because RSS is a convex quadratic whose gradient is zero there.
        correct: true
      - text: It may be a local minimum, so a search from several starting points is needed.
        feedback: Many other fits have that risk. A convex quadratic has no local minimum apart from the global one.
      - text: It is a first approximation, and repeating the calculation would lower RSS.
        feedback: The formula solves the normal equations exactly. Nothing is left to iterate.
      - text: It has, because it equals $X^{-1}y$ and so makes every residual zero.
        feedback: $X$ is not square, so it has no inverse.
    why: >-
      RSS is a convex quadratic in $\beta$, so setting its gradient to zero gives linear equations, whose
      solution is the global minimum. Most other fits, such as logistic regression, need iteration.
