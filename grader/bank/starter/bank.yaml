# yaml-language-server: $schema=schema/bank.schema.json
title: My bank

# Each folder under exercises/ is a topic. List them here to give them titles and an order.
topics:

defaults:
  digits: 4   # significant digits that students keep as they work
  # p counts slopes or columns; rss is RSS or SSE; estimate is betahat or b.
  notation: {p: slopes, rss: RSS, estimate: betahat}

# Mistakes that several exercises share. Those of the built-in bank can be used as well.
mistakes:
