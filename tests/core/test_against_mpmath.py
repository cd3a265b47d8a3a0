"""Whatever a rule accepts about random terms must be true in mpmath, off the domains too.

The laws tried here are right, nearly right or wrong. The terms are built without SymPy, which
would simplify the awkward ones away.
"""

import os
import random
from contextlib import suppress
from fractions import Fraction

import pytest
from mpmath import mp

from tests.axioms import semantics
from theory.core import rules
from theory.core.arithmetic import MODES
from theory.core.terms import INT, ONE, PI, REAL, ZERO, Refused, bind, call, make, number, variable

ROUNDS = int(os.environ.get("CORE_FUZZ_ROUNDS", "300"))
x, y, n, j = variable("x", REAL), variable("y", REAL), variable("n", INT), variable("j", INT)
TWO, HALF, MINUS = number(2), number(Fraction(1, 2)), number(-1)
EXPONENTS = [number(Fraction(k, 6)) for k in (-12, -6, -3, 0, 2, 3, 9, 12, 18)]
UNARY = ("exp", "log", "sin", "cos", "atan", "asin", "abs", "floor")


class NoValue(Exception):
    """The reference cannot say."""


@pytest.fixture(autouse=True)
def precision():
    with mp.workdps(150):
        yield


def value(term, point):
    """The total semantics. Rounding error is snapped away, so that sin(pi) is 0."""
    result = operate(term, point)
    if isinstance(result, bool):
        return result
    if abs(result) > 1e12:
        raise NoValue
    return mp.nint(result) if abs(result - mp.nint(result)) < 1e-120 else mp.mpf(result)


def operate(term, point):
    op = term.op
    if op in ("number", "variable"):
        exact = term.data if op == "number" else point[term]
        return mp.mpf(exact.numerator) / exact.denominator
    if op == "sum":
        low, high = (int(value(end, point)) for end in term.args[1:])
        return mp.fsum(value(call(term.args[0], number(k)), point) for k in range(low, high + 1))
    if op == "lambda":
        raise NoValue
    args = [value(a, point) for a in term.args]
    if op in ("eq", "lt", "le"):
        equal = abs(args[0] - args[1]) < 1e-100
        return equal if op == "eq" else op == "le" if equal else args[0] < args[1]
    if op in ("exp", "pow") and abs(args[-1]) > 20:
        raise NoValue
    return OPERATIONS[op](*args)


OPERATIONS = semantics.OPERATIONS | {
    "if": lambda test, a, b: a if test else b,
    "and": lambda *a: all(a),
    "or": lambda *a: any(a),
    "not": lambda a: not a,
    "implies": lambda a, b: not a or b,
}


def add(*args):
    return make("add", *args)


def mul(*args):
    return make("mul", *args)


def power(base, exponent):
    return make("pow", base, exponent)


def total(body):
    return make("sum", bind(j, body), MINUS, n)


def random_term(rng, depth=2):
    if depth == 0 or rng.random() < 0.25:
        return rng.choice([x, x, x, y, n, j, PI, ZERO, ONE, TWO, HALF, MINUS])
    a, b = random_term(rng, depth - 1), random_term(rng, depth - 1)
    shapes = [add(a, b), mul(a, b), power(a, b), total(a), make("if", make("lt", a, b), a, ONE)]
    return rng.choice([*shapes, power(a, rng.choice(EXPONENTS)), make(rng.choice(UNARY), a)])


def random_point(rng):
    reals = {v: Fraction(rng.choice([-4, -2, -1, 0, 0, 1, 2, 3]), 2) for v in (x, y)}
    return reals | {v: Fraction(rng.randint(-2, 3)) for v in (n, j)}


def tempting_law(rng):
    a, b = random_term(rng), random_term(rng, 1)
    e, f = (rng.choice([*EXPONENTS, n, j, random_term(rng, 1)]) for _ in "ef")
    left, right = rng.choice(
        [
            (mul(power(a, e), power(a, f)), power(a, add(e, f))),
            (power(power(a, e), f), power(a, mul(e, f))),
            (power(mul(a, b), e), mul(power(a, e), power(b, e))),
            (mul(power(a, e), power(power(a, e), MINUS)), ONE),
            (mul(add(a, b), power(add(b, a), MINUS)), ONE),
            (make("log", power(make("exp", a), e)), mul(a, e)),
            (make("cos", add(a, mul(TWO, PI, e, f))), make("cos", a)),
            (make("cos", mul(PI, e)), power(MINUS, e)),
            (total(mul(a, b)), mul(b, total(a))),
            (total(total(add(a, b))), add(total(total(a)), total(total(b)))),
            (make("floor", a), a),
            (make("abs", a), power(power(a, TWO), HALF)),
            (power(a, e), b),
        ]
    )
    return (total(left), total(right)) if rng.random() < 0.15 else (left, right)


def relation(rng, left, right):
    formula = make(rng.choice(["eq", "le", "lt"]), *rng.sample([left, right], 2))
    return formula if rng.random() < 0.7 else make("not", formula)


def identity(rng):
    return rules.identity(*tempting_law(rng))


def decide(rng):
    guard = relation(rng, rng.choice([x, n, random_term(rng, 1)]), ZERO)
    goal = make("implies", guard, relation(rng, *tempting_law(rng)))
    return rules.decide(goal, [], rng.choice(MODES), rng.choice([30, 300, 3000]))


def compute(rng):
    box = {v: (low, low + rng.choice([0, 0, 1])) for v, low in random_point(rng).items()}
    return rules.compute(relation(rng, *tempting_law(rng)), box, rng.choice([2, 10, 64])), box


def applies(theorem, point):
    return value(theorem.conclusion.args[0], point)


@pytest.mark.parametrize("rule", [identity, decide])
def test_accepted_laws_hold(rule):
    rng, compared = random.Random(0), 0
    for _ in range(ROUNDS):
        with suppress(Refused, NoValue):
            theorem = rule(rng)
            for point in [random_point(rng) for _ in range(6)]:
                assert value(theorem.conclusion, point), point
                compared += applies(theorem, point)
    assert compared > ROUNDS / 10


def test_what_is_computed_holds_across_its_box():
    rng, compared = random.Random(0), 0
    for _ in range(ROUNDS):
        with suppress(Refused, NoValue):
            theorem, box = compute(rng)
            for _ in range(4):
                point = {v: rng.choice(ends) for v, ends in box.items()}
                point[x] = rng.choice([*box[x], sum(box[x]) / 2])
                assert value(theorem.conclusion.args[1], point), point
                compared += 1
    assert compared > ROUNDS / 10


@pytest.mark.parametrize("op", ["derivative", "limit"])
def test_calculus_agrees_from_both_sides(op):
    rng, compared = random.Random(0), 0
    for _ in range(2 * ROUNDS):
        body, point = random_term(rng, 3), random_point(rng)
        theorem = getattr(rules, op)(make(op, bind(x, body), x))
        with suppress(NoValue):
            if x not in body.free or not applies(theorem, point):
                continue
            claimed = value(theorem.conclusion.args[1].args[1].args[1], point)
            for step in (Fraction(1, 10**35), Fraction(-1, 10**35)):
                near = value(body, point | {x: point[x] + step})
                if op == "derivative":
                    near = (near - value(body, point)) * step.denominator * step.numerator
                # A root of a root converges slowly.
                assert mp.almosteq(near, claimed, *[1e-15 if op == "derivative" else 0.06] * 2)
                compared += 1
    assert compared > ROUNDS / 10
