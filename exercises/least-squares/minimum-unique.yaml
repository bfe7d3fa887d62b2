title: The least squares minimum is unique
covers: [18]
difficulty: hard
minutes: 12

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $\mathrm{RSS}(\beta) = (y - X\beta)^\top(y - X\beta)$ and $\hat\beta = (X^\top X)^{-1}X^\top
    y$.
  - $e = y - X\hat\beta$, and $X^\top e = 0$.
  - Full column rank means that $Xv \ne 0$ whenever $v \ne 0$.

parts:
  - id: proof
    kind: derivation
    points: 4
    prompt: >-
      Show that $\mathrm{RSS}(\beta) > \mathrm{RSS}(\hat\beta)$ for every $\beta \ne \hat\beta$.
    hint: Add and subtract $X\hat\beta$, and multiply out.
    symbols: objective
    declare:
      yhat: X betahat
      e: y - X betahat
    goal: RSS(beta) > RSS(betahat)
    moves:
      - X'e = 0
      - (X'X)^-1 X'X = I
      - X'X betahat = X'y
    answer: |
      Let d = betahat - beta, so that y - X beta = e + Xd.
      RSS(beta) = e'e + 2 d'X'e + d'X'Xd
      = RSS(betahat) + ||Xd||^2
      Xd != 0 by full column rank, so RSS(beta) > RSS(betahat)
