title: Read a normal QQ plot
covers: [92, 95]
difficulty: easy
minutes: 5

settings:
  - story: The monthly rent of a flat is regressed on its floor area
  - story: The weight of a lamb is regressed on its age
  - story: The duration of a flight is regressed on its distance

draw:
  n: integer(100, 140)
  shape: choice("heavy", "right", "left", "normal")
  x: uniform(0, 10, n)
  # One value from each of n equally likely slices, so that both tails are always filled.
  z: normal_quantile((sample(sequence(1, n)) - uniform(0.2, 0.8, n)) / n)
  bent: >-
    if(shape == "heavy", z exp(0.16 z^2),
    if(shape == "right", 1.6 exp(0.65 z), if(shape == "left", -1.6 exp(0.65 z), z)))
  model: ols(20 + 3 x + bent + normal(0, 0.13, n), x)
  r: sort(standardized_residuals(model))
  slope: (r[round(0.75 n)] - r[round(0.25 n)]) / 1.349
  # How far each tail reaches, against what the middle half predicts for normal errors.
  low: (median(r) - r[2]) / (slope normal_quantile(1 - 1.5 / n))
  high: (r[n - 1] - median(r)) / (slope normal_quantile(1 - 1.5 / n))
  next: choice("variance", "serial")

keep: [shape]

require:
  - if(shape == "heavy" or shape == "left", low > 1.6, if(shape == "right", low < 0.7, 0.88 < low < 1.12))
  - if(shape == "heavy" or shape == "right", high > 1.6, if(shape == "left", high < 0.7, 0.88 < high < 1.12))
  - shape != "normal" or (abs(skewness(r)) < 0.2 and abs(kurtosis(r)) < 0.5)

plots:
  picture: {kind: qq, model: model}

statement: |
  {{ story }}, with {{ n }} observations. This is the normal QQ plot of the standardized residuals,
  $e_i / (s \sqrt{1 - h_{ii}})$. The line passes through the quartiles.

  {{ picture }}

mistakes:
  normal-data:
    title: Normality asked of y or x
    feedback: The model asks normality of the errors, not of the predictor or of the responses taken together.
  wrong-plot:
    title: Wrong plot for the question
    feedback: Each diagnostic plot shows its own kind of fault.

parts:
  - id: shape
    kind: choice
    points: 2
    prompt: Which description fits the residuals best?
    hint: At each end, are the points further from zero than the line, or nearer to it?
    options:
      - text: Both tails are heavier than those of a normal distribution.
        correct: shape == "heavy"
        feedback: The points would then lie well below the line on the left, and well above it on the right.
      - text: They are skewed, with a long tail of positive values.
        correct: shape == "right"
        feedback: The points would then curve upwards, and lie well above the line at both ends.
      - text: They are skewed, with a long tail of negative values.
        correct: shape == "left"
        feedback: The points would then curve downwards, and lie well below the line at both ends.
      - text: They are close to a normal distribution in both tails.
        correct: shape == "normal"
        feedback: The points would then stay near the line from end to end.
    why: >-
      {{ if(shape == "heavy", "The points fall below the line on the left and rise above it on the right, so both extremes are too far out.",
      if(shape == "right", "The points lie above the line at both ends: the high values are too far out, and the low ones not far enough.",
      if(shape == "left", "The points lie below the line at both ends: the low values are too far out, and the high ones not far enough.",
      "The points follow the line, with only the small wobbles that any sample has."))) }}
  - id: assumption
    kind: choice
    prompt: Which assumption of the usual $t$ tests does this plot check?
    hint: What do residuals stand in for?
    options:
      - text: The deviations of the responses from their true means are normal.
        correct: true
      - text: The responses, pooled over all values of the predictor, are normal.
        mistake: normal-data
        feedback: The responses have different means, so together they can have almost any shape.
      - text: The values of the predictor are normal.
        mistake: normal-data
        feedback: The predictor is taken as given, and may have any distribution.
      - text: The errors are independent of one another.
        mistake: wrong-plot
        feedback: A QQ plot sorts the residuals, which loses their order.
    why: Residuals stand in for the errors, and normality is assumed of the errors.
  - id: follow_up
    kind: choice
    prompt: >-
      You also suspect that {{ if(next == "variance", "the errors spread more where the mean response is larger",
      "each error resembles that of the observation recorded just before it") }}. Which plot shows this best?
    hint: Put on the horizontal axis what the errors are suspected to depend on.
    options:
      - text: Residuals against fitted values
        correct: next == "variance"
        mistake: wrong-plot
        feedback: That shows bends and changes of spread, but not the order of recording.
      - text: Residuals against order of recording
        correct: next == "serial"
        mistake: wrong-plot
        feedback: That shows runs in time, but not how the spread depends on the mean.
      - text: The QQ plot above
        mistake: wrong-plot
        feedback: It shows the shape of the residuals' distribution, and not where each came from.
      - text: A histogram of the response
        mistake: wrong-plot
        feedback: That mixes the trend with the errors, and loses both fitted values and order.
    why: Unequal variance shows as changing spread along the fitted values, and serial correlation as runs in time order.
