title: Least squares by matrices
covers: [2, 16, 17, 30, 34]
difficulty: medium
minutes: 15
digits: 5

draw:
  n: 5
  x: sort(sample(sequence(-4, 6), n))
  y: round(integer(8, 14) + choice(-1, 1) uniform(0.8, 1.6) x + normal(0, 2, n))
  model: ols(y, x)

require: [sum(x) != 0, min(abs(e)) > 0.1]

statement: |
  A bakery varied its oven temperature and had each batch scored for texture. Here $x$ is the
  departure from the usual temperature, in steps of 5 °C.

  {{ table_across("Departure $x$", x, "Score $y$", y) }}

  Write the straight-line model as $y = X\beta + \varepsilon$, with the intercept first.

steps:
  X: columns(1, x)
  xtx: X'X
  xty: X'y
  determinant: xtx[1, 1] xtx[2, 2] - xtx[1, 2]^2
  inverse: "[[xtx[2, 2], -xtx[1, 2]], [-xtx[2, 1], xtx[1, 1]]] / determinant"
  b: inverse xty
  e: y - X b

mistakes:
  not-inverted:
    replace:
      b: xtx xty
  inverse-signs:
    title: Signs of a 2×2 inverse
    feedback: In the inverse of a 2×2 matrix, the two entries off the diagonal change sign.
    replace:
      inverse: "[[xtx[2, 2], xtx[1, 2]], [xtx[2, 1], xtx[1, 1]]] / determinant"
  inverse-not-swapped:
    title: Diagonal of a 2×2 inverse not swapped
    feedback: In the inverse of a 2×2 matrix, the two diagonal entries change places.
    replace:
      inverse: "[[xtx[1, 1], -xtx[1, 2]], [-xtx[2, 1], xtx[2, 2]]] / determinant"
  outer-product:
    title: XX' in place of X'X
    feedback: This is $XX^\top$. The normal equations need $X^\top X$, with one row for each coefficient.
    replace:
      xtx: X X'
  fitted-minus-observed:
    replace:
      e: -e

parts:
  - id: xtx
    kind: matrix
    prompt: Find $X^\top X$.
    hint: The first column of $X$ is all ones.
    answer: inv(xtx_inverse(design(x)))
    mistakes: [outer-product]
  - id: xty
    kind: vector
    prompt: Find $X^\top y$.
    hint: Each entry is one column of $X$ times $y$.
    answer: design(x)' fitted(model)
  - id: inverse
    kind: matrix
    prompt: Find $(X^\top X)^{-1}$. You may leave a factor in front, as in `1/10 * [1 2; 3 4]`.
    hint: Swap the diagonal, change the signs of the rest, and divide by the determinant.
    answer: xtx_inverse(design(x))
    mistakes: [inverse-signs, inverse-not-swapped]
  - id: b
    kind: vector
    names: [intercept, slope | x]
    prompt: Find the least squares estimate $\hat\beta$.
    hint: Solve the normal equations with the inverse that you found.
    answer: coef(model)
    mistakes: [not-inverted, inverse-signs]
  - id: e
    kind: vector
    prompt: Find the vector of residuals.
    hint: The fitted values are $X\hat\beta$.
    answer: residuals(model)
    mistakes: [fitted-minus-observed]
