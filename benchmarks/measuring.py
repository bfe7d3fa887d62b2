"""CPU time and peak memory, of calls and of commands."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

QUIZ = str(Path(sys.executable).with_name("quiz"))


def each_ms(function, inputs):
    """CPU milliseconds for each input, after one call to warm up."""
    function(inputs[0])
    times = []
    for item in inputs:
        start = time.thread_time()
        function(item)
        times.append(1000 * (time.thread_time() - start))
    return times


def command(args, repeats=1, **options):
    """The median CPU seconds of a command with its children, and its peak megabytes."""
    seconds, megabytes = [], 0
    for _ in range(repeats):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        # A child's peak starts at its parent's size, so a small launcher stands between them.
        launcher = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, args)]
        reading, writing = os.pipe()
        subprocess.run([*launcher, str(writing)], check=True, pass_fds=[writing], **quiet | options)
        os.close(writing)
        with os.fdopen(reading) as report:
            cpu, kilobytes = map(float, report.read().split())
        seconds.append(cpu)
        megabytes = max(megabytes, kilobytes / 1024)
    return statistics.median(seconds), megabytes


_LAUNCHER = """
import os, sys
*args, report = sys.argv[1:]
_, status, used = os.wait4(os.posix_spawnp(args[0], args, os.environ), 0)
os.write(int(report), f"{used.ru_utime + used.ru_stime} {used.ru_maxrss}".encode())
sys.exit(os.waitstatus_to_exitcode(status))
"""


def row(what, *figures):
    print(f"| {what} | {' | '.join(figures)} |", flush=True)
