"""The fields by which a part declares its symbols."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from pydantic import Field

from grader.errors import ExpressionError
from grader.marking.authoring import Part, Scene
from grader.marking.proof.evaluate.matrices import CannotJudge, Undefined
from grader.marking.proof.symbols import Declarations


class SymbolicPart(Part):
    symbols: str | None = Field(None, description="A set of symbols from bank.yaml.")
    declare: dict[str, str] = Field({}, description="Further symbols, drawn or defined.")

    def declarations(self, scene: Scene) -> Declarations:
        return tuple((scene.symbols(self.symbols) | self.declare).items())


@contextmanager
def evaluating(formula: str) -> Iterator[None]:
    """Makes an author's expression that has no value into an error at that expression."""
    try:
        with np.errstate(all="ignore"):
            yield
    except (Undefined, CannotJudge, np.linalg.LinAlgError) as error:
        raise ExpressionError(f"{error}.", formula) from error
