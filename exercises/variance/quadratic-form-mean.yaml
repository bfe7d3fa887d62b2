title: The mean of a quadratic form, in numbers
covers: [68, 70]
difficulty: medium
minutes: 8

settings:
  - {story: A machine cuts panels whose length and width miss their targets by $v_1$ and $v_2$ (mm), item: panel}
  - {story: A robot drills holes that miss their mark by $v_1$ across and $v_2$ along a plate (mm), item: hole}

draw:
  mu: '[choice(-1, 1) integer(2, 4), choice(-1, 1) integer(1, 3)]'
  var1: integer(2, 9)
  var2: integer(3, 9)
  cov: choice(-2, -1, 1, 2)
  Sigma: '[[var1, cov], [cov, var2]]'
  a: integer(2, 9)
  cross: choice(-2, -1, 1, 2)
  A: '[[integer(3, 6), cross], [cross, integer(2, 6)]]'

statement: |
  {{ story }}. The vector $v = (v_1, v_2)^\top$ has mean and covariance matrix

  $$\mu = {{ mu }}, \qquad \Sigma = {{ Sigma }}.$$

  Its distribution is otherwise unknown.

steps:
  single: a (var1 + mu[1]^2)
  trace: tr(A Sigma)
  offset: mu' A mu
  full: trace + offset

mistakes:
  constant-squared:
    title: Constant squared
    feedback: A constant is squared when it leaves a variance. It leaves an expectation as it is.
    replace:
      single: a^2 (var1 + mu[1]^2)
  no-mean-term:
    title: Mean term left out
    feedback: This is right only when the mean is zero. Add the value of the form at the mean.
    replace:
      single: a var1
      offset: 0
  mean-plugged-in:
    title: Variance term left out
    feedback: This is the cost at the mean. Variation about the mean adds to it.
    replace:
      single: a mu[1]^2
      trace: 0
  trace-of-diagonals:
    title: Only the diagonals multiplied
    feedback: The diagonal of $A\Sigma$ also holds products of the entries off the diagonal.
    replace:
      trace: sum(diag(A) diag(Sigma))

parts:
  - id: single
    kind: number
    unit: pence
    prompt: Under one contract, a {{ item }}'s error costs ${{ a }} v_1^2$ pence. Find the expected cost.
    hint: Rearrange $\mathrm{Var}(v_1) = E[v_1^2] - (E[v_1])^2$.
    mistakes: [constant-squared, no-mean-term, mean-plugged-in]
  - id: full
    kind: number
    unit: pence
    points: 2
    prompt: Under another it costs $v^\top A v$ pence, where $A = {{ A }}$. Find the expected cost.
    hint: One term is a trace, and the other comes from the mean.
    answer: tr(A (Sigma + mu mu'))
    mistakes: [no-mean-term, mean-plugged-in, trace-of-diagonals]
