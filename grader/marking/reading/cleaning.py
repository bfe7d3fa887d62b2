"""Removing what surrounds an answer: console noise, wrappers, labels and earlier working."""

import re

from grader.errors import ExpressionError, UnreadableAnswer
from grader.expr.spelling import MAX_NESTING, plain

#: Stands for each character inside brackets in a masked text.
HIDDEN = "\0"

_NOISE_LINE = re.compile(
    r"""^[ ]*+(?: (?:>>>|>>|julia>|In[ ]?\[\d+\]:|```) .*
               | >[ ]+[A-Za-z].*
               | (?:Name:.*)?dtype:[ ]*\w+
               | \d+[×x-](?:\d+|element)[ ]\w+[({].*:
               | \[\d+[ ]rows[ ]x[ ]\d+[ ]columns\]
               | logical | -{3,}.*
               | ={9,} | Signif\.[ ]codes:.* | <dbl>[ <>a-z]*+ | \#[ ]A[ ]tibble.*
               | attr\(,.*\n.*
               | (?=[|: ]*+---)[-|: ]++
        )[ ]*(?:\n|$)""",
    re.X | re.M,
)
_LINE_PREFIX = re.compile(r"^(?:#[#>] |Out ?\[\d+\]:)", re.M)
_PART_LABEL = re.compile(r"\A\s*\(?[a-j]\)[.:]? +(?=[-\w.(\[])")
_SERIES_ROW = re.compile(r"^(?!Name:|dtype:|>>>|In ?\[) *+(\S.*?)(?<! ) ++(\S++) *$", re.M)
_LOG_LIK = re.compile(r"'log Lik\.' (\S+) \(df=\d+\)")
_DRAWN_BRACKETS = str.maketrans(dict.fromkeys("⎡⎢⎣⎛⎜⎝", "[") | dict.fromkeys("⎤⎥⎦⎞⎟⎠", "]"))
# Some countries write an open interval as ]a, b[.
_OUTWARD_BRACKETS = re.compile(r"(?:^|(?<=[=:∈] )|(?<=[=:∈]))\]([^\[\]]*)\[$")
_MODULE = re.compile(r"\b(?:np|numpy|math|sympy|sp|torch|jnp|pd)\.(?=[A-Za-z])")
_KEYWORD = re.compile(r",\s*(?:dtype\s*=\s*['\"]?[\w.]+['\"]?|shape\s*=\s*\([\d, ]*\))")
_WRAPPER = re.compile(r"\b(?:float\d*|u?int\d*|array|asarray|tensor|Matrix|Series|Decimal)(?=\()")
_FRACTION = re.compile(r"\b(?:Fraction|Rational)\(\s*(-?\d+)\s*,\s*(\d+)\s*\)")
_DICT_KEY = re.compile(r"""(['"])([^'"\n]{1,30})\1\s*:""")
_QUOTED = re.compile(r"""(`{1,3}|\*\*|"|')(.+?)\1""", re.S)
_NO_BREAK_GROUP = re.compile(r"(?<=\d)\u00a0(?=\d{3}(?!\d))")
# Word's linear format writes a matrix as ■(1&2@3&4), where a digit after the sign sets alignment.
_WORD_MATRIX = re.compile(
    r"(?:[■█⒨ⓢ]\d?|\\[pb]?matrix|(?=\([^()]*&[^()]*@))\(((?:[^()]|\([^()]*+\))*+)\)"
)
_MIXED_NUMBER = re.compile(r"(?<![\w.])(\d+)\s*\\[dt]?frac\{?(\d{1,9})\}?\{?(\d+)(?![\d.])")


def clean(text: str, *, single: bool = False) -> str:
    """Plain notation, without what a console or an editor put around it."""
    if mixed := _MIXED_NUMBER.search(text):
        whole, top, bottom = mixed.groups()
        raise UnreadableAnswer(
            f"this could be {whole} + {top}/{bottom} or {whole} * {top}/{bottom}; type the sign."
        )
    # A no-break space groups digits only where something else separates the entries.
    if "\u00a0" in text and (single or re.search(r"[;\t]|\d,\d|, ", text)):
        text = _NO_BREAK_GROUP.sub("", text)
    text = _LINE_PREFIX.sub("", text.replace("\r\n", "\n"))
    text = _PART_LABEL.sub("", text) if re.search(r"\d", text) else text
    text = _WORD_MATRIX.sub(_word_rows, text.replace("〖", "(").replace("〗", ")"))
    if re.search(r"\n *(?:Name:.*)?dtype: \w+\s*$", text):
        text = _SERIES_ROW.sub(r"row \1\t\2", text)
    text = _NOISE_LINE.sub("", text).translate(_DRAWN_BRACKETS)
    text = _LOG_LIK.sub(r"\1", _OUTWARD_BRACKETS.sub(r"(\1)", text.rstrip().removesuffix(";")))
    try:
        text = plain(text)
    except ExpressionError as error:
        raise UnreadableAnswer(str(error)) from error
    text = _KEYWORD.sub("", _MODULE.sub("", text.replace(HIDDEN, "")))
    text = _DICT_KEY.sub(r"\2:", _FRACTION.sub(r"(\1/\2)", _WRAPPER.sub("", text)))
    text = re.sub(r"\((['\"])([-+.\deE]+)\1\)", r"(\2)", text)
    if quoted := _QUOTED.fullmatch(text.strip()):
        text = quoted[2]
    if re.search(r"\.\.\.", text) and not re.search(r"\d\.\.\.(?!\s*[-\d])", text):
        raise UnreadableAnswer("the dots (...) leave out some entries; give them all.")
    return "\n".join(line for line in text.split("\n") if line.strip())


