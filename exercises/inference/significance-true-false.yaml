title: True or false, on significance
covers: [73, 81, 84, 86, 87, 88, 101, 102, 103]
difficulty: medium
minutes: 6

draw:
  p_value: choice(0.003, 0.008, 0.02, 0.03, 0.04, 0.07, 0.08, 0.12, 0.26, 0.41)
  se: choice(0.2, 0.4, 0.5, 1.5, 3)
  b: round(choice(-1, 1) choice(1.4, 1.8, 2.6, 3.2) se, 2)
  two_sided: choice(0.06, 0.07, 0.08, 0.09)
  estimate: choice(-1, 1) round(uniform(0.5, 4), 1)

statement: |
  A linear model with an intercept and several predictors is fitted by least squares to a design of
  full column rank. Unless a statement says otherwise, its errors are independent and normal with
  mean zero and variance $\sigma^2$, and $t$ tests are two-sided. Say whether each statement is true or
  false.

statements:
  - claim: A p-value is a probability that is computed on the assumption that the null is true.
    twin: A p-value is the probability that the null is true, given the data that were observed.
    why: It is the chance, under the null, of a statistic at least as extreme as the one seen.
  - claim: A slope with a p-value below 0.001 can be too small to matter in practice.
    twin: A slope with a p-value below 0.001 may be relied on to matter in practice.
    why: With enough data a tiny real effect is significant. Its size decides whether it matters.
  - claim: >-
      If a slope is truly zero, a 5% test always has a 5% chance of rejecting, however large the
      sample.
    twin: If a slope is truly zero, a 5% test always becomes more likely to reject as the sample grows.
    why: Under a true null the rejection rate stays at the level. Only real effects gain from more data.
  - claim: A slope that is not significant may still be large.
    twin: A slope that is not significant must be near zero.
    why: >-
      A wide interval holds both zero and large values. Lack of evidence is not evidence of no
      effect.
  - claim: Rejecting the overall $F$ test's null is evidence that at least one slope is not zero.
    twin: Rejecting the overall $F$ test's null is evidence that each one of the slopes is not zero.
    why: The null says that all the slopes are zero, so the alternative is that at least one is not.
  - claim: Among 40 predictors whose true slopes are zero, two are expected to be significant at 5%.
    twin: Among 40 predictors, two that are significant at 5% prove that some are useful.
    why: Each test of a true null rejects 5% of the time. That is why the overall $F$ test is used.
  - claim: Over repeated samples, 95% of the 95% intervals for a slope cover its true value.
    twin: Over repeated samples, 95% of the estimates of a slope fall in today's 95% interval.
    why: The level is the share of such intervals that cover the fixed, true value.
  - claim: If a slope's two-sided p-value is {{ p_value }}, its 95% confidence interval leaves out zero.
    twin: If a slope's two-sided p-value is {{ p_value }}, its 95% confidence interval contains zero.
    holds: p_value < 0.05
    why: The 95% interval leaves out zero exactly when the two-sided p-value is below 0.05.
  - claim: The null of the overall $F$ test puts no restriction on the intercept term.
    twin: The null of the overall $F$ test puts no restriction on the first slope.
    why: It sets every slope to zero, from $\beta_1$ on, and leaves $\beta_0$ free.
  - claim: The $F$ statistic for dropping one predictor always equals the square of its $t$ statistic.
    twin: The overall $F$ statistic always equals the square of the largest $t$ statistic of a slope.
    why: $F = t^2$ holds for a single restriction. The overall test restricts several slopes at once.
  - claim: >-
      The overall $F$ test can be significant when no slope's $t$ test is significant at that level.
    twin: >-
      The overall $F$ test cannot be significant when no slope's $t$ test is significant at that
      level.
    why: Highly correlated predictors can matter together, while each adds little to the others.
  - claim: The overall $F$ test rejects its null only when the value of its statistic is large.
    twin: The overall $F$ test can reject because its statistic is close to zero.
    why: Real slopes of either sign push the statistic upwards, so the upper tail alone counts.
  - claim: With skewed errors in a small sample, a 5% $t$ test might not have a level of exactly 5%.
    twin: >-
      Skewed errors do not stop a 5% $t$ test having a level of exactly 5%, as least squares has a
      closed form.
    why: The exact $t$ distribution comes from normal errors, and not from the form of the estimate.
  - claim: >-
      A slope of {{ b }} with standard error {{ se }} is significant, if the critical value of $t$
      is 2.1.
    twin: >-
      A slope of {{ b }} with standard error {{ se }} falls short of significance, if the critical
      value of $t$ is 2.1.
    holds: abs(b) / se > 2.1
    why: >-
      Here $|t| = {{ abs(b) }}/{{ se }} = {{ abs(b) / se }}$, and the test rejects when this exceeds
      2.1.
  - claim: >-
      A slope is estimated as {{ estimate }}, with two-sided p-value {{ two_sided }}. Against the
      alternative of a positive slope, the one-sided p-value is below 0.05.
    twin: >-
      A slope is estimated as {{ estimate }}, with two-sided p-value {{ two_sided }}. Against the
      alternative of a positive slope, the one-sided p-value is above 0.05.
    holds: estimate > 0
    why: >-
      It is half the two-sided p-value for a positive estimate, and 1 minus that half for a negative
      one. Here it is {{ if(estimate > 0, two_sided / 2, 1 - two_sided / 2) }}.
  - claim: >-
      A slope's $t$ test asks whether its predictor adds anything once the other predictors are in
      the model.
    twin: A slope's $t$ test asks whether its predictor, taken alone, is correlated with the response.
    why: It compares the full model with the model that lacks just that predictor.
  - claim: >-
      In observational data, a highly significant slope can arise from a predictor that has no
      effect of its own on $y$.
    twin: >-
      In observational data, a highly significant slope leaves no doubt that its predictor has an
      effect on $y$.
    why: A variable outside the model may drive both. The test concerns association, and not cause.
  - claim: Lowering the level from 5% to 1% makes a test more likely to miss a real effect.
    twin: Lowering the level from 5% to 1% can make a test less likely to miss a real effect.
    why: A stricter test rejects less often, whether the null is true or false.
  - claim: Of two slopes in one fit, the one with the larger $|t|$ must have the smaller p-value.
    twin: >-
      Of two slopes in one fit, the one with the larger $|\hat\beta_j|$ must have the smaller
      p-value.
    why: >-
      Both tests use the same $t$ distribution. An estimate's size depends on its units, and counts
      only relative to its standard error.
  - claim: If one slope is significant and another is not, their difference can still be insignificant.
    twin: If one slope is significant and another is not, their difference must be significant.
    why: >-
      The difference needs a test of its own. Two nearly equal estimates can fall on either side of
      the threshold.
  - claim: >-
      The regression mean square has expectation $\sigma^2$ only when the overall $F$ test's null is
      true.
    twin: >-
      The regression mean square can have expectation $\sigma^2$ when the overall $F$ test's null is
      false.
    why: Its expectation is $\sigma^2$ plus a term that is positive unless every slope is zero.
  - claim: The $t$ statistic for the null $\beta_1 = 1$ is $(\hat\beta_1 - 1)/\mathrm{SE}(\hat\beta_1)$.
    twin: The $t$ statistic for the null $\beta_1 = 1$ is $\hat\beta_1/\mathrm{SE}(\hat\beta_1) - 1$.
    why: It counts the standard errors between the estimate and the value under the null.
  - claim: Looking up a nonzero $t$ statistic in the normal table gives a p-value that is too small.
    twin: Looking up a nonzero $t$ statistic in the normal table might give a p-value that is too large.
    why: >-
      The $t$ distribution has heavier tails than the normal, most of all with few degrees of
      freedom.

parts:
  - {id: a, kind: boolean}
  - {id: b, kind: boolean}
  - {id: c, kind: boolean}
  - {id: d, kind: boolean}
  - {id: e, kind: boolean}
