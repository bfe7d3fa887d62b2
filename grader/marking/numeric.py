"""Fair marking of numbers: what the number, vector, matrix and interval kinds share."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grader.expr.values import describe_shape
from grader.marking.follow_through import FollowThrough
from grader.marking.records import Judgement, Mistake, Question, Rule

Entries = Sequence[float]

_EDGE = 1 + 1e-9
#: An earlier answer is carried forward if it is within this factor of its key.
_PLAUSIBLE = 10


def written(value: float, digits: int) -> str:
    """A number to so many significant digits, but with all of its whole part."""
    if 10.0 ** (digits - 1) <= abs(value) < 1e15:
        return f"{value:.0f}"
    return f"{value + 0.0:.{digits}g}"


def place(value: float, digits: int) -> float:
    """The size of one unit in the last of so many significant digits."""
    return 10.0 ** (math.floor(math.log10(abs(value) + 1e-200)) + 1 - digits)


def is_rounding(typed: float, value: float, digits: int = 3) -> bool:
    """Whether `typed` is `value` to so many significant digits. A tie may go either way."""
    unit = place(value, digits)
    return abs(typed - value) <= unit / 2 * _EDGE and abs((typed / unit + 0.5) % 1 - 0.5) < 1e-6


@dataclass(frozen=True, kw_only=True)
class NumericQuestion(Question):
    working_lines = 3

    def caution(self, reading: Any) -> str:
        entries = np.ravel(reading).tolist()
        if any(entry % 1 for entry in entries) and all(
            is_rounding(entry, entry, 2) for entry in entries
        ):
            return "This has fewer than three significant digits. Unless it is exact, give more."
        return ""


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
    #: How far each of the judged quantities may lie from the key's.
    tolerance: tuple[float, ...]
    #: Whether the key to three significant digits passes as well.
    three_digits: bool
    digits: int
    mistakes: tuple[WrongValue, ...] = ()
    follow_through: FollowThrough | None = None

    @staticmethod
    def judged(entries: Any) -> Any:
        """The quantities that are compared. They are the entries themselves, but for intervals."""
        return entries

    def write(self, shape: tuple[int, ...], entries: Entries, digits: int) -> str:
        cells = [written(entry, digits) for entry in entries]
        if len(shape) < 2:
            return f"[{', '.join(cells)}]" if shape else cells[0]
        rows = [cells[start : start + shape[1]] for start in range(0, len(cells), shape[1])]
        return "[" + ", ".join(f"[{', '.join(row)}]" for row in rows) + "]"

    def diagnose(self, entries: Entries, hits: list[bool]) -> str:
        """Feedback on an answer of the right shape that matches nothing."""
        return "That is not the right value."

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
            for digits in (self.digits, 12)
        ]

    def accepted(self) -> str:
        """The tolerance, in words."""
        if len(self.key) > 1:
            return f"Each entry within {self.write(self.shape, self.tolerance, 2)}"
        low, high = (
            written(self.key[0] + sign * self.tolerance[0], self.digits + 1) for sign in (-1, 1)
        )
        return f"From {low} to {high}"

    def _also_accepted(self) -> list[str]:
        """What passes as the key to three digits, beyond the tolerance."""
        if len(self.key) > 1:
            return ["the key to three digits"]
        rounded = sorted({entries[0] for entries in self.roundings(self.key)})
        return [written(r, 3) for r in rounded if abs(r - self.key[0]) > self.tolerance[0]]

    def marking_notes(self) -> list[str]:
        rounded = "".join(f", or {text}" for text in self._also_accepted()) * self.three_digits
        notes = ["Exactly this." if max(self.tolerance) <= 1e-9 else f"{self.accepted()}{rounded}."]
        for wrong in self.mistakes:
            credit = f" ({wrong.mistake.credit:.0%} of the marks)" * bool(wrong.mistake.credit)
            notes.append(
                f"{wrong.mistake.title}: "
                f"{self.write(wrong.shape, wrong.entries, self.digits)}{credit}"
            )
        return notes

    def feedbacks(self) -> list[str]:
        return [wrong.mistake.feedback for wrong in self.mistakes]

    def accepts(self, entries: Entries) -> bool:
        return all(self.hits(entries, self.key, self.tolerance))

    def hits(self, entries: Entries, target: Entries, tolerance: Entries) -> list[bool]:
        """Which of the judged quantities match those of a target."""
        pairs = zip(self.judged(entries), self.judged(target), tolerance, strict=True)
        return [
            abs(typed - value) <= allowed * _EDGE + 1e-12 * abs(value)
            or (self.three_digits and is_rounding(typed, value))
            for typed, value, allowed in pairs
        ]

    def tolerance_at(self, target: Entries) -> list[float]:
        """The tolerance around another value than the key: a larger value has larger errors."""
        if len(target) != len(self.key):
            return [place(value, self.digits - 1) for value in target]
        return [
            allowed + min(allowed / (abs(key) + 1e-200), 0.02) * max(abs(value) - abs(key), 0)
            for key, value, allowed in zip(
                self.judged(self.key), self.judged(target), self.tolerance, strict=True
            )
        ]

    def separates(self, wrong: WrongValue) -> bool:
        """Whether a mistake lies over two tolerances from the key, and fails when rounded too."""
        if wrong.shape != self.shape:
            return True
        gaps = zip(self.judged(wrong.entries), self.judged(self.key), self.tolerance, strict=True)
        clearance = max(abs(a - b) - 2 * allowed - 1e-9 * abs(b) for a, b, allowed in gaps)
        # Rounding to three digits moves the key and the mistake by at most 0.5% each.
        if not 0 < clearance < 0.02 * max(map(abs, wrong.entries)):
            return clearance > 0
        return not any(map(self.accepts, self.roundings(wrong.entries)))

    def roundings(self, entries: Entries) -> list[Entries]:
        """How a value may be handed in: whole, or to three digits with ties either way."""
        nudges = (_EDGE, 1 / _EDGE)
        return [entries, *([float(f"{e * nudge:.3g}") for e in entries] for nudge in nudges)]

    def judge(self, reading: Any, earlier: Mapping[str, Judgement]) -> Judgement:
        typed = np.asarray(reading, dtype=float)
        entries, fits = typed.ravel().tolist(), typed.shape == self.shape
        if fits and self.accepts(entries):
            return Judgement(1, "Correct.", carry=reading, on_key=True)
        named = self._named_mistake(typed.shape, entries)
        followed = self._follow(entries, earlier, named is not None) if fits else None
        judged = followed or named or Judgement(0, self._feedback(typed.shape, entries))
        if fits and (followed or named or self._plausible(entries)):
            return replace(judged, carry=reading)
        return judged

    def _named_mistake(self, shape: tuple[int, ...], entries: Entries) -> Judgement | None:
        matches = [
            wrong
            for wrong in self.mistakes
            if wrong.shape == shape
            and all(self.hits(entries, wrong.entries, self.tolerance_at(wrong.entries)))
        ]
        if not matches:
            return None
        mistake = min(matches, key=lambda wrong: math.dist(entries, wrong.entries)).mistake
        return Judgement(mistake.credit, mistake.feedback, mistake.id)

    def _follow(
        self, entries: Entries, earlier: Mapping[str, Judgement], is_named: bool
    ) -> Judgement | None:
        carried = self.follow_through.carried(earlier) if self.follow_through else {}
        off_key = [part for part, judged in carried.items() if not judged.on_key]
        # With right inputs, following through only forgives their rounding, never a mistake.
        if not self.follow_through or not carried or (is_named and not off_key):
            return None
        for runs in self.follow_through.keys(carried):
            runs = runs.reshape(len(entries), -1)
            target, judged = runs[:, 0].tolist(), np.asarray(self.judged(runs))
            slack = np.abs(judged - judged[:, :1]).sum(axis=1)
            if all(self.hits(entries, target, (slack + self.tolerance_at(target)).tolist())):
                if not off_key:
                    return Judgement(1, "Correct.", on_key=True)
                return Judgement(1, f"This follows correctly from your {' and '.join(off_key)}.")
        return None

    def _plausible(self, entries: Entries) -> bool:
        size, key_size = math.hypot(*entries), math.hypot(*self.key)
        same_side = sum(a * b for a, b in zip(entries, self.key, strict=True)) > 0
        return same_side and key_size / _PLAUSIBLE <= size <= key_size * _PLAUSIBLE

    def _feedback(self, shape: tuple[int, ...], entries: Entries) -> str:
        if shape != self.shape:
            return f"You gave {describe_shape(shape)}, but {describe_shape(self.shape)} is needed."
        hits = self.hits(entries, self.key, self.tolerance)
        pairs = list(zip(entries, self.key, strict=True))
        if all(a and any(is_rounding(a, b, digits) for digits in (2, 3, 4)) for a, b in pairs):
            return "This is rounded too far. Give at least three significant digits."
        return self.diagnose(entries, hits)
