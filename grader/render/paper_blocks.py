"""One exercise's paper, key and marks, as blocks of the neutral document."""

from collections.abc import Mapping
from functools import cache

from grader.linalg.distributions import normal_quantile, t_quantile
from grader.marking.records import Key, Paper, PartResult, Question, escape
from grader.render.document import Block, Box, Heading, Item, Literal, Notes, Table, Text
from grader.render.paper_text import digits_advice, part_label, points

_QUANTILES = (0.9, 0.95, 0.975, 0.99, 0.995)


def statement_blocks(paper: Paper, data_file: str = "") -> list[Block]:
    notes = (
        [f"The data are in the file {escape(data_file)}."] if paper.needs_file and data_file else []
    )
    notes += filter(None, [digits_advice(paper)])
    return [Text(paper.statement, paper.plots), *([Text(f"*{' '.join(notes)}*")] if notes else [])]


def prompt_blocks(paper: Paper, question: Question) -> list[Block]:
    options = [Item(f"{o.label}.", [Text(o.text, paper.plots)]) for o in question.options]
    return [Text(question.prompt, paper.plots), *options]


def earlier_parts(paper: Paper, question: Question) -> list[Block]:
    """For a part that is asked alone: the earlier prompts, whose terms it may use."""
    earlier = [
        q
        for q in paper.parts[: paper.parts.index(question)]
        if q.kind != "boolean" and not q.options
    ]
    if not earlier:
        return []
    lead = Text("*This goes on from the steps below, which are not to be answered here.*")
    return [
        lead,
        *(Item("–", [Text(q.prompt, paper.plots)]) for q in earlier),
        Text("**Your question**"),
    ]


def question_blocks(paper: Paper, number: int) -> list[Block]:
    blocks: list[Block] = []
    for position, question in enumerate(paper.parts):
        slot = f"{number}.{question.id}"
        working = 0 if paper.needs_file else question.working_lines
        box = Box(f"{slot}   {question.on_paper}".strip(), question.answer_lines, working)
        blocks.append(
            Item(
                f"({part_label(position)})",
                [*prompt_blocks(paper, question), box],
                points(question.points),
            )
        )
    return blocks


def key_blocks(paper: Paper, key: Key, solution: str) -> list[Block]:
    blocks: list[Block] = []
    for position, question in enumerate(paper.parts):
        rule = key.rules[question.id]
        notes = [Notes(lines)] if (lines := rule.marking_notes()) else []
        name = f"{escape(question.id)}: " * (question.id != part_label(position))
        stress = "**" * (question.kind != "essay")
        answer = (
            Literal(rule.answer)
            if "\n" in rule.answer
            else Text(f"{name}{stress}{escape(rule.answer)}{stress}")
        )
        blocks.append(Item(f"({part_label(position)})", [answer, *notes], points(question.points)))
    return [*blocks, Text(f"**Worked solution**\n\n{solution}", paper.plots)]


def marked_blocks(
    paper: Paper, answers: Mapping[str, str], results: Mapping[str, PartResult]
) -> list[Block]:
    """Each part with what was answered, and the reason for its mark."""
    blocks: list[Block] = []
    for position, question in enumerate(paper.parts):
        if result := results.get(question.id):
            typed: list[Block] = (
                [Literal(answers[question.id][:8000])] if answers.get(question.id) else []
            )
            body = [*prompt_blocks(paper, question), *typed, Text(result.feedback)]
            aside = f"{result.verdict}, {round(result.score, 2):g} of {result.max_score:g}"
            blocks.append(Item(f"({part_label(position)})", body, aside, result.verdict))
    return blocks


@cache
def t_table() -> list[Block]:
    rows = [
        [str(df), *(f"{t_quantile(p, df):.3f}" for p in _QUANTILES)]
        for df in [*range(1, 61), 80, 100, 120]
    ]
    rows.append(["∞", *(f"{normal_quantile(p):.3f}" for p in _QUANTILES)])
    heading = Heading("Quantiles of the t distribution", "each column gives the area to the left")
    return [heading, Table([["df", *map(str, _QUANTILES)], *rows], panels=2)]
