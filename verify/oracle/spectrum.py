"""Certified eigenvalues and eigenspaces of a real symmetric matrix.

docs/oracle.md proves the bounds. They hold whatever `diagonalise` returns.
"""

import math
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from flint import arb, arb_mat, ctx
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from verify.oracle.integers import FEW_ROWS, IntegerMatrix, Long
from verify.oracle.limbs import MAX_ROWS, WIDTH, LimbMatrix, power_of_two
from verify.oracle.refine import diagonalise

MAX_DIGITS = 2000
GUARD_BITS = 24
MIN_DEPTH = 5  # with fewer limbs, rounding would swamp the smallest gaps that are refined
BOUND_BITS = 64  # error bounds need little precision
ATTEMPTS = 3


class Spectrum:
    """The result of `eigh`. It holds for every symmetric matrix A inside the input's balls.

    With Λ the midpoints of `values`, there is an orthogonal Q such that ‖A − QΛQᵀ‖₂ ≤ `radius`
    and ‖Q − `vectors`‖₂ ≤ `defect`.
    """

    def __init__(
        self, centres: list[arb], vectors: LimbMatrix | IntegerMatrix, radius: arb, defect: arb
    ) -> None:
        self.radius = radius
        self.defect = defect
        self.values = [arb(centre, radius) for centre in centres]
        splits = [i for i in range(1, len(centres)) if self.values[i - 1] < self.values[i]]
        self._edges = [0, *splits, len(centres)]
        self.clusters = [range(start, stop) for start, stop in pairwise(self._edges)]
        self._vectors = vectors

    @cached_property
    def vectors(self) -> arb_mat:
        """The computed eigenvectors, as columns. They are points, not enclosures."""
        return self._vectors.to_balls()

    def basis(self, indices: range) -> arb_mat:
        """The columns of `vectors` with these indices."""
        return self._columns(indices).to_balls()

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
        with ctx.workprec(WIDTH * (1 - self._vectors.low)):
            return widened(columns * columns.transpose(), error)

    def _columns(self, indices: range) -> LimbMatrix | IntegerMatrix:
        self._check(indices)
        return self._vectors[:, indices.start : indices.stop]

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
    # BLAS threads gain little at these sizes, and lose much when the cores are busy.
    with ctx.workprec(BOUND_BITS), _thread_pools().limit(limits=1):
        _check_input(matrix)
        rows = matrix.nrows()
        midpoints = matrix.mid()
        spread = _spread(matrix - midpoints)
        upper = [entry for i, row in enumerate(midpoints.tolist()) for entry in row[i:]]
        largest = max(map(abs, upper))
        bits = digits * math.log2(10) + math.log2(rows) + GUARD_BITS
        depth = max(math.ceil(bits / WIDTH), MIN_DEPTH)
        kind: Any = IntegerMatrix if rows <= FEW_ROWS else LimbMatrix
        for _ in range(ATTEMPTS):
            spectrum = _enclose(kind, upper, rows, largest, spread, depth)
            ends = spectrum.values[0], spectrum.values[-1]
            norm = max(arb(scale).lower(), *(value.abs_lower() for value in ends))
            allowed = norm / arb(10) ** digits
            if spectrum.radius.is_zero() or all(v.rad() < allowed for v in spectrum.values):
                return spectrum
            if not spread < allowed:
                raise ArithmeticError(
                    f"the entries are too wide for {digits} digits: they move the eigenvalues by "
                    f"up to {spread.str(2, radius=False)}, and the norm may be as small as "
                    f"{norm.str(2, radius=False)}; build the matrix at a higher precision"
                )
            depth += depth // 2 + 1
    raise ArithmeticError(f"could not certify {digits} digits of the eigenvalues")


