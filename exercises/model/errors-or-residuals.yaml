title: Errors, residuals and what is assumed of them
covers: [5, 6, 11]
difficulty: medium
minutes: 8

draw:
  beta0: integer(8, 20)
  beta1: round(uniform(1.5, 3.5), 1)
  b0: round(beta0 + choice(-1, 1) uniform(0.8, 2), 1)
  b1: round(beta1 + choice(-1, 1) uniform(0.1, 0.3), 2)
  x: integer(3, 9)
  y: round(beta0 + beta1 x + choice(-1, 1) uniform(1, 5), 1)
  equal: choice(0, 1)
  uncorrelated: choice(0, 1)
  variances: if(equal, integer(5, 12) ones(3), sample(sequence(5, 12), 3))
  V: diag(variances) + (1 - uncorrelated) integer(1, 3) [[0, 1, 0], [1, 0, 1], [0, 1, 0]]

keep: [equal, uncorrelated]

require: [abs(residual) > 0.2, abs(residual - error) > 0.2, abs(residual + error) > 0.2]

statement: |
  A lecturer simulates the times $y$ (minutes) of journeys of $x$ km from the model
  $y = {{ beta0 }} + {{ beta1 }} x + \varepsilon$, with errors that are $N(0, \sigma^2 I)$. Least squares
  on the simulated sample gives $\hat y = {{ b0 }} + {{ b1 }} x$. One journey in the sample has
  $x = {{ x }}$ and $y = {{ y }}$.

steps:
  true_mean: beta0 + beta1 x
  fit: b0 + b1 x
  error: y - true_mean
  residual: y - fit

mistakes:
  residual-for-error:
    title: Residual in place of the error
    feedback: This is measured from the fitted line. The error is measured from the true one.
    replace:
      error: y - fit
  error-for-residual:
    title: Error in place of the residual
    feedback: This is measured from the true line. The residual is measured from the fitted one.
    replace:
      residual: y - true_mean
  fitted-minus-observed:
    replace:
      residual: fit - y

parts:
  - id: error
    kind: number
    unit: minutes
    prompt: Find this journey's error.
    hint: Which of the two lines generated the data?
    mistakes: [residual-for-error]
  - id: residual
    kind: number
    unit: minutes
    prompt: Find its residual.
    hint: A residual needs only the data and the fit.
    mistakes: [error-for-residual, fitted-minus-observed]
  - id: observed
    kind: choice
    prompt: With real journeys in place of simulated ones, which of these could you calculate?
    hint: Which of the two lines would you still know?
    options:
      - text: The residuals, but not the errors
        correct: true
      - text: The errors, but not the residuals
        feedback: The errors need the true coefficients, which are unknown.
      - text: Both, since they are the same numbers
        feedback: They differ, because the fitted line is not the true line.
      - text: Neither, since both are random
        feedback: The residuals are random before sampling, but they follow from the data once these are seen.
    why: The errors depend on the unknown $\beta$. The residuals are their predictions, computed from $\hat\beta$.
  - id: direction
    kind: choice
    prompt: >-
      Over repeated simulations, which vector has a distribution that looks the same in every
      direction of $n$-dimensional space?
    hint: Can the residuals all be positive? Can the errors?
    options:
      - text: The vector of errors only
        correct: true
      - text: The vector of residuals only
        feedback: The residuals are orthogonal to the columns of $X$, so they never point along those.
      - text: Each of the two vectors
        feedback: The residuals add to zero here, so they never point along the vector of ones.
      - text: Neither of the two vectors
        feedback: The density of $N(0, \sigma^2 I)$ depends only on the length of the vector.
    why: >-
      The density of the errors depends only on their length, so no direction is favoured. The
      residuals are confined to the directions orthogonal to the columns of $X$.
  - id: structure
    kind: choice
    shuffle: false
    prompt: In a different study, three errors have the covariance matrix ${{ V }}$. What does it say of them?
    hint: Entry $(i, j)$ is the covariance of errors $i$ and $j$. What is that when $i = j$?
    options:
      - text: Their variances are equal, and all pairs are uncorrelated.
        correct: equal == 1 and uncorrelated == 1
        feedback: That needs both a constant diagonal and zeros everywhere off it.
      - text: Their variances are equal, and some pairs are correlated.
        correct: equal == 1 and uncorrelated == 0
        feedback: That would be a constant diagonal with nonzero entries off it. The variances are on the diagonal.
      - text: Their variances differ, and all pairs are uncorrelated.
        correct: equal == 0 and uncorrelated == 1
        feedback: That would be an uneven diagonal with zeros off it. The variances are on the diagonal.
      - text: Their variances differ, and some pairs are correlated.
        correct: equal == 0 and uncorrelated == 0
        feedback: That needs both an uneven diagonal and nonzero entries off it.
    why: >-
      The diagonal holds the variances, which here {{ if(equal, "are equal", "differ") }}. The other entries are
      the covariances, and {{ if(uncorrelated, "all of them are zero", "some of them are not zero") }}.
