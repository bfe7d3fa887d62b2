"""The steps that nbgrader runs for an exam's notebook.

Any other notebook gets the usual ones, but is executed in the sandbox too.
"""

import copy
import json
from dataclasses import replace
from datetime import UTC
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbgrader.preprocessors import AssignLatePenalties, Execute, NbGraderPreprocessor
from nbgrader.utils import determine_grade, is_grade, is_solution
from traitlets import List, Unicode
from traitlets.utils.importstring import import_item

from grader.course import ledger
from grader.course.course import Course
from grader.course.exam_paper import ExamPaper, own_answers, part_result
from grader.course.exams import Exam, find_exam
from grader.course.freezing import freeze
from grader.course.grades import Grade
from grader.course.hand_ins import HandIn
from grader.course.roster import Roster, Student
from grader.course.submitting import hand_in_now
from grader.errors import QuizError
from grader.files import write_atomically
from grader.marking.records import escape
from grader.notebook import BUNDLE, OWN_PAPER, bundle, gradebook
from grader.notebook.building import GRADE_ID, KERNEL
from grader.notebook.executing import Run, Sandbox
from grader.notebook.private import private_paths, undo_links
from grader.notebook.reading import Answers, labels_in, read_answers, records, source_of
from grader.render.document import Block, Text
from grader.render.html import blocks_html
from grader.render.paper_blocks import marked_blocks

# Stock autograding takes the kernel's name from nbgrader's gradebook, and so stops at this one.
_NO_KERNEL = {
    "name": "regression-quiz-is-missing-from-nbgrader_config.py",
    "display_name": "",
    "language": "python",
}

_CODE: dict[str, Any] = {"cell_type": "code", "outputs": [], "execution_count": None}

# nbgrader's pages use Bootstrap, in which a .label is white and a rem is 10 pixels.
_STYLE = (
    "<style>.quiz b.label { color: inherit; font-size: 1em; line-height: inherit; padding: 0; "
    "text-align: left; } div.quiz .aside { font-size: .9em; }</style>"
)

_course = cache(Course)


@lru_cache(maxsize=16)
def _source(path: Path, modified: int) -> Any:
    return nbformat.read(path, as_version=4)


def _grade_id(cell: Any) -> str:
    about = cell.get("metadata", {}).get("nbgrader")
    return str(about.get("grade_id", "")) if isinstance(about, dict) else ""


