"""The grammar of a formula pasted as the LaTeX that we print. Factors need no sign between them."""

import re
from collections.abc import Callable, Collection
from itertools import takewhile

from theory.check.grammar import RELATIONS, Node, Place
from theory.check.pasted_tokens import LatexScanner
from theory.latex.spelling import LIKE_OPERATORS, OF_AN_ANGLE, letter

_FENCES = {"|": ("|", "abs"), r"\left|": (r"\right|", "abs")}
_FENCES |= {r"\lfloor": (r"\rfloor", "floor"), r"\lceil": (r"\rceil", "ceiling")}
_OPERATORS = (r"\sum", r"\prod", r"\int", r"\lim", "derivative")
_FRACTIONS, _BRACES = (r"\frac", r"\tfrac", r"\dfrac"), ("{", "}")
_RANGED = ("sum", "product", "integral")
_WIDE = re.compile(r"\\[;: ]|quad|[$\n]")


def _free(node: Node) -> set[str]:
    """Its names, without those that a sum, a product, an integral or a limit binds."""
    if node.kind == "call" and node.value.startswith("limit") and len(node.args) > 2:
        return _free(node.args[0]) - {node.args[1].value} | _free(node.args[2])
    ranged = node.kind == "call" and node.value in _RANGED
    if ranged and node.args[-1].kind == "tuple":
        x, *ends = node.args[-1].args
        return (_free(node.args[0]) - {x.value}).union(*map(_free, ends))
    return {node.value} if node.kind == "name" else set().union(*map(_free, node.args))


