"""Showing that a limit, series or integral has no value. Each raises Undefined if it succeeds.

The core proves the leading terms and the limits along subsequences. What is drawn from them here
is textbook: a limit is unique, a series' terms tend to 0, and the limit comparison test.
"""

from contextlib import suppress
from typing import Any

import sympy as sp

from theory.check.printing import text
from theory.check.refuting.outcomes import Convention, Undefined, Unknown
from theory.core import calculus
from theory.core.terms import (
    INT,
    REAL,
    ZERO,
    Refused,
    Term,
    bind,
    call,
    make,
    minus,
    number,
    unbind,
)
from theory.tactics.logic import Unproved
from theory.tactics.search import samples
from theory.tactics.search.asymptotics import Tail
from theory.tactics.search.building import (
    add,
    as_term,
    inverse,
    is_elementary,
    log,
    lt,
    mul,
    ne,
    neg,
    power,
    replace,
    to_sympy,
)
from theory.tactics.search.equations import right
from theory.tactics.search.limits import Sequence, approaching, closed_form, interpolated
from theory.tactics.search.roots import zeros
from theory.tactics.search.scales import combined
from theory.tactics.search.scope import Scope
from theory.tactics.syntax import surface


def open_ended(term: Term) -> tuple[str, Term, Term] | None:
    """A series or an improper integral as (kind, function, start), running up to infinity."""
    end, body = unbind(term.args[0])
    if body.op not in ("sum", "integral") or end in body.args[0].free:
        return None
    function, low, high = body.args
    if high == end and end not in low.free:
        return body.op, function, low
    if low == neg(end) and end not in high.free:
        x, _ = unbind(function)
        return body.op, bind(x, call(function, neg(x))), neg(high)
    return None


def _is_defined(scope: Scope, term: Term) -> bool:
    """Apart from the limit itself existing."""
    return bool(scope.attempt(make("and", *calculus.defined(term)[:-1]), 2))


def examine_limit(scope: Scope, term: Term) -> None:
    function, point = term.args
    t = scope.fresh("t", REAL)
    sides = [make("tail_limit", bind(t, call(function, approaching(point, t, s)))) for s in (1, -1)]
    defined = [_is_defined(scope, side) for side in sides]
    close = number(10**9)
    domains = (make("and", *calculus.defined(call(side.args[0], close))) for side in sides)
    if any(defined) and False in [samples.truth(domain, {}) for domain in domains]:
        raise Convention(
            f"{text(term)} is two-sided, but its formula is defined on one side only; "
            "give '+' or '-' as a fourth argument"
        )
    if not all(defined):
        return
    if any(_has_no_limit(scope, side.args[0]) for side in sides):
        raise Undefined(f"{text(term)} does not exist, or is infinite")
    with suppress(Unproved):
        above, below = (scope.evaluate(side).term for side in sides)
        if scope.quick(ne(above, below)):
            raise Undefined(
                f"{text(term)} does not exist: it is {text(above)} from above, "
                f"and {text(below)} from below"
            )


def examine_tail(scope: Scope, term: Term) -> None:
    if (tail := open_ended(term)) and _is_defined(scope, make("tail_limit", tail[1])):
        op, function, _ = tail
        if _too_large(scope, function) or (op == "sum" and _stays_away_from_zero(scope, function)):
            raise Undefined(f"{text(term)} diverges")
    if _is_defined(scope, term) and _has_no_limit(scope, term.args[0]):
        raise Undefined(f"{text(term)} {'diverges' if tail else 'does not exist, or is infinite'}")


def _stays_away_from_zero(scope: Scope, function: Term) -> bool:
    with suppress(Unproved):
        return bool(scope.sign(scope.evaluate(make("tail_limit", function)).term))
    return _has_no_limit(scope, function)


def _elementary(scope: Scope, function: Term) -> Term:
    """A real function that eventually agrees with this one, wherever this one has values."""
    germ = Sequence(scope, "N", INT) if function.data == INT else Tail(scope)
    body = call(function, germ.x)
    simple = interpolated(germ, body) if function.data == INT else closed_form(germ.scope, body)
    t = germ.scope.fresh("t", REAL)
    return bind(t, replace(right(simple), germ.x, t))