class QuizPreprocessor(NbGraderPreprocessor):  # type: ignore[misc]
    course = Unicode(help="The regression-quiz course folder.").tag(config=True)
    usual = List[Any](help="The preprocessors that this one stands in for.").tag(config=True)

    source: Any

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        self.about, self.coursedir = resources["nbgrader"], self.parent.parent.coursedir
        assignment = self.about["assignment"]
        path = self.folder("source", ".") / f"{self.about['notebook']}.ipynb"
        self.source = _source(path, path.stat().st_mtime_ns) if path.exists() else None
        is_ours = self.about["notebook"] == assignment and self.source is not None
        if not is_ours or "quiz" not in self.source.metadata:
            return self.process_other(nb, resources)
        if (exam := find_exam(_course(Path(self.course)), assignment)) is None:
            raise QuizError(f"The course at {self.course} has no exam {assignment}.")
        if exam.nbgrader_database != self.about["db_url"]:
            exam.update(nbgrader_database=self.about["db_url"])
        return self.process(
            replace(exam, nbgrader_database=self.about["db_url"]), nb, resources
        ), resources

    def process(self, exam: Exam, nb: Any, resources: Any) -> Any:
        raise NotImplementedError

    def process_other(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        return self.run(self.usual_steps(), nb, resources)

    def folder(self, step: str, student: str) -> Path:
        directory = getattr(self.coursedir, f"{step}_directory")
        return Path(self.coursedir.format_path(directory, student, self.about["assignment"]))

    def usual_steps(self) -> list[Any]:
        return [import_item(step) if isinstance(step, str) else step for step in self.usual]

    def added_steps(self) -> list[Any]:
        """The instructor's own, which run even where nbgrader's have nothing to do."""
        return [
            s
            for s in self.usual_steps()
            if not getattr(s, "__module__", "").startswith(("nbgrader.", "nbconvert."))
            and not _executes(s)
        ]

    def steps_for_exam(self) -> list[Any]:
        if self.has_other_cells:
            return [step for step in self.usual_steps() if not _executes(step)]
        return self.added_steps()

    def instance(self, step: Any) -> Any:
        return step(parent=self.parent) if isinstance(step, type) else step

    def run(self, steps: list[Any], nb: Any, resources: Any) -> tuple[Any, Any]:
        for step in steps:
            nb, resources = self.instance(step)(nb, resources)
        return nb, resources

    @property
    def has_other_cells(self) -> bool:
        """Whether the instructor has added nbgrader cells of their own to the notebook."""
        return any(
            name and not name.startswith(GRADE_ID) for name in map(_grade_id, self.source.cells)
        )


def _is(step: Any, kind: type) -> bool:
    return isinstance(step, type) and issubclass(step, kind)


def _executes(step: Any) -> bool:
    return _is(step, NotebookClient) or isinstance(step, NotebookClient)


class AddPapers(QuizPreprocessor):
    """Puts the class's papers in the release only, and never in source/, which is copied widely."""

    def process(self, exam: Exam, nb: Any, resources: Any) -> Any:
        freeze(exam)
        roster = Roster.load(exam.course.database)
        papers = ((exam.paper(s.id), roster.names_of(s)) for s in roster.students.values())
        release = self.coursedir.format_path(self.coursedir.release_directory, ".", exam.id)
        write_atomically(
            Path(release, BUNDLE), bundle.pack_all((p, names) for p, names in papers if p)
        )
        if not self.parent.parent.no_database:
            with gradebook.connected(exam) as book:
                book.find_notebook(exam.id, exam.id).kernelspec = json.dumps(_NO_KERNEL)
                book.db.commit()
        return nb


class Restore(QuizPreprocessor):
    """Takes the answers before outputs are cleared, and mends whatever the student did to cells."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        self.about, self.coursedir = resources["nbgrader"], self.parent.parent.coursedir
        student = self.about["student"]
        for name in undo_links(
            self.folder("submitted", student),
            self.folder("autograded", student),
            self.folder("source", "."),
            f"{self.about['notebook']}.ipynb",
        ):
            self.log.warning(
                "%s: leaving out %s, a link that leaves the submission.", student, name
            )
        return super().preprocess(nb, resources)

    def process(self, exam: Exam, nb: Any, resources: Any) -> Any:
        answers, about = read_answers(nb.cells), nb.metadata.get("quiz")
        wanted = {_grade_id(cell): cell for cell in self.source.cells if _grade_id(cell)}
        cells = []
        for cell in nb.cells:
            name = _grade_id(cell)
            if name.startswith(GRADE_ID):
                cells += [copy.deepcopy(wanted.pop(name))] if name in wanted else []
                continue
            kind = _CODE if cell.get("cell_type") == "code" else {"cell_type": "markdown"}
            cells.append(nbformat.from_dict(kind | {"metadata": {}, "source": source_of(cell)}))
            if name in wanted:
                cells[-1].metadata = {"nbgrader": copy.deepcopy(wanted[name].metadata.nbgrader)}
        if not any(cell.cell_type == "code" and "open_paper(" in cell.source for cell in cells):
            cells[:0] = [
                copy.deepcopy(cell) for cell in self.source.cells if "open_paper(" in cell.source
            ]
        cells += [copy.deepcopy(cell) for name, cell in wanted.items() if name.startswith(GRADE_ID)]
        for position, cell in enumerate(cells):
            cell.id = f"cell-{position}"
        nb = nbformat.from_dict(
            {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
        )
        nb, _ = self.run(self.steps_for_exam(), nb, resources)
        nb.metadata = copy.deepcopy(self.source.metadata)
        # Should a later line of the configuration displace Mark, no kernel starts.
        nb.metadata.kernelspec = nbformat.from_dict(_NO_KERNEL)
        nb.metadata.quiz.update(
            answers=json.dumps(vars(answers)),
            cells=json.dumps(nb.cells),
            renamed=str(about.get("renamed", "")) if isinstance(about, dict) else "",
        )
        # Before Mark, nbconvert copies and validates every cell several times. Text costs less.
        nb.cells = []
        return nb


def _undecided_tests(nb: Any, run: Run) -> list[str]:
    """The instructor's tests that the run did not settle.

    nbgrader passes a test that shows no error, so each that never ran is given one.
    """
    undecided = []
    for position, cell in enumerate(nb.cells):
        is_test = cell.cell_type == "code" and is_grade(cell) and not is_solution(cell)
        if not is_test or _grade_id(cell).startswith(GRADE_ID):
            continue
        if position in run.finished:
            score, points = determine_grade(cell)
            if score == points or not run.doubt:
                continue
        note = f"This test needs a person: {run.doubt or 'the kernel died or hung before it'}."
        cell.outputs.append(
            nbformat.v4.new_output("error", ename="NotGraded", evalue=note, traceback=[note])
        )
        undecided.append(_grade_id(cell))
    return undecided


class Mark(QuizPreprocessor):
    """Marks outside any kernel, against the frozen key of the student whom nbgrader names."""

    def process(self, exam: Exam, nb: Any, resources: Any) -> Any:
        name, folder = self.about["student"], Path(resources["metadata"]["path"])
        student = Roster.one(exam.course.database, name)
        if student is None or (paper := exam.paper(student.id)) is None:
            raise QuizError(
                f"{name} has no paper. Add them with `quiz roster import`, then generate "
                "the assignment again."
            )
        answers = Answers(**json.loads(nb.metadata.quiz.pop("answers")))
        nb.cells = nbformat.from_dict(json.loads(nb.metadata.quiz.pop("cells")))
        (folder / BUNDLE).unlink(missing_ok=True)
        nb.metadata.kernelspec = nbformat.from_dict(self.source.metadata.get("kernelspec", KERNEL))
        undecided = []
        if answers.stale or self.has_other_cells:
            undecided = _undecided_tests(nb, self._collect_values(nb, folder, paper, answers))
        gradebook.pull(exam, student)
        time = self.coursedir.get_existing_timestamp(str(self.folder("submitted", name)))
        hand_in = HandIn(
            "nbgrader",
            lambda own: {},
            origin="nbgrader",
            handed_in=time and time.replace(tzinfo=time.tzinfo or UTC).timestamp(),
        )
        submission = hand_in_now(
            exam, student.id, paper, answers.on(paper, hand_in.doubts), hand_in
        ).id
        grade = next(ledger.grades(exam, [student.id]))
        self._write_marks(nb, paper, grade)
        nb, _ = self.run(self.steps_for_exam(), nb, resources)
        gradebook.leave_to_a_person(self.about, undecided)
        gradebook.push(exam, [(name, grade)])
        if exam.spec.late is None and self._deduct(exam, student, submission, nb, resources):
            gradebook.push(exam, [(name, next(ledger.grades(exam, [student.id])))])
        for reason in grade.flags.values():
            self.log.warning("%s: %s", name, reason)
        return nb

    def process_other(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        if self.about["assignment"] in Sandbox(parent=self.parent).exempt:
            return super().process_other(nb, resources)
        undecided = []
        for step in self.usual_steps():
            if not _executes(step):
                nb, resources = self.run([step], nb, resources)
            elif (usual := self.instance(step)).enabled:
                run = self._execute(nb, Path(resources["metadata"]["path"]), usual)
                undecided = _undecided_tests(nb, run)
        gradebook.leave_to_a_person(self.about, undecided)
        return nb, resources

    def _execute(self, nb: Any, folder: Path, usual: Any) -> Run:
        """The instructor's notebook names the kernel, and never the student's."""
        kernel = self.source.metadata.get("kernelspec", {}) if self.source else {}
        private = private_paths(_course(Path(self.course)), self.coursedir)
        run = Sandbox(parent=self.parent).execute(
            nb, folder, kernel.get("name", KERNEL["name"]), usual, private
        )
        if run.doubt:
            self.log.warning(
                "%s: what failed goes to review: %s.", self.about["student"], run.doubt
            )
        return run

    def _collect_values(self, nb: Any, folder: Path, paper: ExamPaper, answers: Answers) -> Run:
        """Run the notebook on the student's true paper. Nothing is marked in the kernel."""
        self.log.info(
            "Executing the notebook, for the values of: %s",
            ", ".join(answers.stale) or "other cells",
        )
        write_atomically(folder / OWN_PAPER, bundle.pack(paper).encode())
        ours = [cell for cell in nb.cells if _grade_id(cell).startswith(GRADE_ID)]
        for cell in ours:  # _write_marks fills them again.
            cell.source = ""
        usual = next(filter(_executes, self.usual_steps()), Execute)
        run = self._execute(nb, folder, self.instance(usual))
        is_whole = len(run.finished) == sum(cell.cell_type == "code" for cell in nb.cells)
        reasons = dict.fromkeys(
            answers.stale,
            "its cell was not reached" if is_whole else "the kernel died or hung before it",
        )
        recorded = set()
        for cell in nb.cells:
            errors = [
                f"{out.ename}: {out.evalue}".strip(": ")[:200]
                for out in cell.get("outputs", [])
                if out.output_type == "error"
            ]
            reasons |= dict.fromkeys(
                answers.stale.keys() & labels_in(cell.source) if errors else (),
                "".join(errors[-1:]),
            )
            for record in records(cell):
                recorded.add(record["label"])
                if record["label"] in answers.stale or record["label"] not in answers.texts:
                    answers.add(record["label"], record["text"])
            if cell.cell_type == "code":
                cell.outputs = (
                    [out for out in cell.outputs if out.output_type == "error"]
                    if not _grade_id(cell)
                    else cell.outputs
                )
        if run.doubt:
            answers.stale = {
                label: f"{reason}, and {run.doubt}"
                for label, reason in answers.stale.items()
                if label not in recorded
            }
        else:
            answers.failed, answers.stale = reasons, {}
        return run

    def _write_marks(self, nb: Any, paper: ExamPaper, grade: Grade) -> None:
        assert grade.submission is not None
        notes = [*grade.notes, *filter(None, [grade.flags.get("identity")])]
        if renamed := nb.metadata.quiz.pop("renamed", ""):
            notes.append(f"The notebook was handed in under another name, {renamed}.")
        cells, questions = {_grade_id(cell): cell for cell in nb.cells}, gradebook.questions(grade)
        for number, item in enumerate(paper.in_listed_order().items, 1):
            parts = questions[number]
            results = {name.partition(".")[2]: part_result(part) for name, part in parts.items()}
            blocks: list[Block] = [Text(f"**{escape(note)}**") for note in notes if number == 1]
            blocks.append(Text(f"**{escape(item.title)}**\n\n{item.statement}", item.plots))
            blocks += marked_blocks(item, own_answers(item, grade.submission.answers), results)
            cell = cells[f"{GRADE_ID}{number}"]
            # nbgrader gives full marks for any last value but a plain number within the points.
            score = repr(float(min(gradebook.score_of(parts), cell.metadata.nbgrader.points)))
            cell.source, cell.execution_count = f"# The marks for question {number}", None
            cell.outputs = nbformat.from_dict(
                [
                    {
                        "output_type": "display_data",
                        "metadata": {},
                        "data": {"text/html": blocks_html(blocks) + _STYLE},
                    },
                    {
                        "output_type": "execute_result",
                        "metadata": {},
                        "execution_count": None,
                        "data": {"text/plain": score},
                    },
                ]
            )

    def _deduct(
        self, exam: Exam, student: Student, submission: int, nb: Any, resources: Any
    ) -> bool:
        """Where the exam has no late policy, nbgrader's own applies, and its penalty is copied
        here.
        """
        if not any(
            section in self.config for section in ("LateSubmissionPlugin", "AssignLatePenalties")
        ):
            return False
        self.run(
            [step for step in self.usual_steps() if _is(step, AssignLatePenalties)], nb, resources
        )
        with gradebook.connected(exam) as book:
            penalty = book.find_submission_notebook(
                exam.id, exam.id, self.about["student"]
            ).late_submission_penalty
        ledger.deduct(exam, student.id, submission, penalty or 0, "nbgrader", "Handing in late")
        return True
