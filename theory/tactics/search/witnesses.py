"""Proving that a number exists by finding one."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, product

import sympy as sp

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import INT, RELATIONS, Term, bind, minus
from theory.lemmas.analysis.monotonic import root_exists
from theory.tactics import logic
from theory.tactics.effort import suggest
from theory.tactics.logic import Unproved
from theory.tactics.search import laws
from theory.tactics.search.building import as_term, to_sympy
from theory.tactics.search.equations import noted
from theory.tactics.search.scope import Scope
from theory.tactics.syntax import flatten, surface

MAX_GUESSES = 12


def exhibit(scope: Scope, goal: Term, depth: int) -> Theorem:
    _, x, denial = scope.opening(goal.args[0].args[0])
    if denial.op == "implies" and denial.args[1].op == "not":  # it has one variable
        guesses = (g for g in _guesses(scope, x, denial) if g and g.sort in (INT, x.sort))
        for guess in [*dict.fromkeys(guesses)][:MAX_GUESSES]:
            with suppress(Unproved):
                theorem = logic.exhibit(goal, [guess], lambda part: scope.prove(part, depth))
                return noted(theorem, "a witness")
        return _by_change_of_sign(scope, goal, x, denial, depth)
    raise Unproved(goal)


def _by_change_of_sign(scope: Scope, goal: Term, x: Term, denial: Term, depth: int) -> Theorem:
    """A root with no formula, between two of the bounds that are put on it."""
    parts = [*flatten(denial.args[0]), *flatten(denial.args[1].args[0])]
    lows, highs = scope.assuming(*parts).bounds(x)
    gaps = [minus(*part.args) for part in parts if part.op == "eq" and x.sort != INT]
    for gap, a, b in product(gaps, lows, highs):
        law = laws.law(root_exists, f=bind(x, gap), a=a, b=b)
        if changes := scope.attempt(law.conclusion.args[0], depth):
            root = rules.detach(law, changes)
            inner = scope.having(x).knowing(
                *logic.consequences(rules.assume(logic.chosen(root.conclusion, x)))
            )
            theorem = logic.exhibit(goal, [x], partial(inner.prove, depth=depth))
            return noted(logic.eliminate(root, x, theorem), "the sign changes")
    raise Unproved(goal)


def _guesses(scope: Scope, x: Term, denial: Term) -> Iterator[Term | None]:
    """The roots of its equations, what the latest facts speak of, and points beside its bounds."""
    relations = [t for t in surface(denial) if t.op in RELATIONS and x in t.free]
    roots = {r: _roots(minus(*r.args), x) for r in relations}
    yield from (as_term(root) for r in relations if r.op == "eq" for root in roots[r])
    if not any(r.op == "eq" for r in relations):
        edges = [root for found in roots.values() for root in found]
        yield from (as_term((p + q) / 2) for p, q in combinations(edges, 2))
        yield from (as_term(edge + step) for edge in edges for step in (1, -1))
    known = (fact.conclusion for fact in reversed(scope.premises))
    yield from (side for fact in known if fact.op in RELATIONS for side in fact.args if side.free)


def _roots(gap: Term, x: Term) -> list[sp.Expr]:
    return suggest(lambda: sp.solve(to_sympy(gap), to_sympy(x))) or []
