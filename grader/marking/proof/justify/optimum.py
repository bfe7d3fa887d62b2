"""Goals about an optimum: by a derivative, a completed square or an equivalent problem."""

import re
from dataclasses import replace
from typing import NamedTuple

from grader.expr.tree import Node, apply, name, number
from grader.marking.proof.evaluate.matrices import CannotJudge, Undefined, in_world, ratio
from grader.marking.proof.evaluate.relations import ORDERS, surely_equal
from grader.marking.proof.justify.order import is_square
from grader.marking.proof.problem import Problem
from grader.marking.proof.read.runs import Statement
from grader.marking.proof.steps import Findings, Step
from grader.marking.proof.trees import ZERO, factors, has, replaced, summands, transposed

_ABOUT_A_DERIVATIVE = re.compile(
    r"differentiat|derivative|gradient|score|first - order|first order|foc"
)
_MONOTONE = re.compile(
    r"\bis (?:an? |strictly |monotonically )*(?:[id][ne]creasing|monoton\w+)"
    r"|decreasing (?:function|in)|\bexponent\b.*\b(?:negative|minus|maximi|largest)"
)
_CONSTANT = re.compile(
    r"\b(?:factor|term|constant|prefactor|front)\b"
    r".*(?:(?:not|n't) (?:depend|involve)|free of|constant)"
)
_ABOUT_THE_SOLUTION = re.compile(
    r"(?:minimi[sz]\w+|maximi[sz]\w+|minimum|maximum|solution|estimat\w+|root|mle|vertex)"
    r"(?: \w+)? (?:is|at)(?: at| therefore| then)?$"
)
_SAME_ESTIMATE = re.compile(
    r"\b(?:mle|maximum likelihood)(?: estimat\w+)?(?: of)? (?:is|equals|coincides with)"
    r"(?: (?!not|diff)\w+){0,4} (?:least squares|ols)"
)
_ABOUT_LEAST_SQUARES = re.compile(r"\bols\b|least squares|ordinary")


class Reached(NamedTuple):
    #: What has been done, and what is still to do, as phrases. With nothing to do, the goal holds.
    done: list[str]
    to_do: list[str]
    is_claimed: bool
    #: Whether the proof starts from the solution, and works back.
    is_backwards: bool = False
    #: The steps that suppose what is to be shown.
    assumed: list[Step] = []  # noqa: RUF012


