"""From text to a syntax tree. Nothing here is evaluated, and nothing imports SymPy."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NoReturn

from theory.errors import InputError

MAX_LENGTH, MAX_NESTING, MAX_DIGITS, MAX_ASSUMPTIONS = 2000, 40, 1000, 40
RELATIONS = ("=", "<", "<=", ">", ">=", "!=")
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
_SYMBOLS = {"π": "pi", "∞": "oo"}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_TOKEN = re.compile(
    rf"""(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)
    | (?P<raised>⁻?[{_RAISED}]+)
    | (?P<side>(?:dir\s*=\s*)?(?P<quote>['"])(?:\+-|\+|-)(?P=quote))
    | (?P<name>[π∞]|[^\W\d_π{_RAISED}][^\Wπ{_RAISED}]*)
    | (?P<sign>\*\*|[<>=!]=|<>|&&|\S)""",
    re.VERBOSE,
)
_KINDS = {
    **dict.fromkeys(["integer", "integers", "int", "z"], "integer"),
    **dict.fromkeys(["real", "reals", "r"], "real"),
    **{word: word for word in ("positive", "negative", "nonnegative", "nonpositive", "nonzero")},
    **{word: word for word in ("even", "odd")},
    **dict.fromkeys(["natural", "naturals", "n"], "natural"),
}
_FILLERS = ("is", "are", "a", "an", "in", "the", "be", "number", "numbers", ":", "∈")


@dataclass(frozen=True)
class Place:
    source: str  # "the statement", or "assumption 2"
    text: str
    offset: int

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


@dataclass(frozen=True)
class Question:
    claim: Node
    conditions: tuple[Node, ...]  # relations, and nodes of the kind "declaration"


def parse(statement: str, assumptions: Sequence[str] = ()) -> Question:
    return Question(_Parser("the statement", statement).statement(), _conditions(assumptions))


def parse_formula(source: str, text: str, assumptions: Sequence[str] = ()) -> Question:
    """Like `parse`, for a formula that is no relation. Errors call it `source`."""
    parser = _Parser(source, text)
    formula = parser.expression()
    if parser.next.kind != "end":
        parser.expected("an operator or the end")
    return Question(formula, _conditions(assumptions))


def _conditions(assumptions: Sequence[str]) -> tuple[Node, ...]:
    if len(assumptions) > MAX_ASSUMPTIONS:
        raise InputError(f"there are more than {MAX_ASSUMPTIONS} assumptions")
    parsers = (_Parser(f"assumption {i + 1}", text) for i, text in enumerate(assumptions))
    return tuple(node for parser in parsers for node in parser.assumptions())


def _tokens(source: str, text: str) -> list[Node]:
    tokens = []
    for match in _TOKEN.finditer(text):
        kind, word, place = str(match.lastgroup), match[0], Place(source, text, match.start())
        if kind == "raised":
            tokens.append(Node("sign", "^", (), place))
            kind, word = "number", unicodedata.normalize("NFKC", word)
        value: Any = _SYMBOLS.get(word, word)
        if kind == "number":
            value = _number(word.replace("−", "-"), place)
        elif kind == "side":
            value = word.split(match["quote"])[1]
        elif word in _SPELLINGS:
            kind, value = "sign", _SPELLINGS[word]
        tokens.append(Node(kind, value, (), place))
    return [*tokens, Node("end", None, (), Place(source, text, len(text)))]


def _number(word: str, place: Place) -> Fraction:
    digits, _, exponent = word.lower().partition("e")
    if len(digits) + abs(int(exponent or 0)) > MAX_DIGITS:
        place.refuse(f"the number is too large: it has more than {MAX_DIGITS} digits")
    return Fraction(word)


class _Parser:
    def __init__(self, source: str, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(f"{source} is too long: the limit is {MAX_LENGTH} characters")
        if not text.strip():
            raise InputError(f"{source} is empty")
        self.tokens, self.position, self.depth, self.bars = _tokens(source, text), 0, 0, 0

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
        found = "the end" if token.kind == "end" else repr(token.place.text[token.place.offset])
        token.place.refuse(f"expected {wanted}, found {found}")

    def statement(self) -> Node:
        first, *rest = self.chain(self.expression())
        if rest:
            rest[0].place.refuse("a statement has one relation; check each part by itself")
        if self.next.kind != "end":
            self.expected("an operator or the end")
        return first

    def assumptions(self) -> list[Node]:
        nodes: list[Node] = []
        while True:
            nodes += self.declaration() or self.relations()
            if self.next.kind == "end":
                return nodes
            if not self.take(","):
                self.expected("an operator or the end")

    def relations(self) -> list[Node]:
        subjects = [self.expression()]
        while subjects[-1].kind == "name" and self.take(","):  # x, y > 0
            subjects.append(self.expression())
        first, *rest = self.chain(subjects[0])
        if rest and len(subjects) > 1:
            rest[0].place.refuse("write a chain of relations for one variable at a time")
        shared = (Node("relation", first.value, (x, first.args[1]), first.place) for x in subjects)
        return [*shared, *rest]

    def declaration(self) -> list[Node]:
        """'n, k integer', 'n is a positive integer', 'n in Z', 'integer n' and the like."""
        for reader in (self._names_first, self._kind_first):
            start = self.position
            names, kinds = reader()
            if names and kinds and (self.next.kind == "end" or self.next.value == ","):
                return [Node("declaration", kind, (x,), x.place) for x in names for kind in kinds]
            self.position = start
        return []

    def _names_first(self) -> tuple[list[Node], list[str]]:
        names, kinds = self._names(), []
        if names and _KINDS.get(names[0].value.lower()) and len(names[0].value) > 1:
            return [], []
        while (word := self._word()) in (*_FILLERS, *_KINDS, "non"):
            self.position += 1
            if word == "non" and self.take("-") and (word := word + self._word()) in _KINDS:
                self.position += 1
            kinds += [_KINDS[word]] if word in _KINDS else []
        return names, kinds

    def _kind_first(self) -> tuple[list[Node], list[str]]:
        kinds = []
        while len(word := self._word()) > 1 and word in _KINDS:
            self.position += 1
            kinds.append(_KINDS[word])
        bracket = self.take("(")
        names = self._names()
        return (names, kinds) if not bracket or self.take(")") else ([], [])

    def _word(self) -> str:
        return unicodedata.normalize("NFKC", str(self.next.value)).lower()

    def _names(self) -> list[Node]:
        names: list[Node] = []
        while self.next.kind == "name":
            names.append(self.next)
            self.position += 1
            if not self.take(","):
                break
        return names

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

    def signed(self) -> Node:
        self.depth += 1
        if self.depth > MAX_NESTING:
            self.next.place.refuse(f"the nesting is too deep: the limit is {MAX_NESTING} levels")
        if sign := self.take("+", "-", "√"):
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
            if token.kind == "name" and self.take("("):
                return Node("call", token.value, self.bracketed(), token.place)
            return token
        if self.take("("):
            items = self.bracketed()
            return Node("tuple", None, items, token.place) if items[1:] else items[0]
        if self.take("|"):
            self.bars += 1
            inside = self.expression()
            self.bars -= 1
            if self.take("|"):
                return Node("call", "abs", (inside,), token.place)
            self.expected("'|'")
        return self.expected("a number, a name or '('")

    def bracketed(self) -> tuple[Node, ...]:
        items = [self.expression()]
        while self.take(","):
            items.append(self.expression())
        return tuple(items) if self.take(")") else self.expected("')'")
