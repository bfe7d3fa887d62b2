"""Fits of 10 to 100,000 rows through `grader.linalg`, beside statsmodels."""

import statistics
import tracemalloc
from importlib.util import find_spec

import numpy as np

from benchmarks.measuring import each_ms, row
from grader.linalg import fit

PREDICTORS = 4


def ours(data):
    X, y = data
    model = fit(X, y)
    interval = model.prediction_interval(X[0])
    return model.coef, model.se, model.p_values, model.standardized_residuals, interval


def peer(data):
    from statsmodels.regression.linear_model import OLS

    X, y = data
    model = OLS(y, X).fit()
    standardized = model.get_influence().resid_studentized_internal
    interval = model.get_prediction(X[:1]).conf_int(obs=True)[0]
    return model.params, model.bse, model.pvalues, standardized, interval


def measure(function, data):
    """Median CPU milliseconds, and the peak of allocated megabytes."""
    milliseconds = statistics.median(each_ms(function, [data] * 15))
    tracemalloc.start()
    function(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return milliseconds, peak / 2**20


def main():
    random = np.random.default_rng(0)
    for n in (10, 100, 1000, 10_000, 100_000):
        X = np.column_stack([np.ones(n), random.normal(size=(n, PREDICTORS))])
        data = X, X.sum(axis=1) + random.normal(size=n)
        milliseconds, megabytes = measure(ours, data)
        time, memory = f"{milliseconds:.2f} ms", f"{megabytes:.2f} MB"
        if find_spec("statsmodels"):
            for mine, theirs in zip(ours(data), peer(data), strict=True):
                np.testing.assert_allclose(mine, theirs, rtol=1e-6, atol=1e-9)
            other, its_megabytes = measure(peer, data)
            time += f", {milliseconds / other:.2f}× statsmodels' {other:.2f} ms"
            memory += f" (statsmodels {its_megabytes:.2f} MB)"
        row(f"Fit of {n:,} rows", time, memory)


if __name__ == "__main__":
    main()
