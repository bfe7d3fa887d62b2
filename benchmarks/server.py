"""A class hands in at once: 1,000 ten-exercise exams over loopback, 100 at a time.

With QUIZ_DATABASE_URL set to an empty PostgreSQL database, the course is kept there.
"""

import asyncio
import csv
import io
import json
import os
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sql

from benchmarks.measuring import QUIZ, command, row
from grader.course import tables
from grader.course.course import Course
from grader.course.exams import find_exam

AT_ONCE = 100
EXERCISES = "[{pick: 10, difficulty: medium}]"


def prepared(folder, size):
    """Each student's token and answers."""

    def quiz(*args):
        return subprocess.run([QUIZ, *args], cwd=folder, check=True, capture_output=True).stdout

    quiz("init", ".")
    (folder / "class.csv").write_text("id\n" + "".join(f"s{n}\n" for n in range(size)), "utf-8")
    exam = f"id: final\ntitle: Final\nattempts: 2\nexercises: {EXERCISES}"
    (folder / "final.yaml").write_text(exam, "utf-8")
    quiz("roster", "import", "class.csv")
    quiz("exam", "open", "final.yaml")
    links = csv.DictReader(io.StringIO(quiz("token", "issue").decode()))
    exam, jobs = find_exam(Course(folder), "final"), []
    for link in links:
        paper = exam.paper(link["id"])
        key = exam.key(paper).answers
        answers = {slot.label: key[slot.name] for slot in paper.slots()}
        jobs.append((link["token"], {"paper": paper.id, "answers": answers}))
    return jobs


async def burst(port, jobs, on_receipt=lambda count: None):
    """Each request on a new connection. Returns the seconds of each, and the receipts."""
    seconds, receipts, waiting = [], [], iter(jobs)

    async def student():
        for token, work in waiting:
            body, start = json.dumps(work).encode(), time.perf_counter()
            with suppress(OSError, ValueError, KeyError):
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                writer.write(
                    "POST /api/exams/final HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
                    f"Authorization: Bearer {token}\r\nContent-Length: {len(body)}\r\n\r\n".encode()
                    + body
                )
                reply = await reader.read()
                writer.close()
                receipts.append(json.loads(reply.partition(b"\r\n\r\n")[2])["receipt"])
                on_receipt(len(receipts))
            seconds.append(time.perf_counter() - start)

    await asyncio.gather(*(student() for _ in range(AT_ONCE)))
    return seconds, receipts


@contextmanager
def serving(folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = subprocess.Popen(
        [QUIZ, "serve", f"--port={port}"],
        cwd=folder,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    ready = 0
    while ready < 2:
        line = server.stderr.readline()
        assert line, "the server stopped"
        ready += b"startup complete" in line
    try:
        yield server.pid, port
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def usage(pid):
    """CPU seconds and the sum of peak megabytes, of a process and its children. Linux only."""
    seconds = megabytes = 0
    for own in [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text("ascii").split()]:
        status, stat = (
            Path(f"/proc/{own}/{name}").read_text("ascii") for name in ("status", "stat")
        )
        megabytes += int(status.split("VmHWM:")[1].split()[0]) / 1024
        seconds += sum(map(int, stat.rpartition(")")[2].split()[11:13])) / os.sysconf("SC_CLK_TCK")
    return seconds, megabytes


def main(size=1000):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        jobs, database = prepared(folder, size), Course(folder).database
        kind = "SQLite" if database.is_sqlite else "PostgreSQL"
        with serving(folder) as (pid, port):
            idle, start = usage(pid)[0], time.perf_counter()
            seconds, receipts = asyncio.run(burst(port, jobs))
            wall, (cpu, megabytes) = time.perf_counter() - start, usage(pid)
            row(
                f"{size:,} hand-ins over HTTP, {kind}",
                f"{wall:.1f} s, p95 {1000 * statistics.quantiles(seconds, n=20)[-1]:.0f} ms",
                f"{size - len(receipts)} errors, {1000 * (cpu - idle) / size:.1f} CPU ms each",
                f"{megabytes:.0f} MB",
            )
            cpu, megabytes = command([QUIZ, "grades", "export", "final"], cwd=folder)
            row(
                f"Marking them at the first look, {kind}",
                f"{cpu:.1f} CPU s",
                "",
                f"{megabytes:.0f} MB",
            )
            for _, work in jobs:
                work["answers"].popitem()

            def kill_midway(count):
                if count == size // 2:
                    os.killpg(pid, signal.SIGKILL)

            receipts += asyncio.run(burst(port, jobs, kill_midway))[1]
        with database.reading() as connection:
            rows = connection.execute(sql.select(tables.submissions.c["id", "digest"]))
            lost = set(receipts) - {f"{number}-{digest[:8]}" for number, digest in rows}
        row(
            f"Killed in a second burst, {kind}",
            f"{len(receipts):,} receipts",
            f"{len(lost)} lost",
            "",
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
