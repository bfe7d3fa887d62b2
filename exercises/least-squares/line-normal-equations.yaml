title: The slope and intercept from the normal equations
covers: [20]
difficulty: medium
minutes: 10

statement: |
  You may use the following.

  - Sums run over $i = 1, \dots, n$, and the means are $\bar x$ and $\bar y$.
  - $S_{xx} = \sum (x_i - \bar x)^2 > 0$, $S_{xy} = \sum (x_i - \bar x)(y_i - \bar y)$ and
    $S_{yy} = \sum (y_i - \bar y)^2$.
  - $b_0$ and $b_1$ satisfy the normal equations $\sum (y_i - b_0 - b_1 x_i) = 0$ and $\sum
    x_i(y_i - b_0 - b_1 x_i) = 0$.
  - $S_{xx} = \sum x_i^2 - n\bar x^2$ and $S_{xy} = \sum x_i y_i - n\bar x\bar y$.

parts:
  - id: proof
    kind: derivation
    points: 4
    prompt: Show that $b_0 = \bar y - b_1\bar x$ and $b_1 = S_{xy}/S_{xx}$.
    hint: Solve the first equation for $b_0$, and put the result into the second.
    symbols: fitted-line
    goal: b0 = ybar - b1 xbar and b1 = Sxy / Sxx
    facts:
      - sum (y_i - b0 - b1 x_i) = 0
      - sum x_i (y_i - b0 - b1 x_i) = 0
      - sum x_i^2 - n xbar^2 = Sxx
      - sum x_i y_i - n xbar ybar = Sxy
    answer: |
      n ybar - n b0 - n b1 xbar = 0
      so b0 = ybar - b1 xbar
      sum x_i y_i - (ybar - b1 xbar) n xbar - b1 sum x_i^2 = 0
      so b1 = Sxy / Sxx
