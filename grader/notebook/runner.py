"""The script that runs a notebook inside the sandbox.

It reads the notebook and its settings from standard input. It prints a line of JSON when the kernel
is ready and one for each cell that ends, so a run that is stopped keeps the cells before it.
"""

import json
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import nbformat
from jupyter_core.paths import jupyter_data_dir
from nbclient import NotebookClient

_MOST_PRINTED = 100_000


def _report(**fields: Any) -> None:
    print(json.dumps(fields), flush=True)


def _note_error(cell: Any, cell_index: int, execute_reply: dict[str, Any]) -> None:
    """A cell that timed out may show no error, and nbgrader would then pass it as a test."""
    reply = execute_reply["content"]
    if reply["status"] == "error" and all(
        output.get("ename") != reply["ename"] for output in cell.outputs
    ):
        fields = {name: reply[name] for name in ("ename", "evalue", "traceback")}
        cell.outputs.append(nbformat.v4.new_output("error", **fields))


def _shortened(outputs: list[Any]) -> list[Any]:
    """So that one cell which prints without end does not use up the whole run's output."""
    kept, printed = [], Counter[str]()
    for output in outputs:
        if output.output_type == "stream":
            output.text = output.text[: _MOST_PRINTED - printed[output.name]]
            printed[output.name] += len(output.text)
        if output.get("text") != "":
            kept.append(output)
    return kept


def main() -> None:
    job = json.load(sys.stdin)
    folder = shutil.copytree(job["files"], Path.home() / "work", copy_function=shutil.copy)
    for path in [folder, *folder.rglob("*")]:  # nbgrader makes its copies read-only.
        path.chmod(path.stat().st_mode | 0o200)
    kernel = Path(jupyter_data_dir(), "kernels", "sandboxed", "kernel.json")
    kernel.parent.mkdir(parents=True)
    kernel.write_text(json.dumps(job["kernel"]), encoding="utf-8")
    notebook = nbformat.from_dict(job["notebook"])
    client = NotebookClient(
        notebook,
        kernel_name="sandboxed",
        allow_errors=True,
        shutdown_kernel="immediate",
        on_cell_executed=_note_error,
        **job["settings"],
    )
    client.extra_arguments = job["extra_arguments"]
    with client.setup_kernel(cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        _report(ready=True)
        for index, cell in enumerate(notebook.cells):
            if cell.cell_type == "code":
                client.execute_cell(cell, index)
                _report(cell=index, outputs=_shortened(cell.outputs), count=cell.execution_count)


if __name__ == "__main__":
    main()
