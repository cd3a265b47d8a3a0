"""Undoing what SymPy does to a product, only where its value and its domain stay the same."""

from collections.abc import Hashable, Iterator, Sequence, Set
from math import gcd

import sympy as sp

from theory.core.language import All, Holds
from theory.latex.lettering import identity


def factors(expr: sp.Expr, positive: Set[Hashable]) -> list[sp.Expr]:
    """Its factors as a person groups them: 2(a - b) for 2a - 2b, and √(2x) for √2 √x."""
    found = list(flattened(expr))
    if len(found) > 1 and not any(factor.is_Rational for factor in found):
        for place, factor in enumerate(found):
            if factor.is_Add and (common := _content(factor)) > 1:
                terms = (_divided(term, common) for term in factor.args)
                found[place : place + 1] = sp.Integer(common), sp.Add(*terms, evaluate=False)
                break
    roots = [f for f in found if f.is_Pow and f.exp == sp.S.Half]
    # Two roots of negative numbers, or one beside √0, would become defined under one sign.
    joined = [f for f in roots if _is_positive(f.base, positive)]
    joined += [f for f in roots if f not in joined][:1]
    if len(joined) < 2:
        return found
    for root in joined:
        found.remove(root)
    inside = sp.Mul(*(root.base for root in joined), evaluate=False)
    return [*found, sp.Pow(inside, sp.S.Half, evaluate=False)]


def flattened(expr: sp.Expr) -> Iterator[sp.Expr]:
    if expr.is_Mul:
        for factor in expr.args:
            yield from flattened(factor)
    else:
        yield expr


def _content(total: sp.Expr) -> int:
    """The largest whole number that divides the one with which each term starts."""
    starts = [next(flattened(term)) for term in total.args]
    return gcd(*(int(start) if start.is_Integer else 1 for start in starts))


def _divided(term: sp.Expr, divisor: int) -> sp.Expr:
    first, *rest = flattened(term)
    return sp.Mul(*[first / divisor][: first != divisor], *rest, evaluate=False)


def _is_positive(expr: sp.Expr, known: Set[Hashable]) -> bool:
    if expr.is_Rational:
        return expr.p > 0
    if expr.is_Add or expr.is_Mul:
        return all(_is_positive(part, known) for part in expr.args)
    if expr.is_Pow:
        return _is_positive(expr.base, known)
    if hasattr(expr, "definition") and not expr.args:
        return _is_positive(expr.definition.body, known)
    return expr is sp.pi or (expr.is_Symbol and identity(expr) in known)


def positive_variables(given: Sequence[sp.Basic]) -> set[Hashable]:
    """Those that a hypothesis plainly makes positive."""
    known: set[Hashable] = set()
    for formula in _relations(given):
        if isinstance(formula, sp.Eq):
            x, holds = formula.lhs, _is_positive(formula.rhs, known)
        else:
            x, low = formula.gts, formula.lts
            holds = _is_positive(low, known) or (low == 0 and "=" not in formula.rel_op)
        if holds and x.is_Symbol:
            known.add(identity(x))
    return known


def _relations(formulas: Sequence[sp.Basic]) -> Iterator[sp.Rel]:
    for formula in formulas:
        if isinstance(formula, sp.And | All):
            yield from _relations(formula.args)
        elif isinstance(formula, Holds):
            definition = formula.args[0].definition
            if formula.args[0].args == definition.parameters:
                yield from _relations([definition.body])
        elif isinstance(formula, sp.Rel) and not isinstance(formula, sp.Ne):
            yield formula
