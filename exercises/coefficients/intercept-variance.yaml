title: The variance of the intercept of a line
covers: [20, 61]
difficulty: medium
minutes: 7

statement: |
  You may use the following.

  - $y_i = \beta_0 + \beta_1 x_i + \varepsilon_i$. The $x_i$ are fixed, and the errors are
    uncorrelated, with mean 0 and variance $\sigma^2$.
  - Sums run over $i = 1, \dots, n$, and the means are $\bar x$ and $\bar y$.
  - $S_{xx} = \sum (x_i - \bar x)^2 > 0$, $S_{xy} = \sum (x_i - \bar x)(y_i - \bar y)$ and
    $S_{yy} = \sum (y_i - \bar y)^2$.
  - $b_1 = S_{xy}/S_{xx}$ and $b_0 = \bar y - b_1\bar x$.
  - $\mathrm{Var}(b_1) = \sigma^2/S_{xx}$ and $\mathrm{Cov}(\bar y, b_1) = 0$.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $\mathrm{Var}(b_0) = \sigma^2(1/n + \bar x^2/S_{xx})$.
    hint: Expand the variance of a difference. $\bar x$ is a constant.
    symbols: random-line
    goal: Var(b0) = sigma^2 (1/n + xbar^2 / Sxx)
    facts:
      - Var(b1) = sigma^2 / Sxx
      - Cov(ybar, b1) = 0
    answer: |
      Var(b0) = Var(ybar) + xbar^2 Var(b1) - 2 xbar Cov(ybar, b1)
      = sigma^2 / n + xbar^2 sigma^2 / Sxx
      = sigma^2 (1/n + xbar^2 / Sxx)
