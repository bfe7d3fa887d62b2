"""Starting a private bank, and an exercise in it."""

import json
import re
import shutil
from pathlib import Path

from grader.bank.catalog import load_bank
from grader.bank.schema import json_schemas
from grader.bank.settings import ID_PATTERN
from grader.errors import QuizError
from grader.outputs import Outputs, named

_STARTER = Path(__file__).with_name("starter")


def write_schemas(folder: Path) -> list[Path]:
    schemas = {folder / name: content for name, content in json_schemas().items()}
    with Outputs() as outputs:
        for path, content in schemas.items():
            outputs.write(path, f"{json.dumps(content, indent=1)}\n".encode(), named(path.name))
    return list(schemas)


def start_exercise(folder: Path, exercise: str, topic: str, source: str | None) -> list[Path]:
    """The files that were made. No file is ever replaced."""
    for name in (exercise, topic):
        if not re.fullmatch(ID_PATTERN, name):
            raise QuizError(f"{name!r} cannot be a name: use small letters, digits and hyphens.")
    original = load_bank().exercise(source) if source else None
    copies = {
        folder / "exercises" / topic / f"{exercise}.yaml": original.path
        if original
        else _STARTER / "exercise.yaml",
        folder / "solutions" / topic / f"{exercise}.md": original.solution_path
        if original
        else _STARTER / "solution.md",
    }
    if not (folder / "bank.yaml").exists():
        copies = {folder / "bank.yaml": _STARTER / "bank.yaml"} | copies
    for taken in [*filter(Path.exists, copies), *folder.glob(f"exercises/*/{exercise}.y*ml")]:
        raise QuizError(f"{taken} exists already. Choose another id.")
    if folder / "bank.yaml" in copies:
        write_schemas(folder / "schema")
    made = [path for path, origin in copies.items() if origin.exists()]
    for path in made:
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(copies[path], path)
    return made
