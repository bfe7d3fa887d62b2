"""The many ways to write matrix algebra and calculus, respelled as one before it is tokenized."""

import re

from grader.expr.spelling import BAR, GREEK, HAT, TILDE, plain
from grader.expr.tokens import JOINER

_GREEK_NAMES = {letter: name for name, letter in GREEK.items() if name != "Sigma"} | {"ε": "eps"}
_ACCENT_NAMES = {HAT: "hat", BAR: "bar", TILDE: "tilde"}
_LETTER = re.compile(
    rf"([{''.join(_GREEK_NAMES)}]"
    rf"|[A-Za-z](?=[{HAT}{BAR}{TILDE}]))([{HAT}{BAR}{TILDE}]?)(_?\d+|_(?=[A-Za-z(]))?"
)

#: Control characters that the rules here leave as marks for one another.
_MARKERS = re.compile(f"[{JOINER}\x02]")
_GAP = re.compile(r"\s{3,}")

_VARIABLE = r"(?:beta(?:hat)?|b(?:hat)?|theta)(?![\w])"
_D = r"(?:∂|(?<![A-Za-z])(?:partial|del|d(?!o\b))(?=[^a-z]|log|ln|beta|sigma|theta|[a-z](?![a-z])))"
_SECOND = r"(\s*\^\s*\(?2\)?)?"
_WITH_RESPECT_TO = rf"{_D}[\s{JOINER}]*([A-Za-z]+(?:_\w+)?){JOINER}?(?:\^\(?2\)?|')?"
_DENOMINATOR = rf"{_WITH_RESPECT_TO}(?:\s*{_D}[\s{JOINER}]*\w+{JOINER}?'?)?"
_DERIVATIVES = [
    re.compile(rf"\(\(\s*{_D}{_SECOND}([^=]{{0,200}}?)\)/\(\s*{_DENOMINATOR}\s*\)\)"),
    re.compile(rf"\(\s*{_D}{_SECOND}(\s*)/\s*{_DENOMINATOR}\s*\)"),
    re.compile(rf"{_D}{_SECOND}([^=:,]{{0,200}}?)/\s*\(\s*{_DENOMINATOR}\s*\)"),
    re.compile(rf"{_D}{_SECOND}([^=:,]{{0,200}}?)/\s*{_DENOMINATOR}"),
]
_SUBSCRIPT = rf"_\s*(?:\((?:[^()]|\([^()]*\))*\)|{JOINER}?(?:beta|theta|sigma|[A-Za-z0-9])(?:=\d)?)"
_LIMITS = r"(?:\s*\^\s*(?:\([^()]*\)|[nN]))?"
_IN_WORDS = r"\s*(?:\(\s*i\s*=\s*1\s*(?:to|\.\.+|,|:)\s*n\s*\)|over (?:all )?i\b(?: of)?)"

