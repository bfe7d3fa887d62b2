title: Fill the gaps in a statsmodels summary
covers: [67, 73, 74, 86, 101]
difficulty: medium
minutes: 14
working_digits: 6

settings:
  - story: The weekly takings of some cafés (euros) are regressed on customers' ratings of six features, each out of 10.
    response: takings
  - story: The nightly price of some hotel suites (euros) is regressed on guests' ratings of six features, each out of 10.
    response: price

draw:
  n: integer(19, 30)
  terms: '["Intercept", "decor", "service", "food", "quiet", "view", "comfort"]'
  Z: normal(6, 1.3, n, 6)
  s: if(response == "price", uniform(50, 80), uniform(200, 350))
  places: sample(sequence(2, 7))
  lucky: places[1]
  i: places[2]
  j: places[3]
  k: places[4]
  aimed: join(uniform(2.27, 2.6), uniform(0.3, 0.85, 5) sign(normal(0, 1, 5)))[order(places)]
  slopes: aimed s sqrt(without(diag(xtx_inverse(design(Z))), 1))
  signal: Z slopes
  model: ols(7 s + signal - mean(signal) + scatter(s, Z), Z)
  errors: round(se(model), 3)
  ratios: round(t_values(model), 3)
  b: round(ratios errors, 4)
  lower: round(b - t_quantile(0.975, n - 7) errors, 3)
  upper: round(b + t_quantile(0.975, n - 7) errors, 3)
  overall: round(overall_p_value(model), 3)

require: [overall > 0.1, 'p_values(model)[lucky] < 0.045']

statement: |
  {{ story }} Four entries of this extract from the output have been replaced by letters.

  ```
  Dep. Variable:       {{ response }}
  No. Observations:    {{ n }}
  Df Residuals:        [a]
  Df Model:            6
  F-statistic:         {{ fixed(f_statistic(model), 3) }}
  Prob (F-statistic):  {{ fixed(overall, 3) }}

  {{ printout("", terms, "coef", hide(fixed(b, 4), i, "[b]"), "std err", fixed(errors, 3), "t", hide(fixed(ratios, 3), j, "[c]"), "P>|t|", fixed(p_values(model), 3), "[0.025", fixed(lower, 3), "0.975]", hide(fixed(upper, 3), k, "[d]")) }}
  ```

steps:
  df: n - 7
  estimate: ratios[i] errors[i]
  t_value: b[j] / errors[j]
  t: t_quantile(0.975, df)
  end: b[k] + t errors[k]

routes:
  from the printed limits:
    estimate: (lower[i] + upper[i]) / 2
    end: 2 b[k] - lower[k]

mistakes:
  ratio-inverted:
    title: t ratio upside down
    feedback: The $t$ value is the estimate divided by its standard error.
    replace:
      estimate: errors[i] / ratios[i]
      t_value: errors[j] / b[j]
  z-for-t:
    replace:
      t: normal_quantile(0.975)
  one-sided-quantile:
    replace:
      t: t_quantile(0.95, df)
  all-slopes-nonzero:
    title: Alternative taken to be that every slope is nonzero
    feedback: The null fails as soon as one slope differs from zero.
  one-small-p:
    title: One small p-value read as overall significance
    feedback: Among several tests, one small p-value often turns up by chance.

parts:
  - id: a
    step: df
    kind: number
    statistic: df
    prompt: Find [a].
    hint: '`Df Model` counts only the slopes.'
    answer: df_resid(model)
    mistakes: [df-forgets-intercept, df-n-minus-1]
  - id: b
    step: estimate
    kind: number
    statistic: estimate
    names: ['{{ terms[i] }}']
    prompt: Find [b].
    hint: Use the standard error and the $t$ value, or the two limits.
    mistakes: [ratio-inverted]
  - id: c
    step: t_value
    kind: number
    statistic: t
    names: ['{{ terms[j] }}']
    prompt: Find [c].
    hint: How many standard errors does the estimate lie from zero, and on which side?
    mistakes: [ratio-inverted]
  - id: d
    step: end
    kind: number
    prompt: Find [d].
    hint: The last two columns are the ends of a 95% confidence interval.
    mistakes: [z-for-t, one-sided-quantile]
    near_misses: [df-forgets-intercept, df-n-minus-1]
  - id: hypotheses
    kind: choice
    prompt: Which hypotheses does `Prob (F-statistic)` refer to?
    hint: The test compares this model with one that has no predictors.
    options:
      - text: 'Null: all six slopes are zero. Alternative: at least one is not.'
        correct: true
      - text: 'Null: all six slopes are zero. Alternative: none of them is.'
        mistake: all-slopes-nonzero
        feedback: One nonzero slope is enough to make the null false.
      - text: 'Null: all seven coefficients are zero. Alternative: at least one is not.'
        feedback: The intercept is left free under the null.
      - text: 'Null: at least one slope is zero. Alternative: none of them is.'
        feedback: The null is that the predictors do nothing at all, so it sets every slope to zero.
    why: The null model keeps only the intercept, and the alternative is any departure from it.
  - id: verdict
    kind: choice
    prompt: >-
      No feature was singled out in advance. At the 5% level, do the data show that the ratings are
      related to the response?
    hint: How many chances were there for a p-value to fall below 0.05?
    options:
      - text: No. The joint test does not reject, and one of six $t$ tests may do so by chance.
        correct: true
      - text: Yes. The p-value of {{ terms[lucky] }} is below 0.05, and one significant slope is enough.
        mistake: one-small-p
        feedback: Picking the smallest of six p-values rejects a true null far more often than 5% of the time.
      - text: No. That would need each one of the six slopes to have a p-value below 0.05.
        mistake: all-slopes-nonzero
        feedback: The joint test can reject when few of the $t$ tests do, or even none.
      - text: Yes. The $F$ statistic is greater than zero, so the ratings explain some of the variation.
        feedback: $F$ is positive for unrelated predictors too. Its p-value says whether it is unusually large.
    why: >-
      The $F$ test keeps the level at 5% for all slopes together, and its p-value is {{ overall }}. With no
      real effects, six independent $t$ tests would give at least one rejection with probability
      $1 - 0.95^6 = 0.26$.
