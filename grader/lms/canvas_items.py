"""An exercise as Canvas groups. An item holds one answer, and each group draws by itself."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice

from grader.lms.fields import Alternative, Blank, Choices, Essay, Numbers, essay
from grader.lms.source import Exported, Source

#: A vector or matrix is asked about by at most so many of its entries.
MAX_ENTRIES = 4
_UNIT = 1e-4


@dataclass(frozen=True)
class CanvasItem:
    variant: Exported
    part: str
    asks: Blank | Choices | Essay
    #: Whether the options are printed in the question, and not offered as the answers.
    lists_options: bool = False


@dataclass(frozen=True)
class Group:
    title: str
    points: float
    items: list[CanvasItem]


def four_decimals(blank: Blank) -> Blank | None:
    """The blank as Canvas will keep it, if it is fair so."""
    key = round(blank.key, 4)
    if blank.margin <= 1e-9 and key == blank.key != 0:
        return replace(blank, margin=0)
    # What a student types is rounded to four decimals too.
    margin = math.ceil((blank.margin + abs(key - blank.key)) / _UNIT + 0.5) * _UNIT
    kept = replace(blank, key=key, margin=round(margin, 4), error=blank.error + _UNIT / 2)
    # Unreadable input counts as 0, so a range that includes 0 would accept anything.
    is_sharp = abs(key) > margin and margin <= max(2 * blank.margin, 0.01 * abs(key))
    return kept if is_sharp and kept.is_fair else None


def is_zero(blank: Blank) -> bool:
    return abs(blank.key) < 1e-12 and blank.margin <= 1e-9


def groups(source: Source) -> Iterator[Group]:
    parts = source.first.paper.parts
    pool = _Pool([part.id for part in source.first.variant.draw.exercise.pooled_parts])
    if len(parts) > max(len(pool.parts), 1):
        source.lose("one set of numbers for all parts, since Canvas draws each by itself")
    for question in parts:
        own = source.first.fields[question.id]
        count = min(len(own.blanks), MAX_ENTRIES) if isinstance(own, Numbers) else 1
        if isinstance(own, Numbers) and any(blank.wrong for blank in own.blanks):
            source.lose("feedback on numeric mistakes, to which Canvas would give full credit")
        if isinstance(own, Numbers) and count < len(own.blanks):
            source.lose(f"all but {count} entries of {question.id}")
        found = []
        for turn in range(count):
            items = (
                _item(v, question.id, turn, count) for v in source if pool.allows(v, question.id)
            )
            found.append(list(islice(filter(None, items), source.wanted)))
            if len(found[-1]) < source.wanted:
                source.lose(f"automatic marking of {question.id}, which Canvas cannot do fairly")
                variants = islice(source, source.wanted)
                found = [
                    [
                        CanvasItem(v, question.id, essay(v.variant.key.rules[question.id]), True)
                        for v in variants
                    ]
                ]
                break
        for turn, chosen in enumerate(found, 1):
            title = f"{source.id} {question.id}" + f" {turn}" * (len(found) > 1)
            yield Group(title, question.points / len(found), chosen)


class _Pool:
    """Deals each pair of twins to one group, so that no student can meet both."""

    def __init__(self, parts: list[str]) -> None:
        self.parts = parts

    def allows(self, variant: Exported, part: str) -> bool:
        if part not in self.parts:
            return True
        pair = variant.variant.draw.pairs_shown[self.parts.index(part)]
        return self.parts[pair % len(self.parts)] == part


def _item(variant: Exported, part: str, turn: int, count: int) -> CanvasItem | None:
    own = variant.fields[part]
    if isinstance(own, Essay):
        return CanvasItem(variant, part, own, lists_options=True)
    if isinstance(own, Choices):
        return _choice(variant, part, own)
    # The entries are dealt out to the groups, and variants take a group's in turn.
    dealt = own.blanks[turn::count]
    for step in range(len(dealt)):
        blank = dealt[(variant.index + step) % len(dealt)]
        if kept := blank if is_zero(blank) else four_decimals(blank):
            return CanvasItem(variant, part, kept)
    return None


def _choice(variant: Exported, part: str, own: Choices) -> CanvasItem | None:
    right = [
        label
        for label, a in zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", own.alternatives, strict=False)
        if a.is_right
    ]
    if not own.several or 2 * len(right) <= len(own.alternatives):
        return CanvasItem(variant, part, own)
    # Canvas takes off as much for a wrong tick as it gives for a right one, so here ticking
    # everything would earn marks. The student chooses among the possible sets instead.
    if len(own.alternatives) > 5:
        return None
    labels = "ABCDE"[: len(own.alternatives)]
    sets = [chosen for size in range(1, len(labels) + 1) for chosen in combinations(labels, size)]
    alternatives = tuple(Alternative(", ".join(chosen), list(chosen) == right) for chosen in sets)
    return CanvasItem(variant, part, Choices(alternatives), lists_options=True)
