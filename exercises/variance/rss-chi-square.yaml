title: RSS/σ² has a χ² distribution
covers: [72]
difficulty: hard
minutes: 10

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $y = X\beta + \varepsilon$, where $\varepsilon \sim N(0, \sigma^2 I)$.
  - $H = X(X^\top X)^{-1}X^\top$, $e = (I - H)y$ and $\mathrm{RSS} = e^\top e$.
  - $H^\top = H$, $HH = H$ and $HX = X$.
  - $\mathrm{tr}(H) = \ncoef$.
  - If $z \sim N(0, I)$ and $A$ is symmetric and idempotent, then $z^\top Az$ is $\chi^2$ on
    $\mathrm{tr}(A) = \mathrm{rank}(A)$ degrees of freedom.

parts:
  - id: proof
    kind: derivation
    points: 4
    prompt: Show that $\mathrm{RSS}/\sigma^2 \sim \chi^2_{\dfresid}$.
    hint: Write RSS as a quadratic form in the errors.
    symbols: linear-model
    declare:
      eps: normal(sigma^2 I_n)
    goal: RSS / sigma^2 ~ chi^2(df_resid)
    facts:
      - H' = H
    moves:
      - HH = H
      - HX = X
      - tr(H) = n_coef
    via:
      - RSS = eps'(I - H) eps
    mentions:
      - tr(H) = n_coef or rank(I - H) = df_resid
    answer: |
      e = (I - H)(X beta + eps) = (I - H) eps
      RSS = eps'(I - H)(I - H) eps = eps'(I - H) eps
      eps / sigma ~ N(0, I), and I - H is symmetric and idempotent.
      tr(I - H) = df_resid
      so RSS / sigma^2 ~ chi^2(df_resid)
