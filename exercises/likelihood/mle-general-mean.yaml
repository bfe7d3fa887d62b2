title: Maximum likelihood with a mean that is not linear
covers: [100]
difficulty: medium
minutes: 8

statement: |
  The responses follow $y_i = f(x_i; \theta) + \varepsilon_i$, where $f$ is any known function, such as
  $\theta_1 e^{-\theta_2 x}$. The errors are independent and normal with mean 0 and variance $\sigma^2$.

parts:
  - id: argument
    kind: order
    points: 3
    prompt: Show that the maximum likelihood estimate of $\theta$ is the least squares estimate.
    hint: Start from the distribution of one response.
    steps:
      - text: Each $y_i$ is normal with mean $f(x_i; \theta)$ and variance $\sigma^2$.
      - text: The likelihood is the product of these $n$ normal densities.
      - text: Its logarithm is $-\frac{n}{2}\log(2\pi\sigma^2) - \frac{1}{2\sigma^2}\sum_i (y_i - f(x_i; \theta))^2$.
      - text: In this expression $\theta$ appears only in the sum, whose coefficient is negative.
      - text: So the likelihood is largest at the $\theta$ that makes the sum of squares smallest.
    distractors:
      - text: Each $y_i$ is normal with mean $\bar y$ and variance $\sigma^2$.
        feedback: Each response has its own mean.
      - text: The likelihood is the sum of these $n$ normal densities.
        feedback: Independent densities multiply.
      - text: Setting the gradient to zero gives $\hat\theta = (X^\top X)^{-1}X^\top y$.
        feedback: That formula needs a mean that is linear in the parameters.
  - id: needs
    kind: choice
    several: true
    prompt: Which assumptions does the argument use?
    hint: Go through the steps, and ask what each relies on.
    options:
      - {text: The errors are normal., correct: true}
      - {text: The errors are independent., correct: true}
      - {text: The errors have equal variance., correct: true}
      - text: The mean is linear in $\theta$.
        feedback: The form of $f$ was never used. Linearity only gives a closed formula.
      - text: The predictor is normally distributed.
        feedback: The $x_i$ are treated as fixed.
    why: Normality gives the squares, independence the sum, and equal variance the equal weights.
  - id: explain
    kind: essay
    points: 2
    prompt: Suppose instead that error $i$ has its own known variance $\sigma_i^2$. What does maximum likelihood minimise now, and why is that sensible?
    rubric:
      - Says that each squared residual is divided by its own variance, which is weighted least squares.
      - Explains that a noisier observation says less about the mean, and so should count for less.
    answer: >-
      Each term of the log-likelihood now has its own variance in the denominator, so the estimate
      minimises the sum of squared residuals, each divided by its variance. This is weighted least
      squares. A noisy observation is expected to miss by more, so its miss should count for less.
