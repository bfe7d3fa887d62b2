title: The mean of a quadratic form
covers: [68, 69]
difficulty: hard
minutes: 10

statement: |
  You may use the following.

  - $v$ is a random vector with mean $\mu$ and covariance matrix $\Sigma$,
    so $E[vv^\top] = \Sigma + \mu\mu^\top$.
  - $A$ is a fixed square matrix.
  - A scalar is its own trace, and $\mathrm{tr}(BC) = \mathrm{tr}(CB)$.
  - Trace and expectation are both linear, so they may be swapped.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $E[v^\top A v] = \mathrm{tr}(A\Sigma) + \mu^\top A \mu$.
    hint: Put a trace around the scalar, and bring the two copies of $v$ together.
    declare:
      n: size(3, 5, 4)
      A: matrix(n, n)
      mu: vector(n)
      Sigma: covariance(n)
      z: noise(Sigma)
      v: mu + z
    goal: E[v'Av] = tr(A Sigma) + mu'A mu
    facts:
      - cyclic-trace
    moves:
      - trace-expectation
    answer: |
      E[v'Av] = E[tr(A v v')]
      = tr(A E[v v'])
      = tr(A (Sigma + mu mu'))
      = tr(A Sigma) + mu'A mu
