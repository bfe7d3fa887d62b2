title: Tell leverage from an outlier in a scatter plot
covers: [42, 44]
difficulty: easy
minutes: 5

# The lines slope down, which keeps the labels clear of them.
settings:
  - {story: The monthly rent of flats is regressed on their distance from the city centre, x_name: Distance (km), y_name: Rent (£), x_low: 2, x_range: 6, y_high: 1750, y_range: 300}
  - {story: The price of used vans is regressed on their mileage, x_name: Mileage (1000 miles), y_name: Price (£1000), x_low: 15, x_range: 45, y_high: 26, y_range: 5.5}
  - {story: The height of pine trees is regressed on the altitude at which they grow, x_name: Altitude (m), y_name: Height (m), x_low: 200, x_range: 450, y_high: 28, y_range: 5}

draw:
  n: integer(18, 25)
  index: sequence(1, n)
  roles: sample(index, 4)
  far: roles[1]
  stray: roles[2]
  edge: roles[3]
  inner: roles[4]
  free: (index != far) (index != stray) (index != edge) (index != inner)
  cloud: free uniform(0.05, 0.95, n) + 0.56 (index == stray) - 0.1 (index == edge) + 1.1 (index == inner)
  stretched: with_leverage(cloud, far, uniform(0.5, 0.62))
  u: if(choice(0, 1), stretched, max(stretched) - stretched)
  x: x_low + x_range u
  plain: y_high - y_range (u + 0.19 uniform(-1, 1, n) (free + 0.4 (1 - free)))
  y: with_outlier(plain, stray, choice(-1, 1) uniform(6.5, 8), x)
  model: ols(y, x)
  h: leverage(model)

require:
  - abs(standardized_residuals(model)[far]) < 1
  - abs(cloud[stray] - mean(stretched)) < 0.12

plots:
  picture: {kind: scatter, x: x, y: y, line: true, mark: roles, x_label: '{{ x_name }}', y_label: '{{ y_name }}'}

statement: |
  {{ story }}, with an intercept. The plot shows the fitted line, and four of the {{ n }}
  observations are labelled.

  {{ picture }}

mistakes:
  outlier-for-leverage:
    title: Outlier and leverage confused
    feedback: Leverage is about an unusual predictor value, and an outlier is about an unusual response.

parts:
  - id: highest
    kind: choice
    prompt: Which labelled observation has the highest leverage?
    hint: Which of the two variables enters the hat matrix?
    options:
      - {text: 'Observation {{ far }}', correct: true}
      - text: Observation {{ stray }}
        mistake: outlier-for-leverage
        feedback: It has the largest residual, but its predictor value is near the mean.
      - text: Observation {{ edge }}
        feedback: It is at one end of the data, but the other end is much farther from the mean.
      - text: Observation {{ inner }}
        feedback: Another point lies much farther out on the same side.
    why: Observation {{ far }} is farthest from $\bar x$ along the horizontal axis.
  - id: outlier
    kind: choice
    prompt: Which labelled observation is an outlier, in that its response does not follow the trend of the others?
    hint: Measure vertically from the line.
    options:
      - {text: 'Observation {{ stray }}', correct: true}
      - text: Observation {{ far }}
        mistake: outlier-for-leverage
        feedback: It is far from the other points, but its response is where their trend leads.
      - text: Observation {{ edge }}
        feedback: Its distance from the line is ordinary.
      - text: Observation {{ inner }}
        feedback: Its distance from the line is ordinary.
    why: Observation {{ stray }} is several times as far from the line as any other.
  - id: lowest
    kind: choice
    prompt: Which labelled observation has the lowest leverage?
    hint: Find roughly where the mean of the predictor lies.
    options:
      - {text: 'Observation {{ stray }}', correct: true}
      - text: Observation {{ far }}
        feedback: Lying near the line does not make leverage low. Look at its distance from $\bar x$.
      - text: Observation {{ edge }}
        feedback: It is at one end of the data, well away from $\bar x$.
      - text: Observation {{ inner }}
        feedback: Another labelled point is nearer to $\bar x$, however far it is from the line.
    why: Observation {{ stray }} is the nearest of the four to $\bar x$. Its response plays no part.
  - id: corrected
    kind: choice
    prompt: >-
      The response of observation {{ edge }} turns out to be twice what was recorded. It is corrected
      and the line is fitted again. What happens to this observation's leverage?
    hint: Write down the formula for $H$.
    options:
      - {text: It stays exactly as it was., correct: true}
      - text: It rises, as the point is now far from the line.
        mistake: outlier-for-leverage
        feedback: Its residual grows, but $y$ does not appear in $H$.
      - text: It falls, as the line now fits the point less well.
        feedback: How well a point is fitted has no bearing on its leverage.
      - text: It is doubled.
        feedback: The response does not appear in $H$.
    why: $H = X(X^\top X)^{-1}X^\top$ depends on $X$ alone, and $X$ has not changed.
