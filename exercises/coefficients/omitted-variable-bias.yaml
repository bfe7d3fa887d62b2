title: The bias from leaving out predictors
covers: [59]
difficulty: medium
minutes: 6

statement: |
  You may use the following.

  - The true model is $y = X\beta + Z\gamma + \varepsilon$, where $X$ and $Z$ are fixed, $X$ has
    full column rank, and $E[\varepsilon] = 0$.
  - $Z$ is left out of the fit, so $\hat\beta = (X^\top X)^{-1}X^\top y$.
  - For a fixed matrix $A$, $E[Av] = A E[v]$.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $E[\hat\beta] = \beta + (X^\top X)^{-1}X^\top Z\gamma$.
    hint: What is $E[y]$ under the true model?
    declare:
      n: size(7, 11, 6)
      n_slopes: size(2, 4, 3)
      n_coef: n_slopes + 1
      X: design(n, n_coef)
      q: size(4, 2, 5)
      Z: matrix(n, q)
      beta: vector(n_coef)
      gamma: vector(q)
      sigma: positive
      eps: noise(sigma^2 I_n)
      y: X beta + Z gamma + eps
      betahat: (X'X)^-1 X'y
    goal: E[betahat] = beta + (X'X)^-1 X'Z gamma
    moves:
      - (X'X)^-1 X'X = I
    answer: |
      E[betahat] = (X'X)^-1 X'E[y]
      = (X'X)^-1 X'(X beta + Z gamma)
      = beta + (X'X)^-1 X'Z gamma
