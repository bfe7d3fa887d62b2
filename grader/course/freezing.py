"""Freezing an exam's papers in the gradebook, all at once or not at all."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path

import sqlalchemy as sql

from grader.course import tables
from grader.course.blueprint import plan
from grader.course.course import Course
from grader.course.drawing import Drawn, draw, require_own_secret
from grader.course.exam_file import ExamFile, Place, read_exam
from grader.course.exam_paper import ExamKey, ExamPaper
from grader.course.exams import Exam, exam_in, find_exam
from grader.course.roster import Roster
from grader.course.tracking import Tracker, untracked
from grader.errors import QuizError
from grader.marking.numeric_part import NumericPart
from grader.yaml_file import YamlFile

_BATCH = 50
_LAYOUT = ("title", "instructions", "opens", "instant_marks")


@dataclass(frozen=True)
class Freeze:
    """An exam as a build would leave it. Nothing is stored until `store`."""

    exam: Exam
    #: The exam as it was in the gradebook when this was planned.
    before: Exam | None
    replaces_papers: bool
    holders: list[str]
    #: By holder, for those who had no paper.
    drawn: dict[str, Drawn]

    def paper(self, holder: str) -> ExamPaper:
        if holder in self.drawn:
            return ExamPaper.load(*self.drawn[holder].paper_row.values())
        paper = self.exam.paper(holder)
        if paper is None:
            raise _changed_meanwhile(self.exam)
        return paper

    def key(self, paper: ExamPaper) -> ExamKey:
        if paper.holder in self.drawn:
            return ExamKey.load(self.drawn[paper.holder].key_row["content"], paper)
        return self.exam.key(paper)

    def store(self) -> None:
        exam, exams = self.exam, tables.exams
        own = exams.c.id == exam.id
        with exam.course.database.writing(exam.id) as connection:
            exam.course.claim(connection)
            # On PostgreSQL this waits for work that is arriving, and holds back any more.
            connection.execute(sql.select(exams.c.id).where(own).with_for_update())
            now = exam_in(connection, exam.course, exam.id)
            # A build that ran at the same time does no harm, if it stored the same.
            if _rules(now) not in (_rules(self.before), _rules(exam)):
                raise _changed_meanwhile(exam)
            row = {
                "file": exam.file,
                "spec": exam.spec.model_dump(mode="json"),
                "blueprint": list(map(asdict, exam.blueprint)),
                "lettered": exam.lettered,
            }
            if now is None:
                state = {"id": exam.id, "is_open": False, "released": False}
                connection.execute(exams.insert(), row | state)
            else:
                if self.replaces_papers:
                    _discard_papers(connection, now)
                state = {"is_open": now.is_open and not exam.lettered}
                connection.execute(exams.update().where(own), row | state)
            self._store_papers(connection)

    def _store_papers(self, connection: sql.Connection) -> None:
        papers = tables.papers.c
        query = sql.select(papers.holder, papers.id).where(papers.exam == self.exam.id)
        stored = {row.holder: row.id for row in connection.execute(query)}
        if any(stored.get(who, own.paper_id) != own.paper_id for who, own in self.drawn.items()):
            raise _changed_meanwhile(self.exam)
        new = [own for holder, own in self.drawn.items() if holder not in stored]
        for start in range(0, len(new), _BATCH):
            batch = new[start : start + _BATCH]
            connection.execute(tables.papers.insert(), [own.paper_row for own in batch])
            connection.execute(tables.keys.insert(), [own.key_row for own in batch])


def _rules(exam: Exam | None) -> object:
    return exam and (exam.spec.model_dump(mode="json"), exam.lettered)


def _changed_meanwhile(exam: Exam) -> QuizError:
    return QuizError(
        f"Another command changed {exam.id} while this one was running, so this one has changed "
        "nothing. Run it again."
    )


def letter(index: int) -> str:
    """A to Z, then AA."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def checked_spec(course: Course, path: Path) -> tuple[ExamFile, YamlFile]:
    """The exam file, with each extension under the student's own id."""
    spec, file = read_exam(path, course.settings.timezone)
    roster, extensions = Roster.load(course.database), {}
    for name, extension in spec.extensions.items():
        try:
            extensions[roster.require(name).id] = extension
        except QuizError as error:
            raise file.error(("extensions", name), str(error)) from error
    return spec.model_copy(update={"extensions": extensions}), file


def check_corrections(course: Course, spec: ExamFile, file: YamlFile, places: list[Place]) -> None:
    exercises = {exercise for place in places for exercise in place.candidates}
    on_every_paper = {place.candidates[0] for place in places if len(place.candidates) == 1}
    for name, correction in spec.corrections.items():
        exercise, _, part_id = name.partition(".")
        parts = (
            {p.id: p for p in course.bank.exercise(exercise).parts} if exercise in exercises else {}
        )
        if part_id not in parts:
            problem = (
                f"write exercise.part, for a part of this exam; {exercise} has: "
                f"{', '.join(parts) or 'no place in it'}."
            )
        elif correction.tolerance and not isinstance(parts[part_id], NumericPart):
            problem = "only a numeric part has a tolerance."
        elif correction.drop and exercise not in on_every_paper:
            problem = "not every paper has this part, so totals would differ. Use full_marks."
        else:
            continue
        raise file.error(("corrections", name), problem)


