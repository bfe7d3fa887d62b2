"""A plot as a grey PNG, which prints well and needs no colour vision.

Laying out axes takes most of matplotlib's time. So limits are rounded to whole ticks, each empty
frame is drawn once, and only the data are drawn for each variant.
"""

import io
import threading
import warnings
import zlib
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D
from PIL import Image

from grader.marking.records import Plot
from grader.render.text import as_text

WIDTH, HEIGHT, DPI = 640, 420, 160

Ticks = tuple[float, ...]

_LOCATOR = MaxNLocator(5, steps=[1, 2, 5, 10])
_GREYS = bytes(level for level in range(256) for _ in "rgb")
_LOCK = threading.Lock()


class _Easel:
    def __init__(self) -> None:
        figure = Figure((WIDTH / DPI, HEIGHT / DPI), DPI)
        self.canvas: Any = FigureCanvasAgg(figure)
        self.axes = figure.add_axes((0.155, 0.17, 0.8, 0.735))
        self.axes.spines[["top", "right"]].set_visible(False)
        self.axes.tick_params(labelsize=8, length=3)
        (self.points,) = self.axes.plot(
            [], [], "o", color="0.15", mec="white", mew=0.3, animated=True
        )
        (self.ring,) = self.axes.plot(
            [], [], "o", ms=8, mfc="none", mec="0.1", mew=0.7, animated=True
        )
        (self.line,) = self.axes.plot([], [], color="0.35", animated=True)
        # A label is a marker, since drawing an outline is far quicker than laying out text.
        (self.label,) = self.axes.plot([], [], color="black", mew=0, animated=True, clip_on=False)


_easel = cache(_Easel)


def _ticks(values: list[float]) -> Ticks:
    low, high = min(values), max(values)
    margin = 0.03 * (high - low) or 0.5
    ticks = _LOCATOR.tick_values(low - margin if low <= 0 else max(low - margin, 0), high + margin)
    return tuple(np.round(ticks, 12).tolist())


@lru_cache(maxsize=96)
def _frame(
    x_ticks: Ticks, y_ticks: Ticks, texts: tuple[str, str, str], legend: tuple[tuple[str, str], ...]
) -> Any:
    easel = _easel()
    axes, (title, x_label, y_label) = easel.axes, (as_text(text, 200) for text in texts)
    axes.set_xticks(x_ticks, [f"{tick:.10g}".replace("-", "−") for tick in x_ticks])
    axes.set_yticks(y_ticks, [f"{tick:.10g}".replace("-", "−") for tick in y_ticks])
    axes.set_xlabel(x_label, fontsize=9, parse_math=False)
    axes.set_ylabel(y_label, fontsize=9, parse_math=False)
    axes.set_title(title, loc="left", y=1, fontsize=9.5, weight="bold", parse_math=False)
    handles = [
        Line2D([], [], color="0.35", lw=1, ls=style, label=as_text(name)) for name, style in legend
    ]
    box = (
        axes.legend(
            handles=handles,
            loc="lower right",
            bbox_to_anchor=(1.02, 0.98),
            ncols=2,
            fontsize=7.5,
            frameon=False,
        )
        if legend
        else None
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        easel.canvas.draw()
    if box:
        box.remove()
    return easel.canvas.copy_from_bbox(axes.figure.bbox)


def _roomiest_side(plot: Plot, i: int, x_ticks: Ticks, y_ticks: Ticks) -> tuple[int, int]:
    """The corner beside point i that is furthest from the other points and the lines."""
    span = np.array([np.ptp(x_ticks), np.ptp(y_ticks)])
    points = np.column_stack([plot.x, plot.y]) / span
    lines = [np.column_stack([curve.x, curve.y]) / span for curve in plot.curves]
    others = np.vstack([np.delete(points, i - 1, axis=0), *lines])

    def room(corner: tuple[int, int]) -> float:
        return min(np.hypot(*(others - points[i - 1] - 0.04 * np.array(corner)).T).min(), 0.08)

    return max([(1, 1), (-1, 1), (1, -1), (-1, -1)], key=room)


@lru_cache(maxsize=1024)
def _label(number: int, right: int, up: int) -> tuple[Path, float]:
    """A number's outline, in points, at one corner of the origin; and its size as a marker."""
    text = TextPath((0, 0), str(number), 8.5, FontProperties(weight="bold"))
    box = text.get_extents()
    x, y = 5 * right - (box.x0 if right > 0 else box.x1), 4 * up - (box.y0 if up > 0 else box.y1)
    outline = text.transformed(Affine2D().translate(x, y))
    return outline, 2 * float(np.abs(outline.vertices).max())


def png(plot: Plot, for_print: bool = False) -> bytes:
    x_ticks = _ticks([*plot.x])
    y_ticks = _ticks([*plot.y, *(height for curve in plot.curves for height in curve.y)])
    legend = tuple((curve.name, curve.style) for curve in plot.curves if curve.name)
    with _LOCK:
        easel = _easel()
        axes = easel.axes
        axes.set_xlim(x_ticks[0], x_ticks[-1], emit=False)
        axes.set_ylim(y_ticks[0], y_ticks[-1], emit=False)
        easel.canvas.restore_region(
            _frame(x_ticks, y_ticks, (plot.title, plot.x_label, plot.y_label), legend)
        )
        lines = [(curve.x, curve.y, curve.style, 1.0) for curve in plot.curves]
        for x, y, style, thickness in lines + [(plot.x, plot.y, "solid", 0.5)] * plot.joined:
            easel.line.set(data=(x, y), linestyle=style, linewidth=thickness)
            axes.draw_artist(easel.line)
        easel.points.set(data=(plot.x, plot.y), markersize=4.2 if len(plot.x) <= 100 else 2.8)
        axes.draw_artist(easel.points)
        for i in plot.marked:
            easel.ring.set_data([plot.x[i - 1]], [plot.y[i - 1]])
            axes.draw_artist(easel.ring)
            outline, size = _label(i, *_roomiest_side(plot, i, x_ticks, y_ticks))
            easel.label.set_data(*easel.ring.get_data())
            easel.label.set_marker(outline)
            easel.label.set_markersize(size)
            axes.draw_artist(easel.label)
        grey = Image.fromarray(np.asarray(easel.canvas.buffer_rgba())[..., 0].copy())
    # With a palette Pillow tries no row filters, which halves its time. A PDF would make it colour.
    if not for_print:
        grey.putpalette(_GREYS)
    file = io.BytesIO()
    grey.save(file, "png", compress_type=zlib.Z_RLE, dpi=(DPI, DPI))
    return file.getvalue()
