"""A place in a list of tokens, and the messages for a token that does not belong there."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from grader.errors import ExpressionError
from grader.expr.spelling import MAX_NESTING
from grader.expr.tree import Node


class _Token(Protocol):
    @property
    def kind(self) -> str: ...

    @property
    def text(self) -> str: ...


T = TypeVar("T", bound=_Token)


class Cursor(Generic[T]):
    """The tokens finish with one whose kind is "end"."""

    def __init__(self, tokens: list[T]) -> None:
        self.tokens, self.at, self.token, self.depth = tokens, 0, tokens[0], 0

    def advance(self) -> T:
        taken, self.at = self.token, self.at + 1
        self.token = self.tokens[self.at]
        return taken

    def sees(self, *signs: str) -> bool:
        return self.token.text in signs and self.token.kind in ("sign", "relation")

    def takes(self, *signs: str) -> str:
        return self.advance().text if self.sees(*signs) else ""

    def texts(self, count: int) -> list[str]:
        return [token.text for token in self.tokens[self.at : self.at + count]]

    def skip(self, count: int) -> None:
        for _ in range(count):
            self.advance()

    def unexpected(self) -> ExpressionError:
        before = self.tokens[self.at - 1].text if self.at else ""
        if self.token.kind == "end":
            return ExpressionError(
                f"something is missing after {before}." if before else "it is empty."
            )
        if self.token.kind == "word":
            return ExpressionError(f"{self.token.text[:30]} is not among the symbols of this part.")
        if self.sees(")", "]") and not self.depth:
            return ExpressionError(f"a {self.token.text} has no opening bracket.")
        if before and self.tokens[self.at - 1].kind == self.token.kind == "number":
            return ExpressionError(
                f"{before} and {self.token.text} stand together with no sign between them."
            )
        place = f"after {before}" if before else "at the start"
        return ExpressionError(f"{self.token.text} cannot come {place}.")

    def nested(self, rule: Callable[[], Node]) -> Node:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise ExpressionError(f"brackets or powers are nested more than {MAX_NESTING} deep.")
        tree = rule()
        self.depth -= 1
        return tree
