title: The estimates are independent of RSS
covers: [58, 72]
difficulty: hard
minutes: 10

statement: |
  In $y = X\beta + \varepsilon$, the errors are $N(0, \sigma^2 I)$ and $X$ is fixed with full column rank.
  The estimate is $\hat\beta = (X^\top X)^{-1}X^\top y$, the residuals are $e = (I - H)y$, and $HX = X$.

parts:
  - id: argument
    kind: order
    points: 3
    prompt: Show that $\hat\beta$ and RSS are independent.
    hint: Zero covariance is not enough by itself. What else is needed?
    steps:
      - id: linear
        text: Stacked together, $\hat\beta$ and $e$ are a fixed matrix times the normal vector $y$.
      - id: normal
        text: That makes them jointly normal.
      - id: sandwich
        text: $\mathrm{Cov}(\hat\beta, e) = \sigma^2 (X^\top X)^{-1}X^\top (I - H)$.
        after: []
      - id: zero
        text: That product is zero, because $X^\top H = X^\top$.
      - text: Jointly normal vectors with zero covariance are independent, so $\hat\beta$ and $e$ are.
        after: [normal, zero]
      - text: RSS is a function of $e$ alone, so it too is independent of $\hat\beta$.
    distractors:
      - text: Any two vectors with zero covariance are independent, so $\hat\beta$ and $e$ are.
        feedback: That needs joint normality.
      - text: By the central limit theorem, $\hat\beta$ is normal when $n$ is large.
        feedback: The result is exact for every $n$, and comes from the normal errors.
  - id: use
    kind: choice
    prompt: Which result relies on this independence?
    hint: Which statistic divides a function of $\hat\beta$ by a function of RSS?
    options:
      - text: The ratio $(\hat\beta_j - \beta_j)/\mathrm{SE}(\hat\beta_j)$ has exactly a $t$ distribution.
        correct: true
      - text: The least squares estimate has expected value $\beta$, at any sample size.
        feedback: That needs only errors with mean zero.
      - text: RSS over its degrees of freedom has expected value $\sigma^2$.
        feedback: That needs only the errors' mean and covariance.
      - text: Least squares has the least variance among linear unbiased estimators.
        feedback: The Gauss-Markov theorem does not need normality.
    why: A $t$ variable is a standard normal over the root of an independent scaled chi-squared.
