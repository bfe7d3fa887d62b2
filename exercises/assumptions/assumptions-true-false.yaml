title: True or false, on the assumptions
covers: [7, 59, 92, 96, 97, 98]
difficulty: easy
minutes: 6

statement: |
  The model is $y = X\beta + \varepsilon$, where $X$ has full column rank and $\beta$ is estimated by
  least squares. Say whether each statement is true or false.

statements:
  - claim: The usual $t$ tests can be exact when a predictor has a skewed distribution.
    twin: The usual $t$ tests can be exact only when each predictor has a normal distribution.
    why: Inference is conditional on $X$. The assumption of normality concerns the errors.
  - claim: If $E[\varepsilon \mid X] = 0$, the estimate is always unbiased, even with skewed errors.
    twin: If $E[\varepsilon \mid X] = 0$, the estimate can still be biased when the errors are skewed.
    why: The estimate is $\beta + (X^\top X)^{-1}X^\top\varepsilon$, so only the errors' mean matters.
  - claim: The Gauss-Markov theorem assumes that the errors are uncorrelated.
    twin: The Gauss-Markov theorem assumes that the errors are normal.
    why: It needs errors with mean zero and covariance $\sigma^2 I$ given $X$, whatever their shape.
  - claim: Under the Gauss-Markov conditions, a biased estimator can have less variance than least squares.
    twin: Under the Gauss-Markov conditions, no estimator at all can have less variance than least squares.
    why: The theorem compares only linear unbiased estimators. The constant 0 has no variance at all.
  - claim: The model $y = \beta_0 + \beta_1 x + \beta_2 x^2 + \varepsilon$ is a linear model.
    twin: The model $y = \beta_0 + \beta_1 x^{\beta_2} + \varepsilon$ is a linear model.
    why: Linearity concerns the parameters. The columns of $X$ may be any known functions of $x$.
  - claim: A histogram of $y$ can have two peaks although the errors are exactly normal.
    twin: A histogram of $y$ with two clear peaks shows that the errors are not normal.
    why: The means $x_i^\top\beta$ differ between observations, so two groups give two peaks.
  - claim: Errors with mean zero and unequal variances leave the estimate unbiased.
    twin: Errors with mean zero and unequal variances make the estimate biased.
    why: Unequal variances spoil the usual standard errors and the efficiency, but not the mean.
  - claim: With positively correlated errors, the usual standard errors can be far too small.
    twin: With positively correlated errors, the usual standard errors become right as $n$ grows.
    why: The usual formula assumes covariance $\sigma^2 I$, and more data do not mend that assumption.

parts:
  - {id: a, kind: boolean}
  - {id: b, kind: boolean}
  - {id: c, kind: boolean}
  - {id: d, kind: boolean}
  - {id: e, kind: boolean}
