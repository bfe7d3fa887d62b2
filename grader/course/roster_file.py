"""Reading a class list from Canvas, Moodle, Blackboard, nbgrader or a plain table."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import QuizError
from grader.tables import Row, heading, read_rows

MAX_STUDENTS = 20_000

# Moodle translates its headings. Earlier words are preferred to later ones.
_HEADINGS = {
    "number": """sisuserid studentid idnumber studentnumber studentno matrikelnummer idnummer
        matriculationnumber numerodidentification numerodeid numeroetudiant id userid lmsuserid""",
    "login": """sisloginid username login loginid netid user anmeldename nomdutilisateur
        nombredeusuario""",
    "email": """emailaddress email mail emailadresse adressedecourriel courriel direcciondecorreo
        correo emailadres enderecodeemail indirizzoemail""",
    "first_name": "firstname givenname forename first vorname prenom nombre voornaam nome",
    "last_name": """lastname surname familyname last nachname nomdefamille nom apellidos achternaam
        sobrenome cognome""",
    "name": "student name fullname studentname",
    "section": "section sections groups group gruppen groupes grupos",
}
_ASSIGNMENT = re.compile(r".*(?:\(\d+\)|\|\d+)")


@dataclass
class RosterFile:
    #: Each student's id, and what else is known of them.
    students: dict[str, dict[str, str]] = field(default_factory=dict)
    id_column: str = ""
    ignored: list[str] = field(default_factory=list)
    assignments: list[str] = field(default_factory=list)


def read_roster(path: Path, chosen: Mapping[str, str]) -> RosterFile:
    """`chosen` maps a field, such as id or email, to a column's heading or number."""
    rows = [row for row in read_rows(path) if not row.cells[0].startswith("#")]
    if len(rows) > MAX_STUDENTS + 50:
        raise QuizError(f"{path} has more than {MAX_STUDENTS:,} rows.")
    top = max(
        rows[:20], key=lambda row: len(_columns(row, chosen, strict=False)), default=Row(0, [])
    )
    if not _columns(top, {k: v for k, v in chosen.items() if not v.isdigit()}, strict=False):
        if not chosen and all(sum(map(bool, row.cells)) == 1 and row.cells[0] for row in rows):
            chosen = {"id": "1"}  # a plain list, with no header
        elif not any(map(str.isdigit, chosen.values())):
            top = max(rows[:20], key=lambda row: sum(map(bool, row.cells)))
        if any(map(str.isdigit, chosen.values())):
            top = Row(0, [])
    columns = _columns(top, chosen, strict=True)
    body = [row for row in rows if row.number > top.number and _is_student(row, top, columns)]
    if not body:
        raise QuizError(f"{path} lists no students.")
    id_column = _id_column(path, top, columns, body)
    for row in body:
        for j in {id_column, columns.get("number"), columns.get("canvas_id")}:
            if j is not None and row.cell(j):
                row.cells[j] = whole_id(row.cell(j))
    roster = RosterFile(id_column=top.cell(id_column) or f"column {id_column + 1}")
    for j, text in enumerate(top.cells):
        if text and j not in columns.values():
            (roster.assignments if _ASSIGNMENT.fullmatch(text) else roster.ignored).append(text)
    for row in body:
        student, details = row.cell(id_column), _details(row, columns)
        if re.fullmatch(r"\d[.,]\d+[eE]\+\d+", student):
            raise QuizError(
                f"{path}, row {row.number}: a spreadsheet has rounded the id to {student}. "
                "Export the list again."
            )
        if len(student) > 100 or not student.isprintable():
            raise QuizError(f"{path}, row {row.number}: {student[:40]!r} cannot be an id.")
        if roster.students.setdefault(student, details).get("name") != details.get("name"):
            raise QuizError(f"{path}, row {row.number}: two students have the id {student}.")
    return roster


def whole_id(text: str) -> str:
    """123, where a program that took the id for a number wrote 123.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text)


def _columns(top: Row, chosen: Mapping[str, str], strict: bool) -> dict[str, int]:
    headings, columns = [heading(cell) for cell in top.cells], {}
    for name, wanted in chosen.items():
        if heading(wanted) in headings:
            columns[name] = headings.index(heading(wanted))
        elif strict and wanted.isdigit() and int(wanted):
            columns[name] = int(wanted) - 1
        elif strict:
            raise QuizError(
                f"There is no column {wanted!r}. The columns are: "
                f"{', '.join(filter(None, top.cells))}."
            )
    # In a Canvas gradebook, ID is Canvas's own number.
    if {"student", "id"} <= {*headings} and {"sisuserid", "sisloginid", "section"} & {*headings}:
        columns["canvas_id"] = headings.index("id")
    for name, words in _HEADINGS.items():
        found = [headings.index(word) for word in words.split() if word in headings]
        found = [
            j
            for j in found
            if j != columns.get("canvas_id")
            and (name in ("number", "login", "email") or j not in columns.values())
        ]
        if found:
            columns.setdefault(name, found[0])
    return columns


def _is_student(row: Row, top: Row, columns: Mapping[str, int]) -> bool:
    if list(map(heading, row.cells)) == list(map(heading, top.cells)):
        return False
    if "canvas_id" in columns:
        is_test = heading(row.cell(columns.get("name"))) in ("studenttest", "teststudent")
        return bool(row.cell(columns["canvas_id"])) and not (
            is_test and not row.cell(columns.get("number"))
        )
    # A line of notes or totals has one cell, where a student has several.
    is_note = (
        len(set(columns.values())) > 1
        and sum(map(bool, row.cells)) == 1
        and " " in "".join(row.cells)
    )
    return not (is_note and row.cells[0] and columns.get("name") != 0) and heading(
        row.cells[0]
    ) not in ("total", "totals")


def _id_column(path: Path, top: Row, columns: Mapping[str, int], body: list[Row]) -> int:
    order = ["number", "login", "canvas_id", "email"]
    if (
        heading(top.cell(columns.get("login"))) == "username"
        and heading(top.cell(columns.get("number"))) == "studentid"
    ):
        order.insert(0, "login")  # Blackboard's key
    candidates = [
        columns[name] for name in (["id"] if "id" in columns else order) if name in columns
    ]
    if not candidates and set(columns) == {"name"} and sum(map(bool, top.cells)) == 1:
        candidates = [columns["name"]]
    for column in candidates:
        if all(row.cell(column) for row in body):
            return column
    if candidates:
        row = next(row for row in body if not row.cell(candidates[0]))
        raise QuizError(
            f"{path}, row {row.number}: the id "
            f"({top.cell(candidates[0]) or 'first column'}) is blank. Fill it in, or choose "
            "another column with --id."
        )
    raise QuizError(
        f"{path} has no column that is known to hold ids. Its columns are: "
        f"{', '.join(filter(None, top.cells))}. "
        "Name one with --id COLUMN (a heading or a number), and likewise --name and --email."
    )


def _details(row: Row, columns: Mapping[str, int]) -> dict[str, str]:
    details = {
        name: " ".join(row.cell(j).split())
        for name, j in columns.items()
        if name != "id" and row.cell(j)
    }
    if "canvas_id" in columns:
        details["sis_id"], details["sis_login"] = (
            details.get("number", ""),
            details.get("login", ""),
        )
    if "@" in row.cell(columns.get("id")):
        details.setdefault("email", row.cell(columns["id"]))
    if full := " ".join(details[part] for part in ("first_name", "last_name") if part in details):
        details["name"] = (
            details["name"]
            if "name" in details and "last_name" in details
            else " ".join(dict.fromkeys([full, details.get("name", full)]))
        )
    return {name: value for name, value in details.items() if value}
