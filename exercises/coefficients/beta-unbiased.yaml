title: Least squares is unbiased
covers: [59]
difficulty: easy
minutes: 6

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $y = X\beta + \varepsilon$, where $E[\varepsilon] = 0$ and $\mathrm{Cov}(\varepsilon) =
    \sigma^2 I$.
  - $\hat\beta = (X^\top X)^{-1}X^\top y$.
  - For a fixed matrix $A$, $E[Av] = A E[v]$ and $\mathrm{Cov}(Av) = A \, \mathrm{Cov}(v) A^\top$.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $E[\hat\beta] = \beta$.
    hint: Everything but $y$ is fixed, and comes out of the expectation.
    symbols: linear-model
    goal: E[betahat] = beta
    facts:
      - (X'X)^-1' = (X'X)^-1
    moves:
      - (X'X)^-1 X'X = I
    answer: |
      E[betahat] = (X'X)^-1 X' E[y]
      = (X'X)^-1 X'X beta
      = beta
