title: I − H is a projector
covers: [34]
difficulty: easy
minutes: 7

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $H = X(X^\top X)^{-1}X^\top$.
  - $H^\top = H$, $HH = H$ and $HX = X$.

parts:
  - id: proof
    kind: derivation
    points: 3
    prompt: Show that $I - H$ is idempotent, that is, $(I - H)(I - H) = I - H$.
    hint: Multiply out the brackets first.
    symbols: linear-model
    goal: (I - H)(I - H) = I - H
    facts:
      - (X'X)^-1' = (X'X)^-1
      - H' = H
    moves:
      - HH = H
      - (X'X)^-1 X'X = I
    answer: |
      (I - H)(I - H) = I - H - H + HH
      = I - H - H + H
      = I - H
  - id: onto
    kind: choice
    prompt: $I - H$ is also symmetric, so it is an orthogonal projector. Onto what does it project?
    hint: What is $(I - H)X$?
    options:
      - text: The vectors that are orthogonal to every column of $X$.
        correct: true
      - text: The vectors that are linear combinations of the columns of $X$.
        feedback: That is what $H$ projects onto. $I - H$ sends these to zero.
      - text: The vectors that are linear combinations of the rows of $X$.
        feedback: Rows of $X$ do not even have $n$ entries.
      - text: The vectors that are orthogonal to the response $y$.
        feedback: $H$ does not involve $y$.
    why: $X^\top (I - H) = 0$, and any vector orthogonal to the columns is left as it is.
