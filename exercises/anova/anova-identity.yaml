title: The total sum of squares splits in two
covers: [82]
difficulty: medium
minutes: 10

statement: |
  You may use the following.

  - Sums run over $i = 1, \dots, n$, and the means are $\bar x$ and $\bar y$.
  - $S_{xx} = \sum (x_i - \bar x)^2 > 0$, $S_{xy} = \sum (x_i - \bar x)(y_i - \bar y)$ and
    $S_{yy} = \sum (y_i - \bar y)^2$.
  - The fitted line has slope $b_1 = S_{xy}/S_{xx}$ and intercept $b_0 = \bar y - b_1\bar x$. Its
    fitted values are $\hat y_i = b_0 + b_1 x_i$, and its residuals $e_i = y_i - \hat y_i$.
  - $\mathrm{SST} = \sum (y_i - \bar y)^2$, $\mathrm{SSR} = \sum (\hat y_i - \bar y)^2$ and
    $\mathrm{SSE} = \sum e_i^2$.
  - $\sum e_i = 0$ and $\sum x_i e_i = 0$.

parts:
  - id: proof
    kind: derivation
    points: 4
    prompt: Show that $\mathrm{SST} = \mathrm{SSR} + \mathrm{SSE}$.
    hint: Add and subtract $\hat y_i$, and then show why the cross term vanishes.
    symbols: fitted-line
    declare:
      SST: sum (y_i - ybar)^2
      SSR: sum (yhat_i - ybar)^2
      SSE: sum e_i^2
    goal: SST = SSR + SSE
    facts:
      - sum e_i = 0
      - sum x_i e_i = 0
    answer: |
      SST = sum ((yhat_i - ybar) + e_i)^2 = SSR + SSE + 2 sum e_i (yhat_i - ybar)
      sum e_i (yhat_i - ybar) = (b0 - ybar) sum e_i + b1 sum x_i e_i = 0
      so SST = SSR + SSE
