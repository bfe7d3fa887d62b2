"""What labels mean: which statistic a number is, and which entry of an answer it belongs to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from grader.errors import UnreadableAnswer

Statistic = Literal[
    "estimate", "standard-error", "t", "F", "p", "df", "df-model", "sum-of-squares", "mean-square",
    "residual-standard-error", "r-squared", "adjusted-r-squared", "log-likelihood",
    "mean-interval", "prediction-interval",
]  # fmt: skip


@dataclass(frozen=True)
class Wanted:
    """What a part asks for, as far as reading needs it. None of it comes from the key."""

    unit: str = ""
    #: One for each entry. Other names for the same entry follow after a `|`.
    names: tuple[str, ...] = ()
    statistic: Statistic | None = None
    #: The part's id, which students use as a label too.
    id: str = ""
    #: Whether to take digits as they stand, whatever unit or scale is typed with them.
    at_face_value: bool = False


ANYTHING = Wanted()

#: Each is matched against a whole label, once `_bare` has been through it.
_STATISTICS: dict[Statistic, str] = {
    "adjusted-r-squared": r"adj(?:usted)?r(?:2|sq\w*)|r(?:2|sq(?:uared?)?)adj\w*|radj2",
    "r-squared": r"(?:multiple)?r(?:2|sq(?:uared?)?)",
    "residual-standard-error": r"resid(?:ual)?(?:st\w*(?:error|err|dev\w*)|se|sd)|rse|s|sigma|σ",
    "standard-error": r"(?:se|stde?v?err(?:or)?|standarderror|bse)(?:b\d?|of.*)?",
    "estimate": r"estimate|coef(?:ficients?|f)?|params?",
    "t": r"t(?:value|stat(?:istic)?|ratio|obs|\d*)|statistic",
    "F": r"(?:partial|overall)?f(?:value|stat(?:istic)?|ratio|obs|\d*)",
    "p": r"p(?:val(?:ue)?)?|pr?[tf]|prob(?:fstatistic)?|sig|significancef",
    "df-model": r"dfmodel|df1|numdf|dfnum",
    "df": r"(?:resid(?:ual)?|error|den)?(?:df|dof|degreesoffreedom)"
    r"(?:resid\w*|denom|e|error|2)?|resdf",
    "sum-of-squares": r"sumsq|sumofsq\w*|ss|rss|sse|ssr|deviance",
    "mean-square": r"meansq\w*|ms|mse",
    "log-likelihood": r"loglik\w*|ll",
}
_INTERCEPT = re.compile(r"(?:the|y)?(?:intercept|const(?:ant)?|cons|bias)|[bx]0")
_NUMBERED = re.compile(r"[bx](\d{1,2})")


def _bare(label: str) -> str:
    """Only the letters and digits, with b for β and no hat."""
    label = re.sub(r"beta|β", "b", label.lower())
    return re.sub(r"^the\b|(?<!t)hat|[\W_]", "", label.strip())


def statistic_named(label: str) -> Statistic | None:
    bare = _bare(label)
    return next((name for name, form in _STATISTICS.items() if re.fullmatch(form, bare)), None)


def position_of(label: str, names: Sequence[str]) -> int | None:
    """The entry that a label stands for: `districtcentre` and `C(district)[T.centre]` are centre.

    Software writes a category after its variable and baseline, so the last name in a label counts.
    """
    bare = _bare(label)
    if _INTERCEPT.fullmatch(bare):
        bare = "intercept"
    aliases = [(_bare(alias), at) for at, name in enumerate(names) for alias in name.split("|")]
    if exact := [at for alias, at in aliases if alias == bare]:
        return exact[0]
    found = [(bare.rfind(a) + len(a), at) for a, at in aliases if len(a) > 2 and a in bare]
    # What follows the name must not be another category, as in Treatment("centre")[T.suburb].
    if found and not re.search(r"t[a-z]{3}", re.sub("true$", "", bare[max(found)[0] :])):
        return max(found)[1]
    numbered = _NUMBERED.fullmatch(bare)
    if numbered and names and _bare(names[0].split("|")[0]) == "intercept":
        return int(numbered[1]) if int(numbered[1]) < len(names) else None
    return None


def in_order(labels: Sequence[str], values: Sequence[float], names: Sequence[str]) -> list[float]:
    """The values in the order that is asked for. Those with unknown labels fill the gaps."""
    if not names:
        return _by_index(labels, values)
    positions = [position_of(label, names) for label in labels]
    known = [at for at in positions if at is not None]
    if len(set(known)) < len(known):
        twice = names[max(known, key=known.count)].split("|")[0].strip()
        raise UnreadableAnswer(f"more than one entry is labelled as {twice}.")
    if len(values) != len(names):
        return list(values)
    gaps = iter(at for at in range(len(names)) if at not in known)
    places = [next(gaps) if at is None else at for at in positions]
    return [value for _, value in sorted(zip(places, values, strict=True))]


def _by_index(labels: Sequence[str], values: Sequence[float]) -> list[float]:
    indices = [[int(digits) for digits in re.findall(r"\d{1,6}", label)] for label in labels]
    is_misplaced = any(_INTERCEPT.fullmatch(_bare(label)) for label in labels[1:])
    if (all(indices) and indices != sorted(indices)) or is_misplaced:
        raise UnreadableAnswer("the labels are not in the usual order; list the entries in order.")
    return list(values)
