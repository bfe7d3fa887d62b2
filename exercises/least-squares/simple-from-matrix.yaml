title: The simple-regression formulas from the matrix form
covers: [20, 39, 63]
difficulty: hard
minutes: 18

statement: |
  In simple regression, row $i$ of $X$ is $(1, x_i)$, so

  $$X^\top X = \begin{bmatrix} n & n\bar x \\ n\bar x & \sum x_i^2 \end{bmatrix}, \qquad X^\top y = \begin{bmatrix} n\bar y \\ \sum x_i y_i \end{bmatrix}.$$

  Write $S_{xx} = \sum x_i^2 - n\bar x^2$, $S_{yy} = \sum y_i^2 - n\bar y^2$ and
  $S_{xy} = \sum x_i y_i - n\bar x\bar y$. Type these as `Sxx`, `Syy` and `Sxy`, the means as `xbar` and `ybar`, and
  $x_i$ as `x_i`.

mistakes:
  covariance-sign:
    title: Sign of the covariance of intercept and slope
    feedback: The entries off the diagonal change sign in the inverse of a 2×2 matrix.
  intercept-sign:
    title: Sign in the intercept
    feedback: The first normal equation is $\hat\beta_0 + \hat\beta_1\bar x = \bar y$, so the slope's term is subtracted.

parts:
  - id: determinant
    kind: formula
    prompt: Give the determinant of $X^\top X$.
    hint: Take out a factor of $n$.
    symbols: simple-regression
    using: [n, xbar, Sxx]
    answer: n Sxx
  - id: corner
    kind: formula
    prompt: Give the entry of $(X^\top X)^{-1}$ that is off the diagonal.
    hint: Change its sign, and divide by the determinant.
    symbols: simple-regression
    using: [n, xbar, Sxx]
    answer: -xbar / Sxx
    mistakes:
      covariance-sign: xbar / Sxx
  - id: slope
    kind: formula
    prompt: Give the slope, which is the second entry of $(X^\top X)^{-1}X^\top y$.
    hint: Multiply the second row of the inverse by $X^\top y$.
    symbols: simple-regression
    using: [n, xbar, ybar, Sxx, Sxy, Syy]
    answer: Sxy / Sxx
    mistakes:
      x-on-y: Sxy / Syy
  - id: intercept
    kind: formula
    prompt: Give the intercept. You may type `b1` for the slope.
    hint: The first of the two normal equations is the quickest way.
    symbols: simple-regression
    declare:
      b1: Sxy / Sxx
    using: [n, xbar, ybar, Sxx, Sxy, b1]
    answer: ybar - xbar Sxy / Sxx
    mistakes:
      intercept-sign: ybar + xbar Sxy / Sxx
  - id: leverage
    kind: formula
    points: 2
    prompt: Give the leverage $h_{ii} = (1, x_i)(X^\top X)^{-1}(1, x_i)^\top$.
    hint: Replace $\sum x_i^2$ by $S_{xx} + n\bar x^2$, and complete the square.
    symbols: simple-regression
    declare:
      x_i: row(x)
    using: [n, x_i, xbar, Sxx]
    answer: 1/n + (x_i - xbar)^2 / Sxx
    mistakes:
      missing-one-over-n: (x_i - xbar)^2 / Sxx
      variance-for-sxx: 1/n + (n - 1) (x_i - xbar)^2 / Sxx
