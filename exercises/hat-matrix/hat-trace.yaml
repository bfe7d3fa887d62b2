title: The trace of the hat matrix
covers: [36]
difficulty: medium
minutes: 6

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $H = X(X^\top X)^{-1}X^\top$.
  - $\mathrm{tr}(AB) = \mathrm{tr}(BA)$ whenever both products exist.
  - The trace of an identity matrix is its size. You may write $I_n$ or $I_{\ncoef}$ to say which
    you mean.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $\mathrm{tr}(H) = \ncoef$.
    hint: Move the first factor to the end, inside the trace.
    symbols: linear-model
    goal: tr(H) = n_coef
    facts:
      - (X'X)^-1' = (X'X)^-1
      - cyclic-trace
    moves:
      - (X'X)^-1 X'X = I
    answer: |
      tr(H) = tr(X (X'X)^-1 X')
      = tr((X'X)^-1 X'X)
      = tr(I_n_coef)
      = n_coef
