title: A design matrix for a curve
covers: [2, 98]
difficulty: easy
minutes: 6

settings:
  - {response: the yield of a reaction (%), unit: '%', predictor: "the departure from the usual temperature, in steps of 10 °C"}
  - {response: the output of a solar panel (W), unit: W, predictor: "the departure from the usual tilt, in steps of 10 degrees"}

draw:
  x: sort(sample(sequence(-4, 5), 5))
  b: round([uniform(62, 80), uniform(0.8, 2.5), uniform(-1.6, -0.6)], 1)
  x0: choice(-3, -2, 2, 3, 4)

require: [min(x) < 0]

statement: |
  An engineer models {{ response }} as

  $$y = \beta_0 + \beta_1 x + \beta_2 x^2 + \varepsilon,$$

  where $x$ is {{ predictor }}. Five runs are made, at $x$ = {{ x }}.

steps:
  X: columns(1, x, x^2)
  fit: b[1] + b[2] x0 + b[3] x0^2

mistakes:
  no-leading-one:
    replace:
      X: columns(x, x^2)
  negative-square:
    title: A negative square
    feedback: The square of a negative number is positive.
    replace:
      X: columns(1, x, x abs(x))
  linear-term-dropped:
    title: Column for x left out
    feedback: The model has three coefficients, so $x$ and $x^2$ each need a column.
    replace:
      X: columns(1, x^2)
  coefficient-squared:
    title: Coefficient squared along with x
    feedback: Only $x$ is squared. Its square is then multiplied by the coefficient.
    replace:
      fit: b[1] + b[2] x0 + (b[3] x0)^2

parts:
  - id: X
    kind: matrix
    points: 2
    prompt: Write $X$, with the runs in the order given and the columns in the order $\beta_0, \beta_1, \beta_2$.
    hint: Each column holds whatever multiplies its coefficient.
    answer: design(x, x x)
    mistakes: [no-leading-one, negative-square, linear-term-dropped]
  - id: fit
    kind: number
    unit: '{{ unit }}'
    prompt: The estimates, in the same order, are {{ b }}. Find the fitted value at $x = {{ x0 }}$.
    hint: Build the row of $X$ that such a run would have.
    answer: "[1, x0, x0^2]' b"
    mistakes: [coefficient-squared]
  - id: linear
    kind: choice
    several: true
    prompt: Which of these are linear models as they stand, for a positive predictor $z$? Choose all that are.
    hint: Could you fill in a design matrix without knowing any coefficient?
    options:
      - text: $y = \beta_0 + \beta_1 z + \beta_2 z^2 + \beta_3 z^3 + \varepsilon$
        correct: true
        feedback: Powers of $z$ are known columns. A linear model need not be a straight line.
      - text: $y = \beta_0 + \beta_1 \log z + \varepsilon$
        correct: true
        feedback: The logarithm of $z$ is a known column.
      - text: $y = \beta_0 + \beta_1 z^{\beta_2} + \varepsilon$
        feedback: The column $z^{\beta_2}$ cannot be filled in without knowing $\beta_2$.
      - text: $y = \beta_0 + \beta_1 \exp(-\beta_2 z) + \varepsilon$
        feedback: A coefficient sits inside the exponential.
      - text: $y = \beta_0 + \beta_1 z / (\beta_2 + z) + \varepsilon$
        feedback: A coefficient sits in the denominator.
    why: >-
      A model is linear when its mean is a sum of coefficients, each times a known column. The columns
      may be any functions of the predictors, such as $z^2$ or $\log z$, but may hold no unknown coefficient.
