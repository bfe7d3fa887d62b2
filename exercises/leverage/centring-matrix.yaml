title: The centring matrix and the sample covariance
covers: [47]
difficulty: easy
minutes: 9

settings:
  - {cases: garden plots, first: Compost (kg), second: Water (L a day)}
  - {cases: students, first: Study (hours a day), second: Sleep (hours a night)}

draw:
  n: choice(4, 5)
  z1: sample(sequence(1, 8), n)
  z2: sample(sequence(4, 10), n)
  i: integer(1, n)

require: ['abs(correlation(z1, z2)) > 0.05']

statement: |
  Two predictors are recorded for {{ n }} {{ cases }}. They form the two columns of $Z$, in this order.

  {{ table(first, z1, second, z2) }}

  Let $J$ be the matrix that projects onto the column of ones, $\mathbf{1}$.

steps:
  Z: columns(z1, z2)
  J: ones(n) ones(n)' / n
  row: (identity(n) - J)[i]
  centred: Z - J Z
  S: centred' centred
  V: S / (n - 1)

routes:
  raw sums:
    S: Z'Z - n (mean(Z) mean(Z)')

mistakes:
  j-not-divided:
    title: J without its 1/n
    feedback: $J = \mathbf{1}\mathbf{1}^\top/n$. Without the $1/n$ it gives each column's sum, not its mean.
    replace:
      J: ones(n) ones(n)'
  means-for-deviations:
    title: JZ in place of (I − J)Z
    feedback: This is $JZ$, which repeats the column means. Subtract it from $Z$.
    replace:
      centred: J Z
  uncentred-sums:
    feedback: This uses $Z^\top Z$. A covariance needs the centred columns.
    replace:
      S: Z'Z
  covariance-divisor-n:
    title: Divisor n in the sample covariance
    feedback: Centring costs one degree of freedom, so the sample covariance divides by $n - 1$.
    replace:
      V: S / n
  covariance-undivided:
    title: Sums of squares not divided
    feedback: These are the centred sums of squares and products. Divide them by $n - 1$.
    replace:
      V: S

parts:
  - id: row
    kind: vector
    prompt: Give row {{ i }} of $I - J$.
    hint: The projector onto one column $a$ is $aa^\top/(a^\top a)$.
    answer: (identity(n) - hat_matrix(columns(ones(n))))[i]
    mistakes: [j-not-divided]
  - id: centred
    kind: matrix
    prompt: Find $(I - J)Z$.
    hint: You need not multiply it out. What does $J$ do to a column?
    answer: columns(z1 - mean(z1), z2 - mean(z2))
    mistakes: [j-not-divided, means-for-deviations]
  - id: V
    kind: matrix
    points: 2
    prompt: Find the sample covariance matrix of the two predictors, with the divisor that makes it unbiased.
    hint: $I - J$ is symmetric and idempotent, so $Z^\top(I - J)Z$ comes from your last answer alone.
    answer: Z'(identity(n) - ones(n) ones(n)' / n) Z / (n - 1)
    mistakes: [uncentred-sums, covariance-divisor-n, covariance-undivided]
