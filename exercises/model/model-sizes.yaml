title: Sizes and names in the linear model
covers: [1, 3, 10]
difficulty: easy
minutes: 5

settings:
  - {items: flats, response: monthly rent}
  - {items: patients, response: blood pressure}
  - {items: farms, response: milk yield}

draw:
  n: integer(40, 160)
  m: integer(3, 9)
  n_other: integer(25, 90)
  count: integer(4, 12)
  convention: choice("the slopes only", "all the columns of the design matrix")

statement: |
  For {{ n }} {{ items }}, {{ response }} is regressed on {{ m }} numerical predictors and an
  intercept. The model is written $y = X\beta + \varepsilon$.

steps:
  shape: "[n, m + 1]"
  lengths: "[n, m + 1, n]"
  df: n_other - count - (convention == "the slopes only")

mistakes:
  design-transposed:
    title: X transposed
    feedback: $X$ has one row for each observation and one column for each coefficient.
    replace:
      shape: "[m + 1, n]"
  intercept-not-counted:
    title: Intercept not counted
    feedback: The intercept has a column of $X$ and an entry of $\beta$.
    replace:
      shape: "[n, m]"
      lengths: "[n, m, n]"
  error-per-coefficient:
    title: One error for each coefficient
    feedback: Each observation has its own error, so $\varepsilon$ is as long as $y$.
    replace:
      lengths: "[n, m + 1, m + 1]"
  other-convention:
    title: The other meaning of p
    feedback: This is off by one. Check whether the report's count already includes the intercept.
    replace:
      df: n_other - count - (convention != "the slopes only")

parts:
  - id: shape
    kind: vector
    names: [rows | n, columns | cols]
    prompt: Give the number of rows of $X$, and then its number of columns.
    hint: The product $X\beta$ must have one entry for each observation.
    mistakes: [design-transposed, intercept-not-counted]
  - id: lengths
    kind: vector
    names: [y, beta, epsilon | ε | eps | errors]
    prompt: Give the numbers of entries in $y$, $\beta$ and $\varepsilon$, in that order.
    hint: Vectors that are added must be equally long.
    mistakes: [intercept-not-counted, error-per-coefficient]
  - id: df
    kind: number
    statistic: df
    prompt: >-
      Books differ on what the letter p counts. A report on another study uses it for
      {{ convention }}. Its model has an intercept, full column rank, {{ n_other }} observations and
      p = {{ count }}. How many residual degrees of freedom does it have?
    hint: Subtract the number of coefficients, counting the intercept exactly once.
    mistakes: [other-convention]
  - id: bias
    kind: choice
    prompt: A machine-learning library fits the model and prints its "weights" and its "bias". What is this bias?
    hint: The weights are the slopes. What else is needed to make a prediction?
    options:
      - text: The estimate of the intercept
        correct: true
      - text: The expected error of the estimates
        feedback: That is the bias of an estimator, a different use of the word. It involves the unknown true coefficients.
      - text: The mean of the residuals
        feedback: With an intercept, that mean is always zero.
      - text: The estimate of the error variance
        feedback: That measures scatter, and plays no part in the fitted values.
    why: >-
      In machine learning the constant term is called the bias. It has nothing to do with whether an
      estimator is biased.
