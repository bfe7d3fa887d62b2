"""Whether a proof that is true throughout, and was not followed to its goal, may be sound anyway.

Nothing here gives or takes a mark. It only decides whether a person is asked.
"""

import re

from grader.marking.proof.evaluate.functions import WITNESSES
from grader.marking.proof.evaluate.relations import ORDERS
from grader.marking.proof.justify.optimum import Reached
from grader.marking.proof.justify.working import Justifier
from grader.marking.proof.problem import Claim
from grader.marking.proof.read.statements import Proof
from grader.marking.proof.steps import Step
from grader.marking.proof.trees import ZERO, has

CONCLUDING = re.compile(
    r"\b(?:qed|done|as required|as claimed|as desired|as wanted|the (?:result|claim)|rearrang\w+"
    r"|sides are|are (?:the same|equal)|agree|what we wanted|proves|proved)\b"
)
_STRICT = re.compile(r"strict|positive(?! semi)|only|unless|unique|rank|iff|equality|definite")
_ABOUT_A_MEAN = re.compile("expect|mean|bias|average")
#: So many words may hold a reason that fills a gap, or a whole argument.
_A_REASON, _AN_ARGUMENT = 8, 21


def speaks_of_normality(proof: Proof, steps: list[Step]) -> bool:
    is_written = any(step.right.op == "normal" for step in steps)
    return is_written or bool(re.search(r"normal|gauss|\bmvn\b", proof.words))


def _ends_in_words(proof: Proof) -> bool:
    last = next((line for line in reversed(proof.lines) if line.strip()), "")
    is_prose = len(re.findall(r"\b[A-Za-z][a-z]+\s", last)) > 2
    is_unfinished = re.search(r"\b(?:remains?|needs?|left|want|have) to\b|\?", last)
    return bool(CONCLUDING.search(proof.words) or (is_prose and not is_unfinished))


def may_reach_the_optimum(reached: Reached, proof: Proof, steps: list[Step]) -> bool:
    if not (reached.is_claimed or _ends_in_words(proof)):
        return False
    is_long = sum(step.left != step.right for step in steps) > 3
    if not reached.done:
        return is_long and not reached.is_backwards
    return is_long or "the derivative" in reached.done or len(proof.words.split()) >= _AN_ARGUMENT


def may_reach_the_goal(
    justifier: Justifier, proof: Proof, steps: list[Step], is_claimed: bool, has_progress: bool
) -> bool:
    if any(_is_left_out(goal, proof, steps) for goal in justifier.problem.goals):
        return False
    is_finished = is_claimed or _seems_finished(justifier, proof, steps)
    is_factorised = any(has(step.right, *WITNESSES) for step in steps)
    return is_finished and (is_factorised or _is_substantial(justifier, proof, steps, has_progress))


def _is_left_out(goal: Claim, proof: Proof, steps: list[Step]) -> bool:
    """Whether the proof lacks something that this goal needs, in symbols and in words alike."""
    members = [member for statement in proof.statements for member in statement.members]
    relations = {member.relation for member in members}
    if goal.relation in ("<", ">"):
        return relations.isdisjoint(["<", ">", "!="]) and not _STRICT.search(proof.words)
    if goal.relation == "independent":
        is_said = "⊥" in relations or "independen" in proof.words
        return not (is_said and speaks_of_normality(proof, steps))
    has_a_mean = any(token.text == "E" for member in members for token in member.tokens)
    return goal.left.op == "E" and not (has_a_mean or _ABOUT_A_MEAN.search(proof.words))


def _seems_finished(justifier: Justifier, proof: Proof, steps: list[Step]) -> bool:
    """Whether the student may think that the proof is complete, though no step is the goal."""
    if _ends_in_words(proof) or len(justifier.working.shown) > 5:
        return True
    ending = [step for step in steps if step.line == steps[-1].line]
    for goal in justifier.problem.goals:
        if goal.relation in ORDERS and any(step.relation in ORDERS for step in ending):
            return True
        has_a_value = goal.relation == "=" and goal.right != ZERO
        if has_a_value and any(justifier.is_same(step.right, goal.right) for step in ending):
            return True
    return False


def _is_substantial(
    justifier: Justifier, proof: Proof, steps: list[Step], has_progress: bool
) -> bool:
    """Whether there is more to it than the givens and the goal. A reason counts as a step."""
    working, n_words = justifier.working, len(proof.words.split())
    has_reasons = n_words >= _A_REASON
    n_shown = len(working.shown) + has_reasons
    has_moved = bool(working.moves) or (not justifier.problem.moves and len(working.shown) > 2)
    has_steps = n_shown > 1 and (has_moved or n_shown + len(working.leaps) > 2)
    if has_progress:
        return has_steps
    # Here the other choice is no marks at all, for a long proof with one step skipped.
    n_worked = len(working.shown) + sum(has(step.right, "inv") for step in steps)
    is_long = bool(working.leaps and working.shown) and min(len(steps), n_words) > 4
    return is_long or (has_steps and has_reasons and n_worked > 2)