class LatexParser(LatexScanner):
    def __init__(self, source: str, text: str, typed: Collection[str]) -> None:
        self._factors: dict[int, int] = {}  # where each factor that was read starts and ends
        self._after_bar = 0  # where a factor last followed a bar that was taken to close
        self._cut_off: list[Node] = []  # the variable of each operator that a + or - ended
        super().__init__(source, text, typed)

    def _need(self, sign: str) -> None:
        if not self.take(sign):
            self.expected(r"\mathrm{d}" if sign == "differential" else f"'{sign}'")

    def expression(self) -> Node:
        start, known = self.position, len(self._cut_off)
        node = super().expression()
        while len(self._cut_off) > known:
            x = self._cut_off.pop()
            for term in node.args if node.kind == "sum" else ():
                if term.place.offset > x.place.offset and x.value in _free(term):
                    term.place.refuse(
                        f"this {x.value} may be the bound one: put brackets round the operator, "
                        "or round all its terms"
                    )
        if not (sign := self.take(r"\bmod")):
            return node
        if self._factors.get(start) != self.position - 1:
            sign.place.refuse(r"what stands before \bmod needs brackets")
        if start and self.tokens[start - 1].value in ("=", "!="):
            sign.place.refuse("this may be a congruence: put brackets round the remainder")
        return Node("call", "mod", (node, self.signed()), sign.place)

    def product(self) -> Node:
        parts, integrated = [self.signed()], set[str]()
        while True:
            end = self.position
            while self.tokens[end - 2].value == "differential":
                integrated.add(self.tokens[end - 1].value)
                end -= 2
            if not (factor := self._next_factor()):
                break
            if integrated and integrated & _free(factor):  # physicists write ∫ r² dr f(r)
                factor.place.refuse("the first integral may include this: bracket that one")
            parts.append(factor)
        return Node("product", None, tuple(parts), parts[0].place) if parts[1:] else parts[0]

    def _next_factor(self) -> Node | None:
        if sign := self.take("/"):
            divisor = self.signed()
            if self._starts_a_factor():
                self.next.place.refuse("a product after a slash needs brackets")
            return Node("reciprocal", None, (divisor,), sign.place)
        if self.take("*"):
            return self.signed()
        if not self._starts_a_factor():
            return None
        self._require_a_product()
        before = [token.kind for token in self._last_factor() if token.value != "}"]
        start, factor = self._past_braces(self.position), self.signed()
        read = [token for token in self.tokens[start : self.position] if token.value not in _BRACES]
        is_fraction = read[0].value in _FRACTIONS and [t.kind for t in read[1:]] == ["number"] * 2
        if before == ["number"] and is_fraction:
            factor.place.refuse(r"a mixed number is ambiguous: write + or \cdot")
        return factor

    def _require_a_product(self) -> None:
        """What stands side by side may also be two formulas, or a function and its argument."""
        place = self.next.place
        if _WIDE.search(gap := self._gaps[place.offset]):
            place.refuse(r"a wide space is ambiguous: write \cdot, or a comma between assumptions")
        bracket = self.tokens[self._past_braces(self.position)].value == "("
        if bracket and r"\," not in gap and self._follows_a_letter():
            place.refuse(r"functions of your own are not supported (to multiply, write \,)")
        if bracket and r"\," not in gap and self._is_tagged_by_a_bracket():
            place.refuse(r"this may be an argument or an uncertainty (to multiply, write \cdot)")
        if r"\," not in gap and self._follows_an_operator():
            place.refuse(r"the letter before this may be an operator (to multiply, write \,)")
        if self._may_start_a_relation(gap):
            place.refuse(r"this may start a second relation: write a comma, or \cdot")
        if self._continues_an_argument():
            place.refuse(r"this may belong to the argument: write \cdot, or brackets round it all")
        since = self.tokens[self._after_bar : self.position] if self._after_bar else []
        if self.next.value == "|" and since and not any(t.value in RELATIONS for t in since):
            place.refuse(r"these bars pair up in two ways: write \left| and \right|")
        if self.tokens[self.position - 1].value == "|":
            self._after_bar = self.position

    def _last_factor(self) -> list[Node]:
        """Its tokens, if the next token follows one at once."""
        starts = (start for start, end in self._factors.items() if end == self.position)
        return self.tokens[self._past_braces(next(starts, self.position)) : self.position]

    def _may_start_a_relation(self, gap: str) -> bool:
        """As in x > 0 y > 0, which would be read as one chain."""
        words = [token.value for token in self.tokens]
        sides = words[self.position - 1 :: -1], words[self.position :]
        clauses = (takewhile(lambda word: word != ",", side) for side in sides)
        idle = [token.value for token in self._last_factor()] in ([0], [1])
        apart = idle or (r"\," in gap and self.next.kind == "name")
        return apart and all({*clause} & {*RELATIONS} for clause in clauses)

    def _continues_an_argument(self) -> bool:
        """As in \\sin(n + 1)\\theta, which is how textbooks write sin((n + 1)θ)."""
        words = [token.value for token in self._last_factor()]
        following = self.tokens[self._past_braces(self.position)]
        if not {"+", "-"} & {*words}:
            return False
        if words[0] in ("ln", "log"):  # and ln(x + 1)(x + 2), the logarithm of a product
            return following.value == "("
        return (
            words[0] in OF_AN_ANGLE
            and following.kind != "function"
            and following.value not in _OPERATORS
        )

    def _is_tagged_by_a_bracket(self) -> bool:
        """As in π(10), a count of primes, or 1.5(2), a measurement."""
        before, _, inside, *rest = self.tokens[self.position - 1 : self.position + 3]
        typed = before.place.text[before.place.offset : inside.place.offset]
        decimal = before.kind == inside.kind == "number" and "." in typed
        if [token.value for token in self._last_factor()] == ["pi"]:
            inner = takewhile(lambda token: token.value != ")", self.tokens[self.position :])
            return not any(token.value in ("+", "-") for token in inner)
        return decimal and [token.value for token in rest] == [")"]

    def _follows_an_operator(self) -> bool:
        """As in \\Delta x, an increment, or \\Delta^2 f, a Laplacian."""
        names = [token.value for token in self._last_factor()[:1] if token.kind == "name"]
        return any(letter(name)[1:] in LIKE_OPERATORS for name in names)

    def _follows_a_letter(self) -> bool:
        """Or a power of one, as in f^{-1}. A power of e is a number."""
        factor = self._last_factor()
        words = [token.value for token in factor[:2]]
        constant = words[:1] == ["pi"] or words == ["e", "^"]
        return bool(factor) and factor[0].kind == "name" and not constant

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
        commands = (*_FRACTIONS, r"\sqrt", r"\left|", r"\lfloor", r"\lceil")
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
                opening, exponent = self._past_braces(self.position), self._script()
                if self.tokens[opening].value == "(" and exponent.kind in ("number", "name"):
                    sign.place.refuse("this may be the order of a derivative: drop the brackets")
                node = Node("power", None, (node, exponent), sign.place)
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
        if self.take(*_FRACTIONS):
            return self._fraction(token.place)
        if self.take(r"\sqrt"):
            return Node("call", "sqrt", (self._script(),), token.place)
        if self.take(*_FENCES):
            closing, function = _FENCES[token.value]
            return Node("call", function, (self._until(closing),), token.place)
        if self.take("("):
            bars, self.bars = self.bars, 0
            inside, self.bars = self.grouped(token), bars
            return inside
        if self.take("{"):
            inside = self._until("}")
            if inside.kind in ("sum", "product", "negation"):
                token.place.refuse("braces are not seen in print: write brackets")
            return inside
        if token.kind == "sign" and token.value[1:].isalpha():
            token.place.refuse(f"{token.value} is not supported here")
        return self.expected("a number, a name or '('")

    def _fraction(self, place: Place) -> Node:
        top = self._script()
        below, bottom = self._past_braces(self.position), self._script()
        first, second = self.tokens[below], self.tokens[self._past_braces(below + 1)]
        differential = first.value == "d" and (
            second.kind == "name" or second.place.character == "\\"
        )
        if differential and "d" in top.names:
            place.refuse(r"write a derivative as \frac{d}{dx} f")
        return Node("product", None, (top, Node("reciprocal", None, (bottom,), place)), place)

    def _call(self, function: Node) -> Node:
        self.position += 1
        start, power = self.position, self.take("^") and self._script()
        bracketed = any(token.value == "(" for token in self.tokens[start : self.position])
        if power and (power.kind != "number" or bracketed):
            power.place.refuse("only a whole positive power may stand on a function's name")
        opening, bars, self.bars = self.next, self.bars, 0
        self._need("(")
        call, self.bars = (
            Node("call", function.value, self.bracketed(opening), function.place),
            bars,
        )
        inside, logarithm = call.args[0], function.value in ("ln", "log")
        grouped = inside.args if logarithm else inside.kind == "sum" and function.value != "exp"
        if self.next.value == "^" and grouped:  # it would have its brackets in any case
            self.next.place.refuse("this power may be the argument's: write one more bracket")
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
            return Node("call", "derivative", (self._differentiated(x), x, order), sign.place)
        self._need("_")
        if sign.value == r"\lim":
            return self._limit(sign)
        if sign.value == r"\int":
            low = self._script()
            self._need("^")
            high, body = self._script(), self._until("differential")
            x = self._variable()
            if self.next.value == "(" and r"\," not in self._gaps[self.next.place.offset]:
                x.place.refuse("integrals against a function or a measure are not supported")
        else:
            self._need("{")
            x = self._variable()
            self._need("=")
            low = self._until("}")
            self._need("^")
            high = self._script()
            if sign.value == r"\prod":
                body = self._reach(_RANGED, lambda _, divisor: x.value not in divisor.names)
            else:
                body = self.product()
            self._cut_off += [x] * (self.next.value in ("+", "-"))
        name = {r"\sum": "sum", r"\prod": "product", r"\int": "integral"}[sign.value]
        return Node("call", name, (body, Node("tuple", None, (x, low, high), x.place)), sign.place)

    def _reach(self, operators: Collection[str], may_end: Callable[[Node, Node], bool]) -> Node:
        """An operator or a divisor after a product or a derivative may be inside it, or not.

        `may_end` says whether that is in doubt for a first factor and a divisor.
        """
        start, body = self.position, self.product()
        in_brackets = self._factors.get(start) == self.position
        later = [*body.args[1:]] if body.kind == "product" and not in_brackets else []
        divisors = [part for part in later if part.kind == "reciprocal"]
        for part in later:
            if part.kind == "call" and part.value in operators:
                part.place.refuse(
                    "the first operator may include this: bracket that one, or all its factors"
                )
            later += part.args
        for divisor in divisors:
            if may_end(body.args[0], divisor):
                divisor.place.refuse(r"the operator may end at this slash: write \frac")
        return body

    def _differentiated(self, x: Node) -> Node:
        """In \\frac{d}{dx}(x^2) \\cdot x, the brackets or the dot seem to end the derivative."""
        start = self.position
        body = self._reach(["derivative"], lambda *parts: all(x.value in p.names for p in parts))
        end = self._factors.get(start, self.position)
        first = [token.value for token in self.tokens[start:end] if token.value not in _BRACES]
        dotted = self.tokens[end].value == "*" and self.tokens[start].kind != "number"
        if end < self.position and (first[0] in ("(", "|", r"\left|") or dotted):
            self.tokens[end].place.refuse("put brackets round the derivative, or its factors")
        return body

    def _limit(self, sign: Node) -> Node:
        self._need("{")
        x, name = self._variable(), "limit"
        if x.value == "Z" and self.take(r"\ni"):
            x, name = self._variable(), "limit of a sequence"
        self._need(r"\to")
        point, side = self.expression(), []
        *_, before, last = (t for t in self.tokens[: self.position] if t.value not in _BRACES)
        if before.value in ("+", "-") and last.value == 0:
            before.place.refuse("for a limit from one side, write a^+ or a^-")
        if self.next.kind == "side":
            side.append(self.next)
            self.position += 1
        self._need("}")
        body = self.product()
        self._cut_off += [x] * (self.next.value in ("+", "-"))
        return Node("call", name, (body, x, point, *side), sign.place)
