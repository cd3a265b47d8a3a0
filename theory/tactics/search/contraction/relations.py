"""The equations that hold inside a monomial: assumed ones, and the laws of a single sum."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import INT, ONE, ZERO, Refused, Term, bind, make, minus, substitute, unbind
from theory.lemmas.sums import finite
from theory.tactics import logic
from theory.tactics.search.building import eq, join, mul
from theory.tactics.search.contraction.binders import Ranges
from theory.tactics.search.contraction.monomials import Index, Monomial, expand, tidy
from theory.tactics.syntax import functions_of, sort_key

Values = dict[Term, Term]


@dataclass(frozen=True)
class Relation:
    """An equation between the inner part of a monomial and something else."""

    others: Monomial  # the indices and the factors that stay outside
    equation: Term
    prove: Callable[[], Theorem]  # called only if the relation turns out to be needed


@dataclass(frozen=True)
class Law:
    """An equation that is known, for all values of some variables that meet its guards."""

    theorem: Theorem
    variables: tuple[Term, ...]
    guard: Term
    equation: Term
    patterns: tuple[Monomial, ...]

    def at(self, values: Values, guard: Theorem) -> Theorem:
        theorem = rules.instantiate(self.theorem, {x: values[x] for x in self.variables})
        return rules.detach(theorem, guard)


def laws(facts: Iterable[Theorem]) -> Iterator[Law]:
    for fact in facts:
        for theorem, variables, guards in _equations(fact, (), ()):
            guard, equation = make("and", *guards), theorem.conclusion
            for condition in guards:
                theorem = rules.discharge(condition, theorem)
            for condition in rules.conjuncts(rules.assume(guard))[::-1]:
                theorem = rules.detach(theorem, condition)
            try:
                found = [_collapsed(m) for _, m in expand(minus(*equation.args))]
            except Refused:
                continue
            if patterns := [m for m in found if _is_telling(m, variables)]:
                yield Law(rules.discharge(guard, theorem), variables, guard, equation, (*patterns,))


def _equations(
    fact: Theorem, variables: tuple[Term, ...], guards: tuple[Term, ...]
) -> Iterator[tuple[Theorem, tuple[Term, ...], tuple[Term, ...]]]:
    for theorem in logic.split(fact):
        formula = theorem.conclusion
        if formula.op == "eq":
            yield theorem, variables, guards
        elif formula.op == "all":
            x, _ = unbind(formula.args[0])
            yield from _equations(rules.specialise(theorem, x), (*variables, x), guards)
        elif formula.op == "implies":
            inner = rules.detach(theorem, rules.assume(formula.args[0]))
            yield from _equations(inner, variables, (*guards, formula.args[0]))


def _collapsed(monomial: Monomial) -> Monomial:
    """Without its sums of one term."""
    only = {x: low for x, low, high in monomial.indices if low == high}
    kept = Monomial(tuple(i for i in monomial.indices if i[0] not in only), monomial.factors)
    return Monomial(kept.indices, tuple(map(tidy, kept.at(only).factors)))


def _is_telling(pattern: Monomial, variables: Sequence[Term]) -> bool:
    """Whether finding it settles all the variables, and it is not found just anywhere."""
    mentioned = frozenset[object]().union(*(factor.free for factor in pattern.factors))
    special = pattern.indices or functions_of(pattern.term)
    return bool(special) and mentioned >= {*variables, *(x for x, _, _ in pattern.indices)}


def by_laws(monomial: Monomial, known: Sequence[Law], ranges: Ranges) -> Iterator[Relation]:
    """Each place where one side of a known equation stands in the monomial."""
    for law in known:
        for pattern in law.patterns:
            holes = frozenset([*law.variables, *(x for x, _, _ in pattern.indices)])
            for values, rest in _embeddings(pattern.factors, monomial.factors, holes, {}):
                inner = {Index(values[x], low, high) for x, low, high in pattern.indices}
                outside = [*rest, *(values[x] for x in law.variables)]
                if len(inner) < len(pattern.indices) or not inner <= set(monomial.indices):
                    continue
                if any(x in term.free for x, _, _ in inner for term in outside):
                    continue
                outer = tuple(index for index in monomial.indices if index not in inner)
                own = {x: values[x] for x in law.variables}
                if guard := ranges.show(substitute(law.guard, own), outer):
                    equation = substitute(law.equation, own)
                    yield Relation(Monomial(outer, rest), equation, partial(law.at, own, guard))


def _embeddings(
    patterns: Sequence[Term], factors: tuple[Term, ...], holes: frozenset[Term], values: Values
) -> Iterator[tuple[Values, tuple[Term, ...]]]:
    """The values at which each pattern is one of the factors, with the factors left over."""
    if not patterns:
        yield values, factors
        return
    for k, factor in enumerate(factors):
        if factor not in factors[:k] and _fits(patterns[0], factor, holes, found := {**values}):
            yield from _embeddings(patterns[1:], factors[:k] + factors[k + 1 :], holes, found)


def _fits(pattern: Term, term: Term, holes: frozenset[Term], values: Values) -> bool:
    if pattern in holes:
        fitting = term.sort in (INT, pattern.sort) and not term.loose
        return fitting and values.setdefault(pattern, term) == term
    if (pattern.op, pattern.data, len(pattern.args)) != (term.op, term.data, len(term.args)):
        return False
    return all(_fits(p, t, holes, values) for p, t in zip(pattern.args, term.args, strict=True))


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
    same = (
        [rules.discharge(case, logic.congruence(rules.assume(case), case.args[0], rest))]
        if case
        else []
    )
    return logic.infer(equation, *same, mode="real")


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
