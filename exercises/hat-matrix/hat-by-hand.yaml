title: A small hat matrix in numbers
covers: [29, 30, 33, 34, 35, 36]
difficulty: hard
minutes: 20
digits: 5
working_digits: 7

settings:
  - {story: "A dairy measured the firmness $y$ (newtons) of four soft cheeses", predictor: "the departure from the usual ripening time, in weeks"}
  - {story: "A shop counted its sales $y$ of kettles in four weeks", predictor: "the departure from the usual price, in pounds"}

draw:
  x: sort(column(easy_predictors(4, 1), 1))
  y: round(integer(10, 16) - uniform(0.8, 1.6) x + normal(0, 2, 4))
  model: ols(y, x)
  C: round(xtx_inverse(model), 4)

require: [min(y) > 0, e'e > 1]

statement: |
  {{ story }}. Here $x$ is {{ predictor }}.

  {{ table_across("$x$", x, "$y$", y) }}

  A line is fitted by least squares. The columns of $X$ are the ones and then $x$, and

  $$(X^\top X)^{-1} = {{ C }}.$$

steps:
  X: columns(1, x)
  XC: X C
  H: XC X'
  y_hat: H y
  e: y - y_hat
  products: "[y_hat'e, y'e]"
  trace_rank: "[tr(H), n_columns(X)]"

routes:
  by-coefficients:
    y_hat: X (C (X'y))

mistakes:
  hat-wrong-order:
    title: Factors of the hat matrix out of order
    feedback: This is $(X^\top X)^{-1}X^\top X$, an identity with one row for each coefficient. $H$ has one for each observation.
    replace:
      H: identity(2)
  hat-is-identity:
    title: H cancelled to the identity
    feedback: $X$ is not square, so $(X^\top X)^{-1}$ does not split into two inverses that cancel.
    replace:
      H: identity(4)
  estimate-for-fitted:
    title: The estimate in place of the fitted values
    feedback: This is $\hat\beta$. The fitted values are $X\hat\beta$, or $Hy$, with one entry for each observation.
    replace:
      y_hat: C (X'y)
  fitted-minus-observed:
    replace:
      e: -e
  response-orthogonal:
    title: Residuals taken as orthogonal to y
    feedback: The residuals are orthogonal to the fitted values. Since $y = \hat y + e$, the product $y^\top e$ is $e^\top e$.
    replace:
      products: "[0, 0]"
  rank-is-n:
    title: Rank taken as n
    feedback: $H$ has a row for each observation, but its columns span only the column space of $X$.
    replace:
      trace_rank: "[tr(H), 4]"
  slopes-only:
    title: Only the slope counted
    feedback: The column of ones counts too.
    replace:
      trace_rank: "[1, 1]"

parts:
  - id: H
    kind: matrix
    points: 3
    prompt: Find the hat matrix $H$.
    hint: First find $X(X^\top X)^{-1}$. The final matrix is symmetric, which saves work.
    answer: hat_matrix(model)
    mistakes: [hat-wrong-order, hat-is-identity]
  - id: trace_rank
    kind: vector
    names: [trace | tr(H) | tr, rank | rk(H)]
    prompt: Give the trace of $H$, and then its rank.
    hint: For a projection, one of these tells you the other.
    answer: "[sum(leverage(model)), n_coef(model)]"
    mistakes: [rank-is-n, slopes-only]
  - id: y_hat
    kind: vector
    prompt: Find the fitted values $\hat y$.
    hint: You do not need the coefficients.
    answer: fitted(model)
    mistakes: [estimate-for-fitted]
  - id: e
    kind: vector
    prompt: Find the residuals $e$.
    hint: They are $(I - H)y$.
    answer: residuals(model)
    mistakes: [fitted-minus-observed]
  - id: products
    kind: vector
    prompt: Give $\hat y^\top e$, and then $y^\top e$.
    hint: Write $y$ as $\hat y + e$.
    mistakes: [response-orthogonal]
  - id: geometry
    kind: choice
    prompt: Which of these describes the vector of fitted values?
    hint: It has four entries, and equals $X\hat\beta$.
    options:
      - text: The point nearest to $y$ in the column space of $X$
        correct: true
      - text: The point nearest to $y$ in the row space of $X$
        feedback: The rows of $X$ have two entries and $y$ has four, so they lie in different spaces.
      - text: The part of $y$ orthogonal to the column space of $X$
        feedback: That is the vector of residuals.
      - text: The product $H\hat\beta$, in the column space of $X$
        feedback: $H$ has four columns and $\hat\beta$ has two entries, so this product does not exist. $H$ acts on $y$.
    why: >-
      The vectors $X\beta$ make up the column space, and least squares picks the one nearest to $y$.
      That is the orthogonal projection $Hy$.
