"""Why a step is false: a small counterexample, and the classic slip that would explain it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from grader.expr.tree import Node, apply, name, number
from grader.marking.proof.display import display
from grader.marking.proof.evaluate.matrices import CannotJudge, Undefined, in_world, shape
from grader.marking.proof.evaluate.relations import holds, sides
from grader.marking.proof.evaluate.trial import Trial
from grader.marking.proof.problem import Problem
from grader.marking.proof.steps import Step
from grader.marking.proof.trees import ONE, factors, product, transposed

_MOST_TRIES = 160
_TWO = number("2")
_SIGN, _FACTOR, _POWER = "a sign is lost", "a factor is lost or gained", "a power is wrong"
_ORDER = "the factors are in the wrong order; a transpose reverses a product"


def _changes(tree: Node) -> Iterator[tuple[Node, str]]:
    """The expressions that one slip at the top of this one would have come from."""
    op, args = tree.op, tree.args
    if op in ("+", "-"):
        yield apply("-" if op == "+" else "+", *args), _SIGN
        for factor in (_TWO, apply("inv", _TWO)):
            yield apply(op, args[0], apply("*", factor, args[1])), _FACTOR
            yield apply(op, apply("*", factor, args[0]), args[1]), _FACTOR
    elif op == "negate":
        yield args[0], _SIGN
    elif op == "*":
        pieces = factors(tree)
        yield product(pieces[::-1]), _ORDER
        yield product([*pieces[1:], pieces[0]]), _ORDER
        yield product([pieces[-1], *pieces[:-1]]), _ORDER
        yield product([pieces[1], pieces[0], *pieces[2:]]), _ORDER
        yield product([transposed(pieces[0]), *pieces[1:-1], transposed(pieces[-1])]), _ORDER
        yield apply("/", args[1], args[0]), "a factor should divide"
    elif op == "/":
        yield apply("*", *args), "a divisor should multiply"
    elif op in ("^", "inv"):
        yield args[0], _POWER
    elif op == "eye":
        yield name("I"), "the identity has another size"
    elif op == "sum" and args[1:]:
        yield Node(op, args[:1], tree.text), "the limits of the sum are wrong"
    if op in ("name", "index"):
        yield apply("^", tree, _TWO), "a square is lost"


def _everywhere(tree: Node) -> Iterator[tuple[Node, str]]:
    yield from _changes(tree)
    for at, arg in enumerate(tree.args[: 1 if tree.op in ("sum", "prod", "at", "grad") else None]):
        for changed, slip in _everywhere(arg):
            yield Node(tree.op, (*tree.args[:at], changed, *tree.args[at + 1 :]), tree.text), slip


def mended(problem: Problem, trial: Trial, step: Step) -> tuple[Step, str] | None:
    """The true step that one slip would turn into this one, and that slip."""
    right = step.right
    whole = [
        (apply("negate", right), _SIGN),
        *((apply(op, right, _TWO), _FACTOR) for op in "*/"),
        *((apply(op, right, ONE), "this is off by one") for op in "+-"),
    ]
    for changed, slip in islice([*whole, *islice(_everywhere(right), _MOST_TRIES)], _MOST_TRIES):
        try:
            if (
                step.relation == "="
                and changed != step.left
                and holds(trial, step.left, "=", changed, problem.base)
            ):
                return replace(step, right=changed, fault=None), slip
        except (CannotJudge, Undefined):
            continue
    return None


def why_false(problem: Problem, trial: Trial, step: Step, slip: str) -> str:
    if step.fault:
        reason = step.fault
        is_split = "so it has no inverse" in reason and "singular" not in reason
        reason += "; an inverse splits over a product only of square factors" * is_split
    elif step.relation in ("=", "<", "<=", ">", ">="):
        reason = _counterexample(problem, trial, step)
    elif step.relation == "~":
        reason = f"{display(step.left)} does not have that distribution"
    elif step.relation == "!=":
        reason = f"{display(step.left)} is equal to {display(step.right)}"
    elif step.left == step.right:
        reason = f"{display(step.left)} is not {step.relation}"
    else:
        relation = {"∝": "proportional", "⊥": "independent"}.get(step.relation, step.relation)
        reason = f"{display(step.left)} and {display(step.right)} are not {relation}"
    return f"{reason}. Perhaps {slip}" if slip else reason


def _counterexample(problem: Problem, trial: Trial, step: Step) -> str:
    a, b = np.broadcast_arrays(
        *(in_world(v, problem.base) for v in sides(trial, step.left, step.right))
    )
    gap = np.abs(a - b) if step.relation == "=" else (a - b) * (1 if "<" in step.relation else -1)
    at = np.unravel_index(gap.argmax(), gap.shape)
    said = f"{display(step.left)} {step.relation} {display(step.right)} fails"
    if "n" in problem.symbols.order:
        said += f" on a trial design with n = {trial.size(name('n'))}"
    if gap[at] <= 0 or (step.relation != "=" and shape(a) != (1, 1)):
        return said
    entry = "" if shape(a) == (1, 1) else f" in entry ({at[5] + 1}, {at[6] + 1})"
    left, right = (value[at].round(12) + 0.0 for value in (a, b))
    return f"{said}, where the left side is {left:.3g}{entry} and the right {right:.3g}"
