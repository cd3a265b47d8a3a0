"""Likely zeros of a formula, found by undoing it from the outside. They are only ever guesses.

SymPy's `solve` can spend seconds on a transcendental equation that it then cannot solve.
"""

from collections.abc import Iterator
from functools import lru_cache

import sympy as sp

from theory.core.terms import Term
from theory.notation import Expr
from theory.tactics.effort import suggest
from theory.tactics.search.building import as_term

TURNS = sorted(range(-12, 13), key=abs)


@lru_cache(maxsize=1 << 10)
def zeros(expr: Expr, x: Expr) -> list[Term]:
    """Those of a periodic formula are given for a few periods each way, the nearest first."""
    found = suggest(lambda: [*dict.fromkeys(_zeros(expr, x))], 0.5) or []
    return [term for root in found if (term := as_term(root))]


def _zeros(expr: Expr, x: Expr) -> Iterator[Expr]:
    y = sp.Dummy()
    for factor in sp.Mul.make_args(sp.factor(sp.together(expr).as_numer_denom()[0])):
        base = factor.base if factor.is_Pow and factor.exp.is_number else factor
        if not base.has(x):
            continue
        if len(base.atoms(sp.log)) > 1:
            base = sp.logcombine(base, force=True)
        outermost = [g for g in sp.Poly(base).gens if g.has(x)]
        if {*outermost} == {x, sp.sqrt(x)}:
            yield from (root**2 for root in _values(base.subs(sp.sqrt(x), y).subs(x, y**2), y))
        if {type(g) for g in outermost} == {sp.sin, sp.cos} and len(outermost) == 2:
            sine, cosine = sorted(outermost, key=lambda g: isinstance(g, sp.cos))
            for value in _values(base.subs({sine: y, cosine: 1}), y):
                yield from _where(sp.tan(sine.args[0], evaluate=False), value, x)
        elif len(outermost) == 1:
            for value in _values(base.subs(outermost[0], y), y):
                yield from _where(outermost[0], value, x)


def _values(polynomial: Expr, y: Expr) -> list[Expr]:
    return [*sp.roots(sp.Poly(polynomial, y), cubics=False, quartics=False)]


def _where(part: Expr, value: Expr, x: Expr) -> Iterator[Expr]:
    """The x at which the part has the value."""
    if part == x:
        yield value
        return
    inner = part.exp if part.is_Pow and not part.base.has(x) else part.args[0]
    for target in _undone(part, inner, value):
        if target.has(sp.zoo, sp.nan, sp.I):
            continue
        if (slope := inner.diff(x)).has(x):
            yield from _zeros(inner - target, x)
        else:
            yield sp.expand((target - inner.subs(x, 0)) / slope)


def _undone(part: Expr, inner: Expr, value: Expr) -> list[Expr]:
    if part.is_Pow:
        return [sp.log(value) / sp.log(part.base) if inner == part.exp else value ** (1 / part.exp)]
    periodic = {
        sp.sin: lambda: [sp.asin(value), sp.pi - sp.asin(value)],
        sp.cos: lambda: [sp.acos(value), -sp.acos(value)],
        sp.tan: lambda: [sp.atan(value), sp.atan(value) + sp.pi],
    }
    if part.func in periodic:
        angles = periodic[part.func]()
        return [angle + 2 * sp.pi * k for k in TURNS for angle in angles]
    inverses = {sp.exp: sp.log, sp.log: sp.exp, sp.atan: sp.tan, sp.asin: sp.sin}
    if part.func in inverses:
        return [inverses[part.func](value)]
    return [value, -value] if part.func is sp.Abs else []
