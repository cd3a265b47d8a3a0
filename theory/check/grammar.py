"""The grammar of a formula or a relation as it is typed. Nothing here is evaluated."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NoReturn

from theory.errors import InputError

MAX_LENGTH, MAX_NESTING, MAX_DIGITS = 2000, 40, 1000
RELATIONS = ("=", "<", "<=", ">", ">=", "!=")
AND_SIGNS = "&\\"  # how & and \wedge start. Between numbers they are a bitwise and, and a minimum
_SPELLINGS = {
    **dict.fromkeys("−–", "-"),
    **dict.fromkeys("×·⋅∗", "*"),
    **dict.fromkeys("≤⩽", "<="),
    **dict.fromkeys("≥⩾", ">="),
    "**": "^",
    "==": "=",
    "≠": "!=",
    "<>": "!=",
    "÷": "/",
    "[": "(",
    "]": ")",
    **dict.fromkeys(["and", "&", "&&", ";"], ","),
}
# Before a minus sign, each would pass for a variable.
_PROSE = str.split(
    "not or nor xor but if iff then else unless except when whenever where otherwise either "
    "neither implies hence so since because also for all any some no never with without from "
    "about around roughly approx approximately nearly minus plus mod modulo"
)
_SYMBOLS = {"π": "pi", "∞": "oo"}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# Of a number, or of a count with more than a number or a letter on the right, as in n!=n*(n - 1).
_FACTORIAL = re.compile(
    r"[-+*/^()\d\s]*[\d)]!=.*|[-+*/^()\d\sjkmnN]*[jkmnN)]!=(?!\s*-?\w+\s*(,|$)).*"
)
_THOUSANDS = re.compile(r"\d,0\d")
_GROUPED_DIGITS = re.compile(r"(?<![\w.])\d{1,3},(\d{3})(?!\d)")
_EITHER_SIGN = re.compile(r"\+[-−–]|[-−–]\+")
_TOKEN = re.compile(
    rf"""(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)
    | (?P<raised>⁻?[{_RAISED}]+)
    | (?P<side>(?:dir\s*=\s*)?(?P<quote>['"])(?:\+-|\+|-)(?P=quote))
    | (?P<name>[π∞]|[^\W\d_π{_RAISED}][^\Wπ{_RAISED}]*)
    | (?P<sign>\*\*|[<>=!]=|<>|&&|\S)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Place:
    source: str  # "the statement", or "assumption 2"
    text: str
    offset: int

    @property
    def character(self) -> str:
        return self.text[self.offset : self.offset + 1]

    def refuse(self, message: str) -> NoReturn:
        before, after = self.text[: self.offset][-24:], self.text[self.offset :][:24]
        shown = "".join(c if c.isprintable() else " " for c in f"{before}▸{after}")
        raise InputError(f"{self.source}, column {self.offset + 1}: {message}: {shown}")


@dataclass(frozen=True)
class Node:
    """A number, name, side, call, tuple, sum, product, negation, reciprocal, power or relation."""

    kind: str
    value: Any
    args: tuple["Node", ...]
    place: Place

    @property
    def names(self) -> set[str]:
        return {self.value} if self.kind == "name" else set().union(*(a.names for a in self.args))


def _is_a_half(node: Node) -> bool:
    digits = [part.args[0].value if part.args else part.value for part in node.args]
    return node.value == Fraction(1, 2) or (node.kind == "product" and digits == [1, 2])


def _tokens(source: str, text: str) -> list[Node]:
    tokens = []
    for match in _TOKEN.finditer(text):
        kind, word, place = str(match.lastgroup), match[0], Place(source, text, match.start())
        if kind == "raised":
            if re.match(rf"\s*(\^|\*\*|[⁺⁻{_RAISED}])", text[match.end() :]):
                place.refuse("this power needs brackets, as in 2^(3 - 1)")
            tokens.append(Node("sign", "^", (), place))
            kind, word = "number", unicodedata.normalize("NFKC", word)
        value: Any = _SYMBOLS.get(word, word)
        if kind == "number":
            value = number(word.replace("−", "-"), place)
        elif kind == "name" and word != "∞" and not all(map(_is_of_a_name, word)):
            place.refuse("a name is made of letters, digits and _; write powers with ^")
        elif kind == "side":
            value = word.split(match["quote"])[1]
        elif word == "!=" and _FACTORIAL.fullmatch(text):
            place.refuse("factorials are not supported (for ≠, leave a space)")
        elif word in _SPELLINGS:
            kind, value = "sign", _SPELLINGS[word]
        tokens.append(Node(kind, value, (), place))
    return [*tokens, Node("end", None, (), Place(source, text, len(text)))]


def _is_of_a_name(character: str) -> bool:
    """Not ½ or ⁿ, which a regular expression takes for letters."""
    raised = "<super>" in unicodedata.decomposition(character)
    return (
        character in "_₀₁₂₃₄₅₆₇₈₉" or character.isdecimal() or (character.isalpha() and not raised)
    )


def number(word: str, place: Place) -> Fraction:
    if place.offset > 1 and _THOUSANDS.match(place.text, place.offset - 2):
        place.refuse("write a number with no commas")
    digits, _, exponent = word.lower().partition("e")
    if len(digits) + abs(int(exponent or 0)) > MAX_DIGITS:
        place.refuse(f"the number is too large: it has more than {MAX_DIGITS} digits")
    return Fraction(word)


def require_no_thousands(function: str, args: tuple[Node, ...]) -> None:
    """In log(1,500) or min(x, 2,500), the comma may be inside a number."""
    groups = {match.start(1) for match in _GROUPED_DIGITS.finditer(args[0].place.text)}
    numbers = [x for x in args[1:] if x.place.offset in groups]
    spaced = any(x.place.text.endswith(", ", 0, x.place.offset) for x in args[1:])
    if numbers and (function == "log" or spaced):
        numbers[0].place.refuse("write a number with no commas, and a space between arguments")


class Parser:
    def __init__(self, source: str, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(f"{source} is too long: the limit is {MAX_LENGTH} characters")
        if not text.strip():
            raise InputError(f"{source} is empty")
        self.tokens, self.position, self.depth, self.bars = self.scan(source, text), 0, 0, 0
        for token in self.tokens:
            if token.kind == "sign" and _EITHER_SIGN.match(text, token.place.offset):
                token.place.refuse("± is not supported (to add a negative number, leave a space)")

    def scan(self, source: str, text: str) -> list[Node]:
        return _tokens(source, text)

    @property
    def next(self) -> Node:
        return self.tokens[self.position]

    def take(self, *signs: str) -> Node | None:
        if self.next.kind != "sign" or self.next.value not in signs:
            return None
        self.position += 1
        return self.tokens[self.position - 1]

    def expected(self, wanted: str) -> NoReturn:
        token = self.next
        if token.kind == "sign" and token.value == "!":
            token.place.refuse("factorials are not supported")
        found = "the end" if token.kind == "end" else repr(token.place.character)
        token.place.refuse(f"expected {wanted}, found {found}")

    def statement(self) -> Node:
        first, *rest = self.chain(self.expression())
        if rest:
            rest[0].place.refuse("a statement has one relation; check each part by itself")
        if self.next.kind != "end":
            self.expected("an operator or the end")
        return first

    def formula(self) -> Node:
        node = self.expression()
        return node if self.next.kind == "end" else self.expected("an operator or the end")

    def relations(self) -> list[Node]:
        subjects = [self.expression()]
        while subjects[-1].kind == "name" and (comma := self.take(",")):  # x, y > 0
            if comma.place.character in AND_SIGNS:
                comma.place.refuse("this sign joins whole relations: write min, Mod or a comma")
            subjects.append(self.expression())
        first, *rest = self.chain(subjects[0])
        if rest and len(subjects) > 1:
            rest[0].place.refuse("write a chain of relations for one variable at a time")
        shared = (Node("relation", first.value, (x, first.args[1]), first.place) for x in subjects)
        return [*shared, *rest]

    def chain(self, left: Node) -> list[Node]:
        links = []
        while sign := self.take(*RELATIONS):
            links.append(
                Node("relation", sign.value, (left, left := self.expression()), sign.place)
            )
        return links or self.expected("an operator or a relation (=, <, <=, >, >=, !=)")

    def expression(self) -> Node:
        parts = [self.product()]
        while sign := self.take("+", "-"):
            part = self.product()
            parts.append(part if sign.value == "+" else Node("negation", None, (part,), sign.place))
        return Node("sum", None, tuple(parts), parts[0].place) if parts[1:] else parts[0]

    def product(self) -> Node:
        parts = [self.signed()]
        while sign := self.take("*", "/"):
            part = self.signed()
            inverse = Node("reciprocal", None, (part,), sign.place)
            parts.append(part if sign.value == "*" else inverse)
        opens = self.next.value in ("(", "√") or (self.next.value == "|" and not self.bars)
        if self.next.kind in ("number", "name") or opens:
            self.next.place.refuse("an operator is missing (write * to multiply, f(x) to apply)")
        return Node("product", None, tuple(parts), parts[0].place) if parts[1:] else parts[0]

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            self.next.place.refuse(f"the nesting is too deep: the limit is {MAX_NESTING} levels")

    def signed(self) -> Node:
        self.descend()
        if sign := self.take("+", "-", "√"):
            if sign.value == "√" and self.next.value == "(":
                node = self.atom()
                if self.next.value == "^":
                    self.next.place.refuse("this may be inside the root or outside: add a bracket")
            else:
                node = self.signed()
            if sign.value != "+":
                node = Node(
                    "negation" if sign.value == "-" else "call", "sqrt", (node,), sign.place
                )
        else:
            node = self.atom()
            if sign := self.take("^"):
                node = Node("power", None, (node, self.signed()), sign.place)
        self.depth -= 1
        return node

    def atom(self) -> Node:
        token = self.next
        if token.kind in ("number", "name", "side"):
            self.position += 1
            word = str(token.value).lower()
            if token.kind == "name" and word in _PROSE and self.next.value in ("+", "-", ","):
                token.place.refuse(f"{token.value} looks like a word, and is not supported here")
            if token.kind == "name" and (opening := self.take("(")):
                args = self.bracketed(opening)
                if word == "log" and args[1:] and opening.place.character == "[":
                    token.place.refuse("Mathematica puts the base first: write log(x, base)")
                return Node("call", token.value, args, token.place)
            return token
        if self.take("("):
            return self.grouped(token)
        if self.take("|"):
            self.bars += 1
            inside = self.expression()
            self.bars -= 1
            if self.take("|"):
                return Node("call", "abs", (inside,), token.place)
            self.expected("'|'")
        return self.expected("a number, a name or '('")

    def grouped(self, opening: Node) -> Node:
        before, (first, *rest) = self.tokens[self.position - 2], self.bracketed(opening)
        if rest:
            return Node("tuple", None, (first, *rest), opening.place)
        if opening.place.character == "[" and self._may_be_a_floor(before, first):
            opening.place.refuse("[x] may be an integer part: write floor, or round brackets")
        return first

    def _may_be_a_floor(self, before: Node, inside: Node) -> bool:
        """Square brackets only group a sum that needs them, or stand as in [sin(x)]^2."""
        outer = (*RELATIONS, "+", None)  # the last is the end, which is also before the start
        if before.value in outer and self.next.value in (*outer, "-", ","):
            return True
        if inside.kind == "sum":
            return any(map(_is_a_half, inside.args))
        factors = inside.args if inside.kind == "product" else [inside]
        calls = (str(factor.value).lower() for factor in factors if factor.kind == "call")
        grouping = self.next.value == "^" or before.value == "}"  # as after d/dx
        return not (grouping and any(name in ("sin", "cos", "exp") for name in calls))

    def bracketed(self, opening: Node) -> tuple[Node, ...]:
        items = [self.expression()]
        while self.next.place.character in (",", ";") and self.take(","):
            items.append(self.expression())
        closing = "]" if opening.place.character == "[" else ")"
        if self.next.place.character != closing or not self.take(")"):
            self.expected(f"'{closing}'")
        return tuple(items)
