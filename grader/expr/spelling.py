"""Unicode and LaTeX mathematics, respelled in the plain notation that the grammar reads."""

import re
import unicodedata

from grader.errors import ExpressionError

MAX_NESTING = 30

HAT, BAR, TILDE = "\u0302", "\u0304", "\u0303"

GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "theta": "θ",
    "lambda": "λ", "mu": "μ", "nu": "ν", "pi": "π", "rho": "ρ", "sigma": "σ", "tau": "τ",
    "phi": "φ", "chi": "χ", "omega": "ω", "Sigma": "Σ", "Lambda": "Λ", "Omega": "Ω", "Delta": "Δ",
}  # fmt: skip

_SIGNS = str.maketrans(
    dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\u2061\u2062\ufeff\u00ad", "")
    | dict.fromkeys("−–—‐‑‒﹣", "-")
    | dict.fromkeys("′’‘´ʹʼ", "'")
    | dict.fromkeys("∗✕⨉✖", "*")
    | dict.fromkeys("⋅∙•", "·")
    | dict.fromkeys("÷∕⁄", "/")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("‖∥", "||")
    | {"″": "''", "ˆ": "^", "≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≠": "!=", "∓": "±"}
    | {"⟨": "<", "⟩": ">", "、": ",", "٫": ".", "\u0305": BAR, "\r": "\n", "º": "°"}
)
# These go before Unicode normalisation, which would turn 0.5² into 0.52 and 1½ into 11/2.
_RAISED = re.compile("[⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿ]+|[ᵀᵗ]")
_LOWERED = re.compile("[₀-₎ₐ-ₜᵢⱼᵦ]+")
_VULGAR = re.compile(r"(?:((?<!\d)\d+) ?)?([¼-¾⅐-⅞])")
_THIN_GROUP = re.compile(r"(?<=\d)(?:[\u2009\u202f]|\\,)(?=\d{3}(?!\d))")


def plain(text: str) -> str:
    """The same mathematics with no LaTeX, and no Unicode but letters, accents and a few signs."""
    longest = 2 * len(text) + 1000
    text = _THIN_GROUP.sub("", text.replace("\r\n", "\n")).translate(_SIGNS)
    if not text.isascii():
        text = _VULGAR.sub(lambda m: f"({m[1]}+{m[2]})" if m[1] else f"({m[2]})", text)
        text = _RAISED.sub(lambda m: _script("^", m[0]), text)
        text = _LOWERED.sub(lambda m: _script("_", m[0]), text)
        text = unicodedata.normalize("NFKD", text).translate(_SIGNS)
        if len(text) > longest:  # one character can stand for eighteen
            raise ExpressionError("there are too many special characters; type it plainly.")
    text = text.replace("$", "")
    if "\\" in text or "{" in text:
        text = _Latex(text.replace("{,}", ",")).read()
    return text


def _script(mark: str, characters: str) -> str:
    return f"{mark}({characters})" if mark == "^" or len(characters) > 1 else mark + characters


_SYMBOLS = GREEK | {
    "varepsilon": "ε", "varphi": "φ", "ell": " l", "top": "T", "intercal": "T", "prime": "'",
    "times": "×", "cdot": " · ", "ast": "*", "div": "/", "pm": "±", "mp": "±", "infty": " inf ",
    "approx": "≈", "simeq": "≈", "doteq": "≈", "equiv": "=", "coloneqq": ":=", "sim": "~",
    "le": "<=", "leq": "<=", "leqslant": "<=", "ge": ">=", "geq": ">=", "geqslant": ">=",
    "lt": "<", "gt": ">", "ne": "!=", "neq": "!=", "in": "∈", "propto": "∝", "succ": "≻",
    "succeq": "⪰", "partial": "∂", "nabla": "∇", "sum": "∑", "prod": "∏", "perp": "⊥",
    "to": "→", "rightarrow": "→", "Rightarrow": "⇒", "Longrightarrow": "⇒", "implies": "⇒",
    "iff": "⇔", "Leftrightarrow": "⇔", "Longleftrightarrow": "⇔", "therefore": "∴",
    "because": "∵", "langle": "<", "rangle": ">", "mid": "|", "vert": "|", "lvert": "|",
    "rvert": "|", "Vert": "||", "lVert": "||", "rVert": "||", "|": "||", "{": "(", "}": ")",
    "%": "%", "_": "_", "\\": "\n", "dagger": "†", "backslash": "\\",
    "star": "*", "dots": "...", "ldots": "...", "cdots": "...", "vdots": "...",
}  # fmt: skip
_SYMBOLS |= dict.fromkeys([",", ";", ":", " ", "\n", "quad", "qquad"], " ")
_SYMBOLS |= dict.fromkeys("! ( ) [ ] displaystyle limits nolimits nonumber notag rm bf".split(), "")
_SYMBOLS |= dict.fromkeys(["qed", "square", "blacksquare", "Box", "checkmark"], "")
_SIZES = re.compile(r"left|right|middle|[bB]igg?[lrm]?")
_FONTS = re.compile(r"math(rm|bf|it|sf|cal|bb|scr)|boldsymbol|bm|pmb|vec|underline")
_WORDS = re.compile(r"text(rm|bf|it)?|mbox|operatorname")
#: Commands that stand for the word that they spell.
_NAMED = frozenset(
    "log ln exp det tr Tr trace rank diag arg argmax argmin max min Var var Cov cov E R N sup "
    "dim ker span text hline Gamma Theta Phi Psi Pi psi eta xi zeta kappa forall".split()
)
_ACCENTS = {"hat": HAT, "widehat": HAT, "bar": BAR, "overline": BAR, "tilde": TILDE}
_TOKEN = re.compile(r"\\([A-Za-z]+|.)|.", re.S)
_COMMAND = re.compile(r"\\[A-Za-z]{3}")
_OPTION = re.compile(r"\[([^\]]{0,100})\]")


