"""The normal, t and F distributions. Each function takes numbers or arrays."""

from types import ModuleType
from typing import Any


def _special() -> ModuleType:
    # Importing this costs more than all the rest of a command, and many exercises never need it.
    import scipy.special

    special: ModuleType = scipy.special
    return special


def normal_quantile(probability: Any) -> Any:
    return _special().ndtri(probability)


def normal_cdf(z: Any) -> Any:
    return _special().ndtr(z)


def t_quantile(probability: Any, df: Any) -> Any:
    return _special().stdtrit(df, probability)


def t_cdf(t: Any, df: Any) -> Any:
    return _special().stdtr(df, t)


def t_p_value(t: Any, df: Any) -> Any:
    """The two-sided p-value."""
    return 2 * t_cdf(-abs(t), df)


def f_quantile(probability: Any, df_model: Any, df_resid: Any) -> Any:
    return _special().fdtri(df_model, df_resid, probability)


def f_p_value(f: Any, df_model: Any, df_resid: Any) -> Any:
    """The upper tail."""
    return _special().fdtrc(df_model, df_resid, f)
