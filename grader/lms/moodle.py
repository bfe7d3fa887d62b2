"""Moodle XML: a category for each exercise, with a cloze question for each variant."""

import base64
import math
import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import islice
from xml.etree.ElementTree import Element

from grader.course.exam_file import ExamFile
from grader.lms.fields import Blank, Choices, Essay, Numbers
from grader.lms.source import Exported, Source, add, inline_html, lms_html, xml_bytes
from grader.marking.records import Question, escape
from grader.render.document import Item, Text
from grader.render.paper_blocks import earlier_parts, prompt_blocks
from grader.render.paper_text import part_label

_FILES = "@@PLUGINFILE@@/"
# A box is as wide as its longest alternative, which would show how long the answer is.
_WIDTH = "%0%999999999999:0"


def moodle_xml(spec: ExamFile, sources: Iterable[Source]) -> bytes:
    quiz = Element("quiz")
    for source in sources:
        fair = (
            v for v in source if all(f.is_fair for f in v.fields.values() if isinstance(f, Numbers))
        )
        variants = list(islice(fair, source.wanted))
        if len(variants) < source.wanted:
            raise source.too_few("Moodle", len(variants))
        essays = [part for part, own in source.first.fields.items() if isinstance(own, Essay)]
        path = f"$course$/top/{spec.id}/{source.id}"
        if len(essays) < len(source.first.fields):
            _category(quiz, path)
            for variant in variants:
                _cloze(quiz, variant, source)
        # An essay cannot sit inside a cloze, and a random draw must not mix it with the clozes.
        for part in essays:
            _category(quiz, path if len(source.first.fields) == 1 else f"{path}/{part}")
            for variant in variants:
                _essay(quiz, variant, part)
    return xml_bytes(quiz)


def _category(quiz: Element, path: str) -> None:
    add(add(add(quiz, "question", type="category"), "category"), "text", path)


def _rich(question: Element, tag: str, html: str, variant: Exported) -> None:
    element = add(question, tag, format="html")
    add(element, "text", html)
    for name, content in variant.files.items():
        if _FILES + name in html:
            add(
                element,
                "file",
                base64.b64encode(content).decode(),
                name=name,
                path="/",
                encoding="base64",
            )


def _question(quiz: Element, kind: str, name: str, html: str, variant: Exported) -> Element:
    question = add(quiz, "question", type=kind)
    add(
        add(question, "name"),
        "text",
        f"{variant.paper.id} {name} {variant.index}".replace("  ", " "),
    )
    _rich(question, "questiontext", html, variant)
    _rich(question, "generalfeedback", variant.solution(_FILES), variant)
    add(question, "penalty", 0)
    return question


def _essay(quiz: Element, variant: Exported, part: str) -> None:
    asked, own = next(q for q in variant.paper.parts if q.id == part), variant.fields[part]
    assert isinstance(own, Essay)
    blocks = [*earlier_parts(variant.paper, asked), *prompt_blocks(variant.paper, asked)]
    html = variant.statement(_FILES) + variant.html(blocks, _FILES) + lms_html(escape(asked.how))
    question = _question(quiz, "essay", part, html, variant)
    add(question, "defaultgrade", f"{asked.points:g}")
    add(question, "responseformat", "editor")
    _rich(question, "graderinfo", lms_html(own.rubric), variant)


def _cloze(quiz: Element, variant: Exported, source: Source) -> None:
    asked = [q for q in variant.paper.parts if not isinstance(variant.fields[q.id], Essay)]
    counts = [
        len(own.blanks) if isinstance(own := variant.fields[q.id], Numbers) else 1 for q in asked
    ]
    # Moodle does not parse a fractional weight, and then prints the answer in the question.
    own_points = {q.id: q.points for q in variant.variant.paper.parts}
    shares = [
        Fraction(own_points[q.id]).limit_denominator(100) / count
        for q, count in zip(asked, counts, strict=True)
    ]
    scale = math.lcm(*(share.denominator for share in shares))
    points = round(sum(question.points for question in asked), 2)
    if (
        mark := sum(share * scale * count for share, count in zip(shares, counts, strict=True))
    ) != points:
        source.lose(f"its points: Moodle will show {mark}, so set the maximum mark to {points:g}")
    pieces = [_outside_blanks(variant.statement(_FILES))]
    for question, share in zip(asked, shares, strict=True):
        label = f"({part_label(variant.paper.parts.index(question))})"
        pieces.append(_outside_blanks(variant.html([Item(label, [Text(question.prompt)])], _FILES)))
        pieces.append(_inputs(variant, question, int(share * scale)))
    _question(quiz, "cloze", "", "\n".join(pieces), variant)


def _inputs(variant: Exported, question: Question, weight: int) -> str:
    own = variant.fields[question.id]
    if isinstance(own, Choices):
        return f"<p>{_choices(own, weight)}</p>"
    assert isinstance(own, Numbers)
    cells = [
        f"<td>{blank.label}{': ' * bool(blank.label)}{_numerical(blank, weight)}</td>"
        for blank in own.blanks
    ]
    rows = ["".join(cells[at : at + own.columns]) for at in range(0, len(cells), own.columns)]
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _numerical(blank: Blank, weight: int) -> str:
    # The first alternative that matches wins, so the right one comes first.
    key = _digits(blank.key)
    alternatives = [f"={key}:{(blank.margin + abs(float(key) - blank.key)) * 1.00001:.6g}"]
    for mistake, value in blank.wrong:
        near = max(blank.margin, 0.005 * abs(value) * (blank.margin > 1e-9))
        feedback = _inside_blank(inline_html(mistake.feedback))
        alternatives.append(f"%{100 * mistake.credit:.0f}%{_digits(value)}:{near:.3g}#{feedback}")
    return f"{{{weight}:NUMERICAL:{'~'.join([*alternatives, _WIDTH])}}}"


def _digits(value: float) -> str:
    """As many digits as fit the width of the box."""
    return next(text for digits in range(11, 0, -1) if len(text := f"{value:.{digits}g}") <= 12)


def _choices(own: Choices, weight: int) -> str:
    # Each wrong tick takes its share off, so that ticking everything earns nothing.
    n_wrong = sum(not alternative.is_right for alternative in own.alternatives)
    wrong = f"%-{math.ceil(100 / n_wrong)}%" if own.several else "%0%"
    alternatives = [
        ("=" if a.is_right else wrong)
        + _inside_blank(inline_html(a.text))
        + f"#{_inside_blank(inline_html(a.feedback))}" * bool(a.feedback)
        for a in own.alternatives
    ]
    # A drop-down shows no mathematics, so the options are laid out as buttons.
    kind = "MULTIRESPONSE" if own.several else "MULTICHOICE_V"
    return f"{{{weight}:{kind}:{'~'.join(alternatives)}}}"


def _inside_blank(html: str) -> str:
    """Moodle ends a blank at }, splits it at ~ and #, and then decodes entities once."""
    # It also takes a backslash before one of these for an escape, so that stays an entity.
    text = re.sub(r"\\(?=[}#]|$)", "&#92;", html).replace("&", "&amp;")
    return re.sub("[}#~]", lambda found: f"&#{ord(found[0])};", text).replace("\n", " ")


def _outside_blanks(html: str) -> str:
    """Text that looks like a blank, or like Moodle's own mark for one, must not become one."""
    return re.sub(r"\{(?=#|\d*:)", "&#123;", html)
