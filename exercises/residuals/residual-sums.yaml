title: The residuals of a line sum to zero
covers: [20, 34]
difficulty: medium
minutes: 10

statement: |
  You may use the following.

  - Sums run over $i = 1, \dots, n$, and the means are $\bar x$ and $\bar y$.
  - $S_{xx} = \sum (x_i - \bar x)^2 > 0$, $S_{xy} = \sum (x_i - \bar x)(y_i - \bar y)$ and
    $S_{yy} = \sum (y_i - \bar y)^2$.
  - The fitted line has slope $b_1 = S_{xy}/S_{xx}$ and intercept $b_0 = \bar y - b_1\bar x$. Its
    fitted values are $\hat y_i = b_0 + b_1 x_i$, and its residuals $e_i = y_i - \hat y_i$.
  - Deviations from a mean sum to zero, so $S_{xx} = \sum (x_i - \bar x)x_i$ and $S_{xy} = \sum
    (x_i - \bar x)y_i$.
  - Do not quote the normal equations, which are what is to be shown.

parts:
  - id: proof
    kind: derivation
    points: 4
    prompt: Show that $\sum e_i = 0$ and $\sum x_i e_i = 0$.
    hint: First write $e_i$ in terms of the deviations from the two means.
    symbols: fitted-line
    goal: sum e_i = 0 and sum x_i e_i = 0
    facts:
      - sum (x_i - xbar) = 0
      - sum (y_i - ybar) = 0
      - sum (x_i - xbar) x_i = Sxx
      - sum (x_i - xbar) y_i = Sxy
    answer: |
      e_i = y_i - b0 - b1 x_i = (y_i - ybar) - b1 (x_i - xbar)
      sum e_i = sum (y_i - ybar) - b1 sum (x_i - xbar) = 0
      sum x_i e_i = sum x_i (y_i - ybar) - b1 sum x_i (x_i - xbar)
      = Sxy - b1 Sxx = 0
