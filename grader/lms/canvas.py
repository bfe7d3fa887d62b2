"""A Canvas quiz as a QTI 1.2 zip."""

import io
from collections.abc import Iterable
from itertools import count
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from grader.course.exam_file import ExamFile
from grader.lms.canvas_items import CanvasItem, groups, is_zero
from grader.lms.fields import Blank, Choices, Essay
from grader.lms.source import Source, add, inline_html, lms_html, xml_bytes
from grader.marking.records import escape
from grader.render.document import Text
from grader.render.paper_blocks import earlier_parts, prompt_blocks

_FILES = "%24IMS-CC-FILEBASE%24/"
_RESPONSE = "response1"


def canvas_zip(spec: ExamFile, sources: Iterable[Source]) -> bytes:
    name, folder, numbers = f"quiz-{spec.id}", f"{spec.id}-files/", count(1)
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    top = add(
        add(root, "assessment", ident=name, title=spec.title), "section", ident="root_section"
    )
    files, total = dict[str, bytes](), 0.0
    for source in sources:
        for group in groups(source):
            section = add(top, "section", ident=f"{name}-group-{next(numbers)}", title=group.title)
            selection = add(add(section, "selection_ordering"), "selection")
            add(selection, "selection_number", 1)
            add(add(selection, "selection_extension"), "points_per_item", f"{group.points:.6g}")
            total += group.points
            for item in group.items:
                _item(
                    add(
                        section,
                        "item",
                        ident=f"{name}-item-{next(numbers)}-v{item.variant.index}",
                        title=group.title,
                    ),
                    item,
                    group.points,
                    _FILES + folder,
                )
                files |= {folder + file: content for file, content in item.variant.files.items()}
    output = io.BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        archive.writestr("imsmanifest.xml", xml_bytes(_manifest(name, files)))
        archive.writestr(f"{name}/{name}.xml", xml_bytes(root))
        archive.writestr(f"{name}/assessment_meta.xml", xml_bytes(_meta(name, spec, total)))
        for path, content in files.items():
            archive.writestr(path, content, ZIP_STORED if path.endswith(".png") else ZIP_DEFLATED)
    return output.getvalue()


def _manifest(name: str, files: Iterable[str]) -> Element:
    manifest = Element(
        "manifest",
        identifier=f"{name}-manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources, meta = add(manifest, "resources"), f"{name}/assessment_meta.xml"
    quiz = add(resources, "resource", identifier=name, type="imsqti_xmlv1p2")
    add(quiz, "file", href=f"{name}/{name}.xml")
    add(quiz, "dependency", identifierref=f"{name}-meta")
    kind = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    add(
        add(resources, "resource", identifier=f"{name}-meta", type=kind, href=meta),
        "file",
        href=meta,
    )
    for number, path in enumerate(files):
        add(
            add(
                resources,
                "resource",
                identifier=f"{name}-file-{number}",
                type="webcontent",
                href=path,
            ),
            "file",
            href=path,
        )
    return manifest


def _meta(name: str, spec: ExamFile, total: float) -> Element:
    quiz = Element("quiz", identifier=name, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    settings = {
        "title": spec.title,
        "description": lms_html(spec.instructions),
        "quiz_type": "assignment",
        "points_possible": f"{total:.6g}",
        "allowed_attempts": spec.attempts or 1,
        "scoring_policy": "keep_highest" if spec.counts == "best" else "keep_latest",
        "shuffle_answers": "false",
        # The feedback holds worked solutions, which classmates' variants may share.
        "hide_results": "always",
        "show_correct_answers": "false",
        "available": "false",
    }
    for tag, value in settings.items():
        add(quiz, tag, value)
    return quiz


def _material(parent: Element, html: str) -> None:
    add(add(parent, "material"), "mattext", html, texttype="text/html")


def _item(element: Element, item: CanvasItem, points: float, base: str) -> None:
    variant, asks = item.variant, item.asks
    question = next(q for q in variant.paper.parts if q.id == item.part)
    own = prompt_blocks(variant.paper, question) if item.lists_options else [Text(question.prompt)]
    if isinstance(asks, Blank) and asks.label:
        own.append(Text(f"**Give only this: {asks.label}.**"))
    elif isinstance(asks, Essay):
        own.append(Text(escape(question.how)))
    metadata, presentation = (
        add(add(element, "itemmetadata"), "qtimetadata"),
        add(element, "presentation"),
    )
    _material(
        presentation,
        variant.statement(base)
        + variant.html([*earlier_parts(variant.paper, question), *own], base),
    )
    processing = add(element, "resprocessing")
    add(
        add(processing, "outcomes"),
        "decvar",
        maxvalue="100",
        minvalue="0",
        varname="SCORE",
        vartype="Decimal",
    )
    rubric = lms_html(asks.rubric) if isinstance(asks, Essay) else ""
    add(_feedback(element, processing, "general_fb", rubric + variant.solution(base)), "other")
    if isinstance(asks, Choices):
        kind = _choices(element, presentation, processing, asks)
    else:
        kind = _typed(presentation, processing, asks)
    for label, entry in [("question_type", kind), ("points_possible", f"{points:.6g}")]:
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)


def _feedback(item: Element, processing: Element, name: str, html: str) -> Element:
    """Returns the place for the condition under which it is shown."""
    _material(add(add(item, "itemfeedback", ident=name), "flow_mat"), html)
    rule = add(processing, "respcondition", continue_="Yes")
    condition = add(rule, "conditionvar")
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=name)
    return condition


