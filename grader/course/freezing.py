"""Drawing an exam's papers and freezing them in the gradebook. A frozen paper never changes."""

import base64
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from pydantic_core import to_json

from grader.bank.random_data import stream
from grader.bank.rekeying import Origin, origin_of, rekeyed
from grader.course import tables
from grader.course.blueprint import fill, plan
from grader.course.course import Course
from grader.course.exam_file import ExamFile, Place, read_exam
from grader.course.exam_paper import ExamKey, ExamPaper, ItemKey, scaled
from grader.course.exams import Exam, find_exam
from grader.course.roster import Roster
from grader.course.tracking import Tracker, untracked
from grader.errors import QuizError
from grader.marking.numeric_part import NumericPart
from grader.yaml_file import YamlFile

_BATCH = 50
_LAYOUT = ("title", "instructions", "opens", "instant_marks")


def letter(index: int) -> str:
    """A to Z, then AA."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def identity(exam: Exam, holder: str) -> str | int:
    """What stands in the student's place when a seed is derived."""
    if not exam.lettered:
        return holder
    return (
        sum((ord(character) - ord("A") + 1) * 26**at for at, character in enumerate(holder[::-1]))
        - 1
    )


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


def register(course: Course, path: Path, variants: int | None, refreeze: bool = False) -> Exam:
    """The exam in the gradebook, added or brought up to date with its file."""
    spec, file = checked_spec(course, path)
    exam, where = find_exam(course, spec.id), _relative(path, course.folder)
    if exam and refreeze:
        _discard(exam)
    elif exam:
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
        check_corrections(course, spec, file, exam.blueprint)
        layout = exam.spec.model_copy(update={field: getattr(spec, field) for field in _LAYOUT})
        if layout != spec and (exam.has_submissions or spec.corrections != exam.spec.corrections):
            raise QuizError(
                f"The changes in {path} could alter marks. Apply them with `quiz regrade "
                f"{spec.id}`, then build again."
            )
        exam.update(spec=spec.model_dump(mode="json"), file=where)
        return replace(exam, spec=spec, file=where)
    places = plan(spec, file, course.bank)
    check_corrections(course, spec, file, places)
    if not variants and not Roster.load(course.database).students:
        raise QuizError(
            "The roster is empty. Run `quiz roster import FILE`, or ask for --variants N."
        )
    exam = Exam(course, spec, where, places, lettered=bool(variants))
    row = {
        "id": spec.id,
        "file": where,
        "spec": spec.model_dump(mode="json"),
        "blueprint": list(map(asdict, places)),
    }
    with course.database.writing() as connection:
        connection.execute(
            tables.exams.insert(),
            row | {"lettered": exam.lettered, "is_open": False, "released": False},
        )
    return exam


def _relative(path: Path, folder: Path) -> str:
    path = path.resolve()
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def _discard(exam: Exam) -> None:
    with exam.course.database.writing() as connection:
        for table in (tables.submissions, tables.drafts):
            if connection.execute(sql.select(table.c.exam).where(table.c.exam == exam.id)).first():
                raise QuizError(
                    f"Students have worked on {exam.id}, so its papers cannot be replaced."
                )
        own = sql.select(tables.papers.c.id).where(tables.papers.c.exam == exam.id)
        connection.execute(tables.keys.delete().where(tables.keys.c.paper.in_(own)))
        for table in (tables.papers, tables.decisions):
            connection.execute(table.delete().where(table.c.exam == exam.id))
        connection.execute(tables.exams.delete().where(tables.exams.c.id == exam.id))


def freeze(exam: Exam, variants: int | None = None, track: Tracker = untracked) -> list[str]:
    """Give a paper to every student or version that lacks one. Returns all the holders."""
    have = set(replace(exam).holders.values())
    if exam.lettered:
        holders = [letter(index) for index in range(variants or len(have))]
    else:
        holders = list(Roster.load(exam.course.database).students)
    batch = []
    for holder in track([holder for holder in holders if holder not in have], "Drawing"):
        batch.append(_draw(exam, holder))
        if len(batch) == _BATCH:
            _store(exam, batch)
            batch = []
    _store(exam, batch)
    return holders


def _draw(exam: Exam, holder: str) -> tuple[dict[str, Any], dict[str, Any]]:
    course, who = exam.course, identity(exam, holder)
    random = stream(course.seed(exam.id, who, "the choice of exercises"))
    chosen = fill(exam.blueprint, random)
    order = random.permutation(len(chosen)).tolist() if exam.spec.shuffle else range(len(chosen))
    papers, keys = [], {}
    for place in order:
        variant = course.bank.variant(chosen[place], course.seed(exam.id, who, chosen[place]))
        papers.append(scaled(variant.paper, exam.blueprint[place].points))
        keys[chosen[place]] = ItemKey.of(variant, vars(origin_of(variant)))
    paper = ExamPaper("", exam.id, holder, tuple(papers), tuple(order))
    key, content = ExamKey(keys), paper.dump()
    if any(correction.tolerance for correction in exam.spec.corrections.values()):
        key, _ = current_key(exam, paper, key)
    # The id depends on the content, so that a sheet from a discarded build matches no paper.
    code = base64.b32encode(
        course.digest("paper", exam.id, who, to_json(content).decode())
    ).decode()
    paper_id = f"{code[:5]}-{code[5:10]}".translate(str.maketrans("IO", "89"))
    return {"id": paper_id, "exam": exam.id, "holder": holder, "content": content}, key_row(
        paper_id, key
    )


def key_row(paper_id: str, key: ExamKey) -> dict[str, Any]:
    return {"paper": paper_id, "content": key.dump(), "fingerprint": key.fingerprint()}


def _store(exam: Exam, batch: list[tuple[dict[str, Any], dict[str, Any]]]) -> None:
    with exam.course.database.writing(exam.id) as connection:
        # Another build may be running.
        taken = sql.select(tables.papers.c.holder).where(tables.papers.c.exam == exam.id)
        have = set(
            connection.scalars(
                taken.where(tables.papers.c.holder.in_([p["holder"] for p, _ in batch]))
            )
        )
        if new := [(paper, key) for paper, key in batch if paper["holder"] not in have]:
            connection.execute(tables.papers.insert(), [paper for paper, _ in new])
            connection.execute(tables.keys.insert(), [key for _, key in new])


def current_key(exam: Exam, paper: ExamPaper, frozen: ExamKey) -> tuple[ExamKey, list[str]]:
    """The key to a frozen paper by today's bank and corrections,
    with notes on what kept its own.
    """
    items, notes = {}, []
    for item in paper.items:
        old, prefix = frozen.items[item.id], f"{item.id}."
        tolerances = {
            name.removeprefix(prefix): correction.tolerance
            for name, correction in exam.spec.corrections.items()
            if correction.tolerance and name.startswith(prefix)
        }
        seed = exam.course.seed(exam.id, identity(exam, paper.holder), item.id)
        exercise = exam.course.bank.exercise(item.id)
        variant, kept = rekeyed(exercise, seed, Origin(**old.origin), item, old.key, tolerances)
        items[item.id] = ItemKey.of(variant, old.origin)
        notes += kept
    return ExamKey(items), notes
