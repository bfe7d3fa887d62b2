title: Invert X'X by blocks
covers: [48, 49]
difficulty: hard
minutes: 15
working_digits: 7

settings:
  - story: The strength of a glue is regressed on its curing time (hours) and the clamping force (kN)
  - story: The growth of seedlings is regressed on extra light (hours a day) and fertiliser (g)

draw:
  n: choice(8, 10, 12, 15, 20)
  means: sample(sequence(2, 5), 2)
  s11: integer(10, 24)
  s22: integer(10, 24)
  s12: choice(-1, 1) integer(2, 6)
  totals: n means
  M: '[[s11, s12], [s12, s22]] + n means means'''
  xtx: '[join([n], totals), join([totals[1]], M[1]), join([totals[2]], M[2])]'

require: [min(abs(side)) > 0.04]

statement: |
  {{ story }}. The design is $X = [\mathbf{1}, Z]$, where $Z$ holds the two predictors, and

  $$X^\top X = {{ xtx }}.$$

  Find $(X^\top X)^{-1}$ block by block, using nothing larger than a $2 \times 2$ inverse. Split off the
  first row and column.

steps:
  zbar: totals / n
  S: M - n zbar zbar'
  determinant: S[1, 1] S[2, 2] - S[1, 2]^2
  lower: '[[S[2, 2], -S[1, 2]], [-S[2, 1], S[1, 1]]] / determinant'
  side: -lower zbar
  corner: 1/n - zbar' side

routes:
  corner as a quadratic form:
    corner: 1/n + zbar' lower zbar

mistakes:
  schur-uncentred:
    title: Z'Z for the Schur complement
    feedback: That is the block $Z^\top Z$ itself. The Schur complement subtracts $n\bar z\bar z^\top$.
    replace:
      S: M
  schur-without-n:
    title: Factor n left out of the Schur complement
    feedback: The part that is due to the means is $n\bar z\bar z^\top$, not $\bar z\bar z^\top$.
    replace:
      S: M - zbar zbar'
  blockwise-inverse:
    title: Inverting block by block
    feedback: A block of the inverse is not the inverse of the block, unless the blocks off the diagonal are zero.
    replace:
      lower: inv(M)
  corner-inverted-alone:
    title: Corner inverted on its own
    feedback: The corner is $1/n$ only for centred predictors. Here $\bar z^\top S^{-1}\bar z$ is added.
    replace:
      corner: 1/n
  side-sign:
    title: Minus sign lost in the side block
    feedback: The block beside the corner is $-S^{-1}\bar z$, with a minus sign.
    replace:
      side: lower zbar
  missing-one-over-n:
    replace:
      corner: zbar' lower zbar

parts:
  - id: S
    kind: matrix
    prompt: Find the Schur complement $S$ of the upper left entry of $X^\top X$.
    hint: The first row holds $n$ and the column totals. $S$ holds the centred sums of squares and products.
    answer: inv([inv(xtx)[2][[2, 3]], inv(xtx)[3][[2, 3]]])
    mistakes: [schur-uncentred, schur-without-n]
  - id: lower
    kind: matrix
    prompt: Find the lower right $2 \times 2$ block of $(X^\top X)^{-1}$.
    hint: This block needs only $S$.
    answer: '[inv(xtx)[2][[2, 3]], inv(xtx)[3][[2, 3]]]'
    mistakes: [blockwise-inverse]
  - id: side
    kind: vector
    prompt: Find the second and third entries of the first column of $(X^\top X)^{-1}$.
    hint: Multiply the means of the predictors by the block that you have just found, and mind the sign.
    answer: inv(xtx)[1][[2, 3]]
    mistakes: [side-sign]
  - id: corner
    kind: number
    prompt: Find the upper left entry of $(X^\top X)^{-1}$.
    hint: It equals the leverage formula at the point where both predictors are zero.
    answer: inv(xtx)[1, 1]
    mistakes: [corner-inverted-alone, missing-one-over-n]
