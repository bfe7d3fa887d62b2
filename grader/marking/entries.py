"""Part marks for a vector or matrix with some entries wrong, which guessing cannot earn."""

import math
from dataclasses import dataclass

from grader.marking.numeric import Entries, NumericRule

#: In an answer with so many entries, a mistake that spoils only one cannot be told from a slip.
_LARGE = 6


def entries_off(places: list[str], total: int) -> str:
    if len(places) == total:
        return "None of the entries is right."
    if len(places) == 1:
        return f"Entry {places[0]} is off; the others are right."
    more = f" and {len(places) - 8} more" if len(places) > 8 else ""
    return f"Entries {', '.join(places[:8])}{more} are off; the others are right."


@dataclass(frozen=True, kw_only=True)
class EntriesRule(NumericRule):
    def credit_for_entries(self, entries: Entries, target: Entries = ()) -> float:
        off = self._off(entries, target or self.key)
        credit = _share(self.shape, self.key, len(off))
        # An answer that is right only where a named mistake is right too earns no more than it.
        for wrong in self.mistakes:
            spoilt = self._off(wrong.entries, self.key) if wrong.shape == self.shape else None
            if spoilt and spoilt <= off and (len(spoilt) > 1 or len(self.key) < _LARGE):
                credit = min(credit, wrong.mistake.credit)
        return credit

    def _off(self, entries: Entries, target: Entries) -> set[int]:
        hits = self.hits(
            entries, target, self.reach if target is self.key else self.reach_at(target)
        )
        return {at for at, hit in enumerate(hits) if not hit}


def _share(shape: tuple[int, ...], key: Entries, n_wrong: int) -> float:
    """The first wrong entry costs its share of the marks, and each further one twice that.

    Entries that a blind guess would get right have no share, so all zeros, a column of ones or
    the identity matrix earn nothing. The result is rounded down to a twentieth.
    """
    n_earned = len(key) - _best_guess(shape, key)
    if not n_earned:
        # The key is itself a pattern of zeros and ones, and only a lone slip is told from a guess.
        return 0.5 if n_wrong == 1 and len(key) >= 9 else 0.0
    return max(math.floor(20 - 20 * (2 * n_wrong - 1) / n_earned + 1e-9), 0) / 20


def _best_guess(shape: tuple[int, ...], key: Entries) -> int:
    """How many entries are right in the identity, or with each column all zeros or all ones."""
    width = shape[1] if len(shape) == 2 else 1
    entries = [round(entry, 9) for entry in key]
    columns = [entries[j::width] for j in range(width)]
    by_columns = sum(max(column.count(0), column.count(1)) for column in columns)
    identity = sum(entry == (at // width == at % width) for at, entry in enumerate(entries))
    return max(by_columns, identity if width > 1 else 0)
