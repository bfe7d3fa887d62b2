title: True or false, on goodness of fit
covers: [82, 89, 90, 91]
difficulty: medium
minutes: 6

draw:
  total: choice(200, 400, 500, 800)
  percent: choice(60, 70, 80)
  rss: total (100 - percent + choice(-5, 5)) / 100
  t_value: choice(0.3, 0.5, 0.6, 0.8, 1.2, 1.4, 1.5, 1.7)
  r: choice(-1, 1) choice(0.55, 0.6, 0.65, 0.75, 0.8, 0.85)

statement: |
  Linear models are fitted by least squares, each with a design of full column rank and
  $\mathrm{RSS} > 0$. Unless a statement says otherwise, each has an intercept and at least one
  predictor, and models that are compared use the same observations of the same response.
  Throughout, $R^2 = 1 - \mathrm{RSS}/\mathrm{SST}$, where SST is the total sum of squares about the
  mean, and is positive. Say whether each statement is true or false.

statements:
  - claim: Adding a predictor cannot lower $R^2$, even if it is pure noise.
    twin: Adding a predictor often lowers $R^2$ if it is pure noise.
    why: The larger model can give the newcomer a slope of zero, so its best fit is at least as close.
  - claim: A new predictor does not have to lower RSS.
    twin: A new predictor that is not constant has to lower RSS.
    why: RSS never rises, but it stays the same if the new column is orthogonal to the old residuals.
  - claim: Adjusted $R^2$ can be negative when the predictors explain little of the variation.
    twin: Adjusted $R^2$ is never negative, even when the predictors explain little.
    why: It is negative whenever the residual mean square exceeds the sample variance of $y$.
  - claim: Adjusted $R^2$ must be lower than the $R^2$ of the same model.
    twin: Adjusted $R^2$ can be above the $R^2$ of the same model.
    why: It multiplies $\mathrm{RSS}/\mathrm{SST}$ by $(n - 1)/(\dfresid)$, which is more than 1.
  - claim: For a line forced through the origin, $R^2$ as defined here may fall outside $[0, 1]$.
    twin: For a line forced through the origin, $R^2$ as defined here always lies within $[0, 1]$.
    why: Without an intercept the fit can be worse than the constant $\bar y$, and then RSS exceeds SST.
  - claim: If the fitted values vary, $R^2$ is the squared correlation between them and the responses.
    twin: If the fitted values vary, $R^2$ is the squared correlation between them and the residuals.
    why: >-
      With an intercept, $R^2$ is the squared correlation of $y$ with $\hat y$. The residuals are
      uncorrelated with $\hat y$.
  - claim: A straight line can have $R^2$ above 0.9 when the true mean is clearly curved.
    twin: A straight line always has $R^2$ below 0.9 when the true mean is clearly curved.
    why: >-
      A line fitted to $y = x^2$ at $x = 1, \dots, 10$ has $R^2 = 0.95$. It takes a residual plot to
      check the form.
  - claim: If a straight line has $R^2 = 0$, the sample shows no linear trend of $y$ with $x$.
    twin: >-
      If a straight line has $R^2 = 0$, the sample shows no relation of any kind between $y$ and
      $x$.
    why: The slope is zero, but that is also so for $y = x^2$ with $x$ placed symmetrically about zero.
  - claim: Recording the response in grams instead of kilograms never changes the value of $R^2$.
    twin: Recording the response in grams instead of kilograms can change $R^2$.
    why: RSS and SST are multiplied by the same factor.
  - claim: >-
      With one predictor, regressing $x$ on $y$ always gives the same $R^2$ as regressing $y$ on
      $x$.
    twin: With one predictor, regressing $x$ on $y$ may give a higher $R^2$ than regressing $y$ on $x$.
    why: Both equal the squared correlation of $x$ and $y$, although the two lines differ.
  - claim: >-
      If the regression sum of squares is {{ total - rss }} and RSS is {{ rss }}, then $R^2$ is
      above {{ percent / 100 }}.
    twin: >-
      If the regression sum of squares is {{ total - rss }} and RSS is {{ rss }}, then $R^2$ is
      below {{ percent / 100 }}.
    holds: 1 - rss / total > percent / 100
    why: The two add up to $\mathrm{SST} = {{ total }}$, so $R^2 = {{ 1 - rss / total }}$.
  - claim: >-
      Adding a predictor whose $t$ statistic in the larger model is {{ t_value }} raises adjusted
      $R^2$.
    twin: >-
      Adding a predictor whose $t$ statistic in the larger model is {{ t_value }} lowers adjusted
      $R^2$.
    holds: t_value > 1
    why: Adjusted $R^2$ rises exactly when $|t| > 1$, which is a much lower bar than significance.
  - claim: If $x$ and $y$ have sample correlation ${{ r }}$, the fitted line accounts for more than half of SST.
    twin: If $x$ and $y$ have sample correlation ${{ r }}$, the fitted line accounts for less than half of SST.
    holds: r^2 > 0.5
    why: The share is the square of the correlation, which is {{ r^2 }}.
  - claim: >-
      Of two models, the one with the higher adjusted $R^2$ must have the smaller residual standard
      error.
    twin: >-
      Of two models, the one with the higher adjusted $R^2$ might have the larger residual standard
      error.
    why: Adjusted $R^2$ is 1 minus $s^2$ over the sample variance of $y$, which is the same for both.
  - claim: Of two models, the one with the higher $R^2$ does not always predict new data better.
    twin: Of two models, the one with the higher $R^2$ never predicts new data worse.
    why: >-
      $R^2$ measures the fit to the data in hand, and extra columns can fit noise that will not
      recur.
  - claim: >-
      If 21 responses are independent standard normal noise, a fit to 10 fixed predictors has an
      average $R^2$ of 0.5.
    twin: >-
      If 21 responses are independent standard normal noise, a fit to 10 fixed predictors has an
      average $R^2$ below 0.1.
    why: >-
      The noise spreads evenly over the 20 directions left after centring, and the predictors take
      10 of them.
  - claim: >-
      With the same nonzero slope, errors and $n$, spreading $x$ much more widely tends to raise
      $R^2$.
    twin: >-
      With the same nonzero slope, errors and $n$, spreading $x$ much more widely tends to lower
      $R^2$.
    why: SST grows with the spread of the true means, while RSS stays about the same.
  - claim: SST is the RSS of the model that has only an intercept.
    twin: SST is the RSS of the model that has only slopes.
    why: A constant alone is estimated by $\bar y$, which leaves the residuals $y_i - \bar y$.
  - claim: >-
      The $R^2$ of two predictors together can be more than the sum of their separate values of
      $R^2$.
    twin: The $R^2$ of two predictors together is at most the sum of their separate values of $R^2$.
    why: >-
      If $y$ is close to the difference of two highly correlated predictors, each is nearly useless
      without the other.
  - claim: >-
      A model for $\log y$ can have a higher $R^2$ than a model for $y$, yet larger squared errors
      on the scale of $y$.
    twin: >-
      If a model for $\log y$ has a higher $R^2$ than a model for $y$, its squared errors on the
      scale of $y$ are always smaller.
    why: The two values are shares of different totals, so they do not rank the models on one scale.
  - claim: >-
      With $H$ the hat matrix and $J$ the matrix of entries $1/n$, the rank of $H - J$ is the number
      of slopes.
    twin: >-
      With $H$ the hat matrix and $J$ the matrix of entries $1/n$, the rank of $H - J$ is the number
      of columns of $X$.
    why: $H - J$ projects onto what is left of the column space once the column of ones is taken out.
  - claim: Given $n$ and the number of slopes, the overall $F$ statistic can be found from $R^2$ alone.
    twin: >-
      Given $n$ and the number of slopes, two fits with equal $R^2$ can differ in their overall $F$
      statistic.
    why: $F$ is $R^2/(1 - R^2)$ times the residual degrees of freedom, over the number of slopes.
  - claim: Deleting the observation with the largest absolute residual can lower $R^2$.
    twin: Deleting the observation with the largest absolute residual never lowers $R^2$.
    why: RSS falls, but SST may fall by a larger share if that response is far from the mean.

parts:
  - {id: a, kind: boolean}
  - {id: b, kind: boolean}
  - {id: c, kind: boolean}
  - {id: d, kind: boolean}
  - {id: e, kind: boolean}
