"""Markdown and documents as self-contained HTML, with mathematics as MathML."""

import base64
import re
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import cache
from typing import Any
from urllib.parse import unquote
from xml.etree import ElementTree

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grader.marking.records import Plot
from grader.render.document import Block, Document
from grader.render.markdown import new_parser
from grader.render.maths import RenderError, to_mathml
from grader.render.patterns import by_pattern

_IMAGE = re.compile(r'<img src="([^"]*)"([^>]*)>')


def converter(maths: Callable[[str, bool], str]) -> Callable[[str], str]:
    """Markdown to HTML, with each formula written by `maths(latex, is_displayed)`."""
    parser = new_parser()
    for rule in ("math_inline", "math_inline_double", "math_block"):

        def render(_: Any, tokens: Any, at: int, *rest: Any) -> str:
            return maths(tokens[at].content.strip(), tokens[at].type != "math_inline")

        parser.add_render_rule(rule, render)
    return by_pattern(parser.render)


def _mathml(latex: str, display: bool) -> str:
    try:
        root = deepcopy(to_mathml(latex, display))
    except RenderError:
        return str(Markup("<code>{}</code>").format(latex))
    for parent in root.iter():
        children = list(parent)
        # Brackets stretch only in a maths font, which a reader may lack. Borders always do.
        for left, middle, right in zip(children, children[1:], children[2:], strict=False):
            if middle.tag == "mtable" and (left.text, right.text) in (("[", "]"), ("(", ")")):
                middle.set("class", "matrix")
                parent.remove(left)
                parent.remove(right)
        if parent.tag == "mo" and parent.get("fence") is None and parent.text in (*"()[]|‖/",):
            parent.set("stretchy", "false")
        for unsafe in ("href", "style", "src"):
            parent.attrib.pop(unsafe, None)
    text = ElementTree.tostring(root, encoding="unicode")
    return f'<span class="display">{text}</span>' if display else text


_with_mathml = converter(_mathml)


def data_uri(content: bytes, media_type: str = "image/png") -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def with_images(html: str, sources: Callable[[str], str | None]) -> str:
    """Points each image at its source. One that names no plot is dropped, so nothing is fetched."""

    def placed(found: re.Match[str]) -> str:
        source = sources(unquote(found[1]))
        return f'<img src="{source}" width="420" class="plot"{found[2]}>' if source else ""

    return _IMAGE.sub(placed, html) if "<img" in html else html


def markdown_html(markdown: str, plots: Mapping[str, Plot] | None = None) -> Markup:
    def source(name: str) -> str | None:
        from grader.render.plots import png

        return data_uri(png(plots[name])) if plots and name in plots else None

    return Markup(with_images(_with_mathml(markdown), source))


def environment(*packages: str) -> Environment:
    """Autoescaping templates from these packages, which may extend the ones here."""
    loaders = [PackageLoader(package) for package in (*packages, "grader.render")]
    templates = Environment(
        loader=ChoiceLoader(loaders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {
        "markdown": markdown_html,
        "data_uri": data_uri,
        "kind": lambda block: type(block).__name__,
    }
    return templates


_templates = cache(environment)


def to_html(document: Document) -> str:
    return _templates().get_template("document.html").render(document=document)


def blocks_html(blocks: list[Block]) -> str:
    """Blocks as a fragment, for a page that is not ours."""
    return _templates().get_template("fragment.html").render(blocks=blocks)
