"""How far the true steps of a proof go towards its goal, and whether that is certain."""

import re
from dataclasses import dataclass, field

from grader.marking.proof.display import display
from grader.marking.proof.evaluate.relations import ORDERS, surely_equal
from grader.marking.proof.justify import doubt, order
from grader.marking.proof.justify.forms import Forms
from grader.marking.proof.justify.givens import Givens, substance
from grader.marking.proof.justify.optimum import reach_optimum
from grader.marking.proof.justify.working import Justifier
from grader.marking.proof.problem import Claim, Problem
from grader.marking.proof.read.statements import Proof
from grader.marking.proof.steps import Findings, Step
from grader.marking.proof.trees import has, summands

#: The goal is true, so its last sentence need not be parsed. It is the work before that counts.
_PREDICATES = {
    ">=": re.compile(r"semi ?-? ?definite|\bpsd\b|non ?-? ?negative|at least|no smaller"),
    "<=": re.compile(r"at most|not exceed|no (?:larger|greater|more)"),
    ">": re.compile(r"strictly (?:positive|bigger|greater|larger|more)|strict inequality"),
    "<": re.compile(r"strictly (?:negative|smaller|less)"),
}


@dataclass
class Outcome:
    """How far the true steps of a proof go."""

    #: What remains to be shown, as phrases.
    to_do: list[str] = field(default_factory=list)
    done: list[str] = field(default_factory=list)
    has_progress: bool = False
    #: Whether it may have arrived by work that is true, but was not followed here.
    is_in_doubt: bool = False
    #: A true step that is not shown, and why not.
    leap: tuple[int, str] | None = None
    #: The steps that suppose the goal to be true.
    assumed: list[Step] = field(default_factory=list)


def outcome_of(problem: Problem, found: Findings, proof: Proof) -> Outcome:
    if problem.optimum:
        return _about_an_optimum(problem, found, proof)
    return _Goals(problem, found, proof).outcome()


def _about_an_optimum(problem: Problem, found: Findings, proof: Proof) -> Outcome:
    reached = reach_optimum(problem, found, proof.words)
    last = max((step.line for step in found.true_steps), default=0)
    leap = (last, "nothing before it leads there") if reached.is_claimed and last else None
    is_in_doubt = doubt.may_reach_the_optimum(reached, proof, found.true_steps)
    return Outcome(
        reached.to_do, reached.done, bool(reached.done), is_in_doubt, leap, reached.assumed
    )


