title: Read a plot of residuals against leverage
covers: [44, 55, 56]
difficulty: medium
minutes: 9

settings:
  - {story: The electricity use of a school is regressed on its floor area and its number of pupils, cases: schools}
  - {story: The milk yield of a cow is regressed on her age and her daily feed, cases: cows}

draw:
  n: integer(50, 64)
  roles: sample(sequence(1, n), 2)
  far: roles[1]
  stray: roles[2]
  off_centre: sequence(1, n) != stray
  z1: with_leverage(uniform(-1, 1, n) off_centre, far, uniform(0.3, 0.45))
  z2: uniform(-1, 1, n) off_centre
  plain: z1 + z2 + scatter(1, z1, z2)
  settled: with_outlier(plain, far, uniform(-0.9, 0.9), z1, z2)
  model: ols(with_outlier(settled, stray, choice(-1, 1) uniform(5.5, 8), z1, z2), z1, z2)
  h: leverage(model)
  r: standardized_residuals(model)
  rest: (sequence(1, n) != far) off_centre
  upper: which_max(r rest)
  outer: which_max(h rest (sequence(1, n) != upper))
  large: round(abs(r[stray]), 2)
  moderate: round(max(abs(r rest)), 2)

require: [moderate < 2.7]

plots:
  picture: {kind: leverage, model: model, mark: 'join(roles, [upper, outer])'}

statement: |
  {{ story }}, with an intercept. There are {{ n }} {{ cases }}.

  {{ picture }}

  The standardized residual is $r_i = e_i/(s\sqrt{1 - h_{ii}})$. The studentized residual $t_i$ takes $s$
  from the fit without observation $i$. If the full fit has $d$ residual degrees of freedom,

  $$t_i = r_i \sqrt{\frac{d - 1}{d - r_i^2}}.$$

steps:
  df: n - 3
  t_large: large sqrt((df - 1) / (df - large^2))
  t_moderate: moderate sqrt((df - 1) / (df - moderate^2))
  sizes: '[t_large, t_moderate]'

mistakes:
  outlier-for-leverage:
    title: Outlier and leverage confused
    feedback: Leverage is about unusual predictor values, and an outlier is about an unusual response.
  taken-as-equal:
    title: The two residuals taken as equal
    feedback: They are close only for a moderate residual. An outlier inflates $s$, even with this many observations.
    replace:
      t_large: large
  no-square-root:
    feedback: The ratio belongs under a square root.
    replace:
      t_large: large (df - 1) / (df - large^2)
      t_moderate: moderate (df - 1) / (df - moderate^2)

parts:
  - id: remote
    kind: choice
    prompt: Which labelled observation has predictor values farthest from their centre, allowing for spread and correlation?
    hint: One axis depends on the predictors alone.
    options:
      - {text: 'Observation {{ far }}', correct: true}
      - text: Observation {{ stray }}
        mistake: outlier-for-leverage
        feedback: It has the largest residual, but its low leverage puts its predictors near their centre.
      - text: Observation {{ upper }}
        feedback: Its leverage is ordinary. Height in this plot says nothing about the predictors.
      - text: Observation {{ outer }}
        feedback: Another observation has several times its leverage.
    why: Leverage grows with distance from the predictors' centre, and observation {{ far }} has by far the most.
  - id: outlier
    kind: choice
    prompt: Which labelled observation has a response that the model cannot plausibly explain?
    hint: Under the model, nearly all standardized residuals lie between $-3$ and $3$.
    options:
      - {text: 'Observation {{ stray }}', correct: true}
      - text: Observation {{ far }}
        mistake: outlier-for-leverage
        feedback: Its predictors are unusual, but its standardized residual is small.
      - text: Observation {{ upper }}
        feedback: A standardized residual of this size is to be expected among {{ n }}.
      - text: Observation {{ outer }}
        feedback: A standardized residual of this size is to be expected among {{ n }}.
    why: Only observation {{ stray }} has a standardized residual beyond 3 in size.
  - id: sizes
    kind: vector
    points: 2
    prompt: >-
      The two largest values of $|r_i|$ are {{ large }} and {{ moderate }}. Find $|t_i|$ for each, in that order.
    hint: Three coefficients are estimated.
    mistakes: [taken-as-equal, no-square-root]
    near_misses: [df-forgets-intercept]
  - id: redrawn
    kind: choice
    prompt: The plot is drawn again with $t_i$ in place of $r_i$. What does this do to $\hat\beta$?
    hint: Which is computed first, the estimates or the scaled residuals?
    options:
      - {text: 'It stays as it was.', correct: true}
      - text: It becomes the estimate without the outlier.
        feedback: A point is left out just to find the $s$ that scales its own residual. The model is not refitted.
      - text: It becomes a weighted estimate.
        feedback: No observation is given less weight. Scaling residuals for a plot does not refit the model.
      - text: It is divided by the new estimate of $\sigma$.
        feedback: Only the residuals are divided by an estimate of their standard deviation.
    why: Scaled residuals are computed after the fit, for residual and QQ plots. They leave the estimates as they were.
