title: Derive least squares, step by step
covers: [12, 13, 14, 15, 16, 17]
difficulty: medium
minutes: 12

statement: |
  $X$ is an $n \times (\ncoef)$ matrix of full column rank, and $y$ is a vector of $n$ responses. These
  steps lead to the $\beta$ that minimises the residual sum of squares. Type `beta` for $\beta$.

mistakes:
  outer-product:
    title: Outer product for a sum of squares
    feedback: With the transpose second, this is an $n \times n$ matrix. A sum of squares is a row times a column.
  cross-term-halved:
    title: One cross term lost
    feedback: There are two cross terms. They are equal, so together they carry a factor of 2.
  gradient-assumes-symmetry:
    title: 2Aβ for a matrix that is not symmetric
    feedback: That holds only when $A$ is symmetric. In general, each of the two copies of $\beta$ gives a term.
  gradient-sign:
    title: Sign of the gradient
    feedback: The signs are reversed. The quadratic term of RSS is positive, and so is its gradient's.
  gradient-halved:
    title: Factor of 2 lost from the gradient
    feedback: This has the right root, but it is only half of the gradient.
    credit: 0.5
  inverts-x:
    title: A non-square X inverted
    feedback: Only a square matrix can be inverted, so $X^\top$ cannot be cancelled from the equations.

parts:
  - id: rss
    kind: formula
    prompt: Write RSS as a product of vectors, with no summation sign.
    hint: The vector of residuals at $\beta$ is $y - X\beta$.
    symbols: objective
    using: [X, y, beta]
    answer: (y - X beta)'(y - X beta)
    mistakes:
      outer-product: (y - X beta)(y - X beta)'
  - id: linear
    kind: formula
    prompt: >-
      Multiply RSS out into three terms: one free of $\beta$, one linear in $\beta$ and one quadratic.
      Give the linear term, with its sign.
    hint: A scalar equals its own transpose.
    symbols: objective
    using: [X, y, beta]
    answer: -2 beta'X'y
    mistakes:
      cross-term-halved: -beta'X'y
  - id: rule
    kind: formula
    prompt: Give the gradient of $\beta^\top A \beta$, for a square $A$ that need not be symmetric.
    hint: Use the product rule on the two copies of $\beta$.
    symbols: objective
    declare:
      A: matrix(n_coef, n_coef)
    using: [A, beta]
    answer: (A + A') beta
    either_way: true
    mistakes:
      gradient-assumes-symmetry: 2 A beta
  - id: gradient
    kind: formula
    prompt: Give the gradient of RSS with respect to $\beta$.
    hint: The gradient of $\beta^\top a$ is $a$, and $X^\top X$ is symmetric.
    symbols: objective
    using: [X, y, beta]
    answer: 2X'X beta - 2X'y
    either_way: true
    mistakes:
      gradient-sign: 2X'y - 2X'X beta
      gradient-halved: X'X beta - X'y
  - id: estimate
    kind: formula
    prompt: Set the gradient to zero, and solve for $\hat\beta$.
    hint: Full column rank makes $X^\top X$ invertible.
    symbols: objective
    using: [X, y]
    answer: (X'X)^-1 X'y
    mistakes:
      inverts-x: X^-1 y
      not-inverted: X'X X'y
