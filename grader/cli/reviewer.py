"""Walking through the review queue in a terminal. Each decision is stored as it is made."""

from contextlib import suppress

import click

from grader.cli.options import columns, harmless, note
from grader.cli.terminal import typed
from grader.course import ledger
from grader.course.exams import Exam
from grader.course.review import Case, cases_of, guide
from grader.errors import QuizError
from grader.marking.reading.numbers import read_number
from grader.render.text import as_text, hang, hanging


def walk(exam: Exam, cases: list[Case], who: str) -> None:
    if cases:
        note("Press Enter to skip a case, or type q to stop.")
    with suppress(EOFError, KeyboardInterrupt):
        for position, case in enumerate(cases, 1):
            click.secho(f"\n[{position}/{len(cases)}] {case.student}: {case.subject}", bold=True)
            _show(exam, case)
            while True:
                try:
                    _decide(exam, case, who)
                    break
                except QuizError as error:
                    note(str(error))
            if case.kind == "conflict":  # The chosen work may bring cases of its own.
                cases += [
                    c
                    for c in cases_of(next(ledger.grades(exam, [case.student])))
                    if c.kind != "conflict"
                ]


def _show(exam: Exam, case: Case) -> None:
    width = columns()
    if case.kind != "part":
        click.echo(harmless(case.reason))
        for rival in case.rivals:
            score = sum(part["score"] for part in rival.marks.values())
            click.echo(
                harmless(
                    f"  {rival.id}: {rival.source}, {len(rival.answers)} answers, score "
                    f"{round(score, 2):g}"
                )
            )
        return
    help_ = guide(exam, case)
    click.echo(as_text(help_.slot.paper.statement, width))
    click.echo(hanging("Asked:   ", help_.slot.question.prompt, width))
    click.secho(
        hang("Answer:  ", harmless(case.submission.answers.get(case.subject, "(none)"))), fg="cyan"
    )
    click.echo(hanging("Why:     ", case.reason.split("A full answer:")[0], width))
    click.echo(hang("Model:   ", help_.model_answer))
    if help_.rubric:
        click.echo(hanging("Rubric:  ", "\n".join(f"- {line}" for line in help_.rubric), width))


def _ask(lead: str) -> str:
    text = typed(lead, multiline=False).strip()
    if text.lower() in ("q", "quit"):
        raise EOFError
    return text


def _decide(exam: Exam, case: Case, who: str) -> None:
    if case.kind == "part":
        most = case.submission.marks[case.subject]["max_score"]
        if text := _ask(f"Score, from 0 to {most:g}:"):
            score = ledger.checked_score(read_number(text), most)
            ledger.override(
                exam,
                case.student,
                case.subject,
                score,
                who,
                _ask("Comment for the student:") or "Reviewed.",
            )
    elif case.kind == "conflict":
        if text := _ask("The number of the submission that counts:"):
            ledger.choose(
                exam, case.student, int(read_number(text)), who, _ask("Reason:") or "Reviewed."
            )
    elif text := _ask("Type ok if the mark stands, or a score for the whole exam:"):
        score_ = None if text.lower() == "ok" else read_number(text)
        reason = _ask("Reason:") or "Reviewed."
        if score_ is not None:
            ledger.override(exam, case.student, None, score_, who, reason)
        ledger.accept(exam, case.student, case.subject, who, reason)
