# yaml-language-server: $schema=../../schema/exercise.schema.json
# This exercise works as it is. Change it a little at a time, and run `quiz check` after each change.
title: The slope of a line
difficulty: easy   # easy, medium or hard
minutes: 8
mode: hand         # hand or software

# Drawn anew for each student, from top to bottom. Round whatever will be printed.
draw:
  n: integer(5, 7)
  x: sort(sample(sequence(1, 12), n))
  y: round(20 + uniform(1.5, 3) x + normal(0, 2, n), 1)

# A draw is thrown away unless all of these hold.
require:
  - spread(x) > 5

# Markdown, with $LaTeX$. Double braces print a drawn value.
statement: |
  A gardener measured {{ n }} seedlings.

  {{ table_across("Age $x$ (days)", x, "Height $y$ (mm)", y) }}

# The route that a student takes by hand. The tolerances are worked out from it.
steps:
  Sxx: sum((x - mean(x))^2)
  Sxy: sum((x - mean(x)) (y - mean(y)))
  slope: Sxy / Sxx

# A mistake replaces a step by a wrong formula, and has its own feedback.
mistakes:
  upside-down:
    title: Ratio upside down
    feedback: The slope is $S_{xy}/S_{xx}$, not $S_{xx}/S_{xy}$.
    replace:
      slope: Sxx / Sxy

# A numeric part asks for the step that has its id.
parts:
  - id: slope
    kind: number
    prompt: Find the least squares slope.
    hint: Start with the two means.
    answer: coef(ols(y, x))[2]   # optional: a second route, which must agree with the steps
    mistakes: [upside-down]
