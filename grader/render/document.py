"""The neutral document that the HTML, PDF and LMS writers share."""

from dataclasses import dataclass, field

from grader.marking.records import Plot


@dataclass(frozen=True)
class Heading:
    text: str
    aside: str = ""


@dataclass(frozen=True)
class Text:
    markdown: str
    plots: dict[str, Plot] = field(default_factory=dict)


@dataclass(frozen=True)
class Literal:
    """What a student typed. It is shown as it is, and never read as markup."""

    text: str


@dataclass(frozen=True)
class Notes:
    """A list of short lines of plain text."""

    lines: list[str]


@dataclass(frozen=True)
class Box:
    """A place for the answer, under room for working."""

    slot: str
    lines: int
    working_lines: int = 0


@dataclass(frozen=True)
class Table:
    """Plain text cells; the first row is the header.

    With `panels`, it is cut and set side by side.
    """

    rows: list[list[str]]
    panels: int = 1


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str


@dataclass(frozen=True)
class Item:
    """A labelled part, which stays on one page if it can."""

    label: str
    blocks: list["Block"]
    aside: str = ""
    #: A verdict, by which a writer may colour it.
    tone: str = ""


Block = Heading | Text | Literal | Notes | Box | Table | Picture | Item


@dataclass(frozen=True)
class Document:
    title: str
    course: str
    #: Labelled lines under the title. An empty value leaves a line to write on.
    fields: dict[str, str]
    blocks: list[Block]
    footer: str = ""
