title: When a design has full column rank
covers: [8, 9]
difficulty: medium
minutes: 6

settings:
  - {response: response to a drug, items: patients, predictors: gene activities}
  - {response: protein content, items: samples of wheat, predictors: infrared readings}

draw:
  n: integer(15, 40)
  m: integer(60, 400)

statement: |
  A laboratory regresses {{ response }} on {{ m }} {{ predictors }} and an intercept. So far it has
  data on {{ n }} {{ items }}.

steps:
  rank: min(n, m + 1)
  needed: m + 1

mistakes:
  rank-is-columns:
    title: Rank taken as the number of columns
    feedback: The rank can exceed neither the number of columns nor the number of rows.
    replace:
      rank: m + 1
  intercept-not-counted:
    title: Intercept not counted
    feedback: The column of ones counts too. With only as many rows as slopes, $X^\top X$ is still singular.
    replace:
      needed: m
  spare-row:
    title: One row too many
    feedback: A spare row is needed to estimate $\sigma^2$, but a square $X$ can already have full rank.
    replace:
      needed: m + 2

parts:
  - id: rank
    kind: number
    prompt: What is the largest rank that its design matrix can have now?
    hint: Row rank and column rank are equal.
    mistakes: [rank-is-columns]
  - id: needed
    kind: number
    prompt: What is the smallest number of {{ items }} with which the design could have full column rank?
    hint: Count the columns.
    mistakes: [intercept-not-counted, spare-row]
  - id: minimisers
    kind: choice
    prompt: With the present data, how many vectors $\beta$ minimise RSS?
    hint: Suppose that $Xv = 0$ for some nonzero $v$. Compare RSS at $\beta$ and at $\beta + v$.
    options:
      - text: Infinitely many, all with the same fitted values
        correct: true
      - text: Infinitely many, each with its own fitted values
        feedback: The column space has just one point nearest to $y$, so the fitted values are unique.
      - text: None, because $X^\top X$ has no inverse
        feedback: The usual formula fails, but the normal equations always have a solution.
      - text: Exactly one, because RSS is a convex function
        feedback: A convex function can be flat along a line, and this one is.
    why: >-
      A point of the column space nearest to $y$ always exists, and is unique. With more columns than
      rows, some nonzero $v$ has $Xv = 0$, and adding any multiple of it to $\beta$ gives that same point.
  - id: deficient
    kind: choice
    several: true
    points: 2
    prompt: >-
      Five other studies each have hundreds of rows, an intercept and the predictors below. Choose
      all the designs that cannot have full column rank.
    hint: Look for a column that is an exact combination of the others, including the column of ones.
    options:
      - text: Coursework mark, exam mark and the total of the two
        correct: true
        feedback: No two of these are proportional, but the third is the sum of the others.
      - text: Percentages of sand, silt and clay, which add to 100
        correct: true
        feedback: Their sum is 100 times the column of ones.
      - text: Temperature in °C and the same temperature in °F
        correct: true
        feedback: One is 1.8 times the other, plus 32 times the column of ones.
      - text: Height and arm span, whose correlation is 0.96
        feedback: A strong correlation inflates variances, but it is not an exact dependence.
      - text: Length, width and the product of the two
        feedback: A product of columns is not in general a linear combination of them.
    why: >-
      Only an exact linear dependence lowers the rank. A total is the sum of its parts, the percentages add
      to 100 times the column of ones, and °F is 1.8 times °C plus 32 times that column. The marks and the percentages
      would be missed by checking only pairs of predictors.
