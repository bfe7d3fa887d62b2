"""Executing a student's notebook. Only its cells' outputs come back from the sandbox."""

import builtins
import json
import os
import re
import shutil
import site
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from traitlets import Dict, Integer, List, Unicode
from traitlets.config import Configurable

from grader.notebook import installation, sandbox

_RUNNER = Path(__file__).with_name("runner.py")
# Those of nbgrader's `c.Execute` settings that apply inside the sandbox.
_SETTINGS = (
    "timeout startup_timeout iopub_timeout interrupt_on_timeout error_on_timeout "
    "raise_on_iopub_timeout skip_cells_with_tag"
).split()
# What code meets when it wants a file, a library, the network or memory that the sandbox lacks.
# The built-in bank of an editable checkout is such a file, and gives a QuizError.
_REFUSALS = {"MemoryError", "ImportError", "QuizError", "URLError", "ConnectError", "gaierror"} | {
    name
    for name, value in vars(builtins).items()
    if isinstance(value, type) and issubclass(value, OSError)
}


@dataclass(frozen=True)
class Run:
    #: The positions of the code cells that ran to their end, with or without an error.
    finished: frozenset[int] = frozenset()
    #: Why the code might have done better elsewhere, so that a person must judge what failed.
    doubt: str = ""


class Sandbox(Configurable):
    """Its traits are the `c.Sandbox` settings of nbgrader_config.py."""

    seconds = Integer(600, min=1, help="The time for a whole notebook.").tag(config=True)
    memory_mb = Integer(2048, min=1, help="The memory of all its processes.").tag(config=True)
    files_mb = Integer(256, min=1, help="The size of each writable folder.").tag(config=True)
    output_mb = Integer(32, min=1, help="The size of all its outputs.").tag(config=True)
    processes = Integer(32, min=1, help="The number of processes at once.").tag(config=True)
    readable = List(Unicode(), help="Further files and folders to show.").tag(config=True)
    environment = Dict(Unicode(), help="Further environment variables.").tag(config=True)
    exempt = List(
        Unicode(), help="Assignments of your own that nbgrader executes with no sandbox."
    ).tag(config=True)

    def execute(
        self, nb: Any, folder: Path, kernel_name: str, usual: Any, private: Sequence[Path]
    ) -> Run:
        """Fill in the outputs of `nb`, run among copies of the files in `folder`.

        `usual` is the step of nbgrader's that this stands in for, and gives its settings.
        """
        for cell in nb.cells:
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
        if not usual.enabled:
            return Run(doubt="the notebook was not executed, because execution is switched off")
        try:
            sandbox.bubblewrap()
            outcome = self._run(nb, folder, kernel_name, usual, private)
            reports = _reports(outcome)
        except sandbox.NoSandbox as error:
            return Run(doubt=f"the notebook was not executed, for want of a sandbox ({error})")
        finished = _fill_in(nb, reports)
        if outcome.exceeded:
            return Run(finished, f"the notebook was stopped at the limit of {outcome.exceeded}")
        for position in sorted(finished):
            for output in nb.cells[position].outputs:
                if output.output_type == "error" and _may_be_a_refusal(output):
                    error_text = f"{output.ename}: {output.evalue}"[:200].rstrip(": .")
                    return Run(finished, f"the sandbox may have caused the error {error_text}")
        return Run(finished)

    def _run(
        self, nb: Any, folder: Path, kernel_name: str, usual: Any, private: Sequence[Path]
    ) -> sandbox.Outcome:
        spec = KernelSpecManager(parent=self).get_kernel_spec(usual.kernel_name or kernel_name)
        python, program = _program(sys.executable), _program(spec.argv[0])
        arguments = [word.replace("{resource_dir}", spec.resource_dir) for word in spec.argv[1:]]
        job = {
            "files": sandbox.GIVEN,
            "notebook": nb,
            "kernel": {
                "argv": [str(program), *arguments],
                "display_name": spec.display_name,
                "language": spec.language,
                "interrupt_mode": spec.interrupt_mode,
            },
            "settings": {name: getattr(usual, name) for name in _SETTINGS},
            "extra_arguments": usual.extra_arguments,
        }
        visible = [path for p in {python, program} for path in installation.files_of(p, private)]
        visible += [Path(spec.resource_dir)] if arguments != spec.argv[1:] else []
        environment = {
            "PATH": os.pathsep.join([str(program.parent), "/usr/local/bin", "/usr/bin", "/bin"]),
            "PYTHONPATH": installation.python_path(),
            "PYTHONUSERBASE": site.getuserbase(),
            "LANG": "C.UTF-8",
            "USER": "student",
            "NBGRADER_EXECUTION": "autograde",
            # A thread for each core, each with its buffers, would exceed the limits on a server.
            "OMP_NUM_THREADS": "1",
        }
        view = sandbox.View(
            given=folder.resolve(),
            visible=[*visible, *(Path(path).expanduser() for path in self.readable)],
            private=private,
            programs=[python, program],
            environment=environment | self.environment,
        )
        limits = sandbox.Limits(
            self.seconds, self.memory_mb, self.files_mb, self.output_mb, self.processes
        )
        return sandbox.run(
            [str(python), "-P", str(_RUNNER)], json.dumps(job).encode(), view, limits
        )


def _may_be_a_refusal(error: Any) -> bool:
    return error.ename in _REFUSALS or bool(re.fullmatch(r"No module named '[\w.]+'", error.evalue))


def _program(name: str) -> Path:
    """To Jupyter, a kernel's bare `python` means the interpreter that Jupyter runs in."""
    major, minor = sys.version_info[:2]
    if name in ("python", f"python{major}", f"python{major}.{minor}"):
        name = sys.executable
    path = Path(shutil.which(name) or name).absolute()
    # The folder that ".." leads out of may be absent from the sandbox.
    return path.parent.resolve() / path.name if ".." in path.parts else path


def _reports(outcome: sandbox.Outcome) -> list[bytes]:
    """The lines that the runner printed once its kernel was ready."""
    before, ready, after = outcome.output.partition(b'{"ready": true}\n')
    if not ready and not outcome.exceeded:
        last_line = before.decode(errors="replace").strip().rpartition("\n")[2][:200]
        raise sandbox.NoSandbox(f"no kernel started in it: {last_line}")
    return after.splitlines()


def _fill_in(nb: Any, reports: list[bytes]) -> frozenset[int]:
    """The student's code can write any of these lines, so each must make a valid cell."""
    code = {position: cell for position, cell in enumerate(nb.cells) if cell.cell_type == "code"}
    finished = set()
    for line in reports:
        with suppress(ValueError, KeyError, TypeError, RecursionError, nbformat.ValidationError):
            report = json.loads(line)
            json.dumps(report, ensure_ascii=False).encode()  # Half a surrogate cannot be saved.
            cell = code[report["cell"]]
            valid = nbformat.v4.new_code_cell(
                outputs=nbformat.from_dict(report["outputs"]), execution_count=report["count"]
            )
            cell.outputs, cell.execution_count = valid.outputs, valid.execution_count
            finished.add(int(report["cell"]))
    return frozenset(finished)
