"""The nodes of formulas and proofs, with one tree for each meaning.

Beside arithmetic and functions there are: `index` and `rename`, whose text is an index such as ij;
`sum` and `prod`, whose text is the index that runs; `at`, a function at another value of its
variable; and `unknown`, a name that has no meaning yet.
"""

from collections.abc import Callable
from functools import lru_cache

from grader.errors import ExpressionError
from grader.expr.tree import Node, apply, name, number

ZERO, ONE, ONES = number("0"), number("1"), Node("ones")
_MOST_ARGUMENTS = {"Cov": 2, "inv": 2, "crossprod": 2, "tcrossprod": 2}


def indexed(tree: Node, index: str) -> Node:
    return Node("index", (tree,), index)


def transposed(tree: Node) -> Node:
    return apply("'", tree)


def call(function: str, args: list[Node]) -> Node:
    """solve(A), inv(A) and A^-1 are all the inverse, and so on."""
    if len(args) > _MOST_ARGUMENTS.get(function, 1):
        raise ExpressionError(f"{function} has too many arguments.")
    first, last = args[0], args[-1]
    if function == "inv" and len(args) == 2:
        return apply("*", call("inv", [first]), last)
    if function == "inv" and first.op == "'":
        return transposed(apply("inv", *first.args))
    if function == "crossprod":
        return apply("*", transposed(first), last)
    if function == "tcrossprod":
        return apply("*", first, transposed(last))
    if function == "row":
        return indexed(first, "i")
    if function == "mean":
        return apply("/", apply("sum", first), name("n"))
    return Node(function, tuple(args))


def replaced(tree: Node, replacement: Callable[[Node], Node | None]) -> Node:
    """The tree with each node for which there is a replacement changed, from the top down."""
    if (new := replacement(tree)) is not None:
        return new
    if not tree.args:
        return tree
    return Node(tree.op, tuple(replaced(arg, replacement) for arg in tree.args), tree.text)


def unknown_names(*trees: Node) -> list[str]:
    found = (node.text for tree in trees for node in tree.walk() if node.op == "unknown")
    return sorted(set(found))


@lru_cache(maxsize=4096)
def _operations(tree: Node) -> frozenset[str]:
    return frozenset(node.op for node in tree.walk())


def has(tree: Node, *ops: str) -> bool:
    return not _operations(tree).isdisjoint(ops)


def summands(tree: Node, sign: int = 1) -> list[tuple[int, Node]]:
    """The terms of a sum as it is written, each with its sign."""
    if tree.op in ("+", "-"):
        left, right = tree.args
        return summands(left, sign) + summands(right, -sign if tree.op == "-" else sign)
    return summands(tree.args[0], -sign) if tree.op == "negate" else [(sign, tree)]


def factors(tree: Node) -> list[Node]:
    return factors(tree.args[0]) + factors(tree.args[1]) if tree.op == "*" else [tree]


def product(trees: list[Node]) -> Node:
    tree = trees[0] if trees else name("I")
    for factor in trees[1:]:
        tree = apply("*", tree, factor)
    return tree
