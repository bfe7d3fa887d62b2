title: The covariance matrix of the estimates
covers: [60, 61, 62, 66]
difficulty: medium
minutes: 14
working_digits: 7

settings:
  - {story: 'weekly sales (£1000) are regressed on spending on radio and on online advertising (both in units of £100)', cases: shops}
  - {story: 'the weight gained (kg) is regressed on the barley and the oats in the feed (both in units of 100 g a day)', cases: lambs}

draw:
  n: integer(10, 18)
  base: uniform(-1, 1, n)
  z1: round(4.5 + 3.4 base)
  z2: round(5 + 1.7 correlated(base, choice(-1, 1) uniform(0.45, 0.7)))
  X: columns(1, z1, z2)
  xtx: X'X
  C: round(xtx_inverse(X), 4)
  RSS: round((n - 3) uniform(2, 9), 1)
  j: integer(1, 2)

require: [min(z2) > 0, min(abs(C)) > 0.001]

statement: |
  For {{ n }} {{ cases }}, {{ story }}, with an intercept. The errors are uncorrelated and have equal
  variance. The fit has $\mathrm{RSS} = {{ RSS }}$, and in the order $\beta_0, \beta_1, \beta_2$,

  $$X^\top X = {{ xtx }},$$

  $$(X^\top X)^{-1} = {{ C }}.$$

steps:
  df: n - 3
  s2: RSS / df
  V: s2 C
  se: sqrt(V[j + 1, j + 1])
  corr: V[2, 3] / sqrt(V[2, 2] V[3, 3])
  var_difference: V[2, 2] + V[3, 3] - 2 V[2, 3]
  se_difference: sqrt(var_difference)

routes:
  from the inverse:
    se: sqrt(s2) sqrt(C[j + 1, j + 1])
    corr: C[2, 3] / sqrt(C[2, 2] C[3, 3])
    var_difference: s2 (C[2, 2] + C[3, 3] - 2 C[2, 3])
  from the printed X'X, and not its rounded inverse:
    V: s2 inv(xtx)

mistakes:
  sd-for-variance:
    title: s in place of s²
    feedback: This uses $s$, the residual standard error. A variance needs $s^2$.
    replace:
      s2: sqrt(s2)
  not-inverted:
    replace:
      V: s2 xtx
  wrong-diagonal:
    replace:
      se: sqrt(V[j, j])
  no-square-root:
    replace:
      se: V[j + 1, j + 1]
  estimates-independent:
    title: Estimates taken as independent
    feedback: The errors are uncorrelated, but the estimates are not. Their covariance lies off the diagonal of the matrix.
    replace:
      corr: 0
      var_difference: V[2, 2] + V[3, 3]
  covariance-for-correlation:
    title: Covariance in place of correlation
    feedback: This is the covariance. Divide it by both standard errors.
    replace:
      corr: V[2, 3]
  difference-sign:
    title: Variance of a sum in place of a difference
    feedback: For a difference, twice the covariance is subtracted.
    replace:
      var_difference: V[2, 2] + V[3, 3] + 2 V[2, 3]

parts:
  - id: s2
    kind: number
    prompt: Give the unbiased estimate of the error variance $\sigma^2$.
    hint: Divide RSS by its degrees of freedom.
    mistakes: [df-n, df-n-minus-1, df-forgets-intercept, sd-for-variance]
  - id: V
    kind: matrix
    prompt: Estimate the $3 \times 3$ covariance matrix of $\hat\beta$.
    hint: It is a multiple of one of the two printed matrices.
    answer: covariance(estimates([0, 0, 0], C, sqrt(RSS / (n - 3)), n - 3))
    mistakes: [not-inverted, sd-for-variance]
  - id: se
    kind: number
    statistic: standard-error
    prompt: Find the standard error of $\hat\beta_{{ j }}$.
    hint: The first row and column belong to the intercept.
    mistakes: [wrong-diagonal, no-square-root]
  - id: corr
    kind: number
    prompt: Find the correlation of $\hat\beta_1$ and $\hat\beta_2$.
    hint: A correlation is a covariance over two standard deviations.
    mistakes: [estimates-independent, covariance-for-correlation]
  - id: se_difference
    kind: number
    statistic: standard-error
    prompt: To compare the two effects, find the standard error of $\hat\beta_1 - \hat\beta_2$.
    hint: Its variance is $a^\top \mathrm{Cov}(\hat\beta)\, a$, with $a = (0, 1, -1)^\top$.
    answer: sqrt(RSS ([0, 1, -1]' C [0, 1, -1]) / (n - 3))
    mistakes: [estimates-independent, difference-sign]
