"""One grammar from text to a tree, and evaluation of the tree. Nothing here calls `eval`."""
