title: Complete an ANOVA table and test the regression
covers: [83, 86, 87]
difficulty: medium
minutes: 12

settings:
  - story: The ozone level on some summer days (µg per m³)
    things: weather measurements
  - story: The shelf life of some cheeses (days)
    things: chemical measurements

draw:
  n: integer(15, 28)
  slopes: integer(2, 5)
  strong: choice(0, 1)
  critical: round(f_quantile(0.95, slopes, n - slopes - 1), 2)
  RSS: round((n - slopes - 1) uniform(20, 70), 1)
  aimed: critical if(strong, uniform(1.15, 2.2), uniform(0.45, 0.85))
  SST: round(RSS (1 + aimed slopes / (n - slopes - 1)), 1)

keep: [strong]

statement: |
  {{ story }} is regressed on {{ slopes }} {{ things }}, with an intercept and {{ n }} observations.
  The errors are independent and normal with equal variance.

  | Source | Degrees of freedom | Sum of squares | Mean square | $F$ |
  |:--|--:|--:|--:|--:|
  | Regression | [a] | [c] | [d] | [f] |
  | Residual | [b] | {{ RSS }} | [e] | |
  | Total, about the mean | {{ n - 1 }} | {{ SST }} | | |

steps:
  df_regression: slopes
  df: n - slopes - 1
  explained: SST - RSS
  MSR: explained / df_regression
  MSE: RSS / df
  F: MSR / MSE

mistakes:
  intercept-counted:
    title: Intercept counted in the regression degrees of freedom
    feedback: The regression has one degree of freedom for each slope, and none for the intercept.
    replace:
      df_regression: slopes + 1
  sums-added:
    title: Residual sum of squares added to the total
    feedback: The total is the sum of the two rows above it, so subtract.
    replace:
      explained: SST + RSS
  ratio-of-sums:
    title: Sums of squares in place of mean squares
    feedback: Divide each sum of squares by its degrees of freedom before taking the ratio.
    replace:
      F: explained / RSS
  f-inverted:
    title: F upside down
    feedback: The regression mean square goes on top.
    replace:
      F: MSE / MSR
  all-slopes-nonzero:
    title: Alternative taken to be that every slope is nonzero
    feedback: The null fails as soon as one slope differs from zero.

parts:
  - id: a
    step: df_regression
    kind: number
    statistic: df-model
    points: 0.5
    prompt: Find [a].
    hint: How many more coefficients has this model than one with only a mean?
    mistakes: [intercept-counted]
  - id: b
    step: df
    kind: number
    statistic: df
    points: 0.5
    prompt: Find [b].
    hint: The degrees of freedom add up to the total.
    mistakes: [df-forgets-intercept, df-n-minus-1]
  - id: c
    step: explained
    kind: number
    prompt: Find [c].
    hint: The sums of squares add up too.
    mistakes: [sums-added]
  - id: d
    step: MSR
    kind: number
    prompt: Find [d].
    hint: Use the two entries to its left.
    mistakes: [intercept-counted]
  - id: e
    step: MSE
    kind: number
    prompt: Find [e].
    hint: This is the usual estimate of $\sigma^2$.
    mistakes: [df-forgets-intercept]
  - id: f
    step: F
    kind: number
    statistic: F
    prompt: Find [f].
    hint: Compare the two mean squares.
    mistakes: [ratio-of-sums, f-inverted, intercept-counted]
  - id: distribution
    kind: choice
    prompt: What is the null distribution of [f]? The numerator's degrees of freedom come first.
    hint: Each mean square brings the degrees of freedom of its own row.
    options:
      - text: $F$ on [a] and [b] degrees of freedom
        correct: true
      - text: $F$ on [b] and [a] degrees of freedom
        feedback: These are swapped. The numerator is the regression mean square.
      - text: $F$ on [a] and {{ n - 1 }} degrees of freedom
        feedback: The denominator is the residual mean square, not the total one.
    why: The numerator has {{ slopes }} degrees of freedom and the denominator {{ df }}.
  - id: conclusion
    kind: choice
    prompt: The 0.95 quantile of the null distribution is {{ critical }}. What does the test at the 5% level conclude?
    hint: State the null and its opposite, and then see which values of $F$ speak against the null.
    options:
      - text: There is evidence that at least one slope is not zero.
        correct: F > critical
        feedback: That needs $F$ to exceed the quantile, and it does not.
      - text: There is evidence that every one of the slopes differs from zero.
        mistake: all-slopes-nonzero
        feedback: Even a rejection says only that some slope is not zero.
      - text: There is too little evidence that any slope is not zero.
        correct: F <= critical
        feedback: $F$ exceeds the quantile, and large values reject.
      - text: There is evidence that every slope is exactly zero.
        feedback: A test can fail to reject its null, but cannot establish it.
    why: >-
      The null is that every slope is zero, and the alternative that at least one is not. Here
      $F = {{ F }}$ is {{ if(F > critical, "above", "below") }} {{ critical }}, so the null is
      {{ if(F > critical, "rejected", "not rejected") }}.
