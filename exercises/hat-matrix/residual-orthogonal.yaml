title: Residuals are orthogonal to fitted values
covers: [34, 35]
difficulty: medium
minutes: 7

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $H = X(X^\top X)^{-1}X^\top$ and $\hat\beta = (X^\top X)^{-1}X^\top y$.
  - $\hat y = X\hat\beta = Hy$ and $e = y - \hat y = (I - H)y$.
  - $H^\top = H$, $HH = H$ and $HX = X$.
  - $(X^\top X)^{-1}$ is symmetric.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $e^\top \hat y = 0$.
    hint: Write both vectors as a matrix times $y$.
    symbols: linear-model
    goal: e'yhat = 0
    facts:
      - (X'X)^-1' = (X'X)^-1
      - H' = H
    moves:
      - HH = H
      - HX = X
      - (X'X)^-1 X'X = I
      - X'X betahat = X'y
    answer: |
      e'yhat = y'(I - H)'H y
      = y'(H - HH) y
      = y'(H - H) y = 0
