"""Readers that follow Moodle's and Canvas's own rules, and share no code with the writers."""

import base64
import html
import re
import zipfile
from dataclasses import dataclass, field
from xml.etree import ElementTree

import pytest

BLANK = re.compile(r"\{(\d*):(NUMERICAL|MULTICHOICE_V|MULTIRESPONSE):(.*?)(?<!\\)\}", re.S)
ALTERNATIVE = re.compile(r"(=|%(-?\d+)%)?(.+?)(?:(?<!&)(?<!&amp;)#(.*))?", re.S)
NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


@dataclass
class MoodleBlank:
    weight: int
    kind: str
    #: Fraction, answer and feedback.
    alternatives: list

    def match(self, typed):
        """The first alternative within its absolute tolerance wins."""
        for fraction, answer, feedback in self.alternatives:
            value, tolerance = map(float, re.fullmatch(f"({NUMBER}):({NUMBER})", answer).groups())
            if abs(typed - value) <= tolerance + 1e-14 * max(abs(value), tolerance):
                return fraction, feedback
        return 0, ""

    def ticked(self, positions):
        total = sum(fraction for fraction, _, _ in self.alternatives if fraction > 0)
        fractions = [self.alternatives[at][0] for at in positions]
        return max(sum(f / total if f > 0 else f for f in fractions), 0)


@dataclass
class MoodleQuestion:
    category: str
    kind: str
    name: str
    text: str
    element: ElementTree.Element
    blanks: list = field(default_factory=list)

    @property
    def files(self):
        return {
            f.get("name"): base64.b64decode(f.text)
            for f in self.element.iterfind("questiontext/file")
        }


def _decoded(text):
    return html.unescape(text or "").replace("\\}", "}").replace("\\#", "#")


def _moodle(path):
    questions = []
    for element in ElementTree.parse(path).getroot():
        if element.get("type") == "category":
            category = element.findtext("category/text")
            continue
        text = element.findtext("questiontext/text")
        question = MoodleQuestion(
            category,
            element.get("type"),
            element.findtext("name/text"),
            BLANK.sub("[blank]", text),
            element,
        )
        for weight, kind, body in BLANK.findall(text):
            parts = [ALTERNATIVE.fullmatch(piece).groups() for piece in body.split("~")]
            alternatives = [
                (
                    1 if mark == "=" else int(percent or 0) / 100,
                    _decoded(answer),
                    _decoded(feedback),
                )
                for mark, percent, answer, feedback in parts
            ]
            question.blanks.append(MoodleBlank(int(weight), kind, alternatives))
        questions.append(question)
    return questions


class CanvasItem:
    def __init__(self, element):
        self.element, self.text = element, element.findtext("presentation/material/mattext")
        self.kind = element.findtext(
            "itemmetadata/qtimetadata/qtimetadatafield[fieldlabel='question_type']/fieldentry"
        )
        self.options = {
            label.get("ident"): label.findtext("material/mattext")
            for label in element.iter("response_label")
        }
        self.solution = element.findtext(
            "itemfeedback[@ident='general_fb']/flow_mat/material/mattext"
        )

    def accepts(self, typed):
        """Every numeric condition gives full credit, to four decimals, and junk counts as 0."""
        if self.kind == "short_answer_question":
            return str(typed).removesuffix(".0") in [e.text for e in self.element.iter("varequal")]
        value = round(typed, 4) if isinstance(typed, float | int) else 0
        ranges = [
            (float(e.findtext("varequal")), float(e.findtext("and/varlte")))
            for e in self.element.iter("or")
        ]
        return any(abs(value - exact) <= round(upper - exact, 4) + 1e-11 for exact, upper in ranges)

    @property
    def right(self):
        [rule] = [
            rule for rule in self.element.iter("respcondition") if rule.find("setvar") is not None
        ]
        return [
            e.text
            for e in rule.findall("conditionvar/varequal")
            + rule.findall("conditionvar/and/varequal")
        ]


def _xml(content):
    root = ElementTree.fromstring(content)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _canvas(path):
    """The groups as (title, points, items), and the files that the manifest declares."""
    with zipfile.ZipFile(path) as archive:
        resources = list(_xml(archive.read("imsmanifest.xml")).iter("resource"))
        contents = {
            r.find("file").get("href"): archive.read(r.find("file").get("href")) for r in resources
        }
    [quiz] = [r.find("file").get("href") for r in resources if r.get("type") == "imsqti_xmlv1p2"]
    groups = []
    for section in _xml(contents[quiz]).iterfind("assessment/section/section"):
        assert section.findtext("selection_ordering/selection/selection_number") == "1"
        points = float(section.findtext(".//points_per_item"))
        groups.append(
            (section.get("title"), points, [CanvasItem(item) for item in section.iter("item")])
        )
    return groups, {
        r.get("href"): contents[r.get("href")] for r in resources if r.get("type") == "webcontent"
    }


@pytest.fixture
def exported(course):
    def run(system, exercises, variants=3):
        course.exam(exercises)
        result = course.quiz(
            "export", system, "midterm.yaml", "--variants", variants, "--out", "out.file"
        )
        course.said = result.stderr
        return (_moodle if system == "moodle" else _canvas)("out.file")

    return run
