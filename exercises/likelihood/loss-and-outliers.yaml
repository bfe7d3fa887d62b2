title: Loss functions, error laws and an outlier
covers: [27, 28]
difficulty: medium
minutes: 8

settings:
  - {story: A commuter times the same journey on five days, unit: minutes}
  - {story: A laboratory measures the nitrate in one well five times, unit: mg per litre}

draw:
  usual: integer(20, 40) + sample(sequence(0, 8), 4)
  y: sample(join(usual, max(usual) + integer(18, 35)))
  shift: integer(6, 20)

statement: |
  {{ story }}, in {{ unit }}: {{ y }}.

  The model has only an intercept: $y_i = \beta_0 + \varepsilon_i$, with independent errors that share one distribution.

steps:
  normal_fit: mean(y)
  laplace_fit: median(y)
  moves: "[shift / 5, 0]"

mistakes:
  median-for-mean:
    title: Absolute loss with normal errors
    feedback: This is the median, which minimises absolute loss. The normal density has a square in its exponent.
    replace:
      normal_fit: median(y)
  mle-always-least-squares:
    title: Maximum likelihood taken to be least squares
    feedback: Least squares is maximum likelihood for normal errors. This density leads to a sum of absolute values.
    replace:
      laplace_fit: mean(y)
      moves: "[shift / 5, shift / 5]"
  pulls-reversed:
    title: The two losses swapped
    feedback: It is squared loss that follows an outlier. Absolute loss notices only which side it lies on.
    replace:
      moves: "[0, shift / 5]"

parts:
  - id: normal_fit
    kind: number
    unit: '{{ unit }}'
    prompt: Find the maximum likelihood estimate of $\beta_0$ if the errors are normal with mean 0.
    hint: Take the logarithm of the likelihood. Which sum must be made small?
    answer: coef(least_squares(columns(ones(5)), y))[1]
    mistakes: [median-for-mean]
  - id: laplace_fit
    kind: number
    unit: '{{ unit }}'
    prompt: >-
      Find it if the errors have the Laplace density $\exp(-|\varepsilon|/a)/(2a)$, for some $a > 0$.
    hint: As $\beta_0$ rises, each distance to a value below it grows, and each distance to a value above it shrinks.
    answer: sort(y)[3]
    mistakes: [mle-always-least-squares]
  - id: moves
    kind: vector
    unit: '{{ unit }}'
    names: [normal | mean, Laplace | median]
    prompt: >-
      Suppose that the largest value were higher by {{ shift }}. By how much would each estimate rise?
      Give the normal case first, and then the Laplace.
    hint: Does the middle of the sorted values change?
    mistakes: [pulls-reversed, mle-always-least-squares]
  - id: pull
    kind: choice
    prompt: >-
      Three estimates minimise the sums of the absolute, squared and fourth-power residuals. Which list
      orders these losses from the least to the most pulled by the outlier?
    hint: What does doubling a residual do to its cost under each loss?
    options:
      - text: Absolute, squared, fourth-power
        correct: true
      - text: Fourth-power, squared, absolute
        feedback: This is reversed. A loss that charges more for a large residual moves the fit further to shrink it.
      - text: Squared, absolute, fourth-power
        feedback: Squared loss charges more for a large residual than absolute loss does, so it is pulled more.
      - text: Absolute, fourth-power, squared
        feedback: A fourth power grows faster than a square, so the outlier dominates it even more.
    why: >-
      Doubling a residual multiplies its cost by 2, 4 and 16 under the three losses. The faster the cost
      grows, the further the fit moves towards the outlier.
