"""Claims that are made in words, as statements that can be checked like any other."""

import re
from collections.abc import Iterator

from grader.marking.proof.read.runs import Member, Run, Statement, heading_of
from grader.marking.proof.read.tokens import Token, sign

Tokens = tuple[Token, ...]

#: Stands for "it" or "this": the expression that was written last.
IT: Tokens = (Token("name", "it"),)
THE_COVARIANCE: Tokens = (Token("name", "the covariance"),)
_FILLER = (
    r"(?:(?:also|both|then|clearly|always|therefore|indeed|exactly|just|still|again|all|an?|the) )*"
)
_PROPERTIES = {
    "symmetric": r"symmetric",
    "idempotent": r"idempotent|projection(?: matrix)?|projector",
    "semi_definite": r"positive semi ?-? ?definite|psd|non ?-? ?negative(?: definite)?",
    "definite": r"positive definite|pd|(?:strictly )?positive",
    "negative": r"negative(?: definite)?",
    "invertible": r"invertible|non ?-? ?singular",
    "singular": r"singular",
    "normal": r"(?:jointly |multivariate )?(?:normal(?:ly)?|gaussian)",
    "zero": r"zero(?! (?:only|exactly|when|if|at|mean|iff))|vanishes(?! (?:when|at))",
    "identity": r"identity(?: matrix)?(?! of)",
    "other": r"square|diagonal|fixed|constant|orthogonal|real|linear",
}
_ANY_PROPERTY = "|".join(f"(?P<{key}>{words})" for key, words in _PROPERTIES.items())
_PROPERTY = re.compile(rf"{_FILLER}(?:{_ANY_PROPERTY})\b(?: matri\w+)?(?: ,)?(?: and)? ?")
_AFTER_PROPERTY = re.compile(
    r"[(:⇒→]|(?:so|since|because|as|with|hence|thus|by|then|which|we|too|for|the|it)\b"
)
#: After these, an expression is not the subject: "the inverse of X'X is ...".
_PREPOSITIONS = frozenset(
    "of on in by for to with from about than times between at under onto".split()
)
#: After these, what is said is not said of every such thing: "not all x_i are zero".
_QUALIFYING = frozenset("not no none neither nor some any one whether most".split())
_PRONOUN = re.compile(
    r"\b(?:it|this|which|that|they|and|th(?:e|is) (?:(?:co)?variance|expression|whole thing))"
    r"(?: also| then)?$"
)
_RESULTING = re.compile(r"\b(?:gives|giving|get|obtain|yields|leaves|total is)$")
_EQUALS = re.compile(
    r"(?:is|are|equals|is equal to|becomes|(?:simplifies|reduces|collapses|cancels) to)"
    rf" ?{_FILLER}?"
)
_DISTRIBUTED = re.compile(
    r"(?:is|are|has|have|follows)(?: (?:an?|iid|distributed|as|independent|and|therefore))*"
)
_BEING = r"(?:to )?(?:be|is|denote|as|for) (?:the|an?) "
_BASIS_VECTOR = re.compile(
    rf"{_BEING}(?:[\w-]+ ){{0,4}}(?:hot|basis|coordinate|indicator|\S*th unit) vector"
)
_BY_ENTRIES = re.compile(
    rf"{_BEING}(?:\w+ )?vector (?:with|of|whose)(?: the| ith)?"
    r"(?: (?:entr(?:y|ies)|elements?|components?|deviations|weights))?(?: is| are)?"
)
_LARGEST = (
    r"maximi[sz]\w+|largest|greatest|maximum|biggest|highest|larger|bigger"
    r"|(?:big|large)(?= as possible)"
)
_SMALLEST = r"minimi[sz]\w+|smallest|least(?! squares)|minimum|lowest|small(?:er| as)"
_DIRECTION = re.compile(rf"\b(?:(?P<argmax>{_LARGEST})|(?P<argmin>{_SMALLEST}))\b")
#: Things that are named in words, as the tokens that stand for them.
_NOUNS = {
    r"negative log - likelihood|negative log likelihood": ("-", "log", "L"),
    r"log - likelihood|log likelihood|loglikelihood": ("log", "L"),
    r"likelihood": ("L",),
    r"sum of (?:the )?squared? \w+|sum of squares|squared errors?": ("RSS",),
    r"gradient|derivative|score": ("grad", "objective"),
    r"hessian|second derivative": ("grad", "grad", "objective"),
}


