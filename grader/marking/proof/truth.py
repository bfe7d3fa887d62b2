"""Going through a proof in order: binding its names, and finding each step true, false or unchecked.

A step is false only if every reading of it is refuted, and one of those readings rests on no guess.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from grader.errors import ExpressionError
from grader.expr.tree import Node, apply, name, within_limits
from grader.marking.proof.display import display
from grader.marking.proof.evaluate.matrices import CannotJudge, Undefined
from grader.marking.proof.evaluate.relations import ORDERS, holds, surely_equal
from grader.marking.proof.evaluate.trial import INVERSE, Trial
from grader.marking.proof.problem import Claim, Problem
from grader.marking.proof.read.phrases import IT
from grader.marking.proof.read.runs import Member, Statement
from grader.marking.proof.read.statements import Proof
from grader.marking.proof.read.tokens import Token, closing
from grader.marking.proof.trees import ZERO, has, replaced, unknown_names
from grader.marking.proof.unknowns import Meanings, any_values, factorisations, with_meanings

_MOST_READINGS, _MOST_PAIRS = 12, 48
#: Words that do a sign's work, so that the mathematics beside them is only part of a claim.
_OPERATING = re.compile(
    r"(?:times|over|plus|minus|squared|transposed?|inverse|divided|or|hat|bar)\b"
)
_GOING_ON = re.compile(r"(?:.*\b(?:which|so|hence|thus|therefore|then|and|this|that|it)|\W*)")
_FOR_ALL = re.compile(r"\b(?:any|all|every|always|general)\b")


class Reading(NamedTuple):
    tree: Node
    guesses: Meanings


@dataclass
class Step:
    statement: Statement
    left: Node
    relation: str
    right: Node
    #: For a false step: what has no value, or else nothing.
    fault: str | None = None
    #: Whether it holds only at the optimum.
    is_condition: bool = False
    #: Whether it is a general rule, in letters that may stand for anything.
    is_rule: bool = False

    @property
    def line(self) -> int:
        return self.statement.line

    @property
    def claim(self) -> Claim:
        return Claim(self.left, self.relation, self.right)


@dataclass
class Findings:
    trials: list[Trial]
    steps: list[Step] = field(default_factory=list)
    #: Why each line that could not be checked could not.
    unchecked: dict[int, str] = field(default_factory=dict)
    #: The expressions that were written, alone or as a side of something true.
    written: list[tuple[Statement, Node]] = field(default_factory=list)
    #: The role that each name without a definition was given.
    roles: Meanings = field(default_factory=dict)

    @property
    def true_steps(self) -> list[Step]:
        return [step for step in self.steps if step.fault is None]

    @property
    def false_steps(self) -> list[Step]:
        return sorted((s for s in self.steps if s.fault is not None), key=lambda step: step.line)


class _Unchecked(Exception):
    def __init__(self, reason: str, lacks_name: bool = False) -> None:
        self.reason, self.lacks_name = reason.rstrip("."), lacks_name


def find_truth(problem: Problem, proof: Proof) -> Findings:
    return _Truth(problem, proof).run()


class _Truth:
    def __init__(self, problem: Problem, proof: Proof) -> None:
        self.problem, self.proof, self.scope = problem, proof, problem.scope()
        self.found = Findings(
            problem.trials(), unchecked=dict(proof.unread), roles=self.scope.roles
        )
        #: The last member of each statement so far. One that could not be read is None.
        self.ends: list[tuple[Statement, Node | None]] = []
        self.is_under_hypothesis = False

    def run(self) -> Findings:
        waiting: list[tuple[Statement, int, _Unchecked]] = []
        for statement in self.proof.statements:
            names_before = len(self.scope.own) + len(self.scope.roles)
            at = len(self.ends)
            self.ends.append((statement, None))
            if unchecked := self.attempt(statement, at):
                waiting.append((statement, at, unchecked))
            # A name may be defined after its use, as in "b = Σ k_i y_i, where k_i = ...".
            if len(self.scope.own) + len(self.scope.roles) > names_before:
                waiting = [
                    (s, place, again)
                    for s, place, why in waiting
                    if (again := self.attempt(s, place) if why.lacks_name else why)
                ]
        for statement, _, why in waiting:
            self.found.unchecked.setdefault(statement.line, why.reason)
        order = {id(statement): at for at, statement in enumerate(self.proof.statements)}
        self.found.steps.sort(key=lambda step: order[id(step.statement)])
        return self.found

    def attempt(self, statement: Statement, at: int) -> _Unchecked | None:
        """Record a statement's steps, unless it cannot be checked whole."""
        steps: list[Step] = []
        try:
            end = self.check(statement, at, steps)
        except _Unchecked as unchecked:
            is_remark = statement.is_guessed or statement.is_assumed or statement.is_condition
            if len(statement.members) < 2 or is_remark or statement.is_in_words:
                return None
            if not unchecked.lacks_name:
                self.found.steps += steps
            return unchecked
        self.ends[at] = statement, end
        self.found.steps += steps
        trees = [tree for step in steps if step.fault is None for tree in (step.left, step.right)]
        self.found.written += [(statement, tree) for tree in trees or [end] if tree]
        return None

    def check(self, statement: Statement, at: int, steps: list[Step]) -> Node | None:
        members = list(statement.members)
        if members[-1].relation == "together":
            return self.together(statement, at, steps)
        if len(members) == 1:
            return self.valued(self.readings(members[0], at)).tree if members[0].tokens else None
        if not members[-1].tokens:
            members[-1] = _said_in_words(members[-1], statement.following)
        if members[0].tokens:
            lefts = self.definition(statement, members, at) or self.readings(members[0], at)
            lefts += self.after_a_preposition(statement, at)
        else:
            lefts = self.continued(statement, members, at)
        for member in members[1:]:
            rights = self.readings(member, at)
            step = self.link(statement, lefts, member.relation, rights)
            if step:
                steps.append(step)
            if step and step.fault is None:
                lefts = [Reading(step.right, {})]
            else:
                lefts = rights
        return steps[-1].right if steps else lefts[0].tree

    def readings(self, member: Member, at: int) -> list[Reading]:
        if member.tokens == IT:
            ends = [
                end
                for s, end in self.ends[:at]
                if end
                and (len(s.members) > 1 or s.line < self.ends[at][0].line)
                and s.members[-1].relation in ("", "=", "∝")
            ]
            starts = [step.left for step in self.found.steps[-1:]]
            return [Reading(tree, {}) for tree in ends[-1:] + starts]
        return _Lazy(self.scope.readings(member.tokens))  # type: ignore[return-value]

    def after_a_preposition(self, statement: Statement, at: int) -> list[Reading]:
        """In "dividing by n b0 = ...", the claim starts at the second name."""
        tokens = statement.members[0].tokens
        if not re.search(r"\b(?:by|of|to|for|in|with|wrt|from|all|any)$", statement.lead):
            return []
        starts = [i for i, t in enumerate(tokens) if i and t.gap and t.kind in ("name", "function")]
        found: list[Reading] = []
        for start in starts[:2]:
            try:
                found += islice(self.readings(Member("", tokens[start:]), at), 1)
            except _Unchecked:
                continue
        return found

    def valued(self, readings: list[Reading]) -> Reading:
        """The first reading that has a value."""
        error: Exception = _Unchecked("it is empty")
        for reading in islice(readings, _MOST_READINGS):
            try:
                self.found.trials[0].value(reading.tree)
            except (CannotJudge, Undefined) as reason:
                error = error if isinstance(error, CannotJudge | Undefined) else reason
            else:
                return reading
        lacks_name = any(unknown_names(r.tree) for r in islice(readings, _MOST_READINGS))
        raise _Unchecked(str(error), lacks_name)

    def continued(self, statement: Statement, members: list[Member], at: int) -> list[Reading]:
        """What a line that starts with = goes on from: the last line, or one before an aside."""
        earlier = [
            (s, end)
            for s, end in self.ends[:at]
            if len(s.members) > 1 or not (s.lead or s.following)
        ]
        earlier = [(s, end) for s, end in earlier if not s.is_in_words]
        ends = [Reading(end, {}) for s, end in reversed(earlier) if end and not s.is_aside][:3]
        ends += [Reading(end, {}) for _, end in reversed(self.ends[:at]) if end][:2]
        is_lost = not earlier or earlier[-1][1] is None
        if _GOING_ON.fullmatch(statement.lead) and not is_lost:
            return ends
        # "The cross term = ..." names its left side in words, so it claims nothing of it.
        rights = self.readings(members[1], at)
        if any(
            self.verdict(end.tree, members[1].relation, r.tree) is True
            for end in ends
            for r in islice(rights, 2)
        ):
            return ends
        del members[0]
        return [self.valued(rights)] if len(members) == 1 else rights

    def definition(self, statement: Statement, members: list[Member], at: int) -> list[Reading]:
        """Bind a name that the first link defines, and give what the rest of the chain starts from."""
        if members[1].relation != "=" or statement.is_in_words:
            return []
        for own, other in ((0, 1), (1, 0)):
            head = _heading(members[own].tokens)
            if head is None or not self.may_define(*head, statement, is_left=not own):
                continue
            symbol, index, is_function = head
            if is_function and self.scope.is_known(symbol) and symbol not in self.scope.functions:
                symbol += "()"
            meanings = self.readings(members[other], at)
            is_true = not statement.defines and any(
                self.verdict(named.tree, "=", meaning.tree) is True and self.accept(named, meaning)
                for named in islice(self.readings(members[own], at), 4)
                for meaning in islice(meanings, 4)
            )
            if is_true or (own and _heading(members[0].tokens)):
                return []
            try:
                meaning = self.valued(meanings)
            except _Unchecked as unchecked:
                if unchecked.lacks_name or own:
                    return []
                self.link(statement, meanings, "=", meanings, raises=True)
                raise
            self.accept(meaning)
            self.scope.define(
                symbol, index, within_limits(replaced(meaning.tree, self.declared_as))
            )
            self.scope.functions |= {symbol} if is_function else set()
            del members[0]
            return [Reading(meaning.tree, {})]
        return []

    def declared_as(self, tree: Node) -> Node | None:
        """A student's name for what has a name already hides as much as that name does."""
        trial = self.found.trials[0]
        if tree.op != "*" or INVERSE not in trial.design.broken or not has(tree, "inv"):
            return None
        worlds = [self.problem.base, trial.design.broken[INVERSE]]
        known = (name(symbol) for symbol in self.problem.symbols.defined)
        return next((k for k in known if surely_equal(trial, k, tree, worlds)), None)

    def may_define(
        self, symbol: str, index: str, is_function: bool, statement: Statement, is_left: bool
    ) -> bool:
        if symbol in self.scope.provided or symbol in ("I", "const"):
            return False
        if statement.defines and is_left:
            return symbol not in self.scope.names or self.is_new_meaning(symbol, statement)
        if is_function and symbol in ("p", "P", "f"):
            return True
        if symbol in self.problem.may_mean and is_left:
            return self.is_other_meaning(symbol, statement)
        is_estimate = self.problem.optimum and re.search("hat|star|_", symbol)
        return not (
            self.scope.has_meaning(symbol, index) or (is_estimate and self.scope.can_guess(symbol))
        )

    def is_new_meaning(self, symbol: str, statement: Statement) -> bool:
        """After "let", a declared name is defined anew only if it does not mean that already."""
        sides = [islice(self.readings(member, 0), 3) for member in statement.members[:2]]
        return not any(
            self.verdict(a.tree, "=", b.tree) is True for a in [*sides[0]][:1] for b in sides[1]
        )

    def is_other_meaning(self, symbol: str, statement: Statement) -> bool:
        return any(
            self.verdict(meaning, "=", reading.tree) is True
            for reading in islice(self.readings(statement.members[1], 0), 3)
            for meaning in self.problem.may_mean[symbol]
        )

    def accept(self, *readings: Reading) -> bool:
        for reading in readings:
            self.scope.roles |= {k: v for k, v in reading.guesses.items() if v.op != "unknown"}
        return True

    def verdict(self, left: Node, relation: str, right: Node) -> bool | str | Exception:
        """True, False, "condition" if it holds only at the optimum, or why it cannot be said."""
        problem, trials = self.problem, self.found.trials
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
        self,
        statement: Statement,
        lefts: list[Reading],
        relation: str,
        rights: list[Reading],
        raises: bool = False,
    ) -> Step | None:
        """The step by the first readings that make it true. A hypothesis that fails is no step."""
        tried: list[tuple[Reading, Reading, bool | str | Exception]] = []
        for left, right in islice(_pairs(lefts, rights), _MOST_PAIRS):
            verdict = self.verdict(left.tree, relation, right.tree)
            if verdict is True or verdict == "condition":
                self.accept(left, right)
                return Step(
                    statement, left.tree, relation, right.tree, is_condition=verdict is not True
                )
            tried.append((left, right, verdict))
        if not tried:
            raise _Unchecked("there is nothing before it to go on from")
        if step := self.with_unknowns(statement, relation, tried) or self.off_diagonal(
            statement, relation, tried
        ):
            return step
        if statement.is_assumed or (statement.is_condition and not self.problem.optimum):
            self.is_under_hypothesis |= statement.is_assumed and not statement.following
            return None
        return self.refuted(statement, relation, tried)

    def with_unknowns(
        self,
        statement: Statement,
        relation: str,
        tried: list[tuple[Reading, Reading, bool | str | Exception]],
    ) -> Step | None:
        pairs = [(a, b) for a, b, _ in tried if unknown_names(a.tree, b.tree)]
        pairs.sort(key=lambda pair: len(pair[0].guesses) + len(pair[1].guesses))
        for left, right in pairs[:2]:
            for meanings, is_rule in self.meanings_of(left.tree, right.tree, statement):
                a, b = (with_meanings(reading.tree, meanings) for reading in (left, right))
                verdict = self.verdict(a, relation, b)
                if verdict is True:
                    self.accept(left, right)
                    for symbol, tree in meanings.items() if not is_rule else ():
                        self.scope.define(symbol, "", tree)
                    return Step(statement, a, relation, b, is_rule=is_rule)
                if verdict is False and is_rule and _is_general(statement):
                    tried.append((Reading(a, {}), Reading(b, {}), verdict))
        return None

    def meanings_of(
        self, left: Node, right: Node, statement: Statement
    ) -> Iterator[tuple[Meanings, bool]]:
        yield from (
            (m, False) for a, b in ((left, right), (right, left)) for m in factorisations(a, b)
        )
        letters, symbols = unknown_names(left, right), self.problem.symbols
        # A name that the proof defines further on is no letter of a rule.
        later = self.proof.statements[self.proof.statements.index(statement) + 1 :]
        heads = {
            head[0] for s in later if len(s.members) > 1 and (head := _heading(s.members[0].tokens))
        }
        if (
            not heads.intersection(letters)
            or statement.lead.startswith(("use", "using", "by", "for"))
            or not any(has(t, "index") for t in (left, right))
        ):
            has_moments = has(left, "E", "Cov") or has(right, "E", "Cov")
            yield from ((meanings, True) for meanings in any_values(letters, symbols, has_moments))
        if len(letters) == 1 and letters[0] not in heads and not _is_general(statement):
            yield from (({letters[0]: name(symbol)}, False) for symbol in symbols.order)

    def off_diagonal(
        self,
        statement: Statement,
        relation: str,
        tried: list[tuple[Reading, Reading, bool | str | Exception]],
    ) -> Step | None:
        """Cov(ε_i, ε_j) = 0 is meant of different observations."""
        left, right = (
            apply("*", Node("apart", (), "ij"), reading.tree) for reading in tried[0][:2]
        )
        letters = {
            letter
            for tree in (left, right)
            for n in tree.walk()
            if n.op == "index"
            for letter in n.text
        }
        is_meant = tried[0][2] is False and letters >= {"i", "j"} and not has(left, "sum")
        return (
            Step(statement, left, relation, right)
            if is_meant and self.verdict(left, relation, right) is True
            else None
        )

    def refuted(
        self,
        statement: Statement,
        relation: str,
        tried: list[tuple[Reading, Reading, bool | str | Exception]],
    ) -> Step:
        """A false step, if it is certain that it is one."""
        sure = [
            (a, b, v)
            for a, b, v in tried
            if not (a.guesses or b.guesses or unknown_names(a.tree, b.tree))
        ]
        if not sure:
            names = [
                n
                for a, b, _ in tried
                for n in (*unknown_names(a.tree, b.tree), *a.guesses, *b.guesses)
            ]
            raise _Unchecked(
                f"{display(name(names[0].removesuffix('()')))} has not been defined", True
            )
        left, right, verdict = next((t for t in sure if t[2] is False), sure[0])
        doubt = next((v for _, _, v in sure[:3] if isinstance(v, CannotJudge)), None)
        if doubt and not (verdict is False and "size of I" in str(doubt)):
            raise _Unchecked(str(doubt))
        is_partial = _OPERATING.match(statement.following) or _OPERATING.fullmatch(
            statement.lead.rpartition(" ")[2]
        )
        if statement.is_guessed or is_partial:
            raise _Unchecked("part of it is said in words")
        if self.is_under_hypothesis or self.proof.unread:
            raise _Unchecked("it may rest on a supposition, or on a line that could not be read")
        return Step(
            statement, left.tree, relation, right.tree, "" if verdict is False else str(verdict)
        )

    def together(self, statement: Statement, at: int, steps: list[Step]) -> None:
        """Two things said to be largest or smallest together. If neither is, nothing is claimed."""
        if not self.problem.optimum:
            return
        found = []
        for member in statement.members:
            extreme, inside = member.tokens[0].text, Member("", member.tokens[2:-1])
            tree = self.valued(self.readings(inside, at)).tree
            turned = apply({"argmax": "argmin", "argmin": "argmax"}[extreme], tree)
            is_right, is_turned = (
                surely_equal(self.found.trials[0], t, t) for t in (apply(extreme, tree), turned)
            )
            if not (is_right or is_turned):
                return
            found.append((apply(extreme, tree), is_right))
        (left, first), (right, second) = found
        if first or second:
            fault = None if first and second else str(self.verdict(left, "=", right))
            steps.append(Step(statement, left, "=", right, fault))


