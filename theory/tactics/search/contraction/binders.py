"""Proofs under several sums: an equation between summands, and a change of their order."""

from collections.abc import Iterator, Sequence

import sympy as sp

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import INT, ZERO, Term, bind, make, minus
from theory.lemmas.fourier.characters import remainder_range
from theory.lemmas.sums.finite import exchange_sums
from theory.tactics import logic
from theory.tactics.algebra import conditional_identity
from theory.tactics.logic import Unproved, instance
from theory.tactics.prover import termwise_law
from theory.tactics.search.building import as_term, is_elementary, join, to_sympy
from theory.tactics.search.contraction.monomials import Index, Monomial, summed
from theory.tactics.search.equations import chain, given, part, reflexive
from theory.tactics.syntax import surface


class Ranges:
    """What is known of sizes and indices, which the laws of sums need."""

    def __init__(self, known: Sequence[Theorem]) -> None:
        self._facts = [fact for fact in known if _is_about_indices(fact.conclusion)]
        self._shown: dict[tuple[Term, tuple[Index, ...]], Theorem | None] = {}

    def show(self, condition: Term, outer: Sequence[Index] = ()) -> Theorem | None:
        """The theorem assumes that the `outer` indices are inside their ranges."""
        used = tuple(index for index in outer if index.variable in condition.free)
        if (condition, used) not in self._shown:
            inside = (rules.assume(index.inside) for index in used)
            known = *inside, *self._facts, *_remainders(condition)
            self._shown[condition, used] = logic.inferred(condition, *known)
        return self._shown[condition, used]

    def use(self, law: Theorem, outer: Sequence[Index] = ()) -> Theorem:
        if not (condition := self.show(law.conclusion.args[0], outer)):
            raise Unproved(law.conclusion.args[0])
        return rules.detach(law, condition)


def _remainders(condition: Term) -> Iterator[Theorem]:
    """That each side of the form n − L⌊n/L⌋ lies between 0 and L, however it is written."""
    for side in (side for t in surface(condition) if t.op == "le" for side in t.args):
        for quotient in (t for t in surface(side) if t.op == "floor"):
            _, size = sp.fraction(sp.together(to_sympy(quotient.args[0])))
            whole = as_term(sp.expand(to_sympy(quotient.args[0]) * size))
            if whole and whole.sort == INT and size.is_integer:
                law = remainder_range(n=whole, L=size).theorem()
                above = law.conclusion.args[1]
                mods = (t for t in surface(above) if t.op == "add" and t.sort == INT)
                yield law
                yield from filter(None, (conditional_identity(side, t, frozenset()) for t in mods))


def _is_about_indices(formula: Term) -> bool:
    return is_elementary(formula) and all(getattr(x, "sort", "") == INT for x in formula.free)


def added_up(indices: Sequence[Index], equation: Theorem) -> Theorem:
    """From s = t inside the ranges, infer Σ s = Σ t."""
    for index in reversed(indices):
        x, low, high = index
        s, t = (bind(x, side) for side in equation.conclusion.args)
        law = instance(termwise_law("eq"), s=s, t=t, m=low, n=high)
        equation = rules.detach(law, rules.generalise(x, rules.discharge(index.inside, equation)))
    return equation


def vanishing(others: Monomial, equation: Theorem) -> Theorem:
    """From s = t, infer that s − t, times the other factors, sums to 0."""
    total = added_up(others.indices, given(logic.scale(equation, join("mul", others.factors))))
    left, right = total.conclusion.args
    return chain(total, given(rules.identity(right, ZERO)))


def vanishing_term(others: Monomial, equation: Term) -> Term:
    gap = make("mul", join("mul", others.factors), minus(*equation.args))
    return summed(others.indices, gap)


def reordered(monomial: Monomial, wanted: Sequence[Index], ranges: Ranges) -> Theorem:
    """It equals the same sums in another order, by exchanging neighbours."""
    order, body = list(monomial.indices), join("mul", monomial.factors)
    theorem = reflexive(monomial.term)
    for place, index in enumerate(wanted):
        for k in reversed(range(place, order.index(index))):
            (x, m, n), (y, a, b) = order[k : k + 2]
            law = instance(exchange_sums.fact.theorem(), m=m, n=n, a=a, b=b)
            (w,) = (f for f in exchange_sums.fact.theorem().conclusion.free if type(f) is not Term)
            law = rules.instantiate(law, {w: ((x, y), summed(order[k + 2 :], body))})
            theorem = chain(theorem, added_up(order[:k], part(ranges.use(law), "eq")))
            order[k : k + 2] = order[k + 1], order[k]
    return theorem
