"""M*_ij = f(P_ij / (P_i P_j)), where P is C scaled to sum to 1 and P_i are its row sums."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator

from theory.predict import mstar
from verify.measure.corpus.counts import Counts

_ROWS_AT_ONCE = 64


def _scales(row_sums: NDArray, total: float) -> NDArray[np.float64]:
    """The s with P_ij / (P_i P_j) = s_i C_ij s_j. A word with no neighbours has C = 0 anyway."""
    return np.sqrt(total) / np.maximum(row_sums, 1)


def mstar_of_counts(pairs: NDArray, row_sums: NDArray, total: float) -> NDArray[np.float64]:
    """M* for a block of C, given those rows' sums and the sum of all of C."""
    scales = _scales(row_sums, total)
    return mstar(pairs * np.outer(scales, scales))


def mstar_block(counts: Counts, rows: NDArray[np.intp]) -> NDArray[np.float64]:
    """M* on these rows and columns. The probabilities are those of the whole vocabulary."""
    return mstar_of_counts(counts.block(rows), counts.totals[rows], float(counts.totals.sum()))


def mstar_operator(counts: Counts, zeroed: NDArray[np.intp]) -> LinearOperator:
    """All of M*, with the block on the rows `zeroed` set to 0, without a dense matrix.

    M* is the constant f(0) plus a matrix that is as sparse as the counts.
    """
    lower, scales = counts.lower, _scales(counts.totals, float(counts.totals.sum()))
    floor = float(mstar(np.zeros(1))[0])
    values = np.empty(lower.nnz)
    for first in range(0, len(scales), _ROWS_AT_ONCE):
        rows = slice(first, first + _ROWS_AT_ONCE)
        edges = lower.indptr[first : rows.stop + 1]
        cells = slice(edges[0], edges[-1])
        both = np.repeat(scales[rows], np.diff(edges)) * scales[lower.indices[cells]]
        values[cells] = mstar(lower.data[cells] * both) - floor
    below = csr_array((values, lower.indices, lower.indptr), lower.shape)
    above, diagonal = below.T, below.diagonal()
    removed = mstar_block(counts, zeroed)

    def times(vector: NDArray) -> NDArray:
        vector = vector.ravel()
        product = below @ vector + above @ vector - diagonal * vector + floor * vector.sum()
        product[zeroed] -= removed @ vector[zeroed]
        return product

    return LinearOperator(lower.shape, matvec=times, dtype=float)
