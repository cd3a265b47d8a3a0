"""Known equations, and the places inside a monomial where they apply."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import Refused, Term, make, minus, substitute, unbind
from theory.tactics import logic
from theory.tactics.search.contraction.binders import Ranges
from theory.tactics.search.contraction.monomials import Index, Monomial, expand, tidy
from theory.tactics.syntax import functions_of, is_instance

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
            for granted in rules.conjuncts(rules.assume(guard))[::-1]:
                theorem = rules.detach(theorem, granted)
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
        if factor not in factors[:k] and is_instance(
            patterns[0], factor, holes, found := {**values}
        ):
            yield from _embeddings(patterns[1:], factors[:k] + factors[k + 1 :], holes, found)
