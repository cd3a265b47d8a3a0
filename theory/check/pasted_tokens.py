"""The tokens of pasted LaTeX. A word or a number that has two readings is refused here."""

import re
from collections.abc import Collection

from theory.check.grammar import Node, Parser, Place, number
from theory.latex.spelling import FUNCTIONS, GREEK, letter

_SIGNS = {
    **dict.fromkeys([r"\le", r"\leq"], "<="),
    **dict.fromkeys([r"\ge", r"\geq"], ">="),
    **dict.fromkeys([r"\ne", r"\neq"], "!="),
    **dict.fromkeys([r"\cdot", r"\times"], "*"),
    r"\in": "∈",
    r"\wedge": ",",
    "[": "(",
    "]": ")",
}
_NAMES = {r"\infty": "oo", r"\pi": "pi", **{rf"\mathbb{{{name}}}": name for name in "ZRN"}}
_LETTER = rf"\\(?:{'|'.join(GREEK)})(?![a-zA-Z])|[a-zA-Z]"
_WORD = (
    rf"\\(?:hat|tilde|bar)\{{(?:{_LETTER})\}}|\\math(?:it|rm)\{{(?:[a-zA-Z0-9]|\\_)+\}}|{_LETTER}"
)
_D = r"(?:\\mathrm\{d\}|d)"
_RUN, _COMMANDS = re.compile("[a-zA-Z]+"), {*GREEK, *FUNCTIONS, "sqrt"}
# Longer runs are taken for words unless they are in alphabetical order, as abc and xyz are.
_WORDS = str.split(
    "or if in is no to oo lg and for not any abs int cos erf mod most var cov det dim deg div inv "
    "adj cis dist"
)
_A_FUNCTION = re.compile("|".join(FUNCTIONS))
_SPELT = re.compile(r"\\math(it|rm)\{([a-zA-Z][^{}]+)\}")
_EXPONENT = re.compile(r"(?:[eE]|\\math(?:rm|it)\{[eE]\})\{?[-+]?\}?\d")
_TOKEN = re.compile(
    rf"""(?P<derivative>\\[dt]?frac\s*\{{\s*{_D}(?:\^\{{?(?P<order>\d+)\}}?)?\s*\}}
        \s*\{{\s*{_D}\s*(?={_LETTER}))
    | (?P<differential>\\mathrm\{{d\}}|\\,\s*d(?=[a-z\\]))
    | (?P<side>\^(?:[-+]|\{{[-+]\}}))
    | (?P<fence>\\(?:left|right|[bB]igg?[lr])\s*\|)
    | (?P<angle>\\(?:left|right|[bB]igg?[lr]?)\s*[<>])
    | (?P<space>\\[,;:! ]|\\q?quad|\\displaystyle|\\(?:left|right)(?![a-z])|\$
        | \\[bB]igg?[lr]?(?![a-z]))
    | (?P<function>\\(?P<known>{"|".join(FUNCTIONS)})(?![a-z])|\\operatorname\{{(?P<named>\w+)\}})
    | (?P<name>(?P<head>{_WORD})(?:_(?P<below>\{{(?:\d+|{_WORD})\}}|\d(?!\d)|{_LETTER}))?)
    | (?P<number>[0-9]+(?:\.[0-9]+)?)
    | (?P<sign>\\mathbb\{{[ZRN]\}}|\\[a-zA-Z]+|[<>!]=|\S)""",
    re.VERBOSE,
)


def is_latex(text: str) -> bool:
    return "\\" in text or bool(re.search(r"[_^]\{", text))


