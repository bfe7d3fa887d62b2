title: Ridge regression
covers: [16]
difficulty: medium
minutes: 8

statement: |
  You may use the following.

  - $X$ is a fixed matrix, $\lambda > 0$, and $Q(\beta) = (y - X\beta)^\top(y - X\beta) +
    \lambda\beta^\top\beta$.
  - The rules for differentiating linear and quadratic forms.
  - $Q$ is convex, so you need not check second derivatives.
  - $X^\top X + \lambda I$ is invertible.

parts:
  - id: proof
    kind: derivation
    points: 4
    prompt: Show that $Q$ is minimised by $\hat\beta = (X^\top X + \lambda I)^{-1}X^\top y$.
    hint: Differentiate, and write $\lambda\beta$ as $\lambda I\beta$ to collect terms.
    declare:
      n: size(7, 11, 6)
      p: size(3, 5, 4)
      X: matrix(n, p)
      y: vector(n)
      lambda: positive
      beta: vector(p)
      betahat: (X'X + lambda I)^-1 X'y
      RSS(beta): (y - X beta)'(y - X beta)
      Q(beta): RSS + lambda beta'beta
    goal: betahat = (X'X + lambda I)^-1 X'y
    optimum:
      minimise: Q
      over: beta
      at: (X'X + lambda I)^-1 X'y
    answer: |
      dQ/dbeta = -2X'y + 2X'X beta + 2 lambda beta
      At the minimum, (X'X + lambda I) betahat = X'y
      betahat = (X'X + lambda I)^-1 X'y
