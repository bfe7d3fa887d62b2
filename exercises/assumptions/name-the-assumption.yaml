title: Name the problem, and what each result assumes
covers: [92, 94, 96]
difficulty: medium
minutes: 8

draw:
  n: integer(60, 120)
  findings: >-
    ["The residuals are mostly positive for the smallest and the largest shops, and negative for those in between.",
    "Shops in the same shopping centre tend to have residuals of the same sign and of similar size.",
    "The residuals are centred on zero throughout, but lie within 5 of it for low fitted sales and within 40 for high ones.",
    "One shop is ordinary in every predictor, but its sales lie six residual standard errors above its fitted value.",
    "One shop has five times the floor area and staff of any other. Its sales are much as the other shops would predict.",
    "Floor area and staff rise almost in step. Each has a large standard error, which shrinks when the other is dropped."]
  # One finding is always about a single shop, since those two are the easiest to confuse.
  cases: sample(join(integer(4, 5), sample([1, 2, 3, 6], 2)))
  reasons: >-
    ["Residuals whose average changes sign along a predictor mean that the mean response bends.",
    "Errors that are alike within groups are correlated.",
    "The centre is right, but the spread changes with the fitted value.",
    "The response is unusual and the predictors are not, which makes an outlier of low leverage.",
    "The predictors are unusual and the response fits the pattern, which is leverage without an outlier.",
    "When two predictors carry nearly the same information, their separate effects are hard to estimate."]

statement: |
  Three analysts each regress the weekly sales of {{ n }} shops (thousand euros) on floor area, number of
  staff and local population, with an intercept. They study different chains, and each reports one finding.

mistakes:
  normal-data:
    title: Normality asked of y or x
    feedback: The model asks normality of the errors, not of the predictors or of the responses taken together.
  gauss-markov-normality:
    title: Normality added to the Gauss-Markov conditions
    feedback: The theorem uses only the means and covariances of the errors.

parts:
  - id: first
    kind: choice
    prompt: 'The first analyst reports: "{{ findings[cases[1]] }}" What is this a sign of?'
    hint: Is it about the errors, about one observation, or about the predictors together?
    shuffle: false
    options:
      - text: Curvature in the mean response
        correct: cases[1] == 1
        feedback: That would make the average residual change systematically along a predictor.
      - text: Correlated errors
        correct: cases[1] == 2
        feedback: That would make related observations have similar residuals.
      - text: Unequal error variance
        correct: cases[1] == 3
        feedback: That would make the spread of the residuals change from one region to another.
      - text: An outlier
        correct: cases[1] == 4
        feedback: That would be one response far from what its predictors suggest.
      - text: A point of high leverage
        correct: cases[1] == 5
        feedback: That would be one observation with unusual predictors, whatever its response.
      - text: Collinearity
        correct: cases[1] == 6
        feedback: That would be predictors that nearly determine each other.
    why: '{{ reasons[cases[1]] }}'
  - id: second
    kind: choice
    prompt: 'The second analyst reports: "{{ findings[cases[2]] }}" What is this a sign of?'
    hint: Is it about the errors, about one observation, or about the predictors together?
    shuffle: false
    options:
      - text: Curvature in the mean response
        correct: cases[2] == 1
        feedback: That would make the average residual change systematically along a predictor.
      - text: Correlated errors
        correct: cases[2] == 2
        feedback: That would make related observations have similar residuals.
      - text: Unequal error variance
        correct: cases[2] == 3
        feedback: That would make the spread of the residuals change from one region to another.
      - text: An outlier
        correct: cases[2] == 4
        feedback: That would be one response far from what its predictors suggest.
      - text: A point of high leverage
        correct: cases[2] == 5
        feedback: That would be one observation with unusual predictors, whatever its response.
      - text: Collinearity
        correct: cases[2] == 6
        feedback: That would be predictors that nearly determine each other.
    why: '{{ reasons[cases[2]] }}'
  - id: third
    kind: choice
    prompt: 'The third analyst reports: "{{ findings[cases[3]] }}" What is this a sign of?'
    hint: Is it about the errors, about one observation, or about the predictors together?
    shuffle: false
    options:
      - text: Curvature in the mean response
        correct: cases[3] == 1
        feedback: That would make the average residual change systematically along a predictor.
      - text: Correlated errors
        correct: cases[3] == 2
        feedback: That would make related observations have similar residuals.
      - text: Unequal error variance
        correct: cases[3] == 3
        feedback: That would make the spread of the residuals change from one region to another.
      - text: An outlier
        correct: cases[3] == 4
        feedback: That would be one response far from what its predictors suggest.
      - text: A point of high leverage
        correct: cases[3] == 5
        feedback: That would be one observation with unusual predictors, whatever its response.
      - text: Collinearity
        correct: cases[3] == 6
        feedback: That would be predictors that nearly determine each other.
    why: '{{ reasons[cases[3]] }}'
  - id: exact
    kind: choice
    prompt: Which of these is among the assumptions that make the usual $t$ tests exact?
    hint: The model describes $y$ for given values of the predictors.
    options:
      - text: The errors are independent of the predictors.
        correct: true
      - text: The sales of all shops, pooled, are normal.
        mistake: normal-data
        feedback: Shops have different mean sales, so the pooled values can have almost any shape.
      - text: Each of the predictors is normally distributed.
        mistake: normal-data
        feedback: The predictors are taken as given, and may have any distribution.
      - text: The predictors are independent of one another.
        feedback: They may be correlated, as long as no column is an exact combination of the others.
    why: >-
      The assumptions concern the errors: normal, of mean zero and equal variance, and independent of the
      predictors and of each other.
  - id: gauss_markov
    kind: choice
    several: true
    points: 2
    prompt: >-
      The Gauss-Markov theorem says that least squares has the least variance among linear unbiased
      estimators. Choose all the conditions that it needs.
    hint: Its proof works out a mean and a covariance matrix, and nothing more.
    options:
      - text: The mean response is linear in the coefficients.
        correct: true
        feedback: The theorem starts from $y = X\beta + \varepsilon$.
      - text: The design matrix has full column rank.
        correct: true
        feedback: Without it the estimate is not unique.
      - text: Given the predictors, the errors have mean zero.
        correct: true
        feedback: Without it the estimate can be biased.
      - text: The errors all have the same variance.
        correct: true
        feedback: Otherwise a weighted fit can do better.
      - text: The errors are uncorrelated.
        correct: true
        feedback: Otherwise a fit that allows for the correlation can do better.
      - text: The errors follow a normal distribution.
        mistake: gauss-markov-normality
        feedback: Normality makes the $t$ and $F$ tests exact, but this theorem does not use it.
      - text: The sample is large, with at least 30 observations.
        feedback: The theorem is exact at any sample size that allows full rank.
    why: >-
      It needs linearity in $\beta$, full column rank, $E[\varepsilon \mid X] = 0$ and
      $\mathrm{Cov}(\varepsilon \mid X) = \sigma^2 I$, that is, equal variances and zero correlations.
