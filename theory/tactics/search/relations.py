"""Ways to prove 0 < gap, 0 ≤ gap or gap = 0, each of which reduces it to other goals."""

from collections.abc import Iterator
from contextlib import suppress

import sympy as sp

from theory.core.rules import Theorem
from theory.core.terms import (
    INT,
    PI,
    RELATIONS,
    ZERO,
    Refused,
    Term,
    bind,
    literal,
    make,
    minus,
    number,
)
from theory.lemmas.analysis import inverse_trigonometry as arcs
from theory.tactics import elementary
from theory.tactics.logic import Unproved, infer, instance
from theory.tactics.search import laws
from theory.tactics.search.building import (
    absolute,
    add,
    eq,
    exp,
    factored,
    le,
    log,
    lt,
    ne,
    neg,
    negation,
    ordered,
    power,
    relation_of,
    signed,
)
from theory.tactics.search.canonical import canonical
from theory.tactics.search.equations import chain, noted, rewrite, right, transport
from theory.tactics.search.induction import at_value
from theory.tactics.search.scope import Scope
from theory.tactics.syntax import is_algebraic, surface


def by_factors(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Find the sign of each factor."""
    op, gap = relation_of(goal) or ("eq", ZERO)
    for how in (factored, _factored_waves) if op != "eq" else ():
        product = scope.tidy(gap, how)
        factors = _varying_factors(right(product))
        if len(factors) == 1 and right(product).op != "pow" and _is_multiple(right(product)):
            continue
        with suppress(Unproved, Refused):
            signs = [_sign_of(scope, factor, op, depth) for factor in factors]
            rules_of_sign = elementary.sign_facts(surface(right(product)))
            return noted(
                infer(goal, product, *filter(None, signs), *rules_of_sign),
                "the sign of each factor",
            )
    return None


def _is_multiple(term: Term) -> bool:
    return term.op != "mul" or all(f.op != "pow" for f in term.args if f.free)


def _factored_waves(expr: sp.Expr) -> sp.Expr:
    return factored(sp.trigsimp(expr) if expr.has(sp.sin, sp.cos) else expr)


def _varying_factors(term: Term) -> list[Term]:
    if term.op == "mul":
        return [f for arg in term.args for f in _varying_factors(arg)]
    return [] if term.op == "number" else [term]


def _sign_of(scope: Scope, factor: Term, op: str, depth: int) -> Theorem | None:
    if factor.op == "pow" and (n := literal(factor.args[1])) is not None:
        factor = factor.args[0]
        if n % 2 == 0:
            return None if op == "le" else scope.prove(ne(factor, ZERO), depth)
    if op == "ne":
        return scope.prove(ne(factor, ZERO), depth)
    positive = scope.plausible(le(ZERO, factor))
    return scope.prove(signed(op, factor if positive else neg(factor)), depth)


def by_kinks(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Take the two cases of a modulus, or of one relation that a maximum or the like tests."""

    def prove(inner: Scope, case: Term) -> Theorem:
        value = next(_pinned(inner, case), None)
        return at_value(inner, goal, value, depth) if value else inner.prove(goal, depth)

    for t in (t for t in reversed(surface(goal)) if t.op in ("abs", "if")):
        tests = [le(ZERO, t.args[0])] if t.op == "abs" else surface(t.args[0])
        for test in (test for test in tests if test.op in RELATIONS):
            if not (scope.quick(test) or scope.quick(negation(test))):
                other = lt(t.args[0], ZERO) if t.op == "abs" else negation(test)
                return noted(scope.by_cases(goal, [test, other], prove), "both cases are covered")
    return None


def _pinned(scope: Scope, case: Term) -> Iterator[Theorem]:
    """A case may leave an index only the end of its range, as i + 1 ≥ L does if i < L."""
    for i in (i for i in ordered(case.free) if i.sort == INT):
        for step, ends in zip((1, -1), scope.bounds(i), strict=True):
            values = (v for end in ends for v in (end, add(end, number(step))) if v.sort == INT)
            yield from filter(None, (scope.quick(eq(i, value)) for value in values))


def by_both_signs(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """|s| is below a bound if s and −s are. Unlike the cases of its sign, these go term by term."""
    if goal.op not in ("lt", "le") or goal.args[0].op != "abs":
        return None
    (s,), bound = goal.args[0].args, goal.args[1]
    opposite = minus(ZERO, s)
    if s.op == "sum":
        _, j, term = scope.opening(s.args[0])
        opposite = make("sum", bind(j, minus(ZERO, term)), *s.args[1:])
    sides = [scope.prove(make(goal.op, side, bound), depth) for side in (s, opposite)]
    link = scope.require_identity(opposite, minus(ZERO, s))
    return noted(infer(goal, *sides, link), "bound both signs")


def by_sign(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """A nonzero formula is positive, or negative, or one on each side of 0."""
    op, gap = relation_of(goal) or ("eq", ZERO)
    if op != "ne":
        return None
    for claim in (lt(ZERO, gap), lt(gap, ZERO)):
        if scope.plausible(claim):
            return infer(goal, scope.prove(claim, depth))
    for x in ordered(gap.free):
        cases = [lt(x, ZERO), eq(x, ZERO), lt(ZERO, x)]
        if not scope.sign(x) and cases[1] not in scope.assumed:
            return scope.by_cases(goal, cases, lambda inner, _: inner.prove(goal, depth - 1))
    return None


def by_squaring(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    roots = [
        t
        for t in surface(goal)
        if t.op == "abs"
        or (t.op == "pow" and t.args[1].op == "number" and t.args[1].data.denominator == 2)
    ]
    if goal.op not in ("eq", "lt", "le") or not roots or ZERO in goal.args:
        return None
    sign = 1 if all(scope.plausible(le(ZERO, side)) for side in goal.args) else -1
    sides = [side if sign > 0 else neg(side) for side in goal.args][::sign]
    squares = [_unsigned(scope.tidy(power(side, 2), sp.expand)) for side in sides]
    facts = [scope.prove(le(ZERO, side), depth - 1) for side in sides]
    facts.append(scope.prove(make(goal.op, *map(right, squares)), depth - 1))
    law = instance(laws.square_roots(goal.op), x=sides[0], y=sides[1])
    return noted(
        infer(goal, law, *facts, *squares), "both sides have one sign, so compare their squares"
    )


def _unsigned(square: Theorem) -> Theorem:
    even = [
        t
        for t in surface(right(square))
        if t.op == "pow" and t.args[0].op == "abs" and (literal(t.args[1]) or 1) % 2 == 0
    ]
    steps = [instance(laws.even_power(t.args[1]), x=t.args[0].args[0]) for t in even]
    return chain(square, rewrite(right(square), steps))


def by_logarithms(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Compare the logarithms of two powers, or the exponentials of two logarithms."""
    if goal.op not in ("eq", "lt", "le"):
        return None
    parts = surface(goal)
    towers = any(t.op == "pow" and not is_algebraic(t) and t.args[0].free for t in parts)
    monomials = goal.op != "eq" and all(side.op in ("mul", "pow") for side in goal.args)
    if (towers or monomials or any(side.op == "exp" for side in goal.args)) and all(
        scope.plausible(lt(ZERO, side)) for side in goal.args
    ):
        facts = [scope.prove(lt(ZERO, side), depth - 1) for side in goal.args]
        images, reason = [log(side) for side in goal.args], "take logarithms"
        scope = scope.knowing(*_logarithms_of_premises(scope, goal))
    elif any(t.op == "log" for t in parts) and (
        goal.op == "eq" or any(side.op == "log" for side in goal.args)
    ):
        facts, images, reason = [], [exp(side) for side in goal.args], "take exponentials"
    else:
        return None
    simple = [canonical(scope, image) for image in images]
    facts += [scope.prove(make(goal.op, *map(right, simple)), depth - 1), *simple]
    return noted(infer(goal, *facts, *elementary.function_facts(images)), reason)


def _logarithms_of_premises(scope: Scope, goal: Term) -> Iterator[Theorem]:
    for fact in scope.premises:
        formula = fact.conclusion
        sides = formula.args if formula.op in ("lt", "le") and formula.free & goal.free else ()
        if sides and all(signs := [scope.quick(lt(ZERO, side)) for side in sides]):
            simple = [canonical(scope, log(side)) for side in sides]
            known = [*filter(None, signs), *elementary.function_facts([*map(log, sides)])]
            yield infer(make(formula.op, *map(right, simple)), fact, *known, *simple)


def by_sine(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Two angles are equal if they are close, and the sine of their difference is 0."""
    if goal.op != "eq" or not any(t.op in ("atan", "asin") for t in surface(goal)):
        return None
    gap = minus(*goal.args)
    zero = scope.equal(make("sin", gap), ZERO)
    if not zero:
        return None
    close = scope.need(lt(absolute(gap), PI))
    signs = elementary.function_facts([make("sin", gap)])
    return noted(
        infer(goal, zero, close, *signs), "the difference is less than π, and its sine is 0"
    )


def by_arctangents(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """An arcsine is not continuous at ±1 in the core, but the arctangent that equals it is."""
    arcsines = [t.args[0] for t in surface(goal) if t.op == "asin" and t.free]
    if not arcsines:
        return None
    plain, link = transport(goal, [scope.use(laws.law(arcs.asin_as_atan, x=u)) for u in arcsines])
    return infer(goal, scope.prove(plain, depth), link)
