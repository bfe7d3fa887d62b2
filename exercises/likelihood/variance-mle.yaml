title: The maximum likelihood estimate of σ²
covers: [25]
difficulty: medium
minutes: 7

statement: |
  You may use the following.

  - With $\beta$ at its estimate, the log-likelihood is $\ell(\sigma^2) = -\frac
    n2\log(2\pi\sigma^2) - \frac{\mathrm{RSS}}{2\sigma^2}$, where $\mathrm{RSS} > 0$ is a fixed
    number.
  - $\ell$ has one stationary point, which is its maximum.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $\ell$ is maximised by $\hat\sigma^2 = \mathrm{RSS}/n$.
    hint: Treat $\sigma^2$ as one variable, and differentiate by it.
    declare:
      n: size(7, 11, 6)
      spread: positive
      RSS: 2 n spread
      sigma: positive
      sigmahat: sqrt(RSS / n)
      l(sigma^2): -(n/2) log(2 pi sigma^2) - RSS / (2 sigma^2)
      L(sigma^2): exp(l)
    goal: sigmahat^2 = RSS / n
    optimum:
      maximise: l
      over: sigma
      at: sqrt(RSS / n)
    answer: |
      dl/dsigma^2 = -n / (2 sigma^2) + RSS / (2 sigma^4)
      At the maximum, n sigmahat^2 = RSS
      sigmahat^2 = RSS / n
