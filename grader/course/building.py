"""Writing an exam's frozen papers and keys to files."""

import hashlib
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.course.documents import key_document, paper_document
from grader.course.earlier_outputs import earlier_key, earlier_paper
from grader.course.exam_paper import ExamKey, ExamPaper
from grader.course.exams import Exam
from grader.course.freezing import Freeze
from grader.course.graded_sheet import graded_sheet
from grader.course.roster import Roster, Student
from grader.course.tracking import Tracker
from grader.outputs import Outputs, named
from grader.render.document import Document
from grader.render.paper_text import data_csv

#: Makes one file's content: the paper if there is no key, and else the key.
Writer = Callable[[Exam, ExamPaper, ExamKey | None, Student | None, str], bytes]


def file_stems(exam_id: str, holders: Iterable[str]) -> dict[str, str]:
    """A name for each holder that is safe on any system,
    and distinct even where case is ignored.
    """
    encoding = sys.getfilesystemencoding()
    names = {holder: holder.encode(encoding, "replace").decode(encoding) for holder in holders}
    safe = {k: re.sub(r"[^\w.@+-]|\.(?=\.|$)", "_", name)[:60] for k, name in names.items()}
    counts = Counter(name.casefold() for name in safe.values())
    return {
        holder: f"{exam_id}-{name}"
        + (
            ""
            if name == holder and counts[name.casefold()] == 1
            else f"-{hashlib.sha256(holder.encode()).hexdigest()[:6]}"
        )
        for holder, name in safe.items()
    }


def support_files(paper: ExamPaper, stem: str, with_plots: bool) -> dict[str, bytes]:
    files = {}
    for number, item in enumerate(paper.items, 1):
        if item.columns:
            files[f"{stem}-{number}.csv"] = data_csv(item).encode()
        if with_plots and item.plots:
            from grader.render.plots import png

            files |= {f"{stem}-{number}-{name}.png": png(plot) for name, plot in item.plots.items()}
    return files


def sheet(
    exam: Exam, paper: ExamPaper, key: ExamKey | None, student: Student | None, stem: str
) -> bytes:
    fields = {
        "Title": exam.spec.title,
        "Student": student.id if student else "",
        "Name": student.name if student else "",
    }
    if due := exam.spec.due_for(student.id if student else ""):
        fields["Due"] = exam.spec.local(due)
    instructions = (
        exam.spec.instructions + "\n\nType your student id after 'Student:' above." * exam.lettered
    )
    return graded_sheet(
        paper, fields, instructions.strip(), stem, key.answers if key else {}
    ).encode()


def _typeset(convert: Callable[[Document], bytes]) -> Writer:
    def write(
        exam: Exam, paper: ExamPaper, key: ExamKey | None, student: Student | None, stem: str
    ) -> bytes:
        return convert(
            key_document(exam, paper, key, student)
            if key
            else paper_document(exam, paper, student, stem)
        )

    return write


@contextmanager
def writer_for(form: str, paper_size: str) -> Iterator[tuple[str, Writer]]:
    """The file extension and the writer of a format."""
    if form == "sheet":
        yield "txt", sheet
    elif form == "html":
        from grader.render.html import to_html

        yield "html", _typeset(lambda document: to_html(document).encode())
    else:
        from grader.render.pdf import Typesetter

        with Typesetter(paper_size) as typesetter:
            yield "pdf", _typeset(typesetter.pdf)


def write_exam(
    planned: Freeze, outputs: Outputs, out: Path, extension: str, write: Writer, track: Tracker
) -> None:
    exam, holders = planned.exam, planned.holders
    students, stems = Roster.load(exam.course.database).students, file_stems(exam.id, holders)
    outputs.folder(out / "papers")
    outputs.folder(out / "keys", mode=0o700)
    drafts = {}
    # Papers and keys do not alternate, since Typst reuses the layout of its last few documents.
    for folder, is_earlier in [
        ("papers", earlier_paper(extension)),
        ("keys", earlier_key(extension)),
    ]:
        for holder in track(holders, f"Writing {folder}"):
            paper, stem = planned.paper(holder), stems[holder]
            key = planned.key(paper) if folder == "keys" else None
            student = None if exam.lettered else students[holder]
            content = write(exam, paper, key, student, stem)
            path = out / folder / f"{stem}.{extension}"
            drafts[folder, holder] = outputs.write(path, content, is_earlier)
            if key is None and extension != "ipynb":
                _write_support(paper, stem, outputs, out, for_sheet=extension == "txt")
    if extension == "pdf":
        from grader.render.pdf import join_for_printing

        name = f"print-all-{exam.id}.pdf"
        with outputs.open(out / "papers" / name, named(name)) as pile:
            join_for_printing((drafts["papers", holder] for holder in holders), pile)


def _write_support(
    paper: ExamPaper, stem: str, outputs: Outputs, out: Path, for_sheet: bool
) -> None:
    """A sheet's key is the sheet filled in, and so needs the same files beside it."""
    for name, content in support_files(paper, stem, with_plots=for_sheet).items():
        for folder in ("papers", "keys") if for_sheet else ("papers",):
            outputs.write(out / folder / name, content, named(name))
