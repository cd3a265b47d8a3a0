"""Sums round a ring, of a term that depends on the separation of j from i: start them at i."""

from contextlib import suppress

from theory.core.rules import Theorem
from theory.core.terms import INT, ONE, ZERO, Term, call, make, minus
from theory.lemmas.sums.finite import first_term
from theory.lemmas.sums.ranges import rotated_sum
from theory.tactics.logic import Unproved, congruence
from theory.tactics.search import laws
from theory.tactics.search.building import add, as_term, eq, inverse, mul, rewritten, to_sympy
from theory.tactics.search.canonical import canonical
from theory.tactics.search.contraction.binders import added_up
from theory.tactics.search.contraction.monomials import Index
from theory.tactics.search.equations import Value, chain, rewrite, right
from theory.tactics.search.scope import Scope
from theory.tactics.syntax import surface


def from_the_centre(scope: Scope, term: Term) -> Value | None:
    """The sum over the separations. It may stay a sum."""
    function, low, high = term.args
    _, j, body = scope.opening(function)
    size = rewritten(add(high, ONE))
    centres = (_centre(t, j, size) for t in surface(body) if j in t.free)
    if low != ZERO or not (centre := next(filter(None, centres), None)):
        return None
    wrapped = _with_remainders(scope, term, size)
    law = laws.law(rotated_sum, s=right(wrapped).args[0], k=centre, n=size)
    conditions = law.conclusion.args[0]
    nearest = call(conditions.args[-1].args[0], minus(centre, ONE))  # there an open chain fails
    if not (periodic := scope.plausible(nearest) and scope.attempt(conditions, 2)):
        return None
    turned = scope.use(law, periodic)
    value = chain(
        wrapped, scope.require_identity(right(wrapped), turned.conclusion.args[0]), turned
    )
    value = chain(value, _simplified(scope, right(value)))
    summand, _, last = (total := right(value)).args
    if _has_remainder(scope, total):  # −j mod L is L − j, but for j = 0
        split = scope.use(laws.law(first_term, s=summand, m=ZERO, n=last))
        first, total = sorted(right(split).args, key=lambda t: t.op == "sum")
        parts = [_tidied(scope, first), rest := _simplified(scope, total)]
        value, total = chain(value, split, rewrite(right(split), parts)), right(rest)
    with suppress(Unproved):
        value = chain(value, rewrite(right(value), [scope.evaluate(total).equation]))
    return Value(value).noted("count from the centre")


def _centre(term: Term, j: Term, size: Term) -> Term | None:
    """The i in ⌊±(j − i)/L⌋ or in |j − i|."""
    if term.op not in ("floor", "abs"):
        return None
    gap = to_sympy(mul(term.args[0], size if term.op == "floor" else ONE)).expand()
    sign = gap.coeff(to_sympy(j))
    centre = as_term(to_sympy(j) - sign * gap) if sign in (1, -1) else None
    return (
        centre if centre and centre.sort == INT and centre.free and j not in centre.free else None
    )


def _with_remainders(scope: Scope, total: Term, size: Term) -> Theorem:
    """With f(j mod L) for f(j), if nothing is known of f that could make it periodic."""
    opened, j, body = scope.opening(total.args[0])
    index, known = Index(j, *total.args[1:]), [u.conclusion.free for u in scope.universals]
    inner = opened.assuming(index.inside)
    site = minus(j, mul(size, make("floor", mul(j, inverse(size)))))
    entries = [t for t in surface(body) if t.op == "apply" and j in t.args]
    entries = [t for t in entries if not any(t.data in free for free in known)]
    steps = (congruence(inner.need(eq(j, site)), j, entry) for entry in entries)
    return added_up([index], rewrite(body, steps))


def _has_remainder(scope: Scope, total: Term) -> bool:
    _, j, body = scope.opening(total.args[0])
    return any(t.op == "floor" and j in t.free for t in surface(body))


def _tidied(scope: Scope, term: Term) -> Theorem:
    same = scope.tidy(term)
    same = chain(same, canonical(scope, right(same), gently=True))
    return chain(same, scope.tidy(right(same)))


def _simplified(scope: Scope, total: Term) -> Theorem:
    opened, j, body = scope.opening(total.args[0])
    index = Index(j, *total.args[1:])
    return added_up([index], _tidied(opened.assuming(index.inside), body))
