"""A student's grade, worked out from stored marks, decisions and the exam's rules. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from grader.course.exam_file import ExamFile
from grader.marking.records import escape

Status = Literal["graded", "review", "missing"]
DecisionKind = Literal["override", "choose", "accept", "floor", "deduction", "regrade"]

#: Flags that put the score itself in doubt. Any other is only for a person to know.
_HOLDING = ("paper", "late")
#: Staff make these, so a later one corrects an earlier one.
_FROM_STAFF = ("spreadsheet", "nbgrader")


@dataclass(frozen=True)
class Submission:
    id: int
    student: str
    paper: str
    origin: str
    source: str
    handed_in: float | None
    answers: dict[str, str]
    #: By kind of flag or by part, with the reason.
    flags: dict[str, str]
    marks: dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Decision:
    id: int
    kind: DecisionKind
    student: str | None
    submission: int | None
    part: str | None
    score: float | None
    who: str
    time: float
    why: str


@dataclass(frozen=True)
class Grade:
    student: str
    #: Provisional while anything is pending, and None if there is no work.
    score: float | None
    max_score: float
    submission: Submission | None = None
    parts: dict[str, dict[str, Any]] = field(default_factory=dict)
    penalty: float = 0.0
    #: What must be decided before the score stands: parts, flags, or "conflict".
    pending: list[str] = field(default_factory=list)
    #: The flags that nobody has looked at yet.
    flags: dict[str, str] = field(default_factory=dict)
    #: Submissions of which it is not known which came last.
    rivals: list[Submission] = field(default_factory=list)
    #: For the student: why the score is not just the sum of the parts.
    notes: list[str] = field(default_factory=list)

    @property
    def status(self) -> Status:
        return "missing" if self.score is None else "review" if self.pending else "graded"

    @property
    def summary(self) -> str:
        if self.score is None:
            return "no work handed in"
        return f"{self.score:g} of {self.max_score:g}" + ", awaiting review" * bool(self.pending)


def grade(
    spec: ExamFile,
    total: float,
    student: str,
    submissions: Sequence[Submission],
    decisions: Sequence[Decision],
) -> Grade:
    """`total` is the exam's, for a student with no work. Both sequences are in the order stored."""
    by_id = {submission.id: submission for submission in submissions}

    def graded(submission: Submission, known: Sequence[Decision] = decisions) -> Grade:
        return _of_submission(spec, submission, known, by_id)

    result = Grade(student, None, total)
    if submissions:
        counting, rivals = _counting(spec, submissions, decisions)
        result = max(map(graded, counting), key=lambda found: found.score or 0)
        result = replace(
            result, rivals=rivals, pending=result.pending + ["conflict"] * bool(rivals)
        )
    latest = submissions[-1].id if submissions else None
    for decision in reversed(decisions):
        if decision.kind == "override" and decision.part is None and decision.submission == latest:
            return replace(
                result,
                score=decision.score,
                pending=[],
                notes=[f"Your score was set by {decision.who}: {decision.why}"],
            )
    floors = [d for d in decisions if d.kind == "floor" and d.submission == latest]
    if floors and result.submission and result.score is not None:
        # Overrides since the regrade move the kept score as they move the computed one.
        then = graded(result.submission, [d for d in decisions if d.id < floors[-1].id]).score or 0
        kept = round(min((floors[-1].score or 0) + result.score - then, result.max_score), 4)
        if kept > result.score:
            return replace(
                result,
                score=kept,
                notes=[*result.notes, "A regrade would have lowered your score, so it was kept."],
            )
    return result


