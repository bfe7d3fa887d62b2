title: Weighted least squares
covers: [16]
difficulty: medium
minutes: 8

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $W$ is a fixed diagonal matrix of positive weights $w_i$, and $Q(\beta) = (y - X\beta)^\top
    W(y - X\beta)$.
  - The rules for differentiating linear and quadratic forms.
  - $Q$ is convex, so you need not check second derivatives.

parts:
  - id: proof
    kind: derivation
    points: 4
    prompt: Show that $Q$ is minimised by $\hat\beta = (X^\top WX)^{-1}X^\top Wy$.
    hint: Multiply out, remembering that $W$ is symmetric, and differentiate.
    declare:
      n: size(7, 11, 6)
      n_slopes: size(2, 4, 3)
      n_coef: n_slopes + 1
      X: design(n, n_coef)
      y: vector(n)
      w: positive(n)
      W: diag(w)
      beta: vector(n_coef)
      betahat: (X'WX)^-1 X'Wy
      Q(beta): (y - X beta)'W(y - X beta)
    goal: betahat = (X'WX)^-1 X'Wy
    optimum:
      minimise: Q
      over: beta
      at: (X'WX)^-1 X'Wy
    answer: |
      Q = y'Wy - 2 beta'X'Wy + beta'X'WX beta
      dQ/dbeta = -2X'Wy + 2X'WX beta
      At the minimum, X'WX betahat = X'Wy
      betahat = (X'WX)^-1 X'Wy
