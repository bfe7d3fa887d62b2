"""A bank: a folder of exercises, each read only when it is asked for."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from grader.bank.settings import ID_PATTERN, BankSettings, Heading, Notation
from grader.errors import AuthorError, QuizError, suggestion
from grader.yaml_file import YamlFile

if TYPE_CHECKING:
    from grader.bank.exercise import Exercise
    from grader.bank.variant import Variant


def built_in_bank() -> Path:
    """The bank.yaml that the wheel carries or, in an editable install, the checkout's."""
    package = Path(__file__).resolve().parents[1]
    shipped = package / "_bank" / "bank.yaml"
    return shipped if shipped.exists() else package.parent / "bank.yaml"


@dataclass(frozen=True)
class Entry:
    id: str
    topic: str
    heading: Heading


class Bank:
    def __init__(
        self,
        path: Path,
        notation: Notation | None = None,
        under: "Bank | None" = None,
        two_digit_credit: float | None = None,
    ) -> None:
        """`under` is a bank whose exercises this one adds to, or replaces."""
        self.path, self.folder, self._under = path, path.parent, under
        self.settings = YamlFile(path).validate(BankSettings)
        self.notation = notation or self.settings.defaults.notation
        self._overrides: dict[str, object] = {"notation": self.notation}
        if two_digit_credit is not None:
            self._overrides["two_digit_credit"] = two_digit_credit
        self._exercises: dict[str, Exercise] = {}

    @cached_property
    def _shared(self) -> BankSettings:
        """What exercises share: this bank's mistakes and symbols, over the built-in ones."""
        own = self.settings
        base = own if self.path == built_in_bank() else _built_in_settings()
        return own.model_copy(
            update={
                "defaults": own.defaults.model_copy(update=self._overrides),
                "mistakes": base.mistakes | own.mistakes,
                "symbols": base.symbols | own.symbols,
            }
        )

    @cached_property
    def _paths(self) -> dict[str, Path]:
        paths: dict[str, Path] = {}
        for path in sorted((self.folder / "exercises").glob("**/[!.]*.[yY]*[mM][lL]")):
            if path.parent.parent != self.folder / "exercises":
                raise AuthorError(path, 1, "", "an exercise belongs in exercises/<topic>/.")
            if path.stem in paths:
                raise AuthorError(path, 1, "id", f"{paths[path.stem]} has the same name.")
            paths[path.stem] = path
        return (self._under._paths if self._under else {}) | paths

    @property
    def topics(self) -> dict[str, str]:
        """Titles by topic, in teaching order. A folder that bank.yaml does not list comes last."""
        folders = {path.parent.name: path.parent.name for path in self._paths.values()}
        titles = (self._under.topics if self._under else {}) | self.settings.topics
        return titles | folders | titles

    def ids(self, topic: str | None = None) -> list[str]:
        topics = list(self.topics)
        if topic is not None and topic not in topics:
            hint = suggestion(topic, topics) or f" The topics are {', '.join(topics)}."
            raise QuizError(f"There is no topic {topic!r}.{hint}")
        paths = sorted(self._paths.values(), key=lambda path: topics.index(path.parent.name))
        return [path.stem for path in paths if topic in (None, path.parent.name)]

    def entries(self, topic: str | None = None) -> list[Entry]:
        """What is needed to list the exercises, with no drawing and no NumPy."""
        paths = [self._paths[name] for name in self.ids(topic)]
        return [Entry(p.stem, p.parent.name, YamlFile(p).validate(Heading)) for p in paths]

    def find(self, exercise_id: str) -> Path | None:
        """An exercise's file, found in time that does not grow with the bank."""
        if re.fullmatch(ID_PATTERN, exercise_id):
            found = list((self.folder / "exercises").glob(f"*/{exercise_id}.yaml"))
            if len(found) == 1:
                return found[0]
        return self._paths.get(exercise_id)

    def path_of(self, exercise_id: str) -> Path:
        path = self.find(exercise_id)
        if path is None:
            hint = suggestion(exercise_id, self._paths) or " `quiz list` shows them all."
            raise QuizError(f"There is no exercise {exercise_id!r}.{hint}")
        return path

    def exercise(self, exercise_id: str) -> "Exercise":
        if exercise_id not in self._exercises:
            path = self.path_of(exercise_id)
            if self._under and path.parents[2] != self.folder:
                return self._under.exercise(exercise_id)
            from grader.bank.exercise import Exercise

            self._exercises[exercise_id] = Exercise(path, self._shared)
        return self._exercises[exercise_id]

    def variant(self, exercise_id: str, seed: int) -> "Variant":
        exercise = self.exercise(exercise_id)
        from grader.bank.variant import draw_variant

        return draw_variant(exercise, seed)


@cache
def _built_in_settings() -> BankSettings:
    return Bank(built_in_bank()).settings


def load_bank(path: str | Path | None = None, notation: Notation | None = None) -> Bank:
    """The built-in bank, or the one at a bank.yaml or in its folder."""
    file = built_in_bank() if path is None else Path(path)
    return Bank(file / "bank.yaml" if file.is_dir() else file, notation)
