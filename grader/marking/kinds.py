"""The register of answer kinds. Each is a module that defines KIND, imported when first needed."""

from importlib import import_module
from typing import Any

from grader.errors import QuizError, UnreadableAnswer, suggestion
from grader.marking.authoring import Kind
from grader.marking.marker import as_text, read

KIND_NAMES = (
    "number",
    "vector",
    "matrix",
    "interval",
    "boolean",
    "choice",
    "formula",
    "derivation",
    "order",
    "essay",
)


def kind_named(name: str) -> Kind:
    if name not in KIND_NAMES:
        hint = suggestion(name, KIND_NAMES) or f" The kinds are {', '.join(KIND_NAMES)}."
        raise QuizError(f"{name!r} is not a kind of answer.{hint}")
    kind: Kind = import_module(f"grader.marking.{name}").KIND
    return kind


def read_answer(answer: object, kind: str) -> Any:
    """What an answer of some kind means, apart from any exercise. Raises UnreadableAnswer."""
    text = as_text(answer)
    if not text:
        raise UnreadableAnswer("the answer is empty.")
    return read(kind_named(kind).question(id="answer", prompt="", points=1), text)
