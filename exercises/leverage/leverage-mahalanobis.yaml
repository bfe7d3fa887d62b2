title: Leverage is a Mahalanobis distance
covers: [45, 46]
difficulty: medium
minutes: 8

statement: |
  You may use the following.

  - $Z$ holds the predictors, without the column of ones. Its row $i$, written as a column, is
    $z_i$, and the mean of these is $\bar z$.
  - $C = Z - \mathbf{1}\bar z^\top$ is the centred matrix, so its row $i$ is $c_i = z_i - \bar z$.
  - $H = J + C(C^\top C)^{-1}C^\top$, where $J = \mathbf{1}\mathbf{1}^\top/n$. Its diagonal
    entries are the $h_{ii}$.
  - $V = C^\top C/(n - 1)$ and $D_i^2 = (z_i - \bar z)^\top V^{-1}(z_i - \bar z)$.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $h_{ii} = 1/n + D_i^2/(n - 1)$.
    hint: Take entry $(i, i)$ of $H$, and write $C^\top C$ in terms of $V$.
    declare:
      n: size(7, 11, 6)
      p: size(2, 4, 3)
      Z: matrix(n, p)
      ones: ones(n)
      J: ones ones' / n
      zbar: Z'ones / n
      C: Z - ones zbar'
      H: J + C (C'C)^-1 C'
      V: C'C / (n - 1)
      D_i: sqrt((z_i - zbar)'V^-1 (z_i - zbar))
    goal: h_ii = 1/n + D_i^2 / (n - 1)
    answer: |
      h_ii = 1/n + c_i'(C'C)^-1 c_i
      = 1/n + c_i'V^-1 c_i / (n - 1)
      = 1/n + D_i^2 / (n - 1)
