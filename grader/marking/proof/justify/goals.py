"""How far the true steps of a proof go towards its goal, and whether that is certain."""

import re
from dataclasses import dataclass, field

from grader.marking.proof.display import display
from grader.marking.proof.evaluate.functions import WITNESSES
from grader.marking.proof.evaluate.relations import ORDERS, surely_equal
from grader.marking.proof.justify import order
from grader.marking.proof.justify.forms import Forms
from grader.marking.proof.justify.givens import Givens, substance
from grader.marking.proof.justify.optimum import reach_optimum
from grader.marking.proof.justify.working import Justifier
from grader.marking.proof.problem import Claim, Problem
from grader.marking.proof.read.statements import Proof
from grader.marking.proof.steps import Findings, Step
from grader.marking.proof.trees import ZERO, has, summands

_CONCLUDING = re.compile(
    r"\b(?:qed|done|as required|as claimed|as desired|as wanted|the (?:result|claim)|rearrang\w+"
    r"|sides are|are (?:the same|equal)|agree|what we wanted|proves|proved)\b"
)
#: The goal is true, so its last sentence need not be parsed. It is the work before that counts.
_PREDICATES = {
    ">=": re.compile(r"semi ?-? ?definite|\bpsd\b|non ?-? ?negative|at least|no smaller"),
    "<=": re.compile(r"at most|not exceed|no (?:larger|greater|more)"),
    ">": re.compile(r"strictly (?:positive|bigger|greater|larger|more)|strict inequality"),
    "<": re.compile(r"strictly (?:negative|smaller|less)"),
}
_STRICT = re.compile(r"strict|positive(?! semi)|only|unless|unique|rank|iff|equality|definite")
#: A goal of each kind cannot have been concluded in words unless one of these is among them.
_SPOKEN_OF = {
    "independent": re.compile("independen"),
    "E": re.compile("expect|mean|bias|average"),
}


@dataclass
class Outcome:
    """How far the true steps of a proof go."""

    #: What remains to be shown, as phrases.
    to_do: list[str] = field(default_factory=list)
    done: list[str] = field(default_factory=list)
    has_progress: bool = False
    #: Whether the proof says that it has arrived.
    is_claimed: bool = False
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


def _ends_in_words(proof: Proof) -> bool:
    last = next((line for line in reversed(proof.lines) if line.strip()), "")
    is_prose = len(re.findall(r"\b[A-Za-z][a-z]+\s", last)) > 2
    is_unfinished = re.search(r"\b(?:remains?|needs?|left|want|have) to\b|\?", last)
    return bool(_CONCLUDING.search(proof.words) or (is_prose and not is_unfinished))


