"""From Arb's matrices to limbs and back, with as few Python objects as can be."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import add

import numpy as np
from flint import arb, arb_mat, ctx

from verify.oracle.limbs import Limbs, units

FLOAT_RANGE = 32  # limbs: the units of so many do not underflow


def power_of_two(exponent: int) -> arb:
    return arb((1, exponent))


def filled(rows: int, columns: int, entry: arb) -> arb_mat:
    """The matrix with this ball in every place."""
    return arb_mat(rows, 1, [entry] * rows) * _ones(columns)


def diagonal_matrix(entries: Sequence[arb | int]) -> arb_mat:
    matrix = arb_mat(len(entries), len(entries))
    for i, entry in enumerate(entries):
        matrix[i, i] = entry
    return matrix


def row_sums(matrix: arb_mat) -> list[arb]:
    """For each row, a point that bounds the sum of its moduli. It is finite if the row is."""
    return [total.abs_upper() for total in (matrix * _signs(matrix.ncols())).entries()]


def from_balls(matrix: arb_mat, exponent: int, width: int, depth: int) -> tuple[Limbs, arb]:
    """The limbs of a square C near matrix/2^exponent, whose entries must be within ±0.49.

    Also a bound on the sums of moduli along the rows of matrix − C·2^exponent.
    """
    rows, bits = matrix.nrows(), width * depth
    size = bits // 8 + 4  # bytes for an entry, with room to read its first digit as a word
    offset, packing, starts, shifts = _fields(rows, width, depth, size)
    # The offset puts every entry in one binade, so that Arb rounds them all to the same unit.
    with ctx.workprec(bits + 1):
        lifted = matrix + filled(rows, rows, arb((offset, exponent - bits)))
        midpoints = lifted.mid()
        error = max(row_sums(lifted - midpoints))
    # Each row then leaves Arb as one integer, with its entries side by side.
    with ctx.workprec(8 * size * rows):
        packed = (midpoints * (packing * power_of_two(bits - exponent))).entries()
    data = b"".join([_whole(row).to_bytes(size * rows, "little") for row in packed])
    words = np.ndarray((size - 3, rows * rows), "<u4", data, 0, (1, size))[starts]
    words >>= shifts
    words &= (1 << width) - 1
    return (words - 2.0 ** (width - 1)).reshape(depth, rows, rows), error


def to_balls(limbs: Limbs, width: int) -> arb_mat:
    """The same matrix, exactly. No digit may be much larger than the base."""
    depth, rows, columns = limbs.shape
    # Arb reads a float five times as fast as a long integer, and a float holds two digits.
    head = limbs[:FLOAT_RANGE].reshape(min(depth, FLOAT_RANGE), -1)
    pairs = np.add.reduceat(head * units(width, len(head))[:, None], range(0, len(head), 2))
    with ctx.workprec(width * (depth + 1)):
        total = reduce(add, (arb_mat(rows, columns, pair.tolist()) for pair in pairs))
        if depth > FLOAT_RANGE:
            total += to_balls(limbs[FLOAT_RANGE:], width) * power_of_two(-width * FLOAT_RANGE)
    return total


def _whole(number: arb) -> int:
    integer = number.unique_fmpz()
    if integer is None or not number.is_exact():
        raise ArithmeticError("a row of the matrix was rounded while it was read")
    return int(integer)


@lru_cache(maxsize=64)
def _ones(columns: int) -> arb_mat:
    return arb_mat(1, columns, [1] * columns)


@lru_cache(maxsize=64)
def _signs(rows: int) -> arb_mat:
    return arb_mat(rows, 1, [arb(0, 1)] * rows)


@lru_cache(maxsize=64)
def _fields(
    rows: int, width: int, depth: int, size: int
) -> tuple[int, arb_mat, np.ndarray, np.ndarray]:
    """The offset, the column that packs a row, and the byte and bit where each digit starts."""
    # With half the base added to every digit, the digits are plain bit fields.
    offset = (1 << width * depth) + sum(1 << width * place - 1 for place in range(1, depth + 1))
    packing = arb_mat(rows, 1, [power_of_two(8 * size * i) for i in range(rows)])
    starts, shifts = np.divmod(width * np.arange(depth)[::-1], 8)
    return offset, packing, starts, shifts.astype(np.uint32)[:, None]
