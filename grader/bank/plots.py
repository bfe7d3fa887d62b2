"""An exercise's plots: from their YAML fields to the points and lines that are drawn."""

from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from grader.errors import ExpressionError
from grader.linalg import Fit, fit
from grader.linalg.distributions import normal_quantile
from grader.marking.authoring import FormulaText, Prompt, Scene
from grader.marking.records import Curve, Plot
from grader.yaml_file import Schema

_AXES = {
    "scatter": ("x", "y"),
    "residuals-fitted": ("Fitted value", "Residual"),
    "residuals-order": ("Order of observation", "Residual"),
    "qq": ("Normal quantile", "Standardized residual"),
    "leverage": ("Leverage", "Standardized residual"),
}


class PlotFields(Schema):
    kind: Literal["scatter", "residuals-fitted", "residuals-order", "qq", "leverage"]
    model: FormulaText | None = Field(None, description="The fit, for every kind but scatter.")
    x: FormulaText | None = None
    y: FormulaText | None = None
    line: bool = Field(False, description="Whether a scatter plot shows the fitted line.")
    bands: FormulaText | None = Field(None, description="The level of its two bands.")
    band_names: tuple[Prompt, Prompt] = ("Confidence band", "Prediction band")
    mark: FormulaText | None = Field(None, description="Observations to label with their numbers.")
    title: Prompt = ""
    x_label: Prompt = ""
    y_label: Prompt = ""

    @model_validator(mode="after")
    def _has_its_data(self) -> Self:
        if self.kind == "scatter" and not (self.x and self.y):
            raise ValueError("a scatter plot needs `x` and `y`.")
        if self.kind != "scatter" and (
            not self.model or self.x or self.y or self.line or self.bands
        ):
            raise ValueError("this kind of plot is made from `model` alone.")
        return self

    def build(self, scene: Scene) -> Plot:
        x, y, curves = self._scatter(scene) if self.kind == "scatter" else self._diagnostic(scene)
        x_label = scene.text(self.x_label) or _AXES[self.kind][0]
        y_label = scene.text(self.y_label) or _AXES[self.kind][1]
        marked = np.ravel(scene.value(self.mark)).astype(int).tolist() if self.mark else []
        if not all(1 <= i <= len(x) for i in marked):
            raise ExpressionError(
                f"only observations 1 to {len(x)} can be marked.", self.mark or ""
            )
        # The description names what is plotted, and never the pattern that is asked about.
        alt = f"{y_label} against {x_label}, for {len(x)} observations."
        alt += "".join(f" {curve.name} is {curve.style}." for curve in curves if curve.name)
        alt += f" Labelled: {', '.join(map(str, sorted(marked)))}." if marked else ""
        title = scene.text(self.title)
        return Plot(
            title=title,
            alt=f"{title}: {alt}" if title else alt,
            x_label=x_label,
            y_label=y_label,
            x=_visible(x),
            y=_visible(y),
            curves=tuple(curves),
            marked=tuple(sorted(marked)),
            joined=self.kind == "residuals-order",
        )

    def _scatter(self, scene: Scene) -> tuple[Any, Any, list[Curve]]:
        x, y = scene.value(self.x or ""), scene.value(self.y or "")
        if (
            np.ndim(x) != 1
            or np.shape(x) != np.shape(y)
            or isinstance(x, tuple)
            or isinstance(y, tuple)
        ):
            raise ExpressionError(
                "`x` and `y` must be numeric vectors of one length.", self.y or ""
            )
        if not (self.line or self.bands):
            return x, y, []
        model, grid = (
            fit(np.column_stack([np.ones(len(x)), x]), y),
            np.linspace(x.min(), x.max(), 25),
        )
        curves = [Curve(_visible(grid), _visible(model.coef[0] + model.coef[1] * grid), "solid")]
        intervals = (model.mean_interval, model.prediction_interval) if self.bands else ()
        for interval, name, style in zip(
            intervals, self.band_names, ("dashed", "dotted"), strict=False
        ):
            level = scene.value(self.bands or "")
            low, high = np.transpose([interval([1, point], level) for point in grid])
            curves += [
                Curve(_visible(grid), _visible(low), style, scene.text(name)),
                Curve(_visible(grid), _visible(high), style),
            ]
        return x, y, curves

    def _diagnostic(self, scene: Scene) -> tuple[Any, Any, list[Curve]]:
        model = scene.value(self.model or "")
        if not isinstance(model, Fit):
            raise ExpressionError("this should be a fit, such as ols(y, x).", self.model or "")
        y = model.standardized_residuals if self.kind in ("qq", "leverage") else model.residuals
        if self.kind == "qq":
            x = normal_quantile((y.argsort().argsort() + 0.5) / model.n)
            # As in R, the line passes through the quartiles.
            low, high = np.quantile(y, [0.25, 0.75])
            ends = np.array([x.min(), x.max()])
            heights = (low + high) / 2 + ends * (high - low) / (2 * normal_quantile(0.75))
        else:
            across = {"residuals-fitted": model.fitted, "leverage": model.leverage}
            x = across.get(self.kind, np.arange(1.0, model.n + 1))
            ends, heights = np.array([x.min(), x.max()]), np.zeros(2)
        return x, y, [Curve(_visible(ends), _visible(heights), "dashed")]


def _visible(values: Any) -> tuple[float, ...]:
    """No more digits than an eye could read off, so that a plot's data give no answer away."""
    decimals = 3 - int(np.floor(np.log10(max(np.ptp(values), 1e-9))))
    return tuple(np.round(values, decimals).tolist())