def _exceeds(scope: Scope, function: Term, borderline: bool) -> bool:
    """Whether it tends to ±∞; or, with `borderline`, is eventually at least c/(t log t) in size."""
    with suppress(Unproved, Refused):
        tail = Tail(scope)
        lead = tail.leading(call(_elementary(scope, function), tail.x), sharp=True)
        shift = {log(tail.x): 1, log(log(tail.x)): 1} if borderline else {}
        growth = tail.growth(combined((1, lead.scale), (1, shift)))
        return bool(scope.sign(lead.coefficient)) and growth >= (0 if borderline else 1)
    return False


def _too_large(scope: Scope, function: Term) -> bool:
    return _exceeds(scope, function, borderline=True)


def _has_no_limit(scope: Scope, function: Term) -> bool:
    if _exceeds(scope, function, borderline=False):
        return True
    limits: list[Term] = []
    with suppress(Unproved, Refused):
        real = _elementary(scope, function)
        for sequence in _subsequences(scope, real, whole=function.data == INT):
            with suppress(Unproved):
                limits.append(scope.evaluate(make("tail_limit", sequence)).term)
                if scope.quick(ne(limits[0], limits[-1])):
                    return True
                continue
            if _exceeds(scope, sequence, borderline=False):
                return True
    return False


def _subsequences(scope: Scope, function: Term, whole: bool) -> list[Term]:
    """The function at whole periods of one of its waves, from several starting phases."""
    opened, t, body = scope.opening(function)
    n = opened.fresh("n", INT)
    for wave in (w for w in surface(body) if w.op in ("sin", "cos", "floor") and t in w.free):
        rate = sp.simplify(to_sympy(wave.args[0]).diff(to_sympy(t)))
        if rate.free_symbols or rate == 0:
            continue
        period = (1 if wave.op == "floor" else 2 * sp.pi) / abs(rate)
        if whole and not period.is_Rational:
            continue
        step = sp.Integer(period.p) if whole else period
        phases = range(min(period.p, 4)) if whole else [k * period / 4 for k in range(4)]
        if (length := as_term(step)) and scope.quick(lt(ZERO, length)):
            starts = filter(None, (as_term(sp.S.Zero + phase) for phase in phases))
            return [bind(n, call(function, add(mul(length, n), start))) for start in starts]
    return []


def examine_integral(evaluator: Any, term: Term, low: Term, high: Term) -> None:
    """Look at the points where the integrand may be undefined."""
    function, scope = term.args[0], evaluator.scope
    _, x, body = scope.opening(function)
    if not is_elementary(body):
        return
    for share in (1, 4, 7, 10, 13, 16):
        point = add(low, mul(minus(high, low), number(share), inverse(number(17))))
        if _is_undefined_around(evaluator, function, point):
            raise Undefined(f"the integrand of {text(term)} is not real on part of the range")
    risky = [t.args[0] for t in surface(body) if t.op in ("pow", "log") and calculus.defined(t)]
    candidates = [
        low,
        high,
        *(z for u in risky if x in u.free for z in zeros(to_sympy(u), to_sympy(x))),
    ]
    singular = False
    for c in dict.fromkeys(candidates):
        try:
            room = [evaluator.sign(minus(high, c)), evaluator.sign(minus(c, low))]
            if min(room) >= 0:
                evaluator.resolve(call(function, c))
        except Unknown:
            continue
        except Undefined:
            singular = True
            for side in (s for s, gap in zip((1, -1), room, strict=True) if gap > 0):
                stretched = bind(x, mul(call(function, approaching(c, x, side)), power(x, -2)))
                if _is_defined(scope, make("tail_limit", stretched)) and _too_large(
                    scope, stretched
                ):
                    raise Undefined(f"{text(term)} diverges at {text(c)}") from None
    if singular:
        raise Convention(
            f"{text(term)} is improper, as its integrand is undefined at a point of the range; "
            "write it as a one-sided Limit of proper integrals"
        )


def _is_undefined_around(evaluator: Any, function: Term, point: Term) -> bool:
    """Whether a square root or a logarithm has a negative argument there, and so nearby too."""
    x, body = unbind(function)
    for t in surface(body):
        even = t.op == "pow" and t.args[1].op == "number" and t.args[1].data.denominator % 2 == 0
        continuous = t.args and not any(u.op in ("if", "floor") for u in surface(t.args[0]))
        if (even or t.op == "log") and continuous:
            with suppress(Undefined, Unknown):
                if evaluator.sign(evaluator.resolve(replace(t.args[0], x, point))) < 0:
                    return True
    return False
