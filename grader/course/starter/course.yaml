title: Linear regression

# The zone of due times, such as Europe/London or America/New_York.
timezone:

paper: a4   # or letter

# p counts slopes or columns; rss is RSS or SSE; estimate is betahat or b.
notation: {p: slopes, rss: RSS, estimate: betahat}

# The share of the marks for an answer that is right to two significant digits, where three are asked.
two_digit_credit: 0.5

# Your own exercises go in ./bank (see `quiz new`). List the folders of any other banks here.
banks:
