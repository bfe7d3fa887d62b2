"""Drawing a paper and its key from the course's secret."""

import zlib
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json, to_json

from grader.bank.random_data import stream
from grader.bank.rekeying import Origin, origin_of, rekeyed
from grader.course.blueprint import fill
from grader.course.exam_paper import ExamKey, ExamPaper, ItemKey, scaled
from grader.course.exams import Exam
from grader.course.secret import SECRET, identity
from grader.errors import QuizError


@dataclass(frozen=True)
class Drawn:
    """A paper and key that are yet to be stored. They are packed, since a whole class's wait."""

    paper_id: str
    packed_paper: bytes
    packed_key: bytes

    @property
    def paper_row(self) -> dict[str, Any]:
        return from_json(zlib.decompress(self.packed_paper))

    @property
    def key_row(self) -> dict[str, Any]:
        return from_json(zlib.decompress(self.packed_key))


def require_own_secret(exam: Exam) -> None:
    """Refuse to draw again for an exam whose papers came from a secret that has been replaced."""
    secret = exam.course.secret
    with exam.course.database.reading() as connection:
        if exam.holders and not secret.drew(connection, exam.id):
            raise QuizError(
                f"The papers of {exam.id} were drawn from another {SECRET} than today's. Restore "
                "that one to regrade the exam or add papers to it. Without it, `quiz grade` and "
                "`quiz override` still work."
            )


def draw(exam: Exam, holder: str) -> Drawn:
    course, who = exam.course, identity(holder, exam.lettered)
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
    paper_id = course.secret.paper_id(exam.id, who, to_json(content).decode())
    row = {"id": paper_id, "exam": exam.id, "holder": holder, "content": content}
    return Drawn(paper_id, *(zlib.compress(to_json(r), 1) for r in (row, key_row(paper_id, key))))


def key_row(paper_id: str, key: ExamKey) -> dict[str, Any]:
    return {"paper": paper_id, "content": key.dump(), "fingerprint": key.fingerprint()}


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
        seed = exam.course.seed(exam.id, identity(paper.holder, exam.lettered), item.id)
        exercise = exam.course.bank.exercise(item.id)
        variant, kept = rekeyed(exercise, seed, Origin(**old.origin), item, old.key, tolerances)
        items[item.id] = ItemKey.of(variant, old.origin)
        notes += kept
    return ExamKey(items), notes
