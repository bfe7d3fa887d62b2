title: The partial F test for one predictor
covers: [88]
difficulty: medium
minutes: 11

settings:
  - story: The resale price of some tractors (thousand euros)
    others: engine power, weight
    last: age
  - story: The lung capacity of some adults (decilitres)
    others: height, age
    last: years of smoking

draw:
  n: integer(13, 26)
  RSS: round((n - 4) uniform(8, 25), 1)
  RSS_without: round(RSS (1 + uniform(1.5, 3.4)^2 / (n - 4)), 1)
  SST: round(RSS_without uniform(2.5, 4), 1)
  b: round(-uniform(0.3, 0.9), 2)

require: [abs(abs(t_value) - t) > 0.08]

statement: |
  {{ story }} is regressed on {{ others }} and {{ last }}, with an intercept and {{ n }} observations. The
  errors are independent and normal with equal variance. The total sum of squares about the mean is {{ SST }}.

  This model has $\mathrm{RSS} = {{ RSS }}$, and its estimated coefficient of {{ last }} is ${{ b }}$.
  Refitted without {{ last }}, it has $\mathrm{RSS} = {{ RSS_without }}$.

steps:
  df: n - 4
  MSE: RSS / df
  F: (RSS_without - RSS) / MSE
  t_value: -sqrt(F)
  t: t_quantile(0.975, df)

routes:
  from the two regression sums of squares:
    F: ((SST - RSS) - (SST - RSS_without)) / MSE
  from the two R squared:
    F: ((1 - RSS / SST) - (1 - RSS_without / SST)) / ((1 - (1 - RSS / SST)) / df)

mistakes:
  overall-for-partial:
    title: Overall F in place of the partial F
    feedback: This uses the overall $F$, which tests all three slopes. Compare the fits with and without the one predictor.
    replace:
      F: ((SST - RSS) / 3) / MSE
  reduced-denominator:
    title: Error variance taken from the smaller model
    feedback: The denominator is the residual mean square of the larger model, which is valid whether or not the null holds.
    replace:
      MSE: RSS_without / (df + 1)
  sign-lost:
    title: Sign of t lost
    feedback: $F$ gives only the size of $t$. Its sign is that of the estimate.
    replace:
      t_value: sqrt(F)
  no-square-root:
    feedback: For one coefficient $F = t^2$, so take the square root.
    replace:
      t_value: -F

parts:
  - id: df
    kind: number
    statistic: df
    prompt: How many denominator degrees of freedom has the partial $F$ test for dropping {{ last }}?
    hint: The denominator comes from the larger model.
    mistakes: [df-forgets-intercept, df-n-minus-1]
  - id: partial
    step: F
    kind: number
    statistic: F
    points: 2
    prompt: Find its $F$ statistic.
    hint: Compare the rise in RSS, per coefficient dropped, with an estimate of $\sigma^2$.
    mistakes: [overall-for-partial, reduced-denominator, df-forgets-intercept]
  - id: t_value
    kind: number
    statistic: t
    prompt: Find the $t$ statistic of {{ last }} in the larger model.
    hint: The two tests have the same null and always give the same p-value.
    mistakes: [overall-for-partial, sign-lost, no-square-root]
  - id: reject
    kind: boolean
    prompt: At the 5% level, the partial $F$ test rejects the smaller model.
    hint: A $t$ table is enough.
    answer: f_p_value(F, 1, df) < 0.05
    why: >-
      It agrees with the two-sided $t$ test. Here $|t| = {{ abs(t_value) }}$, and the critical value on
      {{ df }} degrees of freedom is {{ t }}.
