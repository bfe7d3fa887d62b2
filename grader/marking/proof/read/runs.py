"""A line's tokens as sentences, in which runs of mathematics stand between words."""

from dataclasses import dataclass, field
from typing import NamedTuple

from grader.marking.proof.read.tokens import Token, closing


class Member(NamedTuple):
    """One side of a relation. It has no tokens where a line starts with its relation."""

    relation: str
    tokens: tuple[Token, ...]


@dataclass(eq=False)
class Statement:
    """A chain such as a = b ≥ c. With one member it only mentions an expression."""

    line: int
    members: list[Member]
    #: The words just before it, all those of its sentence so far, and the first few after it.
    lead: str = ""
    sentence: str = ""
    following: str = ""
    #: After "let" or the like, or written with :=.
    defines: bool = False
    #: Under "if" or "suppose", so not claimed.
    is_assumed: bool = False
    #: After "when" or "if" in mid-sentence, so true at most of some values.
    is_condition: bool = False
    #: Said to be what is wanted, and not yet proved.
    is_announced: bool = False
    #: A reason for what stands before it.
    is_aside: bool = False
    #: Made out from words. If it is guessed, they may have meant something else.
    is_in_words: bool = False
    is_guessed: bool = False

    @property
    def is_remark(self) -> bool:
        """Whether nothing is lost if it cannot be checked: it is prose, or it is not claimed."""
        return self.is_in_words or self.is_assumed or self.is_condition

    @property
    def is_claimed(self) -> bool:
        is_proviso = self.is_condition and self.lead.endswith((" if", "unless"))
        return not (self.is_announced or self.is_assumed or is_proviso)

    @property
    def may_be_cut(self) -> bool:
        """Whether the word before it may be a term or a function, as in "bias - b" or "foo(H)"."""
        opening = self.members[0].tokens[:2]
        if len(opening) < 2 or not self.lead[-1:].isalpha():
            return False
        is_argument = opening[0].text == "(" and not opening[0].gap
        return is_argument or (opening[0].text in ("+", "-") and opening[1].gap > 0)


class Heading(NamedTuple):
    """What could stand on the left of a definition: A, k_i, Q(β) or s²."""

    symbol: str
    subscript: str = ""
    has_arguments: bool = False
    is_squared: bool = False


def heading_of(member: Member) -> Heading | None:
    tokens = member.tokens
    if not tokens or tokens[0].kind != "name":
        return None
    index = next((token.text for token in tokens if token.kind == "index"), "")
    if len(tokens) == 1 + bool(index):
        return Heading(tokens[0].text, index)
    if "".join(token.text for token in tokens[1:]) in ("^2", "^(2)"):
        return Heading(tokens[0].text, is_squared=True)
    is_simple = all(t.kind in ("name", "index") or t.text in (*",;|^2()",) for t in tokens[2:-1])
    if is_simple and len(tokens) > 3 and closing(tokens, 1) == len(tokens) - 1:
        return Heading(tokens[0].text, index, has_arguments=True)
    return None


@dataclass
class Run:
    #: The words and stops since the run before.
    before: list[str] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    is_aside: bool = False


_CONSTANT = frozenset(["const", "constant", "constants"])
_NAMING = frozenset(["bias", "loss", "cost", "objective"])
_IN_LIMITS = frozenset(["to", "over", "wrt", "of"])


