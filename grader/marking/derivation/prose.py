"""Splitting a typed proof into sentences, and sentences into words and mathematics."""

import re
from dataclasses import dataclass, field

from grader.errors import ExpressionError, UnreadableAnswer
from grader.expr.tokens import JOINER, Token
from grader.marking.symbolic.lexicon import SYNONYMS, Lexicon, closing, lexicon
from grader.marking.symbolic.notation import respell

MAX_LINES = 80
MAX_LENGTH = 6000
MAX_LINE_LENGTH = 1200

RELATIONS = ("=", "∝", "<", "<=", ">", ">=", "~", "!=")

_NUMBERING = re.compile(
    r"^\s*(?:(?:step|line)\s*\d+\s*[.:)-]?|\(?(?:\d{1,2}|[ivx]{1,4})[.):]\s|\([a-h]\)\s"
    r"|[*·•>#]+\s)",
    re.I,
)
_SIGNS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"<==?>|<->|[⇔⟺↔]", " iff "),
        (r"==?>|--?>|[⇒⟹→⟶∴]", " so "),
        (r"∵|#|//|<--|←|\s--+\s|\s%\s", " ; since "),
        (r"=\?|\?=|≟", " = "),
        (r":=|<-(?=\s)|≜|≔", " := "),
        (r"==|≡|≈", "="),
        (r"\b(?:is proportional to|proportional to|propto)\b", " ∝ "),
        (
            r"\b(?:which |this |that |and )?(?:equals|is equal to)\b(?! (?:the|its|a|an)\b)",
            " equals ",
        ),
        (r"(?<=[a-z]{2})-(?=[a-z]{3})", " "),
        (r"(?:(?<==)|(?<= equals))\s*zero\b", " 0"),
        (r"\blog likelihood\b", "loglikelihood"),
        (
            r"(?<=[-+=] )(?:a |some )?(?:constant|const)s?\b\.?|\bconst\b(?:\.(?= *[-+*]))?",
            " const ",
        ),
        (r"\s\((?:\d{1,2}|\*+)\)\s*$|[∎□■✓✔]|(?<!\.)\.{3,}+\s*$", ""),
    ]
]
_DEFINITION = re.compile(
    rf"(?:^|[,;:.(]|(?<=[A-Za-z]{{2}})\s)[\s{JOINER}]*([A-Za-z]+\d?(?:_\w+)?){JOINER}?(\s?\([^()=]{{1,40}}\))?\s*:?="
)
_NOT_NAMES = frozenset(
    "this that which it so then and thus hence gradient derivative likelihood loglikelihood hessian"
    " zero score also is are get gives have trace sum term side expression therefore".split()
)
_REASON = frozenset("since because as using use uses by where with recall note given".split())
_ENDS_REASON = frozenset(
    "so hence thus therefore then get have gives obtain becomes yields".split()
)


@dataclass
class Phrase:
    """A stretch of mathematics, and the words that lead up to it."""

    line: int
    tokens: list[Token]
    words: str = ""
    #: Whether it is a reason or a remark, and not the main line of the argument.
    aside: bool = False
    #: Whether it is all that its line holds.
    alone: bool = False


@dataclass
class Sentence:
    line: int
    #: The last phrase holds only the closing words, if there are any.
    phrases: list[Phrase] = field(default_factory=list)

    @property
    def words(self) -> str:
        return " ".join(phrase.words for phrase in self.phrases if phrase.words)


@dataclass(frozen=True)
class Text:
    sentences: list[Sentence]
    #: The vocabulary, with the student's own names.
    lexicon: Lexicon
    own_names: frozenset[str]
    #: The lines that could not be split into symbols, and why.
    unreadable: dict[int, str]


def read_text(proof: str, given: Lexicon) -> Text:
    lines = proof.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if len(proof) > MAX_LENGTH or sum(bool(line.strip()) for line in lines) > MAX_LINES:
        raise UnreadableAnswer(
            f"a proof may have at most {MAX_LINES} lines and {MAX_LENGTH:,} characters."
        )
    if max(map(len, lines)) > MAX_LINE_LENGTH:
        raise UnreadableAnswer(f"a line may have at most {MAX_LINE_LENGTH:,} characters.")
    unreadable: dict[int, str] = {}
    respelled: list[tuple[int, str]] = []
    names_sigma = "Sigma" in given.names or bool(re.search(r"(?:Σ|\\Sigma)\s*=", proof))
    bulleted = sum(line.lstrip().startswith("- ") for line in lines) > len(lines) / 2
    for number, line in enumerate(lines, 1):
        line = _NUMBERING.sub("", line.lstrip().removeprefix("- ") if bulleted else line)
        try:
            text = respell(line, sigma_is_a_name=names_sigma)
        except ExpressionError as error:
            unreadable[number] = str(error)
            continue
        for pattern, replacement in _SIGNS:
            text = pattern.sub(replacement, text)
        for piece in filter(str.strip, text.split("\n")):
            if respelled and _runs_on(respelled[-1][1], piece):
                respelled[-1] = (respelled[-1][0], f"{respelled[-1][1]} {piece}")
            else:
                respelled.append((number, piece))
    words, own = _with_own_names(given, [text for _, text in respelled])
    sentences = []
    for number, text in respelled:
        try:
            sentences += _sentences(number, _articles(words.tokens(text.replace(":=", " let="))))
        except ExpressionError as error:
            unreadable[number] = str(error)
    return Text(sentences, words, own, unreadable)