def plan_freeze(
    course: Course,
    path: Path,
    variants: int | None = None,
    refreeze: bool = False,
    track: Tracker = untracked,
) -> Freeze:
    """The exam of a file, with a paper for every student or version."""
    spec, file = checked_spec(course, path)
    course.secret  # noqa: B018 (a lost or changed one is refused before the long work)
    before, where = find_exam(course, spec.id), _relative(path, course.folder)
    if before and not refreeze:
        _check_changes(before, spec, file, path, variants)
        return _completed(replace(before, spec=spec, file=where), before, variants, track)
    if before:
        with course.database.reading() as connection:
            _require_unused(connection, before)
    places = plan(spec, file, course.bank)
    check_corrections(course, spec, file, places)
    if not variants and not Roster.load(course.database).students:
        raise QuizError(
            "The roster is empty. Run `quiz roster import FILE`, or ask for --variants N."
        )
    exam = Exam(course, spec, where, places, lettered=bool(variants))
    holders = _holders(exam, variants or 0)
    drawn = {holder: draw(exam, holder) for holder in track(holders, "Drawing")}
    return Freeze(exam, before, before is not None, holders, drawn)


def freeze(exam: Exam, track: Tracker = untracked) -> None:
    """Give a paper to every student who has joined since the exam was stored."""
    planned = _completed(exam, exam, None, track)
    if planned.drawn:
        planned.store()


def _holders(exam: Exam, versions: int) -> list[str]:
    if exam.lettered:
        return [letter(index) for index in range(versions)]
    return list(Roster.load(exam.course.database).students)


def _completed(exam: Exam, before: Exam, variants: int | None, track: Tracker) -> Freeze:
    exam = replace(exam)  # It may remember who had a paper some time ago.
    have = set(exam.holders.values())
    holders = _holders(exam, variants or len(have))
    if missing := [holder for holder in holders if holder not in have]:
        require_own_secret(exam)
    drawn = {holder: draw(exam, holder) for holder in track(missing, "Drawing")}
    return Freeze(replace(exam), before, False, holders, drawn)


def _check_changes(
    exam: Exam, spec: ExamFile, file: YamlFile, path: Path, variants: int | None
) -> None:
    if (spec.exercises, spec.shuffle) != (exam.spec.exercises, exam.spec.shuffle):
        raise QuizError(
            f"The papers of {spec.id} are frozen, and {path} now asks for others. Give "
            "the exam a new id or, if nobody has sat it, add --refreeze."
        )
    if variants and not exam.lettered:
        raise QuizError(
            f"{spec.id} is frozen with one paper for each student. For versions, give "
            "it a new id or add --refreeze."
        )
    check_corrections(exam.course, spec, file, exam.blueprint)
    layout = exam.spec.model_copy(update={field: getattr(spec, field) for field in _LAYOUT})
    if layout != spec and (exam.has_submissions or spec.corrections != exam.spec.corrections):
        raise QuizError(
            f"The changes in {path} could alter marks. Apply them with `quiz regrade "
            f"{spec.id}`, then build again."
        )


def _relative(path: Path, folder: Path) -> str:
    path = path.resolve()
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def _require_unused(connection: sql.Connection, exam: Exam) -> None:
    """A regrade is no obstacle: its record is kept, and its rules are in the exam file."""

    def has(table: sql.Table, *conditions: sql.ColumnElement[bool]) -> bool:
        return bool(
            connection.scalar(sql.select(sql.exists().where(table.c.exam == exam.id, *conditions)))
        )

    if has(tables.submissions) or has(tables.drafts):
        cause = f"Students have worked on {exam.id}"
    elif has(tables.decisions, tables.decisions.c.kind != "regrade"):
        cause = f"Scores have been entered for {exam.id}"
    elif exam.released:
        cause = f"The marks of {exam.id} are released"
    else:
        return
    raise QuizError(
        f"{cause}, so its papers cannot be replaced. Give the exam a new id, or mend its marking "
        f"with `quiz regrade {exam.id}`."
    )


def _discard_papers(connection: sql.Connection, exam: Exam) -> None:
    _require_unused(connection, exam)
    own = sql.select(tables.papers.c.id).where(tables.papers.c.exam == exam.id)
    connection.execute(tables.keys.delete().where(tables.keys.c.paper.in_(own)))
    connection.execute(tables.papers.delete().where(tables.papers.c.exam == exam.id))
