"""One exercise, loaded and checked: every name is defined and every formula can be read."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from grader.bank.random_data import draw_formula
from grader.bank.schema import Definitions, ExerciseFile
from grader.bank.settings import BankSettings, MistakeEntry
from grader.bank.template import Template, template
from grader.errors import AuthorError, ExpressionError, QuizError, suggestion
from grader.expr.evaluate import CONSTANTS, Formula
from grader.expr.reference import author_formula
from grader.expr.steps import Steps
from grader.expr.whole_numbers import whole_number_inputs
from grader.files import read_text
from grader.marking.authoring import Part
from grader.marking.boolean import BooleanPart
from grader.marking.kinds import kind_named
from grader.marking.numeric_part import NumericPart
from grader.yaml_file import Location, YamlFile, line_of


class Exercise:
    def __init__(self, path: Path, shared: BankSettings) -> None:
        defaults, self.symbol_sets = shared.defaults, shared.symbols
        self.id, self.topic, self.path = path.stem, path.parent.name, path
        self.notation, self.two_digit_credit = defaults.notation, defaults.two_digit_credit
        self.file = YamlFile(path)
        self._catalogue = shared.mistakes
        self._definitions = self.file.validate(Definitions)
        self._define()
        #: The drawn names that the paper prints, in order. Checking the prompts fills it.
        self.printed: dict[str, None] = {}
        self.prompts: set[str] = set()
        self.named_in_prompts: set[str] = set()
        self.mistakes: dict[str, MistakeEntry] = {}
        self.spec = self.file.validate(ExerciseFile, context=self)
        self.digits = self.spec.digits or defaults.digits
        self.parts = [self._part(index) for index in range(len(self.spec.parts))]
        self._check_whole()

    @contextmanager
    def _at(self, *location: str | int) -> Iterator[None]:
        try:
            yield
        except (QuizError, ValueError) as error:
            raise self.file.error(location, str(error)) from error

    def _define(self) -> None:
        definitions = self._definitions
        settings = [setting.keys() for setting in definitions.settings]
        for index, names in enumerate(settings):
            if differing := names ^ settings[0]:
                problem = f"every setting needs the same names; check {min(differing)}."
                raise self.file.error(("settings", index), problem)
        self.names = {*CONSTANTS, *(settings[0] if settings else ())}
        self.draws = self._in_order("draw", definitions.draw, draw_formula)
        self.drawn_names = frozenset(self.names)
        self.steps = Steps(self._in_order("steps", definitions.steps, author_formula))
        for name in sorted(self.names & definitions.plots.keys()):
            raise self.file.error(("plots", name), "this name is already defined.")
        self.names |= definitions.plots.keys()
        self.routes = [
            self._replacements(("routes", name), route)
            for name, route in definitions.routes.items()
        ]

    def _in_order(
        self, section: str, texts: Mapping[str, str], read: Callable[[str], Formula]
    ) -> dict[str, Formula]:
        formulas = {}
        for name, text in texts.items():
            with self._at(section, name):
                # `pi` is the natural name for a prediction interval, so a step may take it over.
                if name in self.names - {"pi"}:
                    raise ValueError("this name is already defined.")
                formulas[name] = read(text)
                formulas[name].require_names(self.names)
            self.names.add(name)
        return formulas

    def _replacements(self, at: Location, texts: Mapping[str, str]) -> dict[str, Formula]:
        """A replacement may use its own step and those before it."""
        order, formulas = list(self.steps.formulas), {}
        for step, text in texts.items():
            with self._at(*at, step):
                if step not in order:
                    raise ValueError(f"there is no step {step}.{suggestion(step, order)}")
                formulas[step] = author_formula(text)
                formulas[step].require_names(self.drawn_names | {*order[: order.index(step) + 1]})
        return formulas

    # The schema calls the next four methods on each field of that role.

    def formula(self, text: str) -> None:
        author_formula(text).require_names(self.names)

    def explanation(self, text: str) -> None:
        for formula in template(text, self.notation).formulas:
            formula.require_names(self.names)

    def prompt(self, text: str) -> None:
        self.explanation(text)
        for formula in template(text, self.notation).formulas:
            self.named_in_prompts |= formula.names
            if steps := formula.names & self.steps.formulas.keys():
                problem = f"{min(steps)} is a step, and would give the working away. "
                raise ExpressionError(problem + "Put what is given in `draw`.", formula.text)
        self.prompts.add(text)
        self.printed |= dict.fromkeys(template(text, self.notation).printed)

    def mistake(self, name: str) -> None:
        own, shared = self._definitions.mistakes.get(name), self._catalogue.get(name)
        if own and shared:
            own = shared.model_copy(update=own.model_dump(exclude_unset=True))
        if not (entry := own or shared):
            hint = suggestion(name, [*self._catalogue, *self._definitions.mistakes])
            raise ValueError(f"there is no mistake {name!r} here or in bank.yaml.{hint}")
        if not entry.feedback:
            raise ValueError(f"the mistake {name} needs `feedback`.")
        self.explanation(entry.feedback)
        self.mistakes[name] = entry

    def _part(self, index: int) -> Part:
        with self._at("parts", index, "kind"):
            kind = kind_named(self.spec.parts[index].kind)
        part = self.file.validate(kind.part, ("parts", index), context=self)
        if part.id in [earlier.id for earlier in self.spec.parts[:index]]:
            raise self.file.error(("parts", index, "id"), "an earlier part has this id.")
        if isinstance(part, NumericPart):
            self._check_numeric(part, ("parts", index))
        return part

    def _check_numeric(self, part: NumericPart, at: Location) -> None:
        if part.asks_for not in self.steps.formulas:
            hint = suggestion(part.asks_for, self.steps.formulas)
            problem = f"there is no step {part.asks_for}; name the step that is asked for.{hint}"
            raise self.file.error((*at, "step"), problem)
        for index, name in enumerate(part.all_mistakes):
            replace = self.mistakes[name].replace
            own = "replace" in self._definitions.mistakes.get(name, MistakeEntry()).model_fields_set
            listed = ("mistakes", index) if name in part.mistakes else ("near_misses",)
            where = ("mistakes", name, "replace") if own else (*at, *listed)
            if part.asks_for not in self.steps.downstream(self._replacements(where, replace)):
                problem = f"{name} replaces no step that {part.asks_for} depends on; "
                raise self.file.error(where, problem + "give it a `replace` under `mistakes`.")

    def _check_whole(self) -> None:
        if self.spec.id not in (None, self.id):
            raise self.file.error(("id",), f"the id must be the file's name, {self.id}.")
        for field, names in [("dataset", self.spec.dataset), ("keep", self.spec.keep)]:
            for index, name in enumerate(names):
                if name not in self.draws:
                    raise self.file.error((field, index), f"{name} is not drawn.")
        pooled = len(self.pooled_parts)
        if pooled > len(self.spec.statements):
            problem = f"{pooled} true/false parts have no `answer`, so as many are needed here."
            raise self.file.error(("statements",), problem)

    @cached_property
    def pooled_parts(self) -> list[Part]:
        """The true/false parts that draw their statements from the pool."""
        return [
            part for part in self.parts if isinstance(part, BooleanPart) and part.answer is None
        ]

    @cached_property
    def needs_t_table(self) -> bool:
        calls = {
            node.op for formula in self.steps.formulas.values() for node in formula.tree.walk()
        }
        return self.spec.mode == "hand" and "t_quantile" in calls

    @cached_property
    def numeric_parts(self) -> dict[str, NumericPart]:
        return {part.id: part for part in self.parts if isinstance(part, NumericPart)}

    @cached_property
    def mistaken_steps(self) -> dict[str, tuple[dict[str, Formula], Steps]]:
        """Each mistake's formulas, and only those steps that lead to a part that lists it.

        A mistake may change a shape, and so leave other steps undefined.
        """
        found = {}
        for name, entry in self.mistakes.items():
            asked = [p.asks_for for p in self.numeric_parts.values() if name in p.all_mistakes]
            if asked:
                wrong = {step: author_formula(text) for step, text in entry.replace.items()}
                used = [step for formula in wrong.values() for step in formula.names]
                needed = self.steps.upstream([*asked, *used])
                formulas = {s: f for s, f in self.steps.formulas.items() if s in needed}
                found[name] = wrong, Steps(formulas)
        return found

    @cached_property
    def whole_number_inputs(self) -> dict[str, set[str]]:
        """For each step that is a whole number whenever its inputs are, those inputs."""
        found: dict[str, set[str]] = {}
        for step, formula in self.steps.formulas.items():
            if (names := whole_number_inputs(formula.tree)) is None:
                continue
            earlier = names & self.steps.formulas.keys()
            if earlier <= found.keys():
                found[step] = (names - earlier).union(*(found[name] for name in earlier))
        return found

    @cached_property
    def follow_through_plans(
        self,
    ) -> dict[str, tuple[dict[str, str], list[dict[str, str]], set[str]]]:
        """For each part that can follow through: its sources, its routes and the names they use."""
        plans, earlier = {}, dict[str, str]()
        for part in self.numeric_parts.values():
            target, routes, sources = part.asks_for, [], dict[str, str]()
            for route in [{}, *self.routes]:
                steps = Steps(self.steps.formulas | route)
                needed = steps.upstream([target])
                used = {k: step for k, step in earlier.items() if step in needed - {target}}
                between = needed & steps.downstream(used.values())
                # A source that no other source leads to is never recomputed, only replaced.
                texts = {
                    s: f.text if f.names & between else s
                    for s, f in steps.formulas.items()
                    if s in between
                }
                if used and texts not in routes:
                    routes.append(texts)
                    sources |= used
            if sources:
                names = {
                    n for r in routes for text in r.values() for n in author_formula(text).names
                }
                plans[part.id] = (sources, routes, names)
            earlier[part.id] = target
        return plans

    @property
    def solution_path(self) -> Path:
        return self.path.parents[2] / "solutions" / self.topic / f"{self.id}.md"

    @cached_property
    def solution(self) -> Template:
        """The worked solution. An exercise whose parts explain themselves may have none."""
        text = read_text(self.solution_path) if self.solution_path.exists() else ""
        with self.locating_in_solution():
            self.explanation(text)
        return template(text, self.notation)

    @contextmanager
    def locating_in_solution(self) -> Iterator[None]:
        try:
            yield
        except ExpressionError as error:
            line = line_of(error.formula, read_text(self.solution_path))
            raise AuthorError(self.solution_path, line, "", str(error)) from error
