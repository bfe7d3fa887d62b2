"""Going through a proof in order: binding its names, and checking each link of each statement."""

import re

from grader.expr.tree import Node, apply, name, within_limits
from grader.marking.proof.evaluate.matrices import CannotJudge, Undefined, is_scalar
from grader.marking.proof.evaluate.relations import surely_equal
from grader.marking.proof.evaluate.trial import INVERSE
from grader.marking.proof.links import Links
from grader.marking.proof.problem import Problem
from grader.marking.proof.read.phrases import IT, THE_COVARIANCE
from grader.marking.proof.read.runs import Heading, Member, Statement, heading_of
from grader.marking.proof.read.statements import Proof
from grader.marking.proof.read.tokens import Token, sign
from grader.marking.proof.read.vocabulary import IN_WORDS
from grader.marking.proof.steps import Findings, Reading, Readings, Step, Unchecked
from grader.marking.proof.trees import ZERO, has, replaced, unknown_names

_GOING_ON = re.compile(r"(?:.*\b(?:which|so|hence|thus|therefore|then|and|this|that|it)|\W*)")
_ANY = re.compile(r"\b(?:any|every|all|arbitrary|other|fix)(?: vector)?$")
_A_VALUE = re.compile(r"(?:the )?(zero|identity)\b")
_PREPOSITION = re.compile(r"\b(?:by|of|to|for|in|with|wrt|from|all|any)$")


def find_truth(problem: Problem, proof: Proof) -> Findings:
    return _Truth(problem, proof).run()


