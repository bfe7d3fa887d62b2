title: True or false, on residuals and coefficients
covers: [35, 51, 52, 53, 54, 55, 57, 58, 60, 61, 62, 64, 65, 71, 72]
difficulty: hard
minutes: 7

draw:
  h12: choice(-1, 1) round(uniform(0.05, 0.25), 2)
  r: choice(0.4, 0.5, 0.6, 0.7, 1.6, 1.9, 2.3, 2.6)
  s: choice(2, 4, 5)
  root_c: choice(0.3, 0.4, 0.6, 0.7)
  c: round(root_c^2, 2)
  se_bound: round(s root_c choice(0.8, 1.25), 2)
  h: choice(0.36, 0.51, 0.64)
  e: round(s sqrt(1 - h) choice(1.7, 1.8, 2.2, 2.3), 1)

statement: |
  A linear model is fitted by least squares to a fixed design $X$ of full column rank, with at least
  ten residual degrees of freedom and every leverage $h_{ii}$ below 1. Unless a statement says
  otherwise, it has an intercept and its errors are independent $N(0, \sigma^2)$.

  With $s$ the residual standard error, the standardized residual is $e_i/(s\sqrt{1 - h_{ii}})$. The
  studentized residual is the same with $s$ taken from the fit without observation $i$. Say whether
  each statement is true or false.

