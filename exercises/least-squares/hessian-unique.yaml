title: The minimum is unique
covers: [9, 18]
difficulty: medium
minutes: 8

statement: |
  $X$ has full column rank. The gradient of RSS is $2X^\top X\beta - 2X^\top y$, and it is zero at $\hat\beta$.

mistakes:
  hessian-outer:
    title: XX' in the Hessian
    feedback: The Hessian has one row and one column for each coefficient.

parts:
  - id: hessian
    kind: formula
    prompt: Give the Hessian of RSS, the matrix of its second derivatives.
    hint: Differentiate the gradient, which is linear in $\beta$.
    symbols: objective
    using: [X, y, beta]
    answer: 2 X'X
    mistakes:
      hessian-outer: 2 X X'
  - id: argument
    kind: order
    points: 3
    prompt: Show that $\hat\beta$ is the only minimum.
    hint: Show that the Hessian is positive definite.
    steps:
      - id: norm
        text: For any vector $v$, $v^\top X^\top X v = \|Xv\|^2$.
      - id: rank
        text: Full column rank means that $Xv \ne 0$ whenever $v \ne 0$.
        after: []
      - text: So the Hessian is positive definite at every $\beta$.
        after: [norm, rank]
      - text: RSS is therefore strictly convex.
      - text: A stationary point of such a function is its only minimum.
    distractors:
      - text: A point where the gradient is zero is always a minimum.
        feedback: It could be a maximum or a saddle.
      - text: Every entry of $X^\top X$ is positive, since it is a sum of squares.
        feedback: Only the diagonal entries are sums of squares, and positive entries would not be enough.
  - id: deficient
    kind: choice
    prompt: Suppose instead that $X$ has more columns than rows. Which of these is true?
    hint: Then $Xv = 0$ for some $v \ne 0$. Compare RSS at $\beta$ and at $\beta + v$.
    options:
      - text: RSS has a minimum, which infinitely many $\beta$ attain.
        correct: true
      - text: RSS has no minimum, since it falls without limit.
        feedback: RSS is never negative, and the normal equations always have a solution.
      - text: RSS has several separate local minima of different heights.
        feedback: RSS is still convex, so every local minimum is a global one.
      - text: RSS has one minimiser, which must be found by iteration.
        feedback: Adding any $v$ with $Xv = 0$ gives another.
    why: >-
      The column space still has a point nearest to $y$. But now $Xv = 0$ for some $v \ne 0$, and moving
      $\beta$ along that $v$ changes no fitted value.
