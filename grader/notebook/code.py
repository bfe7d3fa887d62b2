"""What can be known of a cell's code without running it."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress

from grader.marking.marker import as_text

MAX_CELL_LENGTH = 100_000

# The cell as it is handed out, filled in plainly. Parsing it as Python would be far slower.
_PLAIN_CALL = re.compile(
    r"""paper\.answer\("(?P<label>\w+)",[ ]
        (?: (["'])(?P<quoted>[ -!#-&(-\[\]-~]{0,200})\2
          | (?P<numbers>[-0-9.,\[\] ]{1,200})
          | (?P<name>[a-z_]\w*) )\)""",
    re.X,
)
_MAGIC = re.compile(r"^[%!].*", re.M)
_ARITHMETIC = (
    ast.BinOp,
    ast.UnaryOp,
    ast.Add,
    ast.Sub,
    ast.Mult,
    ast.Div,
    ast.Pow,
    ast.USub,
    ast.UAdd,
)


def parsed(source: str) -> ast.Module | None:
    try:
        return ast.parse(_MAGIC.sub("", source)) if len(source) <= MAX_CELL_LENGTH else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _literal(node: ast.expr) -> str | None:
    """The text of a value that needs no kernel: a constant, plain arithmetic, or an array of
    them.
    """
    if (
        isinstance(node, ast.Call)
        and ast.unparse(node.func) in ("np.array", "numpy.array")
        and len(node.args) == 1
        and not node.keywords
    ):
        return _literal(node.args[0])
    if isinstance(node, ast.Constant):
        return as_text(node.value)
    if isinstance(node, ast.List | ast.Tuple):
        items = [_literal(item) for item in node.elts]
        return None if None in items else f"[{', '.join(map(str, items))}]"
    if not isinstance(node, ast.BinOp | ast.UnaryOp):
        return None
    parts = list(ast.walk(node))
    is_number = [isinstance(p, ast.Constant) and type(p.value) in (int, float) for p in parts]
    is_plain = len(parts) < 300 and all(
        n or isinstance(p, _ARITHMETIC) for n, p in zip(is_number, parts, strict=True)
    )
    return ast.unparse(node) if is_plain else None


def _answer_calls(tree: ast.Module) -> Iterator[tuple[str, str]]:
    for statement in tree.body:
        call = statement.value if isinstance(statement, ast.Expr) else None
        if (
            isinstance(call, ast.Call)
            and getattr(call.func, "attr", "") == "answer"
            and len(call.args) == 2
        ):
            label, text = getattr(call.args[0], "value", None), _literal(call.args[1])
            if isinstance(label, str) and text is not None:
                yield label, text


def literal_answers(source: str) -> dict[str, str] | None:
    """By label. None if the source is not Python."""
    if found := _PLAIN_CALL.fullmatch(source):
        if found["name"]:
            return {}
        label, quoted, numbers = found.group("label", "quoted", "numbers")
        with suppress(ValueError):
            return {label: as_text(json.loads(numbers) if numbers else quoted)}
    tree = parsed(source)
    return dict(_answer_calls(tree)) if tree else None
