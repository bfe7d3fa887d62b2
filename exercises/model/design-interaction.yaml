title: A design matrix with an interaction
covers: [2, 99]
difficulty: medium
minutes: 8

settings:
  - {response: the strength of a glued joint (MPa), first: curing time (hours), second: pressure (bar), items: joints}
  - {response: the height of a seedling (cm), first: light (hours a day), second: feed (ml a week), items: seedlings}

draw:
  x: sample(sequence(3, 12), 5)
  z: sample(sequence(2, 8), 5)
  b: round([uniform(3, 8), uniform(0.3, 0.9), uniform(0.1, 0.4), uniform(0.12, 0.35)], 2)
  z0: integer(3, 7)
  p_main: round(uniform(0.25, 0.7), 2)

statement: |
  A model for {{ response }} is

  $$y = \beta_0 + \beta_1 x + \beta_2 z + \beta_3 x z + \varepsilon.$$

  These are the first five {{ items }} of a study.

  {{ table_across("$x$", x, "$z$", z) }}

  Here $x$ is {{ first }} and $z$ is {{ second }}.

steps:
  X: columns(1, x, z, x z)
  slope: b[2] + b[4] z0

mistakes:
  no-leading-one:
    replace:
      X: columns(x, z, x z)
  sum-for-product:
    title: Sum in place of the product
    feedback: The interaction column is the product of the two predictors, row by row.
    replace:
      X: columns(1, x, z, x + z)
  main-effects-dropped:
    title: Main effects left out
    feedback: The product is an extra column. Each predictor keeps its own as well.
    replace:
      X: columns(1, x z)
  interaction-ignored:
    title: Interaction left out of the slope
    feedback: The coefficient of $x$ is its slope only at $z = 0$. The product term changes with $x$ too.
    replace:
      slope: b[2]
  other-slope:
    title: The other main effect used
    feedback: The slope in $x$ starts from the coefficient of $x$, not from that of $z$.
    replace:
      slope: b[3] + b[4] z0

parts:
  - id: X
    kind: matrix
    points: 2
    prompt: Write the first five rows of $X$, with its columns in the order $\beta_0, \beta_1, \beta_2, \beta_3$.
    hint: Each column holds whatever multiplies its coefficient.
    answer: design(x, z, x z)
    mistakes: [no-leading-one, sum-for-product, main-effects-dropped]
  - id: slope
    kind: number
    prompt: >-
      The estimates from the whole study, in the same order, are {{ b }}. At $z = {{ z0 }}$, by how much
      does the fitted value rise when $x$ rises by 1?
    hint: Collect all the terms that contain $x$.
    mistakes: [interaction-ignored, other-slope]
  - id: keep
    kind: choice
    prompt: >-
      The p-value for $\beta_3$ is below 0.001, and that for $\beta_2$ is {{ p_main }}. By the usual
      rule for interactions, which terms should the model keep?
    hint: At what value of $x$ is $\beta_2$ the slope in $z$?
    options:
      - text: All of them, as $xz$ is in the model.
        correct: true
      - text: All but $z$, as it is not significant.
        feedback: That forces the slope in $z$ to be zero at $x = 0$, so the fit would depend on where $x$ is measured from.
      - text: All but $x$ and $z$, as $xz$ contains both.
        feedback: The product does not stand in for the main effects. Alone, it forces each slope to be zero where the other predictor is zero.
      - text: All but $xz$, as $z$ has no effect.
        feedback: The interaction is strong evidence that $z$ matters. The large p-value concerns its slope at $x = 0$ only.
    why: >-
      A model with an interaction keeps its main effects. Here $\beta_2$ is only the slope in $z$ at
      $x = 0$, so its p-value changes with the origin of $x$ and is no reason to drop $z$.
