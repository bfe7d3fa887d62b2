title: The covariance of the estimates
covers: [60]
difficulty: medium
minutes: 8

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $y = X\beta + \varepsilon$, where $E[\varepsilon] = 0$ and $\mathrm{Cov}(\varepsilon) =
    \sigma^2 I$.
  - $\hat\beta = (X^\top X)^{-1}X^\top y$, and $E[\hat\beta] = \beta$.
  - For a fixed matrix $A$, $E[Av] = A E[v]$ and $\mathrm{Cov}(Av) = A \, \mathrm{Cov}(v) A^\top$.
  - $(X^\top X)^{-1}$ is symmetric.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $\mathrm{Cov}(\hat\beta) = \sigma^2 (X^\top X)^{-1}$.
    hint: The estimate is a fixed matrix times $y$. That matrix appears on both sides of the covariance.
    symbols: linear-model
    goal: Cov(betahat) = sigma^2 (X'X)^-1
    facts:
      - (X'X)^-1' = (X'X)^-1
      - E[betahat] = beta
    moves:
      - (X'X)^-1 X'X = I
    answer: |
      Cov(betahat) = (X'X)^-1 X' Cov(y) X (X'X)^-1
      = sigma^2 (X'X)^-1 X'X (X'X)^-1
      = sigma^2 (X'X)^-1
