"""Sums round a ring, of a term that depends on the separation of j from i: start them at i."""

from contextlib import suppress

from theory.core.rules import Theorem
from theory.core.terms import INT, ONE, ZERO, Term, call, make, minus
from theory.lemmas.sums.finite import first_term, reverse_sum, shift_sum
from theory.lemmas.sums.ranges import rotated_sum
from theory.tactics.logic import Unproved, congruence
from theory.tactics.search import laws
from theory.tactics.search.building import add, as_term, eq, inverse, mul, rewritten, to_sympy
from theory.tactics.search.canonical import canonical
from theory.tactics.search.contraction.binders import added_up
from theory.tactics.search.contraction.monomials import Index
from theory.tactics.search.equations import Value, chain, reflexive, rewrite, right, symmetric
from theory.tactics.search.scope import Scope
from theory.tactics.search.sparse import without_exceptions
from theory.tactics.syntax import subterms, surface


def from_the_centre(scope: Scope, term: Term) -> Value | None:
    """The sum over the separations. It may stay a sum."""
    size = rewritten(add(minus(term.args[2], term.args[1]), ONE))
    if not (centres := _centres(scope, term, size)):
        return None
    value = _inner_first(scope, term)
    if term.args[1] == ZERO:
        value = chain(value, _with_remainders(scope, right(value), size))
    counted, centre = _counted_from_zero(scope, right(value), centres, size)
    law = laws.law(rotated_sum, s=right(counted).args[0], k=centre, n=size)
    conditions = law.conclusion.args[0]
    nearest = call(conditions.args[-1].args[0], minus(centre, ONE))  # there an open chain fails
    if not (periodic := scope.plausible(nearest) and scope.attempt(conditions, 2)):
        return None
    value = _then(scope, chain(value, counted), scope.use(law, periodic))
    value = chain(value, _simplified(scope, right(value)))
    summand, _, last = (total := right(value)).args
    if _has_remainder(scope, total, size):  # −j mod L is L − j, but for j = 0
        split = scope.use(laws.law(first_term, s=summand, m=ZERO, n=last))
        first, total = sorted(right(split).args, key=lambda t: t.op == "sum")
        parts = [_tidied(scope, first), rest := _simplified(scope, total)]
        value, total = chain(value, split, rewrite(right(split), parts)), right(rest)
    with suppress(Unproved):
        turns_back = _centres(scope, total, size)  # as a convolution would, for ever
        if found := without_exceptions(scope, total) if turns_back else scope.evaluate(total):
            value = chain(value, rewrite(right(value), [found.equation]))
    return Value(value).noted("count from the centre")


def _then(scope: Scope, first: Theorem, second: Theorem) -> Theorem:
    return chain(first, scope.require_identity(right(first), second.conclusion.args[0]), second)


def _inner_first(scope: Scope, total: Term) -> Theorem:
    """On a torus, the sums along the other axes start at their centres too."""
    opened, j, body = scope.opening(total.args[0])
    index, steps = Index(j, *total.args[1:]), []
    for part in (t for t in surface(body) if t.op == "sum"):
        with suppress(Unproved):
            steps.append(opened.assuming(index.inside).evaluate(part).equation)
    return added_up([index], rewrite(body, steps)) if steps else reflexive(total)


def _counted_from_zero(
    scope: Scope, total: Term, centres: list[tuple[int, Term]], size: Term
) -> tuple[Theorem, Term]:
    """The sum over 0 ≤ j < L of a term in j − i, and that i."""
    function, low, high = total.args
    same, centre = reflexive(total), centres[0][1]
    if all(sign < 0 for sign, _ in centres):  # as in (i − j) mod L
        same = symmetric(scope.use(laws.law(reverse_sum, s=function, m=low, n=high)))
        centre = minus(add(low, high), centre)
    if low != ZERO:
        shift = laws.law(shift_sum, s=right(same).args[0], k=low, m=ZERO, n=minus(size, ONE))
        same = _then(scope, same, symmetric(scope.use(shift)))
    return same, rewritten(minus(centre, low))


def _centres(scope: Scope, total: Term, size: Term) -> list[tuple[int, Term]]:
    _, j, body = scope.opening(total.args[0])
    return [centre for t in subterms(body) if j in t.free and (centre := _centre(t, j, size))]


def _centre(term: Term, j: Term, size: Term) -> tuple[int, Term] | None:
    """The sign and the i in ⌊±(j − i)/L⌋ or in |j − i|."""
    if term.op not in ("floor", "abs"):
        return None
    gap = to_sympy(mul(term.args[0], size if term.op == "floor" else ONE)).expand()
    sign = gap.coeff(to_sympy(j))
    centre = as_term(to_sympy(j) - sign * gap) if sign in (1, -1) else None
    if centre and centre.sort == INT and centre.free and j not in centre.free:
        return int(sign) if term.op == "floor" else 1, centre
    return None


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


def _has_remainder(scope: Scope, total: Term, size: Term) -> bool:
    _, j, body = scope.opening(total.args[0])
    return any(t.op == "floor" and t.free == size.free | {j} for t in subterms(body))


def _tidied(scope: Scope, term: Term) -> Theorem:
    same = scope.tidy(term)
    same = chain(same, canonical(scope, right(same), gently=True))
    return chain(same, scope.tidy(right(same)))


def _simplified(scope: Scope, total: Term) -> Theorem:
    opened, j, body = scope.opening(total.args[0])
    index = Index(j, *total.args[1:])
    return added_up([index], _tidied(opened.assuming(index.inside), body))