def _noun(words: str) -> Tokens:
    """The last thing that some words name."""
    found = [
        (m.end(), -m.start(), texts)
        for form, texts in _NOUNS.items()
        for m in re.finditer(form, words)
    ]
    kinds = {"-": "sign", "log": "function", "grad": "function"}
    return tuple(Token(kinds.get(t, "name"), t, 1) for t in max(found)[2]) if found else ()


def _bracketed(tokens: Tokens) -> Tokens:
    return (sign("("), *tokens, sign(")"))


def _sides(run: Run) -> list[Tokens]:
    sides: list[list[Token]] = [[]]
    depth = 0
    for token in run.tokens:
        depth += (token.text in ("(", "[")) - (token.text in (")", "]"))
        if token.kind == "relation" and not depth:
            sides.append([])
        else:
            sides[-1].append(token)
    return [tuple(side) for side in sides if side] or [()]


def claims_in_words(sentence: list[Run], position: int, line: int) -> list[Statement]:
    """What the words before one run of a sentence say, of it or of the runs before."""
    found = [*_predicates(sentence, position), *_directions(sentence, position)]
    return _definitions(sentence, position, line) or [
        Statement(
            line,
            [Member("", left), Member(relation, right)],
            is_in_words=True,
            is_guessed=is_guessed,
        )
        for left, relation, right, is_guessed in found
    ]


def _definitions(sentence: list[Run], position: int, line: int) -> list[Statement]:
    """Let A be X'X, let d be the vector with entries x_i − x̄, or let u be a basis vector."""
    named = tuple(sentence[position - 1].tokens) if position else ()
    words, meaning = " ".join(sentence[position].before), _sides(sentence[position])[-1]
    if named and named[-1].text == "=":
        named, words = named[:-1], f"is {words}"
    if heading_of(Member("", named)) is None:
        return []
    after = sentence[position + 1].before if position + 1 < len(sentence) else [","]
    if _BASIS_VECTOR.match(words):
        meaning = (Token("name", "basis"),)
    elif _BY_ENTRIES.fullmatch(words) and len(named) == 1:
        named += (Token("index", "i"),)
    elif after[0] not in (",", "(", "and", "so") or (
        words not in ("be", "denote", "denotes", "means", "stand for", "stands for")
        or _sides(sentence[position])[1:]
    ):  # as in "let Z be X with rows added"
        return []
    members = [Member("", named), Member("=", meaning)]
    return [Statement(line, members, defines=True, is_in_words=True, is_guessed=True)]


Claim = tuple[Tokens, str, Tokens, bool]


def _subjects(sentence: list[Run], position: int) -> list[Tokens]:
    """The expressions just before a verb: one, or two that are joined by "and"."""
    subjects: list[Tokens] = []
    for run in reversed(sentence[max(position - 2, 0) : position]):
        if (run.before[-1:] and run.before[-1] in _PREPOSITIONS) or not run.tokens:
            return subjects if subjects and sentence[position - 1].before != ["and"] else []
        if _QUALIFYING.intersection(run.before[-3:]):
            return []
        subjects.append(_sides(run)[0])
        if run.before != ["and"] or sentence[position].before[:1] != ["are"]:
            break
    return subjects[::-1]


