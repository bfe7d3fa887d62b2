"""A plot as a drawing in Typst, sharp at any size and lettered in the paper's own font."""

from typing import Any

from grader.marking.records import Plot
from grader.render.plot_layout import HEIGHT, WIDTH, Dots, Label, Lines, Shape, shapes
from grader.render.typst_strings import string


def _point(point: Any) -> str:
    """Typst measures downward."""
    x, y = point
    return f"({x:.1f}pt,{HEIGHT - y:.1f}pt)"


def _shape(shape: Shape) -> str:
    if isinstance(shape, Lines):
        paths = ", ".join(f"({','.join(map(_point, path))})" for path in shape.paths)
        dashes = "".join(f"{dash}pt," for dash in shape.dashes)
        return f"lines({shape.grey:.0%}, {shape.thickness}pt, ({dashes}), {paths})"
    if isinstance(shape, Label):
        side = {0: "left", 0.5: "center", 1: "right"}[shape.anchor]
        look = f"{shape.size:.1f}pt, {700 if shape.bold else 400}"
        turn = ", upward: true" * shape.upward
        return f"lettering({_point(shape.at)}, {side}, {look}, {string(shape.text)}{turn})"
    if isinstance(shape, Dots):
        return f"spots({shape.diameter}pt, {','.join(map(_point, shape.centres.tolist()))})"
    return f"ring({shape.diameter}pt, {_point(shape.centre)})"


def drawing(plot: Plot) -> str:
    return f"box(width: {WIDTH}pt, height: {HEIGHT}pt, {{{'; '.join(map(_shape, shapes(plot)))}}})"
