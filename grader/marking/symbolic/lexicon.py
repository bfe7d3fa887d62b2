"""The vocabulary of formulas and proofs: declared symbols, their spellings, and English."""

import re
from collections.abc import Iterable
from functools import lru_cache

from grader.errors import ExpressionError
from grader.expr.parser import parse_tokens
from grader.expr.tokens import JOINER, Token, Vocabulary, tokenize
from grader.expr.tree import Node, apply, name, number, within_limits
from grader.marking.symbolic.notation import respell

#: Other names by which books and students know a symbol. A declared name always wins.
SYNONYMS = {
    "betahat": "b bhat Bhat betahat_OLS betahat_LS betahat_ols beta_OLS beta_LS beta_ols b_OLS",
    "beta_MLE": "betahat_MLE betahat_ML beta_ML beta_mle betahat_mle b_MLE betaMLE betatilde",
    "RSS": "SSE SSR rss sse SS_res SS_E",
    "b1": "betahat1 betahat_1 beta1hat beta_1hat bhat1",
    "y": "Y",
    "y_i": "Y_i",
    "yhat": "Yhat",
    "e": "ehat epshat",
    "x_i": "X_i xi",
    "h_ii": "H_ii hii h_i",
    "n": "N",
    "n_coef": "k",
    "l": "ell ll LL loglik",
    "I": "Id",
}
_FUNCTIONS = {
    "inv": "inv inverse solve",
    "'": "t transpose",
    "pinv": "pinv ginv",
    "tr": "tr Tr trace Trace",
    "det": "det",
    "log": "log ln Log",
    "exp": "exp",
    "sqrt": "sqrt √",
    "norm": "norm",
    "crossprod": "crossprod",
    "tcrossprod": "tcrossprod",
    "eye": "eye diag",
    "row": "row",
    "∑": "∑",
    "∏": "∏",
}
_OPERATORS = {
    "E": "E",
    "Cov": "Cov cov Var var V COV VAR",
    "∇": "∇",
    "∂": "∂",
    "argmax": "argmax",
    "argmin": "argmin",
    "rank": "rank rk",
}
_NEEDS_BRACKETS = frozenset(
    "t E V inverse solve transpose trace Trace norm eye diag row rank rk var".split()
)
_ENGLISH = frozenset(
    "by be he in is it an as at if we so to of on or no my do up us let set see yet ten bye".split()
)
_ACRONYMS = frozenset(
    "OLS MLE ML LS QED FOC SOC PD PSD SVD QR WTS RTP BLUE IID OK NB PDF MVN".split()
)


class _AnySign(frozenset[str]):
    def __contains__(self, sign: object) -> bool:
        return True


