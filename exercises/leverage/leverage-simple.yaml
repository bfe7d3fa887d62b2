title: Leverage with one predictor
covers: [37, 39, 43]
difficulty: easy
minutes: 8
working_digits: 6

settings:
  - story: An engineer will measure how far a spring stretches under each of these loads.
    x_label: Load $x$ (N)
  - story: A chemist will calibrate a detector at each of these concentrations.
    x_label: Concentration $x$ (mg/L)
  - story: A vet will weigh one puppy at each of these ages.
    x_label: Age $x$ (weeks)

draw:
  n: integer(5, 9)
  x: sample(sequence(1, 24), n)
  i: integer(1, n)
  shift: integer(2, 9)

require: [spread(x) > 8]

statement: |
  {{ story }} A straight line with an intercept will be fitted to the results.

  {{ table_across("Observation", sequence(1, n), x_label, x) }}

steps:
  xbar: mean(x)
  Sxx: sum((x - xbar)^2)
  distance: (x[i] - xbar)^2 / Sxx
  h: 1/n + distance
  mean_h: 2 / n
  change: h shift

routes:
  raw sums:
    Sxx: sum(x^2) - n xbar^2

mistakes:
  missing-one-over-n:
    replace:
      h: distance
  mean-leverage-one-over-n:
    title: Mean leverage taken as 1/n
    feedback: The leverages add up to the number of coefficients, and a line has two.
    replace:
      mean_h: 1 / n
  one-minus-leverage:
    title: 1 − h in place of h
    feedback: That is the change in the residual. The fitted value moves by $h_{ii}$ per unit of $y_i$.
    replace:
      change: (1 - h) shift

parts:
  - id: h
    kind: number
    prompt: Find the leverage of observation {{ i }}.
    hint: Leverage has two terms. One is the same for every point; the other grows with $(x_i - \bar x)^2$.
    answer: leverage(design(x))[i]
    mistakes: [missing-one-over-n, variance-for-sxx]
  - id: mean_h
    kind: number
    prompt: Find the mean of all the leverages.
    hint: You do not need each leverage. What is the trace of the hat matrix?
    answer: mean(leverage(design(x)))
    mistakes: [mean-leverage-one-over-n]
  - id: change
    kind: number
    prompt: >-
      Suppose that the response of observation {{ i }} is recorded {{ shift }} units too high. By how
      many units does its own fitted value rise?
    hint: The fitted values are $Hy$. Which entry of $H$ links $y_i$ to its own fitted value?
    answer: hat_matrix(design(x))[i, i] shift
    mistakes: [one-minus-leverage]
