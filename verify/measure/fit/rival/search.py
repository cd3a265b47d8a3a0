"""Least squares for a kernel's parameters, on chosen entries of a centred Gram matrix."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares, minimize

from theory.derive.kernel import Kernel
from theory.errors import InputError
from verify.measure.fit.layout import Array, Indices, Layout
from verify.measure.fit.rival.values import Undefined, kernel_function

LIMIT = np.log(1e4)  # a positive parameter is sought from 1e-4 to 1e4
_MOST_SEPARATIONS = 2048
_STARTS_A_PARAMETER, _DESCENTS = 100, 4


@dataclass(frozen=True, eq=False)
class Solution:
    """`place` is the parameters on the scale of the search. `curve` has a value for each pair."""

    place: Array
    amplitude: float
    offset: float
    curve: Array


class Family:
    """A kernel's centred matrix at some pairs of items, as its parameters vary."""

    def __init__(self, kernel: Kernel, layout: Layout, pairs: tuple[Indices, Indices]) -> None:
        if whole := [a.name for a in kernel.parameters if a.is_integer]:
            raise InputError(
                f"the integer {whole[0]} cannot be fitted: write its value in the kernel"
            )
        self.names = [parameter.name for parameter in kernel.parameters]
        bounds = [claim for claim in kernel.assumptions if hasattr(claim, "gts")]
        positive = {claim.gts for claim in bounds if claim.lts.is_nonnegative}
        self.positive = np.array([a in positive for a in kernel.parameters], dtype=bool)
        self.pairs = pairs
        self._function = kernel_function(kernel, layout.periodic)
        steps, self._which = layout.distinct_separations
        if len(steps) > _MOST_SEPARATIONS:  # uneven positions are rounded to a fine grid
            spacing = steps[-1] / (_MOST_SEPARATIONS - 1)
            self._which = np.rint(layout.separations / spacing).astype(np.intp)
            steps = spacing * np.arange(_MOST_SEPARATIONS)
        self._separations = 2 * steps / layout.size
        counts = [np.bincount(row, minlength=len(steps)) for row in self._which]
        self._row_weights = np.array(counts) / len(layout)

    def values(self, place: Array) -> Array:
        """The parameters at a place of the search, which is logarithmic far from 0."""
        return np.where(self.positive, np.exp(place), np.sinh(place))

    def place(self, values: Array) -> Array:
        return np.where(self.positive, np.log(np.abs(values) + 1e-300), np.arcsinh(values))

    def shape(self, place: Array, pairs: tuple[Indices, Indices] | None = None) -> Array:
        """The centred kernel at each pair. Raises Undefined."""
        rows, columns = pairs or self.pairs
        point = dict(zip(self.names, self.values(place), strict=True))
        kernel = self._function(self._separations, point)
        if np.ptp(kernel) < 1e-9 * np.abs(kernel).max():  # only rounding would be fitted
            return np.zeros(len(rows))
        means = self._row_weights @ kernel
        return kernel[self._which[rows, columns]] - means[rows] - means[columns] + means.mean()

    @cached_property
    def _starts(self) -> list[tuple[Array, Array]]:
        """Places where the kernel is defined, with its shape there. They ignore the data."""
        size, wanted = len(self.names), _STARTS_A_PARAMETER * len(self.names) or 1
        random = np.random.default_rng(0)
        starts: list[tuple[Array, Array]] = []
        causes: Counter[str] = Counter()
        for attempt in range(20 * wanted):
            spread = 1.5 if attempt % 4 else 4.0
            place = random.normal(0, spread, size).clip(-0.99 * LIMIT, 0.99 * LIMIT)
            try:
                starts.append((place, self.shape(place)))
            except Undefined as cause:
                causes[str(cause)] += 1
            if len(starts) == wanted:
                break
        if not starts:
            raise InputError(
                min(causes, key=lambda cause: ("assumptions" in cause, -causes[cause]))
            )
        return starts

    def fit(self, entries: Array, used: NDArray[np.bool_]) -> Solution:
        """The best `amplitude * shape + offset` for the entries that the mask `used` picks."""
        target = entries[used] - entries[used].mean()
        scale, blocked = np.linalg.norm(target) or 1, False

        def amplitude(shape: Array) -> float:
            shape = shape[used] - shape[used].mean()
            return max(float(shape @ target / (shape @ shape or 1)), 0.0)

        def misfit(shape: Array) -> Array:
            return (target - amplitude(shape) * (shape[used] - shape[used].mean())) / scale

        def residual(place: Array) -> Array:
            try:
                return misfit(self.shape(place))
            except Undefined:
                nonlocal blocked
                blocked = True
                return np.full(len(target), 2 / len(target) ** 0.5)  # worse than any curve

        def error(place: Array) -> float:
            return float(np.sum(residual(place) ** 2))

        ranked = sorted(self._starts, key=lambda start: np.sum(misfit(start[1]) ** 2))
        best = ranked[0][0]
        if self.names:
            ends = [
                least_squares(residual, place, bounds=(-LIMIT, LIMIT), max_nfev=60, gtol=1e-12).x
                for place, _ in ranked[: _DESCENTS * len(self.names)]
            ]
            # A lattice cannot tell a fast wave from a slow one, so a tie goes to modest values.
            least = min(map(error, ends))
            best = min((end for end in ends if error(end) <= least + 1e-9), key=np.linalg.norm)
            if blocked:  # a descent by gradients stalls at the edge of the assumptions
                bounds = [(-LIMIT, LIMIT)] * len(best)
                best = minimize(error, best, method="Nelder-Mead", bounds=bounds).x
        shape = self.shape(best)
        height = amplitude(shape)
        offset = float(np.mean(entries[used] - height * shape[used]))
        return Solution(best, height, offset, height * shape + offset)
