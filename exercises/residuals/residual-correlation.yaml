title: The covariance of two residuals
covers: [51, 52]
difficulty: medium
minutes: 7

settings:
  - {story: A balance is checked against five known masses, unit: mg}
  - {story: A rangefinder is checked at five known distances, unit: mm}

draw:
  x: sort(sample(sequence(1, 15), 5))
  H: round(hat_matrix(design(x)), 3)
  pair: sort(choice([1, 2], [4, 5], [1, 5], [1, 3], [3, 5]))
  i: pair[1]
  j: pair[2]
  noise: integer(2, 9)

require: ['abs(H[i, j]) > 0.08', 'abs(H[i, i] - 0.5) > 0.02', max(diag(H)) < 0.85]

statement: |
  {{ story }}, and a line with an intercept is fitted to the readings. The errors are independent,
  with known standard deviation $\sigma = {{ noise }}$ {{ unit }}. The hat matrix is

  $$H = {{ H }}.$$

steps:
  sigma2: noise^2
  var_i: sigma2 (1 - H[i, i])
  var_j: sigma2 (1 - H[j, j])
  cov: -sigma2 H[i, j]
  corr: cov / sqrt(var_i var_j)

routes:
  rows of the printed I - H multiplied out:
    var_i: sigma2 sum((identity(5) - H)[i]^2)
    var_j: sigma2 sum((identity(5) - H)[j]^2)
    cov: sigma2 sum((identity(5) - H)[i] (identity(5) - H)[j])

mistakes:
  leverage-for-complement:
    title: h in place of 1 − h
    feedback: $\sigma^2 h_{ii}$ is the variance of the fitted value. The residual has the rest.
    replace:
      var_i: sigma2 H[i, i]
  sd-for-variance:
    title: σ in place of σ²
    feedback: Variances and covariances scale with $\sigma^2$, not with $\sigma$.
    replace:
      sigma2: noise
  residual-covariance-sign:
    title: Minus sign lost in a residual covariance
    feedback: Off the diagonal, $I - H$ has the entries $-h_{ij}$. With a plus sign you get the covariance of the fitted values.
    replace:
      cov: -cov
  residuals-independent:
    title: Residuals taken as independent
    feedback: The errors are independent, but the residuals all depend on the same fitted line.
    replace:
      cov: 0
  error-variance-for-residual:
    title: Errors' variance used for residuals
    feedback: Divide by the standard deviations of the two residuals, which are smaller than $\sigma$.
    replace:
      corr: cov / sigma2

parts:
  - id: var_i
    kind: number
    prompt: Find the variance of the residual $e_{{ i }}$.
    hint: The residuals are $(I - H)y$. What is their covariance matrix?
    mistakes: [leverage-for-complement, sd-for-variance]
  - id: cov
    kind: number
    prompt: Find $\mathrm{Cov}(e_{{ i }}, e_{{ j }})$.
    hint: What does the identity matrix contribute off the diagonal?
    answer: (noise^2 (identity(5) - H))[i, j]
    mistakes: [residual-covariance-sign, residuals-independent, sd-for-variance]
  - id: corr
    kind: number
    prompt: Find the correlation of $e_{{ i }}$ and $e_{{ j }}$.
    hint: You need the variance of the other residual too.
    mistakes: [residual-covariance-sign, error-variance-for-residual]
