"""Variables that a reader would expect to vary with a bound one, and that the core holds fixed."""

from collections.abc import Iterable, Iterator, Sequence
from types import UnionType
from typing import NamedTuple

import sympy as sp
from sympy.logic.boolalg import BooleanFunction

from theory.core.language import All, ForAll, Holds, quote
from theory.core.terms import Term
from theory.latex.lettering import bound_by, bound_in, nodes
from theory.latex.spelling import shows_index

_CONTINUOUS = (sp.Derivative, sp.Limit, sp.Integral)
_EVERY = (*_CONTINUOUS, sp.Sum, sp.Product)


class Held(NamedTuple):
    constant: sp.Symbol
    varying: sp.Symbol


class _Tie(NamedTuple):
    """A relation or a quantified formula, and the variables that it joins."""

    formula: sp.Basic
    variables: set[Term]


def misleading(given: Sequence[sp.Basic], claim: sp.Basic, sums: bool = False) -> Held | None:
    """As y is in dy/dx under the hypothesis y = x²: the statement should be refused."""
    equations = [tie for tie in _ties(given, sp.And | All) if isinstance(tie.formula, sp.Eq)]
    return next(_tied([*given, claim], equations, _EVERY if sums else _CONTINUOUS), None)


def held_constant(given: Sequence[sp.Basic], claim: sp.Basic) -> list[Held]:
    """Those of which the reader is told: any condition ties them, or their name shows the index."""
    formulas, found, assumed = [*given, claim], list[Held](), [*_ties(given)]
    scopes: list[tuple[list[sp.Basic], list[sp.Basic]]] = [(formulas, [])]
    for node in nodes([claim]):
        if isinstance(node, ForAll):
            scopes.append(([node.args[2]], [*node.args[1], node.args[2]]))
        elif isinstance(node, sp.Implies | sp.Or | sp.Not | sp.Equivalent):
            scopes.append(([node], [node]))
    for place, conditions in scopes:
        # What a binder's own relation says of it is the claim, and no tie.
        ties = assumed + [tie for tie in _ties(conditions) if not _binders([tie.formula], _EVERY)]
        found += _tied(place, [tie for tie in ties if tie.formula.has(sp.Eq, sp.Ne)], _EVERY)
        found += _tied(place, ties, (sp.Derivative, sp.Limit))
    symbols = {node: None for node in nodes(formulas) if node.is_Symbol}
    indices = bound_in(formulas)
    found += [Held(y, x) for y in symbols for x in indices if shows_index(y.name, x.name)]
    for node in _binders(formulas, _CONTINUOUS):  # as in d(mv)/dt = 0, of a formula with no t
        inside = _within(node)
        absent = [x for x in bound_by(node) if quote(x) not in inside]
        found += [Held(y, x) for y in symbols for x in absent if quote(y) in inside]
    return sorted(set(found), key=str)


def _ties(
    formulas: Iterable[sp.Basic], connectives: UnionType = BooleanFunction | All
) -> Iterator[_Tie]:
    """Through these connectives, and through named conditions at their arguments."""
    for formula in formulas:
        if isinstance(formula, Holds):
            named = formula.args[0]
            values = dict(zip(map(quote, named.definition.parameters), named.args, strict=True))
            for tie in _ties([named.definition.body], connectives):
                parts = (_variables(values[x]) if x in values else {x} for x in tie.variables)
                yield _Tie(tie.formula, set().union(*parts))
        elif isinstance(formula, connectives):
            yield from _ties(formula.args, connectives)
        elif formula.is_Relational or isinstance(formula, ForAll):
            yield _Tie(formula, _variables(formula))


def _binders(formulas: Sequence[sp.Basic], kinds: tuple[type, ...]) -> list[sp.Basic]:
    """A sum inside a definition is left out: its index is plainly its own."""
    found = [node for node in nodes(formulas) if isinstance(node, kinds)]
    if all(isinstance(node, _CONTINUOUS) for node in found):
        return found
    shown = {node for formula in formulas for node in sp.preorder_traversal(formula)}
    return [node for node in found if isinstance(node, _CONTINUOUS) or node in shown]


def _tied(
    formulas: Sequence[sp.Basic], relations: Iterable[_Tie], kinds: tuple[type, ...]
) -> Iterator[Held]:
    ties = [tie.variables for tie in relations if len(tie.variables) > 1]
    if not ties:
        return
    symbols = {quote(node): node for node in nodes(formulas) if node.is_Symbol}
    for node in _binders(formulas, kinds):
        for x in bound_by(node):
            namesakes = {quote(x), *(y for y in symbols if symbols[y].name == x.name)}
            reached = set(namesakes)
            for _ in ties:
                reached.update(*(tie for tie in ties if tie & reached))
            if reached := reached - namesakes - set(map(quote, bound_by(node))):
                inside = reached & _within(node)
                yield from sorted((Held(symbols[y], x) for y in inside), key=str)


def _within(binder: sp.Basic) -> set[Term]:
    """The variables of its body, and of the ends of its inner ranges."""
    ends = (end for _, *both in getattr(binder, "limits", ())[:-1] for end in both)
    return _variables(binder.args[0]).union(*(_variables(x) for x in ends if x.free_symbols))


def _variables(formula: sp.Basic) -> set[Term]:
    return {x for x in quote(formula).free if isinstance(x, Term)}
