"""The schema of an exercise file, and its publication as JSON Schema for editors."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field
from pydantic.json_schema import models_json_schema

from grader.bank.plots import PlotFields
from grader.bank.settings import BankSettings, Digits, Heading, Id, MistakeEntry
from grader.marking.authoring import Explanation, FormulaText, Prompt, UncheckedFormula
from grader.marking.kinds import KIND_NAMES, kind_named
from grader.yaml_file import Schema

Name = Annotated[str, Field(pattern=r"^[^\W\d]\w{0,39}$")]


class Twins(Schema):
    """A statement and its opposite. A variant shows at most one of the two."""

    claim: Prompt
    twin: Prompt
    holds: FormulaText = Field("true", description="When the claim, and not its twin, is true.")
    why: Explanation


class Definitions(Schema):
    """The fields that define names, which are checked before the fields that use them."""

    model_config = ConfigDict(extra="ignore")

    settings: tuple[dict[Name, str], ...] = Field((), description="A variant takes one of these.")
    draw: dict[Name, UncheckedFormula] = Field({})
    steps: dict[Name, UncheckedFormula] = Field({}, description="The route by hand, in order.")
    routes: dict[str, dict[Name, UncheckedFormula]] = Field(
        {}, description="Other honest routes, each as the steps that it does differently."
    )
    mistakes: dict[Id, MistakeEntry] = Field({})
    plots: dict[Name, Any] = Field({})


class ExerciseFile(Definitions, Heading):
    model_config = ConfigDict(extra="forbid")

    digits: Digits | None = Field(None, description="Significant digits that a student keeps.")
    working_digits: Digits | None = Field(
        None, description="What the paper asks students to keep, if a taught route needs more."
    )
    keep: tuple[Name, ...] = Field((), description="Drawn names that a redraw leaves alone.")
    require: tuple[FormulaText, ...] = ()
    plots: dict[Name, PlotFields] = Field({}, description="Shown where the text has {{ name }}.")
    statement: Prompt
    dataset: tuple[Name, ...] = Field((), description="Drawn columns that come as a data file.")
    statements: tuple[Twins, ...] = Field((), description="The pool for true/false parts.")


def json_schemas() -> dict[str, dict[str, Any]]:
    """By file name. An editor parses YAML with types, so a formula may be a number or a list."""
    models: list[type[Schema]] = [ExerciseFile, *(kind_named(name).part for name in KIND_NAMES)]
    references, whole = models_json_schema([(model, "validation") for model in models])
    definitions = whole["$defs"]
    exercise = definitions.pop("ExerciseFile")
    exercise["properties"]["parts"]["items"] = {"oneOf": list(references.values())[1:]}
    exercise["properties"]["settings"]["items"] = {"type": "object"}
    del definitions["PartHeading"]
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        "exercise.schema.json": dialect | exercise | {"$defs": definitions},
        "bank.schema.json": dialect | BankSettings.model_json_schema(),
    }
