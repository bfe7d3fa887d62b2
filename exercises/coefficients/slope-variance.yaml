title: The variance of the slope of a line
covers: [20, 61]
difficulty: medium
minutes: 8

statement: |
  You may use the following.

  - $y_i = \beta_0 + \beta_1 x_i + \varepsilon_i$. The $x_i$ are fixed, and the errors are
    uncorrelated, with mean 0 and variance $\sigma^2$.
  - Sums run over $i = 1, \dots, n$, and the means are $\bar x$ and $\bar y$.
  - $S_{xx} = \sum (x_i - \bar x)^2 > 0$, $S_{xy} = \sum (x_i - \bar x)(y_i - \bar y)$ and
    $S_{yy} = \sum (y_i - \bar y)^2$.
  - $b_1 = S_{xy}/S_{xx}$.
  - Deviations from a mean sum to zero, so $S_{xx} = \sum (x_i - \bar x)x_i$ and $S_{xy} = \sum
    (x_i - \bar x)y_i$.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $\mathrm{Var}(b_1) = \sigma^2/S_{xx}$.
    hint: Write $b_1$ as a weighted sum of the $y_i$. A constant leaves a variance squared.
    symbols: random-line
    goal: Var(b1) = sigma^2 / Sxx
    facts:
      - sum (x_i - xbar) = 0
      - sum (y_i - ybar) = 0
      - sum (x_i - xbar) x_i = Sxx
      - sum (x_i - xbar) y_i = Sxy
    answer: |
      Var(b1) = Var(sum (x_i - xbar) y_i) / Sxx^2
      = sum (x_i - xbar)^2 Var(y_i) / Sxx^2
      = sigma^2 Sxx / Sxx^2 = sigma^2 / Sxx
