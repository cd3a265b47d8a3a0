"""Does the stated order matter? A permutation test that pays for the choice of layer."""

from dataclasses import dataclass

import numpy as np

from verify.measure.fit import model
from verify.measure.fit.layout import Array, Layout
from verify.measure.fit.statistics import pair_deviations

_RANGES = (0.03, 0.12, 1.0)  # short, middling and long kernels, as fractions of the lattice
_BATCH_ENTRIES = 1_000_000


@dataclass(frozen=True, eq=False)
class OrderTest:
    """`scores` has one value for each Gram matrix, and `p_value` is that of the best."""

    scores: Array
    best: int
    p_value: float
    uncorrected_p_value: float
    permutations: int


def _unit_deviations(gram: Array, layout: Layout) -> Array:
    deviations = pair_deviations(gram, layout)
    return deviations / (np.linalg.norm(deviations) or 1)


def order_test(
    grams: Array, layout: Layout, permutations: int | None = None, seed: int = 0
) -> OrderTest:
    """Test centred Gram matrices (candidates x items x items) against shuffled positions.

    A matrix's score is the best correlation of its off-diagonal entries with the theory's at
    three ranges. Every shuffle gets to pick its own best candidate and range, as the data did
    (Westfall and Young's maximum statistic), so the p-value holds however many there are.
    """
    items = len(layout)
    if permutations is None:
        permutations = 9999 if items <= 50 else 1999 if items <= 500 else 499
    data = np.array([_unit_deviations(gram, layout) for gram in grams])
    kernels = np.zeros((len(_RANGES), items, items))
    for kernel, fraction in zip(kernels, _RANGES, strict=True):
        matrix = model.kernel_matrix(layout, fraction * layout.size)
        kernel[layout.pairs] = _unit_deviations(matrix, layout)
    kernels += kernels.transpose(0, 2, 1)
    rows, columns = np.nonzero(layout.pairs)

    def score(orders: np.ndarray) -> Array:
        cells = (orders * items).take(rows, axis=1) + orders.take(columns, axis=1)
        return np.max([kernel.take(cells) @ data.T for kernel in kernels], axis=0)

    identity = np.arange(items)
    scores = score(identity[None])[0]
    best = int(np.where(grams.any(axis=(1, 2)), scores, -np.inf).argmax())  # never a blank layer
    bar = scores.max() - 1e-9  # an order that ties, such as the reverse, counts against the data
    random = np.random.default_rng(seed)
    batch = max(_BATCH_ENTRIES // max(len(rows), len(data)), 1)
    by_any = by_best = 1  # the stated order is one of the shuffles
    for done in range(0, permutations, batch):
        orders = np.tile(identity, (min(batch, permutations - done), 1))
        as_good = score(random.permuted(orders, axis=1)) >= bar
        by_any += int(as_good.any(axis=1).sum())
        by_best += int(as_good[:, best].sum())
    total = permutations + 1
    return OrderTest(scores, best, by_any / total, by_best / total, permutations)
