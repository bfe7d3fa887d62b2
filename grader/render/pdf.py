"""Documents as PDF, through Typst."""

import io
from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from types import TracebackType
from typing import BinaryIO, Self
from urllib.parse import quote

import matplotlib
import typst

from grader.render.document import Block, Box, Document, Heading, Item, Literal, Notes, Table, Text
from grader.render.maths import RenderError
from grader.render.typst_markup import markup, verbatim
from grader.render.typst_plots import drawing
from grader.render.typst_strings import string

TEMPLATE = (Path(__file__).parent / "templates" / "document.typ").read_bytes()

# Typst reuses a layout only where the content, its place in the source and its styles are all the
# same. So the body goes through `eval`, which gives all of it one place, and the footer, which is
# a style and differs on every paper, is looked up in the body.
_MAIN = b"""
#import "template.typ"
#eval(read("body.typ"), mode: "markup", scope: dictionary(template))
"""
_FOOTER = "context query(<footer>).first().value"
#: The length of a line on A4, in ems. Letter's is longer.
_LINE = 44


class Typesetter:
    """One compiler for many documents, since it keeps its fonts and what it has laid out."""

    def __init__(self, paper_size: str = "a4") -> None:
        self._paper = {"a4": "a4", "letter": "us-letter"}[paper_size]
        self._folder = TemporaryDirectory()
        self._root = Path(self._folder.name)
        # matplotlib's DejaVu adds Greek, Cyrillic, Hebrew and Arabic on a machine with no fonts.
        fonts = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
        (self._root / "template.typ").write_bytes(TEMPLATE)
        (self._root / "main.typ").write_bytes(_MAIN)
        (self._root / "body.typ").touch()
        self._compiler = typst.Compiler(self._root / "main.typ", self._root, font_paths=[fonts])

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self._folder.cleanup()

    def pdf(self, document: Document) -> bytes:
        fields = "".join(f"({string(k)}, {string(v)}), " for k, v in document.fields.items())
        head = ", ".join(
            [
                string(document.title),
                string(document.course),
                f"({fields})",
                _FOOTER,
                string(self._paper),
            ]
        )
        body = (
            f"#show: body => exam({head}, body)\n{_blocks(document.blocks, _LINE)}\n"
            f"#metadata({string(document.footer)})<footer>"
        )
        # Emptying the file first would make some file systems send the new text to the disk.
        with (self._root / "body.typ").open("r+b") as file:
            file.truncate(file.write(body.encode()))
        try:
            content = self._compiler.compile(format="pdf", pdf_tags=False)
        except typst.TypstError as error:
            raise RenderError(f"{document.title} cannot be typeset: {error.message}.") from error
        assert isinstance(content, bytes)
        return content


def _blocks(blocks: list[Block], room: float) -> str:
    pairs = zip_longest(blocks, blocks[1:])
    return "\n".join(_block(block, room, following) for block, following in pairs)


def _block(block: Block, room: float, following: Block | None) -> str:
    if isinstance(block, Text):
        return _text(block, room)
    if isinstance(block, Heading):
        plotted = ", room: 9.5cm" if isinstance(following, Text) and following.plots else ""
        return f"#section({string(block.text)}, {string(block.aside)}{plotted})"
    if isinstance(block, Item):
        gap = ", gap: 0.65em" if room < _LINE else ""
        body = _blocks(block.blocks, room - (7 if block.aside else 2))
        return f"#item({string(block.label)}, {string(block.aside)}{gap})[{body}]"
    if isinstance(block, Box):
        return f"#answer({string(block.slot)}, {block.lines}, {block.working_lines})"
    if isinstance(block, Literal):
        return verbatim(block.text, room)
    if isinstance(block, Notes):
        lines = "\n".join(f"• {line}" for line in block.lines)
        return f"#notes({string(lines)})"
    assert isinstance(block, Table)
    return _panels(tuple(map(tuple, block.rows)), block.panels)


def _text(block: Text, room: float) -> str:
    text = markup(room)(block.markdown)
    for name, plot in block.plots.items():
        if (call := f"#plot({string(quote(name))});") in text:
            text = text.replace(call, f"#{drawing(plot)};")
    return text


@lru_cache(maxsize=4)
def _panels(table: tuple[tuple[str, ...], ...], count: int) -> str:
    header, *rows = table
    size, sides = -(-len(rows) // count), "left, " + "right, " * (len(header) - 1)
    pieces = [[header, *rows[at : at + size]] for at in range(0, len(rows), size)]
    cells = [", ".join(string(cell) for row in piece for cell in row) for piece in pieces]
    panels = ", ".join(f"ruled(({sides}), {text})" for text in cells)
    # As a source of its own, a table that every paper has is parsed once.
    return f"#eval({string(f'panels({panels})')}, scope: (panels: panels, ruled: ruled))"


def join_for_printing(files: Iterable[Path], output: BinaryIO) -> None:
    """The papers in one file, each starting on a fresh sheet when it is printed on both sides."""
    import pikepdf

    # The page tree is built by hand, since pikepdf walks all the pages to add one.
    whole, pages = pikepdf.new(), []
    for file in files:
        with pikepdf.open(io.BytesIO(file.read_bytes()), inherit_page_attributes=False) as paper:
            pages += [whole.copy_foreign(page.obj) for page in paper.pages]
        if len(pages) % 2:
            blank = pikepdf.Dictionary(
                Type=pikepdf.Name.Page, MediaBox=list(pages[0].MediaBox), Resources={}
            )
            pages.append(whole.make_indirect(blank))
    tree = whole.Root.Pages
    tree.Kids, tree.Count = pikepdf.Array(pages), len(pages)
    for page in pages:
        page.Parent = tree
    whole.save(output)
