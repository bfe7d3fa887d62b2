title: The covariance of the fitted values
covers: [51]
difficulty: easy
minutes: 5

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $y = X\beta + \varepsilon$, where $E[\varepsilon] = 0$ and $\mathrm{Cov}(\varepsilon) =
    \sigma^2 I$.
  - $H = X(X^\top X)^{-1}X^\top$ and $\hat\beta = (X^\top X)^{-1}X^\top y$.
  - $\hat y = X\hat\beta = Hy$.
  - $H^\top = H$, $HH = H$ and $HX = X$.
  - $\mathrm{Cov}(\hat\beta) = \sigma^2(X^\top X)^{-1}$.
  - For a fixed matrix $A$, $E[Av] = A E[v]$ and $\mathrm{Cov}(Av) = A \, \mathrm{Cov}(v) A^\top$.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $\mathrm{Cov}(\hat y) = \sigma^2 H$.
    hint: The fitted values are a fixed matrix times $y$.
    symbols: linear-model
    goal: Cov(yhat) = sigma^2 H
    facts:
      - H' = H
    moves:
      - HH = H
      - (X'X)^-1 X'X = I
      - Cov(betahat) = sigma^2 (X'X)^-1
    answer: |
      Cov(yhat) = H Cov(y) H'
      = sigma^2 HH
      = sigma^2 H
