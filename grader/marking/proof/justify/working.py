"""Which true steps are also shown.

A step rests on whatever is broken in the worlds where it fails. It is shown if it hides none of
that: each thing is a name that it writes, or was used by a step shown before, or goes away when a
given equation is applied to what the student wrote. So HH = H is true but not shown.
"""

from dataclasses import dataclass, field

from grader.expr.tree import Node, apply
from grader.marking.proof.evaluate.functions import WITNESSES
from grader.marking.proof.evaluate.matrices import CannotJudge, Undefined, degree_in_errors, ratio
from grader.marking.proof.evaluate.relations import surely_equal
from grader.marking.proof.evaluate.trial import Trial
from grader.marking.proof.justify.forms import Forms
from grader.marking.proof.justify.givens import LAWS, Givens, givens_of, rests_on, substance
from grader.marking.proof.problem import Claim, Problem
from grader.marking.proof.steps import Step
from grader.marking.proof.trees import ZERO, has, replaced, summands, transposed

#: Where the author lists no key moves, a step may rest on so many definitions unwritten.
_HIDDEN = 1
#: It may rest on more if it is a lemma on the way, and not the heart of the goal.
_HIDDEN_IN_A_LEMMA = 3


@dataclass
class Working:
    """What the true equations of a proof come to."""

    #: Steps that are shown, and are neither a given nor a goal said again.
    shown: list[Step] = field(default_factory=list)
    #: Those of them that make one of the author's key moves.
    moves: list[Step] = field(default_factory=list)
    #: True steps that hide something, with what they hide.
    leaps: list[tuple[Step, frozenset[str]]] = field(default_factory=list)
    #: For each goal, the step that arrives at it, and whether work leads there.
    arrivals: dict[Claim, tuple[Step, bool]] = field(default_factory=dict)
    #: What the shown steps have used.
    used: set[str] = field(default_factory=set)
    #: The names whose definitions have been written out.
    unfolded: set[str] = field(default_factory=set)


def _inverts(tree: Node) -> bool:
    return any(n.op == "inv" or (n.op == "^" and n.args[1].op == "negate") for n in tree.walk())


