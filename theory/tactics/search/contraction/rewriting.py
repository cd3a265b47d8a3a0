"""The simplest form of a term, given the relations: by linear algebra over its monomials."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TypeVar

from theory.core.rules import Theorem
from theory.core.terms import Term, minus, number
from theory.tactics import algebra
from theory.tactics.logic import Unproved, infer
from theory.tactics.search.building import add, eq, join, mul
from theory.tactics.search.contraction import relations, single_sums
from theory.tactics.search.contraction.binders import Ranges, reordered, vanishing, vanishing_term
from theory.tactics.search.contraction.monomials import (
    Combination,
    Monomial,
    collected,
    expand,
    standard,
)
from theory.tactics.search.contraction.relations import Law, Relation

MAX_RELATIONS = 400
Key = TypeVar("Key")
Row = tuple[Combination, dict[Relation, Fraction]]  # what these multiples of relations come to


def _plus(
    total: dict[Key, Fraction], c: Fraction, more: dict[Key, Fraction]
) -> dict[Key, Fraction]:
    summed = total | {key: total.get(key, 0) + c * value for key, value in more.items()}
    return {key: value for key, value in summed.items() if value}


def _size(monomial: Monomial) -> tuple[int, int, int, str]:
    return monomial.size


def _most_sums(monomials: Iterable[Monomial]) -> int:
    return max((len(monomial.indices) for monomial in monomials), default=0)


class Rewriter:
    def __init__(self, laws: Sequence[Law], ranges: Ranges, reversing: bool) -> None:
        self._laws, self._ranges, self._reversing = laws, ranges, reversing
        self._rows: dict[Monomial, Row] = {}  # each by its largest monomial
        self._seen: dict[Monomial, bool] = {}  # whether its relations have been found
        self._count, self._shifting = 0, False
        self.has_helped = False  # whether it has done more than multiply out

    def simplest(self, term: Term) -> Theorem:
        """That the term equals a combination of standard monomials, the smallest found."""
        row: Row = collected(expand(term)), {}
        self._meet(row[0])
        patterns = (pattern for law in self._laws for pattern in law.patterns)
        most = _most_sums(row[0]) + 2 * max(_most_sums(patterns), 1)  # to use two laws backwards
        self._shifting |= len({index.low for m in row[0] for index in m.indices}) > 1
        while (row := self._reduced(row))[0] and self._count < MAX_RELATIONS:
            waiting = [m for m, done in self._seen.items() if not done and m.is_within(most)]
            if not waiting:
                break
            self._explore(min([m for m in waiting if m in row[0]] or waiting, key=_size))
        return self._proved(term, *row)

    def _meet(self, monomials: Iterable[Monomial]) -> None:
        for monomial in monomials:
            if monomial not in self._seen:
                simpler = single_sums.simplification(monomial, self._ranges)
                self._seen[monomial] = simpler is not None
                if simpler:
                    self._learn(simpler)

    def _explore(self, monomial: Monomial) -> None:
        self._seen[monomial] = True
        found = [*relations.by_laws(monomial, self._laws, self._ranges)]
        found += single_sums.reversals(monomial, self._ranges) if self._reversing else ()
        found += single_sums.shifts(monomial, self._ranges) if self._shifting else ()
        self._count += len(found)
        for relation in found:
            self._learn(relation)

    def _learn(self, relation: Relation) -> None:
        term = vanishing_term(relation.others, relation.equation)
        combination = collected(expand(term))
        self._meet(combination)
        if (row := self._reduced((combination, {relation: Fraction(1)})))[0]:
            self._rows[max(row[0], key=_size)] = row

    def _reduced(self, row: Row) -> Row:
        while leads := [monomial for monomial in row[0] if monomial in self._rows]:
            combination, used = self._rows[lead := max(leads, key=_size)]
            c = -row[0][lead] / combination[lead]
            row = _plus(row[0], c, combination), _plus(row[1], c, used)
        return row

    def _proved(self, term: Term, rest: Combination, used: dict[Relation, Fraction]) -> Theorem:
        """The term plus those multiples of zero is the rest, once the sums are put in order."""
        zeros = [(c, vanishing(r.others, r.prove())) for r, c in used.items()]
        whole = add(term, *(mul(number(c), zero.conclusion.args[0]) for c, zero in zeros))
        disordered: dict[Monomial, Fraction] = {}
        for c, monomial in expand(whole):
            disordered = _plus(disordered, -c, {monomial: Fraction(1)})
        for monomial, c in disordered.items():
            if (ordered := standard(monomial)[0]) != monomial:
                zeros.append((c, reordered(monomial, ordered.indices, self._ranges)))
        self.has_helped |= bool(zeros)
        simplest = join("add", (mul(number(c), monomial.term) for monomial, c in rest.items()))
        total = add(term, *(mul(number(c), minus(*zero.conclusion.args)) for c, zero in zeros))
        if not (same := algebra.identity(total, simplest, lambda condition: None)):
            raise Unproved(eq(term, simplest))
        return infer(eq(term, simplest), same, *(zero for _, zero in zeros))
