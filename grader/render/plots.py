"""A plot as a PNG.

A figure and its axes would take most of matplotlib's time, so the shapes go straight to its
renderer, with text as outlines.
"""

import io
import warnings
import zlib
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextToPath
from matplotlib.transforms import Affine2D
from PIL import Image

from grader.marking.records import Plot
from grader.render.plot_layout import HEIGHT, WIDTH, Dots, Label, Lines, Shape, shapes

_DPI = 160
_TO_PIXELS = Affine2D().scale(_DPI / 72)
_SIXTEEN_GREYS = bytes(17 * level for level in range(16) for _ in "rgb")


@lru_cache(maxsize=2048)
def _outline(text: str, anchor: float, size: float, bold: bool) -> tuple[Any, Any]:
    """The vertices and codes of a text whose anchor is at the origin."""
    font, maker = FontProperties(weight="bold" if bold else "normal"), TextToPath()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        vertices, codes = maker.get_text_path(font, text, ismath=False)
    points = np.reshape(vertices, (-1, 2)) * size / maker.FONT_SCALE
    return points - (anchor * points[:, 0].max(initial=0), 0), np.asarray(codes)


def _pen(renderer: Any, grey: float, thickness: float) -> Any:
    pen = renderer.new_gc()
    pen.set_foreground((grey, grey, grey, 1), isRGBA=True)
    pen.set_linewidth(thickness)
    return pen


def _circles(renderer: Any, pen: Any, centres: Any, diameter: float, fill: Any) -> None:
    size = Affine2D().scale(diameter / 2 * _DPI / 72)
    renderer.draw_markers(pen, Path.unit_circle(), size, Path(centres), _TO_PIXELS, fill)


def _draw(renderer: Any, shape: Shape) -> None:
    if isinstance(shape, Lines):
        pen = _pen(renderer, shape.grey, shape.thickness)
        pen.set_dashes(0, list(shape.dashes) or None)
        codes = [Path.LINETO if i else Path.MOVETO for run in shape.paths for i in range(len(run))]
        renderer.draw_path(pen, Path(np.concatenate(shape.paths), codes), _TO_PIXELS)
    elif isinstance(shape, Label):
        vertices, codes = _outline(shape.text, shape.anchor, shape.size, shape.bold)
        turned = vertices[:, ::-1] * (-1, 1) if shape.upward else vertices
        pen = _pen(renderer, 0, 0)
        pen.set_snap(False)
        renderer.draw_path(pen, Path(turned + shape.at, codes), _TO_PIXELS, (0, 0, 0))
    elif isinstance(shape, Dots):
        _circles(renderer, _pen(renderer, 0, 0), shape.centres, shape.diameter, (0.15,) * 3)
    else:
        _circles(renderer, _pen(renderer, 0.1, 0.7), [shape.centre], shape.diameter, None)


def png(plot: Plot) -> bytes:
    size = WIDTH * _DPI // 72, HEIGHT * _DPI // 72
    renderer: Any = RendererAgg(*size, _DPI)  # type: ignore[no-untyped-call]
    rgba = np.asarray(renderer.buffer_rgba())
    rgba.fill(255)
    for shape in shapes(plot):
        _draw(renderer, shape)
    # Sixteen greys smooth the edges well enough, and take half the time and space of 256.
    image = Image.fromarray(rgba[..., 0].copy() >> 4)
    image.putpalette(_SIXTEEN_GREYS)
    file = io.BytesIO()
    image.save(file, "png", compress_type=zlib.Z_RLE, dpi=(_DPI, _DPI))
    return file.getvalue()
