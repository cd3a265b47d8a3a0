"""Corrections to the constructors of SymPy 1.14 that change a formula's value as it is typed.

They hold for the whole process, since a theorem file may import those constructors from SymPy.
"""

from importlib import import_module
from typing import Any

import sympy as sp
from sympy.concrete.expr_with_limits import ExprWithLimits

from theory.core.language import ForAll

_piecewise: Any = import_module("sympy.functions.elementary.piecewise")
_ranges: Any = import_module("sympy.concrete.expr_with_limits")
_tidy_remainder, _tidy_condition = sp.Mod.eval.__func__, _piecewise._canonical_coeff
_CLOSED = (ExprWithLimits, sp.Derivative, sp.Limit, sp.Subs, ForAll, sp.Rel)


def _remainder(cls: type, p: sp.Expr, q: sp.Expr) -> sp.Expr | None:
    """SymPy gets the values of Mod(2*Mod(n, 3), 5) and Mod(n, -3*n) wrong, under `%` too."""
    if p.is_Mul and any(isinstance(x, sp.Mod) for x in p.args) and not isinstance(-p, sp.Mod):
        return None
    if not q.is_number and (ratio := p / q).is_number:
        return p - sp.floor(ratio) * q
    return _tidy_remainder(cls, p, q)


def _condition(relation: sp.Basic) -> sp.Basic:
    """In a Piecewise, SymPy divides Eq(1, 1) by 0 and so finds it false."""
    left = getattr(relation.canonical, "lhs", None)
    return (
        relation.func(*relation.args)
        if getattr(left, "is_Number", 0)
        else _tidy_condition(relation)
    )


def _cases_outermost(expr: sp.Basic, evaluate: bool | None = True) -> sp.Basic:
    """SymPy would lift a case out of the sum that binds its variable, or out of a derivative.
    Out of a condition it lifts one by solving inequalities, which is no mere tidying."""
    if any(part.has(sp.Piecewise) for part in expr.atoms(*_CLOSED)):
        return expr
    return sp.piecewise_fold(expr, evaluate)


def install() -> None:
    # It holds an empty product to be both positive and not positive, and asks its questions in
    # random order. With this answer left in, the logarithm of one would now and then be infinite.
    sp.Product._prop_handler.pop("extended_nonpositive", None)
    sp.Mod.eval = classmethod(_remainder)
    _piecewise._canonical_coeff = _condition
    _piecewise.piecewise_fold = _ranges.piecewise_fold = _cases_outermost
