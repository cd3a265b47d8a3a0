"""Exact arithmetic on matrices of long binary fractions, with the products done by BLAS.

A matrix is a stack of integer matrices, its limbs, which are its digits in base 2^22. The
limbs are so short that a float64 product of two of them involves no rounding.
"""

from __future__ import annotations

from collections.abc import Sequence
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

# Once glibc has freed a large block it reuses smaller ones, instead of mapping fresh pages for
# every temporary. That saves a fifth of the time, and this block is never touched.
np.empty(30 << 20, np.uint8)


@dataclass(frozen=True, eq=False)
class LimbMatrix:
    """The matrix Σ limbs[i]·BASE^(low + i). Every digit lies in [-HALF, HALF)."""

    limbs: Integers
    low: int

    @staticmethod
    def from_integers(entries: Sequence[int], positions: NDArray[np.intp], low: int) -> LimbMatrix:
        """The matrix whose (i, j) entry is entries[positions[i, j]]·BASE^low."""
        count = (max(max(entries), -min(entries)).bit_length() + 1) // WIDTH + 1
        offset, size = _offset(count), count * WIDTH // 8 + 4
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

    @staticmethod
    def side_by_side(parts: Sequence[LimbMatrix]) -> LimbMatrix:
        """The matrix made of the columns of all the parts."""
        low, top = min(part.low for part in parts), max(part.top for part in parts)
        edges = np.cumsum([0] + [part.limbs.shape[2] for part in parts])
        limbs = np.zeros((top - low, parts[0].shape[0], edges[-1]), np.int64)
        for part, start, stop in zip(parts, edges, edges[1:], strict=False):
            limbs[part.low - low : part.top - low, :, start:stop] = part.limbs
        return LimbMatrix(limbs, low)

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
        words = np.zeros((count * WIDTH // 32 + 2, rows * columns), np.int64)
        for i, digits in enumerate(self.limbs.reshape(count, -1) + HALF):
            word, bit = divmod(WIDTH * i, 32)
            digits <<= bit
            words[word] |= digits & 0xFFFFFFFF
            words[word + 1] |= digits >> 32
        fields = words[::-1].T.astype(">u4", order="C").view(f"V{4 * len(words)}").ravel()
        offset = _offset(count)
        entries = [entry - offset for entry in map(int.from_bytes, fields.tolist())]
        with ctx.workprec(WIDTH * (count + 1)):
            integers = arb_mat(fmpz_mat(rows, columns, entries))
            return integers * power_of_two(WIDTH * self.low)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.limbs.shape[1:]

    @property
    def top(self) -> int:
        """Every entry is smaller than BASE^top."""
        return self.low + len(self.limbs)

    @property
    def magnitude(self) -> int:
        """Every entry is smaller than 2^magnitude: the lower limbs add less than one unit."""
        return WIDTH * (self.top - 1) + int(np.abs(self.limbs[-1]).max()).bit_length()

    def ascending(self) -> NDArray[np.intp]:
        """The indices that sort the first row. Digits compare as the numbers do."""
        return np.lexsort(self.limbs[:, 0])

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
        _check_length(self, other)
        sums = np.zeros((len(self.limbs) + len(other.limbs) + 1, *self.limbs.shape[1:]), np.int64)
        for i, limb in enumerate(other.limbs):
            sums[i : i + len(self.limbs)] += self.limbs * limb
        return _carried(sums, self.low + other.low)

    def times(self, other: LimbMatrix, low: int | None = None) -> LimbMatrix:
        """The exact matrix product. With `low`, it is only about right, to BASE^low."""
        return _product(self, other, low)

    def gram(self, low: int | None = None) -> LimbMatrix:
        """The transpose times self, at half the cost of `times`."""
        transpose = LimbMatrix(self.limbs.transpose(0, 2, 1), self.low)
        return _product(transpose, self, low, mirrored=True)

    def _combine(self, other: LimbMatrix, operation: np.ufunc) -> LimbMatrix:
        low, top = min(self.low, other.low), max(self.top, other.top)
        sums = np.zeros((top - low + 1, *self.limbs.shape[1:]), np.int64)
        sums[self.low - low : self.top - low] = self.limbs
        part = sums[other.low - low : other.top - low]
        operation(part, other.limbs, out=part)
        return _carried(sums, low)


def power_of_two(exponent: int) -> arb:
    return arb((1, exponent))


def _offset(count: int) -> int:
    """HALF in every digit. With it added, the digits are plain bit fields."""
    return sum(HALF << WIDTH * i for i in range(count))


def _product(
    left: LimbMatrix, right: LimbMatrix, low: int | None, mirrored: bool = False
) -> LimbMatrix:
    """Long multiplication: exact, or to about BASE^low. `mirrored` says that left is rightᵀ."""
    _check_length(left, right)
    (left_count, rows, inner), (right_count, _, columns) = left.limbs.shape, right.limbs.shape
    # With the left limbs in a row and the right ones in a reversed column, the pairs that share
    # a place are neighbours, and one BLAS call adds as many of them as stay exact.
    row = left.limbs.transpose(1, 0, 2).astype(np.float64, order="C").reshape(rows, -1)
    column = right.limbs[::-1].astype(np.float64, order="C").reshape(-1, columns)
    batch = MAX_ROWS // inner

    def add_pairs(total: Integers, place: int, first: int, end: int) -> None:
        """Add left[i] @ right[place − i] for first ≤ i < end."""
        offset = (right_count - 1 - place) * inner
        for i in range(first, end, batch):
            start, stop = i * inner, min(i + batch, end) * inner
            total += (row[:, start:stop] @ column[start + offset : stop + offset]).astype(np.int64)

    skipped = 0 if low is None else max(low - 1 - left.low - right.low, 0)
    # The product is under MAX_ROWS·BASE^(left.top + right.top), so one more limb holds it.
    sums = np.zeros((max(left_count + right_count + 1 - skipped, 1), rows, columns), np.int64)
    for place in range(skipped, left_count + right_count - 1):
        total, first = sums[place - skipped], max(place + 1 - right_count, 0)
        if mirrored:  # the pairs (i, j) and (j, i) are transposes
            add_pairs(total, place, first, (place + 1) // 2)
            total += total.T
            add_pairs(total, place, (place + 1) // 2, place // 2 + 1)
        else:
            add_pairs(total, place, first, min(place + 1, left_count))
    product = _carried(sums, left.low + right.low + skipped)
    return product if low is None else product.rounded(low)


def _check_length(left: LimbMatrix, right: LimbMatrix) -> None:
    if left.limbs.shape[2] > MAX_ROWS or min(len(left.limbs), len(right.limbs)) > MAX_LIMBS:
        raise OverflowError("the product is too long to be exact")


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
