"""A sound proof as other students might have typed it, and with one line spoilt."""

import re
from collections.abc import Iterator

from grader.marking.proof.read.statements import vocabulary_of
from grader.marking.proof.read.tokens import tokenize
from grader.marking.proof.symbols import Symbols

#: The names of other books, and the signs of other keyboards.
_NOTATIONS = {
    "econometrics": [(r"\beps\b", "u"), (r"\by\b", "Y"), (r"\bbetahat\b(?!_)", "b")],
    "machine-learning": [(r"\bbeta(?=hat\b(?!_)|\b)", "theta"), (r"(?<=[\w)])'", "^T ")],
    "Unicode": [
        (r"\bbetahat", "β̂"),
        (r"\bbeta(?![a-z])", "β"),
        (r"\bsigma(?![a-z])", "σ"),
        (r"\^2(?!\d)", "²"),
        (r"\^-1(?!\d)", "⁻¹"),
        (r"\bsum\b", "∑"),
        (" - ", " − "),
    ],
}
_EQUALS = re.compile(r"(?<![<>!:])\s=\s")


def _joined(proof: str) -> list[str]:
    """Its lines, with each chain on one line unless a reason stands in the way."""
    lines: list[str] = []
    for line in proof.split("\n"):
        if line.startswith("=") and lines and not re.search(r"\s{3}|,", lines[-1]):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return lines


def _is_only_equations(line: str, symbols: Symbols) -> bool:
    tokens = tokenize(line, vocabulary_of(symbols.scope().names))
    relations = {token.text for token in tokens if token.kind == "relation"}
    return relations == {"="} and not any(token.kind in ("word", "stop") for token in tokens)


def rewordings(proof: str, symbols: Symbols) -> Iterator[tuple[str, str]]:
    """Each with its name. All of them deserve the marks of the proof itself."""
    for notation, changes in _NOTATIONS.items():
        text = proof
        for pattern, new in changes:
            text = text if new in (*symbols.order, *proof.split()) else re.sub(pattern, new, text)
        yield f"{notation} notation", text
    if own := next((letter for letter in "GKMNW" if letter not in proof + str(symbols.order)), ""):
        for matrix in filter(re.compile("[A-Z]").fullmatch, symbols.defined):
            renamed = re.sub(rf"(?<![A-Za-z]){matrix}(?![A-Za-z])", own, proof)
            yield f"{matrix} renamed", f"Let {own} = {matrix}.\n{renamed}"
    lines = _joined(proof)
    yield "chains on one line", "\n".join(lines)
    numbered = (f"{number}. {line}" for number, line in enumerate(proof.split("\n"), 1))
    yield "numbered lines", "\n".join(numbered)
    yield "remarks", f"This took me a while.\n{proof}\nThat is all."
    for at, line in enumerate(lines):
        is_whole = not any(other.startswith("=") for other in lines[at : at + 2])
        if is_whole and _is_only_equations(line, symbols):
            turned = " = ".join(reversed(_EQUALS.split(line)))
            yield f"chain {at + 1} backwards", "\n".join([*lines[:at], turned, *lines[at + 1 :]])


def spoilings(proof: str, goal: str, symbols: Symbols) -> Iterator[tuple[str, str]]:
    """Each with its name. None of them deserves full marks."""
    lines = proof.split("\n")
    for at, line in enumerate(lines):
        if _is_only_equations(line, symbols) and "arg" not in line:  # 1 more moves no optimum
            yield f"line {at + 1} spoilt", "\n".join([*lines[:at], f"{line} + 1", *lines[at + 1 :]])
    yield "the goal assumed", f"Assume {goal}.\n{lines[-1]}"
