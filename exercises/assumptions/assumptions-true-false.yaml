title: True or false, on the assumptions
covers: [5, 7, 59, 92, 93, 94, 95, 96, 97, 98, 99]
difficulty: medium
minutes: 6

draw:
  rho: choice(-1, 1) choice(0.7, 0.75, 0.8, 0.85, 0.9)
  heavy: integer(0, 1)
  sides: '["above", "below"]'
  equal: integer(0, 1)
  v: integer(4, 9)
  v2: v + (1 - equal) integer(2, 5)
  shared: equal integer(1, 3)

statement: |
  The model is $y = X\beta + \varepsilon$, where $X$ has a column of ones and full column rank, and
  $\beta$ is estimated by least squares. The errors have a finite variance, and nothing else is
  assumed of them unless a statement says so. Say whether each statement is true or false.

statements:
  - claim: The usual $t$ tests can be exact when a predictor has a skewed distribution.
    twin: The usual $t$ tests can be exact only when each predictor has a normal distribution.
    why: Inference is conditional on $X$. The assumption of normality concerns the errors.
  - claim: If $E[\varepsilon \mid X] = 0$, skewness of the errors never makes the estimate biased.
    twin: If $E[\varepsilon \mid X] = 0$, skewness of the errors can still make the estimate biased.
    why: The estimate is $\beta + (X^\top X)^{-1}X^\top\varepsilon$, so only the errors' mean matters.
  - claim: The Gauss-Markov theorem can apply even when the errors are not normal.
    twin: The Gauss-Markov theorem does not apply unless the errors are normal.
    why: It needs errors with mean zero and covariance $\sigma^2 I$ given $X$, whatever their shape.
  - claim: >-
      Under the Gauss-Markov conditions, no linear unbiased estimator has less variance than least
      squares.
    twin: >-
      Under the Gauss-Markov conditions, no estimator of any kind has less variance than least
      squares.
    why: The theorem compares only linear unbiased estimators. The constant 0 has no variance at all.
  - claim: >-
      With correlated errors of mean zero and equal variance, a linear unbiased estimator can have
      less variance than least squares.
    twin: >-
      With correlated errors of mean zero and equal variance, least squares is always the best
      linear unbiased estimator.
    why: Gauss-Markov needs covariance $\sigma^2 I$, so the errors have to be uncorrelated as well.
  - claim: The model $y = \beta_0 + \beta_1 x + \beta_2 x^2 + \varepsilon$ is a linear model.
    twin: The model $y = \beta_0 + \beta_1 x^{\beta_2} + \varepsilon$ is a linear model.
    why: Linearity concerns the parameters. The columns of $X$ may be any known functions of $x$.
  - claim: A histogram of $y$ with two clear peaks does not show that the errors are non-normal.
    twin: A histogram of $y$ with two clear peaks shows that the errors are non-normal.
    why: The means $x_i^\top\beta$ differ between observations, so two groups can give two peaks.
  - claim: >-
      With unequal error variances, a slope's usual standard error can be either too large or too
      small.
    twin: >-
      With unequal error variances, a slope's usual standard error can be too large, but it is never
      too small.
    why: >-
      It is too small when the noisiest points are far from the centre, and too large when they are
      near it.
  - claim: >-
      With positively correlated errors, the usual standard errors might stay far too small as $n$
      grows.
    twin: With positively correlated errors, the usual standard errors always become right as $n$ grows.
    why: The usual formula assumes covariance $\sigma^2 I$, and more data do not mend that assumption.
  - claim: >-
      For random $X$, if $E[\varepsilon \mid X] = 0$ then the errors must be uncorrelated with every
      predictor.
    twin: >-
      For random $X$, if errors of mean zero are uncorrelated with every predictor then
      $E[\varepsilon \mid X]$ must be 0.
    why: >-
      The conditional mean is the stronger assumption. For standard normal $x$, the error $x^2 - 1$
      is uncorrelated with $x$.
  - claim: A bell-shaped histogram of the residuals does not rule out serial correlation in the errors.
    twin: A bell-shaped histogram of the residuals shows that the errors are not serially correlated.
    why: A histogram ignores the order of the observations. Plot the residuals against time.
  - claim: Residuals that fan out as the fitted values grow usually point to unequal error variances.
    twin: >-
      Residuals that fan out as the fitted values grow usually point to collinearity among the
      predictors.
    why: >-
      The vertical spread of the residuals reflects the errors' standard deviation. Collinearity
      concerns $X$ alone.
  - claim: >-
      If $E[\varepsilon \mid X] = 0$ and there are just two predictors, correlated and of nonzero
      slope, leaving one out must bias the estimate of the other's slope.
    twin: >-
      If $E[\varepsilon \mid X] = 0$ and there are just two predictors, correlated and of nonzero
      slope, leaving one out does not bias the estimate of the other's slope.
    why: The predictor that stays takes credit for the part of the other that moves with it.
  - claim: >-
      In the sample, the residuals are uncorrelated with every predictor, whatever its relation to
      the errors.
    twin: In the sample, the residuals can be correlated with a predictor that is related to the errors.
    why: The normal equations force $X^\top e = 0$, so this correlation is no check on the errors.
  - claim: >-
      A fit with the terms $x$, $z$ and $xz$ keeps all its fitted values when a constant is added to
      $z$.
    twin: >-
      A fit with just the terms $z$ and $xz$ keeps all its fitted values when a constant is added to
      $z$.
    why: >-
      The shift adds a multiple of $x$ to $xz$, which the main effect of $x$ absorbs. That is why
      main effects are kept.
  - claim: Uncorrelated errors must be independent if they are jointly normal.
    twin: Uncorrelated errors must be independent if they have equal variances.
    why: >-
      Zero covariance gives independence under joint normality. Otherwise the size of one error may
      still predict the size of the next.
  - claim: >-
      If successive residuals have correlation {{ rho }}, their plot in time order tends to show
      long runs of one sign.
    twin: >-
      If successive residuals have correlation {{ rho }}, their plot in time order tends to switch
      sign at most steps.
    holds: rho > 0
    why: Positive serial correlation gives runs, and negative serial correlation gives a zigzag.
  - claim: >-
      A normal QQ plot, with the residuals plotted upwards, bends {{ sides[1 + heavy] }} the line on
      the left and {{ sides[2 - heavy] }} it on the right. This suggests heavy tails.
    twin: >-
      A normal QQ plot, with the residuals plotted upwards, bends {{ sides[1 + heavy] }} the line on
      the left and {{ sides[2 - heavy] }} it on the right. This suggests light tails.
    holds: heavy == 1
    why: >-
      Heavy tails make both ends more extreme than the line, so low on the left and high on the
      right. Light tails do the reverse.
  - claim: >-
      Two errors with covariance matrix ${{ [[v, shared], [shared, v2]] }}$ have equal variances but
      are correlated.
    twin: >-
      Two errors with covariance matrix ${{ [[v, shared], [shared, v2]] }}$ are uncorrelated but
      have unequal variances.
    holds: equal == 1
    why: The variances are on the diagonal, and the covariance is off it.
  - claim: The Gauss-Markov conditions allow two predictors to have a correlation of 0.95.
    twin: The Gauss-Markov conditions require the predictors to be uncorrelated with one another.
    why: >-
      Of the columns they ask only full rank. High correlation makes the variances large, but breaks
      no condition.
  - claim: >-
      A U shape in the plot of residuals against fitted values is a sign that the form of the mean
      is wrong.
    twin: >-
      A U shape in the plot of residuals against fitted values is a sign that the error variances
      are unequal.
    why: The residuals' average changes with the fit, so the model has missed some curvature.
  - claim: >-
      If all the errors have mean 3 given $X$, the estimate of the intercept is biased, but those of
      the slopes are not.
    twin: >-
      If all the errors have mean 3 given $X$, the estimates of the slopes are biased, but that of
      the intercept is not.
    why: A constant added to every response goes wholly into the intercept.
  - claim: >-
      If the errors are independent draws from one skewed distribution, the residuals stay skewed in
      a large sample.
    twin: >-
      If the errors are independent draws from one skewed distribution, the residuals become normal
      in a large sample.
    why: >-
      The residuals come to resemble the errors. The central limit theorem concerns averages, such
      as the estimates.

parts:
  - {id: a, kind: boolean}
  - {id: b, kind: boolean}
  - {id: c, kind: boolean}
  - {id: d, kind: boolean}
  - {id: e, kind: boolean}
