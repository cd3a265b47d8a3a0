"""Corrections to the constructors of SymPy 1.14 that spoil a formula as it is typed.

They hold for the whole process, since a theorem file may import those constructors from SymPy.
"""

from importlib import import_module
from typing import Any

import sympy as sp
from sympy.concrete.expr_with_limits import ExprWithLimits

from theory.core.language import ForAll

_piecewise: Any = import_module("sympy.functions.elementary.piecewise")
_ranges: Any = import_module("sympy.concrete.expr_with_limits")
_assumptions: Any = import_module("sympy.core.assumptions")
_tidy_remainder, _tidy_condition = sp.Mod.eval.__func__, _piecewise._canonical_coeff
_tidy_modulus, _COMPLEX = sp.Abs.eval.__func__, (sp.re, sp.im, sp.arg, sp.conjugate, sp.I)
_CLOSED = (ExprWithLimits, sp.Derivative, sp.Limit, sp.Subs, ForAll, sp.Rel)


def _remainder(cls: type, p: sp.Expr, q: sp.Expr) -> sp.Expr | None:
    """SymPy gets the values of Mod(2*Mod(n, 3), 5) and Mod(n, -3*n) wrong, under `%` too."""
    if p.is_Mul and any(isinstance(x, sp.Mod) for x in p.args) and not isinstance(-p, sp.Mod):
        return None
    if not q.is_number and (ratio := p / q).is_number:
        return p - sp.floor(ratio) * q
    return _tidy_remainder(cls, p, q)


def _modulus(cls: type, argument: sp.Expr) -> sp.Expr | None:
    """SymPy takes our variables for complex, and would write |exp(x)| with a real part."""
    tidy = _tidy_modulus(cls, argument)
    return (
        None if tidy is not None and tidy.has(*_COMPLEX) and not argument.has(*_COMPLEX) else tidy
    )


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
    # It asks about an expression's sign and the like in random order, which is slow and lets two
    # runs differ where its answers conflict.
    _assumptions.shuffle = list.sort
    # It holds an empty product to be both positive and not positive. With this answer left in,
    # the logarithm of one could be infinite.
    sp.Product._prop_handler.pop("extended_nonpositive", None)
    sp.Product._prop_handler.pop("zero", None)  # a product of zeros may be empty too
    sp.Mod.eval, sp.Abs.eval = classmethod(_remainder), classmethod(_modulus)
    _piecewise._canonical_coeff = _condition
    _piecewise.piecewise_fold = _ranges.piecewise_fold = _cases_outermost
