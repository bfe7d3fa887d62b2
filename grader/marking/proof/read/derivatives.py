"""dQ/dβ, ∂²l/∂β∂β' and d/dβ (...), rewritten as the grammar's one derivative, ∇_(β)."""

from grader.marking.proof.read.tokens import Token, closing, sign

_OPEN, _CLOSE = sign("("), sign(")")


def _is_d(tokens: list[Token], at: int) -> bool:
    return at < len(tokens) and tokens[at].kind == "name" and tokens[at].text in ("d", "∂")


def _texts(tokens: list[Token], at: int, count: int) -> list[str]:
    return [token.text for token in tokens[at : at + count]]


def _after_square(tokens: list[Token], at: int) -> int:
    """The position after ^2 or ^(2), or `at` if neither is there."""
    if _texts(tokens, at, 2) == ["^", "2"]:
        return at + 2
    return at + 4 if _texts(tokens, at, 4) == ["^", "(", "2", ")"] else at


def _variable(tokens: list[Token], at: int, is_second: bool) -> tuple[list[Token], int] | None:
    """What follows the d of a denominator, and where that ends."""
    if _texts(tokens, at, 1) == ["("] and (close := closing(tokens, at)):
        variable, end = tokens[at + 1 : close], close + 1
    elif at < len(tokens) and tokens[at].kind == "name":
        end = at + 1 + (at + 1 < len(tokens) and tokens[at + 1].kind == "index")
        end = end if is_second else _after_square(tokens, end)
        variable = tokens[at:end]
    else:
        return None
    end = _after_square(tokens, end) if is_second else end
    end += _texts(tokens, end, 1) == ["'"]
    end += 2 * (_texts(tokens, end, 2) == ["^", "T"])
    if is_second and _is_d(tokens, end) and (again := _variable(tokens, end + 1, True)):
        end = again[1]
    return variable, end


def _at(tokens: list[Token], start: int) -> tuple[int, list[Token], int] | None:
    """The derivative whose d is at `start`: where it begins, its new tokens, and where it ends."""
    top = _after_square(tokens, start + 1)
    is_second, bar = top > start + 1, top
    while bar < len(tokens) and tokens[bar].text not in ("/", ")", "]", ","):
        bar = (closing(tokens, bar) or bar) + 1
    # A LaTeX fraction has brackets about its top, its bottom and the whole.
    is_fraction = _texts(tokens, bar, 3) == [")", "/", "("] and _texts(tokens, start - 1, 1) == [
        "("
    ]
    below = bar + 1 + is_fraction
    is_bracketed = _texts(tokens, below, 1) == ["("]
    if not (is_fraction or _texts(tokens, bar, 1) == ["/"]):
        return None
    if not _is_d(tokens, below + is_bracketed):
        return None
    if not (found := _variable(tokens, below + is_bracketed + 1, is_second)):
        return None
    variable, end = found
    if is_bracketed and _texts(tokens, end, 1) != [")"]:
        return None
    begin, end = start - is_fraction, end + is_bracketed
    operator = [Token("function", "grad"), sign("_"), _OPEN, *variable, _CLOSE] * (1 + is_second)
    if top < bar:
        return begin, [_OPEN, *operator, _OPEN, *tokens[top:bar], _CLOSE, _CLOSE], end
    if begin and tokens[begin - 1].text == "(" and _texts(tokens, end, 1) == [")"]:
        begin, end = begin - 1, end + 1
    return begin, operator, end


def with_gradients(typed: tuple[Token, ...]) -> list[Token]:
    tokens, at = list(typed), 0
    while at < len(tokens):
        if _is_d(tokens, at) and (found := _at(tokens, at)):
            begin, new, end = found
            tokens[begin:end] = [new[0]._replace(gap=tokens[begin].gap), *new[1:]]
            at = begin
        at += 1
    return tokens
