"""Fair marking of numbers: the rule that the number, vector, matrix and interval kinds share.

Each entry is accepted up to some distance from the key, its *reach*, and by no other test. So
whatever is closer to the key than an accepted answer is accepted too.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from grader.expr.values import describe_shape
from grader.marking.digits import ANSWER_DIGITS, EDGE, place, rounded, rounding_error, written
from grader.marking.follow_through import FollowThrough
from grader.marking.records import Judgement, Mistake, Rule

Entries = Sequence[float]

#: The tolerance of a count, which must be exact.
EXACT = 1e-9
#: An earlier answer is carried forward if it is within this factor of its key.
_PLAUSIBLE = 10
_TOO_ROUNDED = "Give at least three significant digits."


@dataclass(frozen=True)
class WrongValue:
    mistake: Mistake
    shape: tuple[int, ...]
    entries: tuple[float, ...]


@dataclass(frozen=True, kw_only=True)
class NumericRule(Rule):
    """Entries are held flat, row by row."""

    shape: tuple[int, ...]
    key: tuple[float, ...]
    #: How far honest rounding, by the listed routes, can move each of the judged quantities.
    tolerance: tuple[float, ...]
    #: Whether the key to three significant digits passes as well. An author's tolerance ends that.
    three_digits: bool
    digits: int
    mistakes: tuple[WrongValue, ...] = ()
    follow_through: FollowThrough | None = None
    #: How far each entry may be off, to allow for routes that are not listed.
    leeway: tuple[float, ...] = ()
    #: The share of the marks for an answer that is right to two significant digits only.
    two_digit_credit: float = 0.5

    @staticmethod
    def judged(entries: Any) -> Any:
        """The quantities that have a tolerance: the entries themselves, but for intervals."""
        return entries

    def write(self, shape: tuple[int, ...], entries: Entries, digits: int) -> str:
        cells = [written(entry, digits) for entry in entries]
        if len(shape) < 2:
            return f"[{', '.join(cells)}]" if shape else cells[0]
        rows = [cells[start : start + shape[1]] for start in range(0, len(cells), shape[1])]
        return "[" + ", ".join(f"[{', '.join(row)}]" for row in rows) + "]"

    @property
    def answer(self) -> str:
        digits = self.digits + 1
        while digits < 17 and not self.accepts([float(written(v, digits)) for v in self.key]):
            digits += 1
        return self.write(self.shape, self.key, digits)

    def wrong_answers(self) -> list[tuple[str, str]]:
        return [
            (wrong.mistake.id, self.write(wrong.shape, wrong.entries, digits))
            for wrong in self.mistakes
            for digits in (ANSWER_DIGITS, self.digits, 12)
        ]

    def accepted(self) -> str:
        """What earns full marks, in words."""
        if len(self.key) > 1:
            return f"Each entry within {self.write(self.shape, self.reach, 2)}"
        low, high = (written(self.key[0] + s * self.reach[0], self.digits + 1) for s in (-1, 1))
        return f"From {low} to {high}"

    def marking_notes(self) -> list[str]:
        notes = ["Exactly this." if max(self.reach) <= EXACT else f"{self.accepted()}."]
        short = self._to_two_digits(self.key)
        if self.two_digits_count and not self.accepts(short):
            text = self.write(self.shape, short, 12)
            notes.append(f"To two digits only: {text} ({self.two_digit_credit:.0%} of the marks)")
        for wrong in self.mistakes:
            credit = f" ({wrong.mistake.credit:.0%} of the marks)" if wrong.mistake.credit else ""
            value = self.write(wrong.shape, wrong.entries, self.digits)
            notes.append(f"{wrong.mistake.title}: {value}{credit}")
        return notes

    def feedbacks(self) -> list[str]:
        return [wrong.mistake.feedback for wrong in self.mistakes]

    # What is accepted.

    @cached_property
    def reach(self) -> list[float]:
        return self.reach_at(self.key)

    def accepts(self, entries: Entries) -> bool:
        return all(self.hits(entries, self.key, self.reach))

    def hits(self, entries: Entries, target: Entries, reach: Entries) -> list[bool]:
        return [
            abs(typed - value) <= allowed * EDGE + 1e-12 * abs(value)
            for typed, value, allowed in zip(entries, target, reach, strict=True)
        ]

    def reach_at(
        self, target: Entries, slack: Entries = (), digits: int = ANSWER_DIGITS
    ) -> list[float]:
        """The reach around the key, a mistake or a value that follows from earlier answers."""
        if len(target) != len(self.key):
            return [place(value, min(self.digits - 1, digits)) for value in target]
        # A larger value has larger errors.
        tolerance = [
            allowed + min(allowed / (abs(key) + 1e-200), 0.02) * max(abs(value) - abs(key), 0)
            for key, value, allowed in zip(
                self.judged(self.key), self.judged(target), self.tolerance, strict=True
            )
        ]
        errors = self.entry_errors(np.add(tolerance, slack).tolist() if slack else tolerance)
        if not self.three_digits:
            return errors
        leeway = self.leeway or [0.0] * len(errors)
        return [
            error if error < 1e-6 and value % 1 == 0 else max(error, cut, extra)
            for value, error, cut, extra in zip(
                target, errors, self.rounding_errors(target, digits), leeway, strict=True
            )
        ]

    def entry_errors(self, tolerance: Entries) -> list[float]:
        """How far each entry can be off when the judged quantities are off by so much."""
        return list(tolerance)

    def rounding_errors(self, target: Entries, digits: int) -> list[float]:
        return [rounding_error(value, digits) for value in target]

    def roundings(self, entries: Entries, digits: int = ANSWER_DIGITS) -> list[Entries]:
        """How a value may be handed in: whole, or rounded with ties either way."""
        return [entries, *zip(*(rounded(entry, digits) for entry in entries), strict=True)]

    def separates(self, wrong: WrongValue) -> bool:
        """Whether a mistake lies over two tolerances from the key, and fails when rounded too."""
        if wrong.shape != self.shape:
            return True
        gaps = zip(self.judged(wrong.entries), self.judged(self.key), self.tolerance, strict=True)
        clearance = max(abs(a - b) - 2 * allowed - 1e-9 * abs(b) for a, b, allowed in gaps)
        # Rounding to three digits moves the key and the mistake by at most 0.5% each.
        if not 0 < clearance < 0.02 * max(map(abs, wrong.entries)):
            return clearance > 0
        # The mistaken student rounds as they work, too.
        wider = np.add(self.reach, self.entry_errors(self.tolerance)).tolist()
        is_near = self.three_digits and all(self.hits(wrong.entries, self.key, wider))
        return not is_near and not any(map(self.accepts, self.roundings(wrong.entries)))

    def _to_two_digits(self, entries: Entries) -> list[float]:
        return [rounded(entry, 2)[1] for entry in entries]

    @cached_property
    def two_digits_count(self) -> bool:
        """Two digits earn nothing if they could as well be those of a named mistake."""
        if not (self.three_digits and self.two_digit_credit) or max(self.tolerance) <= EXACT:
            return False
        own = self.roundings(self.key, 2)[1:3]
        return not any(
            short in own
            for wrong in self.mistakes
            if wrong.shape == self.shape
            for short in self.roundings(wrong.entries, 2)[1:3]
        )

    # Judging.

    def judge(self, reading: Any, earlier: Mapping[str, Judgement]) -> Judgement:
        typed = np.asarray(reading, dtype=float)
        entries, fits = typed.ravel().tolist(), typed.shape == self.shape
        if fits and self.accepts(entries):
            return self._accepted(reading, entries)
        wrong = self.mistake_like(typed.shape, entries)
        if not fits:
            needed = f"You gave {describe_shape(typed.shape)}, but {describe_shape(self.shape)}"
            return named(wrong) if wrong else Judgement(0, f"{needed} is needed.")
        followed = self._follow(entries, earlier, wrong is not None)
        judged = followed if followed and followed.credit == 1 else self._alone(entries, wrong)
        if followed and followed.credit > judged.credit:
            judged = followed
        if followed or wrong or self._plausible(entries):
            return replace(judged, carry=reading)
        return judged

    def _accepted(self, reading: Any, entries: Entries) -> Judgement:
        # A regrade cannot draw the data again, so there a mistake may lie within reach of the key.
        for wrong in self._within_reach:
            if math.dist(entries, wrong.entries) < math.dist(entries, self.key):
                doubt = f"This is near the answer, but nearer to a mistake: {wrong.mistake.title}."
                return Judgement(0, doubt, needs_review=True, carry=reading)
        return Judgement(1, "Correct.", carry=reading, on_key=True)

    @cached_property
    def _within_reach(self) -> list[WrongValue]:
        if not self.three_digits:
            return []
        return [w for w in self.mistakes if w.shape == self.shape and self.accepts(w.entries)]

    def mistake_like(self, shape: tuple[int, ...], entries: Entries) -> WrongValue | None:
        matches = [
            wrong
            for wrong, reach in self._mistakes_reach
            if wrong.shape == shape and all(self.hits(entries, wrong.entries, reach))
        ]
        return min(matches, key=lambda wrong: math.dist(entries, wrong.entries), default=None)

    @cached_property
    def _mistakes_reach(self) -> list[tuple[WrongValue, list[float]]]:
        return [(wrong, self.reach_at(wrong.entries)) for wrong in self.mistakes]

    def _alone(self, entries: Entries, wrong: WrongValue | None) -> Judgement:
        """The mark of an answer that is not accepted, leaving earlier answers aside."""
        judged = self.diagnose(entries, self.hits(entries, self.key, self.reach))
        if wrong:
            judged = named(wrong, self.credit_for_entries(wrong.entries))
        if not self._has_two_digits(entries, self.key):
            return judged
        if not self.two_digits_count:
            return judged if wrong else replace(judged, feedback=_too_rounded(judged.credit))
        to_key = min(math.dist(entries, near) for near in self.roundings(self.key, 2))
        is_mistake = wrong is not None and math.dist(entries, wrong.entries) < to_key
        if is_mistake or judged.credit > self.two_digit_credit:
            return judged
        return Judgement(self.two_digit_credit, f"This is right to two digits only. {_TOO_ROUNDED}")

    def _has_two_digits(self, entries: Entries, target: Entries, slack: Entries = ()) -> bool:
        return all(self.hits(entries, target, self.reach_at(target, slack, digits=2)))

    def diagnose(self, entries: Entries, hits: list[bool]) -> Judgement:
        """Feedback and part marks for an answer of the right shape that matches nothing."""
        return Judgement(0, "That is not the right value.")

    def credit_for_entries(self, entries: Entries, target: Entries = ()) -> float:
        """Part marks for the entries that match the key, or a target that stands in for it."""
        return 0.0

    def _follow(
        self, entries: Entries, earlier: Mapping[str, Judgement], is_named: bool
    ) -> Judgement | None:
        carried = self.follow_through.carried(earlier) if self.follow_through else {}
        off_key = [part for part, judged in carried.items() if not judged.on_key]
        # With right inputs, following through only forgives their rounding, never a mistake.
        if not self.follow_through or not carried or (is_named and not off_key):
            return None
        source, best = f"from your {' and '.join(off_key)}", None
        for runs in self.follow_through.keys(carried):
            runs = runs.reshape(len(entries), -1)
            target, judged = runs[:, 0].tolist(), np.asarray(self.judged(runs))
            slack = np.abs(judged - judged[:, :1]).sum(axis=1).tolist()
            reach = self.reach_at(target, slack)
            if not off_key:
                # All that lies between the key and that value passes too.
                wider = (np.abs(np.subtract(target, self.key)) + reach).tolist()
                if all(self.hits(entries, self.key, wider)):
                    return Judgement(1, "Correct.", on_key=True)
            elif all(self.hits(entries, target, reach)):
                return Judgement(1, f"This follows correctly {source}.")
            elif self.two_digits_count and self._has_two_digits(entries, target, slack):
                feedback = f"This follows {source}, but to two digits only. {_TOO_ROUNDED}"
                best = Judgement(self.two_digit_credit, feedback)
            elif (credit := self.credit_for_entries(entries, target)) and not (best or is_named):
                best = Judgement(credit, f"Some entries follow {source}, but not all.")
        return best

    def _plausible(self, entries: Entries) -> bool:
        size, key_size = math.hypot(*entries), math.hypot(*self.key)
        same_side = sum(a * b for a, b in zip(entries, self.key, strict=True)) > 0
        return same_side and key_size / _PLAUSIBLE <= size <= key_size * _PLAUSIBLE


def named(wrong: WrongValue, at_least: float = 0.0) -> Judgement:
    mistake = wrong.mistake
    return Judgement(max(mistake.credit, at_least), mistake.feedback, mistake.id)


def _too_rounded(credit: float) -> str:
    cause = "Some entries are" if credit else "This is"
    return f"{cause} rounded too far. {_TOO_ROUNDED}"
