"""From the steps of a proof to its marks and feedback.

Full marks need the goal, by shown steps, with no line false or unchecked. Marks are taken away
only if the whole proof was understood, and what it lacks is certain. Otherwise a person decides.
"""

import re

from grader.marking.proof.echo import as_read
from grader.marking.proof.justify.goals import Outcome, outcome_of
from grader.marking.proof.problem import Problem
from grader.marking.proof.read.statements import Proof
from grader.marking.proof.slips import mended, why_false
from grader.marking.proof.steps import Findings
from grader.marking.proof.truth import find_truth
from grader.marking.records import Judgement, escape

PART_CREDIT = 0.5

#: Arguments that are made in words, which only a person can weigh.
_OTHER_METHOD = re.compile(
    r"\b(?:eigen\w*|spectral|cochran\w*|singular values?|diagonali[sz]\w+|induction"
    r"|orthonormal|basis|column space|span\w*|perpendicular|geometr\w+|subspace|pythagor\w+"
    r"|kernel|complement|euclidean|rayleigh|cauchy|frisch)\b"
)
_REVERSIBLE = re.compile(r"\b(?:iff|equivalent\w*|reversible)\b")
_GIVING_UP = re.compile(
    r"\b(?:(?:un|not |wasn't )(?:sure|able)|can be shown|i can(?:'?t|not)|could(?:n'?t| not)"
    r"|can'?t (?:see|get|show|finish|work)|stuck|got lost|(?:out of|no) time|ran out|no idea"
    r"|d(?:o|id)(?:n'?t| not) (?:know|see|remember|manage|finish|have time)|somehow|forg[eo]t"
    r"|i won't|hopefully|todo|give up|as far as|(?:would|still|now|now i) need"
    r"|should (?:then|give|too|work|cancel|simplify))\b"
)


def judge(problem: Problem, proof: Proof) -> Judgement:
    found = find_truth(problem, proof)
    trial, false = found.trials[0], found.false_steps
    repair = mended(problem, trial, false[0]) if false else None
    # A slip does not undo the method of its step. About an optimum, later lines carry it along.
    is_one_slip = all(s.line == false[0].line or s.left == false[0].right for s in false)
    if repair and (problem.optimum or is_one_slip):
        found.steps[found.steps.index(false[0])] = repair[0]
        found.written.append((repair[0].statement, repair[0].right))
    outcome = outcome_of(problem, found, proof)
    if outcome.assumed and not _REVERSIBLE.search(proof.words):
        outcome = _circular(outcome, found)
    credit = PART_CREDIT if outcome.has_progress else 0.0
    notes = dict.fromkeys(found.unchecked, "not checked") | {step.line: "false" for step in false}
    if outcome.leap and outcome.to_do:
        notes.setdefault(outcome.leap[0], "true, but not shown")
    lines = as_read(problem, proof, found, notes)
    unchecked = min(found.unchecked, default=None)
    if false and not (unchecked and (unchecked <= false[0].line or not outcome.has_progress)):
        reason = why_false(problem, trial, false[0], repair[1] if repair else "")
        summary = f"Line {false[0].line} is false: {reason}."
        # If the rest proves the goal and no slip explains the line, it may have been misread.
        may_be_misread = not (repair or outcome.to_do or any(s.is_plainly_false for s in false))
        if may_be_misread:
            summary += " The rest proves the goal, so a person must confirm how it was read."
        return Judgement(
            credit, escape(summary) + lines, line=false[0].line, needs_review=may_be_misread
        )
    if unchecked:
        summary = (
            f"Line {unchecked} could not be checked: {found.unchecked[unchecked].rstrip('.')}. "
            "Retype it, or a person must mark this proof."
        )
        return Judgement(credit, escape(summary) + lines, line=unchecked, needs_review=True)
    if not outcome.to_do and _GIVING_UP.search(proof.words):
        summary = (
            "The goal seems to be reached, but the words say otherwise. A person must mark it."
        )
        return Judgement(credit, summary + lines, needs_review=True)
    if not outcome.to_do:
        return Judgement(1, f"Correct: every line holds, and the goal is reached.{lines}")
    summary = _unfinished(outcome)
    line = outcome.leap[0] if outcome.leap else None
    is_in_words = _OTHER_METHOD.search(proof.words) and len(proof.words.split()) >= 9
    if (outcome.is_in_doubt or is_in_words) and not _GIVING_UP.search(proof.words):
        summary += " It may be sound all the same, so a person must mark it."
        return Judgement(credit, escape(summary) + lines, line=line, needs_review=True)
    return Judgement(credit, escape(summary) + lines, line=line)


def _circular(outcome: Outcome, found: Findings) -> Outcome:
    """What is left of a proof that supposes its goal. "If HH = H then ..." may be a mere remark."""
    is_remark = all("if" in step.statement.sentence.split() for step in outcome.assumed)
    if is_remark and not outcome.to_do:
        return outcome
    # One that works back from the goal to a = a has certainly used it.
    may_stand = not outcome.to_do and all(step.left != step.right for step in found.true_steps)
    return Outcome(
        ["a proof that does not assume what is to be shown"],
        has_progress=may_stand,
        is_in_doubt=may_stand,
        leap=(outcome.assumed[0].line, "it is what you are asked to prove"),
    )


def _unfinished(outcome: Outcome) -> str:
    opening = (
        f"Line {outcome.leap[0]} is true, but show why: {outcome.leap[1]}."
        if outcome.leap
        else "Nothing here is false, but the goal is not reached."
    )
    done = f" You have {' and '.join(outcome.done)}." if outcome.done else ""
    return f"{opening}{done} What remains is {' and '.join(outcome.to_do)}."
