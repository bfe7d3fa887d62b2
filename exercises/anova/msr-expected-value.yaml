title: The expected MSR of a planned experiment
covers: [83, 84]
difficulty: hard
minutes: 12
working_digits: 5

settings:
  - story: An engineer plans six runs to see how two additives change the hardness of a resin.
    first: Additive 1, $x_1$ (g)
    second: Additive 2, $x_2$ (g)
  - story: A botanist plans six trays to see how two nutrients change the height of seedlings.
    first: Nitrogen $x_1$ (g)
    second: Potash $x_2$ (g)

draw:
  x1: sort(sample(sequence(0, 6), 6))
  x2: sample([0, 0, 1, 1, 2, 2])
  b0: integer(8, 20)
  b1: integer(2, 3)
  b2: integer(2, 5)
  sigma: integer(3, 6)

require: ['abs(correlation(x1, x2)) < 0.8']

statement: |
  {{ story }}

  {{ table_across(first, x1, second, x2) }}

  Suppose that in truth $y = {{ b0 }} + {{ b1 }} x_1 + {{ b2 }} x_2 + \varepsilon$, with independent errors of
  mean 0 and standard deviation $\sigma = {{ sigma }}$. Both predictors and an intercept will be fitted. The
  regression mean square, MSR, is $\|(H - J)y\|^2$ over its degrees of freedom, where $H$ is the hat matrix
  and $J = \mathbf{1}\mathbf{1}^\top / n$.

steps:
  mu: b0 + b1 x1 + b2 x2
  centre: mean(mu)
  signal: sum((mu - centre)^2)
  df: 2
  msr: sigma^2 + signal / df
  msr_null: sigma^2

routes:
  raw sums:
    signal: sum(mu^2) - sum(mu)^2 / 6

mistakes:
  mean-not-removed:
    title: Mean not removed
    feedback: This is the squared length of $X\beta$ itself. $J$ takes out its mean.
    replace:
      signal: sum(mu^2)
  always-sigma-squared:
    title: E[MSR] taken to be σ² whatever the slopes
    feedback: That holds only when every slope is zero. Otherwise the spread of the true means adds to it.
    replace:
      msr: sigma^2
  noise-left-out:
    title: Error variance left out
    feedback: The fitted values also follow the errors, which adds $\sigma^2$ to the expected MSR.
    replace:
      msr: signal / df
      msr_null: 0
  intercept-counted:
    title: Intercept counted in the regression degrees of freedom
    feedback: $H - J$ has one dimension for each slope, and none for the intercept.
    replace:
      df: 3
  sd-for-variance:
    title: σ in place of σ²
    feedback: A mean square is on the scale of a variance, so square $\sigma$.
    replace:
      msr: sigma + signal / df
      msr_null: sigma

parts:
  - id: df
    kind: number
    statistic: df
    prompt: How many degrees of freedom has MSR?
    hint: Find the trace of $H - J$.
    mistakes: [intercept-counted]
  - id: signal
    kind: number
    prompt: Find $(X\beta)^\top (H - J)(X\beta)$.
    hint: $HX = X$, so you need not find $H$. Start with the six true means.
    answer: mu' (hat_matrix(design(x1, x2)) - columns(ones(6)) columns(ones(6))' / 6) mu
    mistakes: [mean-not-removed]
  - id: msr
    kind: number
    points: 2
    prompt: Find $E[\mathrm{MSR}]$.
    hint: Use $E[y^\top A y] = \sigma^2 \mathrm{tr}(A) + (X\beta)^\top A (X\beta)$.
    mistakes: [always-sigma-squared, noise-left-out, intercept-counted, sd-for-variance]
  - id: msr_null
    kind: number
    prompt: What would $E[\mathrm{MSR}]$ be if both slopes were zero, with the same intercept and $\sigma$?
    hint: What does $H - J$ do to a constant vector?
    mistakes: [noise-left-out, sd-for-variance]
