title: Maximum likelihood is least squares
covers: [21, 22, 23, 24]
difficulty: hard
minutes: 15

statement: |
  You may use the following.

  - $X$ is a fixed $n \times (\ncoef)$ matrix of full column rank, with $n > \ncoef$.
  - $y = X\beta + \varepsilon$, where the errors are independent and normal with mean 0 and
    variance $\sigma^2$.
  - $L$ names the likelihood of $\beta$, for a fixed $\sigma > 0$.
  - $\mathrm{RSS}(\beta) = (y - X\beta)^\top (y - X\beta) = \sum_i (y_i - x_i^\top \beta)^2$,
    which is minimised by $\hat\beta = (X^\top X)^{-1}X^\top y$.

parts:
  - id: proof
    kind: derivation
    points: 4
    prompt: Write down $L$ or its logarithm, and show that the $\beta$ that maximises $L$ also minimises RSS.
    hint: Multiply the normal densities, take the logarithm, and drop what is free of $\beta$. `mle-guided` takes you through it.
    symbols: objective
    declare:
      L(beta): (2 pi sigma^2)^(-n/2) exp(-RSS / (2 sigma^2))
      l(beta): log(L)
      beta_MLE: betahat
    goal: argmax L = argmin RSS
    optimum:
      minimise: RSS
      over: beta
      at: (X'X)^-1 X'y
      may_mean:
        L: [log(L), -log(L)]
        l: [L, -log(L)]
    answer: |
      L = prod_i 1/sqrt(2 pi sigma^2) exp(-(y_i - x_i' beta)^2 / (2 sigma^2))
      log L = -(n/2) log(2 pi sigma^2) - RSS / (2 sigma^2)
      argmax L = argmax log L
      = argmax -RSS / (2 sigma^2)
      = argmin RSS
  - id: constants
    kind: choice
    prompt: Why may a term of $\log L$ be dropped when maximising over $\beta$?
    hint: What does adding the same number to every value do to the place of the largest?
    options:
      - text: It is the same for every $\beta$, so it moves the graph but not its peak.
        correct: true
      - text: It is small beside the other terms once the sample is large enough.
        feedback: The dropped term grows with $n$. Its size does not matter.
      - text: It has expected value zero when the errors have mean zero.
        feedback: Nothing is averaged here; the data are fixed.
      - text: It vanishes at the $\beta$ where the likelihood is largest.
        feedback: It does not involve $\beta$ at all, and it is not zero.
    why: Adding a constant changes the height of a function, not where it is largest.
  - id: sign
    kind: choice
    prompt: Why does the maximum turn into a minimum?
    hint: Look at what multiplies RSS.
    options:
      - text: RSS enters $\log L$ with a negative coefficient.
        correct: true
      - text: Taking the logarithm reverses the order of values.
        feedback: The logarithm is increasing, so it keeps the order.
      - text: The likelihood is a product of numbers below one.
        feedback: A density can exceed one, and this does not affect the direction.
      - text: RSS is a sum of squares, so it cannot be negative.
        feedback: That is true, but it says nothing about the direction.
    why: The coefficient is $-1/(2\sigma^2)$, so $\log L$ rises exactly when RSS falls.
