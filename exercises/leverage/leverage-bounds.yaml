title: Leverage lies between 0 and 1
covers: [40, 41]
difficulty: medium
minutes: 7

statement: |
  The hat matrix $H$ has entries $h_{ij}$. It is symmetric and idempotent.

parts:
  - id: argument
    kind: order
    points: 3
    prompt: Show that $0 \le h_{ii} \le 1$.
    hint: Look at one diagonal entry of $HH = H$.
    steps:
      - text: Idempotence gives $h_{ii} = \sum_j h_{ij} h_{ji}$.
      - id: squares
        text: By symmetry, this becomes $h_{ii} = \sum_j h_{ij}^2$.
      - id: low
        text: A sum of squares is not negative, so $h_{ii} \ge 0$.
      - id: own
        text: The sum of squares includes the term $j = i$, so $h_{ii} \ge h_{ii}^2$.
        after: [squares]
      - text: No number above 1 is as large as its square, so $h_{ii} \le 1$.
        after: [own]
    distractors:
      - text: Idempotence gives $h_{ij}^2 = h_{ij}$ for every entry.
        feedback: $HH$ is a matrix product, not a square of each entry.
      - text: Every entry $h_{ij}$ is a weight, so none is negative.
        feedback: Entries off the diagonal are often negative.
  - id: intercept
    kind: choice
    prompt: When is every leverage sure to be at least $1/n$?
    hint: Try one predictor, no intercept, and a point at $x = 0$.
    options:
      - text: When the model has an intercept.
        correct: true
      - text: Whenever $X$ has full column rank.
        feedback: Without an intercept, a row of zeros has leverage 0.
      - text: When the errors are normal.
        feedback: $H$ does not involve the errors.
      - text: When the predictors are uncorrelated.
        feedback: Without an intercept, a row of zeros still has leverage 0.
    why: With an intercept, $H - \mathbf{1}\mathbf{1}^\top/n$ is a projector too, so its diagonal $h_{ii} - 1/n$ is not negative.
