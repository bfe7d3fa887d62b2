# Build it with: quiz exam build exams/sample.yaml --format pdf --out build
id: sample
title: Sample exam
instructions: You may use a calculator. Write each answer in its box.

exercises:
  - simple-fit                          # by id; `quiz list` shows them all
  - {id: hat-idempotent, points: 4}     # with other points than its own
  - {pick: 1, topic: leverage, difficulty: easy, points: 4}
  - {pick: 1, pool: [assumptions-true-false, significance-true-false]}

shuffle: false                          # true gives each student their own order

# due: 2030-03-01 17:00 Europe/London
# late: {penalty: 10%, per: day, until: 2030-03-04 17:00 Europe/London}
# attempts: 2
# extensions:
#   s0042: 2030-03-03 17:00 Europe/London
