"""The reference computations: least squares by QR, and all that follows from a fit."""

from grader.errors import DesignError
from grader.linalg.design import Design, mahalanobis
from grader.linalg.model import Anova, Estimates, Fit, fit

__all__ = ["Anova", "Design", "DesignError", "Estimates", "Fit", "fit", "mahalanobis"]
