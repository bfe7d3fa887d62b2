"""One link of a chain, such as a = b: true, false or unchecked.

It is false only if every reading of it is refuted, and one of those readings rests on no guess.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from grader.expr.tree import Node, apply, name
from grader.marking.proof.display import display
from grader.marking.proof.evaluate.matrices import CannotJudge, Undefined, is_scalar
from grader.marking.proof.evaluate.relations import ORDERS, holds
from grader.marking.proof.evaluate.trial import Trial
from grader.marking.proof.problem import Problem
from grader.marking.proof.read.runs import Heading, Statement, heading_of
from grader.marking.proof.read.statements import Proof
from grader.marking.proof.read.vocabulary import IN_WORDS, OPERATING
from grader.marking.proof.scope import Scope
from grader.marking.proof.steps import Reading, Readings, Step, Unchecked, pairs
from grader.marking.proof.trees import ZERO, has, unknown_names
from grader.marking.proof.unknowns import (
    Meanings,
    any_values,
    factorisations,
    remainder,
    with_meanings,
)

_MOST_PAIRS = 48
_OPERATING = re.compile(rf"(?:{OPERATING}|or|hat|bar)\b")
_NARROWING = re.compile(
    r"\b(?:if|when|where|with|is|be|symm\w+|idem\w+|orth\w+|proj\w+|commut\w+|invert\w+|diag\w+)\b"
)
_WISHING = re.compile(r"\b(?:want|wish|like|solve|ideally)\b")
_ROUGHLY = re.compile(r"on average|approx|roughly|in expectation")
_INTRODUCING = re.compile(r"(?:, )?(?:for some|with|where|say)\b")
_FOR_ALL = re.compile(
    r"\b(?:always|in general|(?:any|all|every|for an?)(?: (?:two|constant|fixed|random))*"
    r"(?: matri\w+| vectors?| variables?|$))"
)

#: True, False, "condition" if it holds only at the optimum, or why it cannot be said.
Verdict = bool | str | Exception


class _Tried(NamedTuple):
    left: Reading
    right: Reading
    verdict: Verdict

    @property
    def doubtful_names(self) -> list[str]:
        unknown = unknown_names(self.left.tree, self.right.tree)
        return [*unknown, *self.left.guesses, *self.right.guesses]


class Links:
    def __init__(self, problem: Problem, proof: Proof, scope: Scope, trials: list[Trial]) -> None:
        self.problem, self.proof, self.scope, self.trials = problem, proof, scope, trials
        self.is_under_hypothesis = False

    def accept(self, *readings: Reading) -> None:
        """The guesses that made something true hold from here on."""
        for reading in readings:
            self.scope.roles |= {k: v for k, v in reading.guesses.items() if v.op != "unknown"}

    def verdict(self, left: Node, relation: str, right: Node) -> Verdict:
        problem, trials = self.problem, self.trials
        try:
            if all(holds(trial, left, relation, right, problem.base) for trial in trials):
                return _sampled(left, right) if relation in ORDERS else True
            if problem.optimum and relation == "=" and self.may_be_condition(left, right):
                return "condition" if all(holds(t, left, "=", right, 0) for t in trials) else False
        except (CannotJudge, Undefined) as error:
            return error
        return False

    def may_be_condition(self, left: Node, right: Node) -> bool:
        """A function or its derivative that is equated to a formula must equal it everywhere."""
        functions = {tree.text for tree in (left, right) if tree.op == "name"}
        is_function = any(has(tree, "grad", "at") for tree in (left, right))
        return ZERO in (left, right) or not (is_function or functions & self.scope.functions)

    def link(
        self, statement: Statement, lefts: Readings, relation: str, rights: Readings
    ) -> Step | None:
        """The step by the first readings that make it true. A hypothesis that fails is no step."""
        tried: list[_Tried] = []
        for left, right in islice(pairs(lefts, rights), _MOST_PAIRS):
            verdict = self.verdict(left.tree, relation, right.tree)
            if verdict is True or verdict == "condition":
                if relation not in ("!=", *ORDERS):  # these hold of too many things
                    self.accept(left, right)
                is_condition = verdict is not True
                return Step(statement, left.tree, relation, right.tree, is_condition=is_condition)
            tried.append(_Tried(left, right, verdict))
        if not tried:
            raise Unchecked("there is nothing before it to go on from")
        step = self.with_unknowns(statement, relation, tried)
        if step := step or self.off_diagonal(statement, relation, tried[0]):
            return step
        locates_optimum = self.problem.optimum and relation == "="
        is_wished = _WISHING.search(statement.lead) or _ROUGHLY.match(statement.following)
        if statement.is_assumed or is_wished or (statement.is_condition and not locates_optimum):
            self.is_under_hypothesis |= statement.is_assumed and not statement.following
            return None
        return self.refuted(statement, relation, tried)

    def with_unknowns(
        self, statement: Statement, relation: str, tried: list[_Tried]
    ) -> Step | None:
        """A rule that is said to hold always, and does not, is added to what was tried."""
        open_pairs = [(a, b) for a, b, _ in tried if unknown_names(a.tree, b.tree)]
        open_pairs.sort(key=lambda pair: len(pair[0].guesses) + len(pair[1].guesses))
        is_refutable = bool(open_pairs) and relation == "=" and self.is_general(statement)
        for left, right in open_pairs[:2]:
            for meanings, is_rule in self.meanings_of(left.tree, relation, right.tree, statement):
                a, b = (with_meanings(reading.tree, meanings) for reading in (left, right))
                if is_rule and self.is_vacuous(a) and self.is_vacuous(b):
                    continue
                verdict = self.verdict(a, relation, b)
                if verdict is True:
                    self.accept(left, right)
                    for symbol, tree in meanings.items() if not is_rule else ():
                        self.scope.define(symbol, "", tree)
                    return Step(statement, a, relation, b, is_rule=is_rule)
                if verdict is False and is_rule and is_refutable:
                    tried.append(_Tried(Reading(a, {}), Reading(b, {}), verdict))
        return None

    def meanings_of(
        self, left: Node, relation: str, right: Node, statement: Statement
    ) -> Iterator[tuple[Meanings, bool]]:
        """What the unknown names of a link may mean, and whether that makes it a general rule."""
        for whole, split in ((left, right), (right, left)):
            if not self.is_a_number(whole):  # d'd = Sxx says too little of d
                yield from ((meanings, False) for meanings in factorisations(whole, split))
        letters, symbols = unknown_names(left, right), self.problem.symbols
        goal = self.problem.goals[0]
        if len(letters) == 1 and goal.right.op == "at" and has(left, "at"):  # as in RSS(β̂ + v)
            yield {letters[0]: apply("-", name(self.problem.variable), goal.right.args[1])}, False
        if relation == "=" and (statement.defines or _INTRODUCING.match(statement.following)):
            yield from ((meanings, False) for meanings in remainder(left, right))
        # A name that the proof defines further on is no letter of a rule.
        later = self.proof.statements[self.proof.statements.index(statement) + 1 :]
        heads = {h.symbol for s in later if s.members[1:] and (h := heading_of(s.members[0]))}
        if (
            not heads.intersection(letters)
            or statement.lead.startswith(("use", "using", "by", "for"))
            or not any(has(tree, "index") for tree in (left, right))
        ):
            has_moments = has(left, "E", "Cov") or has(right, "E", "Cov")
            yield from ((meanings, True) for meanings in any_values(letters, symbols, has_moments))
        is_one_name = len(letters) == 1 and letters[0] not in heads and relation == "="
        if is_one_name and not self.is_general(statement):
            yield from (({letters[0]: name(symbol)}, False) for symbol in symbols.order)

    def is_vacuous(self, tree: Node) -> bool:
        """Whether it is a covariance of constants, of which any rule would hold."""
        inside = [node.args[0] for node in tree.walk() if node.op == "Cov"]
        return bool(inside) and not any(map(self.problem.symbols.is_random, inside))

    def is_a_number(self, tree: Node) -> bool:
        try:
            return is_scalar(self.trials[0].value(tree))
        except (CannotJudge, Undefined):
            return False

    def off_diagonal(self, statement: Statement, relation: str, tried: _Tried) -> Step | None:
        """Cov(ε_i, ε_j) = 0 is meant of different observations."""
        left, right = (apply("*", Node("apart", (), "ij"), side.tree) for side in tried[:2])
        indices = "".join(t.text for m in statement.members for t in m.tokens if t.kind == "index")
        is_meant = tried.verdict is False and {*indices} >= {"i", "j"} and not has(left, "sum")
        is_true = is_meant and self.verdict(left, relation, right) is True
        return Step(statement, left, relation, right) if is_true else None

    def undefined_whatever_the_names(self, tried: list[_Tried]) -> list[_Tried]:
        """In tr(P) = tr(X) tr(X'), the right side has no value whatever P may be."""
        reasons = []
        for _, right, _ in tried:
            try:
                self.trials[0].value(right.tree)
            except Undefined as reason:
                reasons += [reason] if not (right.guesses or unknown_names(right.tree)) else []
            except CannotJudge:
                return []
        return [tried[0]._replace(verdict=reasons[0])] if len(reasons) == len(tried) else []

    def described_in_words(self, statement: Statement) -> str | None:
        """A name of the student's own in a statement, if it comes from "let Z be the ..."."""
        used = {token.text for member in statement.members for token in member.tokens}
        for other in self.proof.statements:
            head = heading_of(other.members[0]) if len(other.members) == 1 else None
            is_described = head and other.defines and other.following.startswith(("be ", "denote"))
            if (
                head
                and is_described
                and head.symbol in used
                and not self.scope.is_known(head.symbol)
            ):
                return head.symbol
        return None

    def is_general(self, statement: Statement) -> bool:
        """Whether it is said of all values, with no word such as "unit" to narrow them.

        So is a rule in A and B, if the proof speaks of no such matrices anywhere else.
        """
        if any(map(_FOR_ALL.search, (statement.sentence, statement.following))):
            return True
        holding = [
            other
            for other in self.proof.statements
            if any(token.text in ("A", "B") for member in other.members for token in member.tokens)
        ]
        is_own_line = statement in holding and all(s.line == statement.line for s in holding)
        is_free = not (self.scope.is_known("A") or self.scope.is_known("B"))
        return (
            is_own_line and is_free and not _NARROWING.search(self.proof.lines[statement.line - 1])
        )

    def refuted(self, statement: Statement, relation: str, tried: list[_Tried]) -> Step:
        """A false step, if it is certain that it is one."""
        sure = [attempt for attempt in tried if not attempt.doubtful_names]
        sure = sure or self.undefined_whatever_the_names(tried)
        if not sure:
            symbol = name(tried[0].doubtful_names[0].removesuffix("()"))
            raise Unchecked(f"{display(symbol)} has not been defined", lacks_name=True)
        left, right, verdict = next((t for t in sure if t.verdict is False), sure[0])
        doubt = next((t.verdict for t in sure[:3] if isinstance(t.verdict, CannotJudge)), None)
        if doubt and not (verdict is False and "size of I" in str(doubt)):
            raise Unchecked(str(doubt))
        word_before = statement.lead.rpartition(" ")[2]
        is_partial = _OPERATING.match(statement.following) or _OPERATING.fullmatch(word_before)
        is_cut = statement.may_be_cut or word_before in ("of", *IN_WORDS)
        if statement.is_guessed or is_partial or is_cut:
            raise Unchecked("part of it is said in words")
        if described := self.described_in_words(statement):
            raise Unchecked(f"{display(name(described))} is defined only in words")
        if heading_of(statement.members[-1]) == Heading("k") and not self.scope.is_known("k"):
            raise Unchecked("k may be a new name, or the number of columns of X")
        if self.is_under_hypothesis or self.proof.unread:
            raise Unchecked("it may rest on a supposition, or on a line that could not be read")
        fault = "" if verdict is False else str(verdict)
        is_clash = "a number" in fault  # software adds a number to a vector, and people drop an I
        is_plain = not (is_clash or statement.lead or statement.following or len(sure) < len(tried))
        return Step(statement, left.tree, relation, right.tree, fault, is_plainly_false=is_plain)


def _sampled(left: Node, right: Node) -> bool | Exception:
    """Samples can only refute an inequality, and a bound of some size could lie beyond them all."""
    bounds = [n for tree in (left, right) for n in tree.walk() if n.op == "number"]
    if any(float(bound.text) not in (0, 1, 2, 4) for bound in bounds):
        return CannotJudge("an inequality with such a bound is not checked")
    return True
