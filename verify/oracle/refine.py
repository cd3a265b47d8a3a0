"""Find an eigendecomposition to high precision. Untrusted: `certificate` checks the answer.

LAPACK gives a start, and Newton steps in the manner of Ogita and Aishima improve it, with
residuals in long arithmetic and corrections in float64. Eigenvalues too close for float64 to
separate stay together in a block, which is then shifted, magnified and solved in the same way.
"""

import math
from itertools import pairwise

import numpy as np

from verify.oracle.limbs import (
    PANEL,
    Floats,
    Limbs,
    carried,
    diagonal,
    identity,
    magnitude,
    product,
    residuals,
    scaled,
    units,
)

CLOSE = 2.0**-27  # eigenvalues nearer than this share a block
FLOAT_BITS = 51  # what a float64 correction is good for
MARGIN_BITS = 10  # by how much an error may exceed its estimate
MIN_BITS = 60  # with fewer, rounding would swamp the smallest gaps that are refined


def diagonalise(matrix: Limbs, width: int, bits: int, negligible: int) -> tuple[Limbs, Limbs]:
    """Eigenvalues and eigenvectors, with errors of about 2^-bits. The norm must be under 1/2.

    A block within 2^negligible of a multiple of the identity is not split further.
    """
    depth, rows, _ = matrix.shape
    if rows == 1:
        return matrix[:, 0], identity(rows, width, depth)
    head = matrix[:4]
    estimates, start = np.linalg.eigh(head.T.dot(units(width, len(head))))
    firsts = [0]  # for each index, the first of its block
    for i, (below, above) in enumerate(pairwise(estimates.tolist()), 1):
        firsts.append(i if above - below > CLOSE else firsts[-1])
    vectors, blocks = _block_diagonalise(matrix, estimates, start, firsts, width, bits)
    values = diagonal(blocks).copy()
    spans = [slice(i, j) for i, j in pairwise([*sorted(set(firsts)), rows]) if j - i > 1]
    if not spans:
        return values, vectors

    # Each block is shifted by its own first entry, so that it splits when magnified.
    diagonal(blocks)[:] -= values[:, firsts]
    blocks = carried(blocks, width)
    if _log2_above(blocks, width) <= negligible:
        return values, vectors
    for span in spans:
        block = blocks[:, span, span]
        if (size := _log2_above(block, width)) > negligible:
            power = -size - len(block[0]).bit_length() - 1
            block = scaled(block, power, width)
            offsets, rotation = diagonalise(block, width, bits, negligible + power)
            offsets = scaled(offsets, -power, width)
            values[:, span] = carried(values[:, span.start, None] + offsets, width)
            sums = product(vectors[..., span].mT, rotation, range(depth))
            vectors[..., span] = carried(np.insert(sums, 0, 0, axis=0), width)[:depth]
    return values, vectors


def _block_diagonalise(
    matrix: Limbs, estimates: Floats, basis: Floats, firsts: list[int], width: int, bits: int
) -> tuple[Limbs, Limbs]:
    """X and B with AX = XB and XᵀX = I, where B couples only indices with the same first."""
    depth, rows, _ = matrix.shape
    together = np.equal.outer(firsts, firsts)
    inverse_gaps = 1 / np.where(together, np.inf, estimates - estimates[:, None])
    within = together * 0.5
    # B is zero outside its blocks, so XB is taken a few whole blocks at a time.
    panels = [slice(*ends) for ends in pairwise([*sorted(set(firsts[::PANEL])), rows])]
    noise = rows.bit_length() // 2  # the bits that a cut-off product loses

    unknowns = np.zeros((depth, 2, rows, rows))
    change = np.zeros((2, rows, rows))
    change[0], change[1].flat[:: rows + 1] = basis, estimates
    known = min(depth, math.ceil(FLOAT_BITS / width))  # the later limbs are still zero
    _add(unknowns[:known], change * 2.0 ** (width * known), width)
    accuracy, drift = FLOAT_BITS, None
    for _ in range(2 * depth):
        # Places far above the error cancel, and those far below it cannot be corrected yet.
        first = max((accuracy - MARGIN_BITS - 2 * noise) // width - 1, 0)
        stop = min(depth, math.ceil((accuracy + FLOAT_BITS + noise) / width))
        sums = residuals(matrix, unknowns[:known], panels, range(first, stop), width)
        errors = _fractional_part(sums, width)  # the skipped places would add whole numbers
        errors *= 2.0 ** (width * (stop - first - 1))  # like the change, in units of β^-stop
        coupling = basis.T.dot(errors[0])
        coupling = coupling + coupling.T
        step = coupling * inverse_gaps
        if drift is not None:  # B has left the estimates, which matters across a small gap
            bias = step.dot(drift)
            step -= (bias + bias.T) * inverse_gaps
        step -= errors[1]
        step *= 0.5
        basis.dot(step, out=change[0])
        np.multiply(coupling, within, out=change[1])
        if drift is None:  # later changes are too small for a float to show
            moved, drift = change * 2.0 ** (-width * stop)
            basis = basis + moved

        size = math.frexp(np.abs(change).max())[1]
        _add(unknowns[max(stop - 2 - max(size, 0) // width, 0) : stop], change, width)
        known = max(known, stop)
        # What is left is the step's rounding error or its square, whichever is larger.
        smallness = width * stop - size
        accuracy = min(smallness + FLOAT_BITS, 2 * smallness, width * stop - noise)
        if accuracy >= min(bits, width * depth - noise):
            break
    return unknowns[:, 0].copy(), unknowns[:, 1]  # the copy lets B be freed


def _fractional_part(sums: Limbs, width: int) -> Floats:
    """Σ sums[i]·β^-(i + 1), less the nearest whole number. The sums are overwritten."""
    sums *= units(width, len(sums))[:, None, None, None]
    sums[0] -= np.rint(np.add.reduce(sums))
    return np.add.reduce(sums)  # from the top down, so that what cancels does so exactly


def _add(limbs: Limbs, change: Floats, width: int) -> None:
    """Add a change that is counted in units of the last limb, and carry once."""
    base = 2.0**width
    heads = np.rint(np.multiply.outer(units(width, len(limbs))[::-1] * base, change))
    upper, lower = limbs[:-1], limbs[1:]
    heads[1:] -= heads[:-1] * base
    limbs += heads
    excess = np.rint(lower / base)
    upper += excess
    excess *= base
    lower -= excess


def _log2_above(limbs: Limbs, width: int) -> int:
    mantissa, exponent = magnitude(limbs, width)
    return (mantissa - 1).bit_length() + exponent
