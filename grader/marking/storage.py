"""Papers and keys as JSON data, so that they can be frozen and read back with no bank.

The field names of the records are the stored format: a change to one needs a migration.
"""

from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from grader.marking.kinds import kind_named
from grader.marking.records import Key, Paper, Question

_adapter: Any = cache(TypeAdapter)


def dump_question(question: Question) -> dict[str, Any]:
    return {"kind": question.kind} | _adapter(type(question)).dump_python(question, mode="json")


def load_question(data: dict[str, Any]) -> Question:
    return _adapter(kind_named(data["kind"]).question).validate_python(data)


def dump_paper(paper: Paper) -> dict[str, Any]:
    bare = _adapter(Paper).dump_python(replace(paper, parts=()), mode="json")
    return bare | {"parts": [dump_question(question) for question in paper.parts]}


def load_paper(data: dict[str, Any]) -> Paper:
    bare = _adapter(Paper).validate_python(data | {"parts": []})
    return replace(bare, parts=tuple(map(load_question, data["parts"])))


def dump_key(key: Key) -> dict[str, Any]:
    return {
        part: _adapter(type(rule)).dump_python(rule, mode="json")
        for part, rule in key.rules.items()
    }


def load_key(data: dict[str, Any], paper: Paper) -> Key:
    return Key(
        {q.id: _adapter(kind_named(q.kind).rule).validate_python(data[q.id]) for q in paper.parts}
    )
