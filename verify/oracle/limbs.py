"""Exact arithmetic on matrices of long binary fractions, with the products done by BLAS.

A matrix is a stack of whole-numbered float64 matrices, its limbs. They are its digits in base
β = 2^width, so it is Σ limbs[i]·β^-(i + 1). The digits are so short that nothing is rounded.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Limbs = NDArray[np.float64]  # the first axis is the place, and the leading digit comes first

FEW_ROWS = 20  # measured: up to here, one BLAS call padded with zeros beats a call for each place
PANEL = 16  # columns: narrower products would be all overhead

# Once glibc has freed a large block it reuses smaller ones, instead of mapping fresh pages for
# every temporary. This block is never touched.
np.empty(30 << 20, np.uint8)


@lru_cache(maxsize=256)
def layout(rows: int, bits: int) -> tuple[int, int]:
    """The width and the number of the limbs that keep `residuals` good to about 2^-bits."""
    for depth in count(2):
        width = widest(rows, depth)
        if width * depth >= bits + math.log2(rows * depth / 8):
            break
    return width, depth


def widest(rows: int, depth: int) -> int:
    """The largest width at which the sums of `residuals` stay under 2^53, so are exact."""
    return (((31 << 50) // ((rows + 1) * (depth + 2))).bit_length() - 1) // 2


def largest_digit(width: int) -> int:
    """What `widest` allows for: half the base, and room for a late carry."""
    return 257 << width - 9


@cache
def units(width: int, count: int) -> Floats:
    """β^-1 to β^-count."""
    return np.ldexp(1.0, -width * np.arange(1, count + 1))


def identity(rows: int, width: int, depth: int) -> Limbs:
    limbs = np.zeros((depth, rows, rows))
    diagonal(limbs)[0] = 1 << width
    return limbs


def diagonal(limbs: Limbs) -> Limbs:
    """A view of the diagonal that can be written to."""
    return limbs.reshape(len(limbs), -1, copy=False)[:, :: limbs.shape[1] + 1]


def carried(limbs: Limbs, width: int) -> Limbs:
    """The same numbers, with every digit but the first within half the base."""
    half, shift = 1 << width - 1, np.array(width)  # NumPy would convert an int at every shift
    sums = limbs.astype(np.int64)
    tail = sums[1:]
    tail += half
    for lower, upper in pairwise(sums[::-1]):
        upper += lower >> shift
    tail &= 2 * half - 1
    tail -= half
    return sums.astype(np.float64)


def magnitude(limbs: Limbs, width: int) -> tuple[int, int]:
    """m and e such that every entry of a carried matrix is smaller than m·2^e."""
    sizes = np.abs(limbs).reshape(len(limbs), -1).max(axis=1).tolist()
    for place, size in enumerate(sizes, 1):
        if size:
            return int(size) + 1, -width * place  # the later limbs add less than a unit
    return 1, -width * len(limbs)


def scaled(limbs: Limbs, power: int, width: int) -> Limbs:
    """About limbs·2^power, to the same depth. The result must be smaller than 1."""
    places, bits = divmod(power, width)
    depth = len(limbs)
    padded = np.zeros((depth + abs(places), *limbs.shape[1:]))
    padded[max(-places, 0) :][:depth] = limbs * 2.0**bits
    return carried(padded[max(places, 0) :], width)[:depth]


def product(left: Limbs, right: Limbs, places: range) -> Limbs:
    """Σ left[i]ᵀ·right[p − i] for each p in `places`: the place β^-(p + 2) of leftᵀ·right."""
    (count, inner, rows), columns = left.shape, right.shape[2]
    # With the left limbs reversed in a row and the right ones in a column, the pairs that share
    # a place are neighbours, and one matrix product adds them all.
    row, column = left[::-1].reshape(-1, rows).T, right.reshape(-1, columns)

    def pairs(place: int, first: int, end: int, out: Floats | None = None) -> Floats:
        """Σ left[place − j]ᵀ·right[j] for first ≤ j < end."""
        start, stop, offset = first * inner, end * inner, (count - 1 - place) * inner
        return np.matmul(row[:, start + offset : stop + offset], column[start:stop], out=out)

    sums = np.zeros((len(places), rows, columns))
    for place, total in zip(range(places.start, count + len(right) - 1), sums, strict=False):
        first = max(place + 1 - count, 0)
        if left is right:  # the pairs (i, j) and (j, i) are transposes
            half = pairs(place, first, (place + 1) // 2)
            np.add(half, half.T, out=total)
            if place % 2 == 0:
                total += pairs(place, place // 2, place // 2 + 1)
        else:
            pairs(place, first, min(place + 1, len(right)), total)
    return sums


def residuals(
    matrix: Limbs, unknowns: Limbs, panels: Sequence[slice], places: range, width: int
) -> Limbs:
    """These places of AX − XB and XᵀX − I, as `product` counts them, stacked on the second axis.

    The unknowns are X and B, stacked likewise. A is symmetric, and B is zero outside the squares
    that the panels mark on its diagonal.
    """
    rows = matrix.shape[1]
    matrix, unknowns = matrix[: places.stop], unknowns[: places.stop]
    if rows <= FEW_ROWS:
        sums = _all_at_once(matrix, unknowns, places)
    else:
        vectors, blocks = np.ascontiguousarray(unknowns[:, 0]), unknowns[:, 1]
        sums = np.empty((len(places), 2, rows, rows))
        sums[:, 0] = product(matrix, vectors, places)
        sums[:, 1] = product(vectors, vectors, places)
        for panel in panels:
            sums[:, 0, :, panel] -= product(vectors[..., panel].mT, blocks[:, panel, panel], places)
    if places.start == 0:
        diagonal(sums[:, 1])[0] -= 4.0**width
    return sums


def _all_at_once(matrix: Limbs, unknowns: Limbs, places: range) -> Limbs:
    """AX − XB above XᵀX, as the one product [A, −X; Xᵀ, 0]·[X; B]."""
    (count, rows, _), known, vectors = matrix.shape, len(unknowns), unknowns[:, 0]
    left = np.zeros((count, 2 * rows, 2 * rows))  # reversed and transposed, as in `product`
    forward = left[::-1]
    forward[:, :rows, :rows] = matrix
    forward[:known, :rows, rows:] = vectors
    forward[:known, rows:, :rows] = -vectors.mT
    # The column for each place is a window on the right limbs, with zeros at both ends.
    right = np.zeros((count - 1 + places.stop, 2, rows, rows))
    right[count - 1 : count - 1 + known] = unknowns
    limb, _, row, entry = right.strides
    shape = len(places), 2 * rows * count, rows
    windows = np.ndarray(shape, np.float64, right, places.start * limb, (limb, row, entry))
    return (left.reshape(-1, 2 * rows).T @ windows).reshape(-1, 2, rows, rows)
