title: Leverage is a Mahalanobis distance
covers: [46, 47, 48, 49]
difficulty: hard
minutes: 20

statement: |
  Split the design as $X = [\mathbf{1}, Z]$, where $Z$ holds the predictors and $X$ has full column rank.
  Write $\bar z = Z^\top \mathbf{1}/n$ for the column of their means, and $J = \mathbf{1}\mathbf{1}^\top/n$. Then

  $$X^\top X = \begin{bmatrix} n & n\bar z^\top \\ n\bar z & Z^\top Z \end{bmatrix}.$$

  For a symmetric block matrix with first row $(a, c^\top)$ and lower right block $M$, the Schur complement
  of $a$ is $S = M - cc^\top/a$. The inverse has lower right block $S^{-1}$, lower left block
  $-S^{-1}c/a$, and upper left entry $1/a + c^\top S^{-1} c/a^2$. Type `zbar` for $\bar z$.

mistakes:
  schur-uncentred:
    title: Z'Z for the Schur complement
    feedback: That is the block itself. The Schur complement subtracts the part that is due to the means.
  blockwise-inverse:
    title: Inverting block by block
    feedback: A block of the inverse is not the inverse of the block, unless the other blocks are zero.
  mahalanobis-divisor:
    title: Divisor n in the Mahalanobis distance
    feedback: The sample covariance divides by $n - 1$.
  distance-unsquared:
    title: Distance not squared
    feedback: The quadratic form is the square of the distance.

parts:
  - id: schur
    kind: formula
    prompt: Write the Schur complement $S$ of $n$ in terms of $Z$ and $J$.
    hint: $n\bar z\bar z^\top$ is $Z^\top$ times something times $Z$.
    symbols: partitioned
    using: [Z, J, I, n]
    answer: Z'(I - J)Z
    mistakes:
      schur-uncentred: Z'Z
  - id: corner
    kind: formula
    prompt: Give the upper left entry of $(X^\top X)^{-1}$.
    hint: Here $a = n$ and $c = n\bar z$.
    symbols: partitioned
    using: [n, zbar, S]
    answer: 1/n + zbar' S^-1 zbar
    mistakes:
      blockwise-inverse: 1/n
  - id: leverage
    kind: formula
    points: 2
    prompt: Row $i$ of $X$ is $(1, z_i^\top)$. Give its leverage.
    hint: The four blocks give four terms, and all but $1/n$ combine into one quadratic form.
    symbols: partitioned
    using: [n, z_i, zbar, S]
    answer: 1/n + (z_i - zbar)' S^-1 (z_i - zbar)
    mistakes:
      missing-one-over-n: (z_i - zbar)' S^-1 (z_i - zbar)
  - id: distance
    kind: formula
    prompt: >-
      Let $D$ be the Mahalanobis distance of $z_i$ from $\bar z$, under the sample covariance matrix of the
      predictors. Write the leverage in terms of $D$.
    hint: How is the sample covariance matrix related to $S$?
    symbols: partitioned
    using: [n, D]
    answer: 1/n + D^2 / (n - 1)
    mistakes:
      mahalanobis-divisor: 1/n + D^2 / n
      distance-unsquared: 1/n + D / (n - 1)
