title: Derive the least squares estimate
covers: [12, 13, 15, 16, 17, 18]
difficulty: hard
minutes: 15

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $\mathrm{RSS}(\beta) = (y - X\beta)^\top (y - X\beta)$. Row $i$ of $X$, written as a column,
    is $x_i$.
  - The rules for differentiating linear and quadratic forms, and the chain rule.
  - RSS is convex, so you need not check second derivatives.

parts:
  - id: proof
    kind: derivation
    points: 4
    prompt: Show that RSS is minimised by $\hat\beta = (X^\top X)^{-1}X^\top y$.
    hint: Multiply RSS out, differentiate, and set the derivative to zero. `ols-guided` takes you through it.
    symbols: objective
    goal: betahat = (X'X)^-1 X'y
    optimum:
      minimise: RSS
      over: beta
      at: (X'X)^-1 X'y
      milestones:
        expansion: RSS
        gradient: RSS
        stationary: RSS
        split: RSS
        square: RSS
        check: RSS
        solution: (X'X)^-1 X'y
      routes:
        - [gradient, stationary, solution]
        # Completing the square, directly or about the estimate.
        - [expansion, square, solution]
        - [check, square, solution]
        - [square, check, solution]
      progress: [expansion, gradient, split, square]
    answer: |
      RSS = (y - X beta)'(y - X beta)
      = y'y - 2 beta'X'y + beta'X'X beta
      dRSS/dbeta = -2X'y + 2X'X beta
      At the minimum, -2X'y + 2X'X betahat = 0
      X'X betahat = X'y
      betahat = (X'X)^-1 X'y
  - id: rank
    kind: choice
    prompt: Where does the derivation need $X$ to have full column rank?
    hint: Which step would fail if two columns of $X$ were equal?
    options:
      - text: In inverting $X^\top X$, which makes the solution unique.
        correct: true
      - text: In multiplying out RSS, which needs the cross terms to be equal.
        feedback: The cross terms are scalars and transposes of each other, whatever the rank.
      - text: In differentiating, which needs $X^\top X$ to be symmetric.
        feedback: $X^\top X$ is symmetric for every $X$.
      - text: In cancelling $X^\top$ from both sides of the normal equations.
        feedback: $X^\top$ is not square, so it cannot be cancelled.
    why: Without full rank the normal equations still hold, but they have many solutions.
