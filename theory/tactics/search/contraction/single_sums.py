"""The laws of one sum inside a monomial, and of a Kronecker delta."""

from collections.abc import Iterator, Sequence
from functools import partial

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import INT, ONE, ZERO, Term, bind, make, minus, substitute
from theory.lemmas.sums import finite
from theory.tactics import logic
from theory.tactics.search.building import eq, join, mul
from theory.tactics.search.contraction.binders import Ranges
from theory.tactics.search.contraction.monomials import Index, Monomial
from theory.tactics.search.contraction.relations import Relation
from theory.tactics.syntax import sort_key


def simplification(monomial: Monomial, ranges: Ranges) -> Relation | None:
    """A sum that goes: one of a single term, of a constant, or with a Kronecker delta."""
    for index in monomial.indices:
        x, low, high = index
        others, inside = _around(monomial, index)
        function, ends = bind(x, join("mul", inside)), {"m": low, "n": high}
        which = 0  # of the law's equations
        if not inside:
            law = finite.constant_sum(c=ONE, **ends)
        elif low == high:
            law = finite.only_term(s=function, n=high)
        elif picked := _picked(inside, x):
            delta, place, which = picked
            rest = bind(x, join("mul", inside[:delta] + inside[delta + 1 :]))
            law = finite.delta_picks_its_term(s=rest, k=place, **ends)
        else:
            continue
        if relation := _instance(others, law.theorem(), ranges, which):
            return relation
    return _beside_a_delta(monomial)


def _beside_a_delta(monomial: Monomial) -> Relation | None:
    """δ(a, a) is 1, and beside δ(a, b) or δ(b, a) the later of the two letters is the earlier."""
    for k, delta in enumerate(monomial.factors):
        if not _is_delta(delta):
            continue
        a, b = sorted(delta.args[0].args, key=sort_key)
        if a != b and any(x in delta.free for x, _, _ in monomial.indices):
            continue
        rest = join("mul", monomial.factors[:k] + monomial.factors[k + 1 :])
        movable = b.op == "variable" and a.sort == b.sort and b not in a.free
        moved = substitute(rest, {b: a}) if movable else rest
        tidied = ONE if a == b else make("if", eq(a, b), ONE, ZERO)
        if (tidied, moved) != (delta, rest):
            equation = eq(mul(delta, rest), mul(tidied, moved))
            prove = partial(_by_cases, equation, eq(b, a) if movable else None, rest)
            return Relation(Monomial(monomial.indices), equation, prove)
    return None


def _by_cases(equation: Term, case: Term | None, rest: Term) -> Theorem:
    """Where the delta is not 0, its two sides can stand for each other in the rest."""
    if case is None:
        return logic.infer(equation, mode="real")
    same = logic.congruence(rules.assume(case), case.args[0], rest)
    return logic.infer(equation, rules.discharge(case, same), mode="real")


def _is_delta(factor: Term) -> bool:
    return factor.op == "if" and factor.args[0].op == "eq" and factor.args[1:] == (ONE, ZERO)


def _picked(factors: Sequence[Term], x: Term) -> tuple[int, Term, int] | None:
    """Which factor is δ(x, k) or δ(k, x), that k, and the place of x in it."""
    for position, factor in enumerate(factors):
        if _is_delta(factor):
            sides = factor.args[0].args
            for own, other in (sides, sides[::-1]):
                if own == x and x not in other.free and other.sort == INT:
                    return position, other, sides.index(x)
    return None


def reversals(monomial: Monomial, ranges: Ranges) -> Iterator[Relation]:
    """A sum taken from its other end."""
    for index in monomial.indices:
        others, inside = _around(monomial, index)
        x, low, high = index
        law = finite.reverse_sum(s=bind(x, join("mul", inside)), m=low, n=high)
        if relation := _instance(others, law.theorem(), ranges):
            yield relation


def shifts(monomial: Monomial, ranges: Ranges) -> Iterator[Relation]:
    """A sum counted from 0."""
    for index in (index for index in monomial.indices if index.low != ZERO):
        others, inside = _around(monomial, index)
        x, low, high = index
        law = finite.shift_sum(s=bind(x, join("mul", inside)), k=low, m=ZERO, n=minus(high, low))
        if relation := _instance(others, law.theorem(), ranges):
            yield relation


def _around(monomial: Monomial, index: Index) -> tuple[Monomial, list[Term]]:
    """What can stand outside this sum, and the factors that cannot."""
    x, outer = index.variable, tuple(other for other in monomial.indices if other != index)
    others = Monomial(outer, tuple(f for f in monomial.factors if x not in f.free))
    return others, [f for f in monomial.factors if x in f.free]


def _instance(others: Monomial, law: Theorem, ranges: Ranges, which: int = 0) -> Relation | None:
    if not (condition := ranges.show(law.conclusion.args[0], others.indices)):
        return None
    equation = [*logic.split(rules.detach(law, condition))][which]
    return Relation(others, equation.conclusion, lambda: equation)
