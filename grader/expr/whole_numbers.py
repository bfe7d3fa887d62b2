"""Telling a count, such as degrees of freedom, from a value that is a whole number by chance."""

from grader.expr.tree import Node

#: These give whole numbers whatever they are applied to.
_COUNTING = frozenset(
    "== != < <= > >= and or not all any length n_columns which_min which_max order floor sign "
    "df_resid df_model n_coef ones identity sequence text".split()
)
#: These give whole numbers if they are applied to whole numbers.
_KEEPING = frozenset(
    "+ - * negate ' entry list sum tr diag abs min max spread sort column columns design join "
    "without repeat if".split()
)


def whole_number_inputs(tree: Node) -> set[str] | None:
    """The names that must be whole for a formula to be, or None if it may not be even then."""
    if tree.op == "name":
        return {tree.text}
    if tree.op in _COUNTING:
        return set()
    if tree.op == "number":
        return None if float(tree.text) % 1 else set()
    if tree.op not in _KEEPING and not (tree.op == "^" and tree.args[1].op == "number"):
        return None
    names: set[str] = set()
    for arg in tree.args:
        if (inputs := whole_number_inputs(arg)) is None:
            return None
        names |= inputs
    return names
