title: R² and adjusted R² for two models
covers: [89, 90, 91]
difficulty: medium
minutes: 10
working_digits: 6

settings:
  - story: the daily milk yield of some cows (litres)
    first: body weight
  - story: the journey time of some commuters (minutes)
    first: age

draw:
  n: integer(14, 22)
  extra: integer(2, 4)
  helps: choice(0, 1)
  sum_y: round(n uniform(22, 32))
  sum_y2: round(sum_y^2 / n + (n - 1) uniform(30, 60))
  RSS_1: round((sum_y2 - sum_y^2 / n) uniform(0.76, 0.9), 1)
  gain: if(helps, uniform(2, 4), uniform(0.1, 0.4))
  RSS_2: round(RSS_1 / (1 + gain extra / (n - 2 - extra)), 1)

keep: [helps]

require: [abs(adjusted_2) > 0.03, abs(adjusted_1) > 0.03]

statement: |
  The response $y$ is {{ story }}. For the {{ n }} observations, $\sum y_i = {{ sum_y }}$ and
  $\sum y_i^2 = {{ sum_y2 }}$. Two models are fitted by least squares, each with an intercept.

  - Model 1 has one predictor, {{ first }}, and $\mathrm{RSS} = {{ RSS_1 }}$.
  - Model 2 has that predictor and {{ extra }} more, and $\mathrm{RSS} = {{ RSS_2 }}$.

  Give $R^2$ and adjusted $R^2$ as decimals, not percentages.

steps:
  SST: sum_y2 - sum_y^2 / n
  r2: 1 - RSS_1 / SST
  MST: SST / (n - 1)
  MSE_1: RSS_1 / (n - 2)
  adjusted_1: 1 - MSE_1 / MST
  df: n - extra - 2
  MSE_2: RSS_2 / df
  adjusted_2: 1 - MSE_2 / MST

routes:
  from R squared:
    adjusted_1: 1 - (1 - r2) (n - 1) / (n - 2)
    adjusted_2: 1 - (1 - (1 - RSS_2 / SST)) (n - 1) / df

mistakes:
  uncentred-total:
    title: Total sum of squares not centred
    feedback: The total sum of squares is taken about the mean, so subtract $n\bar y^2$ from $\sum y_i^2$.
    replace:
      SST: sum_y2
  unexplained-share:
    title: Unexplained share
    feedback: This is the share that the model leaves unexplained. Subtract it from 1.
    replace:
      r2: RSS_1 / SST
  adjustment-inverted:
    title: Ratio of degrees of freedom upside down
    feedback: Divide each sum of squares by its own degrees of freedom. The adjustment lowers $R^2$.
    replace:
      adjusted_1: 1 - (RSS_1 / SST) (n - 2) / (n - 1)
      adjusted_2: 1 - (RSS_2 / SST) df / (n - 1)
  not-adjusted:
    title: R² not adjusted
    feedback: This is plain $R^2$. The adjusted version uses mean squares in place of sums of squares.
    replace:
      adjusted_2: 1 - RSS_2 / SST
  rise-as-better:
    title: A rise in R² taken for a better model
    feedback: Added predictors cannot lower $R^2$, however useless they are.

parts:
  - id: r2
    kind: number
    statistic: r-squared
    prompt: Find $R^2$ for model 1.
    hint: First find the sum of squares of $y$ about its mean.
    mistakes: [uncentred-total, unexplained-share]
  - id: adjusted_1
    kind: number
    statistic: adjusted-r-squared
    prompt: Find adjusted $R^2$ for model 1.
    hint: Compare the residual mean square with the sample variance of $y$.
    mistakes: [adjustment-inverted, uncentred-total]
  - id: df
    kind: number
    statistic: df
    prompt: How many residual degrees of freedom has model 2?
    hint: Count all its coefficients.
    mistakes: [df-forgets-intercept, df-n-minus-1]
  - id: adjusted_2
    kind: number
    statistic: adjusted-r-squared
    prompt: Find adjusted $R^2$ for model 2.
    hint: The total sum of squares is the same for both models.
    mistakes: [adjustment-inverted, not-adjusted, df-forgets-intercept]
  - id: noise
    kind: choice
    prompt: A column of random numbers is added to some regression with an intercept. What holds in general?
    hint: The new model could give the new column a coefficient of zero.
    options:
      - text: $R^2$ cannot fall. Adjusted $R^2$ may move either way, even below zero.
        correct: true
      - text: $R^2$ cannot fall. Adjusted $R^2$ may move either way, but never below zero.
        feedback: Adjusted $R^2$ is negative whenever the residual mean square exceeds the sample variance of $y$.
      - text: $R^2$ will rise only if the column makes the model a better one.
        mistake: rise-as-better
        feedback: Least squares uses any chance agreement with the residuals, so $R^2$ almost surely rises.
      - text: $R^2$ and adjusted $R^2$ must both fall, since the column is only noise.
        feedback: The old fit is still available, so RSS cannot rise and $R^2$ cannot fall.
    why: >-
      RSS cannot rise, and the total sum of squares is fixed. But a degree of freedom is lost, so the
      residual mean square can rise, even above the sample variance of $y$.
