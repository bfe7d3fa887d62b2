"""Documents as PDF, through Typst."""

import hashlib
import io
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from types import TracebackType
from typing import Self
from urllib.parse import quote

import matplotlib
import typst

from grader.render.document import Block, Box, Document, Heading, Item, Literal, Table, Text
from grader.render.maths import RenderError
from grader.render.plots import png
from grader.render.typst_markup import markup, string

_TEMPLATE = (Path(__file__).parent / "templates" / "document.typ").read_bytes()

# Typst reuses a layout only where the content, its place in the source and its styles are all the
# same. So the body goes through `eval`, which gives all of it one place, and the footer, which is
# a style and differs on every paper, is looked up in the body.
_MAIN = b"""
#import "template.typ"
#eval(read("body.typ"), mode: "markup", scope: dictionary(template))
"""
_FOOTER = "context query(<footer>).first().value"


class Typesetter:
    """One compiler for many documents, since it keeps its fonts and what it has laid out."""

    def __init__(self, paper_size: str = "a4") -> None:
        self._paper = {"a4": "a4", "letter": "us-letter"}[paper_size]
        self._folder = TemporaryDirectory()
        self._root = Path(self._folder.name)
        # matplotlib's DejaVu adds Greek, Cyrillic, Hebrew and Arabic on a machine with no fonts.
        fonts = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
        (self._root / "template.typ").write_bytes(_TEMPLATE)
        (self._root / "main.typ").write_bytes(_MAIN)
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
            f"#show: body => exam({head}, body)\n{self._blocks(document.blocks)}\n"
            f"#metadata({string(document.footer)})<footer>"
        )
        (self._root / "body.typ").write_bytes(body.encode())
        try:
            content = self._compiler.compile(format="pdf", pdf_tags=False)
        except typst.TypstError as error:
            raise RenderError(f"{document.title} cannot be typeset: {error.message}.") from error
        finally:
            for image in self._root.glob("*.png"):
                image.unlink()
        assert isinstance(content, bytes)
        return content

    def _blocks(self, blocks: list[Block], nested: bool = False) -> str:
        return "\n".join(self._block(block, nested) for block in blocks)

    def _block(self, block: Block, nested: bool) -> str:
        if isinstance(block, Text):
            return self._text(block)
        if isinstance(block, Heading):
            return f"#section({string(block.text)}, {string(block.aside)})"
        if isinstance(block, Item):
            gap = ", gap: 0.65em" if nested else ""
            return (
                f"#item({string(block.label)}, "
                f"{string(block.aside)}{gap})[{self._blocks(block.blocks, True)}]"
            )
        if isinstance(block, Box):
            return f"#answer({string(block.slot)}, {block.lines}, {block.working_lines})"
        if isinstance(block, Literal):
            return f"#raw(block: true, {string(block.text)})"
        assert isinstance(block, Table)
        header, *rows = block.rows
        size, sides = -(-len(rows) // block.panels), "left, " + "right, " * (len(header) - 1)
        pieces = [[header, *rows[at : at + size]] for at in range(0, len(rows), size)]
        cells = [", ".join(string(cell) for row in piece for cell in row) for piece in pieces]
        panels = [f"ruled(({sides}), {text})" for text in cells]
        grid = f"grid(columns: {block.panels}, gutter: 1.2em, {', '.join(panels)})"
        return f"#block(breakable: false, width: 100%, align(center, text(9pt, {grid})))"

    def _text(self, block: Text) -> str:
        text = markup(block.markdown)
        for name, plot in block.plots.items():
            if (call := f"#plot({string(quote(name))},") in text:
                content = png(plot, for_print=True)
                file = hashlib.sha256(content).hexdigest()[:20]
                (self._root / f"{file}.png").write_bytes(content)
                text = text.replace(call, f'#plot("{file}",')
        return text


def for_printing(files: Iterable[Path]) -> bytes:
    """The papers in one file, each starting on a fresh sheet when it is printed on both sides."""
    import pikepdf

    whole = pikepdf.new()
    for file in files:
        with pikepdf.open(io.BytesIO(file.read_bytes())) as paper:
            whole.pages.extend(paper.pages)
        if len(whole.pages) % 2:
            whole.add_blank_page().mediabox = whole.pages[0].mediabox
    output = io.BytesIO()
    whole.save(output, deterministic_id=True)
    return output.getvalue()
