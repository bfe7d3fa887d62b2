"""Proofs of an identity: is each true step also shown, and do the shown steps reach the goal?

Routine facts are free. A key move, or a lemma that the student has earned, applies only to what
the student wrote, before any definition is unfolded.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from grader.errors import ExpressionError
from grader.expr.tree import Node, apply
from grader.marking.derivation.algebra import Algebra, Budget
from grader.marking.derivation.claims import Proof
from grader.marking.derivation.moments import QUADRATIC
from grader.marking.derivation.polynomials import Frozen, frozen, tree_of
from grader.marking.derivation.truth import Findings, Step, Truth
from grader.marking.symbolic.designs import trials
from grader.marking.symbolic.evaluation import equal
from grader.marking.symbolic.matrices import CannotJudge, Undefined, is_scalar
from grader.marking.symbolic.part import Declarations, evaluating
from grader.marking.symbolic.symbols import symbols

Equation = tuple[Node, Node]

CYCLIC, SWAP = "cyclic-trace", "trace-expectation"
LAWS = (CYCLIC, QUADRATIC, SWAP)


@dataclass(frozen=True)
class Identity:
    goal: str
    facts: tuple[str, ...]
    moves: tuple[str, ...]

    def check(self, declarations: Declarations, proof: Proof) -> Findings:
        return _Checker(_problem(self, declarations), proof).run()


class _Problem:
    """What can be worked out before any proof is seen."""

    def __init__(self, identity: Identity, declarations: Declarations) -> None:
        self.symbols = symbols(declarations)
        self.goal = self._equation(identity.goal)
        self.laws = {*identity.facts, *identity.moves} & {*LAWS}
        self.moves = [self._equation(move) for move in identity.moves if move not in LAWS]
        trial = trials(self.symbols)[0]
        self.written, self.unfolded = Algebra(trial), Algebra(trial, unfolds=True)
        self.routine = Algebra(trial, unfolds=True, knows_moments=True)
        self.routine.laws = frozenset(self.laws & {CYCLIC})
        facts = [(text, self._equation(text)) for text in identity.facts if text not in LAWS]
        for algebra in (self.written, self.unfolded, self.routine):
            for text, fact in facts:
                with evaluating(text):
                    if algebra.symmetric_letter(*fact):
                        algebra.learn(*fact)
        for text, fact in facts:
            with evaluating(text):
                self.routine.learn(*fact)
        self.with_quadratic = self.routine.with_law(QUADRATIC)
        #: Each key move by itself, with the matrix whose symmetry it asserts, if that is all.
        self.movers = []
        self.all_moves = self.written.fork()
        for move in self.moves:
            letter, mover = self.written.symmetric_letter(*move), self.written.fork()
            mover.learn(*move)
            self.movers.append((mover, letter))
            if not letter:
                self.all_moves.learn(*move)

    def _equation(self, text: str) -> Equation:
        if text.count("=") != 1:
            raise ExpressionError(f"write one equation, or one of {', '.join(LAWS)}.", text)
        left, right = map(self.symbols.read, text.split("="))
        with evaluating(text):
            if not equal(trials(self.symbols), left, right):
                raise ExpressionError(f"{text} is not true of the declared symbols.", text)
        return left, right


_problem = lru_cache(maxsize=128)(_Problem)


class _Checker:
    def __init__(self, problem: _Problem, proof: Proof) -> None:
        self.problem, self.proof = problem, proof
        self.designs, budget = trials(problem.symbols), Budget()
        trial = self.designs[0]
        self.written, self.unfolded, self.routine, self.with_quadratic, self.everything = (
            algebra.fork(trial, budget)
            for algebra in (
                problem.written,
                problem.unfolded,
                problem.routine,
                problem.with_quadratic,
                problem.all_moves,
            )
        )
        self.movers = [(mover.fork(trial, budget), letter) for mover, letter in problem.movers]
        self.lemmas: list[Algebra] = []
        #: Expressions that shown steps have joined, under the written form of each.
        self.groups: dict[Frozen, list[Node]] = {}
        self.earned: list[Step] = []
        self.quadratic_is_written = False
        self.goal_key = self.key(problem.goal[0])
        self.goal_is_ready = False
        self.goal_is_ready = self.is_ready(problem.goal[0])

    def key(self, tree: Node) -> Frozen:
        return frozen(self.written.form(tree))

    def group(self, tree: Node) -> list[Node]:
        group = self.groups.setdefault(self.key(tree), [])
        if tree not in group:
            group.append(tree)
        return group

    def _joined(self) -> list[list[Node]]:
        """Each group of several expressions, once."""
        return [*{id(group): group for group in self.groups.values() if len(group) > 1}.values()]

    def run(self) -> Findings:
        left, right = self.problem.goal
        findings = _Abbreviating(self, {"LHS": left, "RHS": right}).run()
        steps = [step for step in findings.steps if step.relation == "="]
        trees = [tree for step in steps for tree in (step.left, step.right)]
        self.quadratic_is_written = QUADRATIC in self.problem.laws and any(
            map(self._shows_quadratic, trees)
        )
        pending, assumed = list[Step](), False
        for step in steps:
            try:
                if not self._earn(step, may_restate=not assumed):
                    pending.append(step)
                    assumed = assumed or (self._is_goal(step) and not step.chain.announced)
                elif step.chain.phrase.aside:  # A reason may follow the step that it supports.
                    pending = [
                        s
                        for s in pending
                        if s.line < step.line - 1 or s.chain.announced or not self._earn(s)
                    ]
            except (CannotJudge, Undefined) as error:
                findings.unjudged.setdefault(step.line, str(error))
        for step in pending:
            if not step.chain.announced and not step.implied:
                findings.unshown.setdefault(step.line, self._why_unshown(step))
        assumed = assumed and not re.search(r"\b(?:iff|equivalent\w*)\b", self.proof.words)
        findings.finished = self.group(left) is self.group(right) or (
            not assumed and self._restates(left, right)
        )
        findings.progress = findings.finished or self._has_progress(assumed)
        return findings

    def _earn(self, step: Step, may_restate: bool = False) -> bool:
        a, b = step.left, step.right
        if self.key(a) == self.key(b) or self.groups.get(self.key(a), 0) is self.groups.get(
            self.key(b)
        ):
            self.group(a), self.group(b)
            return True
        if not (self._is_shown(a, b) or (may_restate and self._restates(a, b))):
            return False
        first, second = self.group(a), self.group(b)
        first += second
        self.groups = {
            key: first if group is second else group for key, group in self.groups.items()
        }
        self.earned.append(step)
        # A definition is no lemma, or copying the definitions would prove everything.
        for other in {a, first[0]}:
            if self.unfolded.form(other) != self.unfolded.form(b):
                self.lemmas.append(self.written.fork())
                self.lemmas[-1].learn(other, b)
                self.everything.learn(other, b)
        return True

    def _is_shown(self, a: Node, b: Node) -> bool:
        algebra = self._routine_for(a, b)
        seen = [{frozen(algebra.form(a))}, {frozen(algebra.form(b))}]
        # A left side that is written again stands for all that it was shown to equal.
        sources = [
            (0, a),
            (1, b),
            *((0, tree) for tree in reversed(self.groups.get(self.key(a), [])) if tree != a),
        ]
        moved = ((side, result) for side, tree in sources for result in (tree, *self._moved(tree)))
        for side, result in moved:
            seen[side].add(frozen(algebra.form(result)))
            if seen[0] & seen[1]:
                return True
        return False

    def _routine_for(self, a: Node, b: Node) -> Algebra:
        """The two laws about E[v'Av] are routine only where their work is in sight."""
        if self.quadratic_is_written:
            return self.with_quadratic
        swaps = SWAP in self.problem.laws and any(map(self._shows_swap, (a, b)))
        return self.with_quadratic if swaps else self.routine

    def _shows_quadratic(self, tree: Node) -> bool:
        is_random = self.problem.symbols.is_random
        return any(
            (node.op == "*" and all(map(is_random, node.args)))
            or (node.op == "norm" and is_random(node))
            or (node.op == "tr" and any(inner.op == "Cov" for inner in node.walk()))
            for node in tree.walk()
        )

    def _shows_swap(self, tree: Node) -> bool:
        return any(
            node.op == "tr"
            and not is_scalar(self.designs[0].value(node.args[0]))
            and self._shows_quadratic(node.args[0])
            for node in tree.walk()
        )

    def _moved(self, tree: Node, with_lemmas: bool = True) -> Iterator[Node]:
        """What key moves and lemmas make of an expression as it is written."""
        written = self.written.form(tree)
        # A goal that is ready for its key move as it stands must be multiplied out first.
        if self.goal_is_ready and frozen(written) == self.goal_key and tree.op not in ("+", "-"):
            return
        movers = [
            mover
            for mover, letter in self.movers
            if not letter or self._shows_transpose(tree, letter)
        ]
        seen = [written]
        for algebra in [*movers, self.everything, *self.lemmas] if with_lemmas else movers:
            # A fresh tree, so that terms which cancel cannot carry a move in with them.
            result = algebra.form(tree_of(written) if algebra in self.lemmas else tree)
            if result not in seen:
                seen.append(result)
                yield tree_of(result)

    def _shows_transpose(self, tree: Node, letter: str) -> bool:
        """Normal forms push transposes inward unaided, so this looks at the tree itself."""
        return any(
            node.op in ("'", "inv")
            and (node.op == "inv" or node.args[0].op in ("inv", "name"))
            and [word for _, word in self.written.form(node)] == [(f"{letter}'",)]
            for node in tree.walk()
        )

    def is_ready(self, tree: Node) -> bool:
        return any(True for _ in self._moved(tree, with_lemmas=False))

    def _restates(self, a: Node, b: Node) -> bool:
        """Whether an equation is one already shown, once the definitions are unfolded."""
        forms = [self.unfolded.form(side) for side in (a, b)]
        for group in self._joined():
            members = [self.unfolded.form(tree) for tree in group]
            if all(form in members for form in forms):
                return True
        gap = self.unfolded.form(apply("-", a, b))
        return any(
            gap == self.unfolded.form(apply("-", *pair))
            for step in self.earned
            for pair in [(step.left, step.right), (step.right, step.left)]
        )

    def _is_goal(self, step: Step) -> bool:
        return {self.key(step.left), self.key(step.right)} == set(map(self.key, self.problem.goal))

    def _why_unshown(self, step: Step) -> str:
        if self._is_goal(step):
            return "it is the claim itself, and nothing before it leads there"
        return "it skips the step that this proof is about; write out what cancels or simplifies"

    def _has_progress(self, assumed: bool) -> bool:
        start = self.unfolded.form(self.problem.goal[0])
        for group in self._joined():
            if group is self.group(self.problem.goal[0]) or (
                not assumed and start in map(self.unfolded.form, group)
            ):
                if any(self.is_ready(tree) or self._moves_a_moment(tree) for tree in group):
                    return True
            elif len(group) > 2 and self._is_real_lemma(group):
                return True
        return False

    def _moves_a_moment(self, tree: Node) -> bool:
        """Whether an expectation or covariance has been brought onto the response or the errors."""
        declared = self.problem.symbols
        noise = declared.random & declared.drawn.keys()
        basic = noise | {
            name for name, meaning in declared.defined.items() if meaning.names() & noise
        }
        for node in tree.walk():
            if (node.op in ("E", "Cov") and self.key(node) != self.key(tree)) or (
                node.op == "E" and self._shows_quadratic(node)
            ):
                names = node.names()
                if names & basic and (
                    names <= basic
                    or (
                        self._shows_quadratic(node)
                        and names & declared.random <= basic
                        and tree != self.problem.goal[0]
                    )
                ):
                    return True
        has_trace = any(node.op == "tr" for node in tree.walk())
        return has_trace and (
            QUADRATIC in self.problem.laws or (SWAP in self.problem.laws and self._shows_swap(tree))
        )

    def _is_real_lemma(self, group: list[Node]) -> bool:
        """A chain that unfolds a name of the goal and then makes a key move on it."""
        subjects = self.problem.goal[0].names() & self.problem.symbols.defined.keys()
        head = group[0]
        changed = self.unfolded.form(head) != self.unfolded.form(group[-1])
        return (
            bool(subjects & head.names())
            and changed
            and not self.is_ready(head)
            and any(map(self.is_ready, group))
        )


class _Abbreviating(Truth):
    """A student's name for a matrix that has a name already hides as much as that name does."""

    def __init__(self, checker: _Checker, meanings: dict[str, Node]) -> None:
        super().__init__(checker.proof, checker.designs, meanings)
        self._unfolded = checker.unfolded

    def meaning_of(self, chain: object, tree: Node) -> Node:
        try:
            self.designs[0].value(tree)
            for symbol in self.symbols.defined:
                known = Node("name", (), symbol)
                if (
                    self.designs[0].shape_name(known) == self.designs[0].shape_name(tree)
                    and equal(self.designs[:1], known, tree)
                    and self._unfolded.form(known) == self._unfolded.form(tree)
                ):
                    return known
        except (CannotJudge, Undefined):
            pass
        return tree
