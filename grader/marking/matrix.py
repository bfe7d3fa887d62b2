"""The matrix kind."""

from dataclasses import dataclass
from typing import Literal

from grader.marking.authoring import Kind, Scene
from grader.marking.numeric import Entries, NumericQuestion, NumericRule, written
from grader.marking.numeric_part import NumericPart
from grader.marking.reading.arrays import Grid, plain_grid, read_grid
from grader.marking.reading.cleaning import clean
from grader.marking.records import Question
from grader.marking.vector import entries_off


@dataclass(frozen=True, kw_only=True)
class MatrixQuestion(NumericQuestion):
    kind = "matrix"
    multiline = True
    answer_lines = 4

    @property
    def how(self) -> str:
        return "Type one row a line, or all on one line as [1 2; 3 4]."

    def read(self, text: str) -> Grid:
        return plain_grid(text) or read_grid(clean(text), flat=False)

    def echo(self, reading: Grid) -> str:
        rows = [", ".join(written(entry, 10) for entry in row) for row in reading]
        return f"[{'; '.join(rows)}]"


@dataclass(frozen=True, kw_only=True)
class MatrixRule(NumericRule):
    def diagnose(self, entries: Entries, hits: list[bool]) -> str:
        n_rows, n_columns = self.shape
        turned = [entry for j in range(n_columns) for entry in entries[j::n_columns]]
        if n_rows == n_columns and self.accepts(turned):
            return "This is the transpose of the right matrix."
        off = [divmod(position, n_columns) for position, hit in enumerate(hits) if not hit]
        return entries_off([f"(row {i + 1}, column {j + 1})" for i, j in off], len(hits))


class MatrixPart(NumericPart):
    rule_type = MatrixRule
    dimensions = 2

    kind: Literal["matrix"]

    def build(self, scene: Scene) -> tuple[Question, NumericRule]:
        rule = self.build_rule(scene)
        return MatrixQuestion(**self.asked(scene)), rule


KIND = Kind(MatrixPart, MatrixQuestion, MatrixRule)
