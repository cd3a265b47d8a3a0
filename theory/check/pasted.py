"""The grammar of a formula pasted as the LaTeX that we print. Factors need no sign between them."""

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
_FENCES = {"|": ("|", "abs"), r"\left|": (r"\right|", "abs")}
_FENCES |= {r"\lfloor": (r"\rfloor", "floor"), r"\lceil": (r"\rceil", "ceiling")}
_OPERATORS = (r"\sum", r"\prod", r"\int", r"\lim", "derivative")
_LETTER = rf"\\(?:{'|'.join(GREEK)})(?![a-zA-Z])|[a-zA-Z]"
_WORD = (
    rf"\\(?:hat|tilde|bar)\{{(?:{_LETTER})\}}|\\math(?:it|rm)\{{(?:[a-zA-Z0-9]|\\_)+\}}|{_LETTER}"
)
_D = r"(?:\\mathrm\{d\}|d)"
_RUN, _COMMANDS = re.compile("[a-zA-Z]+"), {*GREEK, *FUNCTIONS, "sqrt"}
# Longer runs are taken for words unless they are in alphabetical order, as abc and xyz are.
_WORDS = str.split("or if in is no to oo lg and for not any abs int cos erf mod most")
_SPELT = re.compile(r"\\math(it|rm)\{([a-zA-Z][^{}]+)\}")
_EXPONENT = re.compile(r"[eE][-+]?\d")
_WIDE = re.compile(r"\\[;: ]|quad|[$\n]")
_MIXED = re.compile(r"(?:\\[,;:! ]|\s)*\\[dt]?frac\s*(?:\{\s*\d+\s*\}\s*|\d\s*){2}")
_TOKEN = re.compile(
    rf"""(?P<derivative>\\[dt]?frac\s*\{{\s*{_D}(?:\^\{{?(?P<order>\d+)\}}?)?\s*\}}
        \s*\{{\s*{_D}\s*(?={_LETTER}))
    | (?P<differential>\\mathrm\{{d\}}|\\,\s*d(?=[a-z\\]))
    | (?P<side>\^(?:[-+]|\{{[-+]\}}))
    | (?P<space>\\[,;:! ]|\\q?quad|\\displaystyle|\\(?:left|right)(?![a-z|])|\$
        | \\[bB]igg?[lr]?(?![a-z]))
    | (?P<function>\\(?P<known>{"|".join(FUNCTIONS)})(?![a-z])|\\operatorname\{{(?P<named>\w+)\}})
    | (?P<name>(?P<head>{_WORD})(?:_(?P<below>\{{(?:\d+|{_WORD})\}}|\d(?!\d)|{_LETTER}))?)
    | (?P<number>[0-9]+(?:\.[0-9]+)?)
    | (?P<sign>\\mathbb\{{[ZRN]\}}|\\(?:left|right)\||\\[a-zA-Z]+|[<>!]=|\S)""",
    re.VERBOSE,
)


def is_latex(text: str) -> bool:
    return "\\" in text or bool(re.search(r"[_^]\{", text))


