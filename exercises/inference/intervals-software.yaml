title: Fit and predict from a data file
covers: [17, 66, 76, 77]
difficulty: medium
minutes: 15
mode: software

draw:
  n: integer(200, 400)
  temperature: round(normal(16, 6, n), 1)
  wind: round(uniform(0, 35, n), 1)
  rentals: round(420 + uniform(18, 30) temperature - uniform(4, 8) wind + normal(0, uniform(60, 90), n))
  model: ols(rentals, temperature, wind)
  warm: integer(20, 27)
  breeze: integer(4, 12)

require: [min(rentals) > 0]

dataset: [temperature, wind, rentals]

statement: |
  The data file holds {{ n }} days of a city's bicycle scheme: `temperature` (°C), `wind` (km/h) and the
  number of `rentals`. Regress rentals on the other two, with an intercept.

steps:
  b: coef(model)
  s: sigma(model)
  fit: predict(model, [warm, breeze])
  q: leverage_at(model, [warm, breeze])
  t: t_quantile(0.975, n - 3)
  ci: fit ± t s sqrt(q)
  pi: fit ± t s sqrt(1 + q)

mistakes:
  no-intercept:
    title: Intercept left out
    feedback: This is the fit with no intercept. In statsmodels, `OLS` adds none unless you use a formula or `add_constant`.
    replace:
      s: sigma(least_squares(columns(temperature, wind), rentals))
  fit-taken-as-known:
    title: Uncertainty of the fit left out
    feedback: >-
      This is the fit $\pm\, t s$, which allows only for the new day's own error. The fitted value
      is uncertain too, which makes the factor $\sqrt{1 + q}$.
    replace:
      pi: fit ± t s

parts:
  - id: b
    kind: vector
    names: [intercept, temperature | temp, wind]
    prompt: Give the estimates, in the order intercept, temperature, wind.
    hint: You may paste what your software prints.
  - id: s
    kind: number
    statistic: residual-standard-error
    prompt: Give the residual standard error.
    hint: R prints it under the table. In statsmodels it is the root of `scale`.
    mistakes: [variance-for-sd, no-intercept]
  - id: average
    step: ci
    kind: interval
    statistic: mean-interval
    prompt: >-
      The planners want the average number of rentals on all days of {{ warm }} °C with a wind of
      {{ breeze }} km/h. Give a 95% interval for it.
    hint: Is this about a mean response, or about one new observation?
    answer: mean_interval(model, [warm, breeze], 0.95)
    mistakes: [pi-for-ci]
  - id: tomorrow
    step: pi
    kind: interval
    statistic: prediction-interval
    prompt: Tomorrow will be such a day. Give a 95% interval for its number of rentals.
    hint: One day also varies about the average of days like it.
    answer: prediction_interval(model, [warm, breeze], 0.95)
    mistakes: [ci-for-pi, fit-taken-as-known]
