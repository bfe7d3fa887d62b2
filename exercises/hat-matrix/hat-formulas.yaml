title: Write the hat matrix and what it makes
covers: [4, 29, 30, 34]
difficulty: easy
minutes: 6

statement: |
  In $y = X\beta + \varepsilon$, the matrix $X$ is fixed with full column rank, and the errors are
  $N(0, \sigma^2 I)$. The hat matrix $H$ turns the responses into the least squares fitted values.

mistakes:
  hat-wrong-order:
    title: Factors of the hat matrix out of order
    feedback: This collapses to an identity with one row for each coefficient. $H$ has one for each observation.
  hat-times-estimate:
    title: H applied to the estimate
    feedback: $H$ acts on the responses. It is $X$ that acts on the estimate.
  response-mean-zero:
    title: The response given mean zero
    feedback: It is the errors that have mean zero. The response has $X\beta$ added to them.

parts:
  - id: mean
    kind: formula
    prompt: Give the mean vector of $y$.
    hint: Only the errors are random.
    symbols: linear-model
    using: [X, beta, sigma, I]
    answer: X beta
    mistakes:
      response-mean-zero: 0
  - id: hat
    kind: formula
    prompt: Write $H$ in terms of $X$.
    hint: Put the formula for $\hat\beta$ into $X\hat\beta$.
    symbols: linear-model
    using: [X]
    answer: X (X'X)^-1 X'
    mistakes:
      hat-wrong-order: (X'X)^-1 X'X
      not-inverted: X (X'X) X'
  - id: fitted
    kind: formula
    prompt: Write the fitted values without using $X$.
    hint: The name of $H$ comes from what it puts on $y$.
    symbols: linear-model
    using: [H, y, betahat, I]
    answer: H y
    mistakes:
      hat-times-estimate: H betahat
  - id: residuals
    kind: formula
    prompt: Write the residuals in terms of $H$ and $y$.
    hint: Subtract the fitted values.
    symbols: linear-model
    using: [H, y, I]
    answer: (I - H) y
    mistakes:
      fitted-minus-observed: (H - I) y
