"""Key-free papers packed for notebooks: one in a cell, or a whole class's in a file."""

import base64
import hashlib
import json
import lzma
import zlib
from collections.abc import Iterable
from typing import Any

from grader.course.exam_paper import ExamPaper


def _fields(paper: ExamPaper) -> list[Any]:
    return [paper.id, paper.exam, paper.dump()]


def _paper(fields: list[Any]) -> ExamPaper:
    paper_id, exam, content = fields
    return ExamPaper.load(paper_id, exam, "", content)


def pack(paper: ExamPaper) -> str:
    return base64.b32encode(zlib.compress(json.dumps(_fields(paper)).encode())).decode().lower()


def unpack(text: str) -> ExamPaper:
    return _paper(json.loads(zlib.decompress(base64.b32decode(text.strip().upper()))))


def _hashed(exam: str, name: str) -> str:
    return hashlib.sha256(json.dumps([exam, name.strip().casefold()]).encode()).hexdigest()[:16]


def pack_all(papers: Iterable[tuple[ExamPaper, Iterable[str]]]) -> bytes:
    """A line for each paper, after the hashes of the names by which its student is known."""
    lines = [
        f"{' '.join(sorted({_hashed(paper.exam, name) for name in names}))} "
        f"{json.dumps(_fields(paper), separators=(',', ':'))}\n"
        for paper, names in papers
    ]
    # Sorted by hash, so that the order says nothing of the roster.
    return lzma.compress("".join(sorted(lines)).encode(), preset=3)


def find(bundle: bytes, exam: str, names: Iterable[str]) -> ExamPaper | None:
    """The paper of the first of these names that has one."""
    lines = [line.partition("[") for line in lzma.decompress(bundle).decode().splitlines()]
    for wanted in (_hashed(exam, name) for name in names):
        for hashes, bracket, rest in lines:
            if wanted in hashes:
                return _paper(json.loads(bracket + rest))
    return None
