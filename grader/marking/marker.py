"""The one marker: a paper, its key and a student's answers in, a result out."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from grader.errors import QuizError, UnreadableAnswer, suggestion
from grader.expr.spelling import MAX_NESTING
from grader.marking.records import (
    Judgement,
    Key,
    Paper,
    PartResult,
    Question,
    Result,
    Rule,
    Verdict,
    escape,
)

MAX_ANSWER_LENGTH = 20_000

_SURROGATE = re.compile(r"[\ud800-\udfff]")
_NOTHING = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]*")


def as_text(answer: Any) -> str:
    """An answer as it is stored and read: text, or the text of a Python, NumPy or pandas value."""
    return _as_text(answer, 0)


def _as_text(answer: Any, depth: int) -> str:
    if answer is None or answer is Ellipsis:
        return ""
    if isinstance(answer, str):
        text = _storable(answer)
        return "" if _NOTHING.fullmatch(text) else text
    if _is_labelled(answer):
        return _storable(
            "\n".join(f"{label}: {value!r}" for label, value in answer.to_dict().items())
        )
    if hasattr(answer, "to_numpy"):
        answer = answer.to_numpy()
    if hasattr(answer, "tolist"):
        answer = answer.tolist() if answer.size <= MAX_ANSWER_LENGTH else range(answer.size)
    if isinstance(answer, list | tuple | set | frozenset | range):
        return _listed(answer, depth)
    if isinstance(answer, int) and answer.bit_length() > 1024:
        return "inf"
    return _storable(str(answer))


def _is_labelled(answer: Any) -> bool:
    """Whether this is a short pandas Series with names that say what each entry is."""
    is_series = hasattr(answer, "to_dict") and getattr(answer, "ndim", 0) == 1
    return is_series and 1 < len(answer) <= 50 and all(isinstance(i, str) for i in answer.index)


def _listed(items: Iterable[Any], depth: int) -> str:
    """Cut short once it is past a limit, which is enough to have it refused by that limit."""
    texts, length = [], 0
    for item in items if depth <= MAX_NESTING else ():
        texts.append(_as_text(item, depth + 1))
        length += len(texts[-1]) + len(", ")
        if length > MAX_ANSWER_LENGTH:
            break
    return f"[{', '.join(texts)}]"


def _storable(text: str) -> str:
    """UTF-8 cannot hold half of a surrogate pair, and PostgreSQL cannot hold NUL."""
    return (text if text.isascii() else _SURROGATE.sub("\ufffd", text)).replace("\0", "")


def read(question: Question, text: str) -> Any:
    if len(text) > MAX_ANSWER_LENGTH:
        raise UnreadableAnswer(f"an answer may have at most {MAX_ANSWER_LENGTH:,} characters.")
    return question.read(_storable(text))


def require_parts(paper: Paper, given: Mapping[str, object]) -> None:
    ids = [question.id for question in paper.parts]
    for part in given:
        if part not in ids:
            hint = suggestion(str(part), ids) or f" Its parts are {', '.join(ids)}."
            raise QuizError(f"{paper.id} has no part {part!r}.{hint}")


def mark(paper: Paper, key: Key, answers: Mapping[str, object]) -> Result:
    require_parts(paper, answers)
    judgements: dict[str, Judgement] = {}
    parts = {}
    for question in paper.parts:
        part, points = question.id, question.points
        text = as_text(answers.get(part))
        if not text:
            parts[part] = PartResult(part, "blank", 0.0, points, "No answer was given.")
            continue
        try:
            reading = read(question, text)
            judged = _judged(question, key.rules[part], text, reading, judgements)
            judgements[part] = judged
        except UnreadableAnswer as error:
            feedback = escape(f"The answer to {part} could not be read: {error} {question.how}")
            parts[part] = PartResult(part, "unreadable", 0.0, points, feedback)
            continue
        parts[part] = PartResult(
            id=part,
            verdict=_verdict(judged),
            score=round(judged.credit * points, 6),
            max_score=points,
            feedback=judged.feedback,
            mistake=judged.mistake,
            line=judged.line,
            read_as=question.echo(reading),
        )
    return Result(parts)


def _judged(
    question: Question, rule: Rule, text: str, reading: Any, earlier: Mapping[str, Judgement]
) -> Judgement:
    """Marks are taken away only if no sensible reading of the answer is right."""
    judged = rule.judge(reading, earlier)
    if judged.credit >= 1 or judged.needs_review:
        return judged
    for other in question.other_readings(text):
        if other != reading and (second := rule.judge(other, earlier)).credit >= 1:
            doubt = (
                f"This was read as {question.echo(reading)}, which is not right. It is right if "
                f"it means {question.echo(other)}."
            )
            return replace(second, credit=judged.credit, feedback=escape(doubt), needs_review=True)
    return judged


def _verdict(judged: Judgement) -> Verdict:
    if judged.needs_review:
        return "review"
    return "correct" if judged.credit >= 1 else "partial" if judged.credit > 0 else "incorrect"
