# yaml-language-server: $schema=docs/schema/bank.schema.json
title: Linear regression

topics:
  model: The model and its notation
  least-squares: Least squares
  likelihood: Likelihood
  hat-matrix: The hat matrix
  leverage: Leverage
  residuals: Residuals
  coefficients: The distribution of the coefficients
  variance: The error variance
  inference: Tests and intervals
  fit: Goodness of fit
  anova: ANOVA and the F statistic
  assumptions: Assumptions and diagnostics

defaults:
  digits: 4
  notation: {p: slopes, rss: RSS, estimate: betahat}

# Classic mistakes that exercises share. `replace` is the usual wrong step; an exercise whose steps
# have other names gives its own.
mistakes:
  z-for-t:
    title: Normal quantile in place of t
    feedback: >-
      This uses a normal quantile. Since $\sigma$ is estimated by $s$, the multiplier comes from the
      $t$ distribution on the residual degrees of freedom.
    replace:
      t: normal_quantile((1 + level) / 2)
  one-sided-quantile:
    title: One-sided quantile
    feedback: >-
      This leaves all of $\alpha$ in one tail. A two-sided interval leaves $\alpha/2$ in each, so it
      needs the $1 - \alpha/2$ quantile.
    replace:
      t: t_quantile(level, df)
  quantile-df-high:
    title: Quantile on too many degrees of freedom
    feedback: The $t$ quantile is from the wrong row of the table. It needs the residual degrees of freedom.
    replace:
      t: t_quantile((1 + level) / 2, df + 1)
  quantile-df-low:
    title: Quantile on too few degrees of freedom
    feedback: The $t$ quantile is from the wrong row of the table. It needs the residual degrees of freedom.
    replace:
      t: t_quantile((1 + level) / 2, df - 1)
  df-n-minus-1:
    title: n − 1 degrees of freedom
    feedback: >-
      This uses $n - 1$ degrees of freedom. One is lost for every coefficient that is estimated,
      the intercept included.
    replace:
      df: n - 1
  df-n:
    title: n degrees of freedom
    feedback: >-
      This uses $n$ where the residual degrees of freedom belong. One is lost for every coefficient
      that is estimated, the intercept included.
    replace:
      df: n
  df-forgets-intercept:
    title: Intercept not counted in the degrees of freedom
    feedback: The intercept is estimated too, so it also costs a degree of freedom.
    replace:
      df: df + 1
  ci-for-pi:
    title: Confidence interval in place of a prediction interval
    feedback: >-
      This is the confidence interval for the mean response. A new observation has an error of its
      own, which adds 1 under the square root.
    replace:
      pi: ci
  pi-for-ci:
    title: Prediction interval in place of a confidence interval
    feedback: >-
      This is the prediction interval for one new observation. The mean response has no new error,
      so there is no extra 1 under the square root.
    replace:
      ci: fit ± t s sqrt(1 + q)
  one-outside-root:
    title: The 1 added outside the square root
    feedback: >-
      Variances add, not standard deviations. The 1 belongs under the root, as $\sqrt{1 + q}$.
    replace:
      pi: fit ± t s (1 + sqrt(q))
  missing-one-over-n:
    title: 1/n left out
    feedback: >-
      The term $1/n$ is missing. It stands for the uncertainty in the height of the line, which
      remains even at $\bar x$.
  variance-for-sd:
    title: s² in place of s
    feedback: This uses $s^2$ where $s$ belongs. Take the square root of RSS over its degrees of freedom.
    replace:
      s: s^2
  variance-for-sxx:
    title: Sample variance in place of Sxx
    feedback: >-
      This uses the sample variance of $x$. $S_{xx}$ is the sum of squared deviations itself, not
      divided by $n - 1$.
    replace:
      Sxx: Sxx / (n - 1)
  x-on-y:
    title: x regressed on y
    feedback: >-
      This regresses $x$ on $y$. The slope of $y$ on $x$ divides $S_{xy}$ by $S_{xx}$, not by
      $S_{yy}$.
  uncentred-sums:
    title: Sums not centred
    feedback: >-
      This uses raw sums of squares and products. With an intercept, subtract the means first.
  not-inverted:
    title: X'X in place of its inverse
    feedback: This uses $X^\top X$ where its inverse belongs.
  no-leading-one:
    title: Leading 1 dropped
    feedback: A row of the design matrix starts with the 1 of the intercept, and this leaves it out.
  no-square-root:
    title: Square root left out
    feedback: A square root is missing. A standard error is the root of a variance.
  wrong-diagonal:
    title: Wrong diagonal entry
    feedback: >-
      This takes the wrong diagonal entry of $(X^\top X)^{-1}$. The first belongs to the intercept,
      so slope $j$ has entry $j + 1$.
  ignores-covariances:
    title: Covariances ignored
    feedback: >-
      This uses only the diagonal of $(X^\top X)^{-1}$. The estimates are correlated, so the whole
      quadratic form is needed.
  fitted-minus-observed:
    title: Residual's sign reversed
    feedback: A residual is the observed value minus the fitted one, not the other way round.

