"""Statistics of a Gram matrix that assume no particular kernel."""

import numpy as np

from verify.measure.fit.layout import Array, Layout

ROUNDING = 1e-12  # variation below this fraction of the largest entry is not data


def centre(gram: Array) -> Array:
    """P G P: the Gram matrix of the same vectors with their mean removed."""
    rows = gram - gram.mean(axis=-1, keepdims=True)
    return rows - rows.mean(axis=-2, keepdims=True)


def centred_gram(vectors: Array) -> Array:
    """The Gram matrix, in float64, of vectors (items x d) with their mean removed."""
    vectors = np.asarray(vectors, dtype=float)
    vectors = vectors - vectors.mean(axis=0)
    return vectors @ vectors.T


def squared_distances(gram: Array) -> Array:
    lengths = np.diag(gram)
    return lengths[:, None] + lengths - 2 * gram


def principal_components(gram: Array) -> tuple[Array, Array]:
    """The eigenvalues, descending, and the unit eigenvectors as columns."""
    values, vectors = np.linalg.eigh(gram)
    return values[::-1], vectors[:, ::-1]


def pair_deviations(gram: Array, layout: Layout) -> Array:
    """The off-diagonal entries less their mean; all zero if they differ only by rounding."""
    entries = gram[layout.pairs]
    if np.ptp(entries) <= ROUNDING * np.abs(gram).max():
        return np.zeros_like(entries)
    return entries - entries.mean()


def class_means(entries: Array, layout: Layout) -> Array:
    """The mean, in each class of separation, of values that are given one a pair."""
    return np.bincount(layout.groups, entries) / np.bincount(layout.groups)


def separation_r2(gram: Array, layout: Layout) -> float:
    """The share of the off-diagonal variance that the mean at each separation explains.

    It is 1 for a circulant matrix on a ring and for a Toeplitz matrix on a line. `gram` is used
    as given, centred or not. The diagonal is left out: with it, pure noise scores 0.99.
    """
    deviations = pair_deviations(gram, layout)
    if not deviations.any():
        return 0.0
    explained = class_means(deviations, layout)[layout.groups]
    return float(explained @ explained / (deviations @ deviations))


def chance_r2(layout: Layout) -> float:
    """The mean of `separation_r2` over independent entries."""
    return float(layout.groups.max() / (len(layout.groups) - 1))


def cosine_modes(layout: Layout, count: int) -> Array:
    """Plain waves, slowest first, as centred orthonormal columns. They know of no kernel.

    On a ring they are the cosine and sine of each harmonic; otherwise the cosine transform's.
    """
    if layout.periodic:
        angle = 2 * np.pi * layout.positions / layout.size
        column = np.arange(count)
        waves = np.cos(angle * (column // 2 + 1) - column % 2 * np.pi / 2)
    else:
        start = layout.positions.min(axis=0) - 0.5
        lengths = layout.positions.max(axis=0) + 0.5 - start
        orders = np.indices((count + 1,) * layout.axes).reshape(layout.axes, -1).T
        wavevectors = np.pi * orders / lengths
        slowest = np.argsort(np.linalg.norm(wavevectors, axis=1), kind="stable")[1 : count + 1]
        waves = np.cos((layout.positions - start)[:, None] * wavevectors[slowest]).prod(axis=-1)
    return np.linalg.qr(waves - waves.mean(axis=0))[0]


def fourier_share(gram: Array, layout: Layout) -> float:
    """The part of the top two components' plane that lies in the first Fourier pair.

    Chance is 2/(items - 1). A horseshoe scores high too, and the value is unstable under
    resampling, so no verdict rests on it.
    """
    plane = principal_components(centre(gram))[1][:, :2]
    return float(np.sum((cosine_modes(layout.closed(), 2).T @ plane) ** 2) / 2)


def mode_overlaps(components: Array, modes: Array, periodic: bool = False) -> Array:
    """The squared cosine between each principal component and the mode of the same rank.

    Both are unit columns. On a ring the modes come in pairs with no preferred basis, so the
    angle is to the pair's plane.
    """
    rank = np.arange(modes.shape[1])
    family = rank // 2 if periodic else rank
    cosines = modes.T @ components[:, : len(rank)]
    return np.sum(cosines**2, axis=0, where=family[:, None] == family)
