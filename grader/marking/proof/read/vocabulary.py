"""The words of mathematics, and how a run of letters is told from English."""

import re
from collections.abc import Iterable

from grader.expr.spelling import GREEK

#: Each function under its spellings.
FUNCTIONS = {
    spelling: function
    for function, spellings in {
        "inv": "inv inverse solve",
        "pinv": "pinv ginv",
        "'": "transpose",
        "tr": "tr Tr trace Trace TR",
        "det": "det",
        "log": "log ln Log",
        "exp": "exp",
        "sqrt": "sqrt √",
        "norm": "norm",
        "abs": "abs",
        "crossprod": "crossprod",
        "tcrossprod": "tcrossprod",
        "eye": "eye",
        "diag": "diag",
        "row": "row",
        "rank": "rank rk Rank",
        "sum": "sum Sum SUM ∑",
        "mean": "mean",
        "prod": "prod Prod ∏ Π",
        "E": "E",
        "Cov": "Cov cov Var var COV VAR",
        "grad": "grad nabla ∇",
        "argmax": "argmax max",
        "argmin": "argmin min",
        "chi": "χ chi Chi chisq Chisq",
    }.items()
    for spelling in spellings.split()
}
#: Functions that are named in words, as in "the trace of H".
IN_WORDS = {word: function for word, function in FUNCTIONS.items() if word != "solve"} | {
    "variance": "Cov",
    "covariance": "Cov",
    "expectation": "E",
    "value": "E",
    "mean": "E",
    "derivative": "grad",
    "gradient": "grad",
    "determinant": "det",
}
#: Words that do a sign's work, so that the mathematics beside them is only part of what is meant.
OPERATING = "times|over|plus|minus|squared|transposed?|inverse|divided"
#: These are English too, unless a bracket or an index follows.
_ALSO_ENGLISH = frozenset(
    "inverse solve transpose trace Trace norm eye diag row rank Rank mean max min sum Sum "
    "log Log var".split()
)
LETTER_NAMES = {letter: name for name, letter in GREEK.items()} | {"ε": "eps", "∂": "∂"}
_GREEK_SPELLINGS = {name: name for name in GREEK if name != "chi"}
_GREEK_SPELLINGS |= dict.fromkeys(["eps", "epsilon", "varepsilon"], "eps")
_GREEK_SPELLINGS |= {"Beta": "beta", "ell": "l", "lam": "lambda", "sig": "sigma", "partial": "∂"}
#: Names that books use, which are never the product of their letters.
_STANDARD = (
    "RSS SSE SSR SST SSTO TSS ESS MSE MSR NLL LHS RHS Sxx Sxy Syy SXX SXY SYY SSxx SSxy se SE "
    "SSreg SSres SStot SSReg SSRes SSTot MSreg MSres RSE Cor Corr cor corr"
)
ACCENTS = ("hat", "bar", "tilde", "star")

_ENGLISH = frozenset(
    "by be he in is it an as at if we so to of on or no my do up us me go am ie eg vs ok re df "
    "let set see yet the and for but not now put has was are any all its one two out via use get "
    "can you our how why may who add put say new old".split()
)
_ACRONYMS = frozenset(
    "OLS MLE ML LS WLS GLS QED FOC SOC PD PSD SPD SVD WTS RTP BLUE IID OK NB PDF MVN ANOVA SLR MLR "
    "ISLR PCA LOO LOOCV OVB GM SM CS TODO".split()
)
#: Entries that are typed with no underscore, as in xiyi or hij.
_INDEXED = re.compile(r"(?!hi$)(?:[xyzehkcmwuvXY](?:hat|bar)?[ij]{1,2})+")
_CAPITAL_IN_A_WORD = re.compile(r"(?:[A-Z][a-z]{3,}){2}|[A-Z]{4,}s?")


