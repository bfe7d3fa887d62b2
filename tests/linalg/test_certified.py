"""The fit against NIST's certified values and the tables of a textbook."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from grader.linalg import fit

NIST = ["Filip", "Longley", "NoInt1", "NoInt2", "Norris", "Pontius"]
NIST += [f"Wampler{number}" for number in range(1, 6)]


def nist_fit(path):
    text = path.read_text(encoding="ascii")
    certified = np.array(re.findall(r"^\s+B(\d+)\s+(\S+)\s+(\S+)\s*$", text, re.M), dtype=float)
    data = np.loadtxt(text.splitlines()[60:])
    y, x = data[:, 0], data[:, 1:]
    X = x ** certified[:, 0] if x.shape[1] == 1 else np.column_stack([np.ones(len(y)), x])
    r_squared = float(re.search(r"R-Squared\s+(\S+)", text)[1])
    return fit(X, y), certified[:, 1], certified[:, 2], r_squared


def correct_digits(found, certified):
    error = np.abs(found - certified) / np.where(certified == 0, 1, np.abs(certified))
    return -np.log10(max(error.max(), 1e-15))


@pytest.mark.parametrize("name", NIST)
def test_nist_coefficients_and_standard_errors_have_their_digits(reference, name):
    model, coef, se, r_squared = nist_fit(reference / "nist" / f"{name}.dat")
    assert correct_digits(model.coef, coef) >= (7 if name == "Filip" else 13)
    assert correct_digits(model.se, se) >= (7 if name == "Filip" else 12)
    assert model.r_squared == pytest.approx(r_squared, rel=1e-8)


def test_textbook_tables_are_reproduced(reference):
    from patsy import dmatrices

    checked = 0
    for table in json.loads((reference / "islp" / "expected.json").read_text(encoding="utf-8")):
        y, X = dmatrices(table["formula"], pd.read_csv(reference / "islp" / table["data"]))
        model, point = fit(X, y), [1, 100, 20]
        found = {
            "coef": model.coef,
            "se": model.se,
            "t": model.t_values,
            "p": model.p_values,
            "rse": [model.sigma],
            "r2": [model.r_squared],
            "F": [model.f_statistic],
            "coef_ci": model.coef_intervals(0.95).ravel(),
        }
        if table["formula"] == "Sales~TV+Radio":
            found["fit"] = [model.predict(point)]
            found["mean_ci"] = model.mean_interval(point, 0.95)
            found["pi"] = model.prediction_interval(point, 0.95)
        for figure in table["figures"]:
            value = found[figure["quantity"]][figure["index"]]
            assert value == pytest.approx(figure["statsmodels"], rel=1e-8)
            if figure["matches_printed_digits"]:
                decimals = len(figure["printed"].partition(".")[2])
                assert f"{value:.{decimals}f}" == figure["printed"]
            checked += 1
    assert checked == 72
