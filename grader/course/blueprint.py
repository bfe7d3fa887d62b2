"""An exam's blueprint: for each place on the paper, the exercises that may fill it."""

from collections.abc import Sequence
from statistics import median

from numpy.random import RandomState

from grader.bank.catalog import Bank, Entry
from grader.bank.random_data import stream
from grader.course.exam_file import ExamFile, Place, Selection
from grader.errors import AuthorError, QuizError
from grader.yaml_file import YamlFile


def plan(spec: ExamFile, file: YamlFile, bank: Bank) -> list[Place]:
    named = [selection.id for selection in spec.exercises if selection.id]
    places: list[Place] = []
    for index, selection in enumerate(spec.exercises):
        try:
            if (
                selection.id
                and selection.id in named[: sum(bool(s.id) for s in spec.exercises[:index])]
            ):
                raise QuizError(f"{selection.id} is listed twice.")
            # Which difficulties are picked is settled once for the exam, by one sample paper.
            taken = [*named, *fill(places, stream(spec.id, "sample"))]
            places += _places(selection, bank, named, taken, stream(spec.id, index))
        except AuthorError:
            raise
        except QuizError as error:
            raise file.error(("exercises", index), str(error)) from error
    return places


def _places(
    selection: Selection, bank: Bank, named: list[str], taken: list[str], random: RandomState
) -> list[Place]:
    def total(exercise: str) -> float:
        return sum(part.points for part in bank.exercise(exercise).parts)

    if selection.id:
        bank.path_of(selection.id)
        return [Place([selection.id], selection.points or total(selection.id))]
    for exercise in selection.pool:
        bank.path_of(exercise)
    fitting = [
        e for e in bank.entries(selection.topic) if e.id not in named and _fits(e, selection)
    ]
    free, count = [entry for entry in fitting if entry.id not in taken], selection.pick or 1
    if len(free) < count:
        raise QuizError(f"{count} are to be picked, but only {len(free)} unused exercises fit.")
    places = []
    for at in random.permutation(len(free))[:count]:
        alike = [e.id for e in fitting if e.heading.difficulty == free[at].heading.difficulty]
        places.append(Place(alike, selection.points or round(median(map(total, alike))) or 1))
    return places


def _fits(entry: Entry, selection: Selection) -> bool:
    # A paper exam cannot be sat with software, so such exercises are picked only on request.
    mode = selection.mode or (entry.heading.mode if selection.pool else "hand")
    in_pool = not selection.pool or entry.id in selection.pool
    return (
        in_pool
        and entry.heading.mode == mode
        and selection.difficulty in (None, entry.heading.difficulty)
    )


def fill(places: Sequence[Place], random: RandomState) -> list[str]:
    """A different exercise for each place, at random.

    Earlier choices move if a later one is stuck.
    """
    orders = [
        [place.candidates[i] for i in random.permutation(len(place.candidates))] for place in places
    ]
    holders: dict[str, int] = {}

    def seat(place: int, tried: set[str]) -> bool:
        for exercise in sorted(orders[place], key=holders.__contains__):
            if exercise not in tried:
                tried.add(exercise)
                if exercise not in holders or seat(holders[exercise], tried):
                    holders[exercise] = place
                    return True
        return False

    if not all(seat(place, set()) for place in range(len(places))):
        raise QuizError("The picks need more different exercises than fit them.")
    return sorted(holders, key=holders.__getitem__)
