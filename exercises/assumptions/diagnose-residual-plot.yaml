title: Read a plot of residuals against fitted values
covers: [94, 95]
difficulty: easy
minutes: 4

settings:
  - story: The price of a used car
  - story: The yield of a field

draw:
  n: integer(70, 90)
  x: uniform(0, 10, n)
  fault: choice("curve", "fan", "outlier", "none")
  plain: 20 + 3 x + 2.5 normal(0, 1, n)
  y: >-
    if(fault == "curve", 20 + 3 x + 2.5 curved(x, choice(-2, 2)),
    if(fault == "fan", 20 + 3 x + 2.5 fanned(x, 10),
    if(fault == "outlier", with_outlier(plain, which_min(abs(x - 5)), choice(-7, 7), x), plain)))
  model: ols(y, x)
  largest: max(abs(studentized_residuals(model)))

keep: [fault]

# Each pattern is strong where it is meant, and absent elsewhere.
require:
  - if(fault == "curve", abs(curvature(model)) > 10, abs(curvature(model)) < 1.5)
  - if(fault == "fan", fanning(model) > 3, 0.75 < fanning(model) < 1.3)
  - fault == "outlier" or largest < if(fault == "fan", 3.3, 2.8)

plots:
  residuals: {kind: residuals-fitted, model: model}

statement: |
  {{ story }} is regressed on one predictor, with {{ n }} observations.

  {{ residuals }}

parts:
  - id: pattern
    kind: choice
    prompt: What does the plot show?
    hint: Follow the middle of the cloud from left to right, and then its width.
    options:
      - text: The mean of the response is not a straight line in the predictor.
        correct: fault == "curve"
        feedback: That would bend the middle of the cloud away from zero.
      - text: The variance of the errors changes with the fitted value.
        correct: fault == "fan"
        feedback: That would make the cloud much wider at one end than at the other.
      - text: One observation lies far from the pattern of the others.
        correct: fault == "outlier"
        feedback: That would leave one point far above or below an even band.
      - text: Nothing here speaks against the assumptions of the model.
        correct: fault == "none"
        feedback: That would be an even band about zero, with no bend and no stray point.
    why: >-
      {{ if(fault == "curve", "The residuals bend: they have one sign at both ends and the other in the middle.",
      if(fault == "fan", "The cloud stays centred on zero, but widens from left to right.",
      if(fault == "outlier", "One residual is several times the size of the rest, which form an even band.",
      "The residuals form an even band about zero."))) }}