def _full_marks(processing: Element) -> Element:
    rule = add(processing, "respcondition", continue_="No")
    condition = add(rule, "conditionvar")
    add(rule, "setvar", 100, action="Set", varname="SCORE")
    return condition


def _typed(presentation: Element, processing: Element, asks: Blank | Essay) -> str:
    box = add(
        add(presentation, "response_str", ident=_RESPONSE, rcardinality="Single"), "render_fib"
    )
    add(box, "response_label", ident="answer1")
    if isinstance(asks, Essay):
        return "essay_question"
    condition = _full_marks(processing)
    if is_zero(asks):  # As a number, 0 would match any junk, so it is matched as text.
        for zero in ("0", "0.0", "0.00", "0.000", "0.0000", "0,0", "-0"):
            add(condition, "varequal", zero, respident=_RESPONSE)
        return "short_answer_question"
    # Canvas gives every numeric condition full credit, so no mistake's value is written.
    box.set("fibtype", "Decimal")
    either = add(condition, "or")
    add(either, "varequal", f"{asks.key:.4f}", respident=_RESPONSE)
    both = add(either, "and")
    add(both, "vargte", f"{asks.key - asks.margin:.4f}", respident=_RESPONSE)
    add(both, "varlte", f"{asks.key + asks.margin:.4f}", respident=_RESPONSE)
    return "numerical_question"


def _choices(item: Element, presentation: Element, processing: Element, asks: Choices) -> str:
    response = add(
        presentation,
        "response_lid",
        ident=_RESPONSE,
        rcardinality="Multiple" if asks.several else "Single",
    )
    rendered, numbered = add(response, "render_choice"), list(enumerate(asks.alternatives, 1001))
    for number, alternative in numbered:
        _material(add(rendered, "response_label", ident=str(number)), inline_html(alternative.text))
        if alternative.feedback:
            shown = _feedback(item, processing, f"{number}_fb", lms_html(alternative.feedback))
            add(shown, "varequal", number, respident=_RESPONSE)
    condition = add(_full_marks(processing), "and") if asks.several else _full_marks(processing)
    for number, alternative in numbered:
        if alternative.is_right or asks.several:
            add(
                condition if alternative.is_right else add(condition, "not"),
                "varequal",
                number,
                respident=_RESPONSE,
            )
    return "multiple_answers_question" if asks.several else "multiple_choice_question"
