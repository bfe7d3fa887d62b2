"""What a problem gives, and what a true step rests on."""

from functools import lru_cache

from grader.expr.tree import Node, apply, name
from grader.marking.proof.evaluate.matrices import CannotJudge, Undefined
from grader.marking.proof.evaluate.relations import equal_in_worlds
from grader.marking.proof.evaluate.trial import INVERSE, SYMMETRY, Trial
from grader.marking.proof.justify.forms import Forms
from grader.marking.proof.problem import Claim, Problem
from grader.marking.proof.trees import transposed

LAWS = frozenset([INVERSE, SYMMETRY])


class Givens:
    """A problem's own equations, worked out once."""

    def __init__(self, problem: Problem) -> None:
        self.trial = trial = problem.trials()[0]
        facts, moves = (
            [c for c in claims if c.relation == "="] for claims in (problem.facts, problem.moves)
        )
        self.by_facts, self.by_moves = Forms(trial, facts), Forms(trial, moves)
        self.by_both = Forms(trial, [*moves, *facts])
        self.free = LAWS & frozenset[str]().union(
            *(rests_on(trial, problem, *f[::2]) for f in facts)
        )
        self.gaps = [trial.value(apply("-", fact.left, fact.right)) for fact in facts]
        definitions = [Claim(name(k), "=", tree) for k, tree in problem.symbols.defined.items()]
        turned = [Claim(transposed(c.left), "=", transposed(c.right)) for c in facts + moves]
        self.restated = {
            self.said(self.by_both, *c[::2]) for c in facts + moves + turned + definitions
        }

    @classmethod
    def said(cls, forms: Forms, left: Node, right: Node) -> tuple[object, int]:
        """What an equation says. A sum that is split into several is more than said again."""
        n_sums = sum(node.op == "sum" for tree in (left, right) for node in tree.walk())
        return cls.sides(forms, left, right), n_sums

    @staticmethod
    def sides(forms: Forms, left: Node, right: Node) -> frozenset[object]:
        return frozenset([forms.print(left), forms.print(right)])


givens_of = lru_cache(maxsize=128)(Givens)


def rests_on(trial: Trial, problem: Problem, left: Node, right: Node) -> frozenset[str]:
    try:
        is_equal = equal_in_worlds(trial, left, right)
    except (CannotJudge, Undefined):
        return frozenset(trial.design.broken)
    return frozenset(what for what, world in trial.design.broken.items() if not is_equal[world])


def substance(*trees: Node, sizes: set[str]) -> set[str]:
    """The names in some expressions, and their inverses, sums and moments."""
    ops = {node.op for tree in trees for node in tree.walk()} & {
        "inv",
        "sum",
        "E",
        "Cov",
        "tr",
        "rank",
    }
    return ops.union(*(tree.names() for tree in trees)) - sizes - {"I"}
