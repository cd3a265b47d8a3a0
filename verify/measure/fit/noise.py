"""How far a linear statistic of a Gram matrix can stray, judged from the fit's residual.

The entries of a Gram matrix are not independent, so the textbook errors of least squares are
wrong. In the basis of the signal's modes, with eigenvalues s, they nearly are, and entry (a, b)
has the variance

    w0 s_a s_b  +  w1 (s_a + s_b)  +  w2,        doubled if a = b.

The three terms are a signal sampled in finitely many dimensions, noise added to the vectors,
and noise in the entries themselves. The weights are fitted to the residual.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import nnls

from verify.measure.fit.layout import Array, Layout
from verify.measure.fit.statistics import principal_components

_REWEIGHTINGS = 12

Spread = Callable[[Array], tuple[float, float]]


def symmetric(entries: Array, layout: Layout) -> Array:
    """The symmetric matrix with these values, one a pair, and a zero diagonal."""
    matrix = np.zeros((len(layout), len(layout)))
    matrix[layout.pairs] = entries
    return matrix + matrix.T


@dataclass(frozen=True, eq=False)
class Noise:
    layout: Layout
    signal: Array
    weights: Array
    weight_covariance: Array

    @classmethod
    def estimate(cls, residual: Array, signal: Array, layout: Layout, parameters: int) -> Self:
        """From a residual (one value a pair) left by fitting so many `parameters`."""
        values, basis = principal_components(signal)
        signal, values = signal / values[0], np.maximum(values / values[0], 0)
        a, b = np.triu_indices(len(layout) - 1)  # the last mode is the one that centring removes
        squares = (basis.T @ symmetric(residual, layout) @ basis)[a, b] ** 2 / (1 + (a == b))
        scale = squares.mean()
        if scale == 0:
            return cls(layout, signal, np.zeros(3), np.zeros((3, 3)))
        terms = np.column_stack([values[a] * values[b], values[a] + values[b], np.ones(len(a))])
        variance = np.ones(len(a))
        for _ in range(_REWEIGHTINGS):
            weights = nnls(terms / variance[:, None], squares / scale / variance)[0]
            variance = np.sqrt(variance * np.maximum(terms @ weights, 1e-9))
        scaled = terms / variance[:, None]
        covariance = 2 * np.linalg.pinv(scaled.T @ scaled, hermitian=True)
        # The residual lacks the diagonal and whatever the parameters absorbed.
        scale *= len(a) / max(len(a) - parameters, 1) * (len(layout) + 1) / (len(layout) - 1)
        return cls(layout, signal, weights * scale, covariance * scale**2)

    def spread(self, direction: Array) -> tuple[float, float]:
        """The standard deviation of `direction @ entries`, and Satterthwaite's freedom for it."""
        matrix = symmetric(direction, self.layout)
        product = matrix @ self.signal
        loads = np.array(
            [np.sum(product * product.T), 2 * np.sum(product * matrix), np.sum(matrix**2)]
        )
        variance = max(float(loads @ self.weights), 0.0)
        doubt = float(loads @ self.weight_covariance @ loads)
        freedom = 2 * variance**2 / doubt if doubt > 0 else np.inf
        return (variance / 2) ** 0.5, max(freedom, 2.0)
