title: True or false, on the model, least squares and likelihood
covers: [4, 5, 6, 8, 9, 10, 11, 14, 18, 19, 20, 22, 24, 26, 27, 28, 33, 100]
difficulty: medium
minutes: 6

draw:
  slopes: integer(4, 12)
  n_rows: slopes + choice(0, 1)
  rss_a: integer(40, 90)
  rss_b: rss_a + choice(-1, 1) integer(5, 25)
  xbar: integer(3, 9)
  ybar: integer(4, 12)
  sum_xy: 10 xbar ybar + choice(-1, 1) integer(8, 40)

statement: |
  The model is $y = X\beta + \varepsilon$, where $X$ is fixed and its first column is all ones.
  Except where a statement describes another design or model, $X$ has full column rank and more rows
  than columns, and the errors are independent $N(0, \sigma^2)$. The fit is by least squares, with
  residuals $e$. Say whether each statement is true or false.

statements:
  - claim: For every unit vector $u$, the error component $u^\top\varepsilon$ has the same distribution.
    twin: For every unit vector $u$, the residual component $u^\top e$ has the same distribution.
    why: >-
      The errors look alike in every direction. The residuals have no component along a column of
      $X$, but do vary in other directions.
  - claim: If a design has more columns than rows, there is no unique $\beta$ that minimises RSS.
    twin: If a design has more columns than rows, there is no $\beta$ that minimises RSS.
    why: A minimiser exists, and adding to it any $v$ with $Xv = 0$ gives another.
  - claim: The residuals can be computed from the data without knowing $\beta$.
    twin: The errors can be computed from the data without knowing the true $\beta$.
    why: >-
      The errors are $y - X\beta$, which needs the true coefficients. The residuals use the
      estimates.
  - claim: The minimum of RSS has a closed form, so finding it does not take an iterative search.
    twin: RSS has several local minima, so the result of a search is not independent of its start.
    why: RSS is a convex quadratic in $\beta$, whose one minimum is at $(X^\top X)^{-1}X^\top y$.
  - claim: >-
      The maximum likelihood estimate of $\sigma^2$ has a bias, which fades as rows are added to
      $X$.
    twin: The maximum likelihood estimate of $\sigma^2$ is unbiased, whatever the number of rows in $X$.
    why: >-
      It is $\mathrm{RSS}/n$, with mean $\sigma^2 (\dfresid)/n$. That is too low, but the factor
      tends to 1.
  - claim: >-
      A design with columns $1$, $z_1$, $z_2$ and $z_1 + z_2$ lacks full rank, even if no two
      predictors are perfectly correlated.
    twin: >-
      A design with columns $1$, $z_1$, $z_2$ and $z_1 + z_2$ has full rank, provided that no two
      predictors are perfectly correlated.
    why: Full rank rules out any exact linear dependence, and here three columns take part in one.
  - claim: >-
      With an intercept and {{ slopes }} slopes, {{ n_rows }} observations are enough for $X^\top X$
      to be invertible in a suitable design.
    twin: >-
      With an intercept and {{ slopes }} slopes, {{ n_rows }} observations leave $X^\top X$
      singular, whatever the design.
    holds: n_rows > slopes
    why: >-
      It takes at least as many rows as columns, and with the intercept there are {{ slopes + 1 }}
      columns.
  - claim: If a design is square and invertible, RSS is zero, whatever the size of $\sigma^2$.
    twin: If a design is square and invertible, RSS tends to be larger when $\sigma^2$ is larger.
    why: Then $X\beta = y$ has an exact solution, and nothing is left from which to estimate $\sigma^2$.
  - claim: The responses all have the same variance, but their means may differ.
    twin: The responses all have the same mean, but their variances may differ.
    why: Response $i$ has mean $x_i^\top\beta$ and variance $\sigma^2$.
  - claim: >-
      In a covariance matrix of errors, zeros off the diagonal say that the errors are uncorrelated.
    twin: In a covariance matrix of errors, zeros off the diagonal say that the variances are equal.
    why: The variances are on the diagonal, and the covariances are off it.
  - claim: In machine learning, the coefficient called the "bias" is the intercept $\beta_0$.
    twin: In machine learning, the coefficient called the "bias" is $E[\hat\beta_0] - \beta_0$.
    why: It is another name for the constant term, and has nothing to do with an estimator's bias.
  - claim: >-
      Two trial values of $\beta$ give RSS of {{ rss_a }} and {{ rss_b }}. At the same $\sigma^2$,
      the first has the higher likelihood.
    twin: >-
      Two trial values of $\beta$ give RSS of {{ rss_a }} and {{ rss_b }}. At the same $\sigma^2$,
      the second has the higher likelihood.
    holds: rss_a < rss_b
    why: The log-likelihood is a constant minus $\mathrm{RSS}/(2\sigma^2)$, so the smaller RSS wins.
  - claim: >-
      With independent, identical Laplace errors, maximum likelihood minimises the sum of absolute
      residuals.
    twin: >-
      With independent, identical Laplace errors, maximum likelihood minimises the sum of squared
      residuals.
    why: >-
      The Laplace log-density is a constant minus a multiple of $|\varepsilon|$. Squared loss goes
      with normal errors.
  - claim: >-
      When a constant is fitted to nine values, raising the largest moves the fit under squared loss
      but not under absolute loss.
    twin: >-
      When a constant is fitted to nine values, raising the largest moves the fit under absolute
      loss but not under squared loss.
    why: >-
      Squared loss gives the mean, which follows an outlier. Absolute loss gives the median, which
      stays put.
  - claim: The log-likelihood is the sum of the observations' log-densities.
    twin: The likelihood is the sum of the individual observations' densities.
    why: Independent observations have a product of densities, and the logarithm turns it into a sum.
  - claim: For every square matrix $A$, the gradient of $\beta^\top A\beta$ is $(A + A^\top)\beta$.
    twin: For every square matrix $A$, the gradient of $\beta^\top A\beta$ is $2A\beta$.
    why: The gradient is $(A + A^\top)\beta$. It reduces to $2A\beta$ when $A$ is symmetric.
  - claim: With one predictor, the fitted line must pass through the point $(\bar x, \bar y)$.
    twin: With one predictor, the fitted line must pass through at least one data point.
    why: >-
      The intercept is $\bar y - \hat\beta_1\bar x$, so the line meets the point of means. It can
      miss every observation.
  - claim: >-
      The slopes of $y$ on $x$ and of $x$ on $y$ are reciprocals only if the correlation is $\pm 1$.
    twin: >-
      The slopes of $y$ on $x$ and of $x$ on $y$ fail to be reciprocals only if the correlation is
      0.
    why: They are $S_{xy}/S_{xx}$ and $S_{xy}/S_{yy}$, so their product is the squared correlation.
  - claim: >-
      With the mean $\theta_1 \exp(\theta_2 x)$ and the same errors, least squares and maximum
      likelihood cannot disagree about $\theta$.
    twin: >-
      With the mean $\theta_1 \exp(\theta_2 x)$ and the same errors, least squares cannot be used to
      maximise the likelihood.
    why: >-
      With additive, independent normal errors of equal variance, the likelihood depends on $\theta$
      through RSS alone.
  - claim: The vector of fitted values is the point nearest to $y$ in the column space of $X$.
    twin: The vector of fitted values is the point nearest to $y$ in the row space of $X$.
    why: Each $X\beta$ is a combination of the columns, and least squares picks the one nearest to $y$.
  - claim: >-
      With one predictor, $n = 10$, $\bar x = {{ xbar }}$, $\bar y = {{ ybar }}$ and
      $\sum x_i y_i = {{ sum_xy }}$, the fitted slope is positive.
    twin: >-
      With one predictor, $n = 10$, $\bar x = {{ xbar }}$, $\bar y = {{ ybar }}$ and
      $\sum x_i y_i = {{ sum_xy }}$, the fitted slope is negative.
    holds: sum_xy > 10 xbar ybar
    why: >-
      The slope has the sign of
      $S_{xy} = \sum x_i y_i - n\bar x\bar y = {{ sum_xy - 10 xbar ybar }}$.
  - claim: Recording a predictor in centimetres instead of metres divides its slope by 100.
    twin: Recording a predictor in centimetres instead of metres multiplies its slope by 100.
    why: >-
      The values are 100 times as large and the fit is the same, so the slope is a hundredth of what
      it was.
  - claim: >-
      With $y$ plotted upwards, the fitted line minimises the sum of squared vertical distances to
      the points.
    twin: >-
      With $y$ plotted upwards, the fitted line minimises the sum of squared perpendicular distances
      to the points.
    why: A residual is a difference in $y$ at the observed $x$.

parts:
  - {id: a, kind: boolean}
  - {id: b, kind: boolean}
  - {id: c, kind: boolean}
  - {id: d, kind: boolean}
  - {id: e, kind: boolean}
