"""The commands that export variants to an LMS."""

from pathlib import Path

import click

from grader.cli.options import EXISTING, FILE, note, open_course, track


@click.group()
def export() -> None:
    """Export variants of an exam's exercises to Moodle or Canvas. An export holds keys.

    \b
    Example:
      quiz export moodle exams/sample.yaml --variants 50 --out sample.xml
    """


def _command(system: str, what: str, extension: str) -> None:
    example = f"quiz export {system} exams/sample.yaml --variants 50 --out sample.{extension}"

    @export.command(
        system, help=f"Write {what}, with N variants of each exercise.\n\n\b\nExample:\n  {example}"
    )
    @click.argument("file", type=EXISTING)
    @click.option(
        "--variants", type=click.IntRange(1, 2000), default=30, show_default=True, metavar="N"
    )
    @click.option("--out", type=FILE, required=True, help=f"The .{extension} file to write.")
    def run(file: Path, variants: int, out: Path) -> None:
        from grader.course.earlier_outputs import is_lms_export
        from grader.lms.exporting import export
        from grader.outputs import Outputs

        course = open_course()
        with Outputs() as outputs:
            with outputs.open(out, is_lms_export, mode=0o600) as draft:
                content, losses = export(course, file, system, variants, track)
                draft.write(content)
            course.remember_secret()
        for exercise, lost in losses.items():
            note(f"{exercise} lost {'; '.join(lost) or 'nothing'}.")
        note(f"Wrote {out}. It holds the keys, so keep it from students.")


_command("moodle", "Moodle XML", "xml")
_command("canvas", "a Canvas QTI 1.2 zip", "zip")

COMMANDS = [export]