class Lexicon(Vocabulary):
    """Splits a run of letters by the longest known name. What will not split is English."""

    word = re.compile(rf"[∇∂∑∏√]|{JOINER}*[A-Za-z]+\d*(?:_[A-Za-z0-9]+)*{JOINER}*")
    signs = _AnySign()
    strict_division = False
    indexing = False
    reach = dict.fromkeys("∑∏∇∂", "term") | dict.fromkeys(["argmax", "argmin"], "sum")

    def __init__(self, names: frozenset[str], callables: frozenset[str], operators: bool) -> None:
        """`callables` may take arguments, as in L(β, σ²). `operators` are E, Cov and ∇."""
        self.names, self.callables = names, callables
        self.spellings: dict[str, list[Token]] = {}
        for function, words in (_FUNCTIONS | _OPERATORS if operators else _FUNCTIONS).items():
            self.spellings |= {word: [Token("function", function)] for word in words.split()}
        known = names | {"I", "pi"}
        for symbol in known:
            row = [Token("function", "row"), Token("name", symbol)]
            self.spellings[f"{symbol}_i"] = [Token("sign", "("), *row, Token("sign", ")")]
        for symbol in known:
            others = [
                *SYNONYMS.get(symbol, "").split(),
                re.sub(r"(?<=[a-zS])(\d|xx|xy|yy)$", r"_\1", symbol),
            ]
            self.spellings |= {word: [Token("name", symbol)] for word in others}
        if "y" in names and "y_i" not in names:
            self.spellings |= dict.fromkeys(["Y_i", "yi"], self.spellings["y_i"])
        self.spellings |= {symbol: [Token("name", symbol)] for symbol in known}
        self._longest = max(map(len, self.spellings))
        self._remembered = lru_cache(maxsize=512)(self._read_word)

    def read_word(self, word: str, before: str, following: str) -> list[Token]:
        return self._remembered(word, before, following)

    def _read_word(self, word: str, before: str, following: str) -> list[Token]:
        is_symbol, word = JOINER in word, word.strip(JOINER)
        opens = following in ("(", "[")
        # "My" and "He" are products where they stand among signs.
        among_signs = before in ("'", "=", "+", "-", "*") or following in ("=", "'", ")", "]")
        if word == "In" and among_signs:
            return self.tokens("eye(n)")
        is_product = (
            word[0].isupper()
            and (among_signs or word.isupper())
            and all(p in self.spellings for p in self.split(word))
        )
        if word.lower() in _ENGLISH and word not in self.names and not is_product:
            return [Token("word", word.lower())]
        if word in _ACRONYMS and word not in self.names and not (word == "QR" and before == "="):
            return [Token("word", word.lower())]
        pieces = self.split(word)
        unknown = [piece for piece in pieces if piece not in self.spellings]
        looks_english = re.fullmatch("[A-Za-z][a-z]+", word) and not is_symbol
        if looks_english and (len(pieces) > 1 or unknown):
            is_short = len(word) == 2 or (len(word) == 3 and word[0].isupper() and not unknown)
            has_long_name = not unknown and max(map(len, pieces)) > 2 and len(pieces) < 4
            if not (
                has_long_name
                or (is_short and (word[0].isupper() or not unknown or following == "'"))
            ):
                return [Token("word", word.lower())]
        if word in _NEEDS_BRACKETS and not opens and len(word) > 2:
            return [Token("word", word.lower())]
        tokens = []
        for position, piece in enumerate(pieces, 1):
            is_idle = piece in _NEEDS_BRACKETS and not (opens and position == len(pieces))
            if piece.isdigit():
                tokens.append(Token("number", piece))
            elif piece in unknown or (is_idle and piece not in self.names):
                tokens.append(Token("name", piece))
            else:
                tokens += self.spellings[piece]
        return tokens

    def split(self, word: str) -> list[str]:
        pieces, rest = [], word
        while rest:
            for end in range(min(len(rest), self._longest), 0, -1):
                if rest[:end] in self.spellings and not re.match(r"_|hat|bar|tilde", rest[end:]):
                    break
            else:
                unknown = re.match(
                    r"\d+|(?:sigma|beta|theta|lambda|alpha|mu|eps|.)(?:hat|bar|tilde)?\d*(?:_\w+)?",
                    rest,
                )
                end = unknown.end() if unknown else 1
            pieces.append(rest[:end])
            rest = rest[end:]
        return pieces

    def tokens(self, respelled: str) -> list[Token]:
        return self._without_arguments(tokenize(respelled, self)[:-1])

    def _without_arguments(self, tokens: list[Token]) -> list[Token]:
        """L(β, σ² | y) is just L, and RSS(b) is RSS at b."""
        result: list[Token] = []
        at = 0
        while at < len(tokens):
            token, at = tokens[at], at + 1
            end = closing(tokens, at) if token.kind == "name" and at < len(tokens) else None
            is_density = token.text in ("f", "p", "P", "phi", "N", "n")
            if end is None or not (token.text in self.callables or is_density):
                result.append(token)
                continue
            inside = tokens[at + 1 : end]
            is_list = any(t.kind == "sign" and t.text in ",;|" for t in inside)
            if token.text not in self.callables:
                if is_list or token.text == "f":
                    token, at = Token("name", "density", token.spaced), end + 1
                result.append(token)
            elif is_list or [t.text for t in inside] in (["beta"], ["y"], ["(", "row", "y", ")"]):
                result.append(token)
                at = end + 1
            elif tokens[at].spaced and len(inside) > 1:
                result.append(token)
            else:
                opening = [Token("function", "at", token.spaced), Token("sign", "(")]
                result += [*opening, token, Token("sign", ",")]
                at += 1
        return result

    def tree(self, tokens: Iterable[Token], *, second_reading: bool = False) -> Node:
        parsed = parse_tokens([*tokens, Token("end", "")], self, second_reading=second_reading)
        return within_limits(_regular(parsed))

    def read(self, text: str) -> Node:
        """One expression, in which every word must be a declared symbol."""
        return self.read_respelled(respell(text, sigma_is_a_name="Sigma" in self.names))

    def read_respelled(self, text: str) -> Node:
        tokens = self.tokens(text)
        for token in tokens:
            if token.kind == "word" or (
                token.kind == "name" and token.text not in self.names | {"I", "pi"}
            ):
                raise ExpressionError(f"{token.text[:30]} is not among the symbols of this part.")
        return self.tree(tokens)


@lru_cache(maxsize=256)
def lexicon(
    names: frozenset[str], callables: frozenset[str] = frozenset(), operators: bool = True
) -> Lexicon:
    return Lexicon(names, callables, operators)


def closing(tokens: list[Token], start: int) -> int | None:
    """The position of the bracket that closes the one at `start`, if there is one."""
    depth = 0
    for at in range(start, len(tokens)):
        if tokens[at].kind == "sign":
            depth += (tokens[at].text in "([") - (tokens[at].text in ")]")
        if depth <= 0:
            return at if at > start else None
    return None


_MINUS_ONE = apply("negate", number("1"))
_ARITY = {"Cov": 2, "inv": 2, "crossprod": 2, "tcrossprod": 2, "at": 2}


def _regular(node: Node) -> Node:
    """One tree for each meaning: solve(A), inv(A) and A^-1 are all the inverse."""
    if not node.args:
        if node.op == "text":
            raise ExpressionError("quotation marks do not belong in a formula.")
        return node
    op, args = node.op, tuple(map(_regular, node.args))
    if op in ("±", "and", "or", "not", "==", "!=", "<", "<=", ">", ">="):
        raise ExpressionError(f"{op} does not belong in a formula.")
    if op not in "+-*/^" and len(args) > _ARITY.get(op, 1):
        raise ExpressionError(f"{op} has too many arguments.")
    if op == "^" and args[1] == _MINUS_ONE:
        return apply("inv", args[0])
    if op == "inv" and len(args) == 2:
        return apply("*", apply("inv", args[0]), args[1])
    if op == "crossprod":
        return apply("*", apply("'", args[0]), args[-1])
    if op == "tcrossprod":
        return apply("*", args[0], apply("'", args[-1]))
    if op == "eye" and args[0] == name("I"):
        return args[0]
    return Node(op, args)
