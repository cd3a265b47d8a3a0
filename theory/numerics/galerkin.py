"""The centred modes of any kernel on [-1, 1], in floating point, in a basis of polynomials."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.polynomial import legendre
from numpy.typing import NDArray

Array = NDArray[np.float64]
MAX_DEGREE, PANELS = 240, 14


@dataclass(frozen=True)
class Modes:
    eigenvalues: Array
    errors: Array  # estimates: what a finer basis and a finer rule changed, and rounding
    coefficients: Array  # one column a mode, in the orthonormal Legendre polynomials from degree 1

    @property
    def odd(self) -> NDArray[np.bool_]:
        return np.asarray((self.coefficients[::2] ** 2).sum(axis=0) > 0.5)

    def at(self, x: Array) -> Array:
        return _basis(x, len(self.coefficients)) @ self.coefficients


def continuum_modes(
    kernel: Callable[[Array], Array],
    count: int,
    tolerance: float,
    corners: Sequence[float] = (),
    by_modulus: bool = False,
) -> Modes:
    """The top modes. The degree grows until they change by less than `tolerance`, if it can."""
    degree, last = 16 + 2 * count, np.full(count, np.inf)
    while True:
        matrix, size = _matrix(kernel, degree, corners)
        values, vectors = np.zeros(degree), np.zeros((degree, degree))
        for half in (slice(0, None, 2), slice(1, None, 2)):  # the parities do not mix
            values[half], vectors[half, half] = np.linalg.eigh(matrix[half, half])
        top = np.argsort(-abs(values) if by_modulus else -values)[:count]
        change, rounding = abs(values[top] - last), 4 * degree * np.finfo(float).eps * size
        settled = np.all(change <= tolerance * abs(values[top]) + rounding)
        if settled or (degree > MAX_DEGREE / 1.5 and np.isfinite(last).all()):
            return Modes(values[top], (2 if settled else 10) * change + rounding, vectors[:, top])
        degree, last = 3 * degree // 2, values[top]


def _basis(x: Array, degree: int) -> Array:
    """Leaving out the constant is centring."""
    return np.asarray(
        (legendre.legvander(x, degree) * np.sqrt(np.arange(degree + 1) + 0.5))[..., 1:]
    )


def _matrix(
    kernel: Callable[[Array], Array], degree: int, corners: Sequence[float]
) -> tuple[Array, float]:
    """∫∫ K(|x − t|) p(x) q(t), by the separation first, so that the kink at x = t is an end."""
    edges = sorted({0, *(2 * 4.0**-panel for panel in range(PANELS)), *corners})
    along, weights = legendre.leggauss(degree + 1)
    half, size = np.zeros((degree, degree)), 0.0
    for low, high in zip(edges, edges[1:], strict=False):
        nodes, masses = legendre.leggauss(int(degree * (1.5 * np.sqrt(high / 2) + 0.25)) + 10)
        gaps = low + (high - low) * (nodes + 1) / 2
        masses = masses * kernel(gaps) * (high - low) / 2
        room = (1 - gaps / 2)[:, None]
        left = room * (along + 1) - 1
        one, other = (_basis(at.ravel(), degree) for at in (left, left + gaps[:, None]))
        half += one.T @ ((masses[:, None] * room * weights).reshape(-1, 1) * other)
        size += abs(masses).sum()
    return half + half.T, size
