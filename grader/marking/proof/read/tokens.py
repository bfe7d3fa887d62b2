"""One line of text to tokens. Every character becomes part of a token, or the line is unread."""

import re
from typing import NamedTuple

from grader.errors import ExpressionError
from grader.expr.spelling import BAR, HAT, TILDE, plain
from grader.marking.proof.read.vocabulary import LETTER_NAMES, Vocabulary


class Token(NamedTuple):
    """`kind` is number, name, index, function, sign, relation, stop, word or unknown."""

    kind: str
    text: str
    #: The spaces before it.
    gap: int = 0


def sign(text: str) -> Token:
    return Token("sign", text)


#: Ends a subscript without counting as a space.
_END = "\x01"
_ACCENT_NAMES = {HAT: "hat", BAR: "bar", TILDE: "tilde"}
_SHORT_SUBSCRIPT = re.compile(r"(?<!\})_\{\s*(\w{1,3})\s*\}")
#: Other ways to write what the grammar has a sign for.
_RESPELT = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\b(?:np|numpy|scipy)\.(?:linalg\.)?|\bMASS::", ""),
        (r"\.T\b|\.'|\^\s*(?:[⊤']|top\b|\(\s*(?:[⊤']|top)\s*\))|⊤|\^T(?=[Rr])", "'"),
        (r"\.dot(?=\()", "*"),
        (r"\b([d∂])2( ?\w{1,4} ?/ ?\1 ?\w+?)2\b", r"\1^2\2^2"),
        (r"\|\s*[Xx](?:_i\x01?)?\s*(?=~)", " "),
        (r"(sigma|σ)(\S?|hat)\^\(?2\)?_(\(?[A-Z]{2,3}\)?)", r"\1\2_\3^2"),
        (r"_h\x01? ?\(\s*new\s*\)", "_new"),
        (r"⊥\s*⊥|⫫|_\|\|?_", "⊥"),
        # e_1^2 + ... + e_n^2 is read as a sum over i, and diag(w_1, ..., w_n) as diag(w_i).
        (
            r"\b([^\W\d_]{1,7})_?1\x01?(\^\(?2\)?|) ?\+"
            r"(?:[^+=]{1,14}\+)? ?\.{2,} ?\+ ?\1_?n\x01?\2",
            r"(∑ \1_i\2)",
        ),
        (
            r"(?<=diag\()([^,]{1,12}?)_?(?:1|\(1\))\x01?(\)?),"
            r"(?:[^,]*,)?\s*\.{2,}\s*,[^,]*?n\x01?\)?\2(?=\))",
            r"\1_i\2",
        ),
        (r"\s(?://|%|<--+|←)\s", " # "),
        (r"\barg[ _]*(?=max|min)", "arg"),
        (r"(?<![^\W\d])(?:wide)?(hat|bar)[ _]?\(([^\W\d]+)\)", r"\2\1"),
        (r"(?<![^\W\d])hat[_ ](beta|sigma|y)\b", r"\1hat"),
        (r" +(?=[\u0300-\u036f])", ""),
        (r"<([^<>=,]+),([^<>=,]+)>", r"((\1)'(\2))"),
        (r"\b(sigma|σ)[ _]?sq(?:uared)?\b", r"\1^2"),
        (r"(?i)\bchi[ -]?squared?\b", "chi^2"),
    ]
]
_SCANNER = re.compile(
    r"""(?P<word>(?:i\.e|e\.g|w\.r\.t|s\.t|Q\.E\.D|q\.e\.d|i\.i\.d|p\.s\.d|p\.d|d\.f|r\.v|cf)\b\.?
            | (?:\d+|[ijn])(?:-?th|st|nd|rd)\b
            | \(?[nmpkd1]'?(?:\s?\+\s?1)?\)?(?:[ ]?×[ ]?|[ ]x[ ]|x|[ -]by[ -])
              (?:\([pk]\s?\+\s?1\)|p'|[nmpkd1](?:\+1)?)(?![\w^'(]))
      | (?P<command>\\(?!beta|eps|.bar|.hat)[a-z]{3,})
      | (?P<number>\d+\.\d+|\d+|(?<![\w)])\.\d+)
      | (?P<letters>(?:[^\W\d_ΣΠ][\u0300-\u036f]?)+|[Σ∑∏Π∇√∂])
      | (?P<stop><=>|<->|<==>|==?>|-->|->|[⇒⇔→⟹⟺∴∵;:?#\n](?!=)|!(?!=)|\.(?!\.))
      | (?P<relation>:=|=:|[<>!]=|=/=|==?|[<>~≈∝≻⪰⪯≺⊥≡≜])
      | (?P<sign>%\*%|\*\*|\|\||\.\.+|[-+*/^()\[\]',|·×@\\†_])
      | (?P<decoration>[∎□■✓✔"`&]|•)
      | (?P<unknown>.)""",
    re.X | re.S,
)
_SAME = {"**": "^", "%*%": "*", "@": "·", "×": "*", "==": "=", "≡": "=", "≜": ":=", "=:": "="}
_SAME |= {"=/=": "!=", "≻": ">", "⪰": ">=", "≺": "<", "⪯": "<=", "<->": "⇔", "<=>": "⇔", "⟺": "⇔"}
_SUFFIX = re.compile(
    rf"""(?P<digits>\d(?![\d.]\d*\d)(?!\.\d)|_\d{_END}?|_\(\d\))
      | [_.-]?(?P<accent>hat|bar|tilde|star)(?![a-z])
      | [ ](?P<spaced>hat|bar|tilde)\b(?![ ]mat)
      | (?P<star>\^\s*\*|\^\(\s*\*\s*\)|\*(?=\s*(?:$|[=)\]',.^:|]|[-+/]\s)
            | [ ]+[a-z]{{2,}}\b(?<!beta)(?<!sigma)(?<!bar)(?![_(])))
      | (?P<wavy>~(?=\s*[=)\]',]|\s[-+]))
      | (?P<dangling>\^(?=\s*(?:=|$|[)\]])))
      | (?P<left_out>_\(\(\s*-?i\s*\)\)|_\(-i\)|_-i\b|\^\(\(?-i\)?\)|\(-i\)|_\[i\])
      | _(?P<index>[ijkl]{{2}}(?![_a-z\u0300-\u036f])
            | (?:ii|ij|ji|jj)(?!_)|[ijkl](?![a-z]{{2}})){_END}?
      | (?P<bracketed>_\([ijkl](?:,?\s?[ijkl])?\)|\[[ijkl](?:,\s?[ijkl])?\]
            | \^\([ij]\)|\^\(\([ij]\)\))
      | (?:_\s*|\^(?=\(?\s*(?:MLE?|[OWG]?LS|ridge|[RW])\b))
        (?P<label>\(\s*[^\W\d]{{1,9}}\s*\)|xx|xy|yy|XX|XY|YY|[A-Za-z]+|[^\W\d]){_END}?""",
    re.X,
)
#: What follows a Σ that is a sum even where Σ is also a matrix, whose entries are Σ_ij.
_SUMS_OVER = re.compile(rf"_(?:\(?[ijk]{_END}?[\s=Σ]|\(?i,?\s?j\)?{_END}? [a-z])")
_CONTRACTION = re.compile(r"'(?:s|t|ll|re|ve|m|d)\b")


