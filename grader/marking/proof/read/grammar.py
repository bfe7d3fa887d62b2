"""The grammar of formulas and proofs, by recursive descent. It uses every token, or fails.

From loosest to tightest: + and -; products and quotients; a sign; powers, transposes and indices.
"""

from collections.abc import Callable, Sequence
from typing import Protocol

from grader.errors import ExpressionError
from grader.expr.cursor import Cursor
from grader.expr.tokens import MAX_TOKENS
from grader.expr.tree import Node, apply, name, number, within_limits
from grader.marking.proof.read import operators
from grader.marking.proof.read.choices import Choices
from grader.marking.proof.read.derivatives import with_gradients
from grader.marking.proof.read.tokens import Token, closing
from grader.marking.proof.trees import ONES, call, indexed

_END = Token("end", "")
_CLOSERS = {"(": ")", "[": "]"}


class Names(Protocol):
    def meaning(self, symbol: str, index: str, choices: Choices) -> Node: ...

    def takes_arguments(self, symbol: str) -> bool: ...

    def is_known(self, symbol: str) -> bool: ...

    def is_random(self, symbol: str) -> bool: ...

    def called(self, symbol: str, args: list[Node], primes: int, choices: Choices) -> Node: ...


def parse(tokens: Sequence[Token], names: Names, choices: Choices) -> Node:
    if len(tokens) > MAX_TOKENS:
        raise ExpressionError(f"a formula may have at most {MAX_TOKENS} symbols.")
    parser = Parser(with_gradients(tuple(tokens)), names, choices)
    tree = parser.sum()
    operators.evaluated_at(parser)
    if parser.token.kind != "end":
        raise parser.unexpected()
    return within_limits(tree)