def widened(matrix: arb_mat, error: arb) -> arb_mat:
    """The matrix with `error` added to every radius."""
    column = arb_mat(matrix.nrows(), 1, [arb(0, error)] * matrix.nrows())
    return matrix + column * arb_mat(1, matrix.ncols(), [1] * matrix.ncols())


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def _check_input(matrix: arb_mat) -> None:
    if not isinstance(matrix, arb_mat):
        raise TypeError(f"the matrix must be an arb_mat, not {type(matrix).__name__}")
    rows, columns = matrix.nrows(), matrix.ncols()
    if rows != columns:
        raise ValueError(f"the matrix is not square: it is {rows} by {columns}")
    if not 1 <= rows <= MAX_ROWS:
        raise ValueError(f"the matrix must have from 1 to {MAX_ROWS} rows, not {rows}")
    # This comes first because a NaN ball overlaps everything.
    if not all(total.is_finite() for total in _row_sums(matrix)):
        raise ValueError("the matrix is not finite")
    if not matrix.overlaps(matrix.transpose()):
        raise ValueError("the matrix is not symmetric")


def _spread(radii: arb_mat) -> arb:
    """A bound on ‖E‖₂ for symmetric E whose upper triangle lies in these balls about zero."""
    return max(total.rad() for total in _row_sums(radii + radii.transpose()))


def _row_sums(matrix: arb_mat) -> list[arb]:
    return (matrix * arb_mat(matrix.ncols(), 1, [1] * matrix.ncols())).entries()


def _enclose(
    kind: type[Long], upper: list[arb], rows: int, largest: arb, spread: arb, depth: int
) -> Spectrum:
    """The spectrum of every matrix within `spread` of the one with this upper triangle."""
    if largest.is_zero():
        return Spectrum([arb(0)] * rows, kind.identity(rows), spread, arb(0))
    exponent = _log2_above(largest) + 2  # entries under 1/4 fill `depth` limbs and no more
    matrix = _truncated(kind, upper, rows, exponent, depth)
    # Splitting a block is pointless below the rounding noise, or below the input's own radii.
    negligible = max(matrix.magnitude, _log2_above(arb(rows)) // 2) + 5 - WIDTH * depth
    if not spread.is_zero():
        negligible = max(negligible, _log2_above(spread / rows**2) - exponent - 4)
    values, vectors = diagonalise(matrix, depth, negligible)

    order = values.ascending()
    values, vectors = values[:, order], vectors[:, order]
    radius, defect = _certificate(matrix, values, vectors)
    truncation = rows * power_of_two(-WIDTH * depth)
    unit = power_of_two(exponent)
    with ctx.workprec(WIDTH * (values.top - values.low + 1)):
        centres = (values.to_balls() * unit).entries()
    return Spectrum(centres, vectors, ((radius + truncation) * unit + spread).upper(), defect)


def _truncated(kind: type[Long], upper: list[arb], rows: int, exponent: int, depth: int) -> Long:
    """The symmetric matrix over 2^exponent, each entry moved by less than BASE^-depth."""
    shift = WIDTH * depth - exponent
    integers = [
        int(mantissa) << places if (places := int(power) + shift) >= 0 else int(mantissa) >> -places
        for mantissa, power in map(arb.man_exp, upper)
    ]
    return kind.from_integers(integers, _mirrored_positions(rows), -depth)


@lru_cache(maxsize=16)
def _mirrored_positions(rows: int) -> NDArray[np.intp]:
    """Where each entry of a symmetric matrix is, in the list of its upper triangle."""
    positions = np.empty((rows, rows), np.intp)
    i, j = np.triu_indices(rows)
    positions[i, j] = positions[j, i] = np.arange(len(i))
    return positions


def _certificate(matrix: Long, values: Long, vectors: Long) -> tuple[arb, arb]:
    """Bounds on ‖A − QΛQᵀ‖₂ and ‖Q − X‖₂, where Q is the orthogonal polar factor of X."""
    rows = matrix.shape[0]
    residual = rows * power_of_two((matrix.times(vectors) - vectors * values).magnitude)
    defect = rows * power_of_two((vectors.gram() - matrix.identity(rows)).magnitude)
    if not defect < 1:
        raise ArithmeticError("the computed eigenvectors are not independent")
    return (residual + 2 * defect * power_of_two(values.magnitude)) / (1 - defect), defect


def _log2_above(number: arb) -> int:
    mantissa, exponent = number.abs_upper().man_exp()
    return int(mantissa.bit_length() + exponent)