class _Line:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.text, self.vocabulary, self.at = text, vocabulary, 0
        self.tokens: list[Token] = []

    def scan(self) -> list[Token]:
        text, gap = self.text, 0
        while self.at < len(text):
            if text[self.at] in " \t" or text[self.at] == _END:
                gap += {" ": 1, "\t": 4, _END: 0}[text[self.at]]
                self.at += 1
                continue
            found = _SCANNER.match(text, self.at)
            assert found is not None  # the last choice takes any character
            kind, start, self.at = str(found.lastgroup), self.at, found.end()
            if kind == "letters":
                self._letters(found[0], start, gap)
            elif kind == "word":
                self.tokens.append(Token(kind, found[0].lower().replace(".", ""), gap))
            elif kind == "command":  # of LaTeX, and not one that is known
                self.tokens.append(Token("unknown", found[0], gap))
            elif kind != "decoration":
                self.tokens.append(Token(kind, _SAME.get(found[0], found[0]), gap))
            gap = 0
        return self.tokens

    def _letters(self, run: str, start: int, gap: int) -> None:
        text, vocabulary = self.text, self.vocabulary
        # A declared name may hold an underscore, as n_coef does.
        whole = re.match(r"[A-Za-z]+[_.][A-Za-z]{2,}", text[start : start + 30])
        if whole and whole[0] in vocabulary.names:
            self.at = start + whole.end()
            self.tokens.append(Token("name", whole[0], gap))
            return
        before, after = text[max(start - 12, 0) : start], text[self.at : self.at + 40]
        is_plural = bool(re.match(r"'s [a-z]{2}", after)) and before[-1:] == " " and run.isupper()
        if is_plural or (run.isascii() and vocabulary.is_english(run, before, after)):
            contraction = _CONTRACTION.match(text, self.at)
            self.at = contraction.end() if contraction else self.at
            self.tokens.append(Token("word", text[start : self.at].lower(), gap))
            return
        if not run.isascii() and any(letter.isascii() for letter in run) and _is_foreign(run):
            self.tokens.append(Token("word", run.lower(), gap))
            return
        pieces = vocabulary.split(run)
        for position, (piece, accent) in enumerate(pieces):
            self._piece(piece, accent, gap, is_first=position == 0, after=after)
            gap = 0
        last = self.tokens[-1]
        if last.kind == "name" and last.text != "∂":
            self._suffixes()

    def _piece(self, piece: str, accent: str, gap: int, is_first: bool, after: str) -> None:
        vocabulary, previous = self.vocabulary, self.tokens[-1] if self.tokens else sign("")
        touches = not gap and (previous.kind in ("name", "index") or previous.text in (")", "]"))
        if piece == "Σ" and _SUMS_OVER.match(after):
            piece = "∑"
        elif piece == "Σ" and "Sigma" not in vocabulary.names:
            # In U Σ V' it is a matrix.
            is_matrix = re.match(r"(?:\^\S{1,4}|')?\s?[UV]\b", after) or previous.text in ("U", "V")
            piece = "Sigma" if is_matrix else "∑"
        if piece in vocabulary.functions and not accent:
            self.tokens.append(Token("function", vocabulary.functions[piece], gap))
        elif piece == "T" and touches and "T" not in vocabulary.names:
            self.tokens.append(sign("'"))  # a paste from a PDF puts the raised T on the line
        elif piece == "t" and not is_first and previous.text == "X":
            self.tokens.append(sign("'"))
        elif piece in "ij" and not is_first and not accent and previous.kind == "name":
            self.tokens.append(Token("index", piece))
        elif piece in "ij" and not is_first and previous.kind == "index":
            self.tokens[-1] = previous._replace(text=previous.text + piece)
        else:
            name = vocabulary.spellings.get(piece) or LETTER_NAMES.get(piece, piece)
            self.tokens.append(Token("name", name + _ACCENT_NAMES.get(accent, accent), gap))

    def _suffixes(self) -> None:
        """Accents, digits and labels join the name. An index stays a token of its own."""
        name, index, digits = self.tokens[-1].text, "", ""
        if name == "p" and self.text.startswith("'", self.at):  # Weisberg's number of coefficients
            name, self.at = "pprime", self.at + 1
        if (
            name in ("b", "betahat")
            and "betahatloo" in self.vocabulary.names
            and self.text.startswith("(i)", self.at)
        ):
            name, index, self.at = name + "loo", "i", self.at + 3
        while found := _SUFFIX.match(self.text, self.at):
            kind = str(found.lastgroup)
            value = found[kind]
            if kind == "digits" and (name == "I" or index or digits):
                break
            if kind == "label" and (name == "I" or index):
                break
            if kind in ("index", "bracketed") and (index or (name == "I" and "k" in value)):
                break
            self.at = found.end()
            if kind == "digits":
                digits = re.sub(r"\D", "", value)
            elif kind in ("accent", "spaced", "star", "dangling", "wavy"):
                name += {"star": "star", "dangling": "hat", "wavy": "tilde"}.get(kind, value)
            elif kind == "left_out" or (value == "_(i)" and "betahatloo" in self.vocabulary.names):
                name, index = name + "loo", "i"
            elif kind == "label":
                label = value.strip("() ")
                is_sum = label.lower() in ("xx", "xy", "yy")
                name += label.lower() if is_sum else f"_{LETTER_NAMES.get(label, label)}"
            else:
                index = re.sub(r"[^a-z]", "", value)
        if f"{name}star" in self.vocabulary.names and self.text.startswith("*", self.at):
            name, self.at = name + "star", self.at + 1
        self.tokens[-1] = self.tokens[-1]._replace(text=name + digits)
        if index:
            self.tokens.append(Token("index", index))


