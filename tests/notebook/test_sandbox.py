"""What a kernel in the sandbox can see and use, wherever the course and Python are put."""

import json
import os
import sys
import sysconfig
import uuid
import venv
from pathlib import Path

import nbformat
import psutil
import pytest
from nbgrader.preprocessors import Execute

from grader.notebook.executing import Sandbox

pytestmark = pytest.mark.usefixtures("needs_sandbox")


@pytest.fixture
def execute(tmp_path):
    """Runs cells, and gives the run and what each printed or raised."""
    (tmp_path / "work").mkdir()

    def run(*sources, kernel="python3", private=(), timeout=30, **settings):
        nb = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
        usual = Execute(timeout=timeout)
        done = Sandbox(**settings).execute(nb, tmp_path / "work", kernel, usual, private)
        return done, [
            "".join(out.get("text", out.get("ename", "")) for out in cell.outputs).strip()
            for cell in nb.cells
        ]

    return run


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("environment", "course", "on_path"),
    [
        ("home/course/.venv", "home/course", "home"),
        ("home/course", "home/course", "home/course"),
        ("home", "home/share/course", "home/share/course/keys"),
        ("home/env", "home/checkout/course", "home/checkout"),
        ("home/env", "home/checkout/package/course", "home/checkout"),
        ("home/../home/course/.venv", "home/course", "home"),
        ("link/env", "home/env/lib/course", "link"),
    ],
)
def test_the_course_is_hidden_wherever_it_lies_and_python_still_works(
    execute, tmp_path, monkeypatch, environment, course, on_path
):
    (tmp_path / "home").mkdir()
    (tmp_path / "link").symlink_to("home")
    environment, course, on_path = (tmp_path / name for name in (environment, course, on_path))
    venv.create(environment, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": environment}))
    write(packages / "paths.pth", f"{Path(nbformat.__file__).parents[1]}\n{on_path}\n")
    write(packages / "installed.py", "")
    write(on_path / "package/__init__.py", "")
    hidden = [
        write(course / "secret.key", "secret"),
        write(course / "keys/answers.py", "secret"),
        write(tmp_path / "home/.pgpass", "secret"),
        write(on_path / "nbgrader_config.py", "secret"),
        write(environment / "etc/jupyter/nbgrader_config.py", "secret"),
    ]
    hidden += [tmp_path / "link" / p.resolve().relative_to(tmp_path / "home") for p in hidden]
    argv = [str(environment / "bin/python"), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": argv, "display_name": "Own", "language": "python"}
    write(tmp_path / "jupyter/kernels/own/kernel.json", json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    _, said = execute(
        "import installed, sys; print(sys.prefix)",
        f"import os; print([p for p in {[*map(str, hidden)]} if os.path.exists(p)])",
        "import package",
        kernel="own",
        private=[course],
    )
    is_in_course = on_path.is_relative_to(course)
    assert said == [
        os.path.normpath(environment),
        "[]",
        "ModuleNotFoundError" if is_in_course else "",
    ]


def test_a_shown_folder_is_read_only_and_its_private_files_are_not_shown(execute, tmp_path):
    data, book = write(tmp_path / "data/x.csv", "1,2"), write(tmp_path / "data/book.db", "grades")
    own = write(tmp_path / "work/own.txt", "mine")
    own.chmod(0o444)
    _, said = execute(
        f"print(open({str(data)!r}).read())",
        f"open({str(data)!r}, 'w')",
        f"print(open({str(book)!r}).read())",
        "open('own.txt', 'a').write('!'); open('new.txt', 'w'); print(open('own.txt').read())",
        "import os; print(os.environ['DATA'])",
        "import sys; print([p for p in ['/', '/dev', '/usr/lib', sys.prefix + '/lib', "
        "'/sandbox/given'] if os.access(p, os.W_OK)])",
        private=[book],
        readable=[str(data.parent)],
        environment={"DATA": "here"},
    )
    assert said == ["1,2", "OSError", "PermissionError", "mine!", "here", "[]"]
    assert [(path.name, path.read_text("utf-8")) for path in own.parent.iterdir()] == [
        ("own.txt", "mine")
    ]


SLEEPERS = "import subprocess; kept = [subprocess.Popen(['sleep', '60']) for _ in range(20)]"
HOLDER = "import time; kept = b'x' * 250_000_000; time.sleep(60)"


@pytest.mark.parametrize(
    ("settings", "source", "doubt"),
    [
        ({"seconds": 20}, "import time; time.sleep(60)", "limit of 20 seconds"),
        ({"memory_mb": 600}, "kept = b'x' * 700_000_000", "error MemoryError"),
        (
            {"memory_mb": 600},
            f"import subprocess, sys; command = [sys.executable, '-c', {HOLDER!r}]\n"
            "for p in [subprocess.Popen(command) for _ in range(3)]: p.wait()",
            "limit of 600 MB of memory",
        ),
        ({"processes": 12}, f"{SLEEPERS}; kept[0].wait()", "limit of 12 processes"),
        ({"output_mb": 1}, "display({'text/html': 'x' * 2_000_000}, raw=True)", "1 MB of output"),
        (
            {"files_mb": 4},
            "for name in 'abcde': open(name, 'wb').write(bytes(1_000_000))",
            "No space left",
        ),
    ],
    ids=["time", "memory", "memory of several", "processes", "output", "files"],
)
def test_a_limit_keeps_the_cells_before_it_and_casts_doubt_on_the_rest(
    execute, settings, source, doubt
):
    run, said = execute("print('before')", source, timeout=90, **settings)
    assert said[0] == "before"
    assert doubt in run.doubt


def test_endless_printing_costs_only_its_own_cell(execute):
    endless = "import time\nwhile True: print('x' * 50_000); time.sleep(0.01)"
    run, said = execute(endless, "print('after')", timeout=3, output_mb=1)
    assert (run.doubt, said[1]) == ("", "after")
    assert "CellTimeoutError" in said[0]


def test_no_process_outlives_the_run(execute):
    mark = uuid.uuid4().hex
    command = [sys.executable, "-c", "import time; time.sleep(60)", mark]
    _, said = execute(
        f"import subprocess; print(subprocess.Popen({command}, start_new_session=True).poll())"
    )
    assert said == ["None"]
    left = [p for p in psutil.process_iter(["cmdline"]) if mark in (p.info["cmdline"] or [])]
    assert not psutil.wait_procs(left, timeout=10)[1]


def test_reports_that_would_make_an_invalid_notebook_are_ignored(execute):
    lines = [
        "not JSON",
        "[]",
        json.dumps({"cell": 9, "outputs": [], "count": 1}),
        json.dumps({"cell": 1, "outputs": [{"output_type": "error"}], "count": 1}),
        json.dumps({"cell": 1, "outputs": 5, "count": "one"}),
        json.dumps(
            {"cell": 1, "count": 1, "outputs": [nbformat.v4.new_output("stream", text="\ud800")]}
        ),
        json.dumps(
            {"cell": 2, "count": 1, "outputs": [nbformat.v4.new_output("stream", text="valid")]}
        ),
    ]
    run, said = execute(
        "import os\nwith open(f'/proc/{os.getppid()}/fd/1', 'w') as report:\n"
        f"    print(*{lines}, sep='\\n', file=report)",
        "os._exit(1)",
        "",
    )
    assert (run.finished, said) == ({0, 2}, ["", "", "valid"])
