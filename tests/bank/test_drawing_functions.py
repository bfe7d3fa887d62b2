"""Data made to order have the feature that was ordered, as statsmodels and SciPy measure it."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from grader import AuthorError
from grader.bank import made_to_order as made
from grader.bank.random_data import stream

x = np.linspace(1, 10, 200)


@pytest.fixture(params=range(3))
def random(request):
    return stream(request.param)


def line(y, x=x):
    return sm.OLS(y, sm.add_constant(x)).fit()


def test_scatter_keeps_the_coefficients_and_sets_s(random):
    fit = line(2 + 3 * x + made.scatter(random, 1.5, x))
    assert [*fit.params, fit.scale] == pytest.approx([2, 3, 1.5**2])


@pytest.mark.parametrize(("slope", "t"), [(0.001, 6), (50, 0.8)])
def test_a_slope_and_its_t_are_set_apart(random, slope, t):
    fit = line(made.line_with_t(random, x, slope, t))
    assert (fit.params[1], fit.tvalues[1]) == pytest.approx((slope, t))


@pytest.mark.parametrize(("n", "slopes"), [(4, 1), (5, 1), (5, 2), (8, 2), (10, 2)])
def test_easy_predictors_have_an_inverse_of_four_decimals(random, n, slopes):
    X = np.column_stack([np.ones(n), made.easy_predictors(random, n, slopes)])
    inverse = np.linalg.inv(X.T @ X)
    np.testing.assert_allclose(inverse, inverse.round(4), atol=1e-12)


def test_a_point_is_given_its_leverage_or_its_residual(random):
    y = x + random.normal(size=200)
    assert line(y, made.with_leverage(random, x, 7, 0.6)).get_influence().hat_matrix_diag[
        6
    ] == pytest.approx(0.6)
    influence = line(made.with_outlier(random, y, 100, -5, x)).get_influence()
    assert influence.resid_studentized_external[99] == pytest.approx(-5)


def test_collinearity_is_exact(random):
    assert stats.pearsonr(x, made.correlated(random, x, -0.97))[0] == pytest.approx(-0.97)


def test_faulty_errors_fail_the_matching_test(random):
    assert sm.stats.linear_reset(line(x + made.curved(random, x)), 2, use_f=True).pvalue < 1e-9
    assert sm.stats.het_breuschpagan(made.fanned(random, x), sm.add_constant(x))[1] < 1e-3
    assert sm.stats.durbin_watson(made.serial(random, 200)) < 0.6
    assert stats.kurtosis(made.heavy_tailed(random, 200)) > 1
    assert stats.skew(made.skewed(random, 200)) > 1


OWN_ROWS = """
    title: Mine
    draw:
      cars: rows("cars.csv", 3, "Weight", "make")
      w: column(cars, "Weight")
      make: column(cars, "make")
    statement: "{{ table(make, w) }}"
    steps: {m: mean(w)}
    parts: [{id: m, kind: number, prompt: Go.}]
"""


@pytest.mark.parametrize(
    ("table", "encoding"),
    [
        ("make,weight\nŠkoda,1.5\nFiat,NA\nKia,1200.25\nMini,3\n", "utf-8-sig"),
        (
            "Our cars\r\n\r\nMake;Weight\r\nŠkoda;1,5\r\nFiat;\r\nKia;1.200,25\r\n;\r\nMini;3\r\n",
            "cp1252",
        ),
        ('make\tweight\nŠkoda\t1.5\nKia\t"1,200.25"\nMini\t 3 \n', "utf-16"),
    ],
)
def test_rows_come_from_an_authors_table_as_people_save_it(own_bank, table, encoding):
    bank = own_bank(OWN_ROWS)
    bank.path_of("mine").with_name("cars.csv").write_bytes(table.encode(encoding))
    assert bank.variant("mine", 0).paper.data == {
        "make": ["Škoda", "Kia", "Mini"],
        "w": [1.5, 1200.25, 3],
    }


def test_thousands_points_and_bracketed_negatives_keep_their_values(own_bank):
    bank = own_bank(OWN_ROWS)
    path = bank.path_of("mine")
    path.with_name("cars.csv").write_text("make;weight\na;2.100\nb;1.250,5\nc;(3)\n", "utf-8")
    path.rename(path.with_suffix(".YAML"))
    assert bank.variant("mine", 0).paper.data["w"] == [2100, 1250.5, -3]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("make,mass\na,1\n", "no column named Weight"),
        ('make,weight\na,"1,234"\nb,2\nc,3', "row 2, column Weight: 1,234 could be"),
        ("make,weight\na,1\n", "only 1 items"),
    ],
)
def test_a_fault_in_that_table_is_named(own_bank, table, message):
    bank = own_bank(OWN_ROWS)
    bank.path_of("mine").with_name("cars.csv").write_text(table, encoding="utf-8")
    with pytest.raises(AuthorError, match=message):
        bank.variant("mine", 0)
