"""A few points at which the assumptions hold. They keep the search from trying what is false."""

import random
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from flint import arb, ctx, fmpq

from theory.core import balls
from theory.core.terms import INT, RELATIONS, Refused, Term, minus
from theory.tactics.search.building import ordered
from theory.tactics.syntax import flatten

Point = dict[Term, Any]
COUNT, BITS = 14, 160


def truth(formula: Term, point: Point) -> bool | None:
    with ctx.workprec(BITS), suppress(Refused):
        return balls.holds(formula, point)
    return None


def estimate(term: Term, point: Point) -> float | None:
    with ctx.workprec(BITS), suppress(Refused):
        return float(arb(balls.value(term, point)))
    return None


def _seems_true(formula: Term, point: Point) -> bool:
    """Balls never prove sin π = 0, and no point would be left where that is assumed."""
    if (known := truth(formula, point)) is not None or formula.op != "eq":
        return bool(known)
    with ctx.workprec(BITS), suppress(Refused):
        return bool(abs(arb(balls.value(minus(*formula.args), point))) < 2.0 ** (-BITS // 2))
    return False


def extend(points: Sequence[Point], old: Sequence[Term], new: Sequence[Term]) -> list[Point]:
    """Points that satisfy the new assumptions too, found by moving a variable or two."""
    rng = random.Random(len(old))
    formulas = [part for formula in (*old, *new) for part in flatten(formula)]
    moving = ordered({x for formula in new for x in formula.free})
    found: list[Point] = []
    for attempt in range(5 * COUNT if points else 0):
        point = dict(points[attempt % len(points)])
        unknown = [x for x in moving if x not in point]
        moved = rng.sample(moving, min(len(moving), rng.randint(1, 2)))
        for x in unknown + (moved if attempt >= len(points) else []):
            point[x] = draw(x, formulas, point, rng)
        if point not in found and all(_seems_true(f, point) for f in formulas[::-1]):
            found.append(point)
        if len(found) == COUNT:
            break
    return found


def draw(x: Term, formulas: Iterable[Term], point: Point, rng: random.Random) -> fmpq:
    """A value within the bounds that the formulas put on x, often near one of them."""
    lows, highs = [], []
    for formula in formulas:
        if formula.op in RELATIONS and x in formula.args:
            below = formula.args[1] == x
            end = estimate(formula.args[0 if below else 1], point)
            if end is not None and abs(end) < 1e300:
                lows += [end] if below or formula.op == "eq" else []
                highs += [end] if not below or formula.op == "eq" else []
    step = rng.choice([0, 0.05, 0.5, 1, 2, 4, 12]) * rng.uniform(0.5, 1.5)
    if lows and highs:
        share = rng.choice([0.02, 0.98, rng.random(), rng.random(), rng.random()])
        value = max(lows) + share * (min(highs) - max(lows))
    else:
        value = (
            max(lows) + step if lows else min(highs) - step if highs else rng.choice([step, -step])
        )
    return fmpq(round(value)) if x.sort == INT else fmpq(*float(value).as_integer_ratio())