class _Latex:
    """Rewrites commands one at a time. A brace group becomes brackets, so it keeps its meaning."""

    def __init__(self, text: str) -> None:
        self.text, self.at, self.depth, self.in_matrix = text, 0, 0, False

    def read(self, until: str = "") -> str:
        pieces: list[str] = []
        while self.at < len(self.text):
            if until and self.text.startswith(until, self.at):
                self.at += len(until)
                return "".join(pieces)
            pieces.append(self._piece())
        if until == "}":
            raise ExpressionError("a { is never closed.")
        return "".join(pieces)

    def _piece(self) -> str:
        token = _TOKEN.match(self.text, self.at)
        if token is None:
            raise ExpressionError("a LaTeX command is missing its argument.")
        self.at = token.end()
        if token[1] is None and token[0] != "{":
            if self.in_matrix:
                return {"&": "\t", "\t": " ", "\n": " "}.get(token[0], token[0])
            return " " if token[0] == "&" else token[0]
        self.depth += 1
        if self.depth > 2 * MAX_NESTING:
            raise ExpressionError(f"brackets are nested more than {MAX_NESTING} deep.")
        piece = self._command(token[1]) if token[1] else self._group()
        self.depth -= 1
        return piece

    def _group(self) -> str:
        inside = self.read("}")
        return f"({inside})" if inside.strip() else ""

    def _argument(self) -> str:
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        if self.text.startswith("{", self.at):
            self.at += 1
            return self.read("}")
        return self._piece()

    def _command(self, command: str) -> str:
        if command == "(" and "\\)" not in self.text[self.at :]:
            return "\\("
        if (
            command == " "
            and self.text[: self.at - 2].endswith(" ")
            and not _COMMAND.search(self.text)
        ):
            return "\\ "
        if command in _SYMBOLS:
            return _SYMBOLS[command]
        if _SIZES.fullmatch(command):
            self.at += self.text.startswith(".", self.at)
            return ""
        if command in ("frac", "dfrac", "tfrac", "cfrac"):
            return f"(({self._argument()})/({self._argument()}))"
        if command == "sqrt":
            if root := _OPTION.match(self.text, self.at):
                self.at = root.end()
                return f"(({self._argument()})^(1/({root[1]})))"
            return f" sqrt({self._argument()})"
        if command in _ACCENTS:
            return self._argument().strip() + _ACCENTS[command]
        if _FONTS.fullmatch(command) or command in ("boxed", "cancel", "bcancel", "xcancel"):
            return self._argument()
        if _WORDS.fullmatch(command):
            self.at += self.text.startswith("*", self.at)
            return f" {self._argument()} " if command != "operatorname" else " " + self._argument()
        if command in ("underbrace", "overbrace"):
            inside = self._argument()
            if self.text.startswith(("_", "^"), self.at):
                self.at += 1
                self._argument()
            return f"({inside})"
        if command in ("overset", "stackrel", "underset", "tag", "label", "end"):
            self._argument()
            return self._argument() if command.endswith(("set", "rel")) else ""
        if command == "norm":
            return f"||{self._argument()}||"
        if command == "begin":
            return self._environment()
        # In A\b and A\(b), as MATLAB writes the solution of Ax = b, the backslash is no command.
        return f" {command}" if command in _NAMED else f"\\{command}"

    def _environment(self) -> str:
        environment = self._argument()
        if environment == "array":
            self._argument()
        elif environment in ("vmatrix", "Vmatrix"):
            raise ExpressionError("vertical bars mean a determinant; use bmatrix or pmatrix.")
        elif "matrix" not in environment:
            return ""
        outer, self.in_matrix = self.in_matrix, True
        rows = self.read("\\end").strip().split("\n")
        self.in_matrix = outer
        self._argument()
        return "[" + "\n".join(f"[{row.strip(' ')}\t]" for row in rows) + "]"
