"""The grammar of operators that carry marks below or above them: Σ, Π, ∇, argmax and χ²."""

from typing import TYPE_CHECKING

from grader.errors import ExpressionError
from grader.expr.tree import Node, apply, name, number
from grader.marking.proof.read.tokens import closing

if TYPE_CHECKING:
    from grader.marking.proof.read.grammar import Parser

INDICES = ("i", "j", "k", "l", "m", "t")


def chi_squared(parser: "Parser") -> Node:
    size = None
    for _ in range(3):
        if parser.takes("^") or parser.token.text == "2":
            parser.exponent()
        elif size is None and (parser.takes("_") or parser.sees("(")):
            size = parser.atom() if parser.sees("(") else parser.term()
            while parser.sees("+", "-") and not parser.token.gap:
                size = apply(parser.advance().text, size, parser.term())
    return apply("chi2", size or parser.sum())


def of_a_variable(parser: "Parser", function: str) -> Node:
    variable, times = None, 1
    for _ in range(2):
        if parser.takes("_"):
            variable = parser.exponent() if not parser.sees("(") else parser.atom()
        elif function == "grad" and parser.takes("^"):
            times = 2 if parser.exponent() == number("2") else 0
    if parser.texts(2)[0] in ("over", "wrt"):
        parser.advance()
        variable = parser.exponent()
    if not times:
        raise ExpressionError("only first and second derivatives are read.")
    tree = parser.term() if function == "grad" else parser.sum()
    for _ in range(times):
        tree = Node(function, (tree, variable) if variable else (tree,))
    return tree


def evaluated_at(parser: "Parser") -> None:
    """The end of ∂Q/∂β|_{β=b}. A condition is checked at the optimum in any case."""
    if (
        parser.texts(3) == ["|", "_", "("]
        and closing(parser.tokens, parser.at + 2) == len(parser.tokens) - 3
    ):
        parser.skip(len(parser.tokens) - 2 - parser.at)
    elif parser.texts(2) == ["|", "_"]:
        parser.skip(2)
        parser.exponent()


def over_an_index(parser: "Parser", function: str) -> Node:
    index, limits = _limits(parser)
    is_call = parser.sees("(", "[") and not parser.token.gap and not index
    reach = parser.pick(f"reach of {function}", 4 if is_call else 3)
    if reach == 3:
        return _summed(parser, function, parser.atom(), index, limits)
    rules = [
        parser.term,
        lambda: parser.term(lambda: parser.sees("/", "*") or parser.token.text == function),
        parser.sum,
    ]
    return _summed(parser, function, rules[reach](), index, limits)


def _summed(
    parser: "Parser", function: str, body: Node, index: str, limits: tuple[Node, ...]
) -> Node:
    if not index and sum(1 for node in body.walk() if node.op == "index") > 1:
        index = ("", "i")[parser.pick("index of a sum")]
    if limits and limits[0].op == "apart":
        body, limits = apply("*", limits[0], body), ()
    for letter in reversed(index or " "):
        body = Node(function, (body, *limits), letter.strip())
    return body


def _limits(parser: "Parser") -> tuple[str, tuple[Node, ...]]:
    """The index of a sum, with its first and last values or the terms that it leaves out."""
    in_words = parser.sees("(") and parser.texts(3)[2] == "=" and parser.texts(2)[1] in INDICES
    if not (in_words or parser.takes("_") or (parser.token.text == "over" and parser.advance())):
        return "", ()
    is_bracketed = bool(parser.takes("("))
    index = ""
    while parser.token.kind == "index" or parser.token.text in INDICES:
        index += parser.advance().text
        if is_bracketed:
            parser.takes(",")
        elif parser.token.kind != "index":
            break
    if not index:
        raise parser.unexpected()
    limits: tuple[Node, ...] = ()
    if parser.takes("!="):
        other = parser.advance().text
        # In a sum over i ≠ j that stands by itself, both run.
        limits = (Node("apart", (), index + other),)
        index += other * (index == "i" and not parser.pick("sum over i ≠ j"))
    elif parser.takes("="):
        limits = (number(parser.advance().text), name("n"))
        if parser.token.text in ("to", "..", "...", ",", ":") and is_bracketed:
            while parser.token.text in ("to", "..", "...", ",", ":"):
                parser.advance()
            limits = (limits[0], parser.sum())
    if is_bracketed and not parser.takes(")"):
        raise parser.unexpected()
    if parser.takes("^"):
        last = parser.exponent()
        limits = (
            (limits[0] if len(limits) == 2 else number("1"), last) if len(limits) != 1 else limits
        )
    if parser.token.text == "of":
        parser.advance()
    return index, limits