# Symbols for formulas and proofs. A size has one value for each of the three trial designs.
symbols:
  linear-model:
    n: size(7, 11, 6)
    n_slopes: size(2, 4, 3)
    n_coef: n_slopes + 1
    df_resid: n - n_coef
    X: design(n, n_coef)
    beta: vector(n_coef)
    sigma: positive
    eps: noise(sigma^2 I_n)
    y: X beta + eps
    H: X (X'X)^-1 X'
    betahat: (X'X)^-1 X'y
    yhat: X betahat
    e: y - yhat
    RSS(beta): e'e
    x_i: row(X)
    h_ii: x_i' (X'X)^-1 x_i
  # The data are fixed, and beta is free to vary.
  objective:
    n: size(7, 11, 6)
    n_slopes: size(2, 4, 3)
    n_coef: n_slopes + 1
    df_resid: n - n_coef
    X: design(n, n_coef)
    y: vector(n)
    beta: vector(n_coef)
    sigma: positive
    x_i: row(X)
    H: X (X'X)^-1 X'
    betahat: (X'X)^-1 X'y
    yhat: X beta
    e: y - X beta
    eps: y - X beta
    RSS(beta): (y - X beta)'(y - X beta)
  simple-regression:
    n: size(7, 11, 6)
    x: vector(n)
    y: vector(n)
    sigma: positive
    xbar: sum(x_i) / n
    ybar: sum(y_i) / n
    Sxx: sum((x_i - xbar)^2)
    Sxy: sum((x_i - xbar) (y_i - ybar))
    Syy: sum((y_i - ybar)^2)
  # A line that is fitted to fixed data.
  fitted-line:
    n: size(7, 11, 6)
    x: vector(n)
    y: vector(n)
    xbar: sum x_i / n
    ybar: sum y_i / n
    Sxx: sum (x_i - xbar)^2
    Sxy: sum (x_i - xbar) (y_i - ybar)
    Syy: sum (y_i - ybar)^2
    b1: Sxy / Sxx
    b0: ybar - b1 xbar
    yhat_i: b0 + b1 x_i
    e_i: y_i - yhat_i
  # The same line, with random responses.
  random-line:
    n: size(7, 11, 6)
    x: vector(n)
    beta0: scalar
    beta1: scalar
    sigma: positive
    eps: noise(sigma^2 I_n)
    y_i: beta0 + beta1 x_i + eps_i
    xbar: sum x_i / n
    ybar: sum y_i / n
    Sxx: sum (x_i - xbar)^2
    Sxy: sum (x_i - xbar) (y_i - ybar)
    Syy: sum (y_i - ybar)^2
    b1: Sxy / Sxx
    b0: ybar - b1 xbar
  # The predictors apart from the intercept.
  partitioned:
    n: size(7, 11, 6)
    n_slopes: size(2, 4, 3)
    Z: matrix(n, n_slopes)
    ones: ones(n)
    J: ones ones' / n
    zbar: Z' ones / n
    z_i: row(Z)
    S: Z'(I - J)Z
    D: sqrt((n - 1) (z_i - zbar)' S^-1 (z_i - zbar))
