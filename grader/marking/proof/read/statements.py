"""A proof as statements: chains of relations, with the words that bear on their sense."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from grader.errors import ExpressionError, UnreadableAnswer
from grader.marking.proof.read.phrases import claims_in_words
from grader.marking.proof.read.runs import Member, Run, Statement, sentences
from grader.marking.proof.read.tokens import Token, tokenize
from grader.marking.proof.read.vocabulary import Vocabulary

MAX_LINES, MAX_LINE_LENGTH, MAX_LENGTH = 80, 2000, 6000

_LABEL = re.compile(
    r"""\s*(?:\\item\b\s*)?(?P<bold>\\(?:text\w*|emph)\{|\*\*)?
        (?: (?:step|part|line)\s*\w{1,2}\s*[.:)] | \(\w\)[.:]?(?=[\s}*]+[^-+*/=])
          | \(?i{1,3}\) | \(\d\d?\)(?=\s+=) | \d{1,2}[.):](?!\d) | [a-d]\)
          | [-*](?=\s+[A-Za-z]{3}) | [•·◦▪] )
        (?(bold)(?:\}|\*\*))""",
    re.I | re.X,
)
_TAG = re.compile(r"(?:\s{2,}|\s\.{2,}\s*|\s-{2,}\s*)[(\[](?:\d{1,2}|\*+|†)[)\]]\s*$")
#: A name of several letters that a student defines, or one with a star.
_OWN_NAME = re.compile(
    r"(?<![\w\\'^).-])([A-Za-z]{3,12}(?:[_.][A-Za-z]{2,8})?|[XYZxyz][sc])"
    r"(?=(?:\([^()]*\))?\s*(?::?=|<-))"
)
_STARRED = re.compile(r"([A-Za-z]|[^\W\d])\^?\*(?=\s*[=')\]])")
_ASSUMING = frozenset("if suppose supposing assume assuming unless whenever".split())
_CONCLUDING = frozenset("so hence thus therefore".split())
_DEFINING = frozenset("let define defining write writing put call calling denote".split())
_ANNOUNCING = re.compile(
    r"\b(?:wts|rtp|claim|goal|aim|(?:want|need|have|wish|going|remains|enough|suffices)"
    r" to (?:show|prove)|must show|will show|we show|to (?:show|prove)|want|need)\b"
)
_SUPPORTING = frozenset("since because as using where with".split())


@dataclass
class Proof:
    """`echo` and `caution` need only this, which is read without any definitions."""

    lines: list[str]
    vocabulary: Vocabulary
    statements: list[Statement] = field(default_factory=list)
    #: Why a line could not be split into tokens, by its number.
    unread: dict[int, str] = field(default_factory=dict)
    #: All of its English, in lower case.
    words: str = ""
    #: Kept by `lines_read`, which both the marks and the echo need.
    echo: tuple[dict[int, str], dict[int, str]] | None = None


@lru_cache(maxsize=256)
def vocabulary_of(names: frozenset[str]) -> Vocabulary:
    return Vocabulary(names)


def _own_names(text: str, names: frozenset[str]) -> frozenset[str]:
    vocabulary = vocabulary_of(names)
    # HHH = H defines nothing, and nor does a product of matrices that are defined elsewhere.
    letters = {"I", "T", *re.findall(r"(?<![\w')])([A-Z])\s*:?=", text)}

    def is_own(name: str) -> bool:
        pieces = [piece for piece, _ in vocabulary.split(re.split("[_.]", name)[0])]
        others = [
            p
            for p in pieces
            if not (p in vocabulary.spellings or p in letters or p in vocabulary.functions)
        ]
        is_used = len(re.findall(rf"\b{name}\b", text)) > 1 and re.search(
            rf"(?:[+*/=%@(∂∇]|\bd|\s-)\s*{name}\b", text
        )
        is_long = len(pieces) > 2 and (name.isupper() or bool(is_used))
        return bool(others) and (is_long or bool(re.fullmatch(".[sc]", name)))

    long = set(filter(is_own, _OWN_NAME.findall(text)))
    return frozenset(long | {f"{letter}star" for letter in _STARRED.findall(text)})


def read_proof(text: str, names: frozenset[str]) -> Proof:
    lines = re.split(r"\r\n|[\n\r\u2028]", text)
    _require_within_limits(text, lines)
    proof = Proof(lines, vocabulary_of(names | _own_names(text, names)))
    words = []
    for number, line in enumerate(lines, 1):
        line = _TAG.sub("", line[label.end() :] if (label := _LABEL.match(line)) else line)
        try:
            tokens = tokenize(line, proof.vocabulary)
        except ExpressionError as error:
            proof.unread[number] = str(error)
            continue
        words += [token.text for token in tokens if token.kind == "word"]
        for sentence in sentences(tokens):
            for statement in _statements(sentence, number):
                _append(proof.statements, statement)
    proof.words = " ".join(words)
    return proof


def _append(statements: list[Statement], new: Statement) -> None:
    """A line that breaks off at a sign, or that starts with a plus, goes on in the next."""
    last = statements[-1] if statements else None
    if last and last.line < new.line and not (new.lead or last.following or last.is_guessed):
        end, start = last.members[-1], new.members[0]
        is_broken = (
            end.tokens
            and start.tokens
            and (
                end.tokens[-1].text in ("+", "-", "*")
                or start.tokens[0].text == "+"
                or (start.tokens[0].text == "-" and len(new.members) == 1 < len(last.members))
            )
        )
        if is_broken:
            last.members[-1] = end._replace(tokens=end.tokens + start.tokens)
            new.members[0] = Member("", ())
        elif not end.tokens and len(last.members) > 1:
            last.members.pop()
            new.members[:1] = [
                Member("", ()),
                *[Member(end.relation, start.tokens)] * bool(start.tokens),
            ]
    statements.append(new)


def _require_within_limits(text: str, lines: list[str]) -> None:
    if len(text) > MAX_LENGTH:
        raise UnreadableAnswer(f"a proof may have at most {MAX_LENGTH:,} characters.")
    if sum(1 for line in lines if line.strip()) > MAX_LINES:
        raise UnreadableAnswer(f"a proof may have at most {MAX_LINES} lines.")
    if max(map(len, lines)) > MAX_LINE_LENGTH:
        raise UnreadableAnswer(f"a line may have at most {MAX_LINE_LENGTH:,} characters.")


def _statements(sentence: list[Run], line: int) -> list[Statement]:
    found: list[Statement] = []
    is_assumed = is_announced = is_defining = is_condition = False
    context: list[str] = []
    for position, run in enumerate(sentence):
        context += run.before
        lead = " ".join(run.before)
        is_said = bool({"when", "iff", "if", "unless"} & {*run.before[-3:]}) and len(context) > 2
        is_said = is_said or run.before[-1:] in (["for"], ["whenever"], ["at"])
        is_condition = is_said or (is_condition and lead in ("and", "or", ", ie", "ie"))
        is_assumed = is_assumed or (bool(_ASSUMING.intersection(run.before)) and not is_condition)
        if is_assumed and position and _CONCLUDING.intersection(run.before[-2:]):
            is_assumed, is_condition = False, True  # it may or may not rest on the supposition
        is_announced = bool(_ANNOUNCING.search(lead)) or (
            is_announced and lead in ("", ",", "and", "ie", "that is")
        )
        is_defining = bool(_DEFINING.intersection(run.before)) or (
            is_defining and lead in (",", "and")
        )
        following = sentence[position + 1].before if position + 1 < len(sentence) else []
        # "The j = i term" and "total = explained + residual" say nothing that could be checked.
        is_mathematics = any(
            t.kind in ("number", "function") or (t.kind == "name" and t.text not in "ij")
            for t in run.tokens
        )
        goes_on = [t.kind for t in run.tokens] == ["relation"] and not run.before and not following
        own = [_chain(run, following, line)] if is_mathematics or goes_on else []
        for statement in own + claims_in_words(sentence, position, line):
            statement.lead, statement.sentence = lead, " ".join(context)
            statement.is_announced = is_announced
            statement.is_assumed, statement.is_condition = is_assumed, is_condition
            statement.defines |= is_defining
            statement.is_aside = run.is_aside or bool(_SUPPORTING.intersection(run.before[:3]))
            found.append(statement)
    return found


def _chain(run: Run, following: list[str], line: int) -> Statement:
    statement = Statement(line, [])
    relation, tokens, depth = "", list[Token](), 0
    for token in run.tokens:
        depth += (token.text in ("(", "[")) - (token.text in (")", "]"))
        is_limit = len(tokens) > 1 and tokens[-2].text == "_" and not token.gap
        if token.kind == "relation" and depth <= 0 and not is_limit:
            statement.members.append(Member(relation, tuple(tokens)))
            statement.defines |= token.text == ":="
            relation, tokens = token.text.lstrip(":"), []
        else:
            tokens.append(token)
    is_left_open = bool(relation) and [token.text[:2] for token in tokens] == [".."]
    statement.members.append(Member(relation, () if is_left_open else tuple(tokens)))
    statement.following = " ".join(following[:4])
    if [token.text for token in statement.members[0].tokens] in (["Cov"], ["E"]) and relation:
        statement.members[0] = Member("", (Token("name", "LHS"),))  # "Var = ..."
        statement.is_guessed = True
    elif [token.text for token in statement.members[0].tokens] == ["grad"] and relation:
        statement.members[0] = Member("", (*run.tokens[:1], Token("name", "objective", 1)))
    return statement
