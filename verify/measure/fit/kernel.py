"""Fit the exponential kernel to a Gram matrix, and put an interval on its range."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.optimize import brentq, minimize_scalar
from scipy.special import stdtrit

from verify.measure.fit import model
from verify.measure.fit.layout import Array, Layout
from verify.measure.fit.noise import Noise
from verify.measure.fit.statistics import centre, pair_deviations

CONFIDENCE = 0.95
# Outside this range of sigma the kernel's shape no longer changes measurably.
_SHORTEST_IN_STEPS = 0.15
_LONGEST_IN_LATTICES = 20
_GRID_POINTS = 25
_LOG_STEP = 0.01


def without(vector: Array, *columns: Array) -> Array:
    """The residual of `vector` after least squares on the columns."""
    design = np.column_stack([column / (np.linalg.norm(column) or 1) for column in columns])
    return vector - design @ np.linalg.lstsq(design, vector)[0]


def _log_grid(layout: Layout) -> Array:
    ends = np.log([_SHORTEST_IN_STEPS, _LONGEST_IN_LATTICES * layout.size])
    return np.linspace(ends[0], ends[1], _GRID_POINTS)


@dataclass(frozen=True, eq=False)
class KernelFit:
    """The best `amplitude * kernel + offset` for the off-diagonal entries of `gram`.

    `sigma_steps` is in lattice steps, and `sigma` in the paper's units, in which the lattice
    spans [-1, 1]. They mean little unless `identified`. `r2` is the share of the off-diagonal
    variance that the curve explains; without an offset it can be negative.
    """

    gram: Array
    layout: Layout
    centred: bool
    has_offset: bool
    sigma_steps: float
    amplitude: float
    offset: float
    r2: float

    @property
    def sigma(self) -> float:
        return 2 * self.sigma_steps / self.layout.size

    @property
    def has_minimum(self) -> bool:
        """Whether the error has a minimum in sigma, rather than falling all the way to a limit."""
        grid = _log_grid(self.layout)
        inside = grid[0] + _LOG_STEP < np.log(self.sigma_steps) < grid[-1] - _LOG_STEP
        return self.amplitude > 0 and bool(inside)

    @cached_property
    def shape(self) -> Array:
        """The fitted kernel's matrix at unit amplitude."""
        return model.kernel_matrix(self.layout, self.sigma_steps, self.centred)

    @property
    def fitted(self) -> Array:
        """The fitted matrix. Its diagonal was not fitted."""
        return self.amplitude * self.shape + self.offset

    def shape_and_slope(self, log_sigma: float) -> tuple[Array, Array]:
        """The kernel at each pair, and the direction in which it changes with sigma."""
        below, here, above = (
            model.kernel_matrix(self.layout, np.exp(log_sigma + shift), self.centred)
            for shift in (-_LOG_STEP, 0, _LOG_STEP)
        )
        return here[self.layout.pairs], (above - below)[self.layout.pairs]

    @cached_property
    def interval_steps(self) -> tuple[float, float]:
        """The 95% interval in lattice steps, with 0 or inf at an end that the data leave open.

        It holds every sigma around the best one that a score test does not reject.
        """
        if self.amplitude == 0:
            return 0.0, np.inf
        entries = self.gram[self.layout.pairs]
        constant = [np.ones_like(entries)] if self.has_offset else []
        residual = entries - self.fitted[self.layout.pairs]
        noise = Noise.estimate(residual, self.shape, self.layout, 2 + self.has_offset)

        def rejection(log_sigma: float) -> float:
            shape, slope = self.shape_and_slope(log_sigma)
            direction = without(slope, shape, *constant)
            deviation, freedom = noise.spread(direction)
            return abs(direction @ entries) - deviation * stdtrit(freedom, (1 + CONFIDENCE) / 2)

        grid, best = _log_grid(self.layout), np.log(self.sigma_steps)
        low = first_rejected(rejection, best, grid[grid < best - _LOG_STEP][::-1], -np.inf)
        high = first_rejected(rejection, best, grid[grid > best + _LOG_STEP], np.inf)
        return float(np.exp(low)), float(np.exp(high))

    @property
    def interval(self) -> tuple[float, float]:
        """The same interval in the paper's units."""
        low, high = self.interval_steps
        return 2 * low / self.layout.size, 2 * high / self.layout.size

    @property
    def identified(self) -> bool:
        """Whether the data bound sigma from both sides."""
        low, high = self.interval_steps
        return low > 0 and high < np.inf

    def as_json(self) -> dict[str, Any]:
        def ends(interval: tuple[float, float]) -> list[float | None]:
            return [end if 0 < end < np.inf else None for end in interval]

        return {
            "identified": self.identified,
            "sigma": self.sigma,
            "interval": ends(self.interval),
            "sigma_steps": self.sigma_steps,
            "interval_steps": ends(self.interval_steps),
            "amplitude": self.amplitude,
            "offset": self.offset,
            "r2": self.r2,
        }


def first_rejected(
    rejection: Callable[[float], float], start: float, path: Array, never: float
) -> float:
    if len(path) and rejection(start) >= 0:  # no noise at all, or the best value is at a limit
        return start
    for point in path:
        if rejection(point) > 0:
            return float(brentq(rejection, start, point, xtol=1e-4))
        start = point
    return never


def fit_kernel(
    gram: Array, layout: Layout, *, offset: bool = True, centred: bool = True
) -> KernelFit:
    """Fit the theory's kernel to the off-diagonal entries by least squares, with amplitude >= 0.

    With `centred`, both the data and the kernel are centred, as for embeddings. The offset then
    stands for variance that each item has to itself, which centring spreads over every entry.
    Pass `centred=False` for a raw block of M*, where the offset is a constant in the kernel.
    """
    gram = np.asarray(gram, dtype=float)
    gram = centre(gram) if centred else gram
    entries, deviations = gram[layout.pairs], pair_deviations(gram, layout)
    target = deviations if offset else entries

    def solve(log_sigma: float) -> tuple[float, float, float]:
        shape = model.kernel_matrix(layout, np.exp(log_sigma), centred)[layout.pairs]
        mean = shape.mean() if offset else 0.0
        shape = shape - mean
        amplitude = max(float(shape @ target / (shape @ shape or 1)), 0.0)
        constant = float(entries.mean() - amplitude * mean) if offset else 0.0
        return float(np.sum((target - amplitude * shape) ** 2)), amplitude, constant

    grid = _log_grid(layout)
    nearest = int(np.argmin([solve(point)[0] for point in grid]))
    bounds = grid[max(nearest - 1, 0)], grid[min(nearest + 1, len(grid) - 1)]
    best = minimize_scalar(lambda x: solve(x)[0], bounds=bounds, options={"xatol": 1e-8}).x
    error, amplitude, constant = solve(best)
    r2 = 1 - error / float(deviations @ deviations) if deviations.any() else 0.0
    return KernelFit(gram, layout, centred, offset, float(np.exp(best)), amplitude, constant, r2)
