"""The grammar, by recursive descent. From loosest to tightest:

or; and; not; comparisons; ±; + and -; * and / and juxtaposition; a sign; ^ and ' and [i].
"""

from collections.abc import Callable

from grader.errors import ExpressionError
from grader.expr.cursor import Cursor
from grader.expr.tokens import Token, Vocabulary, tokenize
from grader.expr.tree import Node, apply, name, number, within_limits

_CLOSERS = {"(": ")", "[": "]"}
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_TRANSPOSE_MARKS = (name("T"), name("t"))


def parse(text: str, vocabulary: Vocabulary) -> Node:
    parser = _Parser(tokenize(text, vocabulary), vocabulary)
    tree = parser.expression()
    if parser.token.kind != "end":
        raise parser.unexpected()
    return within_limits(tree)


class _Parser(Cursor[Token]):
    def __init__(self, tokens: list[Token], vocabulary: Vocabulary) -> None:
        super().__init__(tokens)
        self.vocabulary = vocabulary

    def joined(self, signs: tuple[str, ...], operand: Callable[[], Node]) -> Node:
        tree = operand()
        while self.sees(*signs):
            tree = apply(self.advance().text, tree, operand())
        return tree

    def expression(self) -> Node:
        return self.joined(("or",), lambda: self.joined(("and",), self.condition))

    def condition(self) -> Node:
        if self.takes("not"):
            return apply("not", self.nested(self.condition))
        tree = left = self.joined(("±",), self.sum)
        chained = False
        while sign := self.takes(*_COMPARISONS):
            right = self.sum()
            link = apply(sign, left, right)
            tree, left, chained = apply("and", tree, link) if chained else link, right, True
        return tree

    def sum(self) -> Node:
        return self.joined(("+", "-"), self.term)

    def term(self) -> Node:
        tree = self.signed()
        while True:
            if self.takes("*", "·"):
                tree = apply("*", tree, self.signed())
            elif self.takes("/"):
                tree = apply("/", tree, self.divisor())
            elif self.sees_factor():
                tree = apply("*", tree, self.power())
            else:
                return tree

    def sees_factor(self) -> bool:
        if self.token.kind == "number":
            return self.tokens[self.at - 1].kind != "number"
        return self.token.kind in ("name", "function") or self.sees("(", "[")

    def divisor(self) -> Node:
        tree = self.signed()
        if self.sees_factor():
            raise ExpressionError(
                "a/b c could be (a/b)*c or a/(b*c); add brackets or a * to say which."
            )
        return tree

    def tight(self, tree: Node) -> Node:
        """A factor times the names that touch it."""
        while self.token.kind == "name" and not self.token.spaced:
            tree = apply("*", tree, self.power())
        return tree

    def signed(self, operand: Callable[[], Node] | None = None) -> Node:
        if sign := self.takes("+", "-"):
            tree = self.nested(lambda: self.signed(operand))
            return apply("negate", tree) if sign == "-" else tree
        return (operand or self.power)()

    def power(self) -> Node:
        tree = self.atom()
        while True:
            if self.takes("'"):
                tree = apply("'", tree)
            elif self.takes("%"):
                tree = apply("/", tree, number("100"))
            elif self.takes("^"):
                exponent = self.nested(lambda: self.signed(self.exponent))
                transposed = exponent in _TRANSPOSE_MARKS
                tree = apply("'", tree) if transposed else apply("^", tree, exponent)
            elif self.vocabulary.indexing and self.sees("[") and not self.token.spaced:
                tree = apply("entry", tree, *self.bracketed())
            else:
                return tree

    def exponent(self) -> Node:
        tree = self.atom()
        if tree.op == "number" and self.takes("^"):
            return apply("^", tree, self.nested(lambda: self.signed(self.exponent)))
        return tree

    def atom(self) -> Node:
        if self.token.kind in ("number", "name", "text"):
            token = self.advance()
            return Node(token.kind, (), token.text)
        if self.token.kind == "function":
            return self.call(self.advance().text)
        if not self.sees("(", "["):
            raise self.unexpected()
        is_list = self.vocabulary.indexing and self.sees("[")
        items = self.bracketed()
        if len(items) > 1 and not is_list:
            raise ExpressionError("a comma stands inside brackets that should hold one value.")
        return apply("list", *items) if is_list else items[0]

    def call(self, function: str) -> Node:
        if self.sees("(", "["):
            return apply(function, *self.bracketed())
        return apply(function, self.nested(lambda: self.tight(self.signed())))

    def bracketed(self) -> list[Node]:
        opener = self.advance().text
        items = [self.nested(self.expression)]
        while self.takes(","):
            items.append(self.nested(self.expression))
        if not self.takes(_CLOSERS[opener]):
            if self.token.kind == "end" or self.sees(")", "]"):
                raise ExpressionError(f"a {opener} is never closed.")
            raise self.unexpected()
        return items
