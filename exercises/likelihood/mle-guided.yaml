title: From the normal density to least squares, step by step
covers: [21, 22, 23, 24]
difficulty: medium
minutes: 12

statement: |
  The $n$ responses follow $y_i = x_i^\top\beta + \varepsilon_i$, where the errors are independent and normal
  with mean 0 and a known variance $\sigma^2$. Write $\mathrm{RSS} = \sum_i (y_i - x_i^\top\beta)^2$.

mistakes:
  density-no-mean:
    title: Density with the wrong mean
    feedback: The density of $y_i$ is centred on its own mean $x_i^\top\beta$.
  likelihood-constant-once:
    title: Normalising constant counted once
    feedback: Each of the $n$ densities brings its own constant, so the constant is raised to the power $n$.
  likelihood-half-lost:
    title: The half lost from the exponent
    feedback: The exponent of a normal density is divided by $2\sigma^2$, not by $\sigma^2$.

parts:
  - id: density
    kind: formula
    prompt: Write the density of $y_i$.
    hint: A normal density has a constant with a square root, and an exponential.
    symbols: objective
    declare:
      y_i: row(y)
    using: [y_i, x_i, beta, sigma]
    answer: exp(-(y_i - x_i'beta)^2 / (2 sigma^2)) / sqrt(2 pi sigma^2)
    mistakes:
      density-no-mean: exp(-y_i^2 / (2 sigma^2)) / sqrt(2 pi sigma^2)
      likelihood-half-lost: exp(-(y_i - x_i'beta)^2 / sigma^2) / sqrt(2 pi sigma^2)
  - id: combine
    kind: choice
    prompt: How do the $n$ densities make the likelihood?
    hint: Think of the chance that several things all happen.
    options:
      - text: They are multiplied, because the errors are independent.
        correct: true
      - text: They are added, because the errors are independent.
        feedback: It is their logarithms that are added.
      - text: They are multiplied, because the errors have equal variance.
        feedback: Densities with unequal variances multiply just as well.
      - text: They are averaged, because the errors have equal variance.
        feedback: The likelihood is the joint density, not an average.
    why: The joint density of independent variables is the product of their densities.
  - id: log_likelihood
    kind: formula
    points: 2
    prompt: Write the logarithm of the likelihood in terms of RSS, with all its constants.
    hint: The logarithm turns the product into a sum of $n$ terms.
    symbols: objective
    using: [n, sigma, RSS]
    answer: -(n/2) log(2 pi sigma^2) - RSS / (2 sigma^2)
    mistakes:
      likelihood-constant-once: -(1/2) log(2 pi sigma^2) - RSS / (2 sigma^2)
      likelihood-half-lost: -(n/2) log(2 pi sigma^2) - RSS / sigma^2
  - id: finish
    kind: order
    prompt: Complete the argument.
    hint: Go from the likelihood to RSS, one change at a time.
    steps:
      - id: increasing
        text: The logarithm is increasing, so $L$ is largest where $\log L$ is largest.
      - text: A term of $\log L$ is free of $\beta$, so dropping it leaves the best $\beta$ unchanged.
        after: []
      - id: remainder
        text: What then remains is RSS times a negative constant.
      - text: Hence $L$ is largest exactly where RSS is smallest.
        after: [increasing, remainder]
    distractors:
      - text: The logarithm is decreasing, so $L$ is largest where $\log L$ is smallest.
        feedback: The logarithm is increasing.
      - text: RSS is free of $\beta$, so dropping it leaves the best $\beta$ unchanged.
        feedback: RSS is the only place where $\beta$ appears.
