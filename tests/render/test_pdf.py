import io
import json
import re

import pypdf
import pytest
import typst

from grader.marking.records import Plot
from grader.render.document import Document, Heading, Item, Literal, Notes, Text
from grader.render.maths import to_mathml
from grader.render.pdf import Typesetter
from grader.render.typst_maths import maths, width_at_most


@pytest.fixture(scope="module")
def typesetter():
    with Typesetter() as typesetter:
        yield typesetter


def page_of(typesetter, *blocks):
    return pypdf.PdfReader(io.BytesIO(typesetter.pdf(Document("", "", {}, list(blocks))))).pages[0]


def test_no_formula_of_the_bank_is_wider_than_its_bound(bank):
    variants = [bank.variant(name, 0) for name in bank.ids()]
    texts = "\n".join(f"{variant.paper.statement}\n{variant.solution}" for variant in variants)
    formulas = [*re.findall(r"\$\$(.*?)\$\$", texts, re.S), "WWWW", r"\sum\sum\sum", "a=b=c=d"]
    trees = [to_mathml(latex.strip(), True) for latex in formulas]
    widths = ", ".join(f"measure($ {maths(tree)} $).width / 10pt" for tree in trees)
    source = f"#set text(10pt)\n#context [#metadata(({widths}))<widths>]".encode()
    measured = json.loads(typst.query(source, "<widths>", field="value", one=True))
    assert len(measured) > 100
    pairs = zip(formulas, trees, measured, strict=True)
    assert [latex for latex, tree, ems in pairs if ems > width_at_most(tree)] == []


@pytest.mark.parametrize("terms", [4, 8, 12, 30])
@pytest.mark.parametrize("number", ["1.25", "1234567.891234"])
@pytest.mark.parametrize("form", [lambda t: Text(f"$${t}$$"), lambda t: Text(f"    {t}"), Literal])
def test_a_long_line_is_shrunk_to_stay_whole_inside_the_margin(typesetter, form, number, terms):
    block = Item("(a)", [form(" + ".join([number] * terms) + " = 9")], "1 point")
    places = []

    def note(text, page, own, *_):
        if "+" in text or "=" in text:
            places.append((own[4] * page[0] + page[4], own[5] * page[3] + page[5]))

    text = page_of(typesetter, block).extract_text(visitor_text=note)
    assert text.replace(" ", "").count(f"{number}+") == terms - 1
    across, up = zip(*places, strict=True)
    assert 62 < min(across) <= max(across) < 482
    assert max(up) - min(up) < 1


def test_a_question_starts_on_the_page_of_its_plot(typesetter):
    plot = Plot("", "", "Dose", "Yield", (1, 2), (3, 4))
    question = [Heading("Question"), Text("A story.\n\n![](p)", {"p": plot})]
    for lines in range(20, 40, 2):
        document = Document("", "", {}, [Text("Filler.\n\n" * lines), *question])
        pages = pypdf.PdfReader(io.BytesIO(typesetter.pdf(document))).pages
        [text] = [text for page in pages if "Question" in (text := page.extract_text())]
        assert "Dose" in text


def test_notes_stay_text_with_one_on_each_line(typesetter):
    lines = ['#import "x" $y$ ]', "*a* _b_ \\n"]
    text = page_of(typesetter, Notes(lines)).extract_text()
    assert "\n".join(f"• {line}" for line in lines) in text


def test_a_table_keeps_the_signs_of_its_own_numbers(typesetter):
    for cells in (["-1.5", "2", "-30"], ["1.5", "-2", "30"]):
        table = "| a | b | c |\n|--:|--:|--:|\n" + f"| {' | '.join(cells)} |"
        assert " ".join(cells) in page_of(typesetter, Text(table)).extract_text()
