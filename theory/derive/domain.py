"""What a kernel's assumptions allow: sample values, provable signs, and whether it is defined."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, islice

import sympy as sp
from flint import arb, ctx

from theory.core.calculus import defined
from theory.core.language import All, quote
from theory.core.terms import Refused
from theory.derive.kernel import Kernel, x
from theory.errors import InputError
from theory.notation import Claim, Gt
from theory.numerics.values import evaluator
from theory.tactics.prover import Context
from theory.tactics.syntax import unquote

Point = dict[str, Fraction]
SAMPLES, TRIES = 12, 3000
_USUAL = [*map(Fraction, ("2", "1/2", "3", "1", "1/3", "5", "1/5", "7", "10", "-1", "0", "-1/2"))]
_SEPARATIONS = [Fraction(j, 8) for j in range(17)] + [Fraction(j) for j in (3, 4, 5, 10, 10**3)]


class Outside(Exception):
    """The method does not cover this kernel. The message says why."""


def proves(given: Sequence[Claim], claim: Claim) -> bool:
    context = Context()
    context.assume(quote(All(*given)))
    return context.attempt(quote(claim)) is not None


def holds(claim: Claim, point: Point) -> bool | None:
    """None where the claim has no certain truth value."""
    with ctx.workprec(256), suppress(Refused):
        return bool(evaluator(claim)(**point))
    return None


def admits(kernel: Kernel, point: Point) -> bool:
    whole = all(point[a.name].denominator == 1 for a in kernel.parameters if a.is_integer)
    return whole and all(holds(claim, point) for claim in kernel.assumptions)


def samples(kernel: Kernel) -> list[Point]:
    """A few values of the parameters that meet the assumptions, the plainest first."""
    found = list(islice((p for p in _candidates(kernel) if admits(kernel, p)), SAMPLES))
    if found:
        return found
    if proves(kernel.assumptions, sp.Lt(1, 0, evaluate=False)):
        raise InputError(
            "the assumptions are contradictory (a parameter is positive unless one says otherwise)"
        )
    raise Outside("no values of the parameters were found that meet the assumptions")


def _candidates(kernel: Kernel) -> Iterator[Point]:
    names, draw = [a.name for a in kernel.parameters], random.Random(0)
    stated = {Fraction(c.p, c.q) for claim in kernel.assumptions for c in claim.atoms(sp.Rational)}
    near = {c + step for c in stated for step in (-1, 0, 1)}
    near |= {(low + high) / 2 for low, high in combinations(stated, 2)}
    pools = (_USUAL, _USUAL + sorted(near))
    rows = [_USUAL[: len(names)], *([value] * len(names) for value in _USUAL[:4])]
    rows += [draw.choices(pools[i > 100], k=len(names)) for i in range(TRIES)]
    for row in dict.fromkeys(map(tuple, rows)):
        yield dict(zip(names, row, strict=True))


def where(point: Point) -> str:
    return ", ".join(f"{name} = {value}" for name, value in point.items())


def require_defined(kernel: Kernel, points: Sequence[Point], boundary: str) -> None:
    """Raise InputError if the kernel has no value somewhere. Passing is no proof that it has."""
    separations = [d for d in _SEPARATIONS if boundary == "periodic" or d <= 2]
    for condition in map(unquote, defined(quote(kernel.written))):
        for point in points:
            sign: bool | None = None
            for d in separations if condition.has(x) else [None]:
                at = point if d is None else {"x": d, **point}
                if holds(condition, at) is False:
                    raise InputError(f"the kernel is undefined{' at ' * bool(at)}{where(at)}")
                if isinstance(condition, sp.Ne):
                    last = sign
                    sign = holds(sp.Gt(*condition.args, evaluate=False), at)
                    if {last, sign} == {True, False}:
                        raise InputError(f"the kernel is undefined: it has a pole below x = {d}")


def require_provably_defined(kernel: Kernel) -> None:
    """The theorem is about the tidied formula, so what tidying has hidden is checked here."""
    for condition in map(unquote, defined(quote(kernel.written))):
        if not proves([*kernel.assumptions, x >= 0], condition):
            raise Outside(f"the kernel is defined only if {condition}, which could not be shown")


def images_diverge(kernel: Kernel, point: Point) -> bool:
    """Whether the kernel, far away, nears no constant faster than 1/x does."""
    value = evaluator(kernel.formula)

    def drift(far: int) -> arb:
        places = (Fraction(far * 100, odd) for odd in (53, 71, 97))
        changes = (abs(value(x=d, **point) - value(x=2 * d, **point)) for d in places)
        return far * sum(changes, arb(0))

    with ctx.workprec(512):
        try:
            return bool(100 * drift(10**24) > 99 * drift(10**12) and drift(10**24) > 0)
        except Refused:  # it overflows, or underflows
            huge = Gt(sp.Abs(kernel.formula, evaluate=False), 10**30)
            return any(holds(huge, {"x": Fraction(d), **point}) for d in (5, 10, 20))


def diverging(point: Point) -> InputError:
    at = f" at {where(point)}" * bool(point)
    return InputError(
        f"the sum over the kernel's images diverges{at}: on a ring it must near a constant "
        "faster than 1/x"
    )
