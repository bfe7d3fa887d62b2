"""YAML as instructors write it, read so that every error has a file, a line and a field.

Every scalar is kept as text until a schema says what it is. YAML's own guesses would read `no` as
false, `010` as 8 and `1e-3` as text.
"""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from grader.errors import AuthorError, suggestion
from grader.files import read_text

MAX_DEPTH = 20

Location = tuple[str | int, ...]


class Schema(BaseModel):
    """The base of all that instructors write in YAML. A misspelt field is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)


Model = TypeVar("Model", bound=BaseModel)

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_COLON = re.compile(r"\s*:")
_QUOTE_HINT = (
    "Text that starts with a bracket or quote, or holds ': ', needs 'single quotes' or a |."
)
_PLAIN_WORDS = {
    "missing": "this field is required.",
    "float_parsing": "this should be a number, written with a point, such as 2.5.",
    "string_type": f"this should be text. {_QUOTE_HINT}",
    "tuple_type": "this should be a list: [a, b], or one item a line after a dash.",
    "dict_type": "this should be lines of the form `name: value`.",
    "model_type": "this should be lines of the form `field: value`.",
}


class YamlFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = unicodedata.normalize("NFC", read_text(path)).replace("\u00a0", " ")
        # A file copied from a page may keep its code fence. Its lines keep their numbers.
        self.text = re.sub(r"(?s)\A(\s*)```\w*(\n.*\n)```\s*\Z", r"\1\2", text)
        self._lines: dict[Location, int] = {}
        self._scalars: dict[Location, str] = {}
        self.data = self._load()

    def _load(self) -> dict[str, Any]:
        try:
            events = (e for e in yaml.parse(self.text, _LOADER) if not _is_framing(e))
            first = next(events, None)
            data = self._node(first, events, ()) if first else None
            extra: Any = next((e for e in events if getattr(e, "value", True)), None)
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from error
        except yaml.YAMLError as error:
            raise self.error((), "this is not a text file.") from error
        if extra:
            raise AuthorError(self.path, extra.start_mark.line + 1, "", "remove the --- above.")
        if not isinstance(data, dict):
            raise self.error((), "the file should hold lines of the form `field: value`.")
        return data

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> AuthorError:
        unclosed = re.search("flow|quoted|simple key", error.context or "")
        mark = error.context_mark if unclosed else error.problem_mark
        line = mark.line if mark else 0
        source = [*self.text.split("\n"), ""][line]
        hint = "Indent with spaces, not tabs." if "\t" in source else _QUOTE_HINT
        if "escape" in (error.problem or "") or "hex" in (error.problem or ""):
            hint = "Put LaTeX in 'single quotes', which keep backslashes."
        field = _field(max(self._lines, key=self._lines.__getitem__, default=()))
        return AuthorError(self.path, line + 1, field, f"not valid YAML ({error.problem}). {hint}")

    def _node(self, event: Any, events: Iterator[Any], at: Location) -> Any:
        self._lines.setdefault(at, event.start_mark.line + 1)
        if isinstance(event, yaml.ScalarEvent):
            if event.style == '"':
                self._refuse_escapes(event, at)
            self._scalars[at] = event.value
            return event.value
        if isinstance(event, yaml.AliasEvent):
            raise self.error(at, "aliases are not supported; quote text that starts with *.")
        if len(at) >= MAX_DEPTH:
            raise self.error(at[:1], f"nested more than {MAX_DEPTH} deep.")
        children = iter(lambda: _unless_end(next(events)), None)
        if isinstance(event, yaml.SequenceStartEvent):
            return [self._node(child, events, (*at, i)) for i, child in enumerate(children)]
        mapping: dict[str, Any] = {}
        seen = set()
        key: Any
        for key in children:
            if not isinstance(key, yaml.ScalarEvent):
                raise self.error(at, f"a name is expected here. {_QUOTE_HINT}")
            self._lines[(*at, key.value)] = key.start_mark.line + 1 if key.start_mark else 1
            if key.value in seen:
                raise self.error((*at, key.value), "this name is given twice.")
            seen.add(key.value)
            # YAML reads {points: 2,5} as 2 and an empty field 5, which would go unnoticed.
            if (
                event.flow_style
                and key.end_mark
                and not _COLON.match(self.text, key.end_mark.index)
            ):
                raise self.error(
                    at,
                    f"a comma has cut off {key.value!r}. Write decimals with a point, and put "
                    "text that holds a comma in 'single quotes'.",
                )
            value = next(events)
            # `field:` with nothing after it is the same as leaving the field out.
            if not (isinstance(value, yaml.ScalarEvent) and not value.value and not value.style):
                mapping[key.value] = self._node(value, events, (*at, key.value))
        return mapping

    def _refuse_escapes(self, event: Any, at: Location) -> None:
        source = self.text[event.start_mark.index : event.end_mark.index].replace("\\\\", "")
        if found := re.search(r"\\(?![uUx])[A-Za-z]+", source):
            problem = f"in double quotes {found[0]} loses its backslash; use 'single quotes'."
            raise self.error(at, problem)

    def error(self, at: Location, problem: str) -> AuthorError:
        known = next(
            at[:end] for end in range(len(at), -1, -1) if not end or at[:end] in self._lines
        )
        return AuthorError(self.path, self._lines.get(known, 1), _field(at), problem)

    def error_in(self, excerpt: str, problem: str) -> AuthorError:
        """An error at the field that holds some formula."""
        fields = [at for at, text in self._scalars.items() if text == excerpt]
        fields = fields or [at for at in self._lines if at[-1:] == (excerpt,)]
        fields = fields or [at for at, text in self._scalars.items() if excerpt in text]
        return self._at_excerpt(self.error(fields[0] if fields else (), problem), excerpt)

    def _at_excerpt(self, error: AuthorError, excerpt: str) -> AuthorError:
        """The same error at the excerpt's own line, within a field of many lines."""
        line = line_of(excerpt, self.text, error.line)
        return AuthorError(self.path, line, error.field, error.problem)

    def validate(self, schema: type[Model], at: Location = (), context: Any = None) -> Model:
        data: Any = self.data
        for step in at:
            data = data[step]
        try:
            return schema.model_validate(data, context=context)
        except ValidationError as failure:
            # A misspelt field also shows as a missing one, and the spelling is the cause.
            first = min(failure.errors(), key=lambda found: found["type"] != "extra_forbidden")
            cause = first.get("ctx", {}).get("error")
            problem = str(cause or _PLAIN_WORDS.get(first["type"]) or f"{first['msg']}.")
            if first["type"] == "string_pattern_mismatch":
                problem = _name_rule(first["input"], first["ctx"]["pattern"])
            if first["type"] in ("too_long", "too_short"):
                problem = _length_rule(first["ctx"])
            if first["type"] == "extra_forbidden":
                hint = suggestion(str(first["loc"][-1]), _field_names(schema))
                problem = f"there is no such field.{hint}"
            error = self.error((*at, *(s for s in first["loc"] if s != "[key]")), problem)
            raise self._at_excerpt(error, getattr(cause, "formula", "")) from None


