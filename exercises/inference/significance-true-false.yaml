title: True or false, on significance
covers: [81, 86, 101, 102, 103]
difficulty: easy
minutes: 6

draw:
  p_value: choice(0.003, 0.008, 0.02, 0.03, 0.04, 0.07, 0.08, 0.12, 0.26, 0.41)

statement: |
  A linear model with an intercept and several predictors is fitted by least squares, and its errors
  are independent and normal with equal variance. Say whether each statement is true or false.

statements:
  - claim: A p-value is a probability that is computed on the assumption that the null is true.
    twin: A p-value is the probability that the null is true, given the data that were observed.
    why: It is the chance, under the null, of a statistic at least as extreme as the one seen.
  - claim: A slope with a p-value below 0.001 can be too small to matter in practice.
    twin: A slope with a p-value below 0.001 is large enough to matter in practice.
    why: With enough data a tiny real effect is significant. Its size decides whether it matters.
  - claim: If a slope is truly zero, a 5% test rejects it 5% of the time, however large the sample.
    twin: If a slope is truly zero, a 5% test rejects it more and more often as the sample grows.
    why: Under a true null the rejection rate stays at the level. Only real effects gain from more data.
  - claim: A slope that is not significant may still be large.
    twin: A slope that is not significant must be near zero.
    why: A wide interval holds both zero and large values. Lack of evidence is not evidence of no effect.
  - claim: Rejecting the overall $F$ test's null is evidence that at least one slope is not zero.
    twin: Rejecting the overall $F$ test's null is evidence that none of the slopes is zero.
    why: The null says that all the slopes are zero, so the alternative is that at least one is not.
  - claim: Among 40 useless predictors, about two are expected to be significant at 5%.
    twin: Among 40 predictors, two that are significant at 5% show that not all are useless.
    why: Each test of a true null rejects 5% of the time. That is why the overall $F$ test is used.
  - claim: Over repeated samples, 95% of the 95% intervals for a slope cover its true value.
    twin: Over repeated samples, 95% of the estimates of a slope fall in today's 95% interval.
    why: The level is the share of such intervals that cover the fixed, true value.
  - claim: If a slope's two-sided p-value is {{ p_value }}, its 95% confidence interval leaves out zero.
    twin: If a slope's two-sided p-value is {{ p_value }}, its 95% confidence interval contains zero.
    holds: p_value < 0.05
    why: The 95% interval leaves out zero exactly when the two-sided p-value is below 0.05.

parts:
  - {id: a, kind: boolean}
  - {id: b, kind: boolean}
  - {id: c, kind: boolean}
  - {id: d, kind: boolean}
  - {id: e, kind: boolean}