class Justifier:
    def __init__(self, problem: Problem, trial: Trial) -> None:
        self.problem, self.trial, self.givens = problem, trial, givens_of(problem)
        self.by_facts, self.by_moves, self.by_both = (
            forms.on(trial)
            for forms in (self.givens.by_facts, self.givens.by_moves, self.givens.by_both)
        )
        self.goals = [goal for goal in [*problem.via, *problem.goals] if goal.relation == "="]
        self.working = Working(used=set(self.givens.free))
        #: Expressions that shown steps have joined, under the fingerprint of each.
        self.groups: dict[object, list[Node]] = {}
        self.has_cross_term = False
        broken = trial.design.broken
        self.law_worlds = [problem.base, *(broken[law] for law in LAWS & broken.keys())]

    def run(self, steps: list[Step]) -> Working:
        sides = [node for step in steps for node in step.left.walk()]
        self.has_cross_term = any(node.op == "Cov" and node.args[1:] for node in sides)
        # A reason is taken before the step that it supports.
        for step in sorted(steps, key=lambda step: (step.line, not step.statement.is_aside)):
            self.take(step)
        if not self.working.moves and any(map(self.cites_a_move, steps)):
            self.working.moves += [s for s in self.working.shown if self.is_ready(s.right)]
        # Each side may have been worked out by itself, to the same thing.
        for goal in self.goals:
            is_joined = self.group(goal.left) is self.group(goal.right) and self.working.shown
            if (
                is_joined
                and self.is_worked_on(goal)
                and not self.working.arrivals.get(goal, (0, False))[1]
            ):
                self.working.arrivals[goal] = self.working.shown[-1], True
        return self.working

    def cites_a_move(self, step: Step) -> bool:
        """Whether a step gives a key move as its reason, as in "these vanish, as DX = 0"."""
        said = Givens.sides(self.by_both, step.left, step.right)
        return any(said == Givens.sides(self.by_both, *move[::2]) for move in self.problem.moves)

    def rests_on(self, left: Node, right: Node) -> frozenset[str]:
        return rests_on(self.trial, self.problem, left, right)

    def group(self, tree: Node) -> list[Node]:
        """Zeros and other constants are not joined, or 0 = 0 would link everything."""
        if not tree.names() - {"I"}:
            return [tree]
        group = self.groups.setdefault(self.by_both.print(tree), [])
        if tree not in group:
            group.append(tree)
        return group

    def take(self, step: Step) -> None:
        working, left, right = self.working, step.left, step.right
        needs, sources = self.rests_on(left, right), [left, *self.group(left)[::-1][:6]]
        reached = [
            g for g in self.goals if any(self.is_goal(g, source, right) for source in sources)
        ]
        is_bare = any(self.is_stated(goal, left, right) for goal in reached)
        hidden, makes_move = self.hidden(sources, right, needs, is_bare)
        if hidden and self.is_a_fact_rearranged(left, right):
            hidden = frozenset()
        if not is_bare and any(self.is_goal_disguised(goal, left, right) for goal in self.goals):
            hidden = needs - working.used
        if self.splits_a_covariance(left, right):
            hidden = needs & LAWS
            working.used -= hidden  # nor may the lines after it take the cross term as zero
        is_restated = self.is_restated(step)
        if hidden and not is_restated:
            working.leaps.append((step, hidden))
        elif is_restated:
            working.used |= needs - LAWS
            working.unfolded |= {left.text} & needs
            if not is_bare:
                self.join(left, right)
        elif not is_bare or makes_move:
            working.used |= needs
            working.shown.append(step)
            working.moves += [step] * makes_move
            self.join(left, right)
        for goal in reached:
            is_led_to = not hidden and self.is_worked_on(
                goal, is_chained=not is_bare and len(sources) > 2
            )
            if not working.arrivals.get(goal, (step, False))[1]:
                working.arrivals[goal] = step, is_led_to

    def splits_a_covariance(self, left: Node, right: Node) -> bool:
        """Whether covariances are added, with no word of the one between them."""
        terms = [term for _, term in summands(right)]
        is_split = left.op == "Cov" and len(terms) > 1 and all(term.op == "Cov" for term in terms)
        return is_split and not self.has_cross_term and not any(term.args[1:] for term in terms)

    def is_a_fact_rearranged(self, left: Node, right: Node) -> bool:
        gap = self.trial.value(apply("-", left, right)) if not has(left, "grad") else None
        return gap is not None and any(ratio(gap, fact) for fact in self.givens.gaps)

    def is_restated(self, step: Step) -> bool:
        """Whether a step only says a given again. The last step of a longer chain does more."""
        is_given = Givens.said(self.by_both, step.left, step.right) in self.givens.restated
        is_same = step.left == step.right
        is_derived = any(
            s.right == step.left and s.statement is step.statement for s in self.working.shown
        )
        return is_same or (is_given and not is_derived and len(self.group(step.left)) < 3)

    def join(self, left: Node, right: Node) -> None:
        first, second = self.group(left), self.group(right)
        if first is not second:
            first += second
            self.groups = {
                key: first if group is second else group for key, group in self.groups.items()
            }

    def hidden(
        self, sources: list[Node], right: Node, needs: frozenset[str], is_bare: bool
    ) -> tuple[frozenset[str], bool]:
        """What a step rests on and does not show, at the least, and whether it makes a key move."""
        best, makes_move = self.unseen(needs, sources[:1], right), False
        if needs and not is_bare and (best or (self.problem.moves and not self.working.moves)):
            sources = [*sources, self.with_lemmas(sources[0])]
        for source in dict.fromkeys(sources) if needs else ():
            plain = self.rests_on(source, right)
            by_facts = min(self.after(self.by_facts, source, right), plain, key=len)
            by_both = min(self.after(self.by_both, source, right), by_facts, key=len)
            unseen = self.unseen(by_both, [sources[0], source], right)
            is_move = len(by_both) < len(by_facts) or (
                len(by_both) < len(plain)
                and len(self.after(self.by_moves, source, right)) < len(plain)
            )
            # In a factorisation's letters, what cancels is in sight in ways of its own.
            if plain & LAWS and any(has(t, *WITNESSES) and _inverts(t) for t in (source, right)):
                unseen, is_move = frozenset(), True
            makes_move = makes_move or (is_move and not unseen)
            best = min(best, unseen, key=len)
        return best, makes_move or (
            self.problem.swaps and not best and self.shows_swap(sources[0], right)
        )

    def with_lemmas(self, tree: Node) -> Node:
        """The tree with each piece replaced by the last thing that it was shown to equal."""
        lemmas = {
            step.left: self.group(step.left)[-1] for step in self.working.shown if step.left != tree
        }
        return replaced(tree, lemmas.get)

    def after(self, forms: Forms, left: Node, right: Node) -> frozenset[str]:
        """What a step still rests on once the rules are applied to one side, or to both."""
        # A goal that is ready for its key move as it stands must be multiplied out first.
        a, b = (t if self.is_unexpanded_goal(t) else forms.rewritten(t) for t in (left, right))
        pairs = {(a, right), (left, b), (a, b)} - {(left, right)}
        return min(
            (self.rests_on(*pair) for pair in pairs), key=len, default=self.rests_on(left, right)
        )

    def is_unexpanded_goal(self, tree: Node) -> bool:
        is_product = tree.op in ("*", "^")
        return is_product and any(
            self.by_both.print(tree) == self.by_both.print(g.left)
            and self.by_moves.rewritten(g.left) != g.left
            for g in self.goals
        )

    def unseen(self, needs: frozenset[str], lefts: list[Node], right: Node) -> frozenset[str]:
        written = {
            *right.names().union(*(left.names() for left in lefts)),
            *self.problem.sizes,
            "I",
        }
        # A name is as good as written where its definition stands in its place.
        for symbol, tree in self.problem.symbols.defined.items():
            if tree.names() <= written and not has(tree, "sum"):
                written.add(symbol)
        # The mean of a sum is not in sight until its terms are.
        defined, sums = self.problem.symbols.defined, set[str]()
        if lefts[0].op in ("E", "Cov") and not any(has(tree, "sum") for tree in (*lefts, right)):
            sums = {k for k in lefts[0].names() & defined.keys() if has(defined[k], "sum")}
        new = needs - self.working.used - (written - sums)
        if self.problem.moves or self.problem.swaps:
            return new & LAWS
        if len(new) > _HIDDEN:
            new -= {k for k in new - sums - LAWS if self.is_in_sight(defined[k], *lefts, right)}
        is_lemma = len(new) > _HIDDEN and not (new & sums or self.finishes(lefts[-1], right, new))
        most = _HIDDEN_IN_A_LEMMA if is_lemma else _HIDDEN
        return new if new & LAWS or len(new) > most else frozenset()

    def is_in_sight(self, definition: Node, *trees: Node) -> bool:
        """Whether a definition is written in some other way, as Syy is for SST."""
        pieces = {node for tree in trees for node in tree.walk() if node.op in ("name", "sum")}
        pieces |= {self.problem.symbols.defined.get(node.text, node) for node in pieces}
        return any(surely_equal(self.trial, piece, definition) for piece in pieces)

    def finishes(self, left: Node, right: Node, hidden: frozenset[str]) -> bool:
        """Whether what a step hides is just what a goal is about."""
        worlds = [self.trial.design.broken[what] for what in hidden]
        gaps = [
            self.trial.array(apply("-", *pair))
            for pair in [(left, right), *(g[::2] for g in self.goals)]
        ]
        own, *wanted = (gap[worlds] if len(gap) > 1 else gap for gap in gaps)
        return not self.goals or any(ratio(own, gap) for gap in wanted)

    def shows_swap(self, *trees: Node) -> bool:
        """Whether two random factors stand side by side under a trace, or under a sum."""
        is_random = self.problem.symbols.is_random
        return any(
            node.op in ("tr", "sum")
            and (self.trial.value(node.args[0]).shape[-1] > 1 or node.op == "sum")
            and any(inner.op == "*" and all(map(is_random, inner.args)) for inner in node.walk())
            for tree in trees
            for node in tree.walk()
        )

    # Goals.

    def is_stated(self, goal: Claim, left: Node, right: Node) -> bool:
        """Whether a step is the goal in its own words, or rearranged, with nothing worked out."""
        own, wanted = (
            substance(*pair, sizes=self.problem.sizes) for pair in ((left, right), goal[::2])
        )
        is_multiplied_out = left.op in ("+", "-") and self.is_unexpanded_goal(goal.left)
        if right == ZERO != goal.right and self.is_a_fact_rearranged(left, right):
            return False
        return own <= wanted and not is_multiplied_out and self.is_goal(goal, left, right)

    def is_goal_disguised(self, goal: Claim, left: Node, right: Node) -> bool:
        """Whether a step gives the goal's moment its value outright, as se(b1) = σ/√Sxx does."""
        own, wanted = (substance(*t, sizes=self.problem.sizes) for t in ((left, right), goal[::2]))
        is_moment = goal.left.op in ("E", "Cov") and goal.left in [*left.walk()][1:]
        return is_moment and own <= wanted and not has(right, "E", "Cov")

    def is_goal(self, goal: Claim, left: Node, right: Node) -> bool:
        """Whether an equation is the goal, or an equal form of it."""
        try:
            own, wanted = (
                self.trial.value(apply("-", *pair))
                for pair in ((left, right), (goal.left, goal.right))
            )
        except (CannotJudge, Undefined):
            return False
        for a, b in ((left, right), (right, left)):
            if surely_equal(self.trial, a, goal.left) and self.is_spelt_out(goal.right, b):
                return True
            if (
                self.rests_on(goal.left, goal.right) & LAWS
                and self.is_same(a, goal.left)
                and self.is_same(b, goal.right)
            ):
                return True
        factor = ratio(own, wanted)
        if goal in self.problem.via:
            return bool(
                factor or ratio(self.trial.value(transposed(apply("-", left, right))), wanted)
            )
        return factor is not None and abs(abs(factor) - 1) < 1e-6

    def is_spelt_out(self, tree: Node, other: Node) -> bool:
        """Whether `other` is the tree, perhaps with some names given by their definitions."""
        if not surely_equal(self.trial, tree, other, [self.problem.base]):
            return False
        return self.rests_on(tree, other) <= tree.names() - other.names()

    def is_same(self, a: Node, b: Node) -> bool:
        """Equal once definitions are unfolded, with nothing cancelled."""
        worlds = self.law_worlds if len(self.law_worlds) > 1 else slice(None)
        shapes = {getattr(self.trial.value(tree), "shape", ())[5:] for tree in (a, b)} - {
            (1, 1),
            (),
        }
        return len(shapes) < 2 and surely_equal(self.trial, a, b, worlds)

    def is_in_proportion(self, a: Node, b: Node) -> bool:
        """Of two moments, such as E[SSR] and E[MSR]."""
        if a.op != b.op or len(self.law_worlds) < 2:
            return a.op == b.op and self.is_same(a, b)
        if ratio(*(self.trial.array(t.args[0])[:1] for t in (a, b))):
            return True
        values = [self.trial.array(tree) for tree in (a, b)]
        return bool(
            ratio(*(value[self.law_worlds] if len(value) > 1 else value for value in values))
        )

    def work_on(self, goal: Claim) -> list[Step]:
        """The shown steps that hold the goal's left side, or what it unfolds to."""
        wanted = self.by_both.print(goal.left)
        linked, is_moment = self.groups.get(wanted, []), goal.left.op in ("E", "Cov")
        return [
            step
            for step in self.working.shown
            if step.left in linked
            or any(
                self.is_in_proportion(side, goal.left)
                if is_moment
                else self.is_same(side, goal.left)
                for side in (step.left, step.right)
            )
            or any(
                node.op == goal.left.op
                and node.names() == goal.left.names()
                and self.by_both.print(node) == wanted
                for side in (step.left, step.right)
                for node in side.walk()
            )
        ]

    def is_worked_on(self, goal: Claim, is_chained: bool = False) -> bool:
        # The checker defines b1 by the formula that the student is to derive from other givens.
        if self.problem.symbols.defined.get(goal.left.text) == goal.right:
            return any(goal.left.text in self.rests_on(s.left, s.right) for s in self.working.shown)
        has_move = bool(self.working.moves) or not (self.problem.moves or self.problem.swaps)
        if not (self.problem.moves or self.problem.swaps) and self.is_all_used(goal):
            return True
        return has_move and (is_chained or bool(self.work_on(goal)) or self.is_prepared(goal))

    def is_all_used(self, goal: Claim) -> bool:
        """Whether shown steps have used nearly all that a goal rests on."""
        used = frozenset[str]().union(*(self.rests_on(s.left, s.right) for s in self.working.shown))
        needs = self.rests_on(goal.left, goal.right) - goal.left.names() - goal.right.names()
        return len(self.working.shown) > 1 and bool(needs & used) and len(needs - used) <= _HIDDEN

    def is_prepared(self, goal: Claim) -> bool:
        """Whether the inside of a goal's moment has been worked on, and a hard moment itself."""
        if goal in self.problem.via and goal.left.text in self.problem.symbols.defined:
            inside = self.problem.symbols.defined[goal.left.text].names()
            return any(step.left.text in inside for step in self.working.shown)
        if goal.left.op not in ("E", "Cov"):
            return False
        sides = [side for step in self.working.shown for side in (step.left, step.right)]
        is_easy = goal.left.op == "E" and degree_in_errors(self.trial.value(goal.left.args[0])) < 2
        written = self.working.unfolded.union(*(side.names() for side in sides))
        is_written = goal.left.names() <= written
        return is_written and (is_easy or any(has(side, "E", "Cov") for side in sides))

    def is_ready(self, tree: Node) -> bool:
        """Whether a key move could be made on an expression as it is written."""
        return not self.is_unexpanded_goal(tree) and self.by_moves.rewritten(tree) != tree
