import numpy as np
import statsmodels.api as sm
from scipy.spatial import distance


def _correlation(covariance, i, j):
    return covariance[i, j] / np.sqrt(covariance[i, i] * covariance[j, j])


def leverage_plot(data, paper):
    df, r = data["n"] - 3, np.array([data["large"], data["moderate"]])
    # In units of s, RSS is df, and leaving a point out lowers it by r squared.
    return {"sizes": r / np.sqrt((df - r**2) / (df - 1))}


def mahalanobis_distance(data, paper):
    n, zbar, V = data["n"], data["zbar"], data["V"]
    xtx = n * np.outer([1, *zbar], [1, *zbar]).astype(float)
    xtx[1:, 1:] += (n - 1) * V
    row = np.array([1, *data["z"]])
    return {
        "D": distance.mahalanobis(data["z"], zbar, np.linalg.inv(V)),
        "h": row @ np.linalg.solve(xtx, row),
    }


def centring_matrix(data, paper):
    Z = np.column_stack([data["z1"], data["z2"]])
    unit = np.eye(len(Z))[data["i"] - 1]
    return {"row": unit - unit.mean(), "centred": Z - Z.mean(axis=0), "V": np.cov(Z.T)}


def block_inverse(data, paper):
    C = np.linalg.inv(data["xtx"])
    return {"S": np.linalg.inv(C[1:, 1:]), "lower": C[1:, 1:], "side": C[1:, 0], "corner": C[0, 0]}


def residual_correlation(data, paper):
    V, i, j = data["noise"] ** 2 * (np.eye(5) - data["H"]), data["i"] - 1, data["j"] - 1
    return {"var_i": V[i, i], "cov": V[i, j], "corr": _correlation(V, i, j)}


def loocv_by_hand(data, paper):
    errors = data["e"] / (1 - data["h"])
    return {"missed": errors[data["i"] - 1], "cv": np.mean(errors**2)}


def diagnostics_software(data, paper):
    X, y = sm.add_constant(np.column_stack([data["area"], data["age"]])), data["gas"]
    influence = sm.OLS(y, X).fit().get_influence()
    errors = [
        y[i] - X[i] @ np.linalg.lstsq(np.delete(X, i, axis=0), np.delete(y, i))[0]
        for i in range(len(y))
    ]
    return {
        "h_max": influence.hat_matrix_diag.max(),
        "r_max": abs(influence.resid_studentized_internal).max(),
        "t_max": abs(influence.resid_studentized_external).max(),
        "cv": np.mean(np.square(errors)),
    }


def estimates_covariance_matrix(data, paper):
    s2, contrast = data["RSS"] / (data["n"] - 3), np.array([0, 1, -1])
    V = s2 * data["C"]
    return {
        "s2": s2,
        "V": V,
        "se": np.sqrt(np.diag(V))[data["j"]],
        "corr": _correlation(V, 1, 2),
        "se_difference": np.sqrt(contrast @ V @ contrast),
    }


def centring_predictor(data, paper):
    n, xbar = data["n"], data["xbar"]
    V = data["s"] ** 2 * np.linalg.inv([[n, n * xbar], [n * xbar, data["Sxx"] + n * xbar**2]])
    shift = np.array([[1, xbar], [0, 1]])
    return {
        "cov": V[0, 1],
        "centred": shift @ [data["b0"], data["b1"]],
        "V": (shift @ V @ shift.T).round(12),
    }


def collinear_predictors(data, paper):
    S = data["S"]
    V, apart = (data["noise"] ** 2 * np.linalg.inv(M) for M in (S, np.diag(np.diag(S))))
    return {
        "sd_slope": np.sqrt(V[0, 0]),
        "factor": V[0, 0] / apart[0, 0],
        "corr": _correlation(V, 0, 1),
    }


def quadratic_form_mean(data, paper):
    # Any distribution with this mean and covariance will do: here, four equally likely points.
    root = np.linalg.cholesky(2 * data["Sigma"]).T
    points = data["mu"] + np.vstack([root, -root])
    return {
        "single": np.mean(data["a"] * points[:, 0] ** 2),
        "full": np.mean([v @ data["A"] @ v for v in points]),
    }
