"""Certified eigenvalues and eigenspaces of a real symmetric matrix.

docs/oracle.md proves the bounds. They hold whatever the solvers return.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, partial
from itertools import pairwise

from flint import arb, arb_mat, ctx
from threadpoolctl import LibController, ThreadpoolController

from verify.oracle.certificate import certify, certify_in_balls
from verify.oracle.conversion import (
    diagonal_matrix,
    filled,
    from_balls,
    power_of_two,
    row_sums,
    to_balls,
)
from verify.oracle.jacobi import rotate_to_diagonal
from verify.oracle.limbs import layout
from verify.oracle.refine import MIN_BITS, diagonalise

MAX_ROWS = 2048
MAX_DIGITS = 2000
GUARD_BITS = 14  # with much fewer, some comparisons come out too wide and must run again
ROTATION_BITS = 20  # more, for the rounding in Jacobi's many rotations
BOUND_BITS = 64  # error bounds need little precision
ATTEMPTS = 3
TINY_ROWS = 4  # measured: above it, Newton's few steps make up for NumPy's overhead


class Spectrum:
    """The result of `eigh`. It holds for every symmetric matrix A inside the input's balls.

    With Λ the midpoints of `values`, there is an orthogonal Q such that ‖A − QΛQᵀ‖₂ ≤ `radius`
    and ‖Q − `vectors`‖₂ ≤ `defect`.
    """

    def __init__(
        self,
        centres: list[arb],
        columns: Callable[[Sequence[int]], arb_mat],
        bits: int,
        radius: arb,
        defect: arb,
    ) -> None:
        """`columns` maps indices into `centres` to their eigenvectors, of precision `bits`."""
        order = sorted(range(len(centres)), key=centres.__getitem__)
        self.radius = radius
        self.defect = defect
        self.values = [arb(centres[i], radius) for i in order]
        splits = [i for i in range(1, len(centres)) if self.values[i - 1] < self.values[i]]
        self._edges = [0, *splits, len(centres)]
        self.clusters = [range(start, stop) for start, stop in pairwise(self._edges)]
        self._order, self._columns, self._bits = order, columns, bits

    @cached_property
    def vectors(self) -> arb_mat:
        """The computed eigenvectors, as columns. They are points, not enclosures."""
        return self._columns(self._order)

    @property
    def norm(self) -> arb:
        """A ball that holds the matrix's spectral norm."""
        return abs(self.values[0]).max(abs(self.values[-1]))

    def basis(self, indices: range) -> arb_mat:
        """The columns of `vectors` with these indices."""
        self._check(indices)
        return self._columns(self._order[indices.start : indices.stop])

    def subspace_error(self, indices: range) -> arb:
        """A bound on the spectral norm of (true − computed) projector, for whole clusters.

        With V = basis(indices), it holds both for VVᵀ and for the projector on the span of V.
        """
        self._check(indices)
        if not indices:
            return arb(0)
        if indices.start not in self._edges or indices.stop not in self._edges:
            raise ValueError(f"{indices} splits a cluster of eigenvalues that cannot be told apart")
        with ctx.workprec(BOUND_BITS):
            sine = arb(0)
            for edge in {indices.start, indices.stop} - {0, len(self.values)}:
                gap = self.values[edge].mid() - self.values[edge - 1].mid()
                sine = sine.max(self.radius / (gap - self.radius))  # Davis and Kahan
            return (sine + 4 * self.defect).upper()

    def projector(self, indices: range) -> arb_mat:
        """Balls that hold the true spectral projector of these whole clusters."""
        error = self.subspace_error(indices)
        columns = self.basis(indices)
        with ctx.workprec(self._bits):
            return widened(columns * columns.transpose(), error)

    def _check(self, indices: range) -> None:
        size = len(self.values)
        if indices.step != 1 or not 0 <= indices.start <= indices.stop <= size:
            raise ValueError(f"{indices} is not a run of consecutive indices below {size}")


def eigh(matrix: arb_mat, digits: int = 50, *, scale: arb | int = 0) -> Spectrum:
    """Diagonalise a symmetric matrix, with every eigenvalue's radius under 10^-digits·‖matrix‖₂.

    For a matrix that may cancel to zero, `scale` is a size to use where the norm is smaller.
    Raises ValueError for bad input, and ArithmeticError if the digits cannot be certified.
    """
    if digits not in range(1, MAX_DIGITS + 1):
        raise ValueError(f"digits must be a whole number from 1 to {MAX_DIGITS}, not {digits}")
    if not arb(scale).is_finite():
        raise ValueError("the scale is not finite")
    with ctx.workprec(BOUND_BITS):
        mirror = _checked_transpose(matrix)
        rows = matrix.nrows()
        if matrix == arb_mat(rows, rows):
            columns = partial(_columns, diagonal_matrix([1] * rows))
            return Spectrum([arb(0)] * rows, columns, BOUND_BITS, arb(0), arb(0))
        wanted = math.ceil(digits * math.log2(10) + math.log2(rows))
        bits = max(wanted + GUARD_BITS, MIN_BITS)
        enclose = _enclose_in_balls if rows <= TINY_ROWS else _enclose_in_limbs
        for _ in range(ATTEMPTS):
            spectrum, spread = enclose(matrix, mirror, bits)
            ends = spectrum.values[0], spectrum.values[-1]
            norm = max(arb(scale).lower(), *(value.abs_lower() for value in ends))
            allowed = norm / arb(10) ** digits
            if ends[0].rad() < allowed:  # all have one radius
                return spectrum
            if not spread < allowed:
                raise ArithmeticError(
                    f"the entries are too wide for {digits} digits: they move the eigenvalues by "
                    f"up to {spread.str(2, radius=False)}, and the norm may be as small as "
                    f"{norm.str(2, radius=False)}; build the matrix at a higher precision"
                )
            bits += bits // 2
    raise ArithmeticError(f"could not certify {digits} digits of the eigenvalues")


