"""LaTeX as MathML, and from MathML as Unicode text that keeps its meaning."""

import html
import re
import unicodedata
from functools import lru_cache
from xml.etree.ElementTree import Element

from grader.errors import QuizError


class RenderError(QuizError):
    """Text that cannot be typeset."""


@lru_cache(maxsize=4096)
def to_mathml(latex: str, display: bool = False) -> Element:
    """The tree is shared between callers, and must not be changed."""
    from latex2mathml.converter import convert_to_element

    bare = re.sub(r"\\.", "", latex)
    if bare.count("{") != bare.count("}"):
        raise RenderError(f"the braces do not match in ${latex}$.")
    try:
        # The converter breaks on `aligned`, and numbers the lines of `align`.
        source = re.sub(r"\{align(?:ed)?\}", "{align*}", latex)
        root = convert_to_element(source, display="block" if display else "inline")
    except Exception as error:  # its errors have no common base
        raise RenderError(f"${latex}$ is not valid LaTeX.") from error
    for element in root.iter():
        element.text = element.text and html.unescape(element.text)
        if element.tag in ("mi", "mo") and re.match(r"\\[A-Za-z]", element.text or ""):
            raise RenderError(f"{element.text} is not a known LaTeX command, in ${latex}$.")
    return root


_RAISED = dict(zip("0123456789+−()nT⊤′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿᵀᵀ′", strict=True))
_LOWERED = dict(zip("0123456789+−()aehijklmnoprstx", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜₓ", strict=True))
_ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "‾": "\u0304", "~": "\u0303"}
_RELATIONS = set("=<>≤≥≈≠∼~∝∈→⇒⟹⇔⟺⊥≡")
_BINARY = set("+−±×·⋅")
_SIMPLE = re.compile(
    rf"√?(?:[\d.]+|[A-Z]{{3}}|[^\W\d][\u0300-\u036f]?)(?:_\w+"
    rf"|[{''.join(_LOWERED.values())}⁰¹²³⁴-⁹]*)"
)
#: Marks the edges of a matrix, and its rows, until the line is laid out.
_OPEN, _ROW, _CLOSE = "\ue000", "\ue001", "\ue002"
_GAP = "\ue003"


def width(text: str) -> int:
    """Columns on a terminal: accents take none, and East Asian characters two."""
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))


def pad(text: str, columns: int, left: bool = False) -> str:
    space = " " * (columns - width(text))
    return text + space if left else space + text


def to_text(latex: str, display: bool = False) -> str:
    """One line or, for displayed matrices and aligned equations, several."""
    lines = [re.sub(" +", " ", line).strip() for line in _text(to_mathml(latex)).split("\n")]
    return "\n".join(_laid_out(line, display) for line in lines)


def _laid_out(line: str, display: bool) -> str:
    line = re.sub(f" ?{_GAP} ?", "    ", line)
    line = re.sub(rf"[\[(] ?({_OPEN}.*?{_CLOSE}) ?[\])]", r"\1", line)
    if not display or _OPEN not in line:
        return line.translate(str.maketrans({_OPEN: "[", _ROW: "; ", _CLOSE: "]", "\t": ", "}))
    pieces = re.split(f"{_OPEN}(.*?){_CLOSE}", line)
    boxes = [_matrix(piece) if i % 2 else [piece] for i, piece in enumerate(pieces)]
    height = max(map(len, boxes))
    for box in boxes:
        blank, spare = " " * width(box[0]), height - len(box)
        box[:] = [blank] * (spare // 2) + box + [blank] * (spare - spare // 2)
    return "\n".join("".join(row).rstrip() for row in zip(*boxes, strict=True))


def _matrix(text: str) -> list[str]:
    rows = [row.split("\t") for row in text.split(_ROW)]
    widths = [max(width(r[j]) for r in rows if j < len(r)) for j in range(max(map(len, rows)))]
    edges = ["[]"] if len(rows) == 1 else ["⎡⎤", *["⎢⎥"] * (len(rows) - 2), "⎣⎦"]
    return [
        f"{edge[0]} {'  '.join(map(pad, row, widths))} {edge[1]}"
        for row, edge in zip(rows, edges, strict=True)
    ]


def _text(element: Element) -> str:
    tag = element.tag
    if tag in ("mi", "mn", "mo", "mtext"):
        text = element.text or ""
        return unicodedata.normalize("NFKC", text) if text.isalnum() else text.replace("\xa0", " ")
    if tag == "mspace":
        space = element.get("width", "")
        return "" if space.startswith(("-", "neg")) else _GAP if space[0] in "12" else " "
    parts = [_text(child).strip() for child in element if tag != "mrow"]
    if tag == "mfrac":
        return f"{_grouped(parts[0])}/{_grouped(parts[1])}"
    if tag == "msqrt":
        return "√" + _grouped("".join(parts))
    if tag == "mover" and parts[1] in _ACCENTS:
        return parts[0] + _ACCENTS[parts[1]]
    if tag in ("msub", "munder", "msubsup", "munderover", "msup", "mover"):
        base = f"({parts[0]})" if _is_fraction(element[0]) else parts[0]
        below = _script(parts[1], _LOWERED, "_") if "sub" in tag or "under" in tag else ""
        above = _script(parts[-1], _RAISED, "^") if "sup" in tag or "over" in tag else ""
        return base + below + above + " " * (base in "∑∏" or base.endswith(("min", "max")))
    if tag == "mtable":
        rows = [[_text(cell).strip() for cell in row] for row in element]
        if element.get("displaystyle") == "true":
            return "\n".join(" ".join(row) for row in rows)
        return _OPEN + _ROW.join("\t".join(row) for row in rows) + _CLOSE
    return _row(list(element))


def _is_fraction(element: Element) -> bool:
    return element.tag == "mfrac" or (
        len(element) == 1 and element.tag == "mrow" and _is_fraction(element[0])
    )


def _row(children: list[Element]) -> str:
    texts, line = [_text(child) for child in children], ""
    for position, (child, text) in enumerate(zip(children, texts, strict=True)):
        before = line.rstrip()[-1:]
        after = next((later for later in texts[position + 1 :] if later.strip()), " ")[0]
        opening = not before or before in "([{,;" + _GAP or before in _RELATIONS | _BINARY
        follows = after.isalnum() or after in f"([√∑∏‖{_OPEN}"
        if text in _RELATIONS or (text in _BINARY and not opening):
            text = f" {text} "
        elif text in (",", ";", "∑", "∏"):
            text = " " * (text in "∑∏" and not opening) + text + " "
        elif _is_fraction(child) and (follows or not opening):
            text = f"({text})"
        elif child.tag == "msqrt":
            text = " " * (not opening and before != "/") + text + " " * follows
        elif (child.tag in ("mi", "mo") and text.isalpha() and len(text) > 1) or "_" in text[-9:]:
            text = " " * (not opening and text.isalpha()) + text + " " * after.isalnum()
        line += text
    return line


def _grouped(text: str) -> str:
    is_bracketed = re.fullmatch(r"√?\((?:[^()]|\([^()]*\))*\)[⁰¹²³⁴-⁹]*", text)
    return text if is_bracketed or _SIMPLE.fullmatch(text) else f"({text})"


def _script(text: str, small: dict[str, str], mark: str) -> str:
    text = text.replace(" ", "")
    # Unicode has no subscript y, and Sₓₓ beside S_xy would look like two notations.
    if text != "xx" and all(character in small for character in text):
        return "".join(small[character] for character in text)
    return mark + (text if text.isalnum() else f"({text})")
