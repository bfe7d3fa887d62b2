title: True or false, on leverage
covers: [31, 32, 37, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48]
difficulty: medium
minutes: 6

draw:
  h: choice(0.1, 0.15, 0.2, 0.3, 0.35, 0.65, 0.7, 0.8, 0.85, 0.9)
  shift: 2 integer(2, 6)
  n: choice(20, 25, 40, 50)
  slopes: integer(2, 5)
  h_seen: round((slopes + choice(0.5, 1.5)) / n, 4)
  xbar: integer(20, 40)
  below: integer(6, 12)
  above: below + choice(-4, -3, -2, 2, 3, 4)

statement: |
  A linear model is fitted by least squares, with an intercept unless a statement says otherwise.
  The design $X$ is fixed, with full column rank and more rows than columns, and the errors are
  uncorrelated with equal variance. The fitted values are $\hat y = Hy$, and the leverage of
  observation $i$ is $h_{ii}$. Write $J$ for the $n \times n$ matrix whose entries are all $1/n$.
  Say whether each statement is true or false.

statements:
  - claim: Every leverage is at least $1/n$, provided that the model has an intercept.
    twin: Every leverage is at least $1/n$, even if the model lacks an intercept.
    why: >-
      The intercept contributes the $1/n$. In a line through the origin, a point at $x = 0$ has
      leverage 0.
  - claim: Moving $y_i$ far from the other responses leaves $h_{ii}$ as it was.
    twin: Moving $y_i$ far from the other responses makes $h_{ii}$ larger.
    why: $H = X(X^\top X)^{-1}X^\top$ depends on the predictors alone.
  - claim: >-
      If $h_{ii} = {{ h }}$, raising $y_i$ by {{ shift }} raises $\hat y_i$ by more than
      {{ shift / 2 }}.
    twin: >-
      If $h_{ii} = {{ h }}$, raising $y_i$ by {{ shift }} raises $\hat y_i$ by less than
      {{ shift / 2 }}.
    holds: h > 0.5
    why: The fitted value moves by $h_{ii}$ times the change, which is {{ h shift }}.
  - claim: Within one fit, a point of higher leverage has a fitted value of larger variance.
    twin: >-
      Within one fit, a point of higher leverage has a more stable fitted value, of smaller
      variance.
    why: $\mathrm{Var}(\hat y_i) = \sigma^2 h_{ii}$. The point drags the fit along with its own error.
  - claim: Deleting a point of high leverage does not have to change the coefficient estimates.
    twin: A point that does not change the estimates when deleted has to be of low leverage.
    why: >-
      Leverage is not influence. A remote point that lies on the fit to the others changes no
      estimate.
  - claim: >-
      With {{ n }} observations and {{ slopes }} slopes, a leverage of {{ h_seen }} is above the
      average.
    twin: >-
      With {{ n }} observations and {{ slopes }} slopes, a leverage of {{ h_seen }} is below the
      average.
    holds: h_seen > (slopes + 1) / n
    why: >-
      The leverages sum to the number of columns, intercept included, so their mean is
      ${{ slopes + 1 }}/{{ n }} = {{ (slopes + 1) / n }}$.
  - claim: An observation's leverage never exceeds 1, however remote its predictor values are.
    twin: An observation's leverage may exceed 1 if its predictor values are remote enough.
    why: $h_{ii}$ is the sum of squares of row $i$ of $H$, so $h_{ii} \ge h_{ii}^2$.
  - claim: Some of the entries off the diagonal of $H$ can be negative.
    twin: The entries off the diagonal of $H$ are never negative.
    why: >-
      With one predictor, $h_{ij} = 1/n + (x_i - \bar x)(x_j - \bar x)/S_{xx}$, which is negative
      for points far out on opposite sides.
  - claim: >-
      With one predictor and $\bar x = {{ xbar }}$, a point at $x = {{ xbar - below }}$ has more
      leverage than one at $x = {{ xbar + above }}$.
    twin: >-
      With one predictor and $\bar x = {{ xbar }}$, a point at $x = {{ xbar - below }}$ has less
      leverage than one at $x = {{ xbar + above }}$.
    holds: below > above
    why: >-
      Leverage grows with the distance from $\bar x$, and the distances are {{ below }} and
      {{ above }}.
  - claim: Converting a predictor from Celsius to Fahrenheit leaves all the leverages unchanged.
    twin: Converting a predictor from Celsius to Fahrenheit can substantially change the leverages.
    why: >-
      With an intercept, shifting and rescaling a predictor leave the column space, and so $H$, as
      they were.
  - claim: With two predictors, the point of highest leverage can lie strictly inside the range of each.
    twin: With two predictors, the point of highest leverage must lie at an end of the range of one.
    why: With correlated predictors, an unusual combination of two ordinary values is far from the rest.
  - claim: Adding a predictor cannot lower the leverage of an observation.
    twin: Adding a predictor may decrease the leverage of an observation.
    why: The new $H$ is the old one plus a projector, whose diagonal entries are not negative.
  - claim: A dummy predictor that is 1 for observation $i$ only will make the residual $e_i$ zero.
    twin: A dummy predictor that is 1 for observation $i$ only makes the fitted value $\hat{y}_i$ zero.
    why: >-
      The dummy's coefficient is free to fit that one response exactly, so $\hat y_i = y_i$ and
      $h_{ii} = 1$.
  - claim: The entries in each row of $H$ add up to 1.
    twin: The squared entries in each row of $H$ add up to 1.
    why: >-
      The column of ones is in the column space, so $H$ leaves it unchanged. The squares add up to
      $h_{ii}$.
  - claim: Leverage is a linear function of the squared Mahalanobis distance from the predictors' means.
    twin: Leverage is directly proportional to the Mahalanobis distance from the predictors' means.
    why: With the sample covariance's divisor $n - 1$, $h_{ii} = 1/n + D_i^2/(n - 1)$.
  - claim: For a matrix $Z$ of predictors, $(I - J)Z$ subtracts from each entry the mean of its column.
    twin: For a matrix $Z$ of predictors, $(I - J)Z$ subtracts from each entry the average of its row.
    why: Each row of $JZ$ holds the column means.
  - claim: >-
      For any $Z$ with $n$ rows, $Z^\top(I - J)Z$ is invertible if the centred columns of $Z$ are
      not linearly dependent.
    twin: >-
      For any $Z$ with $n$ rows, $Z^\top(I - J)Z$ is invertible if the vector of ones is not in the
      column space of $Z$.
    why: >-
      It is the cross-product matrix of the centred columns. Two equal columns in $Z$ make it
      singular, whether or not the ones lie in their span.
  - claim: >-
      If the one predictor is a dummy for two groups of unequal size, the smaller group's members
      have the higher leverage.
    twin: >-
      If the one predictor is a dummy for two groups of unequal size, the larger group's members
      have the greater leverage.
    why: Each fitted value is a group mean, so each leverage is 1 over the size of the group.
  - claim: Entering every row of the data twice cuts each leverage by half.
    twin: Entering every row of the data twice leaves each leverage unchanged.
    why: $X^\top X$ doubles, so its inverse halves, and $x_i^\top (X^\top X)^{-1} x_i$ with it.
  - claim: With full column rank and more rows than columns in $X$, the hat matrix is singular.
    twin: With full column rank and more rows than columns in $X$, the hat matrix is invertible.
    why: $H$ is $n \times n$, but its rank is the number of columns of $X$, which is less than $n$.
  - claim: Regressing $\hat y$ on the same $X$ always returns the same fitted values as before.
    twin: Regressing $\hat y$ on the same $X$ always shrinks the fitted values towards their mean.
    why: $H$ is idempotent, so $H\hat y = HHy = \hat y$.
  - claim: >-
      The weight of $y_j$ in $\hat y_i$ equals that of $y_i$ in $\hat y_j$, even when their
      leverages differ.
    twin: >-
      The weight of $y_j$ in $\hat y_i$ exceeds that of $y_i$ in $\hat y_j$ when $j$ has more
      leverage.
    why: The two weights are $h_{ij}$ and $h_{ji}$, and $H$ is symmetric.
  - claim: The point of highest leverage may also have the largest absolute residual.
    twin: The point of highest leverage cannot also have the largest absolute residual.
    why: >-
      Its residual has the smallest variance, which does not stop it from being the largest in one
      sample.

parts:
  - {id: a, kind: boolean}
  - {id: b, kind: boolean}
  - {id: c, kind: boolean}
  - {id: d, kind: boolean}
  - {id: e, kind: boolean}
