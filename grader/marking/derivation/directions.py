"""Sentences that say what is largest and what is smallest: "maximising L is minimising RSS"."""

import re
from dataclasses import dataclass

from grader.expr.tree import Node, apply
from grader.marking.derivation.claims import Chain
from grader.marking.derivation.conditions import Conditions
from grader.marking.derivation.prose import Sentence
from grader.marking.symbolic.display import display
from grader.marking.symbolic.evaluation import equal
from grader.marking.symbolic.matrices import CannotJudge, Undefined

_UP = r"maxim(?!um likelihood)\w+|max|larg(?:est|er)|greatest|(?:high|bigg)(?:est|er)|large(?= as)"
_DOWN = r"minim\w+|min|(?:small|low)(?:est|er)|least(?! squares)|small(?= as)"
_PASSIVE = r"\b(?:is|are|be|as|becomes|gets) (?:(?:then|also|thus|therefore|at|its|a|made|the) )*"
_SQUARES = r"sum of (?:the )?square\w*|squared (?:error|residual)s?|least squares \w+(?:ion|ive)"
_WORDS = re.compile(
    rf"(?P<passive>{_PASSIVE})?\b(?:(?P<up>{_UP})|(?P<down>{_DOWN}))\b"
    r"|(?P<minus>\b(?:negative|minus) (?:of )?(?:the )?)?"
    rf"(?:(?P<likelihood>\b(?:log)?likelihood)|(?P<squares>\b(?:{_SQUARES}))|(?P<maths>@\d+))"
)
_FILLERS = frozenset(
    (
        "the of this that our its term quantity function expression residual value just only "
        "possible"
    ).split()
)
_ESTIMATOR = re.compile(r"\b(?:mle|maximum likelihood)\b")
_DOUBT = re.compile(
    r"\b(?:not|never|opposite|instead|rather|cannot)\b(?! (?:depend|involve|affect|change"
    r"|contain|matter|alter|move))"
)
_ANNOUNCES = re.compile(r"\b(?:wts|rtp|claim|goal|aim|want|wish|prove|show)\b")


@dataclass(frozen=True)
class Said:
    fault: str = ""
    #: Whether it pairs the largest of one thing with the smallest objective.
    concludes: bool = False
    minimised: bool = False
    in_words: bool = True
    announced: bool = False


class Directions:
    def __init__(self, truth: Conditions, maximised: Node | None) -> None:
        self.truth, self.maximised = truth, maximised
        self._has_maximised = False

    def read(self, sentence: Sentence, chains: list[Chain]) -> Said:
        if _DOUBT.search(sentence.words):
            return Said()
        pairs, ups, downs = self._pairs(sentence, chains)
        signs = [wanted * self.truth.direction(tree) for wanted, tree in pairs]
        if -1 in signs and not all(sign == -1 for sign in signs[:2] + [1] * (len(signs) < 2)):
            wanted, tree = pairs[signs.index(-1)]
            verb = "minimised" if wanted > 0 else "maximised"
            return Said(f"the direction is wrong: {display(tree)} is not to be {verb}")
        final = any(wanted > 0 and self._is_objective(tree) for wanted, tree in pairs)
        about_estimator = bool(_ESTIMATOR.search(sentence.words)) or any(
            "beta_MLE" in tree.names()
            for chain in chains
            for m in chain.members
            for tree in m.readings
        )
        goes_on = self._has_maximised and re.search(
            r"\b(?:equivalent\w*|same|means|amounts|iff|so|hence|thus|therefore|this|which)\b",
            sentence.words,
        )
        self._has_maximised = self._has_maximised or bool(
            ups and not _ANNOUNCES.search(sentence.words)
        )
        return Said(
            concludes=final
            and -1 not in signs
            and bool(ups or about_estimator or goes_on or len(pairs) > 1),
            minimised=bool(downs),
            in_words=len(sentence.words.split()) > 2 or len(pairs) > 2,
            announced=bool(_ANNOUNCES.search(sentence.words)),
        )

    def _is_objective(self, tree: Node) -> bool:
        return (
            equal(self.truth.designs, self.truth.varied(tree), self.truth.objective)
            if "const" not in tree.names()
            else False
        )

    def _pairs(
        self, sentence: Sentence, chains: list[Chain]
    ) -> tuple[list[tuple[int, Node]], int, int]:
        """Each function that is to be small (1) or large (-1), and how often each is said."""
        trees: list[Node] = []
        text, pairs = "", []
        for phrase in sentence.phrases:
            text += f" {phrase.words} "
            chain = next((c for c in chains if c.phrase is phrase), None)
            tree = self._function(chain) if chain else None
            if tree is not None and tree.op in ("argmax", "argmin"):
                pairs.append((1 if tree.op == "argmin" else -1, tree.args[0]))
            elif tree is not None:
                text += f"@{len(trees)}"
                trees.append(tree)
        items = list(_WORDS.finditer(" ".join(text.split())))
        targets = [self._target(item, trees) for item in items]
        ups = sum(wanted < 0 for wanted, _ in pairs) + sum(bool(item["up"]) for item in items)
        for at, item in enumerate(items):
            if not (item["up"] or item["down"]):
                continue
            for near in (at + 1, at - 1) if item["passive"] else (at + 1,):
                if 0 <= near < len(items) and (target := targets[near]) is not None:
                    first, second = items[min(at, near)], items[max(at, near)]
                    if _FILLERS.issuperset(item.string[first.end() : second.start()].split()):
                        pairs.append((1 if item["down"] else -1, target))
                        break
        return pairs, ups, sum(bool(item["down"]) for item in items)

    def _function(self, chain: Chain) -> Node | None:
        """The scalar function of the variable that a phrase names, if it names one."""
        for reading in chain.members[0].readings[:1] if not chain.members[0].relation else ():
            tree = self.truth.spelled_out(reading)
            inside = tree.args[0] if tree.op in ("argmax", "argmin") and chain.is_mention else tree
            try:
                return tree if self.truth.heights(inside) and self.truth.direction(inside) else None
            except (CannotJudge, Undefined):
                return None
        return None

    def _target(self, item: re.Match[str], trees: list[Node]) -> Node | None:
        if item["maths"]:
            tree: Node | None = trees[int(item["maths"][1:])]
        else:
            tree = (
                self.maximised
                if item["likelihood"]
                else self.truth.objective
                if item["squares"]
                else None
            )
        return apply("negate", tree) if tree and item["minus"] else tree
