"""The spreadsheet of answers typed in from paper: a student a row, and a part a column."""

import io
import re
from collections import Counter
from pathlib import Path

from grader.course.exam_paper import ExamPaper
from grader.course.exams import Exam
from grader.course.roster import Roster
from grader.errors import QuizError
from grader.tables import Row, heading, read_rows

_WHO = ("student", "studentid", "id", "login", "email", "name")
_WHICH = ("paper", "paperid", "version")
_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")
#: What a spreadsheet makes of a fraction such as 3/8.
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d(?: [\d:]+)?|\d\d?([/.])\d\d?\1(?:19|20)\d\d"
    r"|(?:\d\d?[-. ]+)(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*",
    re.I,
)
#: 1,234 alone could be a decimal or a thousand.
_EITHER_COMMA = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}")


class AnswerTable:
    def __init__(self, path: Path) -> None:
        rows = read_rows(path)
        top = header_of(rows)
        if top is None:
            raise QuizError(
                "it needs a column `student` or `paper`, and one for each part, such as "
                "1.slope or 1a."
            )
        headings = list(map(heading, top.cells))
        self.student, self.paper = (
            next((headings.index(w) for w in words if w in headings), None)
            for words in (_WHO, _WHICH)
        )
        self._columns = {
            j: text
            for j, text in enumerate(top.cells)
            if text and headings[j] not in (*_WHO, *_WHICH, *_REMARKS)
        }
        #: A row with no answers is a student who was absent, and is left out.
        self.rows = [
            row
            for row in rows
            if row.number > top.number
            and row.cells != top.cells
            and any(map(row.cell, self._columns))
        ]
        if not self.rows:
            raise QuizError("it has no row with an answer in it.")
        cells = [row.cell(j) for row in self.rows for j in self._columns]
        self._has_decimal_commas = not any(
            re.fullmatch(r"[-+−]?[\d,]*\.\d+", cell) for cell in cells
        ) and any(re.fullmatch(r"[-+−]?0,\d+|[-+−]?\d+,\d{4,}", cell) for cell in cells)
        #: What the instructor should know about the columns, once the answers are read.
        self.notes: set[str] = set()

    def answers(self, row: Row, doubts: dict[str, str], paper: ExamPaper) -> dict[str, str]:
        """By part, for each that has a column. One that a person must see is added to `doubts`."""
        slots = {j: paper.slot_named(text) for j, text in self._columns.items()}
        headed = {slot.name for slot in slots.values() if slot}
        absent = [slot.label for slot in paper.slots() if slot.name not in headed]
        answers: dict[str, str] = {}
        for j, slot in slots.items():
            if not (text := row.cell(j)):
                continue
            column = self._columns[j]
            # While any part lacks a column, or if it is numbered like one, it may be misspelt.
            if slot is None and not absent and not re.match(r"(?i)q? ?\d", column):
                self.notes.add(f"The column {column!r} is no part, and was not used.")
            elif slot is None or slot.name in answers:
                raise QuizError(
                    f"the column {column!r} does not name one part of paper {paper.id}. Head it as "
                    f"the answer box is, such as {[*absent, next(paper.slots()).label][0]}, "
                    "or as `notes` to have it skipped."
                )
            else:
                is_decimal = self._has_decimal_commas and slot.question.kind == "number"
                if is_decimal and _EITHER_COMMA.fullmatch(text):
                    text = text.replace(",", ".")
                if _DATE.fullmatch(text):
                    doubts[slot.name] = "The spreadsheet has turned this answer into a date."
                answers[slot.name] = text
        self.notes |= {
            f"No column is headed {label}, so it is blank unless another spreadsheet gives it."
            for label in absent
        }
        return dict.fromkeys(headed, "") | answers


def header_of(rows: list[Row]) -> Row | None:
    for row in rows[:20]:
        if {*_WHO, *_WHICH} & {*map(heading, row.cells)} and sum(map(bool, row.cells)) > 1:
            return row
    return None


def blank_workbook(exam: Exam, roster: Roster) -> bytes:
    """Its cells are formatted as text, so that 3/8 stays a fraction and 007 keeps its zeros."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    top = ["student", "name", *["version"] * exam.lettered, *_part_headings(exam)]
    rows = [top, *([student.id, student.name] for student in roster.students.values())]
    for i, row in enumerate(rows, 1):
        for j, text in enumerate([*row, *[None] * (len(top) - len(row))], 1):
            cell = sheet.cell(i, j, text)
            cell.number_format = "@"
            if text:
                cell.data_type = "s"  # A name that starts with = is no formula.
    for cell in sheet[1]:
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = 28 if cell.value == "name" else 16
    sheet.freeze_panes = "C2"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _part_headings(exam: Exam) -> list[str]:
    """As the boxes are labelled, or as 1a, 1b where that differs from paper to paper."""
    labels: dict[tuple[int, str], Counter[str]] = {}
    for paper_id in exam.holders:
        for slot in exam.paper_by_id(paper_id).slots():
            labels.setdefault((slot.number, slot.lettered), Counter())[slot.label] += 1
    return [
        next(iter(found)) if [*found.values()] == [len(exam.holders)] else lettered
        for (_, lettered), found in sorted(labels.items())
    ]
