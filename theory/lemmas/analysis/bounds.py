"""Polynomial and rational bounds on the elementary functions, each from the sign of a slope."""

from functools import cache

from sympy import Add, factorial

from theory import (
    Expr,
    Facts,
    ForAll,
    Ge,
    Lambda,
    Proof,
    Statement,
    atan,
    cos,
    exp,
    lemma,
    log,
    reals,
    sin,
)
from theory.lemmas.analysis.inverse_trigonometry import atan_value
from theory.lemmas.analysis.monotonic import non_decreasing_by_slope
from theory.result import Script

x, t = reals("x t")


def _taylor(degree: int, step: int = 1, sign: int = 1) -> Expr:
    powers = range(degree % step, degree + 1, step)
    return Add(*(sign ** (k // step) * x**k / factorial(k) for k in powers))


def _grows(p: Proof, gap: Expr, start: int, by: Facts = (), slope: Expr | None = None) -> Facts:
    """The gap does not fall between `start` and x."""
    slope = (gap.diff(x) if slope is None else slope).subs(x, t)
    p.have(ForAll(t, t > start, Ge(slope, 0)), "the slope is not negative", by=by)
    return non_decreasing_by_slope(f=Lambda(x, gap), g=Lambda(t, slope), a=start, b=x)


def _named(name: str, title: str, gap: Expr, start: int, script: Script) -> Statement:
    script.__name__ = name
    return lemma(title, given=[x >= start], claim=Ge(gap, 0), example={"x": start})(script)


@cache
def wave_bound(degree: int) -> Statement:
    """The sine's Taylor polynomial if the degree is odd, and the cosine's if it is even."""
    wave, above = (sin if degree % 2 else cos), degree % 4 < 2
    gap = (_taylor(degree, 2, -1) - wave(x)) * (1 if above else -1)

    def script(p: Proof) -> Facts:
        return _grows(p, gap, 0, wave_bound(degree - 1)(x=t)) if degree else ()

    title = f"The Taylor polynomial of degree {degree} lies {'above' if above else 'below'}"
    return _named(f"wave_bound_{degree}", rf"{title} $\{wave}$", gap, 0, script)


@cache
def growth_bound(degree: int) -> Statement:
    gap = exp(x) - _taylor(degree)

    def script(p: Proof) -> Facts:
        return _grows(p, gap, 0, growth_bound(degree - 1)(x=t)) if degree > 1 else ()

    title = f"The Taylor polynomial of degree {degree} lies below $e^x$"
    return _named(f"growth_bound_{degree}", title, gap, 0, script)


@cache
def decay_bound(degree: int) -> Statement:
    gap = (_taylor(degree, 1, -1) - exp(-x)) * (-1) ** degree

    def script(p: Proof) -> Facts:
        return _grows(p, gap, 0, decay_bound(degree - 1)(x=t)) if degree > 1 else ()

    title = f"The Taylor polynomial of degree {degree} lies {'below' if degree % 2 else 'above'}"
    return _named(f"decay_bound_{degree}", title + " $e^{-x}$", gap, 0, script)


def _pade(name: str, title: str, gap: Expr, start: int) -> Statement:
    def script(p: Proof) -> Facts:
        level = atan_value(x=0, y=0) if gap.has(atan) else ()
        return [level, _grows(p, gap, start, slope=gap.diff(x).factor())]

    return _named(name, f"A Padé approximant {title}", gap, start, script)


log_from_below = _pade(
    "log_from_below", "below the logarithm", log(x) - 3 * (x**2 - 1) / (x**2 + 4 * x + 1), 1
)
log_from_above = _pade(
    "log_from_above", "above the logarithm", (x - 1) * (x + 5) / (4 * x + 2) - log(x), 1
)
atan_from_below = _pade(
    "atan_from_below",
    "below the arctangent",
    atan(x) - 5 * x * (21 + 11 * x**2) / (105 + 90 * x**2 + 9 * x**4),
    0,
)
atan_from_above = _pade(
    "atan_from_above", "above the arctangent", x * (15 + 4 * x**2) / (15 + 9 * x**2) - atan(x), 0
)