def _about_an_optimum(problem: Problem, found: Findings, proof: Proof) -> Outcome:
    reached = reach_optimum(problem, found, proof.words)
    last = max((step.line for step in found.true_steps), default=0)
    leap = (last, "nothing before it leads there") if reached.is_claimed and last else None
    n_worked = sum(step.left != step.right for step in found.true_steps)
    is_finished = reached.is_claimed or _ends_in_words(proof)
    is_in_doubt = is_finished and n_worked > 3 and not (reached.is_backwards and not reached.done)
    is_explained = bool(reached.done) and len(proof.words.split()) > 20
    is_in_doubt |= is_finished and (is_explained or "the derivative" in reached.done)
    has_progress = bool(reached.done)
    return Outcome(
        reached.to_do,
        reached.done,
        has_progress,
        reached.is_claimed,
        is_in_doubt,
        leap,
        reached.assumed,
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
        return any(
            self.justifier.is_goal(goal, step.left, step.right)
            if goal.relation == step.relation == "="
            else order.states(self.trial, goal, [step])
            if goal.relation in ORDERS
            else self.says(step, goal)
            for goal in self.problem.goals
        )

    def outcome(self) -> Outcome:
        outcome, working = Outcome(), self.working
        unworked = False
        for goal in [*self.lemmas, *self.problem.goals]:
            claimed, is_proved = self.reach(goal)
            if is_proved:
                outcome.done.append(_phrase(goal))
                continue
            outcome.to_do.append(_phrase(goal))
            outcome.is_claimed |= claimed is not None
            unworked |= (
                goal.relation == "="
                and goal not in self.problem.via
                and not (self.justifier.work_on(goal) and self.justifier.is_worked_on(goal))
                and not any(
                    leap.left == goal.left and leap.right != goal.right for leap, _ in working.leaps
                )
                and bool(outcome.done)
            )
            if claimed and not outcome.leap:
                leap = next(
                    (step for step, _ in working.leaps if step.line <= claimed.line), claimed
                )
                is_goal = leap is claimed and not self.justifier.working.shown
                why = (
                    "it is the claim itself, and nothing before it leads there"
                    if is_goal
                    else "it skips a step; write out what cancels or simplifies"
                )
                outcome.leap = leap.line, why
        if not outcome.to_do:
            outcome.to_do = [
                f"to use {_phrase(choices[0])}, or the like"
                for choices in self.problem.mentions
                if not any(map(self.is_used, choices))
            ]
            outcome.is_claimed = len(working.shown) > 3
        outcome.has_progress = bool(outcome.done) or self.has_progress()
        has_moved = bool(working.moves) or (not self.problem.moves and len(working.shown) > 2)
        is_factorised = any(has(step.right, *WITNESSES) for step in self.true)
        is_claimed = outcome.is_claimed or self.seems_finished() or len(working.shown) > 5
        # Reasons in words count as a step, since a person may find that they fill the gap.
        n_words = len(self.proof.words.split())
        has_reasons = n_words > 7
        n_worked = len(working.shown) + sum(has(s.right, "inv") for s in self.true)
        n_shown = len(working.shown) + has_reasons
        is_substantial = n_shown > 1 and (has_moved or n_shown + len(working.leaps) > 2)
        is_substantial &= outcome.has_progress or (has_reasons and n_worked > 2)
        # Nor is a long proof that is true throughout given nothing for one step that it skips.
        is_long = bool(working.leaps and working.shown) and min(len(self.true), n_words) > 4
        is_substantial |= is_long and not outcome.has_progress
        is_sure = (
            unworked
            or self.lacks_strictness()
            or not all(map(self.is_spoken_of, self.problem.goals))
        )
        outcome.is_in_doubt = is_claimed and not is_sure and (is_substantial or is_factorised)
        outcome.assumed = [s for s in self.all_true if s.statement.is_assumed and self.is_a_goal(s)]
        return outcome

    def is_spoken_of(self, goal: Claim) -> bool:
        words = _SPOKEN_OF.get(goal.relation) or _SPOKEN_OF.get(goal.left.op)
        texts = {t.text for s in self.proof.statements for m in s.members for t in m.tokens}
        relations = {m.relation for s in self.proof.statements for m in s.members}
        is_written = goal.left.op in texts or "⊥" in relations
        if goal.relation == "independent" and not self.speaks_of_normality():
            return False
        return not words or is_written or bool(words.search(self.proof.words))

    def lacks_strictness(self) -> bool:
        """Whether > is wanted, and nothing in the proof speaks of more than ≥."""
        strict = ("<", ">", "!=")
        return (
            any(goal.relation in strict for goal in self.problem.goals)
            and not any(m.relation in strict for s in self.proof.statements for m in s.members)
            and not _STRICT.search(self.proof.words)
        )

    def seems_finished(self) -> bool:
        """Whether the student may think that the proof is complete, though no step is the goal."""
        last = max((step.line for step in self.all_true), default=0)
        ending = [step for step in self.all_true if step.line == last]
        return _ends_in_words(self.proof) or any(
            step.relation in ORDERS
            if goal.relation in ORDERS
            else goal.right != ZERO and self.justifier.is_same(step.right, goal.right)
            for goal in self.problem.goals
            for step in ending
            if goal.relation in ("=", *ORDERS)
        )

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
            is_closed = _CONCLUDING.search(self.proof.words) and not is_left and not working.leaps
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
        return claimed, bool(
            (claimed or is_in_words) and self.speaks_of_normality() and is_supported
        )

    def speaks_of_normality(self) -> bool:
        is_written = any(step.right.op == "normal" for step in self.all_true)
        return is_written or bool(re.search(r"normal|gauss|\bmvn\b", self.proof.words))

    def is_concluded_in_words(self, goal: Claim) -> bool:
        """Whether independence is claimed, and both of its subjects are spoken of."""
        written = [tree for step in self.all_true for tree in (step.left, step.right)]
        is_named = all(
            side in written or any(side.text in t.names() for t in written) for side in goal[::2]
        )
        return is_named and bool(_SPOKEN_OF["independent"].search(self.proof.words))

    def says(self, step: Step, goal: Claim) -> bool:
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
