"""An exam's paper, key and feedback as neutral documents."""

from grader.course.exam_paper import ExamKey, ExamPaper, own_answers, part_result
from grader.course.exams import Exam
from grader.course.grades import Grade
from grader.course.roster import Student
from grader.marking.records import Paper, escape
from grader.render import paper_blocks
from grader.render.document import Block, Document, Heading, Text
from grader.render.paper_text import points


def _heading(number: int, item: Paper) -> Heading:
    return Heading(f"{number}. {item.title}", points(item.max_score))


def _fields(exam: Exam, paper: ExamPaper, student: Student | None) -> dict[str, str]:
    fields = {"Name": student.name if student else "", "Student id": student.id if student else ""}
    fields["Paper"] = f"{paper.id}, version {paper.holder}" if exam.lettered else paper.id
    return fields | {"Total": points(paper.max_score)}


def _footer(exam: Exam, paper: ExamPaper) -> str:
    return f"{exam.spec.title}, paper {paper.id}"


def paper_document(exam: Exam, paper: ExamPaper, student: Student | None, stem: str) -> Document:
    fields = _fields(exam, paper, student)
    if due := exam.spec.due_for(student.id if student else ""):
        fields["Due"] = exam.spec.local(due)
    blocks: list[Block] = [Text(exam.spec.instructions)]
    for number, item in enumerate(paper.items, 1):
        blocks += [
            _heading(number, item),
            *paper_blocks.statement_blocks(item, f"{stem}-{number}.csv"),
        ]
        blocks += paper_blocks.question_blocks(item, number)
    if any(item.needs_t_table for item in paper.items):
        blocks += paper_blocks.t_table()
    return Document(
        exam.spec.title, exam.course.settings.title, fields, blocks, _footer(exam, paper)
    )


def key_document(exam: Exam, paper: ExamPaper, key: ExamKey, student: Student | None) -> Document:
    blocks: list[Block] = [
        Text("*Under an answer comes what is accepted, and then what each named mistake gives.*")
    ]
    for number, item in enumerate(paper.items, 1):
        own = key.items[item.id]
        blocks += [_heading(number, item), *paper_blocks.key_blocks(item, own.key, own.solution)]
    fields = {label: value for label, value in _fields(exam, paper, student).items() if value}
    title = f"{exam.spec.title}: key"
    return Document(
        title,
        exam.course.settings.title,
        fields,
        blocks,
        f"Key to {_footer(exam, paper)}. For staff only.",
    )


def feedback_document(exam: Exam, student: Student, grade: Grade, with_solutions: bool) -> Document:
    fields = {"Name": student.name or student.id, "Student id": student.id, "Score": grade.summary}
    blocks: list[Block] = [Text(escape(note)) for note in grade.notes]
    if grade.submission:
        paper = exam.paper_by_id(grade.submission.paper)
        key = exam.key(paper) if with_solutions else None
        for number, item in enumerate(paper.items, 1):
            names = {question.id: f"{item.id}.{question.id}" for question in item.parts}
            results = {
                part: part_result(grade.parts[name])
                for part, name in names.items()
                if name in grade.parts
            }
            score, total = (
                sum(getattr(r, field) for r in results.values()) for field in ("score", "max_score")
            )
            blocks += [
                Heading(f"{number}. {item.title}", f"{round(score, 2):g} of {total:g}"),
                Text(item.statement, item.plots),
            ]
            blocks += paper_blocks.marked_blocks(
                item, own_answers(item, grade.submission.answers), results
            )
            if key:
                blocks.append(
                    Text(f"**Worked solution**\n\n{key.items[item.id].solution}", item.plots)
                )
    return Document(f"{exam.spec.title}: feedback", exam.course.settings.title, fields, blocks)