def sentences(tokens: list[Token], is_aside: bool = False) -> list[list[Run]]:
    found: list[list[Run]] = []
    runs, asides, at = [Run(is_aside=is_aside)], list[list[Run]](), 0

    def word(text: str) -> None:
        if runs[-1].tokens:
            runs.append(Run(is_aside=is_aside))
        runs[-1].before.append(text)

    while at < len(tokens):
        token, run = tokens[at], runs[-1].tokens
        following = tokens[at + 1] if at + 1 < len(tokens) else Token("end", "")
        end = closing(tokens, at) if token.text in ("(", "[") else None
        if token.text == "#":  # a comment, as in R or Python
            asides += sentences(tokens[at + 1 :], is_aside=True)
            break
        if end is not None and run and not token.gap and _is_label(tokens[at + 1 : end], run):
            runs[-1].tokens = []
            word("label")  # as in σ²{pred} = ..., whose left side is only a name for the right
        elif end is not None and not (run or token.gap) and _NAMING & {*runs[-1].before[-1:]}:
            pass  # Bias(b) = ... only names its right side
        elif end is not None and _is_aside(tokens, at, end):
            asides += sentences(tokens[at + 1 : end], is_aside=True)
            if end + 1 < len(tokens) and tokens[end + 1].kind != "relation":
                word("(")
        elif end is not None:
            if _starts_anew(run, token):
                word(",")
            runs[-1].tokens += map(_as_mathematics, tokens[at : end + 1])
        elif _as_mathematics(token) != token and (
            _wants_operand(run) or following.text in ("+", "-")
        ):
            run.append(_as_mathematics(token))
        elif token.text in _IN_LIMITS and _is_in_operator(run):
            run.append(token)
        elif token.kind == "word" or token.text == ",":
            word(token.text)
        elif (
            token.text == "-"
            and not token.gap
            and not following.gap
            and "word" in (following.kind, tokens[at - 1].kind)
        ):
            word("-")  # a hyphen
        elif token.kind == "stop" and token.text in (".", "?", "!", ";", "\n"):
            found += [runs, *asides]
            runs, asides = [Run(is_aside=is_aside)], []
        elif (
            token.text == "⇔"
            and run
            and run[0].text.startswith("arg")
            and following.text.startswith("arg")
        ):
            run.append(Token("relation", "="))  # max L ⇔ min RSS
        elif token.kind == "stop":
            word(token.text)
        else:
            if _starts_anew(run, token):
                word(",")
            runs[-1].tokens.append(token)
        at = (at if end is None else end) + 1
    return [
        sentence for sentence in [*found, runs, *asides] if sentence[0].before or sentence[0].tokens
    ]


def _as_mathematics(token: Token) -> Token:
    name = "const" if token.text in _CONSTANT else "eps" if token.text == "noise" else ""
    return Token("name", name, token.gap) if name else token


def _wants_operand(run: list[Token]) -> bool:
    return bool(run) and (run[-1].kind == "relation" or run[-1].text in ("+", "-", "*"))


def _is_in_operator(run: list[Token]) -> bool:
    """As in "sum over i of" and "argmin over beta"."""
    recent = [token.text for token in run[-3:]]
    return bool(run) and (run[-1].kind == "function" or "over" in recent)


def _starts_anew(run: list[Token], token: Token) -> bool:
    """A wide space between two operands parts a step from its reason."""
    ends = bool(run) and (run[-1].kind in ("name", "number", "index") or run[-1].text in ")]'")
    return ends and token.gap >= 3 and (token.kind in ("name", "function") or token.text in "([")


def _is_label(inside: list[Token], run: list[Token]) -> bool:
    is_words = bool(inside) and all(_as_mathematics(t).kind == "word" for t in inside)
    return is_words and all(token.kind != "relation" and token.text not in "+-" for token in run)


def _is_aside(tokens: list[Token], start: int, end: int) -> bool:
    """A bracket that holds words or a whole statement, and is no part of an expression."""
    previous = tokens[start - 1] if start else Token("end", "")
    if previous.text in ("_", "^") or (
        previous.kind == "function" and end > start + 2 and tokens[start + 2].text == "="
    ):
        return False
    at, inside = start + 1, []
    while at < end:
        inside.append(tokens[at])
        at = (closing(tokens, at) or at) + 1
    words = [t for t in inside if t.kind == "word" and _as_mathematics(t) == t]
    if previous.kind in ("relation", "function") or previous.text in ("+", "-", "*", "/"):
        return False  # an operand is due, so the words stand for one and the line is unread
    return bool(words) or any(token.kind == "relation" for token in inside)
