"""Find an eigendecomposition to high precision. Untrusted: `spectrum` certifies the answer.

LAPACK gives a start, and Newton steps in the manner of Ogita and Aishima improve it, with
residuals in long arithmetic and corrections in float64. Eigenvalues too close for float64 to
separate stay together in a block, which is then shifted, magnified and solved in the same way.
"""

import math
from itertools import pairwise
from typing import Any

import numpy as np

from verify.oracle.integers import Long
from verify.oracle.limbs import WIDTH, Floats

CLOSE = 2.0**-26  # eigenvalues nearer than this, relative to the norm, share a block
FLOAT_BITS = 50  # what a float64 correction is good for
PANEL = 32  # columns: narrower products would be all overhead
NOISE_BITS = 4  # what a truncated product loses


def diagonalise(matrix: Long, depth: int, negligible: int) -> tuple[Long, Long]:
    """A row of eigenvalues and a matrix of eigenvectors, to about `depth` limbs.

    A block within 2^negligible of a multiple of the identity is not split further.
    """
    scale, rows = matrix.top, matrix.shape[0]
    scaled = matrix.shifted(-scale)
    estimates, start = np.linalg.eigh(scaled.to_floats())
    splits: np.ndarray = np.diff(estimates) > CLOSE * np.abs(estimates).max()
    labels = np.concatenate([[0], np.cumsum(splits)])
    blocks, vectors = _block_diagonalise(scaled, estimates, start, labels, depth)
    blocks = blocks.shifted(scale)
    diagonal = blocks.diagonal()

    # Each block is shifted by its own first entry, so that it splits when magnified.
    firsts: np.ndarray = np.flatnonzero([True, *splits])
    centres = diagonal[:, firsts[labels]]
    blocks -= matrix.identity(rows) * centres

    value_parts: list[Any] = []  # mypy mistakes a local list[Long]
    vector_parts: list[Any] = []
    done = 0
    for first, stop in pairwise([*firsts, rows]):
        span = slice(first, stop)
        if stop - first > 1 and blocks[span, span].magnitude > negligible:
            offsets, rotation = diagonalise(blocks[span, span], depth, negligible)
            values = (offsets + centres[:, span]).rounded(scale - depth)
            value_parts += [diagonal[:, done:first], values]
            vector_parts += [vectors[:, done:first], vectors[:, span].times(rotation, -depth)]
            done = stop
    return (
        matrix.side_by_side([*value_parts, diagonal[:, done:]]),
        matrix.side_by_side([*vector_parts, vectors[:, done:]]),
    )


def _block_diagonalise(
    matrix: Long, estimates: Floats, start: Floats, labels: np.ndarray, depth: int
) -> tuple[Long, Long]:
    """B and X with AX = XB and XᵀX = I, where B couples only indices with the same label."""
    rows, together = len(labels), labels == labels[:, None]
    inverse_gaps = 1 / np.where(together, np.inf, estimates - estimates[:, None])
    identity = matrix.identity(rows)
    blocks = matrix.from_floats(np.diag(estimates))
    vectors = matrix.from_floats(start)
    # B is zero outside its blocks, so XB is taken a few whole blocks at a time.
    edges = np.unique([*np.searchsorted(labels, labels[::PANEL]), rows])
    panels = [slice(*ends) for ends in pairwise(edges)]
    accuracy = FLOAT_BITS
    gain = FLOAT_BITS - math.log2(max(np.abs(estimates).max() * inverse_gaps.max(), 1))
    for _ in range(2 * depth):
        low = -min(depth, math.ceil((accuracy + gain + NOISE_BITS) / WIDTH))
        images = [vectors[:, panel].times(blocks[panel, panel], low) for panel in panels]
        residual = matrix.times(vectors, low) - matrix.side_by_side(images)
        defect = identity - vectors.gram(low)

        scale = max(residual.top, defect.top)  # keeps the floats in range at any depth
        basis = vectors.to_floats()
        coupling = basis.T @ residual.to_floats(scale)
        coupling = (coupling + coupling.T) / 2
        step = defect.to_floats(scale) / 2 + coupling * inverse_gaps
        vectors += matrix.from_floats(basis @ step, scale).rounded(low)
        blocks += matrix.from_floats(coupling * together, scale).rounded(low)

        # What is left is the step's rounding error or its square, whichever is larger.
        size = WIDTH * scale + math.frexp(max(np.abs(step).max(), np.abs(coupling).max()))[1]
        if not (step.any() or coupling.any()):
            size = WIDTH * low
        accuracy = min(FLOAT_BITS - size, -2 * size, -WIDTH * low - NOISE_BITS)
        if accuracy >= WIDTH * depth - NOISE_BITS:
            break
    return blocks, vectors
