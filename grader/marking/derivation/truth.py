"""The first check: is each step true? Chains become steps, judged on the trial designs."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice, product

from grader.errors import ExpressionError, UnreadableAnswer
from grader.expr.tree import Node, apply, name, within_limits
from grader.marking.derivation.claims import Chain, Member, Proof
from grader.marking.symbolic.evaluation import Trial, equal
from grader.marking.symbolic.matrices import (
    CannotJudge,
    Identity,
    Undefined,
    agreement,
    conformed,
    is_scalar,
)

MAX_EXPRESSION = 400
MAX_SYMBOLS = 4000
_MAX_READINGS = 8


@dataclass(frozen=True)
class Step:
    """A true relation between two expressions, with the student's own names spelled out."""

    line: int
    left: Node
    relation: str
    right: Node
    chain: Chain = field(compare=False)
    #: Whether the left side is the first member of its chain.
    opens: bool
    #: Whether it was only inferred, from a lone expression after words such as "which is".
    implied: bool = False


@dataclass
class Findings:
    steps: list[Step] = field(default_factory=list)
    #: By line, with the reason.
    false: dict[int, str] = field(default_factory=dict)
    unjudged: dict[int, str] = field(default_factory=dict)
    unshown: dict[int, str] = field(default_factory=dict)
    finished: bool = False
    progress: bool = False


def replaced(tree: Node, meanings: Mapping[str, Node]) -> Node:
    if not tree.args:
        return meanings.get(tree.text, tree) if tree.op == "name" else tree
    return Node(tree.op, tuple(replaced(arg, meanings) for arg in tree.args))