def _runs_on(before: str, line: str) -> bool:
    """Whether a line finishes an expression that the one before left open."""
    starts_with_sign = bool(re.match(r"\s*[+*×]|\s*-[^=]*$", line))
    return "=" in before and (starts_with_sign or before.rstrip().endswith(("-", "+", "*", "(")))


def _with_own_names(given: Lexicon, lines: list[str]) -> tuple[Lexicon, frozenset[str]]:
    """A name that stands alone before an equals sign is the student's own, if it is not given."""
    own, callables = set(), set(given.callables)
    synonyms = {word for words in SYNONYMS.values() for word in words.split()}
    for line in lines:
        for found in _DEFINITION.finditer(line):
            word, arguments = found.groups()
            if word in given.names or word.lower() in _NOT_NAMES or word in ("I", "LHS", "RHS"):
                continue
            pieces = given.split(word)
            known = [piece in given.spellings or piece in own for piece in pieces]
            is_product = len(pieces) > 1 and (all(known) or (len(word) == 2 and any(known)))
            if len(word) > 2 and word.isupper() and synonyms.intersection(pieces) - {"Y"}:
                is_product = False  # NLL is a name, although N and LL are too.
            if word in synonyms and word in given.spellings and word not in ("k", "N"):
                continue
            if word in given.spellings and word not in synonyms and (arguments or len(word) > 1):
                continue
            if is_product or (re.fullmatch("[A-Z]{2}", word) and word not in ("LL", "SS")):
                continue
            if arguments and not re.fullmatch(rf"[\w\s,;|^(){JOINER}]*", arguments):
                continue
            own.add(word)
            if arguments or re.search(rf"\b{word}\({JOINER}?(?:beta|b)", "\n".join(lines)):
                callables.add(word)
    extra = {"const", "LHS", "RHS"}
    return lexicon(given.names | own | extra, frozenset(callables)), frozenset(own)


def _articles(tokens: list[Token]) -> list[Token]:
    """ "a" and "I" are English where words stand around them."""
    result = list(tokens)
    for at, token in enumerate(tokens[:-1]):
        before, after = tokens[at - 1] if at else None, tokens[at + 1]
        starts = before is None or before.kind == "word" or before.text in ".,;:("
        is_subject = after.text in ("is", "and", "has", "with") and token.text != "a"
        if token.text in ("a", "A", "I") and starts and after.kind == "word" and not is_subject:
            result[at] = Token("word", token.text.lower())
    return result


def _sentences(line: int, tokens: list[Token]) -> list[Sentence]:
    sentences, remarks = [Sentence(line)], []
    words: list[str] = []
    maths: list[Token] = []
    aside, at = False, 0

    def flush() -> None:
        nonlocal words, maths
        if maths:
            sentences[-1].phrases.append(Phrase(line, maths, " ".join(words), aside))
            words, maths = [], []

    while at < len(tokens):
        token, end = tokens[at], closing(tokens, at)
        at += 1
        if end is not None and _is_remark(tokens[at:end]):
            remarks += _sentences(line, tokens[at:end])
            at = end + 1
        elif end is not None:
            maths += tokens[at - 1 : end + 1]
            at = end + 1
        elif (
            token.kind == "word"
            and token.text == "let"
            and tokens[at : at + 1] == [Token("sign", "=")]
        ):
            words.append("let")
        elif (
            token.kind == "word" and token.text == "equals" and maths and _starts_maths(tokens[at:])
        ):
            maths.append(Token("sign", "="))
        elif token.kind == "word":
            flush()
            words.append(token.text)
            aside = (aside or token.text in _REASON) and token.text not in _ENDS_REASON
        elif token.kind == "sign" and token.text in ",;:.!?":
            flush()
            aside = False
            if token.text in ".!?":
                sentences[-1].phrases.append(Phrase(line, [], " ".join(words)))
                sentences, words = [*sentences, Sentence(line)], []
        else:
            maths.append(token)
    flush()
    sentences[-1].phrases.append(Phrase(line, [], " ".join(words)))
    written = [phrase for sentence in sentences for phrase in sentence.phrases if phrase.tokens]
    if len(written) == 1 and not any(sentence.words for sentence in sentences):
        written[0].alone = True
    for phrase in (phrase for remark in remarks for phrase in remark.phrases):
        phrase.aside, phrase.alone = True, False
    return [
        sentence for sentence in sentences + remarks if sentence.words or len(sentence.phrases) > 1
    ]


def _starts_maths(tokens: list[Token]) -> bool:
    return bool(tokens) and tokens[0].kind != "word"


def _is_remark(inside: list[Token]) -> bool:
    return any(t.kind == "word" or (t.kind == "sign" and t.text in RELATIONS) for t in inside)