def _counting(
    spec: ExamFile, submissions: Sequence[Submission], decisions: Sequence[Decision]
) -> tuple[list[Submission], list[Submission]]:
    """The submissions of which the best counts, and those that a person must choose between."""
    chosen = next((d for d in reversed(decisions) if d.kind == "choose"), None)
    if chosen and (chosen.score or 0) >= submissions[-1].id:
        return [s for s in submissions if s.id == chosen.submission], []
    timed = sorted(
        (s for s in submissions if s.handed_in is not None), key=lambda s: s.handed_in or 0
    )
    untimed = [s for s in submissions if s.handed_in is None]
    untimed = [s for s in untimed if s.origin not in _FROM_STAFF] + [
        s for s in untimed if s.origin in _FROM_STAFF
    ][-1:]
    # Work with the same time is one attempt, marked again.
    timed = list({s.handed_in: s for s in timed}.values())[
        : spec.attempts_for(submissions[0].student)
    ]
    if len({(s.paper, *sorted(s.answers.items())) for s in untimed + timed[-1:]}) > 1:
        return untimed + timed[-1:], sorted(untimed + timed, key=lambda s: s.id)
    if not timed or spec.counts == "best":
        return (timed or untimed)[::-1], []
    # Late work replaces punctual work only if it is better after the penalty.
    on_time = [s for s in timed if not spec.penalty(s.student, s.handed_in)]
    accepted = [s for s in timed if spec.penalty(s.student, s.handed_in) < 1]
    return on_time[-1:] + (accepted or timed)[-1:], []


def _of_submission(
    spec: ExamFile,
    submission: Submission,
    decisions: Sequence[Decision],
    by_id: dict[int, Submission],
) -> Grade:
    parts = dict(submission.marks)
    for name in parts.keys() & submission.flags.keys():
        parts[name] = parts[name] | {
            "verdict": "review",
            "score": 0.0,
            "feedback": escape(submission.flags[name]),
        }
    for name in parts:
        if failure := submission.flags.get(f"{name}:failed"):
            parts[name] = parts[name] | {"feedback": escape(failure)}
    for decision in decisions:
        name = decision.part or ""
        if decision.kind == "override" and decision.submission == submission.id:
            # The score of a whole exercise is shared among its parts.
            own = {
                k: v
                for k, v in parts.items()
                if k.startswith(f"{name}.")
                and not (k in spec.corrections and spec.corrections[k].drop)
            }
            share = (decision.score or 0) / (sum(part["max_score"] for part in own.values()) or 1)
            parts |= {k: _set(v, share * v["max_score"], decision.why) for k, v in own.items()}
        if decision.kind == "override" and name in parts and decision.submission in by_id:
            # An override is of an answer, and holds for as long as that is the answer.
            earlier = by_id[decision.submission]
            if (earlier.paper, earlier.answers.get(name)) == (
                submission.paper,
                submission.answers.get(name),
            ):
                parts[name] = _set(
                    parts[name], decision.score or 0, f"Marked by {decision.who}: {decision.why}"
                )
    for name in parts.keys() & spec.corrections.keys():
        if spec.corrections[name].drop:
            del parts[name]
        elif spec.corrections[name].full_marks:
            parts[name] = _set(
                parts[name], parts[name]["max_score"], "Everyone has full marks for this part."
            )
    seen = {d.part for d in decisions if d.kind == "accept" and d.submission == submission.id}
    flags = {kind: why for kind, why in submission.flags.items() if "." not in kind}
    penalty = spec.penalty(submission.student, submission.handed_in)
    if penalty == 1 and spec.late is None:
        # With no late policy there is nothing to apply, and a zero would be a guess.
        penalty = 0.0
        if submission.origin != "nbgrader":  # which has a policy of its own
            flags["late"] = (
                f"It came in at {spec.local(submission.handed_in or 0)}, and the exam has "
                "no late policy."
            )
    deductions = [
        d
        for d in decisions
        if d.kind == "deduction" and d.submission == submission.id and spec.late is None
    ]
    deducted = (deductions[-1].score or 0) if deductions else 0
    flags = {kind: why for kind, why in flags.items() if kind not in seen}
    return Grade(
        student=submission.student,
        score=round(
            max(sum(part["score"] for part in parts.values()) * (1 - penalty) - deducted, 0), 4
        ),
        max_score=round(sum(part["max_score"] for part in parts.values()), 4),
        submission=submission,
        parts=parts,
        penalty=penalty,
        pending=[name for name, part in parts.items() if part["verdict"] == "review"]
        + [kind for kind in flags if kind in _HOLDING],
        flags=flags,
        notes=[f"Handing in late cost {penalty:.0%} of the score."] * bool(penalty)
        + [f"Handing in late cost {deducted:g} points."] * bool(deducted),
    )


def _set(part: dict[str, Any], score: float, reason: str) -> dict[str, Any]:
    verdict = "correct" if score >= part["max_score"] else "partial" if score else "incorrect"
    return part | {"score": score, "verdict": verdict, "feedback": escape(reason)}
