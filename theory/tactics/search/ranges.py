"""Inequalities, by cutting a variable's range into parts."""

from fractions import Fraction
from math import ceil, floor

from flint import fmpq

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import INT, Refused, Term, implies, number
from theory.tactics import effort
from theory.tactics.logic import infer
from theory.tactics.search import samples
from theory.tactics.search.building import le, ordered, relation_of
from theory.tactics.search.equations import noted
from theory.tactics.search.scope import Scope

MAX_BOXES, BOXES_A_STEP = 3000, 10


def by_bisection(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Cover a bounded region with boxes, on each of which ball arithmetic settles the matter."""
    relation, variables = relation_of(goal), ordered(goal.free)
    if not relation or relation[0] == "eq" or not 0 < len(variables) <= 2:
        return None
    if ("boxes", goal) in scope.failed:
        return None
    scope.failed.add(("boxes", goal))
    whole, facts = {}, []
    for x in variables:
        low, high = (rational_bound(scope, x, side) for side in (0, 1))
        if low is None or high is None:
            return None
        whole[x] = low, high
        facts += [scope.need(le(number(low), x)), scope.need(le(x, number(high)))]
    # Breadth first, so that a point where the inequality is tight shows up early.
    boxes, proofs = [(whole, 0)], {}
    for i, (box, splits) in enumerate(boxes):
        if i % BOXES_A_STEP == 0:
            effort.current().meter.spend()
        try:
            proofs[i] = rules.compute(goal, box, 64)
        except Refused:
            if splits > 20 * len(variables) or len(boxes) > effort.current().limit(MAX_BOXES):
                return None
            centre = {x: fmpq(*((a + b) / 2).as_integer_ratio()) for x, (a, b) in box.items()}
            if samples.truth(goal, centre) is False:  # the boxes reach beyond the assumptions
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
    scope.failed.discard(("boxes", goal))
    return noted(infer(goal, proofs[0], *facts), reason)


def by_far_and_near(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Split an unbounded integer's range, so that the near part can be bisected."""
    if len(goal.free) != 1 or goal.op not in ("lt", "le"):
        return None
    (x,) = goal.free
    for side in (1, 0) if isinstance(x, Term) and x.sort == INT else ():
        if rational_bound(scope, x, side) is None:
            for size in (2, 8, 32):
                end = number(size if side else -size)
                far, near = (le(end, x), le(x, end))[:: 1 if side else -1]
                if scope.quick(far) or not (tail := scope.assuming(far).attempt(goal, depth - 1)):
                    continue
                rest = scope.assuming(near).prove(goal, depth)
                return infer(goal, rules.discharge(far, tail), rules.discharge(near, rest))
            return None
    return None


def rational_bound(
    scope: Scope, x: Term, side: int, seen: tuple[Term, ...] = ()
) -> Fraction | None:
    found = []
    for end in scope.bounds(x)[side]:
        if end.op == "number":
            found.append(end.data)
        elif end.op == "variable" and end not in seen:
            found += [b for b in [rational_bound(scope, end, side, (*seen, x))] if b is not None]
        elif (
            not end.free and (value := samples.estimate(end, {})) is not None and abs(value) < 1e12
        ):
            found.append(
                Fraction(ceil(value * 4096) + 1 if side else floor(value * 4096) - 1, 4096)
            )
    return (min if side else max)(found, default=None)
