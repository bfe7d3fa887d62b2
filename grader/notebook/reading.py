"""Taking a student's answers from a saved notebook, without running any of it."""

import ast
import hashlib
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from grader.course.exam_paper import ExamPaper
from grader.errors import QuizError
from grader.files import decode
from grader.marking.marker import as_text

if TYPE_CHECKING:
    from grader.course.hand_ins import HandIn

#: The media type of the output in which a run records a value.
RECORD = "application/vnd.regression-quiz+json"
MAX_CELLS = 3000
MAX_CELL_LENGTH = 100_000

Cell = dict[str, Any]

_HEADING = re.compile(r"\s*[#*_ ]*Answer (\d+[a-z]+|\d+\.\w+)[*_:. ]*(?:\n|$)", re.I)
_CALL = re.compile(r"""^[^#\n]*\banswer\(\s*["']([\w.-]+)["']""", re.M)
#: The cell as it is handed out, filled in plainly. Parsing it as Python takes five times as long.
_PLAIN_CALL = re.compile(
    r"""paper\.answer\("(?P<label>\w+)",[ ]
        (?: (["'])(?P<quoted>[ -!#-&(-\[\]-~]{0,200})\2 | (?P<numbers>[-0-9.,\[\] ]{1,200}) )\)""",
    re.X,
)
_MAGIC = re.compile(r"^[%!].*", re.M)
_ARITHMETIC = (
    ast.BinOp,
    ast.UnaryOp,
    ast.Add,
    ast.Sub,
    ast.Mult,
    ast.Div,
    ast.Pow,
    ast.USub,
    ast.UAdd,
)


def fingerprint(source: str) -> str:
    return hashlib.sha256(source.strip().encode(errors="replace")).hexdigest()[:8]


def source_of(cell: Cell) -> str:
    source = cell.get("source", "")
    return source if isinstance(source, str) else "".join(source)


def labels_in(source: str) -> list[str]:
    return _CALL.findall(source)


def prose_answers(cells: list[Cell]) -> Iterator[tuple[str, str]]:
    """Cells that are known by their heading or their metadata, whatever their type has become."""
    for cell in cells:
        source = source_of(cell)
        heading = _HEADING.match(source)
        label = (
            heading[1].lower()
            if heading
            else cell.get("metadata", {}).get("quiz", {}).get("answer")
        )
        if isinstance(label, str) and not _CALL.search(source):
            yield (
                label,
                re.sub(
                    r"^```.*\n?", "", source[heading.end() if heading else 0 :], flags=re.M
                ).strip("\n"),
            )


def _parsed(source: str) -> ast.Module | None:
    try:
        return ast.parse(_MAGIC.sub("", source)) if len(source) <= MAX_CELL_LENGTH else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _literal(node: ast.expr) -> str | None:
    """The text of a value that needs no kernel: a constant, plain arithmetic, or an array of
    them.
    """
    if (
        isinstance(node, ast.Call)
        and ast.unparse(node.func) in ("np.array", "numpy.array")
        and len(node.args) == 1
        and not node.keywords
    ):
        return _literal(node.args[0])
    if isinstance(node, ast.Constant):
        return as_text(node.value)
    if isinstance(node, ast.List | ast.Tuple):
        items = [_literal(item) for item in node.elts]
        return None if None in items else f"[{', '.join(map(str, items))}]"
    parts = list(ast.walk(node))
    is_number = [isinstance(p, ast.Constant) and type(p.value) in (int, float) for p in parts]
    is_plain = len(parts) < 300 and all(
        n or isinstance(p, _ARITHMETIC) for n, p in zip(is_number, parts, strict=True)
    )
    return ast.unparse(node) if is_plain else None


def _literal_answers(tree: ast.Module) -> Iterator[tuple[str, str]]:
    for statement in tree.body:
        call = statement.value if isinstance(statement, ast.Expr) else None
        if (
            isinstance(call, ast.Call)
            and getattr(call.func, "attr", "") == "answer"
            and len(call.args) == 2
        ):
            label, text = getattr(call.args[0], "value", None), _literal(call.args[1])
            if isinstance(label, str) and text is not None:
                yield label, text


def _literals(source: str) -> dict[str, str] | None:
    """By label. None if the source is not Python."""
    if found := _PLAIN_CALL.fullmatch(source):
        label, quoted, numbers = found.group("label", "quoted", "numbers")
        with suppress(ValueError):
            return {label: as_text(json.loads(numbers) if numbers else quoted)}
    tree = _parsed(source)
    return dict(_literal_answers(tree)) if tree else None


def records(cell: Cell) -> list[dict[str, str]]:
    found = (output.get("data", {}).get(RECORD) for output in cell.get("outputs", []))
    fields = ("label", "text", "paper", "ran")
    return [
        r
        for r in found
        if isinstance(r, dict) and all(isinstance(r.get(name), str) for name in fields)
    ]


