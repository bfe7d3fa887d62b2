import io
from collections import defaultdict

import numpy as np
import statsmodels.api as sm
from PIL import Image

from grader.render.plots import png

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


def test_alt_text_is_the_same_whatever_the_answer(bank):
    answers = defaultdict(set)
    for seed in range(60):
        variant = bank.variant("diagnose-residual-plot", seed)
        alt = "".join(c for c in variant.paper.plots["residuals"].alt if not c.isdigit())
        answers[alt].add(variant.key.rules["pattern"].explanation)
    assert [len(found) for found in answers.values()] == [4]
