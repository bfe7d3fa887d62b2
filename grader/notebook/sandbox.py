"""Running a command under bubblewrap: no network, a few read-only files, and bounds on its use."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

import psutil

from grader.errors import QuizError

#: Where the command finds the files that it was given, and where it may write.
GIVEN, HOME = "/sandbox/given", "/sandbox/home"

_MEGABYTE = 2**20
_SECONDS_BETWEEN_CHECKS = 0.1
_THREADS_A_PROCESS = 8
_ISOLATION = (
    "--unshare-all --unshare-user --disable-userns --cap-drop ALL --die-with-parent --new-session "
    "--hostname sandbox --proc /proc --dev /dev"
).split()


class NoSandbox(QuizError):
    pass


@dataclass(frozen=True)
class Limits:
    seconds: int
    memory_mb: int
    files_mb: int
    output_mb: int
    processes: int


@dataclass(frozen=True)
class View:
    """What the command sees. Of a visible and a private path, the deeper one decides."""

    given: Path
    visible: Sequence[Path]
    private: Sequence[Path]
    #: Interpreters, which may be reached through links that lie outside all that is visible.
    programs: Sequence[Path]
    environment: Mapping[str, str]


@dataclass(frozen=True)
class Outcome:
    #: Standard output and standard error together. None of it can be trusted.
    output: bytes
    #: The limit at which the command was stopped, if it was.
    exceeded: str


def bubblewrap() -> str:
    if (path := shutil.which("bwrap")) is None:
        raise NoSandbox("bubblewrap, which needs Linux, is not installed")
    return path


def run(command: Sequence[str], stdin: bytes, view: View, limits: Limits) -> Outcome:
    """No process outlives the call, and no file outside the sandbox is changed."""
    writable = [
        word
        for folder in ("/tmp", "/dev/shm", HOME)
        for word in ("--size", str(limits.files_mb * _MEGABYTE), "--tmpfs", folder)
    ]
    arguments = [
        *(bubblewrap(), *_ISOLATION, *writable, "--ro-bind", str(view.given), GIVEN),
        *_mounts(view),
        *("--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", HOME),
        *("prlimit", "--core=0", f"--data={limits.memory_mb * _MEGABYTE}"),
        f"--fsize={limits.files_mb * _MEGABYTE}",
        f"--nproc={limits.processes * _THREADS_A_PROCESS}",
        *command,
    ]
    # With --clearenv our variables would still be readable, in /proc/1/environ.
    process = subprocess.Popen(
        arguments,
        env={**view.environment, "HOME": HOME},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    with process, ThreadPoolExecutor(1) as pool:
        output = pool.submit(_exchange, process, stdin, limits.output_mb * _MEGABYTE + 1)
        try:
            exceeded = _watch(psutil.Process(process.pid), output, limits)
        finally:
            process.kill()
    return Outcome(output.result(), exceeded)


def _exchange(process: "subprocess.Popen[bytes]", stdin: bytes, most: int) -> bytes:
    assert process.stdin is not None
    assert process.stdout is not None
    with suppress(BrokenPipeError), process.stdin:
        process.stdin.write(stdin)
    return process.stdout.read(most)


def _watch(sandbox: psutil.Process, output: Future[bytes], limits: Limits) -> str:
    """prlimit bounds memory only process by process, and does not bound root's processes."""
    deadline = monotonic() + limits.seconds
    while not wait([output], _SECONDS_BETWEEN_CHECKS).done:
        processes = sandbox.children(recursive=True)
        if len(processes) > limits.processes:
            return f"{limits.processes} processes"
        if sum(map(_memory, processes)) > limits.memory_mb * _MEGABYTE:
            return f"{limits.memory_mb} MB of memory"
        if monotonic() > deadline:
            return f"{limits.seconds} seconds"
    is_cut_short = len(output.result()) > limits.output_mb * _MEGABYTE
    return f"{limits.output_mb} MB of output" if is_cut_short else ""


def _memory(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.NoSuchProcess:
        return 0


def _mounts(view: View) -> list[str]:
    """Each visible path under its given name and its real one, with what is private covered."""
    private = {path.resolve() for path in view.private if os.access(path, os.F_OK)}
    named = {Path(os.path.normpath(path.absolute())) for path in view.visible}
    shown: set[Path] = set()
    covered: set[Path] = set()

    def is_shown(path: Path) -> bool:
        return next(
            (p in shown for p in [path, *path.parents] if p in shown or p in covered), False
        )

    for path in sorted(named | {path.resolve() for path in named}):
        real = path.resolve()
        if real not in private and not is_shown(path):
            shown.add(path)
            covered |= {path / p.relative_to(real) for p in private if p.is_relative_to(real)}
    arguments, emptied = [], []
    for path in sorted(shown | covered):
        if path in shown:
            arguments += ["--ro-bind", str(path.resolve()), str(path)]
        elif is_shown(path.parent) and path.is_dir():
            arguments += ["--tmpfs", str(path)]
            emptied += ["--remount-ro", str(path)]
        elif is_shown(path.parent):
            arguments += ["--ro-bind", os.devnull, str(path)]
    for link in {link for program in view.programs for link in _links_from(program)}:
        if not is_shown(link):
            arguments += ["--symlink", str(link.resolve()), str(link)]
    return arguments + emptied


def _links_from(path: Path) -> Iterator[Path]:
    """Each name on the way from a program to its real file."""
    while path != path.resolve():
        yield path
        if not path.is_symlink():
            return
        path = Path(os.path.normpath(path.parent.resolve() / path.readlink()))
