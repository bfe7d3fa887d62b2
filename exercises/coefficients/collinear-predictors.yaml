title: The cost of nearly collinear predictors
covers: [62, 64, 65]
difficulty: medium
minutes: 12
working_digits: 5

settings:
  - {response: Body fat (%), rate: '% per cm', cases: adults, first: Waist (cm), second: Hips (cm), centre1: 88, centre2: 101}
  - {response: The length of a throw (m), rate: m per cm, cases: athletes, first: Height (cm), second: Arm span (cm), centre1: 178, centre2: 181}

draw:
  n: integer(25, 40)
  base: normal(0, 1, n)
  z1: centre1 + uniform(6, 9) (base - mean(base)) / sd(base)
  z2: centre2 + uniform(6, 9) correlated(base, uniform(0.9, 0.97))
  Z: columns(z1 - mean(z1), z2 - mean(z2))
  S: signif(round(Z'Z / 10) 10, 4)
  noise: round(uniform(2.5, 5), 1)

plots:
  picture: {kind: scatter, x: z1, y: z2, x_label: '{{ first }}', y_label: '{{ second }}'}

statement: |
  {{ response }} is regressed on two measurements of {{ n }} {{ cases }}, with an intercept. The model is
  correct, and its errors are uncorrelated, each with standard deviation $\sigma = {{ noise }}$. The plot
  shows the second predictor against the first.

  {{ picture }}

  The predictors' centred sums of squares and products are

  $$S = {{ S }},$$

  and the two slopes $\hat\beta_1, \hat\beta_2$ have covariance matrix $\sigma^2 S^{-1}$.

steps:
  determinant: S[1, 1] S[2, 2] - S[1, 2]^2
  c: S[2, 2] / determinant
  sd_slope: noise sqrt(c)
  factor: c S[1, 1]
  corr: -S[1, 2] / sqrt(S[1, 1] S[2, 2])

routes:
  from the two standard deviations:
    factor: (sd_slope / (noise / sqrt(S[1, 1])))^2
  from the inverse:
    corr: (-S[1, 2] / determinant) / sqrt(c (S[1, 1] / determinant))

mistakes:
  collinearity-ignored:
    title: The other predictor ignored
    feedback: $1/S_{11}$ is the first entry of $S^{-1}$ only when the predictors are uncorrelated.
    replace:
      c: 1 / S[1, 1]
  no-square-root:
    replace:
      sd_slope: noise^2 c
  ratio-of-sds:
    title: Ratio of standard deviations
    feedback: This compares standard deviations. Square it to compare variances.
    credit: 0.5
    replace:
      factor: sqrt(factor)
  correlation-of-predictors:
    title: Correlation of the predictors
    feedback: This is the correlation of the predictors. Inverting $S$ changes the sign off the diagonal.
    replace:
      corr: -corr
  estimates-independent:
    title: Estimates taken as independent
    feedback: The errors are uncorrelated, but the estimates are not, unless $S$ is diagonal.
    replace:
      corr: 0

parts:
  - id: sd_slope
    kind: number
    unit: '{{ rate }}'
    prompt: Find the standard deviation of $\hat\beta_1$.
    hint: Keep every digit of the determinant, which is a small difference of large numbers.
    answer: noise sqrt(inv(S)[1, 1])
    mistakes: [collinearity-ignored, no-square-root]
  - id: factor
    kind: number
    prompt: >-
      Another study has the same $\sigma$ and the same diagonal of $S$, but uncorrelated predictors. How many
      times as large is $\mathrm{Var}(\hat\beta_1)$ here as there?
    hint: In that study $S$ is diagonal.
    answer: 1 / (1 - S[1, 2]^2 / (S[1, 1] S[2, 2]))
    mistakes: [ratio-of-sds]
  - id: corr
    kind: number
    prompt: Find the correlation of $\hat\beta_1$ and $\hat\beta_2$ in this study.
    hint: Both $\sigma^2$ and the determinant cancel.
    answer: inv(S)[1, 2] / sqrt(inv(S)[1, 1] inv(S)[2, 2])
    mistakes: [correlation-of-predictors, estimates-independent]
  - id: bias
    kind: choice
    prompt: Over repeated samples with these predictor values, what is the mean of $\hat\beta_1$?
    hint: Which conditions does the proof of $E[\hat\beta] = \beta$ use?
    options:
      - {text: 'Exactly $\beta_1$, as with uncorrelated predictors.', correct: true}
      - text: Nearer to zero than $\beta_1$, as the effect is shared.
        feedback: Collinearity makes the estimate vary more. It does not bias it.
      - text: Nearly $\beta_1 + \beta_2$, as it picks up both effects.
        feedback: Something like this happens if the second predictor is left out. Here both are in the model.
      - text: Undefined, as $X^\top X$ has no inverse.
        feedback: Only exact dependence makes it singular. Here the determinant of $S$ is positive.
    why: Unbiasedness needs a correct mean and full column rank, and both hold however close the columns come.
  - id: centring
    kind: choice
    prompt: Both predictors are centred and the model is fitted again. What happens to $\mathrm{Var}(\hat\beta_1)$?
    hint: What does centring do to $S$?
    options:
      - {text: It stays exactly as it was., correct: true}
      - text: It falls to its value in the other study.
        feedback: Centring moves the cloud of points without changing its shape, so the predictors stay as correlated.
      - text: It falls, but only part of the way.
        feedback: Centring removes the slopes' covariance with the intercept, and leaves their own covariance matrix alone.
      - text: It rises, as two means are estimated.
        feedback: The means of fixed predictors are known, and subtracting them costs nothing.
    why: $S$ is made of centred sums already, so centring changes neither it nor $\sigma^2 S^{-1}$.
