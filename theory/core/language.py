"""What a SymPy formula means: its translation, node by node, into a term. Nothing is evaluated."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import Boolean

from theory.core import terms
from theory.core.terms import INT, ONE, REAL, ZERO, Refused, Term, bind, make, minus, number


class ForAll(Boolean):
    """ForAll(variables, conditions, body). One variable or condition needs no list."""

    def __new__(cls, variables: Any, conditions: Any, body: Any) -> "ForAll":
        lists = (x if isinstance(x, Iterable) else [x] for x in (variables, conditions))
        return sp.Basic.__new__(cls, *(sp.Tuple(*x) for x in lists), body)


class Exists(ForAll):
    """Exists(variables, conditions, body)."""


class Converges(Boolean):
    """The given Limit, Derivative, Integral or infinite Sum exists, and is finite."""


class All(Boolean):
    """A conjunction that keeps its order, so that each part may guard the next."""


class Holds(Boolean):
    """A named condition, which is a definition whose body is a formula."""


@dataclass(eq=False)
class Definition:
    """A name for a formula. The core sees only the formula."""

    parameters: tuple[sp.Symbol, ...]
    body: sp.Basic

    def __setattr__(self, name: str, value: Any) -> None:
        if name in vars(self):  # as mutation does: whatever used the old body is out of date
            _QUOTED.clear()
        super().__setattr__(name, value)


_QUOTED: dict[int, tuple[Term, Any]] = {}  # by address, which the stored formula keeps in use
_MAX_QUOTED = 1 << 16

_x = sp.Symbol("x")
_up, _down = sp.exp(_x), sp.exp(-_x)
_DERIVED: dict[type, Any] = {
    sp.tan: sp.sin(_x) / sp.cos(_x),
    sp.cot: sp.cos(_x) / sp.sin(_x),
    sp.sec: 1 / sp.cos(_x),
    sp.csc: 1 / sp.sin(_x),
    sp.sinh: (_up - _down) / 2,
    sp.cosh: (_up + _down) / 2,
    sp.tanh: (_up - _down) / (_up + _down),
    sp.coth: (_up + _down) / (_up - _down),
    sp.acos: sp.pi / 2 - sp.asin(_x),
    sp.asinh: sp.log(_x + sp.sqrt(_x**2 + 1)),
    sp.acosh: sp.log(_x + sp.sqrt(_x**2 - 1)),
    sp.atanh: (sp.log(1 + _x) - sp.log(1 - _x)) / 2,
    sp.ceiling: -sp.floor(-_x, evaluate=False),
}
_PRIMITIVE = {
    sp.Add: "add",
    sp.Mul: "mul",
    sp.Pow: "pow",
    sp.Abs: "abs",
    sp.floor: "floor",
    sp.exp: "exp",
    sp.log: "log",
    sp.sin: "sin",
    sp.cos: "cos",
    sp.atan: "atan",
    sp.asin: "asin",
    sp.Eq: "eq",
    sp.Lt: "lt",
    sp.Le: "le",
    sp.And: "and",
    All: "and",
    sp.Or: "or",
    sp.Not: "not",
    sp.Implies: "implies",
}
_RANGES = {sp.Sum: "sum", sp.Product: "product", sp.Integral: "integral"}
_MINUS_ONE = number(-1)
_COMPOUND: dict[type, Callable[..., Term]] = {
    Holds: lambda a: a,
    sp.Gt: lambda a, b: make("lt", b, a),
    sp.Ge: lambda a, b: make("le", b, a),
    sp.Ne: lambda a, b: make("not", make("eq", a, b)),
    sp.Equivalent: lambda a, b: make("and", make("implies", a, b), make("implies", b, a)),
    sp.KroneckerDelta: lambda a, b: make("if", make("eq", a, b), ONE, ZERO),
    sp.sign: lambda a: make(
        "if", make("lt", a, ZERO), _MINUS_ONE, make("if", make("eq", a, ZERO), ZERO, ONE)
    ),
    sp.Max: lambda a, *b: _extreme(a, b, larger=True),
    sp.Min: lambda a, *b: _extreme(a, b, larger=False),
    sp.Mod: lambda a, b: minus(
        a, make("mul", b, make("floor", make("mul", a, make("pow", b, _MINUS_ONE))))
    ),
}
_ARITY = {Converges: 1, Holds: 1, sp.Equivalent: 2, sp.KroneckerDelta: 2}
_CONSTANTS = {sp.pi: terms.PI, sp.E: make("exp", ONE), sp.true: terms.TRUE, sp.false: terms.FALSE}
_PLAIN = [sp.Symbol("x", **a).assumptions0 for a in ({}, {"real": True}, {"integer": True})]


def quote(expr: Any) -> Term:
    """The term that a SymPy object or a Python integer stands for."""
    if (known := _QUOTED.get(id(expr))) is None:
        if len(_QUOTED) > _MAX_QUOTED:
            _QUOTED.clear()
        known = _QUOTED[id(expr)] = _quote(expr), expr
    return known[0]


def _quote(expr: Any) -> Term:
    if type(expr) is int or isinstance(expr, sp.Rational):
        return number(Fraction(expr.numerator, expr.denominator))
    kind: Any = type(expr)
    if isinstance(expr, sp.Symbol):
        if expr.assumptions0 not in _PLAIN:
            raise Refused(f"declare {expr} real or integer, and state the rest as a hypothesis")
        name = expr.name if kind is sp.Symbol else expr
        return terms.variable(name, INT if expr.is_integer else REAL)
    if kind in _ARITY and len(expr.args) != _ARITY[kind]:
        raise Refused(f"{kind.__name__} has the wrong number of arguments")
    if kind in _PRIMITIVE:
        return make(_PRIMITIVE[kind], *map(quote, expr.args))
    if kind in _COMPOUND:
        return _COMPOUND[kind](*map(quote, expr.args))
    if kind in _DERIVED:
        return _unfold(Definition((_x,), _DERIVED[kind]), expr.args)
    if isinstance(expr, AppliedUndef) and hasattr(expr, "definition"):
        return _unfold(expr.definition, expr.args)
    if isinstance(expr, AppliedUndef):
        plain = terms.FunctionVariable(expr.name, REAL * len(expr.args), REAL)
        return Term("apply", tuple(map(quote, expr.args)), getattr(expr, "variable", plain))
    if kind is sp.Piecewise and expr.args[-1].cond is sp.true:
        term = quote(expr.args[-1].expr)
        for value, condition in reversed(expr.args[:-1]):
            term = make("if", quote(condition), quote(value), term)
        return term
    if kind in (ForAll, Exists):
        variables, conditions, body = expr.args
        term = quote(body) if kind is ForAll else make("not", quote(body))
        term = terms.implies([quote(c) for c in conditions], term)
        for x in reversed(variables):
            term = make("all", bind(_variable(x), term))
        return term if kind is ForAll else make("not", term)
    if kind is Converges:
        term = quote(expr.args[0])
        if "has_" + term.op not in terms.SIGNATURES:
            raise Refused("Converges takes one limit, derivative, integral or one-sided series")
        return make("has_" + term.op, *term.args)
    if isinstance(expr, sp.Subs):  # SymPy merges nested ones, so "in turn" must be "at once"
        for i, x in enumerate(expr.variables):
            if any(quote(x) in quote(value).free for value in expr.point[:i]):
                raise Refused(f"{x} is replaced, and occurs in an earlier value: rename one")
        return _unfold(Definition(expr.variables, expr.expr), expr.point)
    if kind in (*_RANGES, sp.Derivative, sp.Limit):
        return _quote_analytic(expr)
    if isinstance(expr, sp.Basic) and expr in _CONSTANTS:
        return _CONSTANTS[expr]
    raise Refused(f"the core has no meaning for {expr!r}")


def _variable(x: Any) -> Term:
    """A name that merely stands for a variable would hide which one is bound."""
    if not isinstance(x, sp.Symbol):
        raise Refused(f"only distinct variables can be bound or given values, not {x}")
    return quote(x)


def _unfold(definition: Definition, args: tuple[Any, ...]) -> Term:
    parameters = [_variable(p) for p in definition.parameters]
    if len(set(parameters)) < len(parameters):
        raise Refused(f"only distinct variables can be given values, not {definition.parameters}")
    if len(args) != len(parameters):
        raise Refused(f"one value is needed for each of {definition.parameters}")
    values = dict(zip(parameters, map(quote, args), strict=True))
    for x, value in values.items():  # even if it is gone from the body, as from sin(pi*n)
        if x.sort == INT != value.sort:
            raise Refused(f"{x.hint} is an integer, and is given a value that may not be one")
    return terms.substitute(quote(definition.body), values)


def _extreme(first: Term, rest: tuple[Term, ...], larger: bool) -> Term:
    for other in rest:
        test = make("le", other, first) if larger else make("le", first, other)
        first = make("if", test, first, other)
    return first


def _quote_analytic(expr: Any) -> Term:
    term = quote(expr.args[0])
    if isinstance(expr, sp.Derivative):
        if not all(order.is_Integer for _, order in expr.variable_count):
            raise Refused("the order of a derivative must be written as a number")
        for x in map(_variable, expr.variables):
            term = make("derivative", bind(x, term), x)
    elif isinstance(expr, sp.Limit):
        x, point, side = _variable(expr.args[1]), expr.args[2], str(expr.args[3])
        if point in (sp.oo, -sp.oo):
            return make("tail_limit", bind(x, term) if point == sp.oo else _mirror(bind(x, term)))
        if side != "+-":  # fold both sides onto the one that is meant
            y, _ = terms.unbind(function := bind(x, term))
            step = make("mul", number(int(side + "1")), make("abs", minus(y, quote(point))))
            x, term = y, terms.call(function, make("add", quote(point), step))
        term = make("limit", bind(x, term), quote(point))
    else:
        for limits in expr.limits:
            if len(limits) != 3:
                raise Refused("a sum, a product or an integral needs both bounds")
            op = _RANGES[type(expr)]
            term = _over_range(op, bind(_variable(limits[0]), term), *limits[1:])
    return term


def _over_range(op: str, function: Term, low: Any, high: Any) -> Term:
    """An infinite bound is a limit of finite ones, and each end converges on its own."""
    if op == "product":  # conventions differ on whether an infinite one may converge to 0
        return make(op, function, quote(low), quote(high))
    if (low, high) == (-sp.oo, sp.oo):
        halves = (low, -1 if op == "sum" else 0), (0, high)
        return make("add", *(_over_range(op, function, *half) for half in halves))
    if high != sp.oo and low != -sp.oo:
        return make(op, function, quote(low), quote(high))
    end = Term("variable", data=(object(), function.data), hint="N")
    bounds = (quote(low), end) if high == sp.oo else (make("mul", _MINUS_ONE, end), quote(high))
    return make("tail_limit", bind(end, make(op, function, *bounds)))


def _mirror(function: Term) -> Term:
    x, _ = terms.unbind(function)
    return bind(x, terms.call(function, make("mul", _MINUS_ONE, x)))
