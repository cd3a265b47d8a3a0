"""What the figures share: their size and colours, and the oracle's numbers as floats."""

from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb_mat
from matplotlib.figure import Figure
from numpy.typing import NDArray

from verify.oracle import eigh, matrices

Array = NDArray[np.float64]
DIGITS = 15
THEORY, SECOND, THIRD, GREY = "#1f5fa8", "#c8553d", "#3a8f5c", "#8a8a8a"
DOTS: dict[str, Any] = {"ls": "", "marker": "o", "ms": 3.5, "color": "black", "zorder": 3}
BUILDERS = {"periodic": matrices.periodised_exponential, "open": matrices.open_exponential}


def canvas(height: float) -> Figure:
    return Figure(figsize=(8, height), layout="constrained")


def floats(matrix: arb_mat) -> Array:
    return np.array([float(x) for x in matrix.entries()]).reshape(matrix.nrows(), matrix.ncols())


def diagonalised(matrix: arb_mat) -> tuple[Array, Array]:
    """The oracle's eigenvalues, descending, and its eigenvectors."""
    spectrum = eigh(matrix, DIGITS)
    return np.array([float(x) for x in spectrum.values])[::-1], floats(spectrum.vectors)[:, ::-1]


def components(boundary: str, size: int, sigma: Fraction) -> tuple[Array, Array]:
    """The same for the centred exponential kernel, without the constant vector."""
    with matrices.working_precision(DIGITS):
        values, vectors = diagonalised(matrices.centred(BUILDERS[boundary](size, sigma)))
    return values[:-1], vectors[:, :-1]