class _Lazy:
    """Readings that are worked out only as far as they are needed, and then kept."""

    def __init__(self, source: Iterator[tuple[Node, Meanings]]) -> None:
        self.source, self.kept, self.extra = source, list[Reading](), list[Reading]()

    def __iadd__(self, more: list[Reading]) -> "_Lazy":
        self.extra += more
        return self

    def __iter__(self) -> Iterator[Reading]:
        for at in range(_MOST_READINGS):
            if at == len(self.kept):
                try:
                    self.kept.append(Reading(*next(self.source)))
                except StopIteration:
                    break
                except ExpressionError as error:
                    self.source = iter(())
                    if not self.extra:
                        raise _Unchecked(str(error)) from error
                    break
            yield self.kept[at]
        yield from self.extra

    def __getitem__(self, at: int) -> Reading:
        return list(islice(self, at + 1))[at]


def _pairs(lefts: list[Reading], rights: list[Reading]) -> Iterator[tuple[Reading, Reading]]:
    """The likeliest pairs first, and no more readings than are needed."""
    first = [*islice(lefts, 1)], [*islice(rights, 1)]
    yield from zip(*first, strict=False)
    pairs = [
        (i + j, i, j, a, b) for i, a in enumerate(lefts) for j, b in enumerate(rights) if i + j
    ]
    for *_, a, b in sorted(pairs, key=lambda pair: pair[:3]):
        if all(b.guesses.get(symbol, tree) == tree for symbol, tree in a.guesses.items()):
            yield a, b


