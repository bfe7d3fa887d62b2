import io
from collections import defaultdict

import numpy as np
import pytest
import statsmodels.api as sm
import typst
from PIL import Image
from scipy import ndimage

from grader.marking.records import Plot
from grader.render.pdf import TEMPLATE
from grader.render.plot_layout import HEIGHT, Label, shapes
from grader.render.plots import png
from grader.render.typst_plots import drawing

BANDS = """
    title: Mine
    draw: {x: "[1, 2, 4, 7, 9]", y: "[2, 1, 5, 6, 11]"}
    plots:
      picture: {kind: scatter, x: x, y: y, bands: 0.9}
    statement: "{{ picture }}"
    parts: [{id: a, kind: boolean, prompt: Go., answer: true}]
"""


def test_bands_are_those_of_statsmodels(own_bank):
    plot = own_bank(BANDS).variant("mine", 0).paper.plots["picture"]
    fit = sm.OLS(plot.y, sm.add_constant(plot.x)).fit()
    at = fit.get_prediction(sm.add_constant(plot.curves[0].x))
    expected = [at.predicted_mean, *at.conf_int(alpha=0.1).T, *at.conf_int(obs=True, alpha=0.1).T]
    np.testing.assert_allclose([curve.y for curve in plot.curves], expected, atol=0.01)


def test_a_picture_holds_its_own_data_and_nothing_of_the_one_before(bank):
    first, second = (
        bank.variant("diagnose-residual-plot", s).paper.plots["residuals"] for s in (1, 2)
    )
    before = png(first)
    assert png(second) != before
    assert png(first) == before
    assert np.asarray(Image.open(io.BytesIO(before))).min() < 60


def through_typst(plot):
    page = "#set page(width: auto, height: auto, margin: 0pt)"
    return typst.compile(TEMPLATE + f"{page}\n#{drawing(plot)}".encode(), format="png", ppi=160)


@pytest.mark.parametrize("draw", [png, through_typst])
@pytest.mark.parametrize(
    ("x", "y"),
    [
        ((1, 4, 9), (-3, 12, 5)),
        ((2001, 2002, 2010), (0.00012, 0.00019, 0.00011)),
        ((-5e6, 1e6, 3e6), (7, 7, 7)),
    ],
)
def test_dots_lie_where_the_ticks_say(draw, x, y):
    plot = Plot("", "", "", "", x, y)
    ink = np.asarray(Image.open(io.BytesIO(draw(plot))).convert("L")) < 100
    blobs, count = ndimage.label(ndimage.binary_erosion(ink, np.ones((5, 5))))
    rows, columns = np.transpose(ndimage.center_of_mass(ink, blobs, range(1, count + 1))) + 0.5
    found = sorted(zip(columns * 72 / 160, HEIGHT - rows * 72 / 160, strict=True))
    ticks = [shape for shape in shapes(plot) if isinstance(shape, Label) and shape.text]
    for axis, (values, anchor) in enumerate([(x, 0.5), (y, 1)]):
        own = [tick for tick in ticks if tick.anchor == anchor]
        # A label beside an axis has its middle, and not its baseline, at the tick.
        places = [tick.at[axis] + axis * 0.36 * tick.size for tick in own]
        scale = np.polyfit([float(tick.text.replace("−", "-")) for tick in own], places, 1)
        np.testing.assert_allclose([dot[axis] for dot in found], np.polyval(scale, values), atol=1)


def test_long_labels_stay_inside_the_picture():
    words = "The price of the flat in pounds sterling, at the level of prices in the year 2020"
    plot = Plot(words, "", words, words, (1e6, 3e6), (-1e7, 2e7), marked=(1, 2))
    for picture in (png(plot), through_typst(plot)):
        grey = np.asarray(Image.open(io.BytesIO(picture)).convert("L"))
        assert min(grey[[0, -1]].min(), grey[:, [0, -1]].min()) == 255


def test_alt_text_is_the_same_whatever_the_answer(bank):
    answers = defaultdict(set)
    for seed in range(60):
        variant = bank.variant("diagnose-residual-plot", seed)
        alt = "".join(c for c in variant.paper.plots["residuals"].alt if not c.isdigit())
        answers[alt].add(variant.key.rules["pattern"].explanation)
    assert [len(found) for found in answers.values()] == [4]
