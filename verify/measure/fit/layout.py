"""Where the items are supposed to lie: on a ring, along a line or in a plane."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theory.errors import InputError

Array = NDArray[np.float64]
Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Layout:
    """Positions (items x axes) in steps of a lattice that has `size` points an axis.

    `step` is the length of one step in the user's own coordinates, if any were given.
    """

    positions: Array
    size: int
    periodic: bool
    step: float | None = None

    @classmethod
    def lattice(cls, size: int, periodic: bool) -> Self:
        """`size` evenly spaced items."""
        return cls(np.arange(size, dtype=float)[:, None], size, periodic)

    @classmethod
    def at(cls, coordinates: ArrayLike, periodic: bool, period: float | None = None) -> Self:
        """Items at given positions. One step is the mean spacing along the longest axis."""
        points = np.asarray(coordinates, dtype=float)
        points = points[:, None] if points.ndim == 1 else points
        if points.ndim != 2 or points.shape[1] not in (1, 2):
            raise InputError(f"coordinates need one or two columns, but have shape {points.shape}")
        if not np.isfinite(points).all():
            item = np.argwhere(~np.isfinite(points))[0, 0] + 1
            raise InputError(f"the coordinates of item {item} are not finite")
        if len(np.unique(points, axis=0)) < 4:
            raise InputError("the coordinates must hold at least 4 different positions")
        points = points[:, np.ptp(points, axis=0) > 0]
        points = points - points.min(axis=0)
        distinct = len(np.unique(points, axis=0))
        if points.shape[1] == 2:
            if periodic:
                raise InputError("two-dimensional coordinates cannot form a circle: use --open")
            size = round(distinct**0.5)
            step = points.max() / (size - 1)
        else:
            size = distinct
            step = points.max() / (size - 1) if period is None else period / size
            if period is not None and not points.max() < period < np.inf:
                raise InputError(
                    f"the period, {period:g}, must exceed the coordinates' span, {points.max():g}"
                )
        return cls(points / step, size, periodic, float(step))

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def axes(self) -> int:
        return self.positions.shape[1]

    @property
    def boundary(self) -> str:
        return "periodic" if self.periodic else "open"

    @property
    def is_full_lattice(self) -> bool:
        """Whether the closed-form modes apply: every point of a 1-D lattice, in order."""
        return self.positions.shape == (self.size, 1) and np.allclose(
            self.positions[:, 0], np.arange(self.size)
        )

    def select(self, items: Indices) -> Self:
        """Keep these items where they are, so that a dropped one leaves a hole."""
        return replace(self, positions=self.positions[items])

    def closed(self) -> Self:
        """The same items with the two ends joined."""
        return replace(self, periodic=True)

    def cut(self, first: int) -> Self:
        """The ring opened into a line that starts at item `first`."""
        shifted = (self.positions - self.positions[first]) % self.size
        return replace(self, positions=shifted, periodic=False)

    @cached_property
    def separations(self) -> Array:
        """The distance between every two items in steps, the short way round on a ring."""
        distance = np.linalg.norm(self.positions[:, None] - self.positions[None], axis=-1)
        if self.periodic:
            distance = np.minimum(distance, self.size - distance)
        return distance.round(9)

    @cached_property
    def distinct_separations(self) -> tuple[Array, Indices]:
        """The values that `separations` takes, and which of them each entry is."""
        values, which = np.unique(self.separations, return_inverse=True)
        return values, which.reshape(len(self), len(self))

    @cached_property
    def pairs(self) -> NDArray[np.bool_]:
        """A mask that picks each pair of different items once."""
        return np.triu(np.ones((len(self), len(self)), dtype=bool), 1)

    @cached_property
    def groups(self) -> Indices:
        """For each pair, its class of separation.

        Uneven positions make nearly every separation unique, and one mean each would explain
        everything. They are pooled into about sqrt(pairs) classes of equal count.
        """
        apart = self.separations[self.pairs]
        values, group = np.unique(apart, return_inverse=True)
        if len(values) <= max(len(self), len(apart) // 8):
            return group
        edges = np.quantile(apart, np.linspace(0, 1, int(len(apart) ** 0.5) + 1)[1:-1])
        return np.unique(np.searchsorted(edges, apart), return_inverse=True)[1]
