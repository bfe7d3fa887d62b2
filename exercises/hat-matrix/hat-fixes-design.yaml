title: The hat matrix leaves X alone
covers: [33, 34]
difficulty: easy
minutes: 6

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $H = X(X^\top X)^{-1}X^\top$ and $\hat\beta = (X^\top X)^{-1}X^\top y$.
  - $\hat y = X\hat\beta = Hy$ and $e = y - \hat y = (I - H)y$.
  - $H^\top = H$.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $HX = X$ and $X^\top e = 0$.
    hint: Write out $H$, and look for a matrix beside its inverse.
    symbols: linear-model
    goal: HX = X and X'e = 0
    facts:
      - H' = H
    moves:
      - (X'X)^-1 X'X = I
    answer: |
      HX = X (X'X)^-1 X'X = X
      X'e = X'y - X'X (X'X)^-1 X'y = X'y - X'y = 0
