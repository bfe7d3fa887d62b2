title: The covariance of the residuals
covers: [50]
difficulty: medium
minutes: 8

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $y = X\beta + \varepsilon$, where $E[\varepsilon] = 0$ and $\mathrm{Cov}(\varepsilon) =
    \sigma^2 I$.
  - $H = X(X^\top X)^{-1}X^\top$.
  - $\hat y = X\hat\beta = Hy$ and $e = y - \hat y = (I - H)y$.
  - $H^\top = H$, $HH = H$ and $HX = X$.
  - For a fixed matrix $A$, $E[Av] = A E[v]$ and $\mathrm{Cov}(Av) = A \, \mathrm{Cov}(v) A^\top$.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $\mathrm{Cov}(e) = \sigma^2 (I - H)$.
    hint: The residuals are a fixed matrix times $y$.
    symbols: linear-model
    goal: Cov(e) = sigma^2 (I - H)
    facts:
      - (X'X)^-1' = (X'X)^-1
      - H' = H
      - H X beta = X beta
    moves:
      - HH = H
      - HX = X
      - (X'X)^-1 X'X = I
    answer: |
      Cov(e) = (I - H) Cov(y) (I - H)'
      = sigma^2 (I - H)(I - H)
      = sigma^2 (I - 2H + HH)
      = sigma^2 (I - H)