def _heading(tokens: tuple[Token, ...]) -> tuple[str, str, bool] | None:
    """The name, its index and whether it has arguments, if these tokens could head a definition."""
    kinds = [token.kind for token in tokens]
    if kinds in (["name"], ["name", "index"]):
        return tokens[0].text, tokens[1].text if tokens[1:] else "", False
    inside = tokens[2:-1]
    is_simple = all(
        t.kind in ("name", "index") or t.text in (",", ";", "|", "^", "2", "(", ")") for t in inside
    )
    if (
        kinds[:1] == ["name"]
        and len(tokens) > 3
        and closing(tokens, 1) == len(tokens) - 1
        and is_simple
    ):
        return tokens[0].text, next((t.text for t in inside if t.kind == "index"), ""), True
    return None


def _is_general(statement: Statement) -> bool:
    return bool(_FOR_ALL.search(f"{statement.sentence} {statement.following}"))


def _said_in_words(member: Member, following: str) -> Member:
    if found := re.match(r"(?:the )?(zero|identity)\b", following):
        token = Token("number", "0") if found[1] == "zero" else Token("name", "I")
        return member._replace(tokens=(token,))
    raise _Unchecked("its last side is said in words")


def _sampled(left: Node, right: Node) -> bool | Exception:
    """Samples can only refute an inequality, and a bound of some size could lie beyond them all."""
    bounds = [n for tree in (left, right) for n in tree.walk() if n.op == "number"]
    if any(float(bound.text) not in (0, 1, 2, 4) for bound in bounds):
        return CannotJudge("an inequality with such a bound is not checked")
    return True
