"""The queue of what a person must decide."""

from dataclasses import dataclass, field

from grader.course.exam_paper import Slot
from grader.course.exams import Exam
from grader.course.grades import Grade, Submission
from grader.course.ledger import grades
from grader.marking.records import escape


@dataclass(frozen=True)
class Case:
    student: str
    #: "part", "flag" or "conflict".
    kind: str
    #: The part's name, or the flag's.
    subject: str
    #: Markdown for a part, and plain text otherwise.
    reason: str
    submission: Submission
    rivals: list[Submission] = field(default_factory=list)


def cases_of(grade: Grade) -> list[Case]:
    student, submission = grade.student, grade.submission
    if submission is None:
        return []
    if "conflict" in grade.pending:  # Which parts need review depends on which work counts.
        reason = "There are different submissions, and it is not known which came last."
        return [Case(student, "conflict", "conflict", reason, submission, grade.rivals)]
    parts = [name for name in grade.pending if name in grade.parts]
    return [
        Case(student, "flag", kind, reason, submission) for kind, reason in grade.flags.items()
    ] + [Case(student, "part", name, grade.parts[name]["feedback"], submission) for name in parts]


def queue(exam: Exam) -> list[Case]:
    """Conflicts and flags first, then all the answers to one part together, for even marking."""
    cases = [case for grade in grades(exam) for case in cases_of(grade)]
    return sorted(cases, key=lambda case: (case.kind, case.subject, case.student))


@dataclass(frozen=True)
class Guide:
    """What a reviewer needs beside an answer."""

    slot: Slot
    model_answer: str
    #: Markdown.
    rubric: list[str]


def guide(exam: Exam, case: Case) -> Guide:
    paper = exam.paper_by_id(case.submission.paper)
    slot = next(slot for slot in paper.slots() if slot.name == case.subject)
    rule = exam.key(paper).items[slot.paper.id].key.rules[slot.question.id]
    return Guide(slot, rule.answer, [*rule.rubric, *map(escape, rule.marking_notes())])
