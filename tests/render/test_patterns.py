from grader.render.markdown import new_parser
from grader.render.patterns import by_pattern

AWKWARD = [
    "1. first\n2. second 3.5\n\n**Then** 73910001 and 123456789.25",
    "| a | b |\n|--:|--:|\n| -1.5 | 2 |\n\n**So** -3 &#49; x_1 $x^2$",
    "```\n1\n\n**2**\n```",
    "- 4\n\n**5** 6\n\n- 7",
]


def test_converting_by_pattern_gives_what_converting_the_whole_text_gives(bank):
    direct = new_parser().render
    cached = by_pattern(direct)
    variants = [bank.variant(name, seed) for name in bank.ids() for seed in (0, 1)]
    for text in [*AWKWARD, *(t for v in variants for t in (v.paper.statement, v.solution))]:
        assert cached(text) == direct(text)
