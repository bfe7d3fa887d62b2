title: Two estimates of the error variance
covers: [23, 25, 26]
difficulty: medium
minutes: 9
working_digits: 5

settings:
  - {response: fuel use (litres per 100 km), items: vans}
  - {response: the yield of barley (tonnes per hectare), items: fields}

draw:
  n: integer(12, 24)
  m: integer(2, 5)
  RSS: round((n - m - 1) uniform(0.5, 2.5), 1)
  percent: choice(1, 2, 4, 5)

statement: |
  For {{ n }} {{ items }}, {{ response }} is regressed on {{ m }} predictors and an intercept. The errors
  are independent and normal with variance $\sigma^2$. Least squares gives $\mathrm{RSS} = {{ RSS }}$.

steps:
  k: m + 1
  df: n - k
  mle: RSS / n
  s2: RSS / df
  log_l: -(n / 2) (log(2 pi mle) + 1)
  ratio: df / n
  needed: 100 k / percent

routes:
  two-terms:
    log_l: -(n / 2) log(2 pi mle) - RSS / (2 mle)
  from-estimates:
    ratio: mle / s2

mistakes:
  unbiased-for-mle:
    title: Unbiased estimate in place of the MLE
    feedback: This divides by the degrees of freedom. Maximum likelihood divides RSS by $n$.
    replace:
      mle: RSS / df
  unbiased-in-both-terms:
    title: Log-likelihood taken at the unbiased estimate
    feedback: This is the log-likelihood at $s^2$. Its maximum is at RSS divided by $n$.
    replace:
      log_l: -(n / 2) log(2 pi s2) - RSS / (2 s2)
  df-forgets-intercept:
    replace:
      k: m
  second-term-dropped:
    title: Second term of the log-likelihood dropped
    feedback: At the maximum, the term in RSS becomes $-n/2$. It does not vanish.
    replace:
      log_l: -(n / 2) log(2 pi mle)
  mle-called-unbiased:
    title: MLE of the variance taken as unbiased
    feedback: It is $s^2$ whose mean is $\sigma^2$. The MLE has a larger divisor, so it is too low on average.
    replace:
      ratio: 1

parts:
  - id: mle
    kind: number
    prompt: Find the maximum likelihood estimate of $\sigma^2$.
    hint: Maximum likelihood makes no allowance for the estimated coefficients.
    mistakes: [unbiased-for-mle]
  - id: s2
    kind: number
    prompt: Find $s^2$, the residual mean square.
    hint: Each estimated coefficient costs a degree of freedom.
    mistakes: [df-n, df-n-minus-1, df-forgets-intercept]
  - id: log_l
    kind: number
    statistic: log-likelihood
    prompt: Find the log-likelihood at its maximum over $\beta$ and $\sigma^2$. Use natural logarithms, and keep all constants.
    hint: Put the maximum likelihood estimate in place of $\sigma^2$ in both terms.
    mistakes: [second-term-dropped, unbiased-in-both-terms]
    near_misses: [unbiased-for-mle]
  - id: ratio
    kind: number
    prompt: Over repeated samples, the mean of the maximum likelihood estimate is $c\,\sigma^2$. Find $c$.
    hint: The mean of RSS is $\sigma^2$ times the residual degrees of freedom.
    mistakes: [mle-called-unbiased, df-forgets-intercept]
  - id: needed
    kind: number
    prompt: >-
      With the same predictors, what is the smallest sample size at which the two estimates differ by
      at most {{ percent }}% of $s^2$?
    hint: The ratio of the two estimates does not depend on RSS. Write it in terms of $n$.
    mistakes: [df-forgets-intercept]
