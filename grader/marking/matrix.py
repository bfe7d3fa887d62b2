"""The matrix kind."""

from dataclasses import dataclass
from typing import Literal

from grader.marking.authoring import Kind, Scene
from grader.marking.digits import written
from grader.marking.entries import EntriesRule, entries_off
from grader.marking.numeric import Entries, NumericRule
from grader.marking.numeric_part import NumericPart
from grader.marking.numeric_question import NumericQuestion
from grader.marking.reading.arrays import Grid
from grader.marking.reading.labels import Wanted
from grader.marking.reading.vectors import read_matrix
from grader.marking.records import Judgement, Question


@dataclass(frozen=True, kw_only=True)
class MatrixQuestion(NumericQuestion):
    kind = "matrix"
    multiline = True
    answer_lines = 4

    @property
    def how(self) -> str:
        return "Type one row a line, or all on one line as [1 2; 3 4]." + self.unit_advice

    def read_as_wanted(self, text: str, wanted: Wanted) -> Grid:
        return read_matrix(text, wanted)

    def echo(self, reading: Grid) -> str:
        rows = [", ".join(written(entry, 10) for entry in row) for row in reading]
        return self.with_unit(f"[{'; '.join(rows)}]")


@dataclass(frozen=True, kw_only=True)
class MatrixRule(EntriesRule):
    def diagnose(self, entries: Entries, hits: list[bool]) -> Judgement:
        credit = self.credit_for_entries(entries)
        n_rows, n_columns = self.shape
        turned = [entry for j in range(n_columns) for entry in entries[j::n_columns]]
        if n_rows == n_columns and self.accepts(turned):
            return Judgement(credit, "This is the transpose of the right matrix.")
        off = [divmod(position, n_columns) for position, hit in enumerate(hits) if not hit]
        places = [f"(row {i + 1}, column {j + 1})" for i, j in off]
        return Judgement(credit, entries_off(places, len(hits)))


class MatrixPart(NumericPart):
    rule_type = MatrixRule
    dimensions = 2

    kind: Literal["matrix"]

    def build(self, scene: Scene) -> tuple[Question, NumericRule]:
        rule = self.build_rule(scene)
        return MatrixQuestion(**self.asked(scene)), rule


KIND = Kind(MatrixPart, MatrixQuestion, MatrixRule)