class _Truth:
    def __init__(self, problem: Problem, proof: Proof) -> None:
        self.problem, self.proof, self.scope = problem, proof, problem.scope()
        self.found = Findings(problem.trials(), [], dict(proof.unread), [], self.scope.roles)
        self.links = Links(problem, proof, self.scope, self.found.trials)
        #: The last member of each statement so far. One that could not be read is None.
        self.ends: list[tuple[Statement, Node | None]] = []

    def run(self) -> Findings:
        waiting: list[tuple[Statement, int, Unchecked]] = []
        for at, statement in enumerate(self.proof.statements):
            n_names = self.n_names()
            self.ends.append((statement, None))
            if unchecked := self.attempt(statement, at):
                waiting.append((statement, at, unchecked))
            # A name may be defined after its use, as in "b = Σ k_i y_i, where k_i = ...".
            while self.n_names() > n_names:
                n_names = self.n_names()
                waiting = [
                    (s, place, again)
                    for s, place, why in waiting
                    if (again := self.attempt(s, place) if why.lacks_name else why)
                ]
        for statement, _, why in waiting:
            if not statement.is_remark:
                self.found.unchecked.setdefault(statement.line, why.reason)
        order = {id(statement): at for at, statement in enumerate(self.proof.statements)}
        self.found.steps.sort(key=lambda step: order[id(step.statement)])
        return self.found

    def n_names(self) -> int:
        return len(self.scope.own) + len(self.scope.roles)

    def attempt(self, statement: Statement, at: int) -> Unchecked | None:
        """Record a statement's steps, unless it cannot be checked whole."""
        steps: list[Step] = []
        try:
            end = self.check(statement, at, steps)
        except Unchecked as unchecked:
            if not (unchecked.lacks_name or statement.is_remark):
                self.found.steps += steps
            return unchecked if len(statement.members) > 1 else None
        self.ends[at] = statement, end
        self.found.steps += steps
        trees = [tree for step in steps if step.fault is None for tree in (step.left, step.right)]
        self.found.written += [(statement, tree) for tree in trees or ([end] if end else [])]
        return None

    def check(self, statement: Statement, at: int, steps: list[Step]) -> Node | None:
        """Add the steps of a statement, and give its last member."""
        members = list(statement.members)
        head = heading_of(members[0])
        is_arbitrary = self.problem.variable == "beta" and _ANY.search(statement.lead)
        if is_arbitrary and head == Heading("b"):  # as in "take any b ≠ β̂"
            self.scope.define("b", "", name("beta"))
        if members[-1].relation == "together":
            steps += self.together(statement, at)
            return None
        # "= ?" is a gap, and "u = the errors" only names something.
        is_naming = len(members) == 2 and len(members[0].tokens) == 1
        is_worded = statement.following and not is_naming
        if members[1:] and not (
            members[-1].tokens or is_worded or _A_VALUE.match(statement.following)
        ):
            members.pop()
        if len(members) == 1:
            return self.valued(self.readings(members[0], at)).tree if members[0].tokens else None
        if not members[-1].tokens:
            members[-1] = _said_in_words(members[-1], statement.following)
        if not members[0].tokens:
            lefts = self.continued(statement, members, at)
        elif defined := self.definition(statement, members, at):
            lefts = Readings.of(defined)
            del members[0]
        else:
            lefts = self.readings(members[0], at)
            lefts.extra += self.with_the_words_before(statement, at)
        for member in members[1:]:
            rights = self.readings(member, at)
            step = self.links.link(statement, lefts, member.relation, rights)
            steps += [step] if step else []
            lefts = Readings.of(step.right) if step and step.is_settled else rights
        return steps[-1].right if steps else next(iter(lefts)).tree

    def readings(self, member: Member, at: int) -> Readings:
        if member.tokens == THE_COVARIANCE:
            begun = [step.statement for step in self.found.steps if step.left.op == "Cov"]
            return Readings.of(*(end for s, end in self.ends if end and s in begun[-1:]))
        if member.tokens != IT:
            return Readings(self.scope.readings(member.tokens))
        ends = [
            end
            for s, end in self.ends[:at]
            if end
            and (len(s.members) > 1 or s.line < self.ends[at][0].line)
            and s.members[-1].relation in ("", "=", "∝")
        ]
        return Readings.of(*ends[-1:], *(step.left for step in self.found.steps[-1:]), *ends[-3:-1])

    def are_equal(self, lefts: list[Node], rights: Readings) -> bool:
        return any(
            self.links.verdict(left, "=", right.tree) is True
            for right in rights.first(3)
            for left in lefts
        )

    def with_the_words_before(self, statement: Statement, at: int) -> list[Reading]:
        """The left side of "the trace of H = k", or of "dividing by n b0 = ..."."""
        tokens = statement.members[0].tokens
        others = []
        if function := IN_WORDS.get(statement.lead.removesuffix(" of").rpartition(" ")[2]):
            others.append((Token("function", function), sign("("), *tokens, sign(")")))
        if _PREPOSITION.search(statement.lead):
            starts = [i for i, t in enumerate(tokens) if t.gap and t.kind in ("name", "function")]
            others += [tokens[start:] for start in starts if start][:2]
        found: list[Reading] = []
        for other in others:
            try:
                found += self.readings(Member("", other), at).first(1)
            except Unchecked:
                continue
        return found

    def valued(self, readings: Readings) -> Reading:
        """The first reading that has a value."""
        reasons = []
        for reading in readings:
            try:
                self.found.trials[0].value(reading.tree)
            except (CannotJudge, Undefined) as reason:
                reasons.append(str(reason))
            else:
                return reading
        lacks_name = any(unknown_names(reading.tree) for reading in readings)
        raise Unchecked(reasons[0] if reasons else "it is empty", lacks_name)

    def continued(self, statement: Statement, members: list[Member], at: int) -> Readings:
        """What a line that starts with = goes on from: the last line, or one before an aside."""
        earlier = [
            (s, end)
            for s, end in self.ends[:at]
            if not s.is_in_words and (len(s.members) > 1 or not (s.lead or s.following))
        ]
        ends = [end for s, end in reversed(earlier) if end and not s.is_aside][:3]
        ends += [end for _, end in reversed(self.ends[:at]) if end][:2]
        # A chain that has come to 0 has ended.
        ends = [end for end in ends if end != ZERO] or ends
        is_lost = not earlier or earlier[-1][1] is None
        if _GOING_ON.fullmatch(statement.lead) and not is_lost:
            return Readings.of(*ends)
        # "The cross term = ..." names its left side in words, so it claims nothing of it.
        rights = self.readings(members[1], at)
        if any(
            self.links.verdict(end, members[1].relation, right.tree) is True
            for end in ends
            for right in rights.first(2)
        ):
            return Readings.of(*ends)
        goal = self.problem.goals[0]
        if (
            not self.problem.optimum
            and members[1].relation == goal.relation == "="
            and goal.right != ZERO
            and any(
                surely_equal(self.found.trials[0], right.tree, goal.right)
                for right in rights.first(3)
            )
        ):
            return Readings.of(goal.left)
        del members[0]
        return Readings([self.valued(rights)]) if len(members) == 1 else rights

    def definition(self, statement: Statement, members: list[Member], at: int) -> Node | None:
        """Bind a name that the first link defines, and give its meaning."""
        if members[1].relation != "=" or (statement.is_in_words and not statement.defines):
            return None
        for own, other in ((0, 1), (1, 0)):
            head = heading_of(members[own])
            if head is None or not self.may_define(head, statement, is_left=not own):
                continue
            meanings = self.readings(members[other], at)
            if usual := self.usual_meaning(members[own], meanings):
                if (
                    statement.defines
                    and head.symbol not in self.scope.names
                    and len(members[own].tokens) == 1
                ):
                    self.define(head, usual)
                return None
            if own and heading_of(members[0]):
                return None
            try:
                meaning = self.valued(meanings)
            except Unchecked:
                return None  # the link will say what is wrong with it
            self.links.accept(meaning)
            if not (own or head.subscript) and (subject := self.subject_of_the_goal(meaning.tree)):
                self.define(head, subject)
                return None
            self.define(head, meaning.tree)
            return meaning.tree
        return None

    def subject_of_the_goal(self, tree: Node) -> Node | None:
        """In "the slope is w = d'y/Sxx", w is a new name for b1, and the rest is a claim."""
        moments = [goal.left for goal in self.problem.goals if goal.left.op in ("E", "Cov")]
        named = [moment.args[0] for moment in moments if moment.args[0].op == "name"]
        return next((n for n in named if self.links.verdict(n, "=", tree) is True), None)

    def usual_meaning(self, member: Member, meanings: Readings) -> Node | None:
        """The meaning that a name has here or in other books, if it is given just that one."""
        for named in self.readings(member, 0).first(4):
            if not has(named.tree, "const") and self.are_equal([named.tree], meanings):
                self.links.accept(named)
                return named.tree
        return None

    def define(self, head: Heading, tree: Node) -> None:
        symbol, scope = head.symbol, self.scope
        if head.has_arguments and scope.is_known(symbol) and symbol not in scope.functions:
            symbol += "()"
        tree = within_limits(replaced(tree, self.declared_as))
        value = self.found.trials[0].value(tree)
        if (
            scope.is_one_predictor
            and not head.subscript
            and is_scalar(value)
            and value.shape[2] > 1
        ):
            tree = Node("stacked", (tree,), symbol)  # as in xc = x - mean(x)
        scope.define(symbol, head.subscript, apply("sqrt", tree) if head.is_squared else tree)
        scope.functions |= {symbol} if head.has_arguments else set()

    def declared_as(self, tree: Node) -> Node | None:
        """A student's name for what has a name already hides as much as that name does."""
        trial = self.found.trials[0]
        if tree.op != "*" or INVERSE not in trial.design.broken or not has(tree, "inv"):
            return None
        worlds = [self.problem.base, trial.design.broken[INVERSE]]
        known = (name(symbol) for symbol in self.problem.symbols.defined)
        return next((k for k in known if surely_equal(trial, k, tree, worlds)), None)

    def may_define(self, head: Heading, statement: Statement, is_left: bool) -> bool:
        symbol, scope = head.symbol, self.scope
        if symbol in scope.provided or symbol in ("I", "const"):
            return False
        if head.is_squared and not (is_left and re.fullmatch("s|RSE|se|sigmahat", symbol)):
            return False
        if is_left and (statement.defines or (symbol == "k" and not scope.is_known(symbol))):
            return True
        if head.has_arguments and symbol in ("p", "P", "f"):
            return True
        if symbol in self.problem.may_mean and is_left:
            meanings = self.readings(statement.members[1], 0)
            return self.are_equal([*self.problem.may_mean[symbol]], meanings)
        is_estimate = self.problem.optimum and re.search("hat|star|_", symbol)
        return not (
            scope.has_meaning(symbol, head.subscript) or (is_estimate and scope.can_guess(symbol))
        )

    def together(self, statement: Statement, at: int) -> list[Step]:
        """Two things said to be largest or smallest together. If neither is, nothing is claimed."""
        found = []
        for member in statement.members if self.problem.optimum else ():
            extreme, inside = member.tokens[0].text, Member("", member.tokens[2:-1])
            tree = self.valued(self.readings(inside, at)).tree
            turned = apply({"argmax": "argmin", "argmin": "argmax"}[extreme], tree)
            is_right, is_turned = (
                surely_equal(self.found.trials[0], t, t) for t in (apply(extreme, tree), turned)
            )
            if not (is_right or is_turned):
                return []
            found.append((apply(extreme, tree), is_right))
        if not any(is_right for _, is_right in found):
            return []
        (left, first), (right, second) = found
        fault = None if first and second else str(self.links.verdict(left, "=", right))
        return [Step(statement, left, "=", right, fault)]


def _said_in_words(member: Member, following: str) -> Member:
    if found := _A_VALUE.match(following):
        token = Token("number", "0") if found[1] == "zero" else Token("name", "I")
        return member._replace(tokens=(token,))
    raise Unchecked("its last side is said in words")