statements:
  - claim: >-
      If the hat matrix has $h_{12} = {{ h12 }}$, the residuals $e_1$ and $e_2$ are positively
      correlated.
    twin: >-
      If the hat matrix has $h_{12} = {{ h12 }}$, the residuals $e_1$ and $e_2$ are negatively
      correlated.
    holds: h12 < 0
    why: >-
      Although the errors are independent, $\mathrm{Cov}(e_1, e_2) = -\sigma^2 h_{12}$, with a minus
      sign.
  - claim: Within one fit, the residual at a point of higher leverage has a smaller variance.
    twin: Within one fit, the residual at a point of higher leverage has a larger variance.
    why: $\mathrm{Var}(e_i) = \sigma^2 (1 - h_{ii})$, as the point pulls the fit towards itself.
  - claim: In a model with no intercept, the residuals may have a nonzero sum.
    twin: In a model with no intercept, the residuals must still sum to zero.
    why: >-
      The residuals are orthogonal to the columns of $X$. It is the column of ones that makes their
      sum zero.
  - claim: The vector of residuals is always orthogonal to the vector of fitted values.
    twin: The vector of residuals is always orthogonal to the vector of observed responses.
    why: $H(I - H) = 0$ gives $\hat y^\top e = 0$, whereas $y^\top e = \mathrm{RSS}$.
  - claim: >-
      With 50 observations and one predictor, a point's standardized and studentized residuals can
      differ by more than 2.
    twin: >-
      With 50 observations and one predictor, a point's standardized and studentized residuals never
      differ by more than 0.5.
    why: >-
      They are close for moderate residuals, but not for outliers. Here a standardized 5 is a
      studentized 7.15.
  - claim: If a point's standardized residual is {{ r }}, its studentized residual is above {{ r }}.
    twin: If a point's standardized residual is {{ r }}, its studentized residual is below {{ r }}.
    holds: r > 1
    why: >-
      Deleting a point lowers $s$ when its standardized residual is beyond $\pm 1$, and raises $s$
      when it is within.
  - claim: The leave-one-out error can be computed from the residuals and leverages of a single fit.
    twin: The leave-one-out error can be computed only by refitting the model once for each point.
    why: It is the mean of $(e_i/(1 - h_{ii}))^2$.
  - claim: >-
      A response is never closer to its prediction from the other points than to its own fitted
      value.
    twin: A response may be closer to its prediction from the other points than to its own fitted value.
    why: The leave-one-out residual is $e_i/(1 - h_{ii})$, and the divisor is between 0 and 1.
  - claim: >-
      If row $x_i$ is removed from $X$, the value of $x_i^\top (X^\top X)^{-1} x_i$ rises above
      $h_{ii}$.
    twin: >-
      If row $x_i$ is removed from $X$, the value of $x_i^\top (X^\top X)^{-1} x_i$ stays equal to
      $h_{ii}$.
    why: A rank-one update of the inverse turns it into $h_{ii}/(1 - h_{ii})$.
  - claim: The estimate $\hat\beta$ is exactly normal, even in a small sample.
    twin: The estimate $\hat\beta$ is approximately normal in a large sample, but never exactly so.
    why: It is a linear function of the normal vector $y$, so no appeal to a large sample is needed.
  - claim: >-
      If a model has just two predictors, positively correlated, the estimates of their slopes are
      negatively correlated.
    twin: >-
      If a model has just two predictors, positively correlated, the estimates of their slopes are
      independent.
    why: >-
      The estimates' correlation is minus that of the predictors, as either can take credit from the
      other.
  - claim: >-
      With one predictor and $\bar x = 10$, centring it makes the estimates of intercept and slope
      uncorrelated.
    twin: >-
      With one predictor and $\bar x = 10$, centring it changes the estimates of both intercept and
      slope.
    why: >-
      Their covariance is $-\sigma^2\bar x/S_{xx}$, which centring makes zero. The slope is
      unchanged.
  - claim: Centring two highly correlated columns of $X$ does not alter the variances of their slopes.
    twin: Centring two highly correlated columns of $X$ lowers the variances of their slopes.
    why: >-
      The slopes' covariance matrix already depends on the centred columns alone, so centring is no
      cure for collinearity.
  - claim: Nearly dependent columns can inflate the estimates' variances, but do not bias them.
    twin: Nearly dependent columns can bias the estimates, but do not inflate their variances.
    why: With full rank $E[\hat\beta] = \beta$ still holds, but $(X^\top X)^{-1}$ has large entries.
  - claim: $s^2$ is unbiased for $\sigma^2$, but $s$ is too low for $\sigma$ on average.
    twin: $s^2$ is unbiased for $\sigma^2$, and therefore $s$ is unbiased for $\sigma$.
    why: $E[s]^2 = \sigma^2 - \mathrm{Var}(s)$, which is less than $\sigma^2$.
  - claim: >-
      Over repeated samples, $\hat\beta$ and RSS are independent, though both are computed from $y$.
    twin: Over repeated samples, $\hat\beta$ and RSS are not independent, as both are computed from $y$.
    why: $\hat\beta$ and $e$ are jointly normal and uncorrelated, and RSS is a function of $e$.
  - claim: >-
      With one predictor, doubling every $x_i - \bar x$ halves the standard deviation of the slope
      estimate.
    twin: >-
      With one predictor, doubling every $x_i - \bar x$ quarters the standard deviation of the slope
      estimate.
    why: The standard deviation is $\sigma/\sqrt{S_{xx}}$, and $S_{xx}$ becomes four times as large.
  - claim: The covariance matrix of $\hat\beta$ depends only on $X$ and $\sigma^2$.
    twin: The covariance matrix of $\hat\beta$ can change when the true $\beta$ changes.
    why: It is $\sigma^2 (X^\top X)^{-1}$, in which $\beta$ does not appear.
  - claim: A studentized residual has exactly a $t$ distribution.
    twin: A standardized residual has exactly a $t$ distribution.
    why: >-
      The $s$ from the other points is independent of $e_i$. The full-data $s$ is not, and it keeps
      the standardized residual bounded.
  - claim: Multiplying all the responses by 10 leaves the standardized residuals as they were.
    twin: Multiplying all the responses by 10 multiplies the standardized residuals by 10.
    why: Both $e_i$ and $s$ are multiplied by 10, and the leverages do not change.
  - claim: Two uncorrelated coefficient estimates must be independent when the errors are normal.
    twin: Two uncorrelated coefficient estimates must be independent, even with skewed errors.
    why: Zero covariance gives independence under joint normality, but not in general.
  - claim: >-
      If $s = {{ s }}$ and a slope's diagonal entry of $(X^\top X)^{-1}$ is {{ c }}, its standard
      error is above {{ se_bound }}.
    twin: >-
      If $s = {{ s }}$ and a slope's diagonal entry of $(X^\top X)^{-1}$ is {{ c }}, its standard
      error is below {{ se_bound }}.
    holds: s sqrt(c) > se_bound
    why: The standard error is ${{ s }}\sqrt{{{ c }}} = {{ s sqrt(c) }}$.
  - claim: >-
      If $s^2 = {{ s^2 }}$, a point with residual {{ e }} and leverage {{ h }} has a standardized
      residual above 2.
    twin: >-
      If $s^2 = {{ s^2 }}$, a point with residual {{ e }} and leverage {{ h }} has a standardized
      residual below 2.
    holds: e / (s sqrt(1 - h)) > 2
    why: It is ${{ e }}/({{ s }}\sqrt{1 - {{ h }}}) = {{ e / (s sqrt(1 - h)) }}$.

parts:
  - {id: a, kind: boolean}
  - {id: b, kind: boolean}
  - {id: c, kind: boolean}
  - {id: d, kind: boolean}
  - {id: e, kind: boolean}
