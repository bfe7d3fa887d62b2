"""Text as a string literal of Typst, in which nothing can be code."""

_ESCAPES = dict.fromkeys([*range(32), 127], "") | str.maketrans(
    {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t"}
)


def string(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'
