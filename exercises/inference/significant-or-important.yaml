title: A significant slope and a large one
covers: [74, 81]
difficulty: medium
minutes: 9

settings:
  - story: Two studies each regress pupils' exam scores on their weekly hours with a revision app. They test different apps.
    unit: marks
    judge: Teachers
  - story: Two studies each regress the fall in patients' blood pressure on their weekly hours of an exercise. They test different exercises.
    unit: mmHg
    judge: Doctors

draw:
  sizes: '[100 integer(30, 50), integer(8, 14)]'
  many: uniform(0, 10, sizes[1])
  few: uniform(0, 10, sizes[2])
  big: ols(line_with_t(many, uniform(0.17, 0.28), uniform(3.6, 4.8)), many)
  small: ols(line_with_t(few, uniform(1.6, 2.6), uniform(1.1, 1.7)), few)
  at: sample([1, 2])
  n: sizes[at]
  b: round([coef(big)[2], coef(small)[2]], 3)[at]
  errors: round([se(big)[2], se(small)[2]], 3)[at]
  large: which_max(n)
  little: which_min(n)
  names: '["A", "B"]'
  threshold: choice(0.8, 1, 1.2)

statement: |
  {{ story }} Each fits a line with an intercept, and the usual assumptions hold.

  {{ table("Study", names, "Observations", n, "Slope", b, "Standard error", errors, "p-value", p_text([t_p_value(b[1] / errors[1], n[1] - 2), t_p_value(b[2] / errors[2], n[2] - 2)])) }}

  {{ judge }} agree that a slope, in {{ unit }} per weekly hour, matters in practice if it is at least
  {{ threshold }}, and not otherwise.

steps:
  tight: b[large] ± 1.96 errors[large]
  df: n[little] - 2
  t: t_quantile(0.975, df)
  loose: b[little] ± t errors[little]

mistakes:
  z-for-t:
    replace:
      t: normal_quantile(0.975)
  one-sided-quantile:
    replace:
      t: t_quantile(0.95, df)
  one-standard-error:
    title: Multiplier left out
    feedback: This goes one standard error to each side. Multiply it by the quantile.
    replace:
      tight: b[large] ± errors[large]
  small-p-as-large-effect:
    title: Small p-value read as a large effect
    feedback: A p-value depends on the slope over its standard error. With much data it is small even for a tiny slope.
  insignificant-as-zero:
    title: No significance read as no effect
    feedback: Failing to reject zero does not show that the slope is small. See what else the interval holds.

parts:
  - id: tight
    kind: interval
    prompt: Give the 95% confidence interval for the slope in study {{ names[large] }}. Take its $t$ quantile as 1.96.
    hint: Go that many standard errors to each side of the estimate.
    mistakes: [one-standard-error]
  - id: loose
    kind: interval
    prompt: Give the 95% confidence interval for the slope in study {{ names[little] }}.
    hint: This study is small, so look up the quantile.
    mistakes: [z-for-t, one-sided-quantile]
  - id: large_study
    kind: choice
    prompt: At this level of confidence, what does study {{ names[large] }} show about its true slope?
    hint: Compare the whole interval with zero, and then with {{ threshold }}.
    shuffle: false
    options:
      - text: The slope differs from zero, and is large enough to matter.
        mistake: small-p-as-large-effect
        feedback: The small p-value speaks only against zero. The whole interval lies below {{ threshold }}.
      - text: The slope differs from zero, but is too small to matter.
        correct: true
      - text: The slope could be zero, and could be large enough to matter.
        feedback: The interval holds neither zero nor any value as large as {{ threshold }}.
      - text: The slope could be zero, and in any case is too small to matter.
        feedback: The slope is small, but its interval leaves out zero.
    why: The interval of study {{ names[large] }} lies wholly between zero and {{ threshold }}, so the slope is significant but negligible.
  - id: small_study
    kind: choice
    prompt: At this level of confidence, what does study {{ names[little] }} show about its true slope?
    hint: Compare the whole interval with zero, and then with {{ threshold }}.
    shuffle: false
    options:
      - text: The slope differs from zero, and is large enough to matter.
        feedback: The estimate is large, but its interval holds zero.
      - text: The slope differs from zero, but is too small to matter.
        feedback: The interval holds zero, and also values above {{ threshold }}.
      - text: The slope could be zero, and could be large enough to matter.
        correct: true
      - text: The slope could be zero, and in any case is too small to matter.
        mistake: insignificant-as-zero
        feedback: A large p-value does not show a small slope. The interval reaches well above {{ threshold }}.
    why: The interval of study {{ names[little] }} holds both zero and {{ threshold }}, so it settles neither question.
