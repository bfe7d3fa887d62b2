title: R² is the squared correlation
covers: [89]
difficulty: medium
minutes: 8

statement: |
  You may use the following.

  - Sums run over $i = 1, \dots, n$, and the means are $\bar x$ and $\bar y$.
  - $S_{xx} = \sum (x_i - \bar x)^2 > 0$, $S_{xy} = \sum (x_i - \bar x)(y_i - \bar y)$ and
    $S_{yy} = \sum (y_i - \bar y)^2$.
  - The fitted line has slope $b_1 = S_{xy}/S_{xx}$ and intercept $b_0 = \bar y - b_1\bar x$. Its
    fitted values are $\hat y_i = b_0 + b_1 x_i$, and its residuals $e_i = y_i - \hat y_i$.
  - $R^2 = \mathrm{SSR}/\mathrm{SST}$, where $\mathrm{SSR} = \sum (\hat y_i - \bar y)^2$ and
    $\mathrm{SST} = S_{yy}$.
  - $r = S_{xy}/\sqrt{S_{xx}S_{yy}}$.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $R^2 = r^2$.
    hint: Write $\hat y_i - \bar y$ in terms of $b_1$.
    symbols: fitted-line
    declare:
      SST: sum (y_i - ybar)^2
      SSR: sum (yhat_i - ybar)^2
      SSE: sum e_i^2
      R: sqrt(SSR / SST)
      r: Sxy / sqrt(Sxx Syy)
    goal: R^2 = r^2
    answer: |
      yhat_i - ybar = b0 + b1 x_i - ybar = b1 (x_i - xbar)
      SSR = b1^2 sum (x_i - xbar)^2 = b1^2 Sxx = Sxy^2 / Sxx
      R^2 = SSR / SST = Sxy^2 / (Sxx Syy) = r^2
