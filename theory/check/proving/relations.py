"""Ways to prove 0 < gap, 0 ≤ gap or gap = 0, each of which reduces it to other goals."""

from contextlib import suppress
from fractions import Fraction
from math import ceil, floor

import sympy as sp

from theory.check.building import (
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
from theory.check.proving import laws, samples
from theory.check.proving.canonical import canonical
from theory.check.proving.equations import chain, noted, rewrite, right, transport
from theory.check.proving.scope import Scope
from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import ZERO, Refused, Term, implies, literal, make, minus, number
from theory.tactics import elementary
from theory.tactics.logic import Unproved, infer, instance
from theory.tactics.syntax import is_algebraic, surface

MAX_BOXES = 3000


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
            rules_of_sign = filter(None, map(elementary.sign_fact, surface(right(product))))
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
    """Take the two cases of a modulus, a maximum or a sign."""
    for t in reversed(surface(goal)):
        if t.op in ("abs", "if"):
            test = le(ZERO, t.args[0]) if t.op == "abs" else t.args[0]
            if scope.quick(test) or scope.quick(negation(test)):
                continue
            other = lt(t.args[0], ZERO) if t.op == "abs" else negation(test)
            theorem = scope.by_cases(goal, [test, other], lambda inner, _: inner.prove(goal, depth))
            return noted(theorem, "both cases are covered")
    return None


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
    if (towers or any(side.op == "exp" for side in goal.args)) and all(
        scope.plausible(lt(ZERO, side)) for side in goal.args
    ):
        facts = [scope.prove(lt(ZERO, side), depth - 1) for side in goal.args]
        images, reason = [log(side) for side in goal.args], "take logarithms"
    elif any(t.op == "log" for t in parts) and goal.op == "eq":
        facts, images, reason = [], [exp(side) for side in goal.args], "take exponentials"
    else:
        return None
    simple = [canonical(scope, image) for image in images]
    facts += [scope.prove(make(goal.op, *map(right, simple)), depth - 1), *simple]
    return noted(infer(goal, *facts, *elementary.function_facts(images)), reason)


def by_sine(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Two angles are equal if they are close, and the sine of their difference is 0."""
    if goal.op != "eq" or not any(t.op in ("atan", "asin") for t in surface(goal)):
        return None
    gap = minus(*goal.args)
    zero = scope.equal(make("sin", gap), ZERO)
    if not zero:
        return None
    close = scope.use(instance(laws.zero_of_sine(), x=gap), zero)
    return noted(infer(goal, close), "the difference is less than π, and its sine is 0")


def by_bisection(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Cover a bounded region with boxes, on each of which ball arithmetic settles the matter."""
    relation, variables = relation_of(goal), ordered(goal.free)
    if not relation or relation[0] == "eq" or not 0 < len(variables) <= 2:
        return None
    whole, facts = {}, []
    for x in variables:
        low, high = (_rational_bound(scope, x, side) for side in (0, 1))
        if low is None or high is None:
            return None
        whole[x] = low, high
        facts += [scope.need(le(number(low), x)), scope.need(le(x, number(high)))]
    # Breadth first, so that a point where the inequality is tight shows up early.
    boxes, proofs = [(whole, 0)], {}
    for i, (box, splits) in enumerate(boxes):
        try:
            proofs[i] = rules.compute(goal, box, 64)
        except Refused:
            if splits > 20 * len(variables) or len(boxes) > MAX_BOXES:
                return None
            low, high = box[x := variables[splits % len(variables)]]
            halves = (low, (low + high) / 2), ((low + high) / 2, high)
            boxes += [({**box, x: ends}, splits + 1) for ends in halves]
    reason = f"ball arithmetic, on {len(proofs)} boxes that cover the range"
    for i in reversed(range(len(boxes))):  # the last two left are always this box's halves
        if i not in proofs:
            inside = [
                c for x, (a, b) in boxes[i][0].items() for c in (le(number(a), x), le(x, number(b)))
            ]
            parts = [proofs.pop(max(proofs)) for _ in range(2)]
            proofs[i] = infer(implies(inside, goal), *parts)
    return noted(infer(goal, proofs[0], *facts), reason)


def _rational_bound(scope: Scope, x: Term, side: int) -> Fraction | None:
    found = []
    for end in scope.bounds(x)[side]:
        if end.op == "number":
            found.append(end.data)
        elif end.op == "variable" and end.hint < x.hint:
            found += [b for b in [_rational_bound(scope, end, side)] if b is not None]
        elif (
            not end.free and (value := samples.estimate(end, {})) is not None and abs(value) < 1e12
        ):
            found.append(
                Fraction(ceil(value * 4096) + 1 if side else floor(value * 4096) - 1, 4096)
            )
    return (min if side else max)(found, default=None)


def by_far_and_near(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Split an unbounded variable's range, so that the near part can be bisected."""
    if len(goal.free) != 1 or goal.op not in ("lt", "le"):
        return None
    (x,) = goal.free
    for side in (1, 0):
        if _rational_bound(scope, x, side) is None:
            for size in (2, 8, 32):
                end = number(size if side else -size)
                far, near = (le(end, x), le(x, end))[:: 1 if side else -1]
                if scope.quick(far) or not (tail := scope.assuming(far).attempt(goal, depth - 1)):
                    continue
                rest = scope.assuming(near).prove(goal, depth)
                return infer(goal, rules.discharge(far, tail), rules.discharge(near, rest))
            return None
    return None


def by_pieces(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Cut a bounded range in three, for a formula that is tight at both ends."""
    if len(goal.free) != 1 or goal.op not in ("lt", "le") or scope.recall("pieces"):
        return None
    (x,) = goal.free
    low, high = (_rational_bound(scope, x, side) for side in (0, 1))
    if low is None or high is None:
        return None
    first, second = (number((low + k * (high - low) / 5).limit_denominator(1000)) for k in (1, 4))
    cases = [le(x, first), make("and", le(first, x), le(x, second)), le(second, x)]

    def piece(inner: Scope, _: Term) -> Theorem:
        inner.known["pieces"] = True
        return inner.prove(goal, depth)

    return noted(scope.by_cases(goal, cases, piece), "the pieces cover the range")


def by_arctangents(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """An arcsine is not continuous at ±1 in the core, but the arctangent that equals it is."""
    arcsines = [t.args[0] for t in surface(goal) if t.op == "asin" and t.free]
    if not arcsines:
        return None
    plain, link = transport(goal, [scope.use(instance(laws.arcsine(), x=u)) for u in arcsines])
    return infer(goal, scope.prove(plain, depth), link)