def line_of(formula: str, text: str, start: int = 1) -> int:
    """The first line from `start` on that holds a formula, as a placeholder or else bare."""
    rest, pattern = "\n".join(text.split("\n")[start - 1 :]), re.escape(formula)
    if not rest.partition("\n")[0].rstrip().endswith(f" {formula}"):
        found = re.search(rf"\{{\{{\s*{pattern}\s*\}}\}}", rest) or re.search(pattern, rest)
        start += rest.count("\n", 0, found.start() if found else 0)
    return start


def _name_rule(name: str, pattern: str) -> str:
    """Every pattern in a schema is for a name. This says what is wrong without quoting it."""
    for end in range(1, len(name) + 1):
        if not re.fullmatch(pattern, name[:end]):
            if end > 1 and re.fullmatch(pattern, name[0] + name[end - 1]):
                return f"this name is too long; the limit is {end - 1} characters."
            return f"a name cannot {'hold' if end > 1 else 'start with'} {name[end - 1]!r}."
    return "a name is needed here."


def _length_rule(limits: dict[str, Any]) -> str:
    if "max_length" in limits:
        return f"this list is too long; the limit is {limits['max_length']} entries."
    return f"this list is too short; give at least {limits['min_length']}."


def _is_framing(event: Any) -> bool:
    return type(event).__name__.startswith(("Stream", "Document"))


def _unless_end(event: Any) -> Any:
    return None if isinstance(event, yaml.CollectionEndEvent) else event


def _field(at: Location) -> str:
    return "".join(f"[{s + 1}]" if isinstance(s, int) else f".{s}" for s in at).lstrip(".")


def _field_names(schema: type[BaseModel]) -> set[str]:
    whole = schema.model_json_schema()
    return {
        n for part in [whole, *whole.get("$defs", {}).values()] for n in part.get("properties", ())
    }