class LatexScanner(Parser):
    """`typed` are the names in the question's other texts: \\sigma is their σ or their sigma."""

    def __init__(self, source: str, text: str, typed: Collection[str]) -> None:
        self._typed = {letter(name): name for name in sorted(typed)}
        self._gaps: dict[int, str] = {}  # the spacing before each token, by its offset
        super().__init__(source, text)

    def scan(self, source: str, text: str) -> list[Node]:
        tokens, checked, end = [], 0, 0
        for match in _TOKEN.finditer(text):
            kind, word, place = str(match.lastgroup), match[0], Place(source, text, match.start())
            if kind != "space":
                self._gaps[match.start()], end = text[end : match.start()], match.end()
            if kind == "name":
                if (run := _RUN.match(text, match.start())) and match.start() >= checked:
                    self._require_letters(run[0], place)
                    checked = run.end()
                self._require_a_variable(match["head"], place)
                if match["below"] and text[: match.start()].rstrip().endswith("^"):
                    place.refuse("write the subscript first, as in x_1^n, or braces, as in x^{n_1}")
                value = self._name(match["head"], match["below"] or "")
                tokens.append(Node("name", value, (), place))
            elif kind == "number":
                if _EXPONENT.match(text, match.end()):
                    place.refuse(r"this e is ambiguous: write 2 \cdot 10^{-3}, or 2 e - 3")
                tokens.append(Node(kind, number(word, place), (), place))
            elif kind == "fence":
                opens = re.match(r"\\(left|[bB]igg?l)", word)
                tokens.append(Node("sign", r"\left|" if opens else r"\right|", (), place))
            elif kind == "angle":
                place.refuse("angle brackets are not supported")
            elif word == "!=" and not self._gaps[match.start()]:
                place.refuse(r"factorials are not supported (for ≠, write \ne)")
            elif kind == "side":
                tokens.append(Node(kind, word.strip("^{}"), (), place))
            elif kind == "function":
                tokens.append(Node(kind, match["known"] or match["named"], (), place))
            elif kind == "derivative":
                order = Node("number", number(match["order"] or "1", place), (), place)
                tokens.append(Node("sign", kind, (order,), place))
            elif word in _NAMES:
                tokens.append(Node("name", _NAMES[word], (), place))
            elif kind in ("sign", "differential"):
                value = _SIGNS.get(word, word) if kind == "sign" else kind
                tokens.append(Node("sign", value, (), place))
        return [*tokens, Node("end", None, (), Place(source, text, len(text)))]

    def _require_letters(self, run: str, place: Place) -> None:
        """A word, such as 'or' or 'mod', must not pass for the product of its letters."""
        if run in _COMMANDS:
            place.refuse(f"in LaTeX, write \\{run}")
        named = run[1:] and run in self._typed.values()
        known = run.lower() in _WORDS or run[:3] in _WORDS or _A_FUNCTION.search(run)
        if named or known or (run[2:] and [*run] != sorted(set(run))):
            place.refuse(
                f"{run} looks like a word: in LaTeX, put spaces between factors, "
                f"or write \\mathit{{{run}}} for one variable"
            )

    def _require_a_variable(self, head: str, place: Place) -> None:
        """An upright word is a function, a unit or a connective."""
        if head in (r"\mathrm{i}", r"\mathrm{j}"):
            place.refuse("only real numbers are supported")
        upright = re.fullmatch(r"\\mathrm\{([a-df-zA-Z])\}", head)
        if upright and any(match["head"] == upright[1] for match in _TOKEN.finditer(place.text)):
            place.refuse(f"{head} and {upright[1]} would be one variable: rename one")
        if head == r"\bar{h}" and r"\hbar" in place.text:
            place.refuse(r"\bar{h} and \hbar would be one variable: rename one")
        if (word := _SPELT.fullmatch(head)) and (word[1] == "rm" or word[2].lower() in _WORDS):
            place.refuse(f"{word[2]} looks like a word, and is not supported here")

    def _name(self, head: str, below: str) -> str:
        def spelt(tex: str) -> str:
            tex = re.sub(r"\\(hat|tilde|bar)\{(.*?)\}", r"\2\1", tex)
            return re.sub(r"\\math(it|rm)|[\\{}]", "", tex)

        name = spelt(head) + (f"_{spelt(below)}" if below else "")
        if name == "Pi":  # which, typed, is the constant
            return "Π"
        return name if name == "pi" else self._typed.get(letter(name), name)
