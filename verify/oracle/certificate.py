"""Rigorous bounds on the error of an eigendecomposition. docs/oracle.md proves them."""

import numpy as np
from flint import arb, arb_mat, ctx

from verify.oracle.conversion import diagonal_matrix, power_of_two, row_sums
from verify.oracle.limbs import (
    PANEL,
    Limbs,
    carried,
    diagonal,
    largest_digit,
    magnitude,
    residuals,
    widest,
)


def certify(matrix: Limbs, values: Limbs, vectors: Limbs, width: int) -> tuple[arb, arb]:
    """Bounds on ‖C − QΛQᵀ‖₂ and ‖Q − X‖₂, where Q is the orthogonal polar factor of X."""
    depth, rows, _ = matrix.shape
    panels = [slice(first, first + PANEL) for first in range(0, rows, PANEL)]
    sums = residuals(matrix, _checked(matrix, values, vectors, width), panels, range(depth), width)
    sums = carried(sums, width)
    cut_off = arb(((rows + 1) * depth, -width * depth)) / 3
    residual, defect = (
        rows * (arb(magnitude(sums[:, part], width)) / (1 << width) + cut_off) for part in (0, 1)
    )
    return _bounds(residual, defect, arb(magnitude(values, width)))


def certify_in_balls(matrix: arb_mat, values: list[arb], vectors: arb_mat) -> tuple[arb, arb]:
    """The same bounds at the current precision, from Arb's own products."""
    rows = matrix.nrows()
    # A sum, unlike `max`, cannot lose a bound that is not a number.
    residual = sum(row_sums(matrix * vectors - vectors * diagonal_matrix(values)), arb(0))
    defect = sum(row_sums(vectors.transpose() * vectors - diagonal_matrix([1] * rows)), arb(0))
    defect += power_of_two(-ctx.prec)  # as with limbs, claim no more than the precision asked for
    return _bounds(residual, defect, sum(map(abs, values), arb(0)))


def _bounds(residual: arb, defect: arb, norm: arb) -> tuple[arb, arb]:
    """From bounds on the norms of CX − XΛ, XᵀX − I and Λ."""
    if not defect < 1:
        raise ArithmeticError("the computed eigenvectors are not independent")
    return (residual + 2 * defect * norm) / (1 - defect), defect.upper()


def _checked(matrix: Limbs, values: Limbs, vectors: Limbs, width: int) -> Limbs:
    """X and Λ in a stack, unless a product could round or the bound on its cut-off places fail."""
    depth, rows, _ = matrix.shape
    if values.shape != (depth, rows) or vectors.shape != matrix.shape:
        raise ArithmeticError("the computed decomposition has the wrong shape")
    unknowns = np.zeros((depth, 2, rows, rows))
    unknowns[:, 0], diagonal(unknowns[:, 1])[:] = vectors, values
    sizes = np.abs(unknowns)
    sizes[0, 0] /= 2  # an entry of a unit vector can reach 1
    if (
        not sizes.max() <= largest_digit(width)
        or np.count_nonzero(np.rint(unknowns, out=sizes) != unknowns)
        or np.count_nonzero(matrix != matrix.mT)
        or width > widest(rows, depth)
    ):
        raise ArithmeticError("the computed decomposition cannot be checked exactly")
    return unknowns
