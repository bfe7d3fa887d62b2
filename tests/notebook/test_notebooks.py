import json
import shutil
from pathlib import Path

import nbformat
import pytest

from grader.notebook.reading import RECORD, read_answers
from grader.notebook.staleness import fingerprint


def test_a_key_notebook_is_valid_and_earns_full_marks(course):
    course.enrol("ann", "bob")
    course.exam(
        "[ols-matrix, hat-trace, {pick: 2, topic: assumptions}, mle-guided]", "shuffle: true"
    )
    course.build(form="notebook")
    nbformat.validate(nbformat.read("out/papers/midterm-ann.ipynb", as_version=4))
    course.quiz("grade", "midterm", "out/keys")
    assert all(row["score"] == row["max_score"] for row in course.grades().values())


def test_quiz_grade_takes_recorded_values_and_sends_stale_ones_to_review(built, notebook):
    built.build(form="notebook")
    Path("in").mkdir()
    nb = notebook(shutil.copy("out/papers/midterm-ann.ipynb", "in/mine.ipynb"))
    nb.insert('answer("1a"', "import pandas as pd\nb = pd.Series(np.polyfit(q1.x, q1['y'], 1))")
    nb.answer("1a", "b[0]")
    nb.answer("1b", "b.iloc[[1]]")
    nb.answer("2b", "2 / len(q2.x)")
    nb.run()
    nb.answer("2b", "open('executed', 'w').write('!')")
    nb.save()
    built.quiz("grade", "midterm", "in")
    assert (built.scores()["ann"], built.scores("--provisional")["ann"]) == ("", "2")
    assert (
        "edited after its last run"
        in json.loads(built.quiz("review", "midterm", "--json").stdout)[0]["reason"]
    )
    assert not list(Path().rglob("executed"))


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("-1.5", "-1.5"),
        ("1/5 + 2**-1", "1 / 5 + 2 ** (-1)"),
        ("np.array([[1, -2], (3, 4/5)])", "[[1, -2], [3, 4 / 5]]"),
        ("False", "False"),
        ("'2 ± 1'", "2 ± 1"),
        ("2^3", None),
        ("x", None),
        ("true", None),
        ("[1, 2] * 2", None),
        ("0.50", "0.5"),
        (".5", "0.5"),
        ("[[1,234], [-3, 4.0]]", "[[1, 234], [-3, 4.0]]"),
        ('"A, C"', "A, C"),
        ('"a" "b"', "ab"),
        (r"'\x41'", "A"),
        ("1,5", None),
        ("012", None),
        ("[1 2]", None),
    ],
)
@pytest.mark.parametrize("label", ['"1a"', "'1a'"])
def test_which_answers_need_no_kernel(label, code, text):
    answers = read_answers([{"cell_type": "code", "source": f"paper.answer({label}, {code})"}])
    assert (answers.texts.get("1a"), list(answers.stale)) == (
        ([text], []) if text else (None, ["1a"])
    )


@pytest.mark.parametrize(
    ("unrun", "is_stale"),
    [
        ("x = 2", True),
        ("x += 2", True),
        ("del x", True),
        ("x.sort()", True),
        ("np.random.shuffle(x)", True),
        ("df.loc[0, 'y'] = 3", True),
        ("df.y[0] = 3", True),
        ("np.log(z, out=x)", True),
        ("centre.fit(z)", True),
        ("df.dropna(inplace=True)", True),
        ("from statistics import median as centre", True),
        ("z = x + 1", False),
        ("print(x, df)", False),
        ("plt.plot(x, df.y)", False),
        ("df.head()", False),
        ("x[0]", False),
        ("paper.answer('1b', 3)", False),
    ],
)
def test_a_value_is_stale_if_a_cell_that_was_not_run_could_change_it(unrun, is_stale):
    working, answer = "b = centre(x) * df.y[0]", "paper.answer('1a', b)"
    ran = f"{fingerprint(answer)} {fingerprint(working)}"
    record = {"label": "1a", "text": "7", "paper": "P", "ran": ran}
    cells = [{"cell_type": "code", "source": source} for source in (unrun, working, answer)]
    cells[-1]["outputs"] = [{"data": {RECORD: record}}]
    answers = read_answers(cells)
    assert ("1a" in answers.stale, "1a" in answers.texts) == (is_stale, not is_stale)


def test_variants_and_results_display_richly_in_any_notebook(tmp_path, notebook):
    sources = [
        "import grader\nv = grader.load_bank().variant('diagnose-residual-plot', 1)\nv",
        "v.mark({'pattern': 'Z'})",
    ]
    nbformat.write(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources))),
        tmp_path / "a.ipynb",
    )
    nb = notebook(tmp_path / "a.ipynb")
    nb.run()
    assert all(
        text in nb.shown
        for text in ["What does the plot show?", "](data:image/png", "Score: 0 of 1", "unreadable"]
    )
