title: Regression through the origin
covers: [12, 16]
difficulty: easy
minutes: 6

statement: |
  You may use the following.

  - A line through the origin, with slope $\beta$, has $Q(\beta) = \sum_{i=1}^n (y_i - \beta
    x_i)^2$. Not all the $x_i$ are zero.
  - $Q$ is convex, so you need not check the second derivative.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $Q$ is minimised by $\hat\beta = \sum x_i y_i / \sum x_i^2$.
    hint: Differentiate term by term, and set the derivative to zero.
    declare:
      n: size(7, 11, 6)
      x: vector(n)
      y: vector(n)
      beta: scalar
      betahat: (sum x_i y_i) / (sum x_i^2)
      Q(beta): sum (y_i - beta x_i)^2
    goal: betahat = (sum x_i y_i) / (sum x_i^2)
    optimum:
      minimise: Q
      over: beta
      at: (sum x_i y_i) / (sum x_i^2)
    answer: |
      dQ/dbeta = -2 sum x_i (y_i - beta x_i)
      At the minimum, sum x_i y_i = betahat sum x_i^2
      betahat = (sum x_i y_i) / (sum x_i^2)