_BEFORE_LETTERS = [
    (r'["`]|\*\*(?=[A-Za-z]{3})|(?<=[a-z:.]{3})\*\*(?![\d(-])', " "),
    (r"\b(?:np|numpy|scipy)\.(?:linalg\.)?|\bMASS::", ""),
    (r"\^\s*(?:[+†]|\(\s*[+†]\s*\))", "†"),
    # A paste from a PDF puts raised characters on the line.
    (r"(?<=[A-SU-Zxyeβε)])(?<!SS)(?<!WL)(?<!NO)T(?![a-z]{2}|[A-Z]{3}|_)", "'"),
    (r"\^\s*\(\s*(?:[T⊤']|t|top)\s*\)|\^\s*(?:[T⊤']|top\b|t(?![a-xz]))|\.T\b|⊤", "'"),
    (r"\^\s*(?:\(\s*-\s*[T⊤]\s*\)|-T)", "^(-1)'"),
    (r"(?<=[XZ]\))-1(?=\s*[A-Zxz(=)]|\s*$)", "^(-1)"),
    (r"\bX[tT](?=[Xy]\b)", "X'"),
    (r"(?<=[A-Za-z]{2})'(?=(?:s|t|ll|re|ve)\b)|(?<=\bI)'(?=(?:m|ll|ve)\b)", ""),
    (r"\b(?:i\.e|e\.g|w\.r\.t|s\.t|Q\.E\.D|i\.i\.d)\b\.?", " so "),
    (r"(?:var)?epsilon", "eps"),
    (r"\bhat[ _]?\((\w+)\)|\bhat[_ ](beta|y)\b", lambda m: f"{m[1] or m[2]}hat"),
    (
        r"(?<![a-z])(beta|sigma|theta|eps|[byxez]|[βσθεY])[ _.-]?\(?(?<!\()(hat|bar|tilde)\b",
        r"\1\2",
    ),
    (r"([βσθε])(hat|bar)", lambda m: m[1] + (HAT if m[2] == "hat" else BAR)),
    (r"(?<![a-z])(beta|β|y)\^(?=\s*(?:=|$|[)\]]))", lambda m: "yhat" if m[1] == "y" else "betahat"),
    (r"(?:beta|β)(?:\^\(?\*\)?|_?star|\*(?=\s*(?:=|$|[)\],.])))", "betahat"),
    (r"(sigma|σ)(?:2|_?sq(?:uared)?| squared)\b", r"\1^2"),
    (r"_\(\s*([A-Za-z0-9]+)\s*\)", rf"_\1{JOINER}"),
    (r"\^\(?\s*(MLE?|OLS|LS)\s*\)?", r"_\1"),
]
_AFTER_LETTERS = [
    (rf"\|\s*{_SUBSCRIPT}(?<!\|_2)(?<=[)ab])", ""),
    (rf"\|\|(?:_2{JOINER}?(\^\(?2\)?)?|(\^\(?2\)?)_2)", lambda m: "||" + (m[1] or m[2] or "")),
    (
        rf"(?:∇|\bnabla|\bgrad(?![a-z]))(\^\(?2\)?)?(?:{_SUBSCRIPT})?(\^\(?2\)?)?",
        lambda m: " ∇ ∇ " if m[1] or m[2] else " ∇ ",
    ),
    (
        r"\b(RSS|SSE|[SQJLlf])('{1,2})(?=\(\W?(?:beta|b)\w*\W?\))",
        lambda m: f"({'∇ ' * len(m[2])}{m[1]})\x02",
    ),
    ("\x02\\([^()]*\\)", ""),
    (
        rf"\barg[ _]*(max|min)(?:\s*{_SUBSCRIPT}|\s+(?:over|wrt)\s+\W?beta\b(?:\W? of\b)?)?",
        r" arg\1 ",
    ),
    (
        rf"\b(max|min)(?:\s*{_SUBSCRIPT}|\s+over\s+\W?beta\b(?:\W? of\b)?|(?=\s*[(\[-]"
        r"|\s+(?:[A-Z|∑]|log|ln|l\b|sum|exp)))",
        r" arg\1 ",
    ),
    (
        rf"(?:∑|\b[Ss]um(?![a-z])(?=\s*[_(\[^]| over| \w_i))(?:{_IN_WORDS}"
        rf"|\s*{_SUBSCRIPT})?{_LIMITS}",
        " ∑ ",
    ),
    (rf"(?:∏|Π|\b[Pp]rod(?:uct(?=_))?(?![a-z]))(?:{_IN_WORDS}|\s*{_SUBSCRIPT})?{_LIMITS}", " ∏ "),
    (r"∑\s*\(\s*diag\s*(\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))\s*\)", r" tr\1"),
    (r"\s*(?<!\|)\|\s*X\s*(?=[)\]])", ""),
    (r"(?<![\w|)])\|([^|=I]*I[^|=]*|Σ)\|(?!\|)", r" det(\1)"),
    (r"<([^<>=,]+),([^<>=,]+)>", r"((\1)'(\2))"),
    (
        r"(?<![a-z])I_(?:\(((?:[^()]|\([^()]*\))*)\)|([pk]\+1|[npk])(?:x[npk])?)",
        lambda m: f" eye({re.split('[×x*,]', m[1] or m[2] or '')[0]})",
    ),
    (rf"(?<![\w.])0{_SUBSCRIPT}", "0"),
    (r"(?<![\w.])1_n", " ones "),
    (r"(?<![A-Za-z])e\s*\^\s*(?=\((?!\s*\d\s*\))|-)", " exp"),
    (r"(?<=\d)\.(?=\s|$)", " ."),
]
_BEFORE = [(re.compile(pattern), replacement) for pattern, replacement in _BEFORE_LETTERS]
_AFTER = [(re.compile(pattern), replacement) for pattern, replacement in _AFTER_LETTERS]


def respell(text: str, *, sigma_is_a_name: bool = False) -> str:
    """Greek letters and accents by name, and ∇, ∑, ∏, argmax and argmin as prefix operators."""
    text = _MARKERS.sub("", plain(text)).replace(
        "Σ", f"{JOINER}Sigma{JOINER}" if sigma_is_a_name else "∑"
    )
    for pattern, replacement in _BEFORE:
        text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    # The patterns below would try every way to share a long gap among their spaces.
    text = _GAP.sub(lambda gap: "\n" if "\n" in gap[0] else "  ", text)
    if not text.isascii():
        text = _LETTER.sub(_named, text)
    if "/" in text:
        for derivative in _DERIVATIVES:
            text = derivative.sub(_gradient, text)
    for pattern, replacement in _AFTER:
        text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    return text


def _named(found: re.Match[str]) -> str:
    name = _GREEK_NAMES.get(found[1], found[1]) + _ACCENT_NAMES.get(found[2], "")
    return JOINER + name + (found[3] or JOINER)


def _gradient(found: re.Match[str]) -> str:
    second, top, variable = found.groups()
    operator = "∇" if re.fullmatch(_VARIABLE, variable) else "∂"
    operators = f" {operator} " * (2 if second else 1)
    return f" ({operators}({top}))" if top.strip(f" {JOINER}") else operators
