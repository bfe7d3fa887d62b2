title: The hat matrix is idempotent
covers: [32]
difficulty: easy
minutes: 5

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $H = X(X^\top X)^{-1}X^\top$.
  - $(X^\top X)^{-1}$ is symmetric.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $HH = H$.
    hint: Write out both factors, and look for a matrix beside its inverse.
    symbols: linear-model
    goal: HH = H
    facts:
      - (X'X)^-1' = (X'X)^-1
    moves:
      - (X'X)^-1 X'X = I
    answer: |
      HH = X (X'X)^-1 X'X (X'X)^-1 X'
      = X (X'X)^-1 X'
      = H
