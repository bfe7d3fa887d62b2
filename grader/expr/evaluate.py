"""Formulas: parsed once, then evaluated on named values."""

from collections.abc import Callable, Mapping

import numpy as np

from grader.errors import DesignError, ExpressionError, suggestion
from grader.expr.functions import BY_HAND, OPERATORS, Function
from grader.expr.parser import parse
from grader.expr.rounding import EXACT, Arithmetic
from grader.expr.tokens import Vocabulary
from grader.expr.tree import Node
from grader.expr.values import Value, describe_shape, wrap

CONSTANTS: dict[str, Value] = {"pi": wrap(np.pi), "true": wrap(1), "false": wrap(0)}

Values = Mapping[str, Value]
Compiled = Callable[[Values, Arithmetic], Value]


def compile_tree(node: Node, functions: Mapping[str, Function]) -> Compiled:
    """Nested closures, so that a formula that is run many times is walked only once."""
    if node.op in ("number", "text"):
        constant = wrap(float(node.text)) if node.op == "number" else node.text
        return lambda values, arithmetic: constant
    if node.op == "name":
        return lambda values, arithmetic: values[node.text]
    function = OPERATORS.get(node.op) or functions[node.op]
    operands = [compile_tree(arg, functions) for arg in node.args]
    # On one condition, only the branch that is taken is worked out.
    is_choice = node.op == "if" and len(operands) == 3

    def run(values: Values, arithmetic: Arithmetic) -> Value:
        if is_choice:
            condition = operands[0](values, arithmetic)
            if isinstance(condition, np.ndarray) and condition.size == 1:
                return operands[1 if condition.item() else 2](values, arithmetic)
            args = [condition, *(operand(values, arithmetic) for operand in operands[1:])]
        else:
            args = [operand(values, arithmetic) for operand in operands]
        try:
            return function(arithmetic, *args)
        except (ExpressionError, DesignError):
            raise
        except np.linalg.LinAlgError as error:
            raise DesignError("a matrix is singular or not square.") from error
        except (
            TypeError,
            AttributeError,
            IndexError,
            ValueError,
            OverflowError,
            MemoryError,
        ) as error:
            raise ExpressionError(_misuse(node.op, args, error)) from error

    return run


def _misuse(op: str, args: list[Value], error: Exception) -> str:
    if isinstance(error, ValueError) and str(error).endswith("."):
        return str(error)
    given = [
        describe_shape(arg.shape[:-1])
        if isinstance(arg, np.ndarray)
        else "text"
        if isinstance(arg, str | tuple)
        else "a model"
        for arg in args
    ]
    return f"{op} cannot be applied to {' and '.join(given)}."


class Formula:
    """An author's formula. Its errors carry its text, by which the bank finds the line."""

    def __init__(self, text: str, functions: Mapping[str, Function] = BY_HAND) -> None:
        self.text, self._functions = text, functions
        try:
            self.tree = parse(text, Vocabulary(functions))
        except ExpressionError as error:
            raise ExpressionError(f"cannot read {text!r}: {error}", text) from error
        self.names = self.tree.names()
        self._run = compile_tree(self.tree, functions)

    def require_names(self, known: set[str] | frozenset[str]) -> None:
        for unknown in sorted(self.names - known):
            hint = suggestion(unknown, [*known, *self._functions])
            if unknown in self._functions:
                hint = f" To call the function, write {unknown}(...) with no space."
            raise ExpressionError(f"{unknown} is not defined at this point.{hint}", self.text)

    def __call__(self, values: Values, arithmetic: Arithmetic = EXACT) -> Value:
        try:
            if arithmetic.by_hand:
                return self._run(values, arithmetic)
            value = self._run(values, EXACT)
            return arithmetic.write(value) if isinstance(value, np.ndarray) else value
        except ExpressionError as error:
            raise ExpressionError(f"in {self.text!r}: {error}", self.text) from error
