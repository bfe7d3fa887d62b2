"""The charts of a class report, as PNG."""

import io
import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

_COLOUR = "#33608c"


def _axes(height: float) -> Axes:
    axes = Figure((6.4, height), 150, layout="constrained").add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _png(axes: Axes) -> bytes:
    file, figure = io.BytesIO(), axes.figure
    assert isinstance(figure, Figure)
    figure.savefig(file, format="png")
    return file.getvalue()


def histogram(scores: Sequence[float], total: float) -> bytes:
    axes = _axes(2.8)
    # Bins of a whole width hold equally many whole scores. Any other width draws false peaks.
    width = math.ceil(total / 25) or 1
    edges = np.arange(-0.5, total + width, width)
    axes.hist(scores, edges.tolist(), color=_COLOUR, edgecolor="white")
    axes.set(xlabel="Score", ylabel="Students")
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    return _png(axes)


def bars(shares: Mapping[str, float], label: str) -> bytes:
    axes = _axes(0.8 + 0.22 * len(shares))
    axes.barh(list(shares), list(shares.values()), color=_COLOUR)
    axes.set(xlabel=label, xlim=(0, 1), ylim=(len(shares) - 0.4, -0.6))
    axes.tick_params(axis="y", labelsize=9, length=0)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return _png(axes)
