"""A course's notation: what p counts, RSS or SSE, and β̂ or b."""

import re

from grader.bank.settings import Notation

_SIZES = {
    "slopes": {"n_coef": "p + 1", "n_slopes": "p", "df_resid": "n - p - 1"},
    "columns": {"n_coef": "p", "n_slopes": "p - 1", "df_resid": "n - p"},
}
_MACROS = {"ncoef": "n_coef", "nslopes": "n_slopes", "dfresid": "df_resid"}
_MACRO = re.compile(
    r"(?<![A-Za-z}])\(\\(ncoef|nslopes|dfresid)\)|\\(ncoef|nslopes|dfresid)(?![A-Za-z])"
)
_RSS = re.compile(r"(?<![A-Za-ce-z])RSS(?![A-Za-z])")


def in_notation(text: str, notation: Notation) -> str:
    """Markdown, in which authors write RSS, \\hat\\beta and three macros for sizes."""

    def size(found: re.Match[str]) -> str:
        value = _SIZES[notation.p][_MACROS[found[1] or found[2]]]
        return value if found[2] else " p" if value == "p" else f"({value})"

    text = _MACRO.sub(size, text)
    if notation.estimate == "b":
        text = re.sub(r"\\hat\s*(?:\{\\beta\}|\\beta(?![A-Za-z]))", "{b}", text)
    return _RSS.sub(notation.rss, text)


def typed_in_notation(text: str, notation: Notation) -> str:
    """A formula or proof as a student would type it, from the author's n_coef and betahat."""

    def size(found: re.Match[str]) -> str:
        value = _SIZES[notation.p][found[2]]
        before, after = text[: found.start()].rstrip(" "), text[found.end() :].lstrip(" ")
        stands_alone = before[-1:] in "=(\n" and after[:1] in "=)\n" and not found[1]
        return (found[1] or "") + (value if value == "p" or stands_alone else f"({value})")

    typed = re.sub(r"(?:(I_)|\b)(n_coef|n_slopes|df_resid)\b", size, text)
    return _RSS.sub(notation.rss, re.sub(r"\bbetahat(?![^\W_])", notation.estimate, typed))