class _Route:
    def __init__(self, problem: Problem, found: Findings, words: str) -> None:
        assert problem.objective
        assert problem.solution
        self.problem, self.trials, self.trial, self.words = (
            problem,
            found.trials,
            found.trials[0],
            words,
        )
        self.objective, self.solution, self.variable = (
            problem.objective,
            problem.solution,
            name(problem.variable),
        )
        self.steps = [s for s in found.true_steps if not (s.statement.is_announced or s.is_rule)]
        self.written = [(s, tree) for s, tree in found.written if not s.is_announced]
        defined = problem.symbols.defined.items()
        self.estimates = {k for k, tree in defined if surely_equal(self.trial, tree, self.solution)}
        #: The other side of a goal such as argmax L = argmin RSS, which has to be written out.
        extremes = [
            side
            for goal in problem.goals
            for side in (goal.left, goal.right)
            if side.op.startswith("arg")
        ]
        self.other = next((e for e in extremes if e.args[0] != self.objective), None)

    def varies(self, tree: Node) -> bool:
        return not surely_equal(self.trial, tree, Node("at", (tree, self.solution)))

    def is_explicit(self, tree: Node) -> bool:
        """Whether it is a formula, and not a derivative still to be worked out."""
        return not has(tree, "grad", "argmax", "argmin") and tree != ZERO

    def is_multiple(self, a: Node, b: Node) -> bool:
        try:
            values = [[in_world(t.array(x), 1) for x in (a, transposed(a), b)] for t in self.trials]
        except (CannotJudge, Undefined):
            return False
        return all(ratio(own, other) or ratio(turned, other) for own, turned, other in values)

    def has_same_optimum(self, tree: Node) -> bool:
        return any(
            surely_equal(self.trial, apply(op, tree), self.solution, [0])
            for op in ("argmin", "argmax")
        )

    def gradient(self) -> int | None:
        """The line on which the derivative is worked out."""
        for step in self.steps:
            for own, other in ((step.left, step.right), (step.right, step.left)):
                derivatives = [node for node in own.walk() if node.op == "grad"]
                is_first = len(derivatives) == 1 and self.has_same_optimum(derivatives[0].args[0])
                if is_first and self.is_explicit(other) and step.relation == "=":
                    return step.line
        functions = [self.objective, *([apply("log", self.other.args[0])] if self.other else [])]
        is_said = (
            _ABOUT_A_DERIVATIVE.search(self.words)
            or self.expansion()
            or any(has(t, "grad") for _, t in self.written)
        )
        for statement, tree in self.written if is_said else []:
            if self.is_explicit(tree) and any(self.is_gradient(tree, f) for f in functions):
                return statement.line
        return None

    def is_gradient(self, tree: Node, function: Node) -> bool:
        gradient = apply("grad", function)
        # It may be written at the estimate, where it is zero.
        varying = replaced(
            tree, lambda node: self.variable if node.text in self.estimates else None
        )
        if varying != tree and not self.varies(tree) and self.is_multiple(varying, gradient):
            return self.is_stated_as_zero(tree)
        is_equal = any(surely_equal(self.trial, t, gradient, [1]) for t in (tree, transposed(tree)))
        is_vector = self.trial.array(gradient)[0].size > 1
        return is_equal or (is_vector and self.is_multiple(tree, gradient))

    def is_stated_as_zero(self, tree: Node) -> bool:
        return any({step.left, step.right} == {tree, ZERO} for step in self.steps)

    def expansion(self) -> bool:
        return any(
            len(summands(tree)) > 2 and surely_equal(self.trial, tree, self.objective, [1])
            for _, tree in self.written
        )

    def is_solution(self, step: Step) -> bool:
        """The variable or its estimate, equated to a formula for the optimum."""
        for own, other in ((step.left, step.right), (step.right, step.left)):
            base = own.args[0] if own.op == "^" else own
            is_named = base.op == "name" and base.text in {*self.estimates, self.variable.text}
            is_formula = other.op != "name" or (
                self.other and other.text in self.estimates and other != own
            )
            if is_named and is_formula and self.is_explicit(other) and not self.varies(other):
                return step.relation == "="
        return False

    def solution_line(self) -> int | None:
        last = max((statement.line for statement, _ in self.written), default=0)
        lines = [step.line for step in self.steps if self.is_solution(step)]
        for step in self.steps:  # as in σ̂² = 1/τ = RSS/n
            first = next(other for other in self.steps if other.statement is step.statement)
            lines += [step.line] if self.is_solution(replace(step, left=first.left)) else []
        lines += [
            statement.line
            for statement, tree in self.written
            if (_ABOUT_THE_SOLUTION.search(statement.lead) or statement.line == last)
            and tree.op != "name"
            and any(
                surely_equal(self.trial, tree, t)
                for t in (self.solution, self.problem.goals[0].right)
            )
        ]
        return max(lines, default=None)

    @staticmethod
    def is_labelled(statement: Statement) -> bool:
        """Whether its first member is marked as an estimate, as β_MLE is."""
        texts = [token.text for token in statement.members[0].tokens]
        return bool(statement.members[1:] and re.search(r"_ ?(?:\( )?M ?L", " ".join(texts), re.I))

    def stationary(self, after: int) -> bool:
        """An equation, short of the solution, that holds at the optimum and only there."""
        return any(
            step.line >= after
            and step.relation == "="
            and (step.statement.is_condition or not self.is_solution(step))
            and (step.is_condition or self.estimates & (step.left.names() | step.right.names()))
            for step in self.steps
        ) or bool(re.search(r"\b(?:zero|vanish\w*|set\w*|solv\w+|positive for)\b", self.words))

    def square(self) -> bool:
        """The objective as a square that is zero at the optimum, plus terms that do not vary."""
        for _, tree in self.written:
            terms = [term for _, term in summands(tree) if self.varies(term)]
            is_excess = surely_equal(
                self.trial,
                tree,
                apply("-", self.objective, Node("at", (self.objective, self.solution))),
                [1],
            )
            is_whole = is_excess or surely_equal(self.trial, tree, self.objective, [1])
            if (
                is_whole
                and terms
                and all(
                    is_square(self.trial, t, 1) and surely_equal(self.trial, t, ZERO, [0])
                    for t in terms
                )
            ):
                return True
        return False

    def cross_term(self) -> bool:
        """Whether the square was reached by multiplying out, or its cross term seen to vanish."""
        return self.expansion() or any(
            step.relation == "=" and ZERO in (step.left, step.right) for step in self.steps
        )

    def plain_least_squares(self) -> bool:
        """The objective as the squared length of a residual in new data, whose minimum is known."""
        if (
            not _ABOUT_LEAST_SQUARES.search(self.words)
            or len(factors(self.problem.symbols.defined.get(self.objective.text, ZERO))) == 2
        ):
            return False
        return any(
            surely_equal(self.trial, tree, self.objective, [1])
            and is_square(self.trial, tree, 1)
            and (tree.op == "^" or len(factors(tree)) == 2)
            for _, tree in self.written
        )

    def by_calculus(self) -> Reached:
        gradient, solution = self.gradient(), self.solution_line()
        is_claimed = solution is not None
        if gradient is not None:
            to_do = [] if self.stationary(gradient) else ["setting the derivative to zero"]
            to_do += (
                []
                if solution is not None and solution >= gradient
                else ["solving for the estimate"]
            )
            return Reached(["the derivative"], to_do, is_claimed)
        if self.square():
            is_concluded = (
                is_claimed
                or any(s.relation in ORDERS for s in self.steps)
                or "minimi" in self.words
            )
            to_do = ["why the cross term vanishes"] * (not self.cross_term())
            return Reached(
                ["the completed square"],
                to_do + ["the conclusion"] * (not is_concluded),
                is_claimed,
            )
        if self.plain_least_squares():
            return Reached(
                ["an ordinary least squares problem"],
                [] if is_claimed else ["its solution"],
                is_claimed,
            )
        done = ["the objective multiplied out"] * self.expansion()
        return Reached(done, ["the derivative, or the completed square"], is_claimed)

    def by_equivalence(self) -> Reached:
        """A goal that two functions have their optima in the same place."""
        assert self.other
        function = self.other.args[0]
        trees = [tree.args[0] if tree.op == "argmax" else tree for _, tree in self.written]
        is_written = any(self.is_formula_for(tree, function) for tree in trees)
        is_claimed = self.concludes(function)
        if not is_written:
            return Reached([], ["the formula of the function that is maximised"], is_claimed)
        done = ["the function written out"]
        if self.gradient() is not None and not self.by_calculus().to_do:
            return Reached(done, [], True)
        to_do = ["why what does not vary may be left aside"] * (not self.is_reduced(function))
        return Reached(done, to_do + ["the conclusion"] * (not is_claimed), is_claimed)

    def is_formula_for(self, tree: Node, function: Node) -> bool:
        if tree.names() & {*self.problem.may_mean, function.text} or not self.is_explicit(tree):
            return False
        logarithm = apply("log", function)
        forms = [function, logarithm, *(apply("*", number(c), logarithm) for c in ("-1", "-2"))]
        is_partial = any(
            s.right == tree and (s.relation == "∝" or has(tree, "const")) for s in self.steps
        )
        return is_partial or any(surely_equal(self.trial, tree, form, [0, 1]) for form in forms)

    def is_reduced(self, function: Node) -> bool:
        """Whether the objective stands out in a sum or an exponent, where the rest is constant."""
        for _, tree in self.written:
            inside = [node.args[0] for node in tree.walk() if node.op in ("argmax", "argmin")]
            is_sum = not has(tree, "prod") and self.is_formula_for(tree, function)
            is_sum = is_sum and (not has(tree, "exp") or self.is_explained(tree))
            is_ratio = tree.op == "exp" and any(
                step.right == tree and step.left.op == "/" for step in self.steps
            )
            if (
                is_sum
                or is_ratio
                or any(
                    self.is_explicit(t)
                    and t != self.objective
                    and not has(t, "prod")
                    and not t.names() & {*self.problem.may_mean}
                    for t in inside
                )
            ):
                return True
        return False

    def is_explained(self, formula: Node) -> bool:
        """Whether words say, truly, why a formula with an exponential is largest where it is."""
        has_constant = (
            any(not self.varies(factor) for factor in factors(formula)) or formula.op == "/"
        )
        return bool(_MONOTONE.search(self.words) or (has_constant and _CONSTANT.search(self.words)))

    def concludes(self, function: Node) -> bool:
        if _SAME_ESTIMATE.search(self.words) or any(
            self.is_labelled(s.statement) for s in self.steps
        ):
            return True
        for step in self.steps:
            extremes = [side for side in (step.left, step.right) if side.op in ("argmax", "argmin")]
            if any(e.op == "argmin" and self.is_multiple_of_objective(e.args[0]) for e in extremes):
                return True
            if self.is_solution(step) and any(
                "MLE" in text or "mle" in text.lower() for text in (step.left.text, step.right.text)
            ):
                return True
        return False

    def is_multiple_of_objective(self, tree: Node) -> bool:
        try:
            return (
                ratio(self.trial.array(tree)[:2], self.trial.array(self.objective)[:2]) or 0
            ) > 0
        except (CannotJudge, Undefined):
            return False


def reach_optimum(problem: Problem, found: Findings, words: str) -> Reached:
    route = _Route(problem, found, words)
    reached = route.by_equivalence() if route.other else route.by_calculus()
    supposed = [step for step in route.steps if step.statement.is_assumed]
    return reached._replace(
        is_backwards=any(map(route.is_solution, route.steps[:1])),
        assumed=[s for s in supposed if route.is_solution(s) or s.left.op.startswith("arg")],
    )
