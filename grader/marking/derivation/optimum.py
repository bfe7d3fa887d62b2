"""Proofs about an optimum: the milestones that a proof reaches, followed along routes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.expr.tree import apply, name
from grader.marking.derivation.claims import Chain, Proof
from grader.marking.derivation.conditions import Conditions
from grader.marking.derivation.directions import Directions
from grader.marking.derivation.milestones import Milestone, Milestones
from grader.marking.derivation.truth import Findings, Step
from grader.marking.symbolic.designs import trials
from grader.marking.symbolic.evaluation import surely_equal
from grader.marking.symbolic.part import Declarations, evaluating
from grader.marking.symbolic.symbols import symbols

_NEEDS: dict[str, str] = {
    "expansion": "the objective multiplied out",
    "split": "the objective split about the estimate",
    "square": "the completed square",
    "check": "the reason why the cross term vanishes",
    "gradient": "the derivative, written out",
    "stationary": "the equation that sets the derivative to zero",
    "solution": "the solution",
    "written": "the formula of the function that is maximised",
    "reduced": "the step that removes the constants",
    "conclusion": "the conclusion",
}
_ABOUT_CONSTANTS = re.compile(
    r"\b(?:constants?|depend\w*|independent|free of|involv\w+|drop\w*|ignor\w+|decreasing"
    r"|irrelevant|fixed|only|negative|minus)\b"
)


@dataclass(frozen=True)
class Optimum:
    #: The function whose minimum is at stake, its variable, and where that minimum lies.
    minimise: str
    over: str
    at: str
    #: Each milestone with the expression that it is about.
    milestones: tuple[tuple[Milestone, str], ...]
    routes: tuple[tuple[Milestone, ...], ...]
    progress: tuple[Milestone, ...]
    #: Other meanings that students give to a declared name.
    may_mean: tuple[tuple[str, tuple[str, ...]], ...] = ()

    def check(self, declarations: Declarations, proof: Proof) -> Findings:
        milestones = self._milestones(declarations, proof)
        findings = milestones.truth.run()
        _read(milestones, findings)
        self._follow_routes(milestones.reached, findings)
        findings.progress = milestones.has_reached(*self.progress)
        return findings

    def _milestones(self, declarations: Declarations, proof: Proof) -> Milestones:
        declared = symbols(declarations)
        solution = declared.read(self.at)
        with evaluating(self.at):
            designs = trials(declared, self.over, solution)
        targets = {milestone: declared.read(text) for milestone, text in self.milestones}
        estimates = {s for s in declared.defined if surely_equal(designs, name(s), solution)}
        alternatives = {s: list(map(declared.read, texts)) for s, texts in self.may_mean}
        truth = Conditions(proof, designs, declared.read(self.minimise), estimates, alternatives)
        if likelihood := targets.get("written"):
            truth.nouns |= {"likelihood": likelihood, "loglikelihood": apply("log", likelihood)}
        return Milestones(truth, targets, solution)

    def _follow_routes(self, reached: list[tuple[str, int, bool]], findings: Findings) -> None:
        positions = [0] * len(self.routes)
        by_line: dict[int, list[tuple[str, bool]]] = {}
        for milestone, line, asserted in reached:
            by_line.setdefault(line, []).append((milestone, asserted))
        for line, events in by_line.items():
            for milestone, asserted in events:
                wanted, is_earned = [], False
                for index, route in enumerate(self.routes):
                    done = route[: positions[index]]
                    if route[len(done) : len(done) + 1] == (milestone,):
                        positions[index] += 1
                    if milestone in route[: positions[index]]:
                        is_earned = True
                    elif milestone in route:
                        wanted.append((len(done), -index, route[len(done)]))
                is_free = milestone in ("check", "split", "square", "reduced")
                if wanted and asserted and not (is_earned or is_free):
                    findings.unshown.setdefault(line, f"first give {_NEEDS[max(wanted)[2]]}")
        findings.finished = any(
            at == len(route) for at, route in zip(positions, self.routes, strict=True)
        )


def _read(milestones: Milestones, findings: Findings) -> None:
    """Sentence by sentence, since words can reach a milestone as well as equations."""
    truth, targets, reached = milestones.truth, milestones.targets, milestones.reached
    directions = Directions(truth, targets.get("written"))
    for sentence, chains in zip(truth.proof.text.sentences, truth.proof.sentences, strict=True):
        milestones.hear(sentence.words)
        for chain in chains:
            steps = [step for step in findings.steps if step.chain is chain]
            for step in steps or _mentioned(truth, chain):
                milestones.visit(step)
        if (
            "reduced" in targets
            and milestones.has_reached("written")
            and _ABOUT_CONSTANTS.search(sentence.words)
        ):
            reached.append(("reduced", sentence.line, False))
        said = directions.read(sentence, chains)
        if said.fault:
            findings.false.setdefault(sentence.line, said.fault)
        elif said.concludes and "conclusion" in targets:
            reached += [("reduced", sentence.line, False)] * said.in_words
            reached.append(("conclusion", sentence.line, not said.announced))
        elif said.minimised and all(map(milestones.has_reached, ("square", "candidate"))):
            reached.append(("solution", sentence.line, False))


def _mentioned(truth: Conditions, chain: Chain) -> Iterator[Step]:
    """A sentence such as "The gradient is ..." states a value with no equals sign."""
    if chain.is_mention and chain.follows and chain.members[0].readings:
        tree = truth.spelled_out(chain.members[0].readings[0])
        yield Step(chain.line, tree, "", tree, chain, opens=True, implied=True)
