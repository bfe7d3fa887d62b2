title: From Mahalanobis distance to leverage
covers: [44, 45, 46]
difficulty: medium
minutes: 10

settings:
  - {response: Lung capacity, case: rower, first: height (cm), second: weight (kg), centre1: 182, centre2: 80}
  - {response: Blood cholesterol, case: patient, first: age (years), second: waist size (cm), centre1: 54, centre2: 92}

draw:
  n: integer(15, 22)
  zbar: '[centre1, centre2] + integer(-3, 3, 2)'
  v1: integer(36, 64)
  v2: integer(70, 120)
  v12: round(uniform(0.5, 0.7) sqrt(v1 v2))
  V: '[[v1, v12], [v12, v2]]'
  along: '[integer(7, 10), integer(9, 13)] choice(-1, 1)'
  across: along choice([1, -1], [-1, 1])
  against: choice(0, 1)
  z: zbar + if(against, across, along)
  other: zbar + if(against, along, across)

keep: [against]

require: ['max(h, h_other) < 0.8', abs(D - 1) > 0.15]

statement: |
  {{ response }} is regressed on {{ first }} and {{ second }}, with an intercept, for {{ n }} {{ case }}s.
  The two predictors have this mean and sample covariance matrix (divisor $n - 1$):

  $$\bar z = {{ zbar }}, \qquad V = {{ V }}.$$

  Two of the {{ case }}s, P and Q, have predictor values

  $$z_P = {{ z }}, \qquad z_Q = {{ other }}.$$

steps:
  d: z - zbar
  determinant: v1 v2 - v12^2
  inverse: '[[v2, -v12], [-v12, v1]] / determinant'
  D2: d' inverse d
  D: sqrt(D2)
  share: D^2 / (n - 1)
  h: 1/n + share
  h_other: 1/n + (other - zbar)' inv(V) (other - zbar) / (n - 1)

mistakes:
  euclidean-distance:
    title: Euclidean distance
    feedback: This is the ordinary distance, which ignores the spread and correlation of the predictors. Put $V^{-1}$ between the two factors.
    replace:
      D2: d'd
  correlation-ignored:
    title: Correlation ignored
    feedback: This allows for each predictor's spread, but not for their correlation. Invert the whole of $V$.
    replace:
      D2: d[1]^2 / v1 + d[2]^2 / v2
  no-square-root:
    feedback: The quadratic form is $D^2$. Take its square root.
    replace:
      D: D2
  distance-unsquared:
    title: Distance not squared
    feedback: Leverage grows with $D^2$, not with $D$.
    replace:
      share: D / (n - 1)
  mahalanobis-divisor:
    title: Divisor n in the Mahalanobis distance
    feedback: The sample covariance divides by $n - 1$, so $D^2$ is divided by $n - 1$ too.
    replace:
      share: D^2 / n
  missing-one-over-n:
    feedback: The term $1/n$ is missing. With an intercept, even a point at the centre has that much leverage.
    replace:
      h: share

parts:
  - id: D
    kind: number
    points: 2
    prompt: Find the Mahalanobis distance $D$ of $z_P$ from $\bar z$.
    hint: $D^2$ is a quadratic form in $z_P - \bar z$, with matrix $V^{-1}$.
    mistakes: [euclidean-distance, correlation-ignored, no-square-root]
  - id: h
    kind: number
    prompt: Find the leverage of {{ case }} P.
    hint: One term is the leverage at the centre, and the other is proportional to $D^2$.
    mistakes: [distance-unsquared, mahalanobis-divisor, missing-one-over-n]
  - id: compare
    kind: choice
    prompt: Which of the two has the higher leverage?
    hint: The predictors are positively correlated. Who departs from that pattern?
    shuffle: false
    options:
      - text: P has the higher leverage.
        correct: h > h_other
        feedback: P is on the same side of the mean in both predictors, as their positive correlation makes usual.
      - text: Q has the higher leverage.
        correct: h < h_other
        feedback: Q is on the same side of the mean in both predictors, as their positive correlation makes usual.
      - text: Their leverages are equal.
        mistake: euclidean-distance
        feedback: Their Euclidean distances from the mean are equal, but leverage allows for correlation.
      - text: Whichever has the larger residual.
        feedback: Leverage depends on the predictors alone.
    why: >-
      {{ if(against, "P", "Q") }} is above the mean in one predictor and below it in the other, which is
      unusual when they are positively correlated. The leverages are {{ h }} for P and {{ h_other }} for Q.
