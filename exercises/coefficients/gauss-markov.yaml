title: The Gauss–Markov theorem
covers: [60, 65]
difficulty: hard
minutes: 12

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $y = X\beta + \varepsilon$, where $E[\varepsilon] = 0$ and $\mathrm{Cov}(\varepsilon) =
    \sigma^2 I$.
  - $\hat\beta = (X^\top X)^{-1}X^\top y$, and $\mathrm{Cov}(\hat\beta) = \sigma^2(X^\top
    X)^{-1}$.
  - $\tilde\beta = Cy$ is any linear unbiased estimator. Write $C = (X^\top X)^{-1}X^\top + D$.
    Being unbiased means that $CX = I$, that is, $DX = 0$.
  - For a fixed matrix $A$, $E[Av] = A E[v]$ and $\mathrm{Cov}(Av) = A \, \mathrm{Cov}(v) A^\top$.

parts:
  - id: proof
    kind: derivation
    points: 4
    prompt: >-
      Show that $\mathrm{Cov}(\tilde\beta) - \mathrm{Cov}(\hat\beta)$ is positive semi-definite.
    hint: Multiply out $CC^\top$, and use $DX = 0$.
    symbols: linear-model
    declare:
      anything: matrix(n_coef, n)
      D: anything (I - H)
      C: (X'X)^-1 X' + D
      betatilde: Cy
    goal: Cov(betatilde) - Cov(betahat) is positive semi-definite
    facts:
      - Cov(betahat) = sigma^2 (X'X)^-1
      - (X'X)^-1 X'X = I
    moves:
      - DX = 0
      - CX = I
    answer: |
      Cov(betatilde) = sigma^2 ((X'X)^-1 X' + D)((X'X)^-1 X' + D)'
      = sigma^2 (X'X)^-1 + sigma^2 DD'   since DX = 0
      Cov(betatilde) - Cov(betahat) = sigma^2 DD', which is positive semi-definite.
