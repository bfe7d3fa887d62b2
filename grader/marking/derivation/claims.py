"""What a proof asserts: chains of expressions, and the relations between them."""

import re
from dataclasses import dataclass, field

from grader.errors import ExpressionError
from grader.expr.tokens import Token
from grader.expr.tree import Node
from grader.marking.derivation.prose import RELATIONS, Phrase, Text, read_text
from grader.marking.symbolic.display import display
from grader.marking.symbolic.lexicon import Lexicon

_ANNOUNCES = re.compile(
    r"\b(?:wts|rtp|claim|goal|aim|want|wish|prove|show|verify|check|derive)\b|^(?:theorem"
    r"|proposition)$"
)
_LEADS_TO = re.compile(
    r"\b(?:equals|is|becomes|gives|yields|leaves|leaving|giving|get|obtain|have|to|with"
    r"|just|exactly|simply)$"
)


@dataclass(frozen=True)
class Member:
    """One expression of a chain."""

    #: The relation to the member before, or "" for the first of a chain.
    relation: str
    #: The ways to read it, likeliest first. Empty if it cannot be read, and `fault` says why.
    readings: tuple[Node, ...]
    fault: str = ""


@dataclass
class Chain:
    phrase: Phrase
    members: list[Member]
    #: All the words of its sentence.
    sentence: str
    #: "We want to show ..." asserts nothing.
    announced: bool = False
    #: A lone expression that may go on from the one before: "which is H".
    follows: bool = False

    @property
    def line(self) -> int:
        return self.phrase.line

    @property
    def is_mention(self) -> bool:
        return len(self.members) == 1 and not self.members[0].relation


@dataclass
class Proof:
    text: Text
    #: One list for each sentence of the text.
    sentences: list[list[Chain]] = field(default_factory=list)

    @property
    def chains(self) -> list[Chain]:
        return [chain for sentence in self.sentences for chain in sentence]

    @property
    def words(self) -> str:
        return " ".join(sentence.words for sentence in self.text.sentences)

    def as_read(self) -> dict[int, str]:
        """Each line that holds mathematics, as it was understood."""
        lines: dict[int, list[str]] = {line: ["?"] for line in self.text.unreadable}
        for chain in self.chains:
            is_name = not any(tree.args for tree in chain.members[0].readings[:1])
            if not chain.is_mention or (chain.follows and (chain.phrase.alone or not is_name)):
                shown = [
                    f"{m.relation} {display(m.readings[0]) if m.readings else '?'}"
                    for m in chain.members
                ]
                lines.setdefault(chain.line, []).append(" ".join(shown).strip())
        for sentence in self.text.sentences:
            lines.setdefault(sentence.line, ["(words)"])
        return {line: ";  ".join(lines[line]) for line in sorted(lines)}


def read_proof(typed: str, given: Lexicon) -> Proof:
    proof = Proof(read_text(typed, given))
    open_relation, announcing = "", False
    for sentence in proof.text.sentences:
        chains: list[Chain] = []
        for phrase in sentence.phrases:
            announcing = announcing or bool(_ANNOUNCES.search(phrase.words))
            if not phrase.tokens:
                continue
            members, trailing = _members(phrase, proof.text.lexicon)
            if members and not phrase.aside:
                first = members[0]
                members[0] = Member(first.relation or open_relation, first.readings, first.fault)
                open_relation = ""
            open_relation = trailing or open_relation
            if not members or any(member.relation in ("~", "!=") for member in members):
                continue
            chain = Chain(phrase, members, sentence.words)
            if not chain.is_mention:
                chain.announced, announcing = announcing, False
            else:
                chain.follows = phrase.alone or bool(_LEADS_TO.search(phrase.words))
            chains.append(chain)
        # Only "We want to show:" and the like reach into the next line.
        announcing = (
            announcing
            and not chains
            and bool(_ANNOUNCES.search(" ".join(sentence.words.split()[-2:])))
        )
        proof.sentences.append(chains)
    return proof


def _members(phrase: Phrase, lexicon: Lexicon) -> tuple[list[Member], str]:
    """The members of a phrase, and the relation that it ends on, if any."""
    members, relation, tokens = [], "", list[Token]()
    for token in [*phrase.tokens, Token("sign", "")]:
        if token.kind != "sign" or token.text not in (*RELATIONS, ""):
            tokens.append(token)
            continue
        if tokens:
            members.append(_member(relation, tokens, lexicon))
            relation, tokens = "", []
        relation = token.text or relation
    return members, relation


def _member(relation: str, tokens: list[Token], lexicon: Lexicon) -> Member:
    try:
        readings = [lexicon.tree(tokens)]
        if any(token.text in ("/", "·") for token in tokens):
            readings.append(lexicon.tree(tokens, second_reading=True))
    except ExpressionError as error:
        return Member(relation, (), str(error).rstrip("."))
    return Member(relation, tuple(dict.fromkeys(readings)))
