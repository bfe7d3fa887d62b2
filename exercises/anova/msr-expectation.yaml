title: The expected regression mean square
covers: [82, 84, 85]
difficulty: hard
minutes: 14

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$. Its first
    column is all ones.
  - $y = X\beta + \varepsilon$, where $E[\varepsilon] = 0$ and $\mathrm{Cov}(\varepsilon) =
    \sigma^2 I$.
  - $H = X(X^\top X)^{-1}X^\top$ and $J = \mathbf{1}\mathbf{1}^\top / n$.
  - $H$ and $J$ are symmetric and idempotent, and $HX = X$ and $HJ = J$.
  - $\mathrm{tr}(H) = \ncoef$ and $\mathrm{tr}(J) = 1$.
  - $\mathrm{MSR} = \|(H - J)y\|^2 / (\nslopes)$.
  - For a fixed matrix $A$, $E[v^\top A v] = \mathrm{tr}(A \, \mathrm{Cov}(v)) + E[v]^\top A
    E[v]$.

parts:
  - id: proof
    kind: derivation
    points: 4
    prompt: Show that $E[\mathrm{MSR}] = \sigma^2 + (X\beta)^\top (H - J)(X\beta) / (\nslopes)$.
    hint: First show that the squared length is $y^\top (H - J) y$.
    symbols: linear-model
    declare:
      ones: ones(n)
      J: ones ones' / n
      MSR: ((H - J) y)'((H - J) y) / n_slopes
    goal: E[MSR] = sigma^2 + (X beta)'(H - J)(X beta) / n_slopes
    facts:
      - (X'X)^-1' = (X'X)^-1
      - H' = H
      - J' = J
      - HX = X
      - H ones = ones
      - ones'ones = n
      - cyclic-trace
      - quadratic-expectation
    moves:
      - tr(H) = n_coef
      - (X'X)^-1 X'X = I
    answer: |
      MSR = y'(H - J)(H - J)y / n_slopes = y'(H - J)y / n_slopes
      E[MSR] = (sigma^2 tr(H - J) + (X beta)'(H - J)(X beta)) / n_slopes
      = sigma^2 + (X beta)'(H - J)(X beta) / n_slopes
  - id: rank
    kind: formula
    prompt: $H - J$ is an orthogonal projector. What is its rank?
    hint: The rank of a projector is its trace.
    symbols: linear-model
    using: [n, p]
    answer: n_slopes
    mistakes:
      intercept-counted: n_coef
    why: Its trace is $\mathrm{tr}(H) - \mathrm{tr}(J)$. $J$ takes the intercept's direction out of the column space.
  - id: vanishes
    kind: choice
    prompt: When exactly is the second term of $E[\mathrm{MSR}]$ zero?
    hint: It is the squared length of $X\beta$ after its mean is subtracted.
    options:
      - text: When every slope is zero, whatever the intercept is.
        correct: true
      - text: When every coefficient is zero, the intercept included.
        feedback: That is enough, but not needed. $H - J$ sends a constant vector to zero.
      - text: When at least one of the slopes is zero.
        feedback: Any other slope still makes the mean response vary.
      - text: When the errors are normally distributed.
        feedback: The term does not involve the errors.
    why: It is zero when $X\beta$ is constant, and with full column rank that means no slopes.

mistakes:
  intercept-counted:
    title: Intercept counted in the regression degrees of freedom
    feedback: That is the rank of $H$. Subtracting $J$ removes the direction of the intercept.