def _predicates(sentence: list[Run], position: int) -> Iterator[Claim]:
    run = sentence[position]
    words, own = " ".join(run.before), _sides(run)[0]
    after = sentence[position + 1].before if position + 1 < len(sentence) else []
    subjects = _subjects(sentence, position)
    ends_clause = not after or after[0] in (
        ",",
        "(",
        "so",
        "since",
        "because",
        "and",
        "as",
        "which",
        "everywhere",
        "at",
    )
    for verb in re.finditer(
        r"\b(?:is|are|equals|becomes|simplifies|reduces|cancels|has|have|follows)\b", words
    ):
        before, rest = words[: verb.start()].strip(), words[verb.start() :]
        is_pronoun = bool(_PRONOUN.search(before))
        said_of = subjects if not before else [IT] if is_pronoun else []
        is_guessed = said_of == [IT]
        said_of = [THE_COVARIANCE] if is_guessed and before.endswith("variance") else said_of
        if verb[0] in ("is", "are"):
            yield from _properties(said_of, rest.partition(" ")[2], is_guessed, bool(own))
        if len(said_of) == 2 and (
            pair := re.match(rf"are {_FILLER}(independent|uncorrelated)", rest)
        ):
            yield said_of[0], pair[1], said_of[1], False
        if not own:
            continue
        if pair := re.fullmatch(rf"is {_FILLER}(independent|uncorrelated) (?:of|with|from)", rest):
            yield from ((subject, pair[1], own, is_guessed) for subject in said_of[:1])
        elif own[0].text in ("N", "chi") and _DISTRIBUTED.fullmatch(rest):
            # "χ² with n − k degrees of freedom" has its size in the next run.
            size = (
                _sides(sentence[position + 1])[-1]
                if after and after[0] in ("with", "on", "distribution", "distributed", "-")
                else ()
            )
            law = (*own, sign("_"), *_bracketed(size)) if own[0].text == "chi" and size else own
            subject = said_of[0] if said_of and not is_guessed else (Token("name", "LHS"),)
            if own[0].text == "chi" or (said_of and not is_guessed):
                yield subject, "~", law, is_guessed or not said_of
        elif _EQUALS.fullmatch(rest + " ") or _EQUALS.fullmatch(rest):
            left = said_of[0] if len(said_of) == 1 else _noun(before)
            if position and re.search(
                r"(?:gradient|derivative) of$", " ".join(sentence[position - 1].before)
            ):
                left = (
                    Token("function", "grad"),
                    *_bracketed(tuple(sentence[position - 1].tokens)),
                )
            if left and ends_clause:
                yield left, "=", own, True
    if own and own[0].text == "chi" and own == tuple(run.tokens) and words.endswith("its"):
        yield (Token("name", "LHS"),), "~", own, True
    if own == tuple(run.tokens) != () and not after and _RESULTING.search(words):
        yield (Token("name", "LHS"),), "=", own, True
    is_named = re.search(
        r"(?:gradient|derivative|score|hessian|likelihood)(?: gives)?( :)?$", words
    )
    if own and is_named and (len(_sides(run)) == 1 or run.tokens[0].kind == "relation"):
        yield _noun(words), "=", own, True


def _properties(
    subjects: list[Tokens], words: str, is_guessed: bool, has_more: bool
) -> Iterator[Claim]:
    at = 0
    while found := _PROPERTY.match(words, at):
        at = found.end()
        # In "is a negative multiple of" or "is zero at b", it is not the subject that is so.
        if not (
            found[0].rstrip().endswith((",", "and"))
            or _AFTER_PROPERTY.match(words, at)
            or (at == len(words) and not has_more)
        ):
            return
        for subject in subjects:
            whole, zero = _bracketed(subject), (Token("number", "0"),)
            relation, left, right = {
                "symmetric": ("=", (*whole, sign("'")), subject),
                "idempotent": ("=", (*whole, *whole), subject),
                "semi_definite": (">=", subject, zero),
                "definite": (">", subject, zero),
                "negative": ("<", subject, zero),
                "zero": ("=", subject, zero),
                "identity": ("=", subject, (Token("name", "I"),)),
            }.get(str(found.lastgroup), (str(found.lastgroup), subject, subject))
            if relation != "other":
                yield left, relation, right, is_guessed


def _directions(sentence: list[Run], position: int) -> Iterator[Claim]:
    """Two things that are said to be largest or smallest together, at the end of a sentence."""
    if position < len(sentence) - 1:
        return
    # Each run stands in the text as a mark, so that words and mathematics can be searched together.
    text = " ".join(
        " ".join([*run.before, f"#{at}" * bool(run.tokens)]) for at, run in enumerate(sentence)
    )
    extremes: list[Tokens] = []
    for found in _DIRECTION.finditer(text):
        before, after = text[: found.start()], text[found.end() :]
        is_passive = re.search(r"\b(?:is|are|be) (?:\w+ )?$", before)
        is_passive = None if after.startswith(" of ") else is_passive  # "is the minimiser of RSS"
        if re.match(r" (?:it|this)\b", after):
            extremes.append((Token("function", str(found.lastgroup)), *_bracketed(IT)))
            continue
        clause = (
            re.split(r",|\b(?:so|when|if|where|hence)\b", before)[-1]
            if is_passive
            else re.split(r",|\b(?:is|are|means|therefore|we|so|also|m[ai][xn]imi)", after)[0]
        )
        marks = re.findall(r"#(\d+)", clause)
        if marks and not (_noun(clause) and not is_passive and clause.index("#") > 12):
            thing = _sides(sentence[int(marks[-1 if is_passive else 0])])[0]
        else:
            thing = _noun(clause) or (IT if re.search(r"\b(?:it|this)\b", clause) else ())
        if thing:
            extremes.append((Token("function", str(found.lastgroup)), *_bracketed(thing)))
    if len(extremes) > 1 and not re.search(r"\bnot\b|n't", text):
        yield extremes[-2], "together", extremes[-1], False
