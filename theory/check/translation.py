"""From a syntax tree to the core's terms, by way of SymPy nodes that no constructor rewrites.

The only arithmetic done here is on literals: -3, 3/7 and the 1/2 of x/2 become rational numbers.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from typing import Any

import sympy as sp
from flint import arb

from theory.check.grammar import Node, require_no_thousands
from theory.check.names import (
    CONSTANTS,
    INFINITE,
    Names,
    refuse_as_complex,
    require_no_doubt_about_pi,
)
from theory.check.parser import Question, parse
from theory.core import balls
from theory.core.language import quote
from theory.core.terms import INT, Refused, Term
from theory.latex.constancy import misleading

MAX_MAGNITUDE, MAX_ORDER = 100_000, 12  # decimal digits of a constant; order of a derivative
_HALF, _MINUS_ONE = sp.Rational(1, 2), sp.Integer(-1)
_RELATIONS = {"=": sp.Eq, "<": sp.Lt, "<=": sp.Le, ">": sp.Gt, ">=": sp.Ge, "!=": sp.Ne}
_SIGNS = {
    "positive": ">",
    "negative": "<",
    "nonnegative": ">=",
    "nonpositive": "<=",
    "nonzero": "!=",
}
_INVERTIBLE = ["sin", "cos", "tan", "sinh", "cosh", "tanh"]
_PLAIN = ["exp", "log", "cot", "sec", "csc", "coth", "floor", "ceiling", "sign", *_INVERTIBLE]
_ALIASES = {
    "ln": "log",
    "ceil": "ceiling",
    "sgn": "sign",
    "diff": "derivative",
    "lim": "limit",
    "integrate": "integral",
    "summation": "sum",
    "prod": "product",
    **{prefix + name: "a" + name for name in _INVERTIBLE for prefix in ("arc", "ar")},
}


def raw(kind: Any, *args: Any) -> Any:
    node = (sp.Expr if issubclass(kind, sp.Expr) else sp.Basic).__new__(kind, *args)
    if kind in (sp.Add, sp.Mul, sp.Pow):
        node.is_commutative = True  # a slot that their own constructors fill
    return node


def _reciprocal(x: sp.Basic) -> sp.Basic:
    return 1 / x if x.is_Rational and x.p else raw(sp.Pow, x, _MINUS_ONE)


def _logarithm(x: sp.Basic, base: sp.Basic) -> sp.Basic:
    return raw(sp.Mul, raw(sp.log, x), _reciprocal(raw(sp.log, base)))


def _applying(kind: Any) -> Callable[..., Any]:
    return lambda *args: raw(kind, *args)


_UNARY: dict[str, Callable[..., sp.Basic]] = {
    **{name: _applying(getattr(sp, name)) for name in _PLAIN + ["a" + n for n in _INVERTIBLE]},
    "abs": _applying(sp.Abs),
    "sqrt": lambda x: raw(sp.Pow, x, _HALF),
    "cbrt": lambda x: raw(sp.Pow, x, sp.Rational(1, 3)),
    "sech": lambda x: _reciprocal(raw(sp.cosh, x)),
    "csch": lambda x: _reciprocal(raw(sp.sinh, x)),
    "log2": lambda x: _logarithm(x, sp.Integer(2)),
    "log10": lambda x: _logarithm(x, sp.Integer(10)),
}
_BINARY: dict[str, Callable[..., sp.Basic]] = {
    "log": _logarithm,
    "mod": _applying(sp.Mod),
    "pow": _applying(sp.Pow),
    "rational": lambda p, q: _product([p, _reciprocal(q)]),
}
_EXTREMES = {"max": sp.Max, "min": sp.Min}
_RANGES = {"sum": sp.Sum, "product": sp.Product, "integral": sp.Integral}
_FUNCTIONS = {*_UNARY, *_BINARY, *_EXTREMES, "sum", "integral", "derivative", "limit"}
_SEQUENCE = "limit of a sequence"  # only pasted LaTeX can say so in place


@dataclass(frozen=True)
class Written:
    """The SymPy nodes that the terms were quoted from, to show what was read."""

    claim: sp.Basic
    assumptions: tuple[tuple[sp.Basic, ...], ...]  # of each text; a symbol stands for its sort


@dataclass(frozen=True)
class Problem:
    claim: Term
    hypotheses: tuple[Term, ...]
    flipped: bool  # it was written with > or >=, so the term has its sides exchanged
    written: Written = field(compare=False)

    @property
    def variables(self) -> list[Term]:
        free = self.claim.free.union(*(h.free for h in self.hypotheses))
        return sorted(free, key=lambda x: x.hint)


def translate(question: Question) -> Problem:
    reader = _Reader(question)
    claim = reader.relation(question.claim)
    assumptions = tuple(
        tuple(dict.fromkeys(map(reader.assumption, nodes))) for nodes in question.assumptions
    )
    given = [c for parts in assumptions for c in parts if not c.is_Symbol]
    if held := misleading(given, claim, sums=True):
        question.claim.place.refuse(
            f"an assumption ties {held.constant} to {held.varying}, but it would be held constant "
            f"as {held.varying} varies: write its formula in its place"
        )
    hypotheses = tuple(map(quote, given))
    flipped = question.claim.value[0] == ">"
    return Problem(quote(claim), hypotheses, flipped, Written(claim, assumptions))


def translate_formula(question: Question) -> tuple[sp.Basic, list[sp.Basic]]:
    """What `parse_formula` read, and its conditions, as SymPy nodes that nothing has rewritten."""
    reader = _Reader(question)
    reader.require_signs("x", question.claim)
    conditions = [c for c in map(reader.assumption, question.conditions) if not c.is_Symbol]
    return reader.read(question.claim), conditions


@cache
def formula(text: str, *declarations: str) -> Term:
    """One relation, exactly as it is written."""
    return translate(parse(text, declarations)).claim


def _product(factors: list[sp.Basic]) -> sp.Basic:
    if factors[0].is_Rational and factors[1].is_Rational:
        factors = [factors[0] * factors[1], *factors[2:]]
    return raw(sp.Mul, *factors) if factors[1:] else factors[0]


class _Reader(Names):
    def __init__(self, question: Question) -> None:
        super().__init__(question)
        declared = [node for node in question.conditions if node.kind == "declaration"]
        for node in declared:
            if node.value in ("integer", "even", "odd"):
                self.symbols[node.args[0].value] = self.symbol(node.args[0], integer=True)
            elif node.value == "real":
                self.symbols.setdefault(node.args[0].value, self.symbol(node.args[0]))

    def symbol(self, node: Node, integer: bool = False) -> sp.Basic:
        word = str(node.value).lower()
        if node.kind != "name" or word in (*INFINITE, "pi") or word in _FUNCTIONS:
            node.place.refuse("expected the name of a variable")
        return sp.Symbol(node.value, integer=True) if integer else sp.Symbol(node.value)

    def assumption(self, node: Node) -> sp.Basic:
        """A relation, or a variable of which only the sort is said."""
        if node.value == "natural":
            node.place.refuse("natural numbers may start at 0 or 1: write 'n integer, n >= 1'")
        self.require_no_doubt_about_e(node)
        require_no_doubt_about_pi(node)
        if node.kind == "relation":
            low, high = node.args[:: -1 if node.value[0] == ">" else 1]
            finite = high if _infinity(low) == -sp.oo else low if _infinity(high) == sp.oo else None
            if node.value[0] in "<>" and finite:  # as in 0 < x < oo
                if not (x := self.read(finite)).is_Symbol:
                    node.place.refuse("only a variable can be compared with oo")
                return x
            relation = self.relation(node)
            if node.value == "=":  # z = x + i*y
                self.require_a_real_i(relation, node)
            return relation
        x = self.read(node.args[0])
        if node.value in ("even", "odd"):
            return raw(sp.Eq, raw(sp.Mod, x, sp.Integer(2)), sp.Integer(int(node.value == "odd")))
        return raw(_RELATIONS[_SIGNS[node.value]], x, sp.S.Zero) if node.value in _SIGNS else x

    def relation(self, node: Node) -> sp.Basic:
        return raw(_RELATIONS[node.value], *map(self.read, node.args))

    def read(self, node: Node) -> sp.Basic:
        if node.kind == "number":
            return sp.Rational(node.value.numerator, node.value.denominator)
        if node.kind == "name":
            return self.name(node)
        if node.kind == "call":
            return self.checked(self.call(node), node)
        if node.kind in ("tuple", "side"):
            node.place.refuse("expected a formula here, not a list or a direction")
        args = [self.read(arg) for arg in node.args]
        if node.kind == "negation":
            return -args[0] if args[0].is_Rational else raw(sp.Mul, _MINUS_ONE, args[0])
        if node.kind == "reciprocal":
            return _reciprocal(args[0])
        if node.kind == "power":
            if node.args[0].kind == "name":
                self.require_one_base(node.args[0].value, node)
            power = raw(sp.exp, args[1]) if args[0] is sp.E else raw(sp.Pow, *args)
            return self.checked(power, node)
        if node.kind == "sum":
            return raw(sp.Add, *args)
        product = _product(args)
        if sum("i" in factor.names for factor in node.args) > 1:
            self.require_a_real_i(product, node)
        self.require_a_real_j(product, node)
        return product

    def checked(self, value: sp.Basic, node: Node) -> sp.Basic:
        self.require_a_real_i(value, node)
        self.require_a_real_j(value, node)
        return _bounded(value, node)

    def name(self, node: Node) -> sp.Basic:
        name, word = node.value, node.value.lower()
        if name == "e" and node.place.text.startswith(r"\mathrm", node.place.offset):
            return sp.E  # even beside a variable e
        if name in self.symbols or name in CONSTANTS:
            return self.symbols.get(name, CONSTANTS.get(name))
        if word in INFINITE:
            node.place.refuse("oo is allowed only as a bound of a Sum, an Integral or a Limit")
        if _ALIASES.get(word, word) in _FUNCTIONS:
            node.place.refuse(f"{name} is a function, and needs its argument in brackets")
        if word in ("nan", "zoo") or (name in ("I", "ⅈ", "𝑖") and name not in self.described):
            refuse_as_complex(name, node)
        self.require_one_name(name, node, strangers=0)
        return self.symbol(node)

    def call(self, node: Node) -> sp.Basic:
        name = _ALIASES.get(node.value.lower(), node.value.lower())
        if name in _RANGES:
            return self.ranged(node, _RANGES[name], node.args)
        if name not in (*_FUNCTIONS, _SEQUENCE):
            close = get_close_matches(name, sorted(_FUNCTIONS), 1, 0.75)
            advice = f"did you mean {close[0]}?" if close else "write * to multiply"
            node.place.refuse(f"{node.value} is not a supported function ({advice})")
        if name in ("derivative", "limit", _SEQUENCE):
            return self.derivative(node) if name == "derivative" else self.limit(node)
        require_no_thousands(name, node.args)
        args = [self.read(arg) for arg in node.args]
        if name in _EXTREMES and args[1:]:
            return _extreme(_EXTREMES[name], args)
        table = {1: _UNARY, 2: _BINARY}.get(len(args), {})
        if name not in table or (node.value.lower() == "ln" and args[1:]):
            node.place.refuse(f"{node.value} has the wrong number of arguments")
        return table[name](*args)

    def under(self, x: sp.Basic, node: Node, read: Callable[[], sp.Basic]) -> sp.Basic:
        """Read the body `node`, in which x is bound."""
        self.require_constants(x, node)
        outer, self.symbols = self.symbols, {**self.symbols, x.name: x}
        body, self.symbols = read(), outer
        return body

    def ranged(self, node: Node, kind: type, args: tuple[Node, ...]) -> sp.Basic:
        """The last range is the outermost, as in SymPy."""
        if args[-1].kind != "tuple" or len(args[-1].args) != 3 or len(args) < 2:
            node.place.refuse(f"write {kind.__name__}(formula, (variable, from, to))")
        if len(args) > 5:
            node.place.refuse("there are more than 4 ranges")
        name, *ends = args[-1].args
        x, bounds = self.symbol(name, integer=kind is not sp.Integral), []
        for end, wrong in zip(ends, (sp.oo, -sp.oo), strict=True):
            bounds.append(_infinity(end) or self.read(end))
            if bounds[-1] is wrong:
                end.place.refuse("a range runs from -oo or to oo, not the other way")
            if kind is sp.Product and _infinity(end):
                end.place.refuse("a product must be finite: write its Limit")
            if x.is_integer and not _infinity(end) and quote(bounds[-1]).sort != INT:
                end.place.refuse(
                    f"a {kind.__name__.lower()}'s bound must be an integer: "
                    "assume 'n integer', or use floor"
                )
        inner = args[:-1]
        for inner_range in inner[1:]:
            self.require_constants(x, inner_range)
        body = self.under(
            x, args[0], lambda: self.ranged(node, kind, inner) if inner[1:] else self.read(args[0])
        )
        return raw(kind, body, raw(sp.Tuple, x, *bounds))

    def derivative(self, node: Node) -> sp.Basic:
        steps: list[sp.Basic] = []
        for arg in node.args[1:]:
            if arg.kind == "tuple" and [item.kind for item in arg.args[1:]] != ["number"]:
                arg.place.refuse("write (variable, order), with a number for the order")
        inside = node.args[0].names
        counted = True  # whether the last variable has had its order
        for item in (
            i for arg in node.args[1:] for i in (arg.args if arg.kind == "tuple" else [arg])
        ):
            if item.kind == "number" and not counted and item.value in range(1, MAX_ORDER + 1):
                steps += steps[-1:] * (int(item.value) - 1)
            elif (
                item.kind == "name" and type(x := self.read(item)) is sp.Symbol and not x.is_integer
            ):
                self.require_constants(x, node.args[0])
                if steps and x not in steps and (x.name in ("n", "m") or x.name not in inside):
                    item.place.refuse("an order must be a number (for a variable, nest Derivative)")
                steps.append(x)
            else:
                item.place.refuse(f"expected a real variable, or an order from 1 to {MAX_ORDER}")
            counted = item.kind == "number"
        if not 0 < len(steps) <= MAX_ORDER:
            node.place.refuse(f"write Derivative(formula, variable), of order {MAX_ORDER} at most")
        counts = (raw(sp.Tuple, x, sp.S.One) for x in steps)
        return raw(sp.Derivative, self.read(node.args[0]), *counts)

    def limit(self, node: Node) -> sp.Basic:
        sides = [arg.kind == "side" for arg in node.args]
        if sides not in ([False] * 3, [False] * 3 + [True]):
            node.place.refuse("write Limit(formula, variable, point)")
        body, name, point, *side = node.args
        declared = getattr(self.symbols.get(name.value), "is_integer", False)
        x = self.symbol(name, declared or node.value == _SEQUENCE)
        if x.is_integer and not _infinity(point):
            name.place.refuse("an integer can tend only to oo or -oo")
        target, direction = _infinity(point) or self.read(point), side[0].value if side else "+-"
        return raw(
            sp.Limit, self.under(x, body, lambda: self.read(body)), x, target, sp.Symbol(direction)
        )


def _extreme(kind: type, args: list[sp.Basic]) -> sp.Basic:
    node = raw(kind, *args)
    node._argset = frozenset(args)
    return node


def _infinity(node: Node) -> sp.Basic:
    if node.kind == "negation":
        return (inner := _infinity(node.args[0])) and -inner
    return sp.oo if node.kind == "name" and node.value.lower() in INFINITE else None


def _bounded(expr: sp.Basic, node: Node) -> sp.Basic:
    """Refuse a constant such as 9^9^9 before anything tries to write it out."""
    if type(expr) in (sp.Pow, sp.exp, sp.sinh, sp.cosh) and not expr.has(sp.Sum):
        with suppress(Refused):
            *base, exponent = (arb(balls.value(quote(arg), {})) for arg in expr.args)
            logarithm = exponent * abs(base[0]).log() if base else exponent
            if abs(logarithm) > MAX_MAGNITUDE * arb(10).log():
                node.place.refuse(f"the number is too large or small (past 10^±{MAX_MAGNITUDE})")
    return expr
