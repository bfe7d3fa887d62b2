"""Markdown with {{ formulas }}, in the course's notation. The formulas use the one grammar."""

import math
import re
from functools import lru_cache
from typing import Any

from grader.bank import printing
from grader.bank.notation import in_notation
from grader.bank.settings import Notation
from grader.errors import ExpressionError
from grader.expr.evaluate import Formula, Values
from grader.expr.functions import Function, lifted
from grader.expr.reference import AUTHOR_FUNCTIONS
from grader.expr.values import unwrap

# The innermost pair of braces, so that \frac{{{ a }}}{{{ b }}} works.
_PLACEHOLDER = re.compile(r'\{\{(?!\{)((?:"[^"]*"|[^"])*?)\}\}')
_DOLLARS = re.compile(r"(?<!\\)\$\$?")
_OPERATOR_BEFORE = re.compile(r"(?:[-+]|\\times|\\cdot|\\pm)\s*$")
_SIGNED_OR_PRODUCT = re.compile(r"-\d|\S+ \\times")
_TABLES = ("table", "table_across", "printout")
_CODE = re.compile(r"```.*?(?:```|$)|`[^`\n]*(?:`|$)", re.S)

_FUNCTIONS: dict[str, Function] = AUTHOR_FUNCTIONS | {
    **{name: lambda _, *args: [unwrap(arg) for arg in args] for name in _TABLES},
    "fixed": lifted(printing.fixed),
    "hide": lifted(printing.hide),
    "p_text": lifted(printing.p_text),
}


class Template:
    def __init__(self, text: str, notation: Notation) -> None:
        pieces = _PLACEHOLDER.split(text)
        self._literals = [in_notation(literal, notation) for literal in pieces[0::2]]
        self.formulas = [Formula(piece.strip(), _FUNCTIONS) for piece in pieces[1::2]]
        self._notation = notation
        self._in_maths = [
            len(_DOLLARS.findall(_CODE.sub("", "0".join(self._literals[:end])))) % 2 == 1
            for end in range(1, len(self._literals))
        ]
        for literal in self._literals:
            if unclosed := re.search(r"\{\{ .*", literal):
                raise ExpressionError("a {{ is never closed.", unclosed[0])

    @property
    def printed(self) -> list[str]:
        """The names whose values appear as they are, alone or in a table."""
        trees = [formula.tree for formula in self.formulas]
        nodes = [node for tree in trees for node in (tree.args if tree.op in _TABLES else [tree])]
        return [node.text for node in nodes if node.op == "name"]

    def fill(self, values: Values, digits: int, *, in_full: bool = False) -> str:
        """With `in_full`, nothing may be rounded, since the key comes from the data as printed."""
        pieces = [self._literals[0]]
        for formula, in_maths, after in zip(
            self.formulas, self._in_maths, self._literals[1:], strict=True
        ):
            try:
                text = self._show(formula, unwrap(formula(values)), digits, in_maths, in_full)
            except (ValueError, TypeError) as error:
                own = isinstance(error, ValueError) and str(error).endswith(".")
                problem = str(error) if own else f"{formula.text} cannot be printed."
                raise ExpressionError(problem, formula.text) from error
            if (
                in_maths
                and _SIGNED_OR_PRODUCT.match(text)
                and (after.startswith("^") or _OPERATOR_BEFORE.search(pieces[-1][-12:]))
            ):
                text = f"({text})"
            pieces += [text, after]
        return "".join(pieces)

    def _show(
        self, formula: Formula, value: Any, digits: int, in_maths: bool, in_full: bool
    ) -> str:
        is_table = formula.tree.op in _TABLES
        for shown in value if is_table else [value]:
            if isinstance(shown, str | tuple):
                continue
            if not all(map(math.isfinite, printing.entries_of(shown))):
                raise ValueError(f"{formula.text} is not a finite number.")
            if in_full and not printing.is_printable(shown):
                raise ValueError(
                    f"{formula.text} has more digits than can be printed. Round it where it is "
                    "drawn, so that the key is computed from what the student sees."
                )
        if not is_table:
            text = printing.as_markdown(value, digits, in_maths)
            return in_notation(text, self._notation) if isinstance(value, str) else text
        columns, label = [], None
        for node, item in zip(formula.tree.args, value, strict=True):
            if isinstance(item, str):
                label = in_notation(item, self._notation)
            else:
                columns.append(
                    (f"${node.text}$" if label is None and node.text else label or "", item)
                )
                label = None
        if formula.tree.op == "printout":
            return printing.printout(columns, digits)
        return printing.table(columns, digits, across=formula.tree.op == "table_across")


@lru_cache(maxsize=8192)
def template(text: str, notation: Notation) -> Template:
    return Template(text, notation)
