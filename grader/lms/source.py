"""The variants of one exercise for an export, and their blocks as an LMS's HTML."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

from grader.bank.variant import Variant
from grader.course.course import Course
from grader.course.exam_paper import scaled
from grader.errors import QuizError
from grader.lms.fields import Essay, Field, Numbers, field_of
from grader.marking.numeric import NumericRule
from grader.marking.records import Paper
from grader.render.document import Block, Item, Text
from grader.render.html import converter, with_images
from grader.render.paper_blocks import statement_blocks
from grader.render.paper_text import data_csv

#: How many variants may be tried for each that is wanted.
TRIES = 60

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _mathjax(latex: str, display: bool) -> str:
    text = html.escape(" ".join(latex.split()), quote=False)
    return rf"\[{text}\]" if display else rf"\({text}\)"


_converted = converter(_mathjax)


def lms_html(markdown: str) -> str:
    """An LMS loads no style sheet of ours, so a table carries its own."""
    text = _converted(markdown).strip()
    return text.replace(
        "<table>", '<table border="1" cellpadding="5" style="border-collapse: collapse">'
    )


def inline_html(markdown: str) -> str:
    text = lms_html(markdown)
    return (
        text[3:-4]
        if text.startswith("<p>") and text.count("<p>") == 1 and text.endswith("</p>")
        else text
    )


def add(
    parent: ElementTree.Element, tag: str, text: object = None, /, **attributes: str
) -> ElementTree.Element:
    element = ElementTree.SubElement(
        parent, tag, {k.rstrip("_"): _NOT_XML.sub("", v) for k, v in attributes.items()}
    )
    element.text = None if text is None else _NOT_XML.sub("", str(text))
    return element


def xml_bytes(root: ElementTree.Element) -> bytes:
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)


@dataclass
class Exported:
    """One variant, with its points as the exam sets them."""

    index: int
    variant: Variant
    paper: Paper
    fields: dict[str, Field]
    #: The plots and data that its HTML has linked to so far, by file name.
    files: dict[str, bytes] = field(default_factory=dict)

    def html(self, blocks: list[Block], base: str) -> str:
        """`base` is the LMS's prefix for a link to a file."""
        pieces = []
        for block in blocks:
            if isinstance(block, Item):
                pieces.append(
                    self.html(block.blocks, base).replace(
                        "<p>", f"<p><b>{html.escape(block.label)}</b> ", 1
                    )
                )
            elif isinstance(block, Text):
                pieces.append(
                    with_images(lms_html(block.markdown), lambda name: self._plot(name, base))
                )
        return "\n".join(pieces)

    def _plot(self, name: str, base: str) -> str | None:
        from grader.render.plots import png

        if name not in self.paper.plots:
            return None
        # A plot's own name could hint at the answer.
        file = f"{self.paper.id}-{self.index}-{list(self.paper.plots).index(name) + 1}.png"
        if file not in self.files:
            self.files[file] = png(self.paper.plots[name])
        return base + file

    def statement(self, base: str) -> str:
        text = self.html(statement_blocks(self.paper), base)
        if self.paper.needs_file:
            file = f"{self.paper.id}-{self.index}.csv"
            if file not in self.files:
                self.files[file] = data_csv(self.paper).encode()
            text += f'\n<p>Download the data: <a href="{base}{file}">{file}</a></p>'
        return text

    def solution(self, base: str) -> str:
        return self.html([Text(self.variant.solution)], base)


class Source:
    """Draws from the course's secret, so that no practice seed gives these variants."""

    def __init__(
        self, course: Course, exam_id: str, exercise: str, points: float, wanted: int
    ) -> None:
        self.course, self.exam_id, self.id, self.points, self.wanted = (
            course,
            exam_id,
            exercise,
            points,
            wanted,
        )
        self._drawn: list[Exported] = []
        #: What the exercise loses in the export.
        self.losses: dict[str, None] = {}
        first = self.first = next(iter(self))
        if any(
            isinstance(r, NumericRule) and r.follow_through
            for r in first.variant.key.rules.values()
        ):
            self.lose("follow-through")
        for question in first.paper.parts:
            own = first.fields[question.id]
            if isinstance(own, Essay) and question.kind != "essay":
                self.lose(f"automatic marking of {question.id}, now an essay")
            elif isinstance(own, Numbers) and len(own.blanks) > 1:
                self.lose(f"{question.id} as one answer, now marked number by number")

    def lose(self, what: str) -> None:
        self.losses[what] = None

    def __iter__(self) -> Iterator[Exported]:
        for index in range(TRIES * (self.wanted + 2)):
            if index == len(self._drawn):
                variant = self.course.bank.variant(
                    self.id, self.course.seed(self.exam_id, index, self.id)
                )
                paper = scaled(variant.paper, self.points)
                fields = {q.id: field_of(variant.key.rules[q.id], q) for q in paper.parts}
                self._drawn.append(Exported(index + 1, variant, paper, fields))
            yield self._drawn[index]

    def too_few(self, system: str, found: int) -> QuizError:
        return QuizError(
            f"{self.id} cannot be exported: only {found} of {len(self._drawn)} variants stay "
            f"fair under {system}'s rules, because a named mistake would be accepted. "
            "Leave it out, or widen the gap in the exercise."
        )
