title: RSS and the log-likelihood of a proposed line
covers: [12, 23]
difficulty: medium
minutes: 10
working_digits: 5

settings:
  - {x_name: Load $x$ (kg), y_name: Length $y$ (cm), story: A spring is measured under five loads, unit: cm}
  - {x_name: Parcels $x$, y_name: Time $y$ (minutes), story: Five orders are timed as they are packed, unit: minutes}

draw:
  x: sort(sample(sequence(1, 9), 5))
  beta0: integer(8, 16)
  beta1: integer(2, 5)
  sigma: choice(1.5, 2.5, 3)
  y: beta0 + beta1 x + round(normal(0.8, sigma, 5))
  best: round(residual_sum_of_squares(ols(y, x)), 1)

require: [rss - best > 1, best > 1, rss < 90]

statement: |
  {{ story }}.

  {{ table_across(x_name, x, y_name, y) }}

  The model is $y_i = \beta_0 + \beta_1 x_i + \varepsilon_i$. The errors are independent and normal, with mean 0 and
  a known standard deviation of $\sigma = {{ sigma }}$ {{ unit }}. Somebody proposes $\beta_0 = {{ beta0 }}$ and
  $\beta_1 = {{ beta1 }}$. Use natural logarithms.

steps:
  r: y - (beta0 + beta1 x)
  rss: sum(r^2)
  v: sigma^2
  constant: -(5 / 2) log(2 pi v)
  penalty: rss / (2 v)
  log_l: constant - penalty
  gain: (rss - best) / (2 v)

routes:
  two-log-likelihoods:
    gain: (constant - best / (2 v)) - log_l

mistakes:
  sum-then-square:
    title: Summed before squaring
    feedback: Square each difference first, and then add.
    replace:
      rss: sum(r)^2
  likelihood-constant-once:
    title: Normalising constant counted once
    feedback: Each of the $n$ densities brings its own constant, so the first term has a factor $n$.
    replace:
      constant: -(1 / 2) log(2 pi v)
  likelihood-half-lost:
    title: The half lost from the exponent
    feedback: RSS is divided by $2\sigma^2$, not by $\sigma^2$.
    replace:
      penalty: rss / v
      gain: (rss - best) / v
  sd-for-variance:
    title: σ in place of σ²
    feedback: You are given the standard deviation. The formula needs its square.
    replace:
      v: sigma
  common-logarithm:
    title: Logarithm to base 10
    feedback: Use the natural logarithm, which is the ln key on a calculator.
    replace:
      constant: -(5 / 2) log10(2 pi v)

parts:
  - id: form
    kind: choice
    prompt: Let $r = y - X\beta$, a column vector. Which of these is $\mathrm{RSS}$ at $\beta$?
    hint: Check the size of each product.
    options:
      - text: $r^\top r$
        correct: true
      - text: $r r^\top$
        feedback: This outer product is a 5×5 matrix, not a number.
      - text: $\sqrt{r^\top r}$
        feedback: This is the length of $r$. RSS is its squared length.
      - text: $r^\top r / n$
        feedback: This is the mean of the squares, not their sum.
    why: A row times a column is a number, and $r^\top r = \sum_i r_i^2$.
  - id: rss
    kind: number
    prompt: Find $\mathrm{RSS}$ for the proposed line.
    hint: Subtract the line's height from each response.
    answer: (y - design(x) [beta0, beta1])' (y - design(x) [beta0, beta1])
    mistakes: [sum-then-square]
  - id: log_l
    kind: number
    statistic: log-likelihood
    points: 2
    prompt: Find the log-likelihood of the proposed line, with all its constants.
    hint: Add up the logarithms of five normal densities.
    answer: sum(log(exp(-r^2 / (2 sigma^2)) / (sigma sqrt(2 pi))))
    mistakes: [likelihood-constant-once, likelihood-half-lost, sd-for-variance, common-logarithm]
  - id: gain
    kind: number
    prompt: >-
      The RSS of the least squares line rounds to {{ best }}. Using this figure and the same $\sigma$, find that
      line's log-likelihood minus the proposed line's.
    hint: One of the two terms is the same for both lines.
    mistakes: [likelihood-half-lost, sd-for-variance]
