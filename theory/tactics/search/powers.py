"""Limits and derivatives of f(x)^n for a variable integer n, wherever f is zero or negative too.

The core's own rules for a variable exponent need a positive base. These follow by induction.
"""

from functools import cache

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import ONE, ZERO, Term, bind, call, implies, make, minus
from theory.tactics.logic import infer, instance
from theory.tactics.search import laws
from theory.tactics.search.building import absolute, eq, mul
from theory.tactics.search.equations import axiom

_x, _a, _n = (laws.read(name) for name in "xan")
_f = laws.applied("f", _x)


def _at(op: str, body: Term) -> Term:
    return make(op, bind(_x, body), _a)


def _is(op: str, body: Term, value: Term) -> Term:
    return make("and", _at("has_" + op, body), eq(_at(op, body), value))


def _everywhere(law: Theorem, *facts: Theorem) -> Theorem:
    """The law, together with its one universal condition."""
    condition = next(c for c in law.conclusion.args[0].args if c.op == "all")
    return rules.conjoin(law, rules.generalise(_x, infer(call(condition.args[0], _x), *facts)))


def _transfer(op: str, equation: Theorem) -> list[Theorem]:
    """Functions that are equal everywhere have the same limit, or the same derivative."""
    f, g = equation.conclusion.args
    values = {"f": bind(_x, f), "a": _a, "delta": ONE}
    if op == "derivative":
        return [_everywhere(axiom("derivative_is_local", g=bind(_x, g), **values), equation)]
    distance = absolute(minus(g, _at(op, g)))
    squeeze = axiom("squeeze", g=bind(_x, distance), v=_at(op, g), **values)
    return [_everywhere(squeeze, equation), rules.limit(_at(op, distance), [bind(_x, g)])]


@cache
def integer_power(op: str) -> Theorem:
    """For a limit, n ≥ 0; for a derivative, n ≥ 1."""
    start = ZERO if op == "limit" else ONE
    base = _at(op, _f) if op == "limit" else laws.applied("f", _a)

    def value(n: Term) -> Term:
        lowered = mul(n, make("pow", base, minus(n, ONE)), _at(op, _f))
        return make("pow", base, n) if op == "limit" else lowered

    def claim(n: Term) -> Term:
        return implies([_at("has_" + op, _f)], _is(op, make("pow", _f, n), value(n)))

    def rule(body: Term) -> Theorem:
        """The core's rule, with f^n taken as an unknown function g."""
        law = (rules.limit if op == "limit" else rules.derivative)(_at(op, body))
        return instance(law, g=bind(_x, make("pow", _f, _n))) if g.data in body.free else law

    g, following = laws.applied("g", _x), make("add", _n, ONE)
    first = ONE if op == "limit" else _f
    same = infer(eq(make("pow", _f, start), first), rules.identity(make("pow", _f, start), first))
    unit = make("pow", base, ZERO)
    known = (
        rules.identity(unit, ONE)
        if op == "limit"
        else rules.identity(mul(unit, _at(op, _f)), _at(op, _f))
    )
    at_start = infer(
        claim(start), *_transfer(op, same), known, *([rule(ONE)] if op == "limit" else [])
    )

    beyond = rules.assume(make("le", start, _n))
    split = instance(laws.power_step(), x=_f)
    same = infer(split.conclusion.args[1], split, beyond)
    exponents = [_n] if op == "limit" else [minus(_n, ONE)]
    steps = [instance(laws.power_step(), x=base, n=k) for k in exponents]
    steps += [
        rules.identity(make("pow", base, k), make("pow", base, _n), [make("not", eq(base, ZERO))])
        for k in (minus(following, ONE), make("add", minus(_n, ONE), ONE))
    ]
    facts = *_transfer(op, same), rule(mul(_f, g)), *steps, beyond
    step = infer(implies([claim(_n)], claim(following)), *facts, mode="real")
    step = rules.discharge(beyond.conclusion, step)
    always = laws.by_induction(claim(_n), at_start, step, start)
    conditions = [beyond.conclusion, _at("has_" + op, _f)]
    return infer(implies(conditions, claim(_n).args[1]), always)
