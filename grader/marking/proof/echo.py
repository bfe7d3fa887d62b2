"""A proof shown back to its student, line by line, as it was read."""

from collections import defaultdict

from grader.errors import ExpressionError
from grader.expr.tree import name
from grader.marking.proof.display import display
from grader.marking.proof.problem import Problem
from grader.marking.proof.read.runs import Statement
from grader.marking.proof.read.statements import Proof
from grader.marking.proof.scope import Scope
from grader.marking.proof.steps import Findings


def _chain(statement: Statement, scope: Scope) -> str:
    """In the usual reading, with the student's own names. Raises ExpressionError."""
    pieces = []
    for relation, tokens in statement.members:
        pieces += [relation, display(scope.literally(tokens)) if tokens else ""]
    return " ".join(filter(None, pieces))


def lines_read(proof: Proof, scope: Scope) -> tuple[dict[int, str], dict[int, str]]:
    """Each line's mathematics, and why each line that cannot be read cannot. This needs no key."""
    if proof.echo:
        return proof.echo
    chains, faults = defaultdict[int, list[str]](list), dict(proof.unread)
    for statement in proof.statements:
        if len(statement.members) > 1 and not statement.is_in_words:
            try:
                chains[statement.line].append(_chain(statement, scope))
            except ExpressionError as error:
                faults.setdefault(statement.line, str(error))
    read = {line: ";  ".join(texts) for line, texts in chains.items()}
    read |= {line: proof.lines[line - 1].strip() for line in faults}
    proof.echo = dict(sorted(read.items())), faults
    return proof.echo


def as_read(problem: Problem, proof: Proof, found: Findings, notes: dict[int, str]) -> str:
    """The lines with what was found of each, as a block of literal text."""
    read = {line: proof.lines[line - 1].strip() for line in notes} | lines_read(
        proof, problem.symbols.scope()
    )[0]
    rows = [
        f"    {line:2}  {text}" + (f"   ← {notes[line]}" if line in notes else "")
        for line, text in sorted(read.items())
    ]
    roles = [f"{display(name(symbol))} as {display(tree)}" for symbol, tree in found.roles.items()]
    rows += [f"    Taking {', '.join(roles)}."] * bool(roles)
    return "\n\n" + "\n".join(rows) if rows else ""
