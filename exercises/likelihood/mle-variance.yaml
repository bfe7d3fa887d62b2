title: Derive the maximum likelihood estimate of the variance
covers: [23, 25]
difficulty: medium
minutes: 10

statement: |
  A linear model with normal errors has $n$ observations and $\ncoef$ coefficients. Write $v$ for
  $\sigma^2$. With $\beta$ at its estimate, the log-likelihood is

  $$\ell(v) = -\frac{n}{2}\log(2\pi v) - \frac{\mathrm{RSS}}{2v}.$$

  You may use $E[\mathrm{RSS}] = v (\dfresid)$.

mistakes:
  derivative-sign:
    title: Sign of the derivative of 1/v
    feedback: The derivative of $-1/v$ is $+1/v^2$.
  unbiased-for-mle:
    title: Unbiased estimate in place of the MLE
    feedback: That is $s^2$. Maximum likelihood makes no allowance for the estimated coefficients.
  mle-called-unbiased:
    title: MLE of the variance taken as unbiased
    feedback: RSS has fewer than $n$ degrees of freedom, so dividing by $n$ leaves the estimate too low.

parts:
  - id: derivative
    kind: formula
    prompt: Differentiate $\ell$ with respect to $v$.
    hint: RSS does not involve $v$.
    symbols: objective
    declare:
      v: sigma^2
    using: [n, v, sigma, RSS]
    answer: -n / (2v) + RSS / (2v^2)
    mistakes:
      derivative-sign: -n / (2v) - RSS / (2v^2)
  - id: estimate
    kind: formula
    prompt: Give the $v$ that maximises $\ell$.
    hint: Set the derivative to zero, and multiply through by $2v^2$.
    symbols: objective
    using: [n, p, RSS]
    answer: RSS / n
    mistakes:
      unbiased-for-mle: RSS / df_resid
  - id: mean
    kind: formula
    prompt: Give the expected value of this estimate.
    hint: Only RSS is random.
    symbols: objective
    declare:
      v: sigma^2
    using: [n, p, v, sigma]
    answer: v df_resid / n
    mistakes:
      mle-called-unbiased: v