@dataclass
class Answers:
    #: Each label with every different answer that the notebook gives for it.
    texts: dict[str, list[str]] = field(default_factory=dict)
    #: The labels whose values only a run can give, with the reason.
    stale: dict[str, str] = field(default_factory=dict)
    #: Why a run gave no value, by label.
    failed: dict[str, str] = field(default_factory=dict)
    #: The ids of the papers that the student's run used.
    papers: list[str] = field(default_factory=list)

    def add(self, label: str, text: str) -> None:
        if text.strip() and text not in self.texts.setdefault(label, []):
            self.texts[label].append(text)

    def on(self, paper: ExamPaper, doubts: dict[str, str]) -> dict[str, str]:
        """The answers by part. Whatever a person must look at is added to `doubts`."""
        paper, found = paper.in_listed_order(), dict[str, list[str]]()
        for label, texts in self.texts.items():
            if slot := paper.slot_named(label):
                found[slot.name] = [*dict.fromkeys([*found.get(slot.name, []), *texts])]
        for label, reason in self.stale.items():
            if slot := paper.slot_named(label):
                doubts[slot.name] = f"The value of {label} is not known: {reason}."
        for label, reason in self.failed.items():
            if (slot := paper.slot_named(label)) and not found.get(slot.name):
                doubts[f"{slot.name}:failed"] = (
                    f"Running the notebook gave no value for {label}: {reason}."
                )
        for name, texts in found.items():
            if len(texts) > 1:
                doubts[name] = (
                    "The notebook gives different answers: "
                    f"{' and '.join(text[:60] for text in texts[:3])}."
                )
        if others := set(self.papers) - {paper.id}:
            doubts["identity"] = (
                f"The notebook was run with paper {min(others)[:20]}, which is not the "
                "student's own."
            )
        return {name: texts[-1] for name, texts in found.items() if texts}


def read_answers(cells: list[Cell]) -> Answers:
    # Parsing warns of such things as a stray backslash in a student's string.
    with warnings.catch_warnings(action="ignore"):
        return _answers(cells)


def _answers(cells: list[Cell]) -> Answers:
    answers = Answers()
    for label, text in prose_answers(cells):
        answers.add(label, text)
    for position, cell in enumerate(cells):
        source = source_of(cell)
        if "answer(" not in source:
            continue
        literals = _literals(source)
        is_code = literals is not None or cell.get("cell_type") == "code"
        recorded = {record["label"]: record for record in records(cell)}
        answers.papers += [record["paper"] for record in recorded.values()]
        labels = [*(literals or ()), *(labels_in(source) if is_code else ()), *recorded]
        for label in dict.fromkeys(labels):
            if literals and label in literals:
                answers.add(label, literals[label])
            elif label not in recorded:
                answers.stale[label] = "its cell was not run, or failed"
            elif reason := _staleness(recorded[label]["ran"].split(), source, cells[:position]):
                answers.stale[label] = reason
            else:
                answers.add(label, recorded[label]["text"])
    return answers


def _staleness(ran: list[str], source: str, above: list[Cell]) -> str:
    """`ran` are the cells that had been run when a value was recorded, latest first."""
    if ran[:1] != [fingerprint(source)]:
        return "its cell was edited after its last run"
    needed = _names(source)[0]
    for cell in reversed(above):
        uses, sets = (
            _names(source_of(cell))
            if cell.get("cell_type") == "code"
            else (frozenset(), frozenset())
        )
        if sets & needed:
            if fingerprint(source_of(cell)) not in ran:
                return "a cell that it depends on was edited after it ran"
            needed |= uses
    return ""


@lru_cache(maxsize=4096)
def _names(source: str) -> tuple[frozenset[str], frozenset[str]]:
    """The names that a cell uses, and those that it may change."""
    uses, sets = set[str](), set[str]()
    for node in ast.walk(_parsed(source) or ast.Module([], [])):
        if isinstance(node, ast.Name):
            (uses if isinstance(node.ctx, ast.Load) else sets).add(node.id)
        elif isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
            sets.add(getattr(node.value, "id", ""))
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            sets.add(node.name)
    return frozenset(uses), frozenset(sets)


def read_notebook_file(data: bytes, name: str) -> "HandIn":
    from grader.course.hand_ins import HandIn

    try:
        notebook = json.loads(decode(data))
        cells, about = notebook["cells"], notebook.get("metadata", {}).get("quiz", {})
        if len(cells) > MAX_CELLS:
            raise QuizError(f"it has more than {MAX_CELLS:,} cells.")
        answers, exam, paper = (
            read_answers(cells),
            str(about.get("exam", "")),
            str(about.get("paper", "")),
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise QuizError("it is not a notebook that can be opened.") from error
    if not (exam or answers.texts or answers.stale):
        raise QuizError("it is a notebook with no answer cells.")
    doubts: dict[str, str] = {}
    hand_in = HandIn(name, lambda own: answers.on(own, doubts), paper, exam, doubts=doubts)
    hand_in.fallback_paper_id = answers.papers[-1] if answers.papers else ""
    return hand_in
