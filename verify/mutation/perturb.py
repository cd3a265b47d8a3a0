"""The slips that a formula could have: a constant, a sign, an exponent, a function, a factor."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

import sympy as sp

from theory.notation import Expr

TINY = sp.Rational(1, 10**30)
_SWAPS = {sp.sin: sp.cos, sp.cos: sp.sin, sp.sinh: sp.cosh, sp.cosh: sp.sinh, sp.tan: sp.cot}
_SWAPS |= {sp.cot: sp.tan, sp.csc: sp.sec, sp.atanh: sp.tanh, sp.tanh: sp.atanh}


def perturbations(expr: Expr) -> dict[str, Expr]:
    """Wrong versions of a formula, by name: of each kind, the outermost and the last one."""
    by_kind = defaultdict(list)
    for kind, change, mutant in _everywhere(expr):
        by_kind[kind].append((change, mutant))
    chosen = {expr + TINY: "add 1e-30", -expr: "negate"}
    for found in by_kind.values():
        for change, mutant in (found[0], found[-1]):
            again = " again" * (change in chosen.values())
            chosen.setdefault(mutant, change + again)
    return {name: mutant for mutant, name in chosen.items() if mutant != expr}


def _everywhere(expr: Expr) -> Iterator[tuple[str, str, Expr]]:
    yield from _here(expr)
    whole = isinstance(expr, sp.Sum | sp.Integral | sp.Limit | sp.Derivative | sp.Subs)
    for i, arg in enumerate(
        expr.args[:1] if whole or expr.is_Pow and expr.exp.is_Number else expr.args
    ):
        for kind, change, mutant in _everywhere(arg):
            with suppress(TypeError, ValueError, ZeroDivisionError):
                rebuilt = expr.func(*expr.args[:i], mutant, *expr.args[i + 1 :])
                if rebuilt != expr and not rebuilt.has(sp.zoo, sp.nan, sp.I):
                    yield kind, change, rebuilt


def _here(expr: Expr) -> Iterator[tuple[str, str, Expr]]:
    if isinstance(expr, sp.Rational) and expr != -1:
        yield "constant", f"{expr + 1} for {expr}", expr + 1
    elif isinstance(expr, sp.Add):
        for term in expr.args:
            yield "sign", f"flip the sign of {_brief(term)}", expr - 2 * term
    elif isinstance(expr, sp.Mul):
        for i, factor in enumerate(expr.args):
            rest = sp.Mul(*expr.args[:i], *expr.args[i + 1 :])
            if factor != -1:
                yield "factor", f"drop the factor {_brief(factor)}", rest
    elif isinstance(expr, sp.Pow):
        higher = expr.exp + (-1 if expr.exp == -1 else 1)
        yield "exponent", f"raise {_brief(expr.base)} to {higher}", expr.base**higher
    elif type(expr) in _SWAPS:
        other = _SWAPS[type(expr)]
        yield "function", f"{other} for {_brief(expr)}", other(*expr.args)


def _brief(expr: Expr) -> str:
    text = str(expr).replace("()", "")
    return text if len(text) <= 32 else f"{text[:29]}..."
