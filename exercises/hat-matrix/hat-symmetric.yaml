title: The hat matrix is symmetric
covers: [31]
difficulty: easy
minutes: 6

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $H = X(X^\top X)^{-1}X^\top$.
  - $(AB)^\top = B^\top A^\top$, and $(A^{-1})^\top = (A^\top)^{-1}$ for an invertible $A$.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $H^\top = H$.
    hint: Reverse the product, then deal with the transposed inverse.
    symbols: linear-model
    goal: H' = H
    moves:
      - (X'X)^-1' = (X'X)^-1
    answer: |
      H' = (X (X'X)^-1 X')'
      = X ((X'X)^-1)' X'
      = X ((X'X)')^-1 X'
      = X (X'X)^-1 X' = H
