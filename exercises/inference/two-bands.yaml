title: Two bands about a fitted line
covers: [79, 80]
difficulty: medium
minutes: 9

settings:
  - story: A grower recorded the fertiliser used on some garden beds and their yield of tomatoes.
    across: Fertiliser (g per m²)
    up: Yield (kg)
  - story: A depot recorded the number of pallets on some lorries and the time taken to unload them.
    across: Pallets
    up: Time (minutes)

draw:
  n: integer(12, 18)
  x: sample(sequence(8, 32), n)
  y: round(uniform(10, 16) + uniform(0.9, 1.4) x + scatter(uniform(3.5, 5), x), 1)
  model: ols(y, x)
  sum_x: sum(x)
  sum_y: round(sum(y), 1)
  Sxx: round(sum((x - mean(x))^2), 1)
  s: round(sigma(model), 2)
  x0: choice(min(x), max(x))
  inner: integer(1, 2)
  names: '["Band A", "Band B"]'

plots:
  picture:
    kind: scatter
    x: x
    y: y
    bands: 0.95
    band_names: ['{{ names[inner] }}', '{{ names[3 - inner] }}']
    x_label: '{{ across }}'
    y_label: '{{ up }}'

statement: |
  {{ story }} The plot shows the {{ n }} observations, the least squares line and two 95% bands. The
  dashed band lies inside the dotted one.

  {{ picture }}

  Here $\sum x_i = {{ sum_x }}$, $\sum y_i = {{ sum_y }}$, $S_{xx} = \sum (x_i - \bar x)^2 = {{ Sxx }}$
  and $s = {{ s }}$.

steps:
  narrowest: sum_x / n
  q: 1/n + (x0 - narrowest)^2 / Sxx
  ratio: sqrt(q / (1/n))

mistakes:
  narrowest-at-zero:
    title: Bands taken to be narrowest at zero
    feedback: Zero is special only for the intercept. The line is known best in the middle of the data.
    replace:
      narrowest: 0
  mean-of-y:
    title: Mean of y in place of the mean of x
    feedback: That is the height of the line where the bands are narrowest. The question asks for $x$.
    replace:
      narrowest: sum_y / n
  constant-width:
    title: Band taken to have constant width
    feedback: An error in the slope matters more the further $x$ lies from $\bar x$, so the band widens.
    replace:
      ratio: 1
  no-square-root:
    replace:
      ratio: ratio^2
  missing-one-over-n:
    replace:
      q: q - 1/n

parts:
  - id: band
    kind: choice
    prompt: One more observation will be made, at $x = {{ x0 }}$. Which band gives a 95% range for its response?
    hint: One band is about the true line, and the other about single points.
    shuffle: false
    options:
      - text: Band A
        correct: inner == 2
        mistake: ci-for-pi
        feedback: That is the inner band, which covers the mean response only.
      - text: Band B
        correct: inner == 1
        mistake: ci-for-pi
        feedback: That is the inner band, which covers the mean response only.
    why: '{{ names[3 - inner] }} is the outer band, and the prediction band is always the wider.'
  - id: narrowest
    kind: number
    prompt: At exactly which $x$ is the confidence band narrowest?
    hint: Write the variance of the fitted value as a function of $x$.
    mistakes: [narrowest-at-zero, mean-of-y]
  - id: ratio
    kind: number
    points: 2
    prompt: Find the width of the confidence band at $x = {{ x0 }}$ divided by its smallest width.
    hint: The quantile and $s$ cancel in the ratio.
    mistakes: [constant-width, no-square-root, missing-one-over-n]
  - id: outer
    kind: choice
    prompt: How does the width of the prediction band change with $x$?
    hint: Its formula differs from that of the confidence band by one constant under the root.
    options:
      - text: It is least where the confidence band is narrowest.
        correct: true
      - text: It does not change, since the errors have equal variance.
        mistake: constant-width
        feedback: The edges look nearly straight, but the band includes the uncertainty of the line, which varies.
      - text: It is least at zero, and grows with $x$ from there.
        mistake: narrowest-at-zero
        feedback: The width depends on the distance from $\bar x$, not from zero.
      - text: It exceeds that of the confidence band by a fixed amount.
        feedback: The variances differ by a constant. The gap in width shrinks away from the centre.
    why: Both half-widths grow with $(x - \bar x)^2$, and depend on $x$ in no other way.