class _Goals:
    def __init__(self, problem: Problem, found: Findings, proof: Proof) -> None:
        self.problem, self.proof, self.trial = problem, proof, found.trials[0]
        self.justifier = Justifier(problem, self.trial)
        steps = [step for step in found.true_steps if not step.is_rule]
        self.all_true = steps
        self.true = [step for step in steps if step.statement.is_claimed]
        equations = [
            s for s in self.true if s.relation == "=" and not has(s.left, "normal", "chi2")
        ]
        self.working = self.justifier.run(equations)
        self.lemmas = [max(choices, key=self.is_proved) for choices in problem.lemmas]

    def is_proved(self, equation: Claim) -> bool:
        return self.working.arrivals.get(equation, (None, False))[1]

    def is_a_goal(self, step: Step) -> bool:
        return any(self.says(step, goal) for goal in self.problem.goals)

    def outcome(self) -> Outcome:
        outcome, claims = Outcome(), list[Step]()
        is_one_left_out = False
        for goal in [*self.lemmas, *self.problem.goals]:
            claimed, is_proved = self.reach(goal)
            (outcome.done if is_proved else outcome.to_do).append(_phrase(goal))
            if not is_proved:
                claims += [claimed] if claimed else []
                is_one_left_out |= bool(outcome.done) and self.is_untouched(goal)
        is_claimed = bool(claims)
        if not outcome.to_do:
            missing = [c[0] for c in self.problem.mentions if not any(map(self.is_used, c))]
            outcome.to_do = [f"to use {_phrase(claim)}, or the like" for claim in missing]
            is_claimed = len(self.working.shown) > 3
        outcome.leap = self.leap_before(claims[0]) if claims else None
        outcome.has_progress = bool(outcome.done) or self.has_progress()
        outcome.is_in_doubt = not is_one_left_out and doubt.may_reach_the_goal(
            self.justifier, self.proof, self.all_true, is_claimed, outcome.has_progress
        )
        outcome.assumed = [s for s in self.all_true if s.statement.is_assumed and self.is_a_goal(s)]
        return outcome

    def is_untouched(self, goal: Claim) -> bool:
        if goal.relation != "=" or goal in self.problem.via:
            return False
        leaps = [step for step, _ in self.working.leaps]
        is_begun = any(step.left == goal.left and step.right != goal.right for step in leaps)
        return not (
            is_begun or (self.justifier.work_on(goal) and self.justifier.is_worked_on(goal))
        )

    def leap_before(self, claimed: Step) -> tuple[int, str]:
        """The first line that hides something on the way to a claim, and what is wrong with it."""
        leap = next((step for step, _ in self.working.leaps if step.line <= claimed.line), claimed)
        if leap is claimed and not self.working.shown:
            return leap.line, "it is the claim itself, and nothing before it leads there"
        return leap.line, "it skips a step; write out what cancels or simplifies"

    def reach(self, goal: Claim) -> tuple[Step | None, bool]:
        """The step that claims a goal, and whether the goal is proved."""
        working = self.working
        if goal.relation == "=":
            if goal in working.arrivals:
                return working.arrivals[goal]
            # "Rearranging gives the result" is enough once nothing is left to use.
            is_left = (
                self.justifier.rests_on(goal.left, goal.right)
                - working.used
                - goal.left.names()
                - goal.right.names()
            )
            is_closed = (
                doubt.CONCLUDING.search(self.proof.words) and not is_left and not working.leaps
            )
            n_steps = len(self.justifier.work_on(goal)) if len(self.problem.goals) > 1 else 2
            return None, bool(is_closed) and n_steps > 1 and self.justifier.is_worked_on(goal)
        has_move = bool(working.moves) or not self.problem.moves
        if goal.relation in ORDERS:
            claimed = order.states(self.trial, goal, self.true)
            is_said = claimed or _PREDICATES[goal.relation].search(self.proof.words)
            is_certain = has_move and order.has_certificate(
                self.trial, goal, working.shown, self.true
            )
            return claimed, bool(is_said) and (is_certain or order.is_by_convexity(goal, self.true))
        claimed = next((step for step in reversed(self.true) if self.says(step, goal)), None)
        is_supported = all(map(self.is_proved, self.lemmas))
        is_in_words = goal.relation == "independent" and self.is_concluded_in_words(goal)
        is_normal = doubt.speaks_of_normality(self.proof, self.all_true)
        return claimed, bool(claimed or is_in_words) and is_normal and is_supported

    def is_concluded_in_words(self, goal: Claim) -> bool:
        """Whether independence is claimed, and both of its subjects are spoken of."""
        written = [tree for step in self.all_true for tree in (step.left, step.right)]
        is_named = all(
            side in written or any(side.text in t.names() for t in written) for side in goal[::2]
        )
        return is_named and "independen" in self.proof.words

    def says(self, step: Step, goal: Claim) -> bool:
        if goal.relation in ORDERS:
            return order.states(self.trial, goal, [step]) is not None
        if goal.relation == step.relation == "=":
            return self.justifier.is_goal(goal, step.left, step.right)
        if step.relation.replace("⊥", "independent") != goal.relation:
            return False
        if goal.relation == "~":
            return surely_equal(self.trial, step.left, goal.left, [0])
        pairs = [(step.left, step.right), (step.right, step.left)]
        return any(
            surely_equal(self.trial, a, goal.left, [0])
            and surely_equal(self.trial, b, goal.right, [0])
            for a, b in pairs
        )

    def is_used(self, claim: Claim) -> bool:
        """Whether an equation is stated, or its left side is in sight."""
        forms = Forms(self.trial, [claim])
        wanted = Givens.sides(forms, claim.left, claim.right)
        return any(
            Givens.sides(forms, step.left, step.right) == wanted
            or (
                claim.left.op != "name"
                and any(forms.rewritten(side) != side for side in (step.left, step.right))
            )
            for step in self.all_true
            if step.relation == "="
        )

    def has_progress(self) -> bool:
        """Whether some shown step goes further than writing out the definitions."""
        justifier, working = self.justifier, self.working
        goals = justifier.goals
        if not self.problem.moves and not self.problem.swaps:
            # A step of plain algebra counts for half a definition, if it is about a sum.
            weights = [
                len(justifier.rests_on(left, right))
                or has(left, "sum") / 2
                or has(right, "sum") / 2
                for left, _, right in {step.claim for step in working.shown}
            ]
            is_expanded = any(
                len(summands(s.right)) > len(summands(s.left)) + 1 and has(s.right, "*", "^")
                for s in working.shown
            )
            return is_expanded or sum(weights) > 1
        if any(
            step.left.names() & self.problem.symbols.defined.keys()
            or justifier.group(step.left)[0].names() & self.problem.symbols.defined.keys()
            for step in working.moves
            if not any(leap.right == step.left for leap, _ in working.leaps)
        ):
            return True
        on_goal = (
            [step for goal in goals for step in justifier.work_on(goal)] if goals else working.shown
        )
        return any(
            justifier.is_ready(step.right) or (_moves_a_moment(step) and not self.is_rescaled(step))
            for step in on_goal
        )

    def is_rescaled(self, step: Step) -> bool:
        """Whether a step holds nothing but the goal's own names, as E[RSS/(n − k)] = σ² does."""
        own = substance(step.left, step.right, sizes=self.problem.sizes)
        goals = [substance(*goal[::2], sizes=self.problem.sizes) for goal in self.problem.goals]
        return not has(step.right, "E", "Cov") and any(own <= wanted for wanted in goals)


def _moves_a_moment(step: Step) -> bool:
    """Whether a mean or covariance has been taken of a sum or product, by its rule."""
    return step.left.op in ("E", "Cov") and (
        step.right.op != step.left.op or has(step.right.args[0], "tr")
    )


def _phrase(goal: Claim) -> str:
    if goal.relation == "independent":
        return f"the independence of {display(goal.left)} and {display(goal.right)}"
    return f"{display(goal.left)} {goal.relation} {display(goal.right)}"
