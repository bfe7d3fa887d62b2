title: The estimate is independent of RSS
covers: [58, 72]
difficulty: hard
minutes: 10

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $y = X\beta + \varepsilon$, where $\varepsilon \sim N(0, \sigma^2 I)$.
  - $H = X(X^\top X)^{-1}X^\top$ and $\hat\beta = (X^\top X)^{-1}X^\top y$.
  - $\hat y = X\hat\beta = Hy$ and $e = y - \hat y = (I - H)y$.
  - $\mathrm{RSS} = e^\top e$.
  - $H^\top = H$, $HH = H$ and $HX = X$.
  - For fixed matrices, $\mathrm{Cov}(Ay, By) = A\,\mathrm{Cov}(y)B^\top$.
  - Linear functions of a normal vector are jointly normal. Jointly normal vectors with zero
    covariance are independent, and so are functions of independent vectors.

parts:
  - id: proof
    kind: derivation
    points: 4
    prompt: Show that $\hat\beta$ and RSS are independent.
    hint: First find the covariance of $\hat\beta$ and $e$.
    symbols: linear-model
    declare:
      eps: normal(sigma^2 I_n)
    goal: betahat and RSS are independent
    facts:
      - H' = H
    moves:
      - HX = X
      - HH = H
      - (X'X)^-1 X'X = I
    via:
      - Cov(betahat, e) = 0 or Cov(yhat, e) = 0
    answer: |
      Cov(betahat, e) = sigma^2 (X'X)^-1 X'(I - H)
      = sigma^2 (X'X)^-1 (X' - X') = 0
      betahat and e are jointly normal, so betahat and e are independent.
      RSS = e'e, so betahat and RSS are independent.
