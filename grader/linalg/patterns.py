"""How strongly residuals show a pattern, so that an exercise can require it to be unmistakable."""

import numpy as np

from grader.linalg.compensated import Array
from grader.linalg.model import Fit, fit


def curvature(model: Fit) -> float:
    """The t statistic of the squared fitted values, when they are added to the model."""
    squares = (model.fitted - model.fitted.mean()) ** 2
    return float(fit(np.column_stack([model.design.X, squares]), model.y).t_values[-1])


def fanning(model: Fit) -> float:
    """The residuals' sd in the top third of the fitted values, over that in the bottom third."""
    low, _, high = np.array_split(model.residuals[np.argsort(model.fitted)], 3)
    return float(np.sqrt(np.mean(high**2) / np.mean(low**2)))


def autocorrelation(values: Array) -> float:
    centred = values - values.mean()
    return float(centred[1:] @ centred[:-1] / (centred @ centred))


def skewness(values: Array) -> float:
    return float(np.mean((values - values.mean()) ** 3) / values.var() ** 1.5)


def kurtosis(values: Array) -> float:
    """The excess over the normal distribution's 3."""
    return float(np.mean((values - values.mean()) ** 4) / values.var() ** 2 - 3)