def widened(matrix: arb_mat, error: arb) -> arb_mat:
    """The matrix with `error` added to every radius."""
    return matrix + filled(matrix.nrows(), matrix.ncols(), arb(0, error))


@contextmanager
def _one_thread() -> Iterator[None]:
    """BLAS threads gain little at these sizes, and lose much when the cores are busy."""
    # The controller's own `limit` describes every library each time, which tiny matrices feel.
    before = [(pool, count) for pool in _thread_pools() if (count := pool.get_num_threads()) != 1]
    try:
        for pool, _ in before:
            pool.set_num_threads(1)
        yield
    finally:
        for pool, count in before:
            pool.set_num_threads(count)


@cache
def _thread_pools() -> list[LibController]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


def _checked_transpose(matrix: arb_mat) -> arb_mat:
    if not isinstance(matrix, arb_mat):
        raise TypeError(f"the matrix must be an arb_mat, not {type(matrix).__name__}")
    rows, columns = matrix.nrows(), matrix.ncols()
    if rows != columns:
        raise ValueError(f"the matrix is not square: it is {rows} by {columns}")
    if not 1 <= rows <= MAX_ROWS:
        raise ValueError(f"the matrix must have from 1 to {MAX_ROWS} rows, not {rows}")
    # This comes first because a NaN ball overlaps everything.
    if not all(total.is_finite() for total in row_sums(matrix)):
        raise ValueError("the matrix is not finite")
    mirror = matrix.transpose()
    if not matrix.overlaps(mirror):
        raise ValueError("the matrix is not symmetric")
    return mirror


def _enclose_in_balls(matrix: arb_mat, mirror: arb_mat, bits: int) -> tuple[Spectrum, arb]:
    """The spectrum, and the part of its radius that the input's balls account for."""
    precision = bits + ROTATION_BITS
    with ctx.workprec(precision):
        mean = (matrix + mirror) * 0.5
        midpoints = mean.mid()
        if midpoints != midpoints.transpose():
            raise ArithmeticError("the rounded matrix is not symmetric")
        spread = max(row_sums(mean - midpoints))
        negligible = max(row_sums(midpoints)) * power_of_two(-bits - ROTATION_BITS // 2)
        values, vectors = rotate_to_diagonal(arb_mat(midpoints), negligible)
        centres, vectors = [value.mid() for value in values], vectors.mid()
        radius, defect = certify_in_balls(midpoints, centres, vectors)
    columns = partial(_columns, vectors)
    return Spectrum(centres, columns, precision, (radius + spread).upper(), defect), spread


@_one_thread()
def _enclose_in_limbs(matrix: arb_mat, mirror: arb_mat, bits: int) -> tuple[Spectrum, arb]:
    """The same, for a matrix of any size."""
    rows = matrix.nrows()
    width, depth = layout(rows, bits)
    precision = width * (depth + 1)
    with ctx.workprec(width * depth):
        doubled = matrix + mirror  # its midpoints are symmetric
    largest = max(row_sums(doubled))
    exponent = _log2_above(largest * 1.0625)  # the norm is under 0.48·2^exponent
    limbs, error = from_balls(doubled, exponent + 1, width, depth)
    limbs.flags.writeable = False  # the solver must not change the question
    spread = error / 2
    # Splitting a block is pointless below the solver's noise, or below the input's own radii.
    negligible = 2 - bits
    if not spread.is_zero():
        negligible = max(negligible, _log2_above(spread / rows**2) - exponent - 4)
    values, vectors = diagonalise(limbs, width, bits, negligible)

    radius, defect = certify(limbs, values, vectors, width)
    radius = (radius * power_of_two(exponent) + spread).upper()
    with ctx.workprec(precision):
        centres = (to_balls(values[:, None], width) * power_of_two(exponent)).entries()

    def columns(indices: Sequence[int]) -> arb_mat:
        return to_balls(vectors.take(indices, axis=2), width)

    return Spectrum(centres, columns, precision, radius, defect), spread


def _columns(matrix: arb_mat, indices: Sequence[int]) -> arb_mat:
    rows = matrix.nrows()
    return arb_mat(rows, len(indices), [matrix[i, j] for i in range(rows) for j in indices])


def _log2_above(number: arb) -> int:
    mantissa, exponent = number.abs_upper().man_exp()
    return int(mantissa.bit_length() + exponent)
