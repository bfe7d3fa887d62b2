"""An exam file to an LMS's import file."""

from collections.abc import Iterator
from pathlib import Path

from grader.bank.random_data import stream
from grader.course.blueprint import fill, plan
from grader.course.course import Course
from grader.course.exam_file import read_exam
from grader.course.tracking import Tracker
from grader.lms.canvas import canvas_zip
from grader.lms.moodle import moodle_xml
from grader.lms.source import Source


def export(
    course: Course, path: Path, system: str, variants: int, track: Tracker
) -> tuple[bytes, dict[str, list[str]]]:
    """The file's content, and what each exercise lost on the way."""
    spec, file = read_exam(path, course.settings.timezone)
    places = plan(spec, file, course.bank)
    if system == "moodle":
        chosen = {exercise: place for place in reversed(places) for exercise in place.candidates}
        chosen = {exercise: chosen[exercise] for place in places for exercise in place.candidates}
    else:  # A Canvas group cannot draw a whole exercise, with all its parts.
        chosen = dict(
            zip(fill(places, stream(course.seed(spec.id, 0, "the choice"))), places, strict=True)
        )
    losses: dict[str, list[str]] = {}

    def sources() -> Iterator[Source]:
        for exercise in track(list(chosen), "Exporting"):
            source = Source(course, spec.id, exercise, chosen[exercise].points, variants)
            if len(chosen[exercise].candidates) > 1:
                source.lose(
                    "being picked at random: "
                    + ("add the ones that you want" if system == "moodle" else "everyone gets it")
                )
            yield source
            losses[exercise] = list(source.losses)

    return (moodle_xml if system == "moodle" else canvas_zip)(spec, sources()), losses