class Parser(Cursor[Token]):
    def __init__(self, tokens: list[Token], names: Names, choices: Choices) -> None:
        super().__init__([*tokens, _END, _END])
        self.names, self.pick, self.choices = names, choices.pick, choices
        #: The bar that closes the norm or absolute value that is open, if one is.
        self.closing_bar = ""
        #: Under a trace or a determinant, a bare I has nothing to take its size from.
        self.is_in_trace = any(token.text in ("tr", "det", "rank", "|") for token in tokens)

    def sum(self) -> Node:
        tree = self.term()
        while self.sees("+", "-"):
            tree = apply(self.advance().text, tree, self.term())
        return tree

    def term(self, stops: Callable[[], bool] = bool) -> Node:
        tree = self.signed()
        while not stops():
            if self.takes("·"):
                if self.pick("dot product"):
                    return apply("*", apply("'", tree), self.nested(self.term))
                tree = apply("*", tree, self.signed())
            elif self.takes("*"):
                tree = apply("*", tree, self.signed())
            elif self.takes("/"):
                tree = apply("/", tree, self.divisor())
            elif self.takes("\\"):
                tree = apply("*", apply("pinv", tree), self.signed())
            elif self.sees_factor():
                tree = apply("*", tree, self.power())
            else:
                break
        return tree

    def sees_factor(self) -> bool:
        if self.token.kind == "number":
            return self.tokens[self.at - 1].kind != "number"
        if self.sees("||", "|"):
            return not self.closing_bar and self.is_bar_closed()
        return self.token.kind in ("name", "function") or self.sees("(", "[")

    def is_bar_closed(self) -> bool:
        """Whether this bar has a partner inside the same brackets. That of E(y | X) has none."""
        at = self.at + 1
        while self.tokens[at].text not in (self.token.text, ")", "]", ""):
            at = (closing(self.tokens, at) or at) + 1
        return self.tokens[at].text == self.token.text

    def divisor(self) -> Node:
        """As on a blackboard, RSS/2σ² divides by all of 2σ², and n/2 log σ only by 2."""
        tree = self.signed()
        if not self.sees_factor():
            return tree
        is_tight = tree.op == "number" and self.token.kind == "name" and not self.token.gap
        reach = self.pick("divisor", 3)
        if reach == 2:
            while self.sees_factor():
                tree = apply("*", tree, self.power())
        elif is_tight != bool(reach):
            tree = self.tight(apply("*", tree, self.power()))
        return tree

    def tight(self, tree: Node) -> Node:
        """A factor times the names that touch it."""
        while self.token.kind == "name" and not self.token.gap:
            tree = apply("*", tree, self.power())
        return tree

    def signed(self, operand: Callable[[], Node] | None = None) -> Node:
        if found := self.takes("+", "-"):
            tree = self.nested(lambda: self.signed(operand))
            return apply("negate", tree) if found == "-" else tree
        return (operand or self.power)()

    def power(self) -> Node:
        tree = self.atom()
        while True:
            is_bracket = self.tokens[self.at - 1].text in (")", "]", "||") and not self.token.gap
            if self.takes("'"):
                tree = apply("'", tree)
            elif self.takes("†"):
                tree = apply("pinv", tree)
            elif self.takes("^"):
                tree = self.raised(tree)
            elif self.sees("_") and (index := self.subscript()):
                tree = indexed(tree, index)
            elif is_bracket and self.texts(2) == ["-", "1"] and self.is_flattened_inverse():
                self.skip(2)
                tree = apply("inv", tree)
            elif is_bracket and self.token.text == "2" and not self.pick("flattened square"):
                tree = apply("^", tree, number(self.advance().text))
            else:
                return tree

    def is_flattened_inverse(self) -> bool:
        """A paste from a PDF gives (X'X)-1X'y."""
        one, following = self.tokens[self.at + 1 : self.at + 3]
        touches = following.kind == "name" and not following.gap
        return not one.gap and bool(self.pick("flattened inverse")) != touches

    def subscript(self) -> str:
        """The index after a bracket, as in (AB)_ii."""
        start = self.at + 1 + (self.tokens[self.at + 1].text == "(")
        end = start
        while self.tokens[end].kind == "index" or self.tokens[end].text in (
            *operators.INDICES,
            ",",
        ):
            end += 1
            if start == self.at + 1 and self.tokens[end].kind != "index":
                break
        index = "".join(t.text for t in self.tokens[start:end] if t.text != ",")
        if not 0 < len(index) <= 2:
            return ""
        self.skip(end - self.at + (start > self.at + 1))
        return index

    def raised(self, base: Node) -> Node:
        for count, form in ((1, ["{}"]), (3, ["(", "{}", ")"])):
            for mark, op in (("T", "'"), ("t", "'"), ("+", "pinv"), ("†", "pinv")):
                if self.texts(count) == [text.format(mark) for text in form]:
                    self.skip(count)
                    return apply(op, base)
        for form in (["-", "T"], ["(", "-", "T", ")"]):
            if self.texts(len(form)) == form:
                self.skip(len(form))
                return apply("'", apply("inv", base))
        exponent = self.nested(lambda: self.signed(self.exponent))
        if exponent != apply("negate", number("1")):
            return apply("^", base, exponent)
        return call("inv", [base])

    def exponent(self) -> Node:
        if self.token.kind == "name":  # x^n (a + b) has no function n
            return self.names.meaning(self.advance().text, "", self.choices)
        return number(self.advance().text) if self.token.kind == "number" else self.atom()

    def atom(self) -> Node:
        kind = self.token.kind
        if kind == "number":
            return self.numeral()
        if kind == "name":
            return self.named()
        if kind == "function":
            return self.nested(self.function)
        if bar := self.takes("||", "|"):
            return self.between_bars(bar)
        if not self.sees("(", "["):
            raise self.unexpected()
        items = self.bracketed()
        if len(items) > 1:
            raise ExpressionError("a comma stands inside brackets that should hold one value.")
        return items[0]

    def numeral(self) -> Node:
        previous = self.tokens[self.at - 1] if self.at else _END
        text = self.advance().text
        is_sized = text in ("0", "1") and self.sees("_")
        if is_sized:  # the size of 0 or 1 comes from what it meets
            self.advance()
            self.exponent()
        is_transposed = (
            self.sees("'") or self.texts(2) == ["^", "T"] or self.texts(3)[::2] == ["^", "T"]
        )
        if text == "11" and is_transposed:
            self.skip(1 if self.sees("'") else 2 if self.texts(2)[1] == "T" else 4)
            return apply("*", ONES, apply("'", ONES))
        is_factor = previous.kind in ("name", "index") or previous.text in ("'", "T")
        if text != "1":
            return number(text)
        if is_sized or is_transposed or is_factor:
            return ONES if not is_factor or not self.pick("one after a name") else number(text)
        may_be_ones = self.token.kind in ("name", "end") or previous.text in (")", "*")
        return ONES if may_be_ones and self.pick("ones") else number(text)

    def between_bars(self, bar: str) -> Node:
        outer, self.closing_bar = self.closing_bar, bar
        inside = self.nested(self.sum)
        self.closing_bar = outer
        if not self.takes(bar):
            raise ExpressionError(f"a {bar} is never closed.")
        for ahead in (0, 2, 4):  # the 2 of ‖v‖₂ may come before or after a square
            if self.texts(ahead + 2)[ahead:] == ["_", "2"] and (not ahead or self.sees("^")):
                del self.tokens[self.at + ahead : self.at + ahead + 2]
                self.token = self.tokens[self.at]
                break
        return apply("norm" if bar == "||" else "abs", inside)

    def named(self) -> Node:
        symbol, names = self.advance().text, self.names
        index = self.advance().text if self.token.kind == "index" else ""
        if symbol == "I" and self.takes("_"):
            return self.identity()
        if symbol == "I" and self.is_in_trace and names.is_known("n_coef"):
            return [name("I"), *(apply("eye", name(size)) for size in ("n_coef", "n"))][
                self.pick("size of I", 3)
            ]
        opens = self.sees("(", "[")
        may_be_function = opens and not self.token.gap and symbol in ("t", "V") and not index
        if may_be_function and bool(self.pick(f"{symbol} as a function")) == names.is_known(symbol):
            return call("'" if symbol == "t" else "Cov", self.bracketed())
        may_be_exp = symbol == "e" and self.texts(2) in (["^", "("], ["^", "-"])
        if may_be_exp and self.texts(3)[2] not in ("T", "2") and not self.pick("e as residuals"):
            self.advance()
            return apply("exp", self.nested(lambda: self.signed(self.exponent)))
        if symbol == "N" and opens and self.has_list(self.at):
            return names.called(symbol, self.bracketed(is_density=True), 0, self.choices)
        if (variance := self.variance_in_braces(symbol)) is not None:
            return variance
        primes = next((count for count in range(3) if self.texts(count + 1)[count:] != ["'"]), 3)
        if not index and primes < 3 and self.is_call(symbol, self.at + primes):
            self.skip(primes)
            return names.called(symbol, self.bracketed(), primes, self.choices)
        if 0 < primes < 3 and names.takes_arguments(symbol) and not self.pick("Q' as a transpose"):
            self.skip(primes)
            variable = names.meaning("variable", "", self.choices)
            return names.called(symbol, [variable], primes, self.choices)
        return names.meaning(symbol, index, self.choices)

    def identity(self) -> Node:
        if self.texts(3)[1:] == ["+", "1"] and not self.tokens[self.at + 1].gap:
            size = apply("+", self.exponent(), number("1"))
            self.skip(2)
            return apply("eye", size)
        if self.texts(3)[::2] == ["(", ")"] and self.tokens[self.at + 1].kind == "word":
            self.skip(3)  # I_{n×n}
            return name("I")
        return apply("eye", self.exponent())

    def variance_in_braces(self, symbol: str) -> Node | None:
        """Kutner writes σ²{Y} for a variance, and s²{b} for its estimate."""
        if symbol not in ("sigma", "s"):
            return None
        length = 2 if self.texts(2) == ["^", "2"] else 4 * (self.texts(4) == ["^", "(", "2", ")"])
        opener = self.tokens[self.at + length]
        if (
            opener.text != "("
            or opener.gap
            or (symbol == "sigma" and not length and not self.has_list(self.at))
        ):
            return None
        inside = self.tokens[self.at + length : closing(self.tokens, self.at + length)]
        symbols = [token.text for token in inside if token.kind == "name"]
        is_likely = any(map(self.names.is_random, symbols))
        if symbol == "sigma" and not is_likely and all(map(self.names.is_known, symbols)):
            return None
        is_sure = is_likely and all(token.kind in ("name", "index") for token in inside[1:])
        if not is_sure and bool(self.pick("σ²{ }")) == is_likely:
            return None
        self.skip(length)
        if symbol == "sigma":
            return call("Cov", self.bracketed())
        error = self.names.called("se", self.bracketed(), 0, self.choices)
        return apply("^", error, number("2")) if length else error

    def has_list(self, opener: int) -> bool:
        """Whether the bracket there holds several things, or a condition."""
        end, at = closing(self.tokens, opener) or opener, opener + 1
        while at < end and self.tokens[at].text not in (",", ";", "|"):
            at = (closing(self.tokens, at) or at) + 1
        return at < end

    def is_call(self, symbol: str, opener: int) -> bool:
        token, end = self.tokens[opener], closing(self.tokens, opener)
        if token.text not in ("(", "[") or end is None:
            return False
        if self.has_list(opener) or symbol.lower() in ("se", "sd"):
            return True
        inside = self.tokens[opener + 1 : end]
        is_simple = all(t.kind in ("name", "index", "number") or t.text in "^()" for t in inside)
        if self.names.takes_arguments(symbol):
            is_likely = not token.gap
        elif is_simple and not token.gap and not self.names.is_known(symbol):
            is_likely = len([t for t in inside if t.kind == "name"]) == 1
        else:
            return False
        return is_likely != bool(self.pick(f"{symbol} with arguments"))

    def function(self) -> Node:
        function = self.advance().text
        if function in ("sum", "prod"):
            return operators.over_an_index(self, function)
        if function == "chi":
            return operators.chi_squared(self)
        if function in ("grad", "argmax", "argmin"):
            return operators.of_a_variable(self, function)
        is_bracketed = self.sees("(", "[")
        takes_a_term = function in ("tr", "E", "Cov", "rank")
        if is_bracketed and not (takes_a_term and self.goes_on() and self.pick("reach of E")):
            return call(function, self.bracketed())
        if takes_a_term != (not is_bracketed and bool(self.pick("reach of a function"))):
            return call(function, [self.term()])
        return call(function, [self.signed() if function == "sqrt" else self.tight(self.signed())])

    def goes_on(self) -> bool:
        """Whether something follows the bracket that opens here, as in tr (X'X)^-1 X'X."""
        after = self.tokens[(closing(self.tokens, self.at) or self.at) + 1]
        return after.kind == "name" or after.text in ("^", "'", "(")

    def bracketed(self, is_density: bool = False) -> list[Node]:
        """The items in a bracket. In a density, N(y | m, v), the bar only parts them."""
        opener = self.advance().text
        outer, self.closing_bar = self.closing_bar, ""
        items = [self.nested(self.sum)]
        while self.token.text in (",", ";") or (is_density and self.sees("|")):
            self.advance()
            items.append(self.nested(self.sum))
        if self.sees("|") and self.texts(2)[1] != "_":
            self.advance()  # X is fixed, so a condition on it adds nothing
            while self.token.kind in ("name", "index", "number") or self.token.text in (*",;^",):
                self.advance()
            if self.texts(4) == ["(", "2", ")", ")"]:
                self.skip(3)
        operators.evaluated_at(self)
        self.closing_bar = outer
        if not self.takes(_CLOSERS[opener]):
            if self.token.kind == "end" or self.sees(")", "]"):
                raise ExpressionError(f"a {opener} is never closed.")
            raise self.unexpected()
        return items
