title: The leverage of a point on a line
covers: [39, 43]
difficulty: medium
minutes: 8

statement: |
  You may use the following.

  - Sums run over $i = 1, \dots, n$, and the means are $\bar x$ and $\bar y$.
  - $S_{xx} = \sum (x_i - \bar x)^2 > 0$, $S_{xy} = \sum (x_i - \bar x)(y_i - \bar y)$ and
    $S_{yy} = \sum (y_i - \bar y)^2$.
  - The fitted line has slope $b_1 = S_{xy}/S_{xx}$ and intercept $b_0 = \bar y - b_1\bar x$. Its
    fitted values are $\hat y_i = b_0 + b_1 x_i$, and its residuals $e_i = y_i - \hat y_i$.
  - Deviations from a mean sum to zero, so $S_{xx} = \sum (x_i - \bar x)x_i$ and $S_{xy} = \sum
    (x_i - \bar x)y_i$.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: >-
      Show that $\hat y_i = \sum_j \left(1/n + (x_i - \bar x)(x_j - \bar x)/S_{xx}\right) y_j$.
      The weights are called $h_{ij}$, and $h_{ii}$ is the leverage.
    hint: Write both $\bar y$ and $b_1$ as sums over $j$.
    symbols: fitted-line
    declare:
      h_ij: 1/n + (x_i - xbar)(x_j - xbar) / Sxx
    goal: yhat_i = sum_j (1/n + (x_i - xbar)(x_j - xbar) / Sxx) y_j
    facts:
      - sum (x_i - xbar) = 0
      - sum (y_i - ybar) = 0
      - sum (x_i - xbar) x_i = Sxx
      - sum (x_i - xbar) y_i = Sxy
    answer: |
      yhat_i = b0 + b1 x_i = ybar + b1 (x_i - xbar)
      = sum_j y_j / n + (x_i - xbar) sum_j (x_j - xbar) y_j / Sxx
      = sum_j (1/n + (x_i - xbar)(x_j - xbar) / Sxx) y_j
