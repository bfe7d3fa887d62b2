"""Text to tokens. A vocabulary decides what the words mean; the grammar is the same for all."""

import re
from collections.abc import Collection
from typing import NamedTuple

from grader.errors import ExpressionError

MAX_TOKENS = 500
#: For what a student types.
MAX_FORMULA_LENGTH = 2000


class Token(NamedTuple):
    """`kind` is "number", "name", "function", "text", "sign" or "end"."""

    kind: str
    text: str
    spaced: bool = False


class Vocabulary:
    """The words of one kind of writer. By itself it is an author's: whole names and functions."""

    word = re.compile(r"[^\W\d]\w*")
    signs = frozenset("+ - * · / ^ ( ) [ ] , ' ± == != < <= > >= and or not".split())
    #: Whether `x[2]` picks an entry, rather than multiplying.
    indexing = True

    def __init__(self, functions: Collection[str] = ()) -> None:
        self.functions = functions

    def read_word(self, word: str, following: str) -> list[Token]:
        """The tokens that a word stands for, given the character after it."""
        if word in self.signs:
            return [Token("sign", word)]
        is_call = following == "(" and word in self.functions
        return [Token("function" if is_call else "name", word)]


_TOKEN = re.compile(
    r"""(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)
      | ["“](?P<text>[^"”]*)["”]
      | (?P<sign>%\*%|\*\*|\+/-|[=!<>]=|.)""",
    re.X | re.S,
)
_SAME_SIGN = {"**": "^", "%*%": "*", "@": "*", "×": "*", "+/-": "±"}
_SAME_SIGN |= dict.fromkeys("−–—", "-") | dict.fromkeys("′’", "'")


def tokenize(text: str, vocabulary: Vocabulary) -> list[Token]:
    tokens: list[Token] = []
    at, spaced = 0, False
    while at < len(text):
        if text[at].isspace():
            at, spaced = at + 1, True
            continue
        if match := vocabulary.word.match(text, at):
            first, *others = vocabulary.read_word(match[0], text[match.end() : match.end() + 1])
            tokens += [Token(first.kind, first.text, spaced), *others]
        else:
            match = _TOKEN.match(text, at)
            assert match is not None
            kind = str(match.lastgroup)
            found = match[kind]
            if kind == "sign":
                found = _SAME_SIGN.get(found, found)
                if found not in vocabulary.signs:
                    raise ExpressionError(f"the sign {found} has no meaning here.")
            tokens.append(Token(kind, found, spaced))
        if len(tokens) > MAX_TOKENS:
            raise ExpressionError(f"a formula may have at most {MAX_TOKENS} symbols.")
        at, spaced = match.end(), False
    return [*tokens, Token("end", "")]
