title: Read a plot of residuals in time order
covers: [93, 95]
difficulty: medium
minutes: 6

settings:
  - story: A building's daily use of gas is regressed on the outside temperature
  - story: A dairy's daily use of water is regressed on the volume of milk that it processes

draw:
  n: integer(80, 100)
  pattern: choice("runs", "zigzag", "none")
  x: uniform(0, 10, n)
  errors: if(pattern == "runs", serial(n, 0.93), if(pattern == "zigzag", serial(n, -0.93), normal(0, 1, n)))
  model: ols(40 + 3 x + 4 errors, x)
  e: residuals(model)
  lag: autocorrelation(e)
  changes: sum(without(e, 1) without(e, n) < 0)

keep: [pattern]

require:
  - if(pattern == "runs", lag > 0.8, if(pattern == "zigzag", lag < -0.8, abs(lag) < 0.12))
  - if(pattern == "runs", changes < 0.2 n, if(pattern == "zigzag", changes > 0.8 n, 0.42 n < changes < 0.58 n))

plots:
  picture: {kind: residuals-order, model: model, x_label: Day}

statement: |
  {{ story }}, for {{ n }} days in a row.

  {{ picture }}

mistakes:
  blames-normality:
    title: Normality blamed first
    feedback: In a large sample, mild non-normality hardly affects an interval for a slope. Dependence can ruin it.

parts:
  - id: pattern
    kind: choice
    points: 2
    prompt: What does the plot suggest about the errors of neighbouring days?
    hint: Independent errors change sign from one day to the next about half the time.
    shuffle: false
    options:
      - text: They are positively correlated.
        correct: pattern == "runs"
        feedback: That would give long runs on one side of zero, with few changes of sign.
      - text: They are negatively correlated.
        correct: pattern == "zigzag"
        feedback: That would give a regular zigzag, with a change of sign on nearly every day.
      - text: They show no clear correlation.
        correct: pattern == "none"
        feedback: That would give an irregular mix of short runs and changes of sign.
    why: >-
      {{ if(pattern == "runs", "The residuals stay on one side of zero for long runs.",
      if(pattern == "zigzag", "The residuals jump across zero on nearly every day.",
      "One residual's sign says nothing about the next.")) }}
  - id: threat
    kind: choice
    prompt: >-
      Another study fits a linear trend in time to 300 daily readings. Its errors have equal variance and
      tails slightly heavier than normal, and neighbouring days have correlation 0.8. What most threatens
      the usual 95% interval for the trend?
    hint: Which assumptions does $\mathrm{Cov}(\hat\beta) = \sigma^2 (X^\top X)^{-1}$ rest on?
    options:
      - text: The correlation, which makes the interval far too narrow.
        correct: true
      - text: The correlation, which makes the interval far too wide.
        feedback: Days that resemble each other carry less information than independent ones, so the true uncertainty is larger.
      - text: The heavy tails, which bias the estimate of the trend.
        mistake: blames-normality
        feedback: The estimate is unbiased as long as the errors have mean zero, whatever their shape.
      - text: The heavy tails, which make the $t$ quantile far too small.
        mistake: blames-normality
        feedback: With 300 readings, slightly heavy tails hardly matter. The formula for the standard error does not use normality.
    why: >-
      The usual standard error counts 300 independent readings. A long run of high or low errors can
      tilt the whole line, so the estimate varies much more than that formula says.
