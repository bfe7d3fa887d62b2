"""The class report: scores, each part's difficulty and discrimination, reliability, mistakes."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from grader.course.exams import Exam
from grader.course.ledger import grades, total
from grader.render.charts import bars, histogram
from grader.render.document import Block, Document, Heading, Picture, Table, Text


@dataclass
class Statistics:
    statuses: Counter[str] = field(default_factory=Counter)
    scores: list[float] = field(default_factory=list)
    #: For each part, every student's share of its points, and their score on all the rest.
    parts: dict[str, list[tuple[float, float]]] = field(default_factory=lambda: defaultdict(list))
    #: For each student, the score at each place of the blueprint, and on each part.
    places: list[list[float]] = field(default_factory=list)
    #: How many students made each mistake, and in which parts.
    mistakes: Counter[str] = field(default_factory=Counter)
    where: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


def statistics(exam: Exam) -> Statistics:
    """Work that awaits review is counted, but left out of every figure but the mistakes."""
    found = Statistics()
    by_part = all(len(place.candidates) == 1 for place in exam.blueprint)
    for grade in grades(exam):
        found.statuses[grade.status] += 1
        made = {
            (part["mistake_title"] or part["mistake"], name)
            for name, part in grade.parts.items()
            if part["mistake"]
        }
        found.mistakes.update({title for title, _ in made})
        for title, name in made:
            found.where[title].add(name)
        if grade.status == "graded":
            found.scores.append(grade.score or 0)
        if grade.status != "graded" or not grade.parts:
            continue
        raw, items = (
            sum(part["score"] for part in grade.parts.values()),
            defaultdict[object, float](float),
        )
        for name, part in sorted(grade.parts.items(), key=lambda item: item[1]["place"]):
            found.parts[name].append((part["score"] / part["max_score"], raw - part["score"]))
            items[name if by_part else part["place"]] += part["score"]
        found.places.append(list(items.values()))
    return found


def discrimination(pairs: list[tuple[float, float]]) -> float | None:
    """The correlation of a part with the rest of the exam."""
    own, rest = np.transpose(pairs)
    return (
        float(np.corrcoef(own, rest)[0, 1])
        if len(pairs) > 2 and min(np.ptp(own), np.ptp(rest)) > 1e-9
        else None
    )


def cronbach_alpha(rows: list[list[float]]) -> float | None:
    scores = np.array(rows)
    if len(rows) < 3 or scores.shape[1] < 2 or np.ptp(scores.sum(axis=1)) < 1e-9:
        return None
    items = scores.shape[1]
    return float(items / (items - 1) * (1 - scores.var(axis=0).sum() / scores.sum(axis=1).var()))


def _figure(value: float | None) -> str:
    return "–" if value is None else f"{value:z.2f}"


def report_document(exam: Exam) -> Document:
    found, points = statistics(exam), total(exam)
    fields = {
        label: str(found.statuses[status])
        for label, status in [
            ("Graded", "graded"),
            ("Awaiting review", "review"),
            ("No work", "missing"),
        ]
    }
    blocks: list[Block] = [Heading("Scores", f"out of {points:g}")]
    if not found.scores:
        blocks.append(Text("No work has been fully graded yet."))
    else:
        scores = np.array(found.scores)
        summary = [
            scores.mean(),
            np.median(scores),
            scores.std(ddof=1) if len(scores) > 1 else None,
            scores.min(),
            scores.max(),
            cronbach_alpha(found.places),
        ]
        blocks += [
            Picture(histogram(found.scores, points), "Histogram of the scores."),
            Table(
                [
                    ["Mean", "Median", "SD", "Lowest", "Highest", "Reliability"],
                    list(map(_figure, summary)),
                ]
            ),
            Text(
                "Reliability is Cronbach's alpha, over parts or, where papers differ in "
                "their exercises, over questions. Follow-through links the parts of a "
                "question, which raises it."
            ),
        ]
    if found.parts:
        means = {
            name: float(np.mean([share for share, _ in pairs]))
            for name, pairs in found.parts.items()
        }
        rows = [
            [name, str(len(pairs)), f"{means[name]:.0%}", _figure(discrimination(pairs))]
            for name, pairs in found.parts.items()
        ]
        blocks += [
            Heading("Parts"),
            Text(
                "Difficulty is the mean share of the points earned, so a low one is hard. "
                "Discrimination is the correlation with the rest of the exam; look again "
                "at a part below 0.2."
            ),
            Picture(
                bars(means, "Mean share of the points"), "Bar chart of the difficulty of each part."
            ),
            Table([["Part", "Students", "Difficulty", "Discrimination"], *rows]),
        ]
    rows = [
        [f"{title} ({', '.join(sorted(found.where[title]))})", str(count)]
        for title, count in found.mistakes.most_common()
    ]
    blocks += [
        Heading("Named mistakes"),
        Table([["Mistake", "Students"], *rows]) if rows else Text("None were made."),
    ]
    return Document(f"{exam.spec.title}: report", exam.course.settings.title, fields, blocks)
