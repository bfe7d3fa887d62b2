title: Choose the interval that answers the question
covers: [79]
difficulty: easy
minutes: 7

settings:
  - story: A lab regresses the strength of concrete beams (MPa) on their curing time.
    at: a curing time of 14 days
    unit: MPa
    single_a: A builder needs a range for the strength of the beam that she will fit tomorrow, cured for 14 days.
    single_b: An inspector asks whether a beam cured for 14 days, which is not in the data, tested unusually weak.
    average_a: A data sheet is to state the expected strength of beams cured for 14 days.
    average_b: A buyer asks how strong beams cured for 14 days are on average, over the whole of production.
  - story: A courier firm regresses the duration of deliveries (minutes) on their distance.
    at: a distance of 12 km
    unit: minutes
    single_a: A customer 12 km away asks how long the delivery of her parcel will take.
    single_b: A manager asks whether this morning's 12 km delivery, which is not in the data, was unusually slow.
    average_a: A price list is to be based on the expected duration of 12 km deliveries.
    average_b: A planner asks how many minutes a 12 km delivery takes in the long run, taken over all such trips.

draw:
  n: integer(12, 26)
  centre: round(uniform(32, 48), 1)
  s: round(uniform(2.5, 5), 2)
  half: t_quantile(0.975, n - 2) s
  q: uniform(1.2, 3) / n
  narrow: round(centre ± half sqrt(q), 1)
  wide: round(centre ± half sqrt(1 + q), 1)
  first: sample(sequence(1, 4))
  purposes: '[single_a, single_b, average_a, average_b]'

statement: |
  {{ story }} There are {{ n }} observations, the usual assumptions hold, and the residual standard
  error is $s = {{ s }}$. At {{ at }}, software gives two 95% intervals in {{ unit }}, without their
  names: ({{ fixed(narrow, 1) }}) and ({{ fixed(wide, 1) }}).

steps:
  limit: 1.96 s

mistakes:
  ci-for-pi:
    feedback: >-
      That is the confidence interval, which covers only the mean response. A single case has an
      error of its own, so it needs the wider prediction interval.
  pi-for-ci:
    feedback: >-
      That is the prediction interval for a single case. A mean response has no error of its own, so
      it takes the narrower confidence interval.
  shrinks-to-zero:
    title: Prediction interval taken to shrink to nothing
    feedback: More data pin down the line, but a new observation still scatters about it.
    replace:
      limit: 0
  variance-for-sd:
    replace:
      limit: 1.96 s^2

parts:
  - id: use_1
    kind: choice
    prompt: '{{ purposes[first[1]] }} Which interval serves?'
    hint: Is this about one case, or about the mean of all such cases?
    shuffle: false
    options:
      - text: '({{ fixed(narrow, 1) }})'
        correct: first[1] > 2
        mistake: ci-for-pi
        feedback: This covers only the mean response. A single case also has an error of its own.
      - text: '({{ fixed(wide, 1) }})'
        correct: first[1] <= 2
        mistake: pi-for-ci
        feedback: This allows for the scatter of a single case, which a mean does not have.
    why: >-
      {{ if(first[1] > 2, "This is about a mean response, so it takes the confidence interval.",
      "This is about one case, so it takes the prediction interval.") }}
  - id: use_2
    kind: choice
    prompt: '{{ purposes[first[2]] }} Which interval serves?'
    hint: Is this about one case, or about the mean of all such cases?
    shuffle: false
    options:
      - text: '({{ fixed(narrow, 1) }})'
        correct: first[2] > 2
        mistake: ci-for-pi
        feedback: This covers only the mean response. A single case also has an error of its own.
      - text: '({{ fixed(wide, 1) }})'
        correct: first[2] <= 2
        mistake: pi-for-ci
        feedback: This allows for the scatter of a single case, which a mean does not have.
    why: >-
      {{ if(first[2] > 2, "This is about a mean response, so it takes the confidence interval.",
      "This is about one case, so it takes the prediction interval.") }}
  - id: use_3
    kind: choice
    prompt: '{{ purposes[first[3]] }} Which interval serves?'
    hint: Is this about one case, or about the mean of all such cases?
    shuffle: false
    options:
      - text: '({{ fixed(narrow, 1) }})'
        correct: first[3] > 2
        mistake: ci-for-pi
        feedback: This covers only the mean response. A single case also has an error of its own.
      - text: '({{ fixed(wide, 1) }})'
        correct: first[3] <= 2
        mistake: pi-for-ci
        feedback: This allows for the scatter of a single case, which a mean does not have.
    why: >-
      {{ if(first[3] > 2, "This is about a mean response, so it takes the confidence interval.",
      "This is about one case, so it takes the prediction interval.") }}
  - id: wider
    kind: choice
    prompt: At the same level and the same value of the predictor, how do the two kinds of interval compare?
    hint: Compare what stands under the two square roots.
    options:
      - text: The same kind is the wider at every value, for any sample size.
        correct: true
      - text: One kind is wider inside the range of the data, and the other outside it.
        feedback: The prediction interval adds the new observation's error both inside the range and outside it.
      - text: Their widths differ in a small sample, but become equal in a large one.
        feedback: In a large sample the prediction interval is many times wider, since the confidence interval shrinks.
    why: >-
      The prediction interval is always the wider. Its half-width is $ts\sqrt{1 + q}$ against
      $ts\sqrt{q}$, where $\sigma^2 q$ is the variance of the fit.
  - id: limit
    kind: number
    unit: '{{ unit }}'
    prompt: >-
      Suppose that data of the same kind are collected without end, and that $s$ stays at {{ s }}.
      What does the half-width of the 95% prediction interval approach? The 0.975 normal quantile is 1.96.
    hint: Which part of the uncertainty do more data remove, and which part stays?
    mistakes: [shrinks-to-zero, variance-for-sd]
