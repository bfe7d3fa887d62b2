"""`quiz submit` on a graded sheet: how it reads, and where it goes."""

import sys
from collections.abc import Sequence
from dataclasses import asdict

import click

from grader.cli.options import harmless, note, print_json
from grader.course.graded_sheet import Reading, reading_of, sheet_questions
from grader.render.sheet import Sheet
from grader.render.text import hang


def print_readings(readings: Sequence[Reading]) -> None:
    width = max(len(reading.id) for reading in readings)
    for reading in readings:
        lead = f"{reading.id:{width}}  "
        if reading.read_as:
            click.echo(hang(f"{lead}read as ", harmless(reading.read_as.rstrip())))
        if reading.message:
            lead = " " * len(lead) if reading.read_as else lead
            click.secho(
                lead + harmless(reading.message),
                fg="red" if reading.status == "unreadable" else "yellow",
            )


def submit_graded(sheet: Sheet, as_json: bool, check: bool) -> None:
    questions = sheet_questions(sheet)
    answers = sheet.answers_to(list(questions))
    readings = [
        reading_of(label, question, answers[label]) for label, question in questions.items()
    ]
    if "server" in sheet.fields and not check:
        from grader.cli.remote import send

        doubtful = [r for r in readings if r.message and r.status != "blank"]
        if doubtful and not as_json and sys.stdin.isatty():
            print_readings(doubtful)
            click.confirm("Hand it in as it is?", default=True, abort=True, err=True)
        send(sheet, answers, as_json)
        return
    if as_json:
        print_json(
            {
                "exam": sheet.fields.get("exam"),
                "paper": sheet.fields["paper"],
                "hand_in": sheet.name,
                "parts": list(map(asdict, readings)),
            }
        )
    else:
        print_readings(readings)
    if sheet.fields.get("student") == "":
        note("Type your student id after 'Student:' at the top of the sheet.")
    troubled = sum(bool(reading.message) for reading in readings)
    advice = (
        f"{troubled} of {len(readings)} answers need a look. When you are ready"
        if troubled
        else "Every answer was read. Now"
    )
    how = "without --check" if "server" in sheet.fields else "as your instructor asks"
    note(f"\n{advice}, hand in the file {sheet.name} {how}. Nothing has been marked or sent.")