def _is_foreign(run: str) -> bool:
    """A word such as "espérance", whose accents are not those of mathematics."""
    return bool(re.search(r"[\u0300\u0301\u0308\u0327]", run))


def tokenize(line: str, vocabulary: Vocabulary) -> list[Token]:
    """Raises ExpressionError if the line's LaTeX cannot be read."""
    line = re.sub(r"\\\\\s*$", "", line.replace(_END, "").replace(" <- ", " = "))
    line = line.replace("\\{", "(").replace("\\}", ")")
    text = plain(_SHORT_SUBSCRIPT.sub(rf"_\1{_END}", line))
    if not re.search(r"\s{3}|\t|quad|hspace", line):  # only a space that was typed wide is wide
        text = re.sub(" +", " ", text)
    if len(text) > 4 * len(line) + 200:
        raise ExpressionError("there are too many special characters; type it plainly.")
    for pattern, replacement in _RESPELT:
        text = pattern.sub(replacement, text)
    return _Line(text, vocabulary).scan()


def closing(tokens: list[Token] | tuple[Token, ...], start: int) -> int | None:
    """The position of the bracket that closes the one at `start`, if there is one."""
    depth = 0
    for at in range(start, len(tokens)):
        if tokens[at].kind == "sign":
            depth += (tokens[at].text in ("(", "[")) - (tokens[at].text in (")", "]"))
        if depth <= 0:
            return at if at > start else None
    return None
