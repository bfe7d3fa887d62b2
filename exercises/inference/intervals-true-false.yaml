title: True or false, on intervals
covers: [67, 74, 75, 76, 77, 78, 79, 80, 103]
difficulty: medium
minutes: 6

draw:
  levels: sample([80, 90, 98, 99], 2)
  n: integer(18, 45)
  slopes: integer(2, 5)
  df_seen: n - slopes - choice(0, 1)
  b: round(uniform(3, 8), 1)
  se: choice(0.4, 0.6, 0.8, 1.2)
  target: round(b + choice(-1, 1) choice(1.5, 2.7) se, 1)
  unit: integer(1, 6)
  sd_bound: unit choice(4.5, 6)

statement: |
  A linear model with an intercept is fitted by least squares to a fixed design of full column rank,
  and the residual standard error $s$ is positive. Unless a statement says otherwise, the model is
  right, the errors of old and new observations are independent $N(0, \sigma^2)$, and intervals are
  the usual two-sided 95% $t$ intervals. At a point $x_0$, CI means the confidence interval for the
  mean response, and PI the prediction interval. Say whether each statement is true or false.

statements:
  - claim: At the same $x_0$, the PI is always wider than the CI, however far it is from the data.
    twin: At the same $x_0$, the PI may be narrower than the CI, far enough from the data.
    why: With $q = x_0^\top (X^\top X)^{-1} x_0$, the half-widths are $ts\sqrt{1 + q}$ and $ts\sqrt{q}$.
  - claim: >-
      As ever more data are collected around $x_0$, the width of the PI there does not tend to zero.
    twin: As ever more data are collected around $x_0$, the width of the PI there tends to zero.
    why: >-
      More data pin down the mean, but the new observation keeps its own error. The half-width tends
      to $1.96\sigma$.
  - claim: With one predictor, the gap between the widths of the PI and the CI changes with $x_0$.
    twin: >-
      With one predictor, the gap between the widths of the PI and the CI does not change with
      $x_0$.
    why: >-
      The variances differ by a constant, but $\sqrt{1 + q} - \sqrt{q}$ shrinks as $x_0$ leaves the
      centre and $q$ grows.
  - claim: With one predictor and $\bar x = 20$, the CI is narrowest at $x_0 = 20$.
    twin: With one predictor and $\bar x = 20$, the CI is narrowest at $x_0 = 0$.
    why: Its width is proportional to $\sqrt{1/n + (x_0 - \bar x)^2/S_{xx}}$.
  - claim: Over repeated samples, the CI at $x_0$ contains the true mean there 95% of the time.
    twin: Over repeated samples, the CI at $x_0$ contains a new response there 95% of the time.
    why: >-
      The level is the share of such intervals that cover their target, and the target of the CI is
      the mean.
  - claim: >-
      In a model of rents, the PI is the range to quote for the rent of one particular flat of a
      given size.
    twin: >-
      In a model of rents, the PI is the range to quote for the average rent of all flats of a given
      size.
    why: >-
      One flat has its own error, which the PI allows for. An average over the population calls for
      the CI.
  - claim: At the same $x_0$, the CI and the PI never have different midpoints.
    twin: The CI and the PI have the same midpoint only at the predictors' means.
    why: Both are centred on the fitted value $x_0^\top\hat\beta$.
  - claim: >-
      From the same fit, a slope's {{ levels[1] }}% confidence interval is longer than its
      {{ levels[2] }}% one.
    twin: >-
      From the same fit, a slope's {{ levels[1] }}% confidence interval is shorter than its
      {{ levels[2] }}% one.
    holds: levels[1] > levels[2]
    why: A higher level needs a larger multiplier of the same standard error.
  - claim: >-
      Using 1.96 in place of the $t$ multiplier in a small sample always makes the coverage less
      than 95%.
    twin: >-
      Using 1.96 in place of the $t$ multiplier in a small sample can make the coverage more than
      95%.
    why: >-
      The $t$ multiplier is larger than 1.96, to allow for estimating $\sigma$, so this interval is
      too short.
  - claim: >-
      With {{ n }} observations and {{ slopes }} slopes, the $t$ multiplier has {{ df_seen }}
      degrees of freedom.
    twin: >-
      With {{ n }} observations and {{ slopes }} slopes, the $t$ multiplier has
      {{ 2 (n - slopes) - 1 - df_seen }} degrees of freedom.
    holds: df_seen == n - slopes - 1
    why: Each slope costs one, and so does the intercept, which leaves {{ n - slopes - 1 }}.
  - claim: >-
      A slope estimate is {{ b }}, with standard error {{ se }} and $t$ multiplier 2.1. The value
      {{ target }} is inside its confidence interval.
    twin: >-
      A slope estimate is {{ b }}, with standard error {{ se }} and $t$ multiplier 2.1. The value
      {{ target }} is outside its confidence interval.
    holds: abs(target - b) < 2.1 se
    why: The interval is ${{ b }} \pm 2.1 \times {{ se }}$, from {{ b - 2.1 se }} to {{ b + 2.1 se }}.
  - claim: >-
      If $s = {{ 4 unit }}$ and the fitted mean at $x_0$ has standard error {{ 3 unit }}, the
      standard error for predicting a new response is above {{ sd_bound }}.
    twin: >-
      If $s = {{ 4 unit }}$ and the fitted mean at $x_0$ has standard error {{ 3 unit }}, the
      standard error for predicting a new response is below {{ sd_bound }}.
    holds: 5 unit > sd_bound
    why: >-
      The new error is independent of the fit, so the variances add:
      $\sqrt{{{ 4 unit }}^2 + {{ 3 unit }}^2} = {{ 5 unit }}$.
  - claim: The chance that the intervals for two slopes both cover their targets is always at least 90%.
    twin: The chance that the intervals for two slopes both cover their targets is always at least 95%.
    why: >-
      Each misses 5% of the time. The chance of at least one miss is at most 10%, and in general
      more than 5%.
  - claim: >-
      With errors that are not normal, the coverage of the PI may stay away from 95%, however large
      the sample.
    twin: With errors that are not normal, the coverage of the PI must approach 95% as the sample grows.
    why: The PI concerns one new error, whose shape no amount of averaging in the fit can change.
  - claim: >-
      The variance of the fitted value at $x_0$ can depend on the covariances between the
      coefficient estimates.
    twin: >-
      The variance of the fitted value at $x_0$ can be found in any fit from $x_0$ and the
      estimates' variances alone.
    why: It is $\sigma^2 x_0^\top (X^\top X)^{-1} x_0$, which uses the entries off the diagonal too.
  - claim: >-
      Running a large experiment four times over, and pooling the data, usually makes a slope's
      interval about half as wide.
    twin: >-
      Running a large experiment four times over, and pooling the data, usually makes a slope's
      interval about a quarter as wide.
    why: $X^\top X$ is multiplied by 4, so the standard error is divided by about $\sqrt{4}$.
  - claim: >-
      If the true mean curves beyond the data, the PI of a straight line can miss most of the new
      responses that are observed there.
    twin: >-
      If the true mean curves beyond the data, the PI of a straight line always widens enough to
      allow for it.
    why: >-
      The interval allows for noise and for error in the estimates, but takes the form of the model
      on trust.
  - claim: >-
      The confidence interval for the intercept is the CI at the point where all the predictors are
      zero.
    twin: >-
      The confidence interval for the intercept is the PI at the point where all the predictors are
      zero.
    why: The intercept is the mean response at that point.
  - claim: The multiplier of the standard error is the 0.975 quantile of the $t$ distribution.
    twin: The multiplier of the standard error is the 0.95 quantile of the $t$ distribution.
    why: A two-sided 95% interval leaves 2.5% in each tail.
  - claim: >-
      An interval to predict the average of ten new responses at $x_0$ is narrower than one to
      predict a single response.
    twin: An interval to predict the average of ten new responses at $x_0$ is the same as the CI there.
    why: >-
      The average of ten new errors has variance $\sigma^2/10$, which is less than $\sigma^2$ but
      more than zero.
  - claim: With the design held fixed, the width of a slope's interval varies from sample to sample.
    twin: With the design held fixed, the width of a slope's interval is the same from sample to sample.
    why: The width is proportional to $s$, which depends on the responses.
  - claim: >-
      When one fit predicts two new responses at the same $x_0$, the prediction errors are
      correlated.
    twin: >-
      When one fit predicts two new responses at the same $x_0$, the prediction errors are
      independent.
    why: The new errors are independent, but both predictions share the error in $x_0^\top\hat\beta$.
  - claim: >-
      If the model is for $\log y$, exponentiating the ends of the PI gives a 95% prediction
      interval for $y$.
    twin: >-
      If the model is for $\log y$, exponentiating the ends of the CI gives a 95% confidence
      interval for the mean of $y$.
    why: >-
      An increasing function preserves coverage, but $\exp(E[\log y])$ is the median of $y$, which
      is below its mean.

parts:
  - {id: a, kind: boolean}
  - {id: b, kind: boolean}
  - {id: c, kind: boolean}
  - {id: d, kind: boolean}
  - {id: e, kind: boolean}
