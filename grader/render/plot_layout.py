"""Where a plot's lines, dots and labels go, in points from its lower left corner.

All is in greys, which print well and need no colour vision.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from grader.marking.records import Plot
from grader.render.text import as_text

WIDTH, HEIGHT = 288, 189

_LEFT, _RIGHT, _BOTTOM, _TOP = 44.55, 274.95, 32.4, 171.0
_DASHES = {"solid": (), "dashed": (3.7, 1.6), "dotted": (1, 1.65)}
#: Of a digit or a widish letter, in ems.
_CHARACTER_WIDTH = 0.6


@dataclass(frozen=True)
class Lines:
    #: Each path is a run of points to join.
    paths: Sequence[Any]
    grey: float = 0.35
    thickness: float = 1
    dashes: tuple[float, ...] = ()


@dataclass(frozen=True)
class Dots:
    centres: Any
    diameter: float


@dataclass(frozen=True)
class Ring:
    centre: tuple[float, float]
    diameter: float = 8


@dataclass(frozen=True)
class Label:
    text: str
    #: A point on its baseline, and the share of the text that lies before that point.
    at: tuple[float, float]
    anchor: float
    size: float
    bold: bool = False
    upward: bool = False


Shape = Lines | Dots | Ring | Label


def _width(text: str, size: float) -> float:
    return len(text) * _CHARACTER_WIDTH * size


def _size(text: str, size: float, room: float) -> float:
    """Smaller, if the text would not fit."""
    return size * room / max(_width(text, size), room)


@lru_cache(maxsize=256)
def _plain(markdown: str) -> str:
    return " ".join(as_text(markdown).split())


class _Axis:
    """The span of some values, laid between two places, with up to seven round ticks."""

    def __init__(self, values: Sequence[float], start: float, end: float) -> None:
        low, high = min(values), max(values)
        margin = 0.07 * (high - low or abs(low) or 1)
        low, high = self._limits = low - margin, high + margin
        self._ends = start, end
        unit = 10.0 ** math.floor(math.log10(high - low) - 1)
        for step in (2 * unit, 5 * unit, 10 * unit, 20 * unit):
            ticks = [i * step for i in range(math.ceil(low / step), math.floor(high / step) + 1)]
            if len(ticks) <= 7:
                break
        labels = [f"{tick:.12g}".replace("-", "−") for tick in ticks]
        self.ticks = list(zip(self.place(ticks).tolist(), labels, strict=True))
        self.longest = max(labels, key=len)

    def place(self, values: Any) -> Any:
        return np.interp(values, self._limits, self._ends)


def _frame(plot: Plot, across: _Axis, up: _Axis) -> Iterator[Shape]:
    corner = [(_LEFT, _TOP), (_LEFT, _BOTTOM), (_RIGHT, _BOTTOM)]
    ticks = [[(x, _BOTTOM), (x, _BOTTOM - 3)] for x, _ in across.ticks]
    ticks += [[(_LEFT, y), (_LEFT - 3, y)] for y, _ in up.ticks]
    yield Lines([corner, *ticks], grey=0, thickness=0.8)
    size = _size(across.longest, 8, room=26)
    yield from (Label(text, (x, _BOTTOM - 12.6), 0.5, size) for x, text in across.ticks)
    size = _size(up.longest, 8, room=24)
    yield from (Label(text, (_LEFT - 6, y - 0.36 * size), 1, size) for y, text in up.ticks)
    title, x_label, y_label = map(_plain, (plot.title, plot.x_label, plot.y_label))
    beside = (_LEFT - 12 - _width(up.longest, size), (_BOTTOM + _TOP) / 2)
    yield Label(y_label, beside, 0.5, _size(y_label, 9, room=185), upward=True)
    yield Label(x_label, ((_LEFT + _RIGHT) / 2, _BOTTOM - 25.5), 0.5, _size(x_label, 9, room=260))
    x, y = _RIGHT, _TOP + 6
    for curve in reversed([curve for curve in plot.curves if curve.name]):
        name = _plain(curve.name)
        size = _size(name, 7.5, room=70)
        x -= _width(name, size)
        yield Label(name, (x, y), 0, size)
        yield Lines([[(x - 19, y + 2.6), (x - 4, y + 2.6)]], dashes=_DASHES[curve.style])
        x -= 26
    if title:
        yield Label(title, (_LEFT, y), 0, _size(title, 9.5, room=max(x - _LEFT, 30)), bold=True)


def _marked(number: int, points: Any, lines: list[Any]) -> Iterator[Shape]:
    """A ring round a point, and its number at the corner that is furthest from all else."""
    x, y = points[number - 1].tolist()
    on_the_axes = [(_LEFT, y), (x, _BOTTOM)]
    others = np.concatenate([points[: number - 1], points[number:], on_the_axes, *lines])
    corners = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1)])
    room = np.hypot(*(others[:, None] - ((x, y) + corners * (9, 7))).T).min(axis=1)
    right, above = corners[np.minimum(room, 14).argmax()].tolist()
    yield Ring((x, y))
    yield Label(str(number), (x + 4.5 * right, y + 7.1 * above - 3.1), right < 0, 8.5, bold=True)


def shapes(plot: Plot) -> Iterator[Shape]:
    """In the order in which they are drawn."""
    across = _Axis(plot.x, _LEFT, _RIGHT)
    up = _Axis([*plot.y, *(height for curve in plot.curves for height in curve.y)], _BOTTOM, _TOP)
    data = [(plot.x, plot.y), *((curve.x, curve.y) for curve in plot.curves)]
    points, *lines = (np.column_stack([across.place(x), up.place(y)]) for x, y in data)
    yield from _frame(plot, across, up)
    for curve, line in zip(plot.curves, lines, strict=True):
        yield Lines([line], dashes=_DASHES[curve.style])
    if plot.joined:
        yield Lines([points], thickness=0.5)
    yield Dots(points, 4 if len(points) <= 100 else 2.7)
    for number in plot.marked:
        yield from _marked(number, points, lines)
