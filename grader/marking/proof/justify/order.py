"""Inequalities. Samples only refute them, so a goal needs a certificate: a square."""

import numpy as np

from grader.expr.tree import Node, apply
from grader.marking.proof.evaluate.matrices import (
    CannotJudge,
    Undefined,
    in_world,
    is_scalar,
    ratio,
)
from grader.marking.proof.evaluate.relations import ORDERS, surely_equal
from grader.marking.proof.evaluate.trial import Trial
from grader.marking.proof.problem import Claim
from grader.marking.proof.steps import Step
from grader.marking.proof.trees import ZERO, factors, indexed, summands, transposed


def gap_of(claim: Claim) -> Node:
    """The larger side less the smaller."""
    larger, smaller = (
        (claim.left, claim.right) if ">" in claim.relation else (claim.right, claim.left)
    )
    return larger if smaller == ZERO else apply("-", larger, smaller)


def is_square(trial: Trial, tree: Node, world: int = 0) -> bool:
    """Whether its form shows that an expression is not negative: a², ‖v‖², A'A, v'X'Xv, Var(v)."""
    op, args = tree.op, tree.args
    if op == "norm" or (
        op == "^" and args[1].text in ("2", "4") and is_scalar(trial.value(args[0]))
    ):
        return True
    if op == "Cov":
        return len(args) == 1 or args[0] == args[1]
    if op in ("sum", "tr", "/") or (op == "index" and tree.text in ("ii", "jj")):
        return is_square(trial, args[0], world)
    if op == "+":
        return all(is_square(trial, arg, world) for arg in args)
    if op != "*":
        return False
    pieces = [f for f in factors(tree) if not _is_positive_constant(trial, f)]
    if len(pieces) == 1:
        return is_square(trial, pieces[0], world)
    middle = pieces[len(pieces) // 2] if len(pieces) % 2 else None
    mirrored = zip(pieces[: len(pieces) // 2], reversed(pieces), strict=False)
    is_mirrored = all(surely_equal(trial, transposed(a), b, [world]) for a, b in mirrored)
    return bool(pieces) and is_mirrored and (middle is None or _is_definite(trial, middle, world))


def _is_positive_constant(trial: Trial, tree: Node) -> bool:
    value = trial.value(tree)
    varies = trial.design.variable and trial.symbols.depends_on(tree, trial.design.variable)
    return (
        is_scalar(value) and value[0].size == 1 and value.flat[0] > 0 and not varies
    ) or tree.op == "apart"


def _is_definite(trial: Trial, tree: Node, world: int) -> bool:
    """Of the matrix in the middle of v'Av: a square, a projector, a sum, or given as positive."""
    if tree.op in ("+", "inv"):
        return all(_is_definite(trial, arg, world) for arg in tree.args)
    pieces = [f for f in factors(tree) if not _is_positive_constant(trial, f)]
    is_diagonal = len(pieces) == 1 and trial.symbols.defined.get(pieces[0].text, pieces[0]).op in (
        "diag",
        "eye",
    )
    is_projector = surely_equal(trial, apply("*", transposed(tree), tree), tree, [world])
    return (
        is_diagonal
        or is_projector
        or [f.text for f in pieces] == ["I"]
        or is_square(trial, tree, world)
    )


def squares_in(trial: Trial, steps: list[Step], world: int = 0) -> list[Node]:
    """The terms of some steps that are squares by their form."""
    terms = [
        term for step in steps for side in (step.left, step.right) for _, term in summands(side)
    ]
    return [term for term in dict.fromkeys(terms) if is_square(trial, term, world)]


def is_multiple(trial: Trial, tree: Node, of: Node, world: int = 0) -> bool:
    try:
        a, b = (in_world(trial.array(t), world) for t in (tree, of))
    except (CannotJudge, Undefined):
        return False
    if a.size == b.size == 1:  # Any two numbers are in proportion.
        return bool(np.isclose(a.item(), b.item()))
    return (ratio(a, b) or 0) > 0


def has_certificate(trial: Trial, goal: Claim, shown: list[Step], true: list[Step]) -> bool:
    """Whether shown steps make the gap between a goal's sides a square, or lead there from one."""
    gap = gap_of(goal)
    squares = squares_in(trial, shown)
    if any(is_multiple(trial, square, gap) for square in squares):
        return True
    # h ≥ h² gives h ≤ 1, as its gap is that of the goal times one of the goal's sides.
    gaps = [gap, *(apply("*", gap, side) for side in (goal.left, goal.right) if side != ZERO)]
    for step in true:
        if step.relation not in ORDERS:
            continue
        own = gap_of(step.claim)
        is_plain_goal = is_multiple(trial, own, gap) and not squares_in(trial, [step])
        bounded = any(
            is_multiple(trial, side, square)
            for side in (step.left, step.right)
            for square in squares
        )
        if bounded and not is_plain_goal and any(is_multiple(trial, own, g) for g in gaps):
            return True
    # A symmetric matrix that is its own square is A'A, so its diagonal is not negative.
    for step in shown:
        for side in (step.left, step.right):
            pieces = (
                factors(side) if side.op == "*" else [side.args[0]] * 2 if side.op == "^" else []
            )
            if (
                len(pieces) == 2
                and is_square(trial, apply("*", *pieces))
                and not is_scalar(trial.value(side))
            ):
                said = any(
                    s.relation in ORDERS and not _is_same(trial, s.claim, goal) for s in true
                )
                if said and is_multiple(trial, indexed(side, "ii"), gap):
                    return True
    return False


def is_by_convexity(goal: Claim, true: list[Step]) -> bool:
    """Whether f(β) > f(b) is shown by a gradient that is zero, and a Hessian that is definite."""
    orders = {
        sum(n.op == "grad" for n in step.left.walk()) for step in true if step.relation == "="
    }
    return (
        goal.right.op == "at"
        and orders >= {1, 2}
        and any(step.relation == "=" and step.right == ZERO for step in true)
        and any(step.relation == ">" and step.right == ZERO for step in true)
    )


def _is_same(trial: Trial, claim: Claim, goal: Claim) -> bool:
    """Whether an inequality has the goal's very sides."""
    flipped = (">" in claim.relation) != (">" in goal.relation)
    left, right = (claim.right, claim.left) if flipped else (claim.left, claim.right)
    return surely_equal(trial, left, goal.left, [0]) and surely_equal(trial, right, goal.right, [0])


def states(trial: Trial, goal: Claim, true: list[Step]) -> Step | None:
    """The last step that says what the goal says, perhaps at the end of a chain."""
    is_strict = "=" not in goal.relation
    for step in reversed(true):
        is_as_strong = step.relation in ORDERS and (not is_strict or "=" not in step.relation)
        if is_as_strong and is_multiple(trial, gap_of(step.claim), gap_of(goal)):
            return step
    return None