class LatexParser(Parser):
    """`typed` are the names in the question's other texts: \\sigma is their σ or their sigma."""

    def __init__(self, source: str, text: str, typed: Collection[str]) -> None:
        self._typed = {letter(name): name for name in sorted(typed)}
        self._factors: dict[int, int] = {}  # where each factor that was read starts and ends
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
                value = self._name(match["head"], match["below"] or "")
                tokens.append(Node("name", value, (), place))
            elif kind == "number":
                is_script = text[: match.start()].rstrip().endswith(("^", "_"))
                if _MIXED.match(text, match.end()) and not is_script:
                    place.refuse(r"a mixed number is ambiguous: write + or \cdot")
                if _EXPONENT.match(text, match.end()):
                    place.refuse(r"this e is ambiguous: write 2 \cdot 10^{-3}, or 2 e - 3")
                tokens.append(Node(kind, number(word, place), (), place))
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
        if named or run.lower() in _WORDS or (run[2:] and [*run] != sorted(set(run))):
            place.refuse(
                f"{run} looks like a word: in LaTeX, put spaces between factors, "
                f"or write \\mathit{{{run}}} for one variable"
            )

    def _require_a_variable(self, head: str, place: Place) -> None:
        """An upright word is a function, a unit or a connective."""
        if head == r"\mathrm{i}":
            place.refuse("only real numbers are supported")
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

    def _need(self, sign: str) -> None:
        if not self.take(sign):
            self.expected(r"\mathrm{d}" if sign == "differential" else f"'{sign}'")

    def expression(self) -> Node:
        start = self.position
        node = super().expression()
        if not (sign := self.take(r"\bmod")):
            return node
        if self._factors.get(start) != self.position - 1:
            sign.place.refuse(r"what stands before \bmod needs brackets")
        return Node("call", "mod", (node, self.signed()), sign.place)

    def product(self) -> Node:
        parts = [self.signed()]
        while True:
            if sign := self.take("/"):
                parts.append(Node("reciprocal", None, (self.signed(),), sign.place))
                if self._starts_a_factor():
                    self.next.place.refuse("a product after a slash needs brackets")
            elif self.take("*"):
                parts.append(self.signed())
            elif self._starts_a_factor():
                self._require_a_product()
                parts.append(self.signed())
            else:
                return (
                    Node("product", None, tuple(parts), parts[0].place) if parts[1:] else parts[0]
                )

    def _require_a_product(self) -> None:
        """What stands side by side may also be two formulas, or a function and its argument."""
        place = self.next.place
        if _WIDE.search(gap := self._gaps[place.offset]):
            place.refuse(r"a wide space is ambiguous: write \cdot, or a comma between assumptions")
        bracket = self.tokens[self._past_braces(self.position)].value == "("
        if bracket and r"\," not in gap and self._follows_a_letter():
            place.refuse(r"functions of your own are not supported (to multiply, write \,)")

    def _follows_a_letter(self) -> bool:
        """Or a power of one, as in f^{-1}. A power of e is a number."""
        starts = (start for start, end in self._factors.items() if end == self.position)
        first = self._past_braces(next(starts, self.position))
        letter, after = self.tokens[first : first + 2]
        constant = letter.value == "pi" or (letter.value, after.value) == ("e", "^")
        return letter.kind == "name" and not constant

    def _past_braces(self, position: int) -> int:
        while self.tokens[position].value == "{":
            position += 1
        return position

    def _starts_a_factor(self) -> bool:
        token = self.next
        if token.kind == "number":
            token.place.refuse(r"a number needs \cdot before it")
        if token.kind != "sign":
            return token.kind in ("name", "function")
        commands = (r"\frac", r"\tfrac", r"\dfrac", r"\sqrt", r"\left|", r"\lfloor", r"\lceil")
        return token.value in ("(", "{", *commands, *_OPERATORS) or (
            token.value == "|" and not self.bars
        )

    def signed(self) -> Node:
        self.descend()
        start = self.position
        if sign := self.take("-"):
            node = Node("negation", None, (self.signed(),), sign.place)
        elif sign := self.take(*_OPERATORS):
            node = self._operator(sign)
        else:
            node = self.atom()
            if sign := self.take("^"):
                node = Node("power", None, (node, self._script()), sign.place)
            self._factors[start] = self.position
        self.depth -= 1
        return node

    def _script(self) -> Node:
        """What TeX takes as one argument: a group, or a single character."""
        token = self.next
        if token.kind == "name" or (token.kind == "number" and token.value in range(10)):
            self.position += 1
            return token
        self._need("{")
        return self._until("}")

    def _until(self, closing: str) -> Node:
        bars, self.bars = self.bars, closing == "|"
        node, self.bars = self.expression(), bars
        self._need(closing)
        return node

    def atom(self) -> Node:
        token = self.next
        if token.kind in ("number", "name"):
            self.position += 1
            return token
        if token.kind == "function":
            return self._call(token)
        if self.take(r"\frac", r"\tfrac", r"\dfrac"):
            return self._fraction(token.place)
        if self.take(r"\sqrt"):
            return Node("call", "sqrt", (self._script(),), token.place)
        if self.take(*_FENCES):
            closing, function = _FENCES[token.value]
            return Node("call", function, (self._until(closing),), token.place)
        if self.take("("):
            bars, self.bars = self.bars, 0
            items, self.bars = self.bracketed(token), bars
            return Node("tuple", None, items, token.place) if items[1:] else items[0]
        if self.take("{"):
            inside = self._until("}")
            if inside.kind in ("sum", "product", "negation"):
                token.place.refuse("braces are not seen in print: write brackets")
            return inside
        if token.kind == "sign" and token.value[1:].isalpha():
            token.place.refuse(f"{token.value} is not supported here")
        return self.expected("a number, a name or '('")

    def _fraction(self, place: Place) -> Node:
        above, top = self._past_braces(self.position), self._script()
        below, bottom = self._past_braces(self.position), self._script()
        both = self.tokens[above].value == self.tokens[below].value == "d"
        if both and self.tokens[below + 1].kind == "name":
            place.refuse(r"write a derivative as \frac{d}{dx} f")
        return Node("product", None, (top, Node("reciprocal", None, (bottom,), place)), place)

    def _call(self, function: Node) -> Node:
        self.position += 1
        power = self.take("^") and self._script()
        if power and power.kind != "number":
            power.place.refuse("only a whole positive power may stand on a function's name")
        opening, bars, self.bars = self.next, self.bars, 0
        self._need("(")
        call, self.bars = (
            Node("call", function.value, self.bracketed(opening), function.place),
            bars,
        )
        return Node("power", None, (call, power), function.place) if power else call

    def _variable(self) -> Node:
        if self.next.kind != "name":
            self.expected("a variable")
        return self.atom()

    def _operator(self, sign: Node) -> Node:
        """A sum, product, integral, limit or derivative, which takes the factors to its right."""
        if sign.value == "derivative":
            x, order = self._variable(), sign.args[0]
            if (self._script().value if self.take("^") else 1) != order.value:
                sign.place.refuse("the derivative has two different orders")
            self._need("}")
            return Node("call", "derivative", (self._differentiated(), x, order), sign.place)
        self._need("_")
        if sign.value == r"\lim":
            return self._limit(sign)
        if sign.value == r"\int":
            low = self._script()
            self._need("^")
            high, body = self._script(), self._until("differential")
            x = self._variable()
        else:
            self._need("{")
            x = self._variable()
            self._need("=")
            low = self._until("}")
            self._need("^")
            high, body = self._script(), self.product()
        name = {r"\sum": "sum", r"\prod": "product", r"\int": "integral"}[sign.value]
        return Node("call", name, (body, Node("tuple", None, (x, low, high), x.place)), sign.place)

    def _differentiated(self) -> Node:
        """In \\frac{d}{dx}(x^2) \\cdot x, the brackets seem to end what is differentiated."""
        start, body = self.position, self.product()
        end = self._factors.get(start, self.position)
        if (
            end < self.position
            and self.tokens[start].value == "("
            and self.tokens[end - 1].value == ")"
        ):
            self.tokens[end].place.refuse("put brackets round the derivative, or its factors")
        return body

    def _limit(self, sign: Node) -> Node:
        self._need("{")
        x, name = self._variable(), "limit"
        if x.value == "Z" and self.take(r"\ni"):
            x, name = self._variable(), "limit of a sequence"
        self._need(r"\to")
        point, side = self.expression(), []
        if self.next.kind == "side":
            side.append(self.next)
            self.position += 1
        self._need("}")
        return Node("call", name, (self.product(), x, point, *side), sign.place)
