title: What centring a predictor changes
covers: [63, 64]
difficulty: medium
minutes: 10
working_digits: 6

settings:
  - {story: 'the daily gas use of a greenhouse, $y$ (kWh), to the outdoor temperature, $x$ (°C)', cases: days, direction: -1, height: 120}
  - {story: 'the oxygen that a fish uses, $y$ (mg an hour), to the water temperature, $x$ (°C)', cases: trials, direction: 1, height: 25}

draw:
  n: integer(12, 30)
  xbar: round(uniform(7, 14), 1)
  Sxx: round((n - 1) uniform(6, 14))
  b0: round(height uniform(0.9, 1.1), 1)
  b1: round(direction uniform(2, 4.5), 2)
  s: round(uniform(3, 7), 1)

statement: |
  From {{ n }} {{ cases }}, a line relates {{ story }}. It has intercept $\hat\beta_0 = {{ b0 }}$, slope
  $\hat\beta_1 = {{ b1 }}$ and residual standard error $s = {{ s }}$. Also $\bar x = {{ xbar }}$ and
  $S_{xx} = \sum (x_i - \bar x)^2 = {{ Sxx }}$.

  A second fit to the same data uses the centred predictor $x - \bar x$, again with an intercept.

steps:
  var_slope: s^2 / Sxx
  cov: -xbar var_slope
  centred: '[b0 + b1 xbar, b1]'
  var_height: s^2 / n
  V: '[[var_height, 0], [0, var_slope]]'

mistakes:
  intercept-slope-sign:
    title: Sign of the covariance of intercept and slope
    feedback: The line passes through $(\bar x, \bar y)$. With $\bar x > 0$, a larger slope lowers the intercept, so the covariance is negative.
    replace:
      cov: -cov
  estimates-independent:
    title: Estimates taken as independent
    feedback: The intercept and slope are uncorrelated only when the predictor has mean zero.
    replace:
      cov: 0
  sd-for-variance:
    title: s in place of s²
    feedback: Variances and covariances scale with $s^2$, not with $s$.
    replace:
      var_slope: s / Sxx
      var_height: s / n
  intercept-kept:
    title: Intercept unchanged by centring
    feedback: The intercept is now the height of the line at $\bar x$, not at $x = 0$.
    replace:
      centred: '[b0, b1]'
  shift-reversed:
    title: Intercept shifted the wrong way
    feedback: Put $x = (x - \bar x) + \bar x$ into the line. The intercept gains $\hat\beta_1\bar x$.
    replace:
      centred: '[b0 - b1 xbar, b1]'
  covariance-kept:
    title: Covariances unchanged by centring
    feedback: This belongs to the first fit. In the second, the predictor's mean is zero.
    replace:
      V: '[[var_height + xbar^2 var_slope, cov], [cov, var_slope]]'

parts:
  - id: cov
    kind: number
    prompt: Estimate $\mathrm{Cov}(\hat\beta_0, \hat\beta_1)$ in the first fit.
    hint: $\hat\beta_0 = \bar y - \hat\beta_1\bar x$, and $\bar y$ is uncorrelated with $\hat\beta_1$.
    answer: s^2 inv([[n, n xbar], [n xbar, Sxx + n xbar^2]])[1, 2]
    mistakes: [intercept-slope-sign, estimates-independent, sd-for-variance]
  - id: centred
    kind: vector
    names: [intercept, slope | x]
    prompt: Give the intercept and slope of the second fit, in that order.
    hint: Rewrite the first line in terms of $x - \bar x$.
    mistakes: [intercept-kept, shift-reversed]
  - id: V
    kind: matrix
    prompt: Estimate the $2 \times 2$ covariance matrix of those two estimates.
    hint: Write down $X^\top X$ for the centred predictor.
    answer: s^2 inv([[n, 0], [0, Sxx]])
    mistakes: [covariance-kept, sd-for-variance]
  - id: gain
    kind: choice
    prompt: Which of these is a real gain from centring, when $\bar x$ is far from zero?
    hint: Do the two designs have different column spaces?
    options:
      - {text: '$X^\top X$ is better conditioned.', correct: true}
      - text: The slope is a new one, with less bias.
        feedback: Shifting the predictor leaves the slope as it was, and it was already unbiased.
      - text: The residual sum of squares is smaller.
        feedback: Both designs span the same space, so the fitted values and residuals are the same.
      - text: Predictions are more precise.
        feedback: It is the same line, so each prediction and its variance are the same.
    why: >-
      When $\bar x$ is large beside the spread of $x$, the predictor's column is nearly a multiple of the
      column of ones. Centring makes the two orthogonal, so rounding errors do less harm. The line is the same.
