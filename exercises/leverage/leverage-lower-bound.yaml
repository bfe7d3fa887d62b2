title: With an intercept, no leverage is below 1/n
covers: [40]
difficulty: hard
minutes: 10

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$. Its first
    column is all ones.
  - $H = X(X^\top X)^{-1}X^\top$ has entries $h_{ij}$, and $J = \mathbf{1}\mathbf{1}^\top/n$ has
    every entry $1/n$.
  - $H$ and $J$ are symmetric and idempotent, $H\mathbf{1} = \mathbf{1}$, and $HJ = JH = J$.

parts:
  - id: proof
    kind: derivation
    points: 4
    prompt: Show that $h_{ii} \ge 1/n$.
    hint: What kind of matrix is $H - J$?
    symbols: linear-model
    declare:
      ones: ones(n)
      J: ones ones' / n
    goal: h_ii >= 1/n
    facts:
      - H' = H
      - HH = H
      - JJ = J
      - HJ = J
      - H ones = ones
    answer: |
      Let G = H - J, which is symmetric.
      GG = HH - HJ - JH + JJ = H - J - J + J = G
      h_ii - 1/n = g_ii = sum_j g_ij^2 >= 0
      so h_ii >= 1/n
