"""How well a linear probe reads an item's position from the top components, on held-out items."""

from dataclasses import dataclass

import numpy as np

from verify.measure.fit.layout import Array, Layout
from verify.measure.fit.statistics import principal_components

_SPLITS = 41
_MOST_TRAINING_ITEMS = 60
_PENALTIES = np.logspace(-8, 1, 19)  # relative to the largest squared singular value


@dataclass(frozen=True)
class Decoding:
    """Median squared errors over the splits, by rank; always guessing the mean scores about 1.

    Least squares peaks at `interpolation_rank`, where it can first fit the training items exactly.
    """

    training_items: int
    interpolation_rank: int
    ranks: list[int]
    training: list[float]
    least_squares: list[float]
    ridge: list[float]


def _targets(layout: Layout) -> Array:
    targets = layout.positions
    if layout.periodic:
        angle = 2 * np.pi * targets / layout.size
        targets = np.hstack([np.cos(angle), np.sin(angle)])
    targets = targets - targets.mean(axis=0)
    return targets / np.sqrt(np.sum(targets**2) / len(targets))


def _errors(features: Array, targets: Array, known: int) -> tuple[float, float, float]:
    """Train on the first `known` items, with an intercept, and test on the rest."""
    features, targets = (array - array[:known].mean(axis=0) for array in (features, targets))
    left, singular, right = np.linalg.svd(features[:known], full_matrices=False)
    kept = singular > 1e-9 * np.abs(features).max()
    left, singular, right = left[:, kept], singular[kept], right[kept]
    loads = left.T @ targets[:known]

    # The ridge penalty is chosen by leave-one-out error on the training items alone.
    shrinkage = singular**2 / (singular**2 + _PENALTIES[:, None] * singular.max(initial=0) ** 2)
    residuals = targets[:known] - left @ (shrinkage[:, :, None] * loads)
    leverage = shrinkage @ (left**2).T + 1 / known
    best = np.sum((residuals / (1 - leverage)[:, :, None]) ** 2, axis=(1, 2)).argmin()

    def error(shrink: Array | float) -> Array:
        guesses = features @ (right.T @ ((shrink / singular)[:, None] * loads))
        return np.sum((guesses - targets) ** 2, axis=1)

    plain, ridge = error(1.0), error(shrinkage[best])
    return plain[:known].mean(), plain[known:].mean(), ridge[known:].mean()


def decode(gram: Array, layout: Layout, seed: int = 0) -> Decoding:
    """Probe the principal components of a centred Gram matrix, which see no positions."""
    values, components = principal_components(gram)
    full_rank = max(int(np.sum(values > 1e-12 * np.abs(values).max())), 1)
    features = components[:, :full_rank] * np.sqrt(np.abs(values[:full_rank]))
    targets = _targets(layout)
    known = min((len(gram) + 1) // 2, _MOST_TRAINING_ITEMS)
    candidates = {*range(1, 13), *np.geomspace(1, full_rank, 16).round().astype(int).tolist()}
    candidates |= {known - 1 + shift for shift in (-10, -4, -1, 0, 1, 4, 10)}
    ranks = sorted(rank for rank in candidates if 1 <= rank <= full_rank)
    random = np.random.default_rng(seed)
    errors = []
    for _ in range(_SPLITS):
        order = random.permutation(len(gram))
        shuffled = features[order]
        errors.append([_errors(shuffled[:, :rank], targets[order], known) for rank in ranks])
    return Decoding(known, known - 1, ranks, *np.median(errors, axis=0).T.tolist())
