"""Exact arithmetic on matrices of long binary fractions, with the products done by BLAS.

A matrix is a stack of integer matrices, its limbs, which are its digits in base 2^22. The
limbs are so short that a float64 product of two of them involves no rounding.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from flint import arb, arb_mat, ctx, fmpz_mat
from numpy.typing import NDArray

WIDTH = 22
BASE = 1 << WIDTH
HALF = BASE // 2
MAX_ROWS = 2**53 // HALF**2  # so many products of two digits still add exactly in float64
MAX_LIMBS = 2**62 // 2**53  # and so many of those sums in int64, with room for a carry

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class LimbMatrix:
    """The matrix Σ limbs[i]·BASE^(low + i). Every digit lies in [-HALF, HALF)."""

    limbs: Integers
    low: int

    @staticmethod
    def from_integers(entries: Sequence[int], positions: NDArray[np.intp], low: int) -> LimbMatrix:
        """The matrix whose (i, j) entry is entries[positions[i, j]]·BASE^low."""
        count = (max(max(entries), -min(entries)).bit_length() + 1) // WIDTH + 1
        # With HALF added to every digit, the digits are plain bit fields.
        offset = sum(HALF << WIDTH * i for i in range(count))
        size = count * WIDTH // 8 + 4
        data = b"".join([(entry + offset).to_bytes(size, "little") for entry in entries])
        limbs = np.empty((count, len(entries)), np.int64)
        for i in range(count):
            byte, bit = divmod(WIDTH * i, 8)
            limbs[i] = np.ndarray(len(entries), "<u4", data, byte, (size,)) >> bit & BASE - 1
        return _trimmed(np.take(limbs - HALF, positions, axis=1), low)

    @staticmethod
    def from_floats(array: Floats, scale: int = 0) -> LimbMatrix:
        """About array·BASE^scale, to 53 bits of the largest entry."""
        top = -(-int(np.frexp(np.abs(array).max())[1]) // WIDTH)
        count = 4
        sums = np.zeros((count + 1, *array.shape), np.int64)
        rest = np.ldexp(array, -WIDTH * top)
        for i in reversed(range(count)):
            rest *= BASE
            sums[i] = digit = np.rint(rest)
            rest -= digit
        return _carried(sums, scale + top - count)

    @staticmethod
    def identity(rows: int) -> LimbMatrix:
        return LimbMatrix(np.eye(rows, dtype=np.int64)[None], 0)

    def to_floats(self, scale: int = 0) -> Floats:
        """About self/BASE^scale, to 53 bits of the largest entry."""
        total = np.zeros(self.limbs.shape[1:])
        for limb in self.limbs[-4:]:
            total /= BASE
            total += limb
        return np.ldexp(total, WIDTH * (self.top - 1 - scale))

    def to_balls(self) -> arb_mat:
        """The same matrix, exactly."""
        count, rows, columns = self.limbs.shape
        total = fmpz_mat(rows, columns)
        for i in reversed(range(0, count, 2)):
            pair = self.limbs[i] + (self.limbs[i + 1] << WIDTH if i + 1 < count else 0)
            total = total * BASE**2 + fmpz_mat(rows, columns, pair.ravel().tolist())
        with ctx.workprec(WIDTH * (count + 1)):
            return arb_mat(total) * power_of_two(WIDTH * self.low)

    @property
    def rows(self) -> int:
        return self.limbs.shape[1]

    @property
    def top(self) -> int:
        """Every entry is smaller than BASE^top."""
        return self.low + len(self.limbs)

    @property
    def magnitude(self) -> int:
        """Every entry is smaller than 2^magnitude: the lower limbs add less than one unit."""
        return WIDTH * (self.top - 1) + int(np.abs(self.limbs[-1]).max()).bit_length()

    @property
    def T(self) -> LimbMatrix:
        return LimbMatrix(self.limbs.transpose(0, 2, 1), self.low)

    def diagonal(self) -> LimbMatrix:
        """The diagonal, as one row."""
        return _trimmed(self.limbs.diagonal(axis1=1, axis2=2)[:, None], self.low)

    def shifted(self, places: int) -> LimbMatrix:
        """self·BASE^places."""
        return LimbMatrix(self.limbs, self.low + places)

    def rounded(self, low: int) -> LimbMatrix:
        """Without the limbs below BASE^low."""
        if low >= self.top:
            return LimbMatrix(np.zeros_like(self.limbs[:1]), low)
        return self if low <= self.low else LimbMatrix(self.limbs[low - self.low :], low)

    def __getitem__(self, index: tuple[Any, Any]) -> LimbMatrix:
        return _trimmed(self.limbs[:, index[0], index[1]], self.low)

    def __add__(self, other: LimbMatrix) -> LimbMatrix:
        return self._combine(other, np.add)

    def __sub__(self, other: LimbMatrix) -> LimbMatrix:
        return self._combine(other, np.subtract)

    def __mul__(self, other: LimbMatrix) -> LimbMatrix:
        """The exact entrywise product; a row or a single entry on the right is broadcast."""
        return _convolve(self, other, np.multiply, self.low + other.low, self.limbs.shape[2])

    def __matmul__(self, other: LimbMatrix) -> LimbMatrix:
        """The exact matrix product."""
        return _convolve(self, other, np.matmul, self.low + other.low, other.limbs.shape[2])

    def times(self, other: LimbMatrix, low: int) -> LimbMatrix:
        """The matrix product to about BASE^low, at half the cost. It has no error bound."""
        return _convolve(self, other, np.matmul, low - 1, other.limbs.shape[2]).rounded(low)

    def _combine(self, other: LimbMatrix, operation: np.ufunc) -> LimbMatrix:
        low, top = min(self.low, other.low), max(self.top, other.top)
        sums = np.zeros((top - low + 1, *self.limbs.shape[1:]), np.int64)
        sums[self.low - low : self.top - low] = self.limbs
        part = sums[other.low - low : other.top - low]
        operation(part, other.limbs, out=part)
        return _carried(sums, low)


def side_by_side(parts: Sequence[LimbMatrix]) -> LimbMatrix:
    """The matrix made of the columns of all the parts."""
    low, top = min(part.low for part in parts), max(part.top for part in parts)
    edges = np.cumsum([0] + [part.limbs.shape[2] for part in parts])
    limbs = np.zeros((top - low, parts[0].rows, edges[-1]), np.int64)
    for part, start, stop in zip(parts, edges, edges[1:], strict=False):
        limbs[part.low - low : part.top - low, :, start:stop] = part.limbs
    return LimbMatrix(limbs, low)


def power_of_two(exponent: int) -> arb:
    return arb((1, exponent))


def _convolve(
    left: LimbMatrix, right: LimbMatrix, multiply: Callable[..., Floats], low: int, columns: int
) -> LimbMatrix:
    """Long multiplication, leaving out the pairs of limbs whose place is below BASE^low."""
    if left.limbs.shape[2] > MAX_ROWS or min(len(left.limbs), len(right.limbs)) > MAX_LIMBS:
        raise OverflowError("the product is too long to be exact")
    low = max(low, left.low + right.low)
    # The product is under MAX_ROWS·BASE^(left.top + right.top), so one more limb holds it.
    sums = np.zeros((max(left.top + right.top + 1 - low, 1), left.rows, columns), np.int64)
    factors = right.limbs.astype(np.float64)
    for i, limb in enumerate(left.limbs.astype(np.float64)):
        place = left.low + i + right.low - low
        first = max(-place, 0)
        if first < len(factors):
            products = multiply(limb, factors[first:])
            sums[place + first : place + len(factors)] += products.astype(np.int64)
    return _carried(sums, low)


def _carried(sums: Integers, low: int) -> LimbMatrix:
    """Turn column sums into digits, in place. The caller leaves room for the last carry."""
    sums += HALF
    for lower, upper in zip(sums, sums[1:], strict=False):
        upper += lower >> WIDTH
    sums &= BASE - 1
    sums -= HALF
    return _trimmed(sums, low)


def _trimmed(limbs: Integers, low: int) -> LimbMatrix:
    count = len(limbs)
    while count > 1 and not np.count_nonzero(limbs[count - 1]):
        count -= 1
    return LimbMatrix(limbs[:count], low)
