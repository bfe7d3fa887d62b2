"""Converting each pattern of text once. Variants of an exercise differ mostly in their numbers."""

import re
from collections.abc import Callable
from functools import lru_cache, wraps

# Digits in a name, a script, a command's argument, a list marker or an entity shape the text.
# A table's cell is taken with its sign, or each run of signs would be a pattern of its own.
_NUMBER = re.compile(
    r"(?=[\d-])(?:(?<=\| )-\d+(?:\.\d+)?(?= \|)"
    r"|(?<![\w^.#\\])(?!(?<![^\n])\d+[.)] )(?<![\^_]\{)\d+(?:\.\d+)?(?!\w))"
)
# A solution's parts each open in bold. They vary apart, so together they would seldom repeat.
_SECTION = re.compile(r"(?<=\n\n)(?=\*\*\w)")
_FIRST, _LAST, _LENGTH = 73_910_000, 73_919_999, 8
_STAND_IN = re.compile(r"(7391\d{4})")


def by_pattern(convert: Callable[[str], str]) -> Callable[[str], str]:
    """Caches a Markdown converter that passes numbers through unchanged.

    It sees stand-ins for the numbers, none of them shorter than the number that it stands for.
    """

    @lru_cache(maxsize=4096)
    def pieces(pattern: str) -> list[str]:
        return _STAND_IN.split(convert(pattern))

    @wraps(convert)
    def by_section(markdown: str) -> str:
        is_fenced = "```" in markdown or "~~~" in markdown
        return "".join(map(converted, [markdown] if is_fenced else _SECTION.split(markdown)))

    def converted(markdown: str) -> str:
        if _STAND_IN.search(markdown) or re.search(r"frac \d", markdown):
            return convert(markdown)
        numbers: list[str] = []

        def stand_in(found: re.Match[str]) -> str:
            if len(found[0]) > _LENGTH or _FIRST + len(numbers) > _LAST:
                return found[0]
            numbers.append(found[0])
            return str(_FIRST + len(numbers) - 1)

        parts = list(pieces(_NUMBER.sub(stand_in, markdown)))
        parts[1::2] = [numbers[int(part) - _FIRST] for part in parts[1::2]]
        return "".join(parts)

    return by_section
