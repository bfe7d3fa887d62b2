title: A design matrix with dummy variables
covers: [2, 8]
difficulty: easy
minutes: 7

settings:
  - {response: Yield (kg), amount: water (litres), factor: soil, first: clay, second: loam, third: sand, unit: kg, items: plots}
  - {response: Delivery time (minutes), amount: distance (km), factor: vehicle, first: bicycle, second: scooter, third: van, unit: minutes, items: deliveries}

draw:
  names: sample([first, second, third])
  code: sample([1, 1, 2, 2, 3, 3])
  group: names[code]
  x: sample(sequence(4, 15), 6)
  base: names[1]
  one: names[2]
  two: names[3]
  b: round([uniform(10, 16), uniform(1.2, 2.8), uniform(1.5, 5), uniform(-5, -1.5)], 1)

statement: |
  {{ response }} is modelled from two variables. These are the first six {{ items }} of a study.

  {{ table_across(amount, x, factor, group) }}

  The baseline category is {{ base }}. The columns of $X$ are, in this order: the intercept,
  {{ amount }}, a 0/1 dummy for {{ one }}, and a 0/1 dummy for {{ two }}.

steps:
  X: columns(1, x, code == 2, code == 3)
  gap: b[3] - b[4]

mistakes:
  no-leading-one:
    replace:
      X: columns(x, code == 2, code == 3)
  dummy-for-baseline:
    title: A dummy for the baseline
    feedback: The baseline has no column of its own. Its rows have 0 in both dummies.
    replace:
      X: columns(1, x, code == 1, code == 2, code == 3)
  dummies-swapped:
    title: Dummies in the wrong order
    feedback: The two dummies are right, but not in the stated order.
    credit: 0.5
    replace:
      X: columns(1, x, code == 3, code == 2)
  gap-from-baseline:
    title: Compared with the baseline
    feedback: One dummy's coefficient compares its category with the baseline. To compare two others, subtract their coefficients.
    replace:
      gap: b[3]

parts:
  - id: X
    kind: matrix
    points: 2
    prompt: Write the first six rows of $X$, in the order of the table.
    hint: A dummy is 1 in the rows of its category and 0 in the others.
    answer: design(x, group == one, group == two)
    mistakes: [no-leading-one, dummy-for-baseline, dummies-swapped]
  - id: gap
    kind: number
    unit: '{{ unit }}'
    prompt: >-
      The estimates from the whole study, in the order of the columns, are {{ b }}. With the other
      variable held fixed, find the fitted value for {{ one }} minus that for {{ two }}, in {{ unit }}.
    hint: Write out both fitted values, and see what cancels.
    mistakes: [gap-from-baseline]
  - id: extra
    kind: choice
    prompt: A colleague adds one more column, a dummy for {{ base }}. What happens to $X$?
    hint: Add up some of the columns, row by row.
    options:
      - text: It loses full column rank, since the dummies add up to another column.
        correct: true
      - text: It keeps full column rank, since no column is a multiple of any other column.
        feedback: Checking pairs is not enough. A dependence may involve several columns.
      - text: It keeps full column rank, provided that there are more rows than columns.
        feedback: Enough rows are necessary, but they do not remove an exact dependence.
      - text: It loses full column rank, since a dummy takes only two values.
        feedback: Two values are no obstacle. The original design has two such columns.
    why: >-
      Each row is in exactly one category, so the three dummies add up to the column of ones. This
      is an exact dependence, although no two columns are proportional.
