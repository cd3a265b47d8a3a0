"""The fitted parameters of a kernel, and how well the data fix them."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

import numpy as np
from scipy.optimize import least_squares
from scipy.special import stdtrit

from verify.measure.fit.kernel import CONFIDENCE, first_rejected, without
from verify.measure.fit.layout import Array
from verify.measure.fit.noise import Spread
from verify.measure.fit.rival.search import LIMIT, Family, Solution
from verify.measure.fit.rival.values import Undefined

_STEP = 1e-4
_WIDEST = np.log(100)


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
    family: Family, solution: Solution, entries: Array, spread: Spread
) -> tuple[dict[str, Parameter], float]:
    """Each parameter with its interval, and then the amplitude."""
    at_limit = np.abs(solution.place) > LIMIT - 0.01
    own = with_own_amplitude(family, solution)
    solution = own or solution
    test = _ScoreTest(family, entries - entries.mean(), spread, free_amplitude=own is None)
    values = family.values(solution.place)
    found = {
        name: Parameter(float(values[i]), None if at_limit[i] else test.interval(solution.place, i))
        for i, name in enumerate(family.names)
    }
    return found, solution.amplitude


@dataclass(frozen=True, eq=False)
class _ScoreTest:
    """The test behind sigma's interval, with the other parameters fitted anew at each value."""

    family: Family
    target: Array
    spread: Spread
    free_amplitude: bool

    def interval(self, best: Array, i: int) -> tuple[float, float] | None:
        place = best

        def moved(value: float) -> Array:
            return np.where(np.arange(len(best)) == i, value, place)

        @cache
        def rejection(value: float) -> float:
            nonlocal place
            place = self._refitted(moved(value), i)
            return self._rejection(place, i)

        ends = []
        try:
            for side in (-1, 1):
                place, path = best, best[i] + side * _WIDEST * np.linspace(0, 1, 11)[1:] ** 2
                ends.append(first_rejected(rejection, best[i], path, side * np.inf))
        except Undefined:  # it reaches the edge of the assumptions
            return None
        if ends[1] - ends[0] > _WIDEST:
            return None
        low, high = (float(self.family.values(moved(end))[i]) for end in ends)
        return low, high

    def _shape(self, place: Array) -> Array:
        shape = self.family.shape(place)
        return shape - shape.mean()

    def _amplitude(self, shape: Array) -> float:
        best = max(float(shape @ self.target / (shape @ shape or 1)), 0.0)
        return best if self.free_amplitude else 1.0

    def _refitted(self, place: Array, i: int) -> Array:
        scale = np.linalg.norm(self.target) or 1

        def residual(others: Array) -> Array:
            try:
                shape = self._shape(np.insert(others, i, place[i]))
            except Undefined:
                return 2 * self.target / scale
            return (self.target - self._amplitude(shape) * shape) / scale

        if len(others := np.delete(place, i)):
            bounds = others - LIMIT, others + LIMIT
            others = least_squares(residual, others, bounds=bounds, max_nfev=30).x
        return np.insert(others, i, place[i])

    def _rejection(self, place: Array, i: int) -> float:
        """Above 0 if the data reject this value."""
        shape, slopes = self._shape(place), dict[int, Array]()
        floor = 1e-5 * np.linalg.norm(shape)  # a smaller slope is rounding
        for j, step in enumerate(_STEP * np.eye(len(place))):
            with suppress(Undefined):
                slope = (self._shape(place + step) - self._shape(place - step)) / (2 * _STEP)
                slopes |= {j: slope} if np.linalg.norm(slope) > floor else {}
        if i not in slopes:
            return -1.0
        others = [slope for j, slope in slopes.items() if j != i] + [shape] * self.free_amplitude
        direction = without(slopes[i], np.ones_like(shape), *others)
        if np.linalg.norm(direction) <= floor:
            return -1.0
        direction /= np.linalg.norm(direction)
        deviation, freedom = self.spread(direction)
        score = direction @ (self.target - self._amplitude(shape) * shape)
        return float(abs(score) - deviation * stdtrit(freedom, (1 + CONFIDENCE) / 2))
