title: The variance behind a prediction interval
covers: [75, 78]
difficulty: medium
minutes: 10

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $y = X\beta + \varepsilon$, where $E[\varepsilon] = 0$ and $\mathrm{Cov}(\varepsilon) =
    \sigma^2 I$.
  - $\mathrm{Cov}(\hat\beta) = \sigma^2 (X^\top X)^{-1}$.
  - A new response is $y_0 = x_0^\top \beta + \varepsilon_0$. Its error has mean 0 and variance
    $\sigma^2$, and is independent of $\varepsilon$.
  - Its prediction is $\hat y_0 = x_0^\top \hat\beta$. Type these as `y0`, `x0`, `eps0` and
    `yhat0`.
  - For a fixed matrix $A$, $E[Av] = A E[v]$ and $\mathrm{Cov}(Av) = A \, \mathrm{Cov}(v) A^\top$.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $\mathrm{Var}(y_0 - \hat y_0) = \sigma^2 (1 + x_0^\top (X^\top X)^{-1} x_0)$.
    hint: Split the variance of the difference, and write the variance of $\hat y_0$ in terms of $\mathrm{Cov}(\hat\beta)$.
    symbols: linear-model
    declare:
      x0: vector(n_coef)
      eps0: noise(sigma^2)
      y0: x0' beta + eps0
      yhat0: x0' betahat
    goal: Var(y0 - yhat0) = sigma^2 (1 + x0' (X'X)^-1 x0)
    facts:
      - (X'X)^-1' = (X'X)^-1
      - E[betahat] = beta
    moves:
      - Cov(betahat) = sigma^2 (X'X)^-1
      - Var(yhat0) = sigma^2 x0' (X'X)^-1 x0
      - (X'X)^-1 X'X = I
    answer: |
      Var(y0 - yhat0) = Var(y0) + Var(yhat0)   by independence
      = sigma^2 + x0' Cov(betahat) x0
      = sigma^2 (1 + x0' (X'X)^-1 x0)
  - id: reason
    kind: choice
    prompt: Why is there no covariance term between $y_0$ and $\hat y_0$?
    hint: Which errors does each of them contain?
    options:
      - text: The prediction is made from the old errors alone, and the new error is independent of them.
        correct: true
      - text: The prediction is unbiased, so the two have the same mean and their difference has mean zero.
        feedback: Equal means say nothing about covariance.
      - text: Fitted values and residuals are orthogonal, so their covariance is zero.
        feedback: That concerns the observations in the fit. The new one is not among them.
    why: >-
      $\hat y_0$ depends only on $\varepsilon$, and $y_0$ only on $\varepsilon_0$. An observation that is in
      the fit is different: it has covariance $\sigma^2 h_{ii}$ with its fitted value.
