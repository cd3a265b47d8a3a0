"""The arithmetic of `limbs` on Python's integers, which is faster for a matrix of few rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from flint import arb_mat, ctx, fmpz_mat
from numpy.typing import NDArray

from verify.oracle.limbs import WIDTH, Floats, LimbMatrix, power_of_two

FEW_ROWS = 10  # measured: above it, BLAS makes up for the cost of carrying limbs
_FLOAT_LIMBS = 4  # hold the 53 bits of a float64, wherever they start
_whole = np.frompyfunc(int, 1, 1)


@dataclass(eq=False)
class IntegerMatrix:
    """The matrix integers·BASE^low. Each method is described at its namesake in LimbMatrix."""

    integers: NDArray[Any]
    low: int

    @staticmethod
    def from_integers(
        entries: Sequence[int], positions: NDArray[np.intp], low: int
    ) -> IntegerMatrix:
        return IntegerMatrix(np.array(entries, object)[positions], low)

    @staticmethod
    def from_floats(array: Floats, scale: int = 0) -> IntegerMatrix:
        low = -(-int(np.frexp(np.abs(array).max())[1]) // WIDTH) - _FLOAT_LIMBS
        return IntegerMatrix(np.asarray(_whole(np.ldexp(array, -WIDTH * low))), scale + low)

    @staticmethod
    def identity(rows: int) -> IntegerMatrix:
        return IntegerMatrix(np.eye(rows, dtype=object), 0)

    @staticmethod
    def side_by_side(parts: Sequence[IntegerMatrix]) -> IntegerMatrix:
        low = min(part.low for part in parts)
        return IntegerMatrix(np.concatenate([part._at(low) for part in parts], axis=1), low)

    def to_floats(self, scale: int = 0) -> Floats:
        short = self.rounded(self.top - _FLOAT_LIMBS)
        return np.ldexp(short.integers.astype(np.float64), WIDTH * (short.low - scale))

    def to_balls(self) -> arb_mat:
        with ctx.workprec(WIDTH * (self.top - self.low + 1)):
            integers = fmpz_mat(self.shape[0], self.shape[1], list(self.integers.flat))
            return arb_mat(integers) * power_of_two(WIDTH * self.low)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.integers.shape

    @property
    def top(self) -> int:
        return self.magnitude // WIDTH + 1

    @cached_property
    def magnitude(self) -> int:
        return WIDTH * self.low + max(map(int.bit_length, self.integers.flat), default=0)

    def ascending(self) -> NDArray[np.intp]:
        return np.argsort(self.integers[0], kind="stable")

    def diagonal(self) -> IntegerMatrix:
        return IntegerMatrix(self.integers.diagonal()[None], self.low)

    def shifted(self, places: int) -> IntegerMatrix:
        return IntegerMatrix(self.integers, self.low + places)

    def rounded(self, low: int | None) -> IntegerMatrix:
        if low is None or low <= self.low:
            return self
        bits = WIDTH * (low - self.low)
        return IntegerMatrix(self.integers + (1 << bits - 1) >> bits, low)

    def __getitem__(self, index: tuple[Any, Any]) -> IntegerMatrix:
        return IntegerMatrix(self.integers[index], self.low)

    def __add__(self, other: IntegerMatrix) -> IntegerMatrix:
        low = min(self.low, other.low)
        return IntegerMatrix(self._at(low) + other._at(low), low)

    def __sub__(self, other: IntegerMatrix) -> IntegerMatrix:
        low = min(self.low, other.low)
        return IntegerMatrix(self._at(low) - other._at(low), low)

    def __mul__(self, other: IntegerMatrix) -> IntegerMatrix:
        return IntegerMatrix(self.integers * other.integers, self.low + other.low)

    def times(self, other: IntegerMatrix, low: int | None = None) -> IntegerMatrix:
        return IntegerMatrix(self.integers @ other.integers, self.low + other.low).rounded(low)

    def gram(self, low: int | None = None) -> IntegerMatrix:
        return IntegerMatrix(self.integers.T, self.low).times(self, low)

    def _at(self, low: int) -> NDArray[Any]:
        return self.integers << WIDTH * (self.low - low) if low < self.low else self.integers


Long = TypeVar("Long", LimbMatrix, IntegerMatrix)  # either kind, but one kind throughout
