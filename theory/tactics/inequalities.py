"""Putting a goal to Z3, with the facts that bear on it and with equal terms linked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import takewhile
from typing import Any

from theory.core import rules
from theory.core.arithmetic import MODES
from theory.core.rules import Theorem
from theory.core.terms import BOOL, RELATIONS, ZERO, Refused, Term, make, minus
from theory.tactics import algebra, elementary
from theory.tactics.algebra import SideProver
from theory.tactics.expansion import fingerprint, normal, real_part
from theory.tactics.logic import EFFORT, Meter, decide
from theory.tactics.routes import first_success
from theory.tactics.syntax import is_algebraic, surface, unknowns

MAX_EXPANDED = 60
Attempt = tuple[str, Callable[[], list[Theorem]], int]


def settle(
    goal: Term,
    focus: Sequence[Theorem],
    facts: Sequence[Theorem],
    side: SideProver | None,
    meter: Meter | None = None,
    modes: Sequence[str] = MODES,
) -> Theorem | None:
    """Without a prover for `side` conditions, the search is shorter and leaves them to Z3."""
    meter = meter or Meter()

    def ask(mode: str, premises: Callable[[], list[Theorem]], effort: int) -> Theorem | None:
        chosen = list(dict.fromkeys(premises()))
        meter.spend()
        with suppress(Refused):
            return decide(goal, chosen, mode, effort)
        return None

    attempts = takewhile(lambda a: a[0] in modes, _attempts(goal, list(focus), facts, side))
    search = f"settle {len(focus)} {len(modes)} {side is None}"
    return first_success(search, goal, [*focus, *facts], (partial(ask, *a) for a in attempts))


def _attempts(
    goal: Term, focus: list[Theorem], facts: Sequence[Theorem], side: SideProver | None
) -> Iterator[Attempt]:
    """Ever more premises. They are gathered only for a question that is asked."""
    subject = [goal, *(fact.conclusion for fact in focus)]
    seen = _surface(subject)
    near, related = _relevant(subject, facts)

    def as_written() -> list[Theorem]:
        return [*focus, *related, *elementary.function_facts(seen), *_signs(seen)]

    @cache
    def expanded() -> tuple[list[Theorem], list[Term]]:
        others = [fact.conclusion for fact in related]
        links = _links([t for t in seen if not is_algebraic(t)], side)
        links += _links(
            [t for t in _surface(others) if not is_algebraic(t) and t not in seen], None
        )
        links += _links(_sides(subject), side) + _links(_sides(others), None)
        gaps = list(_equal_gaps(goal, focus, near, side))
        linked = _surface([*subject, *(link.conclusion for link in links)])
        known = [*elementary.function_facts(linked), *_signs(linked)]
        return [*focus, *related, *links, *gaps, *known], linked

    yield "linear", as_written, EFFORT
    yield "linear", lambda: expanded()[0], EFFORT

    atoms = _links(_unknowns([*subject, *(fact.conclusion for fact in near)]), side)
    plain = _unknowns([*subject, *(link.conclusion for link in atoms)])
    basic = [*elementary.function_facts(plain), *elementary.circle_facts(plain)]
    if focus:
        yield "real", lambda: focus, EFFORT // 4
    yield "real", lambda: [*focus, *near, *atoms], EFFORT // 4
    if basic:
        yield "real", lambda: [*focus, *near, *atoms, *basic], EFFORT
    if side:
        yield "mixed", lambda: [*focus, *related, *atoms, *basic], EFFORT // 4
        circles = elementary.circle_facts
        yield "mixed", lambda: [*expanded()[0], *facts, *circles(expanded()[1])], EFFORT // 8


def _surface(formulas: Iterable[Term]) -> list[Term]:
    return list(dict.fromkeys(t for formula in formulas for t in surface(formula)))


def _unknowns(formulas: Iterable[Term]) -> list[Term]:
    return list(dict.fromkeys(t for formula in formulas for t in unknowns(formula)))


def _sides(formulas: Iterable[Term]) -> list[Term]:
    relations = (t for t in _surface(formulas) if t.op in RELATIONS)
    return list(dict.fromkeys(side for relation in relations for side in relation.args))


def _signs(terms: list[Term]) -> list[Theorem]:
    return [fact for term in terms if (fact := elementary.sign_fact(term))]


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


def _relevant(subject: list[Term], facts: Sequence[Theorem]) -> tuple[list[Theorem], list[Theorem]]:
    """The facts that bring in no new function, and those that share an unknown."""
    topics = [_topics(formula) for formula in subject]
    variables = frozenset().union(*(v for v, _ in topics))
    present = others = frozenset().union(*(o for _, o in topics))
    chosen: dict[Theorem, None] = {}
    for _ in range(3):
        for fact in facts:
            own, rest = _topics(fact.conclusion)
            if rest & others or (not rest and (own & variables or not own)):
                chosen[fact] = None
        variables = variables.union(*(_topics(fact.conclusion)[0] for fact in chosen))
        others = others.union(*(_topics(fact.conclusion)[1] for fact in chosen))
    return [fact for fact in chosen if _topics(fact.conclusion)[1] <= present], list(chosen)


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
