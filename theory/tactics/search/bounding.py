"""Inequalities, by putting polynomial and rational bounds in place of the functions."""

from collections.abc import Iterator
from contextlib import suppress

from theory.core.rules import Theorem
from theory.core.terms import ONE, PI, ZERO, Refused, Term, literal, make
from theory.lemmas.analysis import bounds
from theory.lemmas.analysis import inverse_trigonometry as arcs
from theory.lemmas.analysis.exponential import log_of_reciprocal
from theory.tactics import elementary, logic
from theory.tactics.logic import Unproved
from theory.tactics.search import hints, laws
from theory.tactics.search.building import inverse, le, lt, neg
from theory.tactics.search.equations import axiom, noted
from theory.tactics.search.scope import Scope
from theory.tactics.syntax import surface

MAX_FUNCTIONS, SHALLOW = 4, 5
DEGREES = (3, 6, 10)
_BOUNDED = ("sin", "cos", "exp", "log", "atan")


def by_bounds(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """What is left is real algebra, which Z3 decides."""
    atoms = [t for t in surface(goal) if t.op in _BOUNDED and t.free]
    if goal.op not in ("lt", "le") or not 0 < len(atoms) <= MAX_FUNCTIONS:
        return None
    if any(t.op == "pow" and t.free and literal(t.args[1]) is None for t in surface(goal)):
        return None  # with a root beside such polynomials, one step of Z3 can take minutes
    for u in (t.args[0] for t in atoms if t.op != "log"):
        if not scope.quick(le(ZERO, u)) and not scope.quick(le(u, ZERO)):
            cases = [le(ZERO, u), le(u, ZERO)]
            return scope.by_cases(goal, cases, lambda inner, _: _need(inner, goal, depth))
    related = [f for f in scope.premises if not f.conclusion.free.isdisjoint(goal.free)]
    constants = (
        t for t in surface(make("and", goal, *(f.conclusion for f in related))) if not t.free
    )
    known = [*related, *elementary.function_facts([*constants]), *hints.generators(goal)]
    tried = set()
    # In several variables a high degree is slow, so it waits for the deepest search.
    for degree in DEGREES if len(goal.free) == 1 or depth > SHALLOW else DEGREES[:1]:
        facts = [fact for atom in atoms for fact in _bounds(scope, atom, degree)]
        if (key := frozenset(fact.conclusion for fact in facts)) not in tried:
            tried.add(key)
            with suppress(Refused):
                theorem = logic.decide(goal, [*known, *facts], "real", logic.EFFORT)
                return noted(theorem, "arithmetic (Z3), with Taylor and Padé bounds")
    return None


def _need(scope: Scope, goal: Term, depth: int) -> Theorem:
    if theorem := scope.quick(goal) or by_bounds(scope, goal, depth):
        return theorem
    raise Unproved(goal)


def _bounds(scope: Scope, atom: Term, degree: int) -> Iterator[Theorem]:
    """Each lemma is about a positive argument, so a negative one is first reflected."""
    (u,) = atom.args
    if atom.op == "log":
        yield from _of_logarithm(scope, atom)
        return
    positive = bool(scope.quick(le(ZERO, u)))
    size = u if positive else neg(u)
    if atom.op == "exp":
        lemmas = [bounds.growth_bound(degree)]
        lemmas += [bounds.decay_bound(degree), bounds.decay_bound(degree + 1)]
        product = make("mul", make("exp", size), make("exp", neg(size)))
        links = [scope.identity(product, ONE), scope.identity(atom, make("exp", neg(size)))]
        yield from filter(None, links)
        yield axiom("exp_positive", x=u)
    elif atom.op == "atan":
        lemmas = [bounds.atan_from_below, bounds.atan_from_above]
        yield from [] if positive else [laws.law(arcs.atan_is_odd, x=u)]
        if degree > DEGREES[0] or scope.plausible(lt(ONE, size)):
            yield from elementary.function_facts([PI])
            yield laws.law(arcs.atan_of_positive, x=size)
            yield from (laws.law(lemma, x=inverse(size)) for lemma in lemmas)
    else:
        first = degree - (degree % 2 != (atom.op == "sin"))
        lemmas = [bounds.wave_bound(first), bounds.wave_bound(first + 2)]
        mirrored = make(atom.op, size)
        image = neg(mirrored) if atom.op == "sin" else mirrored
        yield from [] if positive else filter(None, [scope.identity(atom, image)])
        yield logic.infer(le(make("abs", atom), ONE), *elementary.function_facts([atom]))
    yield from (scope.use(laws.law(lemma, x=size)) for lemma in lemmas)


def _of_logarithm(scope: Scope, atom: Term) -> Iterator[Theorem]:
    (u,) = atom.args
    lemmas = bounds.log_from_below, bounds.log_from_above
    if not scope.quick(le(u, ONE)):
        yield from (laws.law(lemma, x=u) for lemma in lemmas)
    if not scope.quick(le(ONE, u)):
        yield laws.law(log_of_reciprocal, x=u)
        yield from (laws.law(lemma, x=inverse(u)) for lemma in lemmas)
