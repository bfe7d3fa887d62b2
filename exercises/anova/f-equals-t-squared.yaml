title: For one predictor, F is t²
covers: [88]
difficulty: medium
minutes: 8

statement: |
  You may use the following.

  - Sums run over $i = 1, \dots, n$, and the means are $\bar x$ and $\bar y$.
  - $S_{xx} = \sum (x_i - \bar x)^2 > 0$, $S_{xy} = \sum (x_i - \bar x)(y_i - \bar y)$ and
    $S_{yy} = \sum (y_i - \bar y)^2$.
  - The fitted line has slope $b_1 = S_{xy}/S_{xx}$ and intercept $b_0 = \bar y - b_1\bar x$. Its
    fitted values are $\hat y_i = b_0 + b_1 x_i$, and its residuals $e_i = y_i - \hat y_i$.
  - $\mathrm{SSR} = \sum (\hat y_i - \bar y)^2$, $\mathrm{SSE} = \sum e_i^2$ and $s^2 =
    \mathrm{MSE} = \mathrm{SSE}/(n - 2)$.
  - $F = \mathrm{MSR}/\mathrm{MSE}$, where $\mathrm{MSR} = \mathrm{SSR}/1$.
  - $t = b_1/\mathrm{se}(b_1)$, where $\mathrm{se}(b_1) = s/\sqrt{S_{xx}}$.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $F = t^2$.
    hint: First show that $\mathrm{SSR} = b_1^2 S_{xx}$.
    symbols: fitted-line
    declare:
      SST: sum (y_i - ybar)^2
      SSR: sum (yhat_i - ybar)^2
      SSE: sum e_i^2
      MSR: SSR
      MSE: SSE / (n - 2)
      s: sqrt(MSE)
      se(b1): s / sqrt(Sxx)
      F: MSR / MSE
      t: b1 / se
    goal: F = t^2
    answer: |
      yhat_i - ybar = b0 + b1 x_i - ybar = b1 (x_i - xbar)
      SSR = b1^2 sum (x_i - xbar)^2 = b1^2 Sxx
      F = SSR / MSE = b1^2 Sxx / s^2
      = (b1 / (s / sqrt(Sxx)))^2 = t^2
