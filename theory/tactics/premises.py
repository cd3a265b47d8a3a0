"""What Z3 is told about a goal: the facts that bear on it, and links between equal terms."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import BOOL, RELATIONS, ZERO, Refused, Term, make, minus
from theory.tactics import algebra, elementary
from theory.tactics.algebra import SideProver
from theory.tactics.expansion import fingerprint, normal, real_part
from theory.tactics.syntax import is_algebraic, surface, surfaces, unknowns

MAX_EXPANDED = 60
# The sources of derived premises. The "outer" ones do not look inside a function.
_LINKS = ("functions", "related functions", "sides", "related sides")
AS_WRITTEN = ("bounds", "signs")
EXPANDED = (*_LINKS, "gaps", *AS_WRITTEN)
OUTER_LINKS, OUTER_FACTS = ("outer functions",), ("outer bounds", "outer circles")
_FACTS_ABOUT = {
    "bounds": elementary.function_facts,
    "signs": elementary.sign_facts,
    "circles": elementary.circle_facts,
}


class Premises:
    """Each kind is gathered when a question first needs it."""

    def __init__(
        self, goal: Term, focus: list[Theorem], facts: Sequence[Theorem], side: SideProver | None
    ) -> None:
        self.goal, self.focus, self.facts, self.side = goal, focus, facts, side
        self._subject = [goal, *[fact.conclusion for fact in focus]]
        self._related: list[Theorem] | None = None
        self._equations: dict[str, list[Theorem]] = {}

    @property
    def related(self) -> list[Theorem]:
        if self._related is None:
            self._related = _related(self._subject, self.facts)
        return self._related

    @property
    def near(self) -> list[Theorem]:
        """The related facts that bring in no new function."""
        present = frozenset().union(*[_topics(formula)[1] for formula in self._subject])
        return [fact for fact in self.related if _topics(fact.conclusion)[1] <= present]

    def derived(self, sources: Iterable[str]) -> list[Theorem]:
        """What is known of a function is also said of those that the links before it bring in."""
        found, formulas = list[Theorem](), self._subject.copy()
        for source in sources:
            if about := _FACTS_ABOUT.get(source.removeprefix("outer ")):
                found += about((_unknowns if source in OUTER_FACTS else surfaces)(formulas))
                continue
            if source not in self._equations:
                self._equations[source] = self._linked(source)
            found += self._equations[source]
            formulas += [link.conclusion for link in self._equations[source] if source != "gaps"]
        return found

    def _linked(self, source: str) -> list[Theorem]:
        if source == "gaps":
            return [*_equal_gaps(self.goal, self.focus, self.near, self.side)]
        if source in OUTER_LINKS:
            near = (fact.conclusion for fact in self.near)
            return _links(_unknowns([*self._subject, *near]), self.side)
        formulas, side, seen = self._subject, self.side, set()
        if source.startswith("related"):
            formulas, side = [fact.conclusion for fact in self.related], None
            seen = {*surfaces(self._subject)}
        if source.endswith("sides"):
            return _links(_sides(formulas), side)
        return _links(
            [t for t in surfaces(formulas) if not is_algebraic(t) and t not in seen], side
        )


def _unknowns(formulas: Iterable[Term]) -> list[Term]:
    return list(dict.fromkeys(t for formula in formulas for t in unknowns(formula)))


def _sides(formulas: Iterable[Term]) -> list[Term]:
    relations = (t for t in surfaces(formulas) if t.op in RELATIONS)
    return list(dict.fromkeys(side for relation in relations for side in relation.args))


@lru_cache(maxsize=1 << 15)
def _topics(formula: Term) -> tuple[frozenset[Any], frozenset[Any]]:
    """The variables that a formula mentions, and the other unknowns, however they are written."""
    variables = frozenset(t for t in surface(formula) if t.op == "variable")
    others: set[Any] = set()
    for unknown in unknowns(formula):
        if unknown.op not in ("variable", "pi"):
            others.update(_atoms(unknown))
    return variables, frozenset(others)


def _atoms(unknown: Term) -> Iterator[Any]:
    key = unknown if unknown.op == "all" else fingerprint(unknown)
    if isinstance(key, Term):
        yield key
    else:
        yield from (atom for monomial, _ in key for atom, _ in monomial)


def _related(subject: list[Term], facts: Sequence[Theorem]) -> list[Theorem]:
    """The facts that share an unknown with the subject, or with a fact that does."""
    variables, others = set[Any](), set[Any]()
    latest, chosen = [*map(_topics, subject)], []
    waiting = [(fact, _topics(fact.conclusion)) for fact in facts]
    for _ in range(3):
        for own, rest in latest:
            variables |= own
            others |= rest
        candidates, waiting, latest = waiting, [], []
        for fact, topics in candidates:
            own, rest = topics
            if others.isdisjoint(rest) if rest else own and variables.isdisjoint(own):
                waiting.append((fact, topics))
            else:
                chosen.append(fact)
                latest.append(topics)
    return chosen


def _links(terms: Iterable[Term], side: SideProver | None) -> list[Theorem]:
    """Equations between terms and their expansions."""
    links = []
    for term in terms:
        if term.args and term.op != "all":
            with suppress(Refused):
                withheld = algebra.withheld_for([term], side) if side else frozenset()
                for link in _expanded(term, withheld):
                    proved = [side(c) for c in link.conclusion.args[0].args] if side else [None]
                    if all(proved):
                        link = rules.detach(link, rules.conjoin(*filter(None, proved)))
                    links.append(link)
    return links


@lru_cache(maxsize=1 << 15)
def _expanded(term: Term, withheld: frozenset[Term]) -> list[Theorem]:
    polynomial = normal(term, withheld)[0]
    if len(polynomial) > MAX_EXPANDED or (expansion := real_part(polynomial)) == term:
        return []
    pairs = [(term, expansion), *([(expansion, term)] if term.sort == BOOL else [])]
    return [link for pair in pairs if (link := algebra.conditional_identity(*pair, withheld))]


def _equal_gaps(
    goal: Term, focus: list[Theorem], near: list[Theorem], side: SideProver | None
) -> Iterator[Theorem]:
    """Notice a fact that is the goal rearranged, even if that takes a common denominator."""

    def gap(formula: Term) -> Term | None:
        formula = formula.args[0] if formula.op == "not" else formula
        return minus(*formula.args) if formula.op in RELATIONS else None

    if (wanted := gap(goal)) is None:
        return
    offered = [g for fact in focus if (g := gap(fact.conclusion))]
    offered += [make("add", *offered)] if len(offered) > 1 else []
    alike = (fact.conclusion for fact in near if fact.conclusion.free == goal.free)
    for other in [*offered, *filter(None, map(gap, alike))][:16]:
        for candidate in (other, minus(ZERO, other)):
            if side is None:
                link = algebra.conditional_identity(wanted, candidate, frozenset())
            else:
                link = algebra.identity(wanted, candidate, side)
            if link:
                yield link
