title: The slope of a line is unbiased
covers: [20, 59]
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
    prompt: Show that $E[b_1] = \beta_1$.
    hint: Write $b_1$ as a weighted sum of the $y_i$.
    symbols: random-line
    goal: E[b1] = beta1
    facts:
      - sum (x_i - xbar) = 0
      - sum (y_i - ybar) = 0
      - sum (x_i - xbar) x_i = Sxx
      - sum (x_i - xbar) y_i = Sxy
    answer: |
      E[b1] = sum (x_i - xbar) E[y_i] / Sxx
      = sum (x_i - xbar)(beta0 + beta1 x_i) / Sxx
      = (beta0 sum (x_i - xbar) + beta1 sum (x_i - xbar) x_i) / Sxx
      = beta1
