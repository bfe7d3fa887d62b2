"""Reading numbers, vectors, matrices and intervals as students type or paste them.

Nothing here sees a key. Text with two plausible meanings is refused, and both are named.
"""
