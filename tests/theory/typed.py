"""Random formulas, each built by SymPy and also evaluated exactly, just as it was typed.

python tests/theory/typed.py COUNT prints those whose value SymPy changed.
"""

import math
import operator
import random
import sys
from fractions import Fraction

from flint import fmpq
from sympy import Integer, sign

import theory as t
from theory.core import balls
from theory.core.language import quote
from theory.core.terms import Refused

WHOLE, REAL = t.integers("i j n"), t.reals("x y")
UNARY = [(t.Abs, abs), (t.floor, math.floor), (t.ceiling, math.ceil), (operator.neg,) * 2]
UNARY += [(sign, lambda a: (a > 0) - (a < 0)), (lambda a: t.sqrt(a**2), abs)]
UNARY += [(lambda a, k=k: a**k,) * 2 for k in (-1, 2, 3)]
BINARY = [(op, op) for op in (operator.add, operator.sub, operator.mul, operator.truediv)] * 2
BINARY += [(t.Mod, operator.mod), (t.Min, min), (t.Max, max), (t.KroneckerDelta, operator.eq)]
ORDERS = [(getattr(t, name.title()), getattr(operator, name)) for name in ("lt", "le", "gt", "ge")]
RELATIONS = [(t.Eq, operator.eq), (t.Ne, operator.ne), *ORDERS, *[(op, op) for _, op in ORDERS]]
CONNECTIVES = [(t.And, operator.and_), (t.Or, operator.or_), (t.Implies, operator.le)]


def applied(pair, parts, kind=Fraction):
    build, compute = pair
    return build(*(p[0] for p in parts)), lambda at: kind(compute(*(p[1](at) for p in parts)))


def condition(rng, depth):
    if rng.random() < 0.7:
        return applied(rng.choice(RELATIONS), [formula(rng, depth), formula(rng, 0)], bool)
    if rng.random() < 0.3:
        return applied((t.Not, operator.not_), [condition(rng, depth)], bool)
    return applied(rng.choice(CONNECTIVES), [condition(rng, 0), condition(rng, depth)], bool)


def formula(rng, depth):
    """SymPy's object, and a function from a point to the value that was meant."""
    kind = rng.choice("ubbbcccssa") if depth > 0 else rng.choice("vvn")
    if kind == "v":
        x = rng.choice(WHOLE + REAL[:1])
        return x, lambda at: at[x]
    if kind == "n":
        k = rng.randint(-2, 3)
        return Integer(k), lambda at: Fraction(k)
    parts = [formula(rng, rng.randrange(depth) if k else depth - 1) for k in range(3)]
    if kind in "ub":
        return applied(rng.choice(UNARY if kind == "u" else BINARY), parts[: 1 + (kind == "b")])
    if kind == "c":
        tests = [condition(rng, rng.randrange(depth)) for _ in range(2)] + [(True, lambda at: True)]
        rng.shuffle(parts)
        cases = list(zip(parts, tests, strict=True))[rng.randrange(2) :]
        built = t.Piecewise(*((part[0], test[0]) for part, test in cases))
        return built, lambda at: next(part[1](at) for part, test in cases if test[1](at))
    (body, value), x = parts[0], rng.choice(WHOLE)
    if kind == "a":
        y = rng.choice(WHOLE)
        return t.at(body, x, y + 1), lambda at: value(at | {x: at[y] + 1})
    low = rng.randint(-1, 1)
    indices = range(low, low + rng.randint(0, 3))
    build, combine = rng.choice([(t.Sum, sum), (t.Sum, sum), (t.Product, math.prod)])
    built = build(body, (x, low, indices.stop - 1))
    return built, lambda at: Fraction(combine(value(at | {x: Fraction(k)}) for k in indices))


def changed(count):
    """The formulas that have a wrong value somewhere, and how many values were compared."""
    wrong, compared = [], 0
    for seed in range(count):
        rng = random.Random(seed)
        try:
            built, meant = formula(rng, rng.randint(1, 4))
            term = quote(built)
        except (Refused, TypeError, ValueError, ZeroDivisionError, RecursionError):
            # SymPy may fail, as at 1/0. It must not give another value.
            continue
        for _ in range(6):
            at = {x: Fraction(rng.randint(-3, 3), 1 + (x in REAL)) for x in WHOLE + REAL}
            try:
                value = meant(at)
                found = balls.value(term, {quote(x): fmpq(*at[x].as_integer_ratio()) for x in at})
            except (ZeroDivisionError, Refused):
                continue
            compared += 1
            if abs(found - fmpq(*value.as_integer_ratio())) > 0:
                wrong.append((seed, built, at, value, found))
                break
    return wrong, compared


if __name__ == "__main__":
    print(*changed(int(sys.argv[1]))[0], sep="\n")