class Vocabulary:
    """Splits a run of letters into names, by the longest that is known."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = frozenset(names)
        standard = {name: name for name in _STANDARD.split()}
        self.spellings = standard | _GREEK_SPELLINGS | {name: name for name in self.names}
        self.functions = {k: v for k, v in FUNCTIONS.items() if k not in self.names}
        long = sorted((k for k in (*self.spellings, *self.functions) if len(k) > 1), key=len)
        known = "|".join(map(re.escape, reversed(long)))
        self._piece = re.compile(rf"({known}|.)({'|'.join(ACCENTS)}|[\u0300-\u036f])?")

    def split(self, run: str) -> list[tuple[str, str]]:
        """Each piece, with its accent."""
        return self._piece.findall(run)

    def is_english(self, run: str, before: str, after: str) -> bool:
        """`before` and `after` are the text on either side of a run of ASCII letters."""
        follows_sign = before.rstrip()[-1:] in tuple("=+-*/'(^[@|~<>≈∝·×,") or before[-1:] == ")"
        follows_sign = (follows_sign and before.rstrip()[-1:] not in ",([") or before[-1:] in ")'"
        follows_sign = follows_sign and bool(before)
        meets_sign = bool(re.match(r"\s*[=+*/@~<>]|[_^)\]\d]|'(?![a-z]{1,2}\b\s)|\s*-\s", after))
        if len(run) == 1:
            follows_factor = re.search(r"\^\(?2\)? ?$", before)  # as in σ² I because
            return _is_article_or_pronoun(run, follows_sign or bool(follows_factor), after)
        if run in self.functions:
            return run in _ALSO_ENGLISH and not _has_operand(run, after)
        if run in self.spellings:
            return run == "partial" and not re.match(r"\s*\S{1,8}\s*/|\s*\^", after)
        if run.lower() in _ENGLISH:
            return not (run[0].isupper() and (follows_sign or meets_sign))
        if run in _ACRONYMS or _INDEXED.fullmatch(run):
            return run in _ACRONYMS
        pieces = self.split(run)
        letters = [piece for piece, accent in pieces if len(piece) == 1 and not accent]
        is_marked = follows_sign or meets_sign or after[:1] in ("(", "[")
        if re.fullmatch(r".[a-z]+", run) and len(run) > 2:
            # As in Xbeta, nxbar or dbeta; but "steps" and "must" only hold a short name.
            has_name = any(
                accent or (len(piece) > 3 and piece in self.spellings) for piece, accent in pieces
            )
            if has_name and len(letters) <= 2:
                return (
                    run.lower() in ("that", "what", "chat", "start", "stars", "embar")
                    and not meets_sign
                )
            if run in ("dlog", "dln"):
                return False
            is_short = len(letters) <= (3 if len(pieces) == len(letters) else 1)
            return not (is_short and is_marked and self._are_symbols(pieces, run))
        return bool(_CAPITAL_IN_A_WORD.fullmatch(run)) and not is_marked and len(letters) > 3

    def _are_symbols(self, pieces: list[tuple[str, str]], run: str) -> bool:
        return run[0].isupper() or all(
            piece in self.spellings or piece in self.functions or piece in "dijb"
            for piece, _ in pieces
        )


def _is_article_or_pronoun(letter: str, follows_sign: bool, after: str) -> bool:
    if letter not in "aAI" or follows_sign:
        return False
    if re.match(r"'(?:m|ll|ve|d)\b", after):
        return letter == "I"
    word = re.match(r" +([a-z]{2,}|\d)", after)
    if not word or word[1] in _GREEK_SPELLINGS or word[1].endswith(ACCENTS):
        return False
    return word[1] not in (
        "is",
        "are",
        "has",
        "be",
        "and",
        "for",
        "with",
        "so",
        "as",
        "since",
        "to",
    )


def _has_operand(function: str, after: str) -> bool:
    if function in ("max", "min", "sum", "Sum", "log", "Log", "var", "trace", "rank"):
        operand = re.match(r"\s*[(\[_^|]| +(?:over )?-?(?:\d|([^\W\d_]+)(?=(.?)))", after)
        if operand and operand[1] and operand[1].isascii():
            word = operand[1]
            is_symbol = word in _GREEK_SPELLINGS or word in FUNCTIONS or word.endswith(ACCENTS[:2])
            is_short = len(word) <= 2 and word.lower() not in _ENGLISH
            is_short = is_short or bool(_INDEXED.fullmatch(word))
            return (is_symbol and word != "that") or is_short or word.isupper() or operand[2] == "_"
        return bool(operand)
    return after[:1] in ("(", "[")
