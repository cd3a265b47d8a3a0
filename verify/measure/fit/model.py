"""The theory's curves. This is the only module of the fit that uses the proved formulas."""

import numpy as np

from theory import predict
from verify.measure.fit.layout import Array, Layout
from verify.measure.fit.statistics import centre, principal_components


def kernel(layout: Layout, sigma: float, separation: Array) -> Array:
    """The exponential kernel, periodised on a ring. Both lengths are in lattice steps."""
    return predict.kernel(layout.boundary, sigma, layout.size, separation, steps=True)


def kernel_matrix(layout: Layout, sigma: float, centred: bool = True) -> Array:
    """The Gram matrix that the theory predicts, at unit amplitude: PHP, or H if not `centred`."""
    values, which = layout.distinct_separations
    matrix = kernel(layout, sigma, values)[which]
    return centre(matrix) if centred else matrix


def modes(layout: Layout, sigma: float, count: int) -> tuple[Array, Array]:
    """The top eigenvalues of PHP, descending, and its unit eigenvectors as columns.

    A full lattice has the closed forms of Corollary 2 and Proposition 3. With holes, uneven
    positions or two axes there are none, and the same kernel is diagonalised numerically.
    """
    if not layout.is_full_lattice:
        values, vectors = principal_components(kernel_matrix(layout, sigma))
        return values[:count], vectors[:, :count]
    solve = predict.periodic if layout.periodic else predict.open
    spectrum = solve(sigma, layout.size, count, steps=True)
    return spectrum.eigenvalues, spectrum.coordinates / np.sqrt(spectrum.eigenvalues)
