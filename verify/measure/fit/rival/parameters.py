"""The fitted parameters of a kernel, and how well the data fix them."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from scipy.special import stdtrit

from verify.measure.fit.kernel import CONFIDENCE, without
from verify.measure.fit.layout import Array
from verify.measure.fit.noise import Spread
from verify.measure.fit.rival.search import LIMIT, Family, Solution
from verify.measure.fit.rival.values import Undefined

_STEP = 1e-4
_WIDEST = np.log(10)


@dataclass(frozen=True)
class Parameter:
    """`interval` is None unless the data fix the value to within a factor of 100."""

    value: float
    interval: tuple[float, float] | None


def with_own_amplitude(family: Family, solution: Solution) -> Solution | None:
    """The same curve at amplitude 1, if some parameters scale it, as a does in a*exp(-x)."""
    shape, values = family.shape(solution.place), family.values(solution.place)
    if not solution.amplitude:
        return None

    def scaled(chosen: tuple[int, ...], factor: float) -> Array | None:
        place = family.place(np.where(np.isin(range(len(values)), chosen), factor, 1) * values)
        with suppress(Undefined):
            if np.abs(family.shape(place) - factor * shape).max() < 1e-9 * factor * np.ptp(shape):
                return place
        return None

    for size in range(1, len(values) + 1):
        for chosen in combinations(range(len(values)), size):
            place = scaled(chosen, solution.amplitude)
            if place is not None and scaled(chosen, 0.7) is not None:
                return replace(solution, place=place, amplitude=1.0)
    return None


def parameters(
    family: Family, solution: Solution, spread: Spread
) -> tuple[dict[str, Parameter], float]:
    """Each parameter with its interval, from the curve's slope in it, and then the amplitude."""
    at_limit = np.abs(solution.place) > LIMIT - 0.01
    own = with_own_amplitude(family, solution)
    solution = own or solution
    curve = solution.amplitude * family.shape(solution.place)
    slopes = {}
    for i, step in enumerate(_STEP * np.eye(len(family.names))):
        with suppress(Undefined):  # it lies on the edge of the assumptions
            above, below = (family.shape(solution.place + sign * step) for sign in (1, -1))
            slopes[i] = solution.amplitude * (above - below) / (2 * _STEP)
    floor = 1e-5 * np.linalg.norm(curve)
    slopes = {i: slope for i, slope in slopes.items() if np.linalg.norm(slope) > floor}
    fixed = [np.ones_like(curve)] if own else [np.ones_like(curve), curve]

    def interval(i: int) -> tuple[float, float] | None:
        if i not in slopes or at_limit[i]:
            return None
        direction = without(slopes[i], *fixed, *(slopes[j] for j in slopes if j != i))
        if np.linalg.norm(direction) <= floor:
            return None
        deviation, freedom = spread(direction)
        reach = stdtrit(freedom, (1 + CONFIDENCE) / 2) * deviation / (direction @ direction)
        if not reach < _WIDEST:
            return None
        low, high = (float(family.values(solution.place + end)[i]) for end in (-reach, reach))
        return low, high

    values = family.values(solution.place)
    found = {name: Parameter(float(values[i]), interval(i)) for i, name in enumerate(family.names)}
    return found, solution.amplitude
