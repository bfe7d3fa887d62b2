"""A tree as Unicode text, so that a student sees how an expression was read."""

import re
from functools import lru_cache

from grader.expr.spelling import BAR, GREEK, HAT, TILDE
from grader.expr.tree import Node

_SUM, _PRODUCT, _FACTOR, _ATOM = range(4)
_LETTERS = GREEK | {"eps": "ε"}
_SUBSCRIPTS = str.maketrans("ijklmt", "ᵢⱼₖₗₘₜ")
_NAMES = {"grad": "∇", "sum": "∑", "prod": "∏", "normal": "N", "density": "N", "chi2": "χ²"}
_SPECIAL = {
    "n_coef": "k",
    "n_slopes": "(k − 1)",
    "df_resid": "(n − k)",
    "pprime": "p′",
    "ones": "1ₙ",
    "l": "ℓ",
}


@lru_cache(maxsize=1024)
def symbol(name: str) -> str:
    found = re.fullmatch(r"([A-Za-z]+?)(hat|bar|tilde|star)?(loo)?(\d*(?:_\w+)?)", name)
    if name in _SPECIAL or not found:
        return _SPECIAL.get(name, name)
    accent = {"hat": HAT, "bar": BAR, "tilde": TILDE, "star": "*", None: ""}[found[2]]
    ending = "₍ᵢ₎" if found[3] else re.sub("_i$", "ᵢ", found[4])
    return _LETTERS.get(found[1], found[1]) + accent + ending


def display(node: Node, least: int = _SUM) -> str:
    text, level = _written(node)
    return text if level >= least else f"({text})"


def _leaf(node: Node) -> str:
    if node.op in ("name", "unknown"):
        return symbol(node.text.removesuffix("()"))
    if node.op == "apart":
        return f"[{node.text[-2]} ≠ {node.text[-1]}]"
    return {"pprime": "p′", "ones": "1ₙ", "const": "const", "unit": f"e{_lowered(node.text)}"}.get(
        node.op, node.text
    )


def _lowered(index: str) -> str:
    return index.translate(_SUBSCRIPTS)


def _written(node: Node) -> tuple[str, int]:
    op, args = node.op, node.args
    if not args:
        return _leaf(node), _ATOM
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
    if op in ("'", "inv", "pinv", "^"):
        mark = {"'": "ᵀ", "inv": "⁻¹", "pinv": "⁺"}.get(op) or f"^{display(last, _ATOM)}"
        return display(first, _ATOM) + ("²" if mark == "^2" else mark), _FACTOR
    if op in ("index", "without"):
        return display(first, _ATOM) + (_lowered(node.text) if op == "index" else "₍ᵢ₎"), _ATOM
    if op == "rename":
        old, new = node.text.split(">")
        letters = str.maketrans(old + _lowered(old), new + _lowered(new))
        return re.sub(
            r"(?<=_)\w+|[ᵢⱼₖ]", lambda m: m[0].translate(letters), display(first, _ATOM)
        ), _ATOM
    if op in ("free", "stacked"):
        return symbol(node.text.rstrip("?=")), _ATOM
    if op in ("sum", "prod"):
        limits = f"[{'..'.join(map(display, args[1:]))}]" if args[1:] else ""
        return f"{_NAMES[op]}{_lowered(node.text)}{limits}({display(first)})", _ATOM
    if op == "grad" and args[1:]:
        return f"∂({display(first)})/∂{display(last, _ATOM)}", _PRODUCT
    if op == "call":
        return f"{display(first)}({', '.join(map(display, args[1:]))})", _ATOM
    if op in ("argmax", "argmin"):
        return f"{op}({display(first)})", _ATOM
    if op == "norm":
        return f"‖{display(first)}‖", _ATOM
    if op == "eye":
        return f"I_{display(first, _ATOM)}", _ATOM
    if op == "at":
        return f"{display(first, _ATOM)}({display(last)})", _ATOM
    inside = ", ".join(map(display, args))
    if op == "Cov" and len(args) == 1:
        return f"Var({inside})", _ATOM
    return f"E[{inside}]" if op == "E" else f"{_NAMES.get(op, op)}({inside})", _ATOM
