"""An inequality in one variable, by cutting its range around each point where it is tight.

Near such a point the first derivative that is not 0 there keeps its sign. Elsewhere there is room
for ball arithmetic, and on an infinite tail another method has to do.
"""

from dataclasses import dataclass
from fractions import Fraction

from flint import fmpq

from theory.core.rules import Theorem
from theory.core.terms import PI, REAL, Term, make, number, substitute
from theory.tactics.logic import Unproved
from theory.tactics.search import monotonic, samples
from theory.tactics.search.building import le, mul, relation_of, rewritten
from theory.tactics.search.equations import noted
from theory.tactics.search.ranges import by_bisection, rational_bound
from theory.tactics.search.scope import Scope

MAX_ORDER, GRID = 8, 48
TAILS = (2, 8, 32)
RADII = [Fraction(1, 2**k) for k in range(7)]
_NEGLIGIBLE = 1e-35
_LIKELY = [number(Fraction(k, 2)) for k in range(-4, 5)]
_LIKELY += [rewritten(mul(number(Fraction(k, 12)), PI)) for k in range(-24, 25) if k]


@dataclass(frozen=True)
class Window:
    low: Fraction
    high: Fraction
    anchor: Term | None = None  # where the inequality is tight
    order: int = 0  # of the first derivative that is not 0 there


def by_cuts(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    if len(goal.free) != 1 or goal.op not in ("lt", "le") or scope.recall("cut"):
        return None
    (x,), (op, gap) = goal.free, relation_of(goal) or ("", goal)
    if not isinstance(x, Term) or x.sort != REAL:
        return None
    scope = scope.assuming()
    scope.known["cut"] = True
    proofs: dict[Term, Theorem] = {}
    low, high = (_end(scope, goal, x, side, depth, proofs) for side in (0, 1))
    pieces = {_inside(x, window): window for window in _windows(scope, gap, x, low, high)}

    def piece(inner: Scope, case: Term) -> Theorem:
        if case in proofs:
            return proofs[case]
        if anchor := (window := pieces[case]).anchor:
            return _near(inner, op, gap, x, anchor, window.order)
        return _with_room(inner, goal)

    return noted(scope.by_cases(goal, [*proofs, *pieces], piece), "the pieces cover the range")


def _end(
    scope: Scope, goal: Term, x: Term, side: int, depth: int, proofs: dict[Term, Theorem]
) -> Fraction:
    """The end of the range, or else the start of a tail on which the goal has been proved."""
    if (end := rational_bound(scope, x, side)) is not None:
        return end
    for size in TAILS:
        end = Fraction(size if side else -size)
        tail = le(number(end), x) if side else le(x, number(end))
        if not scope.quick(tail) and (proof := scope.assuming(tail).attempt(goal, depth)):
            proofs[tail] = proof
            return end
    raise Unproved(goal)


def _inside(x: Term, window: Window) -> Term:
    return make("and", le(number(window.low), x), le(x, number(window.high)))


def _at(term: Term, x: Term, value: Fraction) -> float | None:
    return samples.estimate(term, {x: fmpq(value.numerator, value.denominator)})


def _windows(scope: Scope, gap: Term, x: Term, low: Fraction, high: Fraction) -> list[Window]:
    tight: dict[Fraction, Term] = {}
    for anchor in [*(end for ends in scope.bounds(x) for end in ends if not end.free), *_LIKELY]:
        place = Fraction(samples.estimate(anchor, {}) or 0).limit_denominator(1000)
        if low <= place <= high and _vanishes(gap, x, anchor):
            tight.setdefault(place, anchor)
    windows, reached = [], low
    for place, anchor in sorted(tight.items()):
        near = _around(gap, x, anchor, place, max(reached, low), high, [*tight])
        windows += [Window(reached, near.low)] * (reached < near.low) + [near]
        reached = near.high
    return windows + [Window(reached, high)] * (reached < high)


def _vanishes(term: Term, x: Term, anchor: Term) -> bool:
    value = samples.estimate(substitute(term, {x: anchor}), {})
    return value is not None and abs(value) < _NEGLIGIBLE


def _around(
    gap: Term,
    x: Term,
    anchor: Term,
    place: Fraction,
    low: Fraction,
    high: Fraction,
    tight: list[Fraction],
) -> Window:
    slope, order = gap, 0
    while _vanishes(slope, x, anchor) and order < MAX_ORDER:
        slope, order = monotonic.slope_of(slope, x), order + 1
    centre = _at(slope, x, place) or 0
    for radius in RADII if abs(centre) > _NEGLIGIBLE else ():
        a, b = max(low, place - radius), min(high, place + radius)
        alone = all(other == place or abs(other - place) > 2 * radius for other in tight)
        values = (_at(slope, x, a + (b - a) * k / GRID) or 0 for k in range(GRID + 1))
        if alone and all(value / centre > 1 / 8 for value in values):
            return Window(a, b, anchor, order)
    raise Unproved(le(gap, gap))


def _near(scope: Scope, op: str, gap: Term, x: Term, anchor: Term, order: int) -> Theorem:
    def slope(between: Scope, claim: Term, xi: Term) -> Theorem:
        if order == 1:
            return _with_room(between, claim)
        sign, rate = relation_of(claim) or ("", claim)
        return _near(between, sign, rate, xi, anchor, order - 1)

    return monotonic.from_anchor(scope, op, gap, x, anchor, 2, slope)


def _with_room(scope: Scope, goal: Term) -> Theorem:
    if theorem := by_bisection(scope, goal, 1) if goal.free else scope.quick(goal):
        return theorem
    raise Unproved(goal)
