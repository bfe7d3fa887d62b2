title: No leverage exceeds 1
covers: [40]
difficulty: hard
minutes: 8

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $H = X(X^\top X)^{-1}X^\top$ has entries $h_{ij}$.
  - $H^\top = H$ and $HH = H$.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $h_{ii} \le 1$.
    hint: Write out a diagonal entry of $HH$.
    symbols: linear-model
    goal: h_ii <= 1
    facts:
      - H' = H
      - HH = H
    answer: |
      h_ii = sum_j h_ij h_ji = sum_j h_ij^2
      = h_ii^2 + sum_{j != i} h_ij^2 >= h_ii^2
      so h_ii <= 1
