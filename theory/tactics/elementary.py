"""What every reader knows of exp, log, sin, products and powers, derived here from the axioms."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from itertools import permutations
from typing import Any

from flint import arb, ctx
from sympy import And, Implies, cos, exp, log, pi, sin

from theory.core import balls, rules
from theory.core.axioms import x, y
from theory.core.language import quote
from theory.core.rules import Theorem
from theory.core.terms import REAL, ZERO, Refused, Term, literal, make, number, variable
from theory.notation import Claim, Eq, Expr, Gt, Ne
from theory.tactics.logic import infer, instance
from theory.tactics.syntax import is_algebraic

MAX_COMPARED = 6


def _axiom(name: str, **values: Any) -> Theorem:
    return instance(rules.axiom(name), **values)


def _same(left: Expr, right: Expr) -> Theorem:
    return rules.identity(quote(left), quote(right))


def _raw(function: Any, argument: Any) -> Any:
    return function(argument, evaluate=False)


def _fact(formula: Claim, *premises: Theorem, mode: str = "linear") -> Theorem:
    return infer(quote(formula), *premises, mode=mode)


@cache
def _exp() -> Theorem:
    signs = Implies(x < 0, exp(x) < 1), Implies(Ne(x, 0), exp(x) > 1 + x)
    return _fact(
        And(exp(x) > 0, *signs, Implies(Eq(x, 0), Eq(exp(x), 1))),
        *(_axiom("exp_positive"), _axiom("exp_above_tangent"), _axiom("exp_increasing", y=0)),
        _same(_raw(exp, 0), 1),
    )


@cache
def _log() -> Theorem:
    signs = Implies(x > 1, log(x) > 0), Implies(Eq(x, 1), Eq(log(x), 0))
    facts = And(*signs, Implies(Ne(x, 1), log(x) < x - 1))
    return _fact(Implies(x > 0, facts), _axiom("exp_of_log"), instance(_exp(), x=log(x)))


@cache
def _increasing(op: str) -> Theorem:
    if op == "exp":
        return _axiom("exp_increasing")
    inverses = _axiom("exp_of_log"), _axiom("exp_of_log", x=y)
    backwards = _axiom("exp_increasing", x=log(y), y=log(x))
    return _fact(Implies(And(x > 0, x < y), log(x) < log(y)), *inverses, backwards)


@cache
def _pythagoras() -> Theorem:
    return _fact(Eq(sin(x) ** 2 + cos(x) ** 2, 1), _same(sin(x) ** 2 + cos(x) ** 2, 1))


@cache
def _sin() -> Theorem:
    bounded = _fact(And(sin(x) >= -1, sin(x) <= 1), _pythagoras(), mode="real")
    premises = [bounded, _axiom("sin_positive"), _axiom("sin_below_tangent")]
    for shifted in (-x, x - pi):
        premises += [_axiom("sin_positive", x=shifted), _same(_raw(sin, shifted), -sin(x))]
    premises += [_axiom("sin_below_tangent", x=-x), *(_same(_raw(sin, z), 0) for z in (0, pi, -pi))]
    facts = (
        Implies(And(x > 0, x < pi), sin(x) > 0),
        Implies(And(x > -pi, x < 2 * pi, (x < 0) | (x > pi)), sin(x) < 0),
        Implies(Eq(x, 0) | Eq(x, pi) | Eq(x, -pi), Eq(sin(x), 0)),
        Implies(x > 0, sin(x) < x),
        Implies(x < 0, sin(x) > x),
    )
    positive_pi = rules.compute(quote(Gt(pi, 3)), {}, 30)
    return _fact(And(sin(x) >= -1, sin(x) <= 1, *facts), *premises, positive_pi)


@cache
def _cos() -> Theorem:
    shifted = instance(_sin(), x=x + pi / 2), _same(_raw(sin, x + pi / 2), cos(x))
    halved = instance(_sin(), x=x / 2), _same(cos(x), 1 - 2 * sin(x / 2) ** 2)
    inner = And(x > -2 * pi, x < 2 * pi, Ne(x, 0))
    nonzero = _fact(Implies(inner, Ne(sin(x / 2), 0)), halved[0])
    below = _fact(Implies(inner, cos(x) < 1), nonzero, halved[1], mode="real")
    facts = (
        Implies(And(x > -pi / 2, x < pi / 2), cos(x) > 0),
        Implies(And(x > pi / 2, x < 3 * pi / 2), cos(x) < 0),
        Implies(Eq(x, pi / 2) | Eq(x, -pi / 2), Eq(cos(x), 0)),
        Implies(inner, cos(x) < 1),
    )
    positive_pi = rules.compute(quote(Gt(pi, 3)), {}, 30)
    return _fact(And(cos(x) >= -1, cos(x) <= 1, *facts), *shifted, below, positive_pi)


@cache
def _power() -> Theorem:
    exponent = y * log(x)
    signs = (
        Implies(And(y > 0, log(x) > 0) | And(y < 0, log(x) < 0), exponent > 0),
        Implies(And(y > 0, log(x) < 0) | And(y < 0, log(x) > 0), exponent < 0),
        Implies(Eq(y, 0) | Eq(log(x), 0), Eq(exponent, 0)),
    )
    facts = (
        Implies(And(y > 0, x > 1) | And(y < 0, x < 1), x**y > 1),
        Implies(And(y > 0, x < 1) | And(y < 0, x > 1), x**y < 1),
        Implies(Eq(y, 0) | Eq(x, 1), Eq(x**y, 1)),
    )
    premises = _axiom("real_power"), _log(), instance(_exp(), x=exponent), _axiom("power_of_zero")
    at_zero = Implies(And(Eq(x, 0), y > 0), Eq(x**y, 0))
    formula = And(Implies(x > 0, And(x**y > 0, *facts)), at_zero)
    return _fact(formula, _fact(And(*signs), mode="real"), *premises)


_SCHEMAS: dict[str, Callable[[], Theorem]] = {
    "exp": _exp,
    "log": _log,
    "sin": _sin,
    "cos": _cos,
    "atan": lambda: _axiom("atan"),
    "asin": lambda: _axiom("asin"),
}


@lru_cache(maxsize=1 << 14)
def _about(term: Term) -> tuple[Theorem, ...]:
    facts = []
    if term.op in _SCHEMAS:
        facts.append(instance(_SCHEMAS[term.op](), x=term.args[0]))
    elif term.op == "pow" and not is_algebraic(term):
        facts.append(instance(_power(), x=term.args[0], y=term.args[1]))
    elif term.op == "sum":
        facts.append(_axiom("empty_sum", s=term.args[0], m=term.args[1], n=term.args[2]))
    if not term.free and term.sort == REAL and (term.op == "pow" or not is_algebraic(term)):
        with suppress(Refused):
            facts.append(_enclosure(term))
    return tuple(facts)


def _enclosure(constant: Term) -> Theorem:
    with ctx.workprec(128):
        ball = arb(balls.value(constant, {}))
        mantissa, exponent = map(int, ball.mid().man_exp())
    dropped = max(mantissa.bit_length() - 40, 0)
    if abs(exponent) > 2000:
        raise Refused("too large or small to write down")
    ends = (
        number(((mantissa >> dropped) + d) * Fraction(2) ** (exponent + dropped)) for d in (-1, 2)
    )
    low, high = ends
    return rules.compute(
        make("and", make("lt", low, constant), make("lt", constant, high)), {}, 128
    )


def function_facts(terms: Sequence[Term]) -> Iterator[Theorem]:
    """Signs, bounds and monotonicity of the functions among `terms`."""
    for term in terms:
        yield from _about(term)
    for op in ("exp", "log"):
        arguments = [term.args[0] for term in terms if term.op == op][:MAX_COMPARED]
        yield from (_compared(op, u, v) for u, v in permutations(arguments, 2))


@lru_cache(maxsize=1 << 14)
def _compared(op: str, u: Term, v: Term) -> Theorem:
    return instance(_increasing(op), x=u, y=v)


def circle_facts(terms: Sequence[Term]) -> Iterator[Theorem]:
    for term in terms:
        if term.op == "sin" and make("cos", *term.args) in terms:
            yield instance(_pythagoras(), x=term.args[0])


@cache
def _sign_rule(shape: Term) -> Theorem:
    """The sign of a product or a literal power, from the signs of its variables."""
    factors = [arg for arg in shape.args if arg.op == "variable"]
    zero = make("or", *(make("eq", factor, ZERO) for factor in factors))
    negatives = [make("lt", factor, ZERO) for factor in factors]
    if shape.op == "pow" and literal(shape.args[1]) is None:
        zero, negatives = make("or", zero, *negatives), []
    elif shape.op == "pow" and shape.args[1].data % 2 == 0:
        negatives = []
    sign = make("mul", number(1))
    for negative in negatives:
        sign = make("if", negative, make("mul", number(-1), sign), sign)
    cases = (
        make("implies", zero, make("eq", shape, ZERO)),
        make("or", zero, make("lt", sign, ZERO), make("lt", ZERO, shape)),
        make("or", zero, make("lt", ZERO, sign), make("lt", shape, ZERO)),
    )
    return rules.decide(make("and", *cases), [], "real", 10**8)


def sign_facts(terms: Sequence[Term]) -> Iterator[Theorem]:
    return filter(None, map(_sign_fact, terms))


@lru_cache(maxsize=1 << 14)
def _sign_fact(term: Term) -> Theorem | None:
    """What linear arithmetic needs in order to know the sign of a product or a power."""
    if term.op == "pow" and term.args[1].op == "number" and term.args[1].data:
        varying = [0] if max(map(abs, term.args[1].data.as_integer_ratio())) <= 16 else []
    elif term.op == "mul" and sum(arg.op != "number" for arg in term.args) > 1:
        varying = list(range(len(term.args))) if len(term.args) <= 7 else []
        if any(arg.op == "number" for arg in term.args):  # linear arithmetic pulls these out
            return _sign_fact(make("mul", *(arg for arg in term.args if arg.op != "number")))
    else:
        varying = []
    if not varying:
        return None
    holes = {i: variable(f"x{i}", REAL) for i in varying}
    shape = make(term.op, *(holes.get(i, arg) for i, arg in enumerate(term.args)))
    return rules.instantiate(_sign_rule(shape), {holes[i]: term.args[i] for i in varying})
