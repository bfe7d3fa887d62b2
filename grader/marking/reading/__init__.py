"""Reading numbers, vectors, matrices and intervals as students type or paste them.

Nothing here sees a key. Text with two plausible meanings is refused, and both are named.

An answer may be long, so no pattern may read a run of characters more than once. That is why some
quantifiers are possessive, and why a search that opens with a run looks behind for its start.
"""
