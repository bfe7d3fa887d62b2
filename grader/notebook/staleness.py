"""Whether a value that a run recorded is still the one that the notebook's code gives."""

import ast
import hashlib
from functools import lru_cache

from grader.notebook.code import parsed

#: The methods by which lists, dicts, arrays, generators and models change themselves.
_CHANGING = frozenset(
    "add append clear extend fill fit fit_transform insert pop put remove resize reverse seed "
    "setdefault sort update".split()
)


def fingerprint(source: str) -> str:
    return hashlib.sha256(source.strip().encode(errors="replace")).hexdigest()[:8]


class CodeSoFar:
    """A notebook's code cells, from the top down to the one that is being read."""

    def __init__(self) -> None:
        self._sources: list[str] = []
        self._fingerprints: list[str] = []

    def add(self, source: str) -> None:
        self._sources.append(source)
        self._fingerprints.append(fingerprint(source))

    def staleness(self, source: str, ran: list[str]) -> str:
        """Why the value of the next cell is stale, if it is.

        `ran` are the cells that had been run when it was recorded, latest first.
        """
        if ran[:1] != [fingerprint(source)]:
            return "its cell was edited after its last run"
        if not (not_run := set(self._fingerprints).difference(ran)):
            return ""
        needed = set(_names(source)[0])
        for above, mark in zip(self._sources[::-1], self._fingerprints[::-1], strict=True):
            uses, changes = _names(above)
            if not changes.isdisjoint(needed):
                if mark in not_run:
                    return "a cell that it depends on was edited after it ran"
                needed |= uses
        return ""


def _root(node: ast.AST) -> str:
    """The name that `df.loc[0].y` starts from."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _changed_by(call: ast.Call) -> list[ast.expr]:
    method, options = getattr(call.func, "attr", ""), {k.arg: k.value for k in call.keywords}
    if "out" in options:
        return [options["out"]]
    if method in ("shuffle", "fill_diagonal"):
        return call.args[:1]
    return [call.func] if method in _CHANGING or "inplace" in options else []


@lru_cache(maxsize=4096)
def _names(source: str) -> tuple[frozenset[str], frozenset[str]]:
    """The names that a cell uses, and those that it may change."""
    uses, changes = set[str](), set[str]()
    for node in ast.walk(parsed(source) or ast.Module([], [])):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            uses.add(node.id)
        elif isinstance(node, ast.Name | ast.Subscript | ast.Attribute):
            changes.add("" if isinstance(node.ctx, ast.Load) else _root(node))
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            changes.add(node.name)
        elif isinstance(node, ast.alias):
            changes.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Call):
            changes.update(map(_root, _changed_by(node)))
    return frozenset(uses), frozenset(changes)