def _word_rows(found: re.Match[str]) -> str:
    rows = ["\t".join(cell.strip() for cell in row.split("&")) for row in found[1].split("@")]
    return "[" + "\n".join(f"[{row}\t]" for row in rows) + "]"


def mask(text: str) -> str:
    """The text with the inside of each bracket hidden, so that patterns see only its top level."""
    pieces, opened, start = [], list[str](), 0
    for bracket in re.finditer(r"[()\[\]]", text):
        if bracket[0] in "([":
            if not opened:
                pieces.append(text[start : bracket.end()])
                start = bracket.end()
            opened.append(bracket[0])
            if len(opened) > MAX_NESTING:
                raise UnreadableAnswer(f"brackets are nested more than {MAX_NESTING} deep.")
        elif not opened:
            raise UnreadableAnswer(f"a {bracket[0]} has no opening bracket.")
        elif opened.pop() and not opened:
            pieces.append(HIDDEN * (bracket.start() - start))
            start = bracket.start()
    if opened:
        raise UnreadableAnswer(f"a {opened[0]} is never closed.")
    return "".join(pieces) + text[start:]


def split(text: str, separator: str) -> list[str]:
    """The pieces between matches of a pattern that lie outside all brackets."""
    pieces, start = [], 0
    for found in re.finditer(separator, mask(text)):
        pieces.append(text[start : found.start()])
        start = found.end()
    return [*pieces, text[start:]]


def unbracket(text: str) -> str | None:
    """The inside of a text that is one bracket from end to end."""
    text = text.strip()
    return text[1:-1] if re.fullmatch(r"[(\[]\0*[)\]]", mask(text)) else None


EQUALS = r"(?<![<>!])(?::?=+|≈|≃|≅|≐|~=?|∈|⇒|→|->|=>)(?!>)|=>|(?<=[^\d\s])\s*<-"
_INTRODUCTION = re.compile(
    r"""^(?>[^\n]*?[^\W\d_])[^\n]*?(?: :(?!=) | \b(?:is|are|equals|was|be|get|got|gives)\b:? )
      | ^(?:(?:about|approx(?:imately|\.)?|roughly|around|ca\.|so|thus|hence)\s*)+""",
    re.X | re.I,
)
_MOST_OPENINGS = 10
#: Words that change a number's meaning, and so cannot be skipped as a label.
MEANINGFUL = re.compile(
    r"\b(?:not?|n't|or|minus|negative|plus|times|over|half|twice|root|than|least|most|below|above"
    r"|under|(?<!R-)(?<!R )squared?|hundreds?|thousands?|millions?|billions?)\b|[<>]",
    re.I,
)


def without_introduction(text: str) -> str:
    """What follows an opening such as "The slope is about" or "95% CI:"."""
    for _ in range(_MOST_OPENINGS):
        if not (found := _INTRODUCTION.match(mask(text.lstrip())[:200])):
            break
        rest = text.lstrip()[found.end() :]
        # A name such as "root mean square" may hold such words; what is said of the value may not.
        if re.search(r"\b(?:not?|or)\b|[<>]", found[0], re.I) or re.search(
            r"\d\s*(?:,|;|\band\b|\bbut\b)|^-?\d+\.\d++(?! ?%)", found[0]
        ):
            break
        text = rest
    return text


def chain(text: str) -> list[str]:
    """The members of `label = working = value`."""
    members = [member for member in split(text, EQUALS) if member.strip()]
    for member in members[1:-1]:
        if re.search(r"[,;]\s|\n|\b(?:and|or)\b", mask(member.strip())) and "=" in text:
            raise UnreadableAnswer("this holds more than one result; give only the one asked for.")
    return members or [""]
