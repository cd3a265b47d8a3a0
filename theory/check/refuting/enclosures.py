"""Rigorous numerical integrals, and bounds on the tails of series and integrals."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from flint import acb, arb, ctx, fmpq

from theory.check.budget import uninterrupted
from theory.check.refuting.outcomes import Unknown
from theory.core import balls, calculus
from theory.core.terms import Refused, Term, literal, make, number, unbind
from theory.tactics import effort
from theory.tactics.search import samples
from theory.tactics.search.building import absolute, exp, inverse, is_elementary, le, mul, power
from theory.tactics.search.scope import Scope

MAX_BOXES = 400
QUICK, THOROUGH = (32, 1000), (200, 20_000)  # bits, and evaluations of the integrand
_NAN = acb("nan")


def is_defined(function: Term, low: Term, high: Term) -> bool:
    """Whether ball arithmetic shows an elementary function to be defined on a closed interval."""
    x, body = unbind(function)
    domain = make("and", *calculus.defined(body))
    with ctx.workprec(64), suppress(Refused):
        boxes = [(arb(balls.value(low, {})).lower(), arb(balls.value(high, {})).upper())]
        for a, b in boxes:
            if len(boxes) > effort.current().limit(MAX_BOXES) or not is_elementary(body):
                return False
            if not samples.truth(domain, {x: a.union(b)}):
                boxes += [(a, middle := ((a + b) / 2).mid()), (middle, b)]
        return True
    return False


def integral(function: Term, a: Term, b: Term, thorough: bool) -> Any:
    """Arb's integral of a function that is known to be defined on the range."""
    x, body = unbind(function)
    if not is_elementary(body):
        raise Unknown
    bits, evaluations = THOROUGH if thorough else QUICK
    with ctx.workprec(bits), suppress(Refused), uninterrupted():
        low, high = (acb(balls.value(end, {})) for end in (a, b))
        total = acb.integral(
            lambda z, analytic: _extended(body, x, z, analytic),
            low,
            high,
            eval_limit=effort.current().limit(evaluations),
        )
        if total.is_finite():
            return total.real
    raise Unknown


def _extended(term: Term, x: Term, z: Any, analytic: bool) -> Any:
    """The value at a complex ball. If `analytic`, NaN unless the term is holomorphic there."""
    op = term.op
    if term == x:
        return z
    if x not in term.free:
        with suppress(Refused):
            return acb(balls.value(term, {}))
        return _NAN
    if op == "if":  # each branch is continued off the axis, on its own side of the test
        test, *branches = term.args
        gap = (
            _extended(test.args[1], x, z, analytic) - _extended(test.args[0], x, z, analytic)
        ).real
        yes, no = (_extended(branch, x, z, analytic) for branch in branches)
        if gap > 0 or gap < 0:
            return yes if gap > 0 and test.op != "eq" else no
        return _NAN if analytic else yes.union(no)
    u, *rest = (_extended(arg, x, z, analytic) for arg in term.args)
    if op in ("add", "mul"):
        for other in rest:
            u = u + other if op == "add" else u * other
        return u
    if op == "pow":
        n = literal(term.args[1])
        if term.args[1] == number(Fraction(1, 2)):
            return u.sqrt(analytic=analytic)
        return u.pow(rest[0], analytic=analytic) if n is None else u**n
    if op in ("log", "abs", "floor"):
        return getattr(u, op if op == "log" else "real_" + op)(analytic=analytic)
    along, across = (u.imag, u.real) if op == "atan" else (u.real, u.imag)
    if op in ("atan", "asin") and analytic and not (abs(along) < 1 or across > 0 or across < 0):
        return _NAN
    return getattr(u, op)()


def remainder(scope: Scope, function: Term, start: Term) -> tuple[int, Any]:
    """N, and a ball that holds the sum or the integral of the function beyond N.

    The core proves that |f| is below a multiple of some decreasing shape from N on. The shape's
    integral from N then bounds the sum from N + 1 too.
    """
    first = samples.estimate(start, {})
    if first is None or abs(first) > 1000:
        raise Unknown
    opened, x, body = scope.opening(function)
    for end, shape, area in _shapes(x, max(int(first), 0)):
        ratio = mul(absolute(body), inverse(shape))
        sizes = [
            max(samples.estimate(ratio, {x: fmpq(k * end + i)}) or 0 for i in range(4))
            for k in (1, 2, 50)
        ]
        if sizes[2] <= 1.5 * sizes[0] < 1e12:
            factor = int(2 * max(sizes)) + 1
            bounded = le(absolute(body), mul(number(factor), shape))
            beyond = opened.assuming(le(number(end), x))
            if beyond.attempt(make("and", *calculus.defined(body), bounded), 3):
                return end, (factor * area).union(-factor * area)
    raise Unknown


def _shapes(x: Term, first: int) -> Iterator[tuple[int, Term, Any]]:
    """Each a threshold, a decreasing function, and its integral from there to infinity."""
    far = first + 2000
    for length in (1, 2, 8):
        near = first + 200 * length
        yield near, exp(mul(number(Fraction(-1, length)), x)), length * (-arb(near) / length).exp()
    for p in (Fraction(6), Fraction(3), Fraction(2), Fraction(3, 2)):
        excess = arb(float(p - 1))
        yield far, power(x, -p), arb(far) ** -excess / excess
