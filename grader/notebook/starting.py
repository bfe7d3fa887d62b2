"""Creating or extending an nbgrader course with an exam."""

import json
import os
import re
import sysconfig
from contextlib import chdir
from datetime import UTC
from pathlib import Path

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory
from traitlets.config.loader import PyFileConfigLoader

from grader.course.exams import Exam
from grader.course.roster import Roster, Student
from grader.errors import QuizError
from grader.notebook.building import class_notebook
from grader.notebook.gradebook import nbgrader_id

_CONFIGURE = """

# regression-quiz marks its own notebooks, and leaves all others to the steps configured above.
# Keep these lines last.
import pathlib
import grader.notebook.configuration

grader.notebook.configuration.configure(
    get_config(), pathlib.Path(__file__).resolve().parent / {course}
)
"""


def set_up(exam: Exam, folder: Path) -> list[str]:
    """Nothing of the instructor's is overwritten. Returns a line for each thing that was done."""
    folder.mkdir(parents=True, exist_ok=True)
    folder = folder.resolve()
    config, done = folder / "nbgrader_config.py", []
    if not config.exists():
        course_id = re.sub(r"[^\w-]", "-", folder.name)
        config.write_text(
            f"c = get_config()\nc.CourseDirectory.course_id = {json.dumps(course_id)}\n",
            encoding="utf-8",
        )
    with chdir(folder):
        try:
            coursedir = CourseDirectory(config=PyFileConfigLoader(str(config)).load_config())
        except Exception as error:  # It is the instructor's own Python.
            raise QuizError(f"{config} does not load: {error!r}.") from error
        source = Path(
            coursedir.format_path(coursedir.source_directory, ".", exam.id), f"{exam.id}.ipynb"
        )
        database, course_id = coursedir.db_url, coursedir.course_id
    notebook = class_notebook(exam)
    if not source.exists():
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_bytes(notebook)
        done.append(f"Made {source}")
    elif _questions(source.read_bytes()) != _questions(notebook):
        raise QuizError(
            f"{source} exists, and is not this exam's notebook. Move it away, or give the "
            "exam another id."
        )
    if b"grader.notebook.configuration.configure" not in config.read_bytes():
        with config.open("a", encoding="utf-8") as file:
            file.write(_CONFIGURE.format(course=json.dumps(_path_from(folder, exam.course.folder))))
        done.append(f"Added regression-quiz to {config}")
    students = Roster.load(exam.course.database).students.values()
    # To make a gradebook nbgrader runs `alembic`, which an inactive environment has off the PATH.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    with Gradebook(database, course_id or "default_course") as gradebook:
        due = exam.spec.due and exam.spec.due.astimezone(UTC).replace(tzinfo=None)
        gradebook.update_or_create_assignment(exam.id, **({"duedate": due} if due else {}))
        added = sum(_add_student(gradebook, student) for student in students)
    return [*done, f"Added {added} students to nbgrader's gradebook"]


def _questions(notebook: bytes) -> list[str]:
    return re.findall(
        r'paper\.(?:answer|prompt|check)\(\\?"?(\w+)', notebook.decode(errors="replace")
    )


def _path_from(folder: Path, course: Path) -> str:
    return Path(
        os.path.relpath(course, folder) if folder.drive == course.drive else course
    ).as_posix()


def _add_student(gradebook: Gradebook, student: Student) -> bool:
    try:
        gradebook.find_student(nbgrader_id(student))
    except MissingEntry:
        last, comma, first = student.name.partition(",")
        if not comma:
            first, _, last = student.name.rpartition(" ")
        names = {
            "first_name": student.details.get("first_name", first),
            "last_name": student.details.get("last_name", last),
        }
        # nbgrader's export does not quote, so a comma in a name would shift the scores.
        names = {
            part: re.sub('[,"]', "", name).strip().lstrip("=+-@") for part, name in names.items()
        }
        gradebook.add_student(nbgrader_id(student), email=student.details.get("email"), **names)
        return True
    return False
