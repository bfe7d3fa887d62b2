"""A tree as Unicode text, so that a student sees how an expression was read."""

import re
from functools import lru_cache

from grader.expr.spelling import BAR, GREEK, HAT
from grader.expr.tree import Node

_SUM, _PRODUCT, _FACTOR, _ATOM = range(4)
_LETTERS = GREEK | {"eps": "ε"}
_SPECIAL = {"n_coef": "k", "n_slopes": "(k − 1)", "df_resid": "(n − k)", "ones": "1ₙ", "l": "ℓ"}


@lru_cache(maxsize=1024)
def symbol(name: str) -> str:
    found = re.fullmatch(r"([A-Za-z]+?)(hat|bar)?(\d*(?:_\w+)?)", name)
    if name in _SPECIAL or not found:
        return _SPECIAL.get(name, name)
    accent = {"hat": HAT, "bar": BAR, None: ""}[found[2]]
    return _LETTERS.get(found[1], found[1]) + accent + re.sub("_i$", "ᵢ", found[3])


def display(node: Node, least: int = _SUM) -> str:
    text, level = _written(node)
    return text if level >= least else f"({text})"


def _written(node: Node) -> tuple[str, int]:
    op, args = node.op, node.args
    if not args:
        return symbol(node.text) if op == "name" else node.text, _ATOM
    first, last = args[0], args[-1]
    if op in ("+", "-"):
        return f"{display(first)} {op.replace('-', '−')} {display(last, _PRODUCT)}", _SUM
    if op == "negate":
        return f"−{display(first, _PRODUCT)}", _SUM
    if op == "*":
        signed = first.op == "negate" and first.args[0].op not in ("+", "-", "/")
        left = display(first, _SUM if signed else _FACTOR if first.op == "/" else _PRODUCT)
        sign = " · " if last.op == "number" else " "
        right = display(last, _PRODUCT if last.op == "*" else _FACTOR)
        return left + sign + right, _SUM if left.startswith("−") else _PRODUCT
    if op == "/":
        return f"{display(first, _PRODUCT)}/{display(last, _FACTOR)}", _PRODUCT
    if op in ("'", "inv", "pinv", "^", "row"):
        mark = {"'": "ᵀ", "inv": "⁻¹", "pinv": "⁺", "row": "ᵢ"}.get(
            op
        ) or f"^{display(last, _ATOM)}"
        return display(first, _ATOM) + mark.replace(
            "^2", "²" if mark == "^2" else "^2"
        ), _ATOM if op == "row" else _FACTOR
    if op == "norm":
        return f"‖{display(first)}‖", _ATOM
    if op == "eye":
        return f"I_{display(first, _ATOM)}", _ATOM
    if op == "at":
        return f"{display(first, _ATOM)}({display(last)})", _ATOM
    inside = ", ".join(map(display, args))
    return f"E[{inside}]" if op == "E" else f"{op}({inside})", _ATOM
