title: The expected residual sum of squares
covers: [67, 71]
difficulty: hard
minutes: 12

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $y = X\beta + \varepsilon$, where $E[\varepsilon] = 0$ and $\mathrm{Cov}(\varepsilon) =
    \sigma^2 I$.
  - $H = X(X^\top X)^{-1}X^\top$.
  - $\hat y = X\hat\beta = Hy$ and $e = y - \hat y = (I - H)y$, and $\mathrm{RSS} = e^\top e$.
  - $H^\top = H$, $HH = H$ and $HX = X$.
  - $\mathrm{tr}(H) = \ncoef$ and $\mathrm{Cov}(e) = \sigma^2 (I - H)$.
  - For a fixed matrix $A$, $E[v^\top A v] = \mathrm{tr}(A \, \mathrm{Cov}(v)) + E[v]^\top A
    E[v]$.
  - The trace is linear, and $\mathrm{tr}(AB) = \mathrm{tr}(BA)$.

parts:
  - id: proof
    kind: derivation
    points: 4
    prompt: Show that $E[\mathrm{RSS}] = \sigma^2 (\dfresid)$.
    hint: Write RSS as a quadratic form in $y$.
    symbols: linear-model
    goal: E[RSS] = sigma^2 df_resid
    facts:
      - (X'X)^-1' = (X'X)^-1
      - H' = H
      - HX = X
      - cyclic-trace
      - quadratic-expectation
    moves:
      - tr(H) = n_coef
      - (X'X)^-1 X'X = I
    mentions:
      - HX = X or E[e] = 0 or E[e e'] = Cov(e) or e = (I - H) eps or RSS = eps'(I - H) eps
    answer: |
      RSS = y'(I - H)y
      E[RSS] = sigma^2 tr(I - H) + beta'X'(I - H)X beta
      = sigma^2 (n - tr(H))   since HX = X
      = sigma^2 df_resid