class Truth:
    """Judges equalities as identities. A proof about an optimum refines this."""

    def __init__(self, proof: Proof, designs: list[Trial], meanings: Mapping[str, Node]) -> None:
        self.proof, self.designs, self.symbols = proof, designs, designs[0].symbols
        self.meanings = dict(meanings)
        self.findings = Findings(unjudged=dict(proof.text.unreadable))
        #: Where the main chain, and where any chain, last stopped; and whether that was its start.
        self._ends: list[tuple[Node, bool] | None] = [None, None]
        self._size = 0
        self._settled = set[str]()

    def run(self) -> Findings:
        # A name may be used before the "where M = I - H" that explains it.
        for chain in self.proof.chains:
            if self._defined_name(chain) and chain.members[1].readings:
                self._define(chain, provisional=True)
        for chain in self.proof.chains:
            self._follow(chain)
        return self.findings

    def _defined_name(self, chain: Chain) -> str:
        head, *rest = chain.members
        if head.relation or not head.readings or not rest or rest[0].relation not in ("=", "∝"):
            return ""
        tree = head.readings[0]
        symbol = (tree.args[0] if tree.op == "at" else tree).text
        return symbol if symbol in self.proof.text.own_names else ""

    def _define(self, chain: Chain, provisional: bool = False) -> None:
        symbol = self._defined_name(chain)
        if provisional and symbol in self.meanings:
            return
        for member in chain.members[1:]:
            for tree in member.readings[:1]:
                meaning = self.spelled_out(tree)
                if not self._unknown(meaning):
                    self.meanings[symbol] = self.meaning_of(chain, meaning)
                    return

    def meaning_of(self, chain: Chain, tree: Node) -> Node:
        return tree

    def spelled_out(self, tree: Node) -> Node:
        tree = replaced(tree, self.meanings)
        size = sum(1 for _ in islice(tree.walk(), MAX_EXPRESSION + 1))
        self._size += size
        if size > MAX_EXPRESSION or self._size > MAX_SYMBOLS:
            raise UnreadableAnswer(
                f"with its own names written out, a proof may have {MAX_SYMBOLS:,} symbols, and "
                f"one expression {MAX_EXPRESSION}."
            )
        try:
            return within_limits(tree)
        except ExpressionError as error:
            raise UnreadableAnswer(f"with its own names written out, {error}") from error

    def _unknown(self, tree: Node) -> set[str]:
        return {*tree.names()} - {*self.symbols.order, "I", "pi", "const"}

    def _follow(self, chain: Chain) -> None:
        if chain.is_mention:
            self._mention(chain)
            return
        symbol = self._defined_name(chain)
        if symbol and (
            symbol not in self._settled
            or re.search(r"\b(?:let|define|with|where)\b", chain.phrase.words)
        ):
            self._settled.add(symbol)
            self._define(chain)
        self.prepare(chain)
        trees = [
            self.spelled_out(member.readings[0]) for member in chain.members if member.readings
        ]
        if (
            len(trees) == len(chain.members) > 1
            and all(self._unknown(t) or "const" in t.names() for t in trees)
            and not chain.members[0].relation
        ):
            return  # A general rule is quoted, such as tr(AB) = tr(BA).
        ends = [end for end in self._ends[:: -1 if chain.phrase.aside else 1] if end]
        lefts = ends if chain.members[0].relation else []
        for member in chain.members:
            lefts = self._advance(chain, member, lefts)
        if lefts:
            self._ends = [
                self._ends[0] if chain.phrase.aside and self._ends[0] else lefts[0],
                lefts[0],
            ]

    def prepare(self, chain: Chain) -> None:
        """A chance to give a name another meaning before its chain is judged."""

    def _advance(
        self, chain: Chain, member: Member, lefts: list[tuple[Node, bool]]
    ) -> list[tuple[Node, bool]]:
        """Judge one more member. What is returned are the readings that the next may follow."""
        try:
            rights = self._evaluable(member)
        except CannotJudge as error:
            self.findings.unjudged.setdefault(chain.line, str(error))
            return lefts
        except Undefined as error:
            self.findings.false.setdefault(chain.line, str(error))
            return []
        if not lefts:
            return [(right, True) for right in rights]
        try:
            for (left, opens), right in product(lefts, rights):
                step = Step(chain.line, left, member.relation, right, chain, opens)
                if self.holds(step):
                    self.findings.steps.append(step)
                    return [
                        (other, False)
                        for other in rights
                        if other is right or self.holds(replace(step, right=other))
                    ]
            self.findings.false.setdefault(chain.line, self._why_false(lefts[0][0], rights[0]))
        except (CannotJudge, Undefined) as error:
            self.findings.unjudged.setdefault(chain.line, str(error))
        return [(right, False) for right in rights]

    def _mention(self, chain: Chain) -> None:
        try:
            rights = self._evaluable(chain.members[0]) if chain.follows else []
            for end, right in product(filter(None, self._ends), rights):
                if equal(self.designs, end[0], right):
                    self.findings.steps.append(
                        Step(chain.line, end[0], "=", right, chain, end[1], implied=True)
                    )
                    self._ends = [(right, False)] * 2
                    return
        except (CannotJudge, Undefined) as error:
            if chain.phrase.alone and chain.members[0].readings[:1] != (name("const"),):
                self.findings.unjudged.setdefault(chain.line, str(error))
            return
        if not chain.phrase.aside and (
            chain.phrase.alone
            or self._ends[0] is None
            or chain.phrase.words.endswith(("compute", "consider", "with"))
        ):
            try:
                self._ends = [(self._evaluable(chain.members[0])[0], True)] * 2
            except (CannotJudge, Undefined):
                return

    def _evaluable(self, member: Member) -> list[Node]:
        """The readings of a member that have a value, or else the fault of the first."""
        if not member.readings:
            raise CannotJudge(member.fault)
        found, faults = [], []
        for reading in member.readings:
            for tree in islice(self._sized(self.spelled_out(reading)), _MAX_READINGS):
                for candidate in (tree, self._with_rows(tree)):
                    try:
                        self.check_value(candidate)
                    except (CannotJudge, Undefined) as error:
                        faults.append(error)
                    else:
                        found.append(candidate)
                        break
        if not found:
            raise faults[0]
        return found

    def check_value(self, tree: Node) -> None:
        self.designs[0].value(tree)

    def _with_rows(self, tree: Node) -> Node:
        """Many books take x_i for a row."""
        return replaced(tree, {"x_i": apply("'", name("x_i"))})

    def _sized(self, tree: Node) -> Iterator[Node]:
        """The tree with each size that a bare I under a trace or determinant could have."""
        if not any(node.op in ("tr", "det") for node in tree.walk()):
            yield tree
            return
        for args in product(*(islice(self._sized(arg), _MAX_READINGS) for arg in tree.args)):
            try:
                is_bare = tree.op in ("tr", "det") and isinstance(
                    self.designs[0].value(args[0]), Identity
                )
            except (CannotJudge, Undefined):
                is_bare = False
            if not is_bare:
                yield Node(tree.op, args)
                continue
            for size in ("n", "n_coef"):
                yield apply(tree.op, replaced(args[0], {"I": apply("eye", name(size))}))

    def holds(self, step: Step) -> bool:
        if step.relation == "=":
            return equal(self.designs, step.left, step.right)
        if step.relation == "∝":
            raise CannotJudge("∝ is not checked in this problem")
        small, large = (step.left, step.right)[:: 1 if "<" in step.relation else -1]
        pairs = [(trial.value(small), trial.value(large)) for trial in self.designs]
        if not all(map(is_scalar, pairs[0])):
            raise CannotJudge("an inequality between matrices is not checked")
        if conformed(*pairs[0]) is None:
            return False
        return all(((a <= b).all(axis=(0, 2, 3)) | agreement(a, b)).all() for a, b in pairs)

    def _why_false(self, left: Node, right: Node) -> str:
        trial = self.designs[0]
        try:
            one, other = trial.shape_name(left), trial.shape_name(right)
            if one != other and conformed(trial.value(left), trial.value(right)) is None:
                return f"one side is {one} and the other {other}"
        except (CannotJudge, Undefined):
            pass
        return "the two sides are not equal"
