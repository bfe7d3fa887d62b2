title: The leave-one-out identity
covers: [57]
difficulty: hard
minutes: 15

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - Row $i$ of $X$, written as a column, is $x_i$. Also $\hat\beta = (X^\top X)^{-1}X^\top y$,
    $e_i = y_i - x_i^\top\hat\beta$ and $h_{ii} = x_i^\top(X^\top X)^{-1}x_i < 1$.
  - $\hat\beta_{(i)}$ is the estimate without observation $i$, so $(X^\top X - x_i
    x_i^\top)\hat\beta_{(i)} = X^\top y - x_i y_i$. Type it as `betahat_(i)`.
  - $(X^\top X - x_i x_i^\top)^{-1} = (X^\top X)^{-1} + (X^\top X)^{-1}x_i x_i^\top(X^\top
    X)^{-1}/(1 - h_{ii})$.

parts:
  - id: proof
    kind: derivation
    points: 4
    prompt: Show that $y_i - x_i^\top\hat\beta_{(i)} = e_i/(1 - h_{ii})$.
    hint: Find $x_i^\top\hat\beta_{(i)}$ in terms of $\hat\beta$ and $h_{ii}$.
    symbols: linear-model
    declare:
      betahat_(i): (X'X - x_i x_i')^-1 (X'y - x_i y_i)
    goal: y_i - x_i'betahat_(i) = e_i / (1 - h_ii)
    facts:
      - (X'X - x_i x_i') betahat_(i) = X'y - x_i y_i
      - (X'X - x_i x_i')^-1 = (X'X)^-1 + (X'X)^-1 x_i x_i'(X'X)^-1 / (1 - h_ii)
    answer: |
      Let d_i = y_i - x_i'betahat_(i).
      X'X betahat_(i) = X'y - x_i d_i
      betahat_(i) = betahat - (X'X)^-1 x_i d_i
      d_i = y_i - x_i'betahat + h_ii d_i = e_i + h_ii d_i
      so d_i = e_i / (1 - h_ii)
