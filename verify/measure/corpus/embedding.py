"""The spectral embedding W, with W Wᵀ = |M*|_d: the d modes of M* that are largest in modulus."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
import scipy.linalg
from numpy.typing import NDArray
from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh
from threadpoolctl import threadpool_limits

from theory.errors import InputError
from verify.files import replacing
from verify.measure.corpus.counts import Counts
from verify.measure.corpus.mstar import mstar_block, mstar_operator
from verify.measure.progress import Progress, silent

FORMAT, VERSION = "eigenproof-embedding", 1
MAX_DENSE_ROWS = 30_000
# Lanczos keeps 2d vectors, so for few words or many modes the dense method is the cheaper.
_DENSE_ROWS, _DENSE_SHARE = 500, 1 / 5


@dataclass(frozen=True)
class Embedding:
    labels: tuple[str, ...]
    vectors: NDArray[np.float64]
    eigenvalues: NDArray[np.float64]  # signed, in order of falling modulus

    def select(self, words: Sequence[str]) -> "Embedding":
        rows = {label: row for row, label in enumerate(self.labels)}
        labels = tuple(word.lower() for word in words)
        return Embedding(labels, self.vectors[[rows[label] for label in labels]], self.eigenvalues)

    def save(self, target: Path) -> None:
        """As an .npz file if `target` is named so, and otherwise as word2vec text."""
        with replacing(target) as scratch:
            if target.suffix.lower() == ".npz":
                with scratch.open("wb") as file:
                    np.savez(file, allow_pickle=False, format=FORMAT, version=VERSION, **vars(self))
                return
            numbers = " %.9g" * self.vectors.shape[1] + "\n"
            with scratch.open("w", encoding="utf-8", newline="\n") as text:
                print(*self.vectors.shape, file=text)
                for label, vector in zip(self.labels, self.vectors, strict=True):
                    text.write(label + numbers % tuple(vector.tolist()))


def embed(
    counts: Counts,
    dimension: int,
    zeroed: Sequence[str] = (),
    only: Sequence[str] | None = None,
    progress: Progress = silent,
) -> Embedding:
    """Factorise M*, or its block on the words `only`, after zeroing its block on `zeroed`."""
    rows = np.arange(len(counts.words)) if only is None else np.unique(counts.rows(only))
    zeroed_rows = np.unique(counts.rows(zeroed))
    if not 1 <= dimension <= len(rows):
        raise InputError(f"the dimension must be from 1 to {len(rows):,}, the number of words")
    if only is None and len(rows) > _DENSE_ROWS and dimension < _DENSE_SHARE * len(rows):
        values, modes = _lanczos(mstar_operator(counts, zeroed_rows), dimension, progress)
    elif len(rows) > MAX_DENSE_ROWS:
        raise InputError(
            f"this needs a dense matrix of {len(rows):,} rows, and the limit is "
            f"{MAX_DENSE_ROWS:,}: use fewer words or dimensions"
        )
    else:
        matrix = with_block_zeroed(mstar_block(counts, rows), np.isin(rows, zeroed_rows))
        values, modes = scipy.linalg.eigh(matrix, overwrite_a=True, driver="evd")
    values, vectors = scaled_modes(values, modes, dimension)
    return Embedding(tuple(counts.words[row] for row in rows), vectors, values)


def with_block_zeroed(matrix: NDArray, rows: NDArray) -> NDArray:
    """The matrix, changed in place as if these words were independent: P_ij = P_i P_j."""
    matrix[np.ix_(rows, rows)] = 0
    return matrix


def scaled_modes(values: NDArray, modes: NDArray, dimension: int) -> tuple[NDArray, NDArray]:
    """The top eigenvalues by modulus, and W. Each column's largest entry is made positive."""
    top = np.argsort(-abs(values), kind="stable")[:dimension]
    values, modes = values[top], modes[:, top]
    signs = np.sign(modes[abs(modes).argmax(axis=0), np.arange(len(top))])
    return values, modes * (signs * np.sqrt(abs(values)))


def _lanczos(matrix: LinearOperator, dimension: int, progress: Progress) -> tuple[NDArray, NDArray]:
    products = count(1)

    def times(vector: NDArray) -> NDArray:
        progress(f"finding {dimension:,} modes: {next(products):,} products with M*")
        return matrix @ vector

    watched = LinearOperator(matrix.shape, matvec=times, dtype=float)
    try:
        with threadpool_limits(1):  # idle BLAS threads would spin during each sparse product
            return eigsh(watched, dimension, which="LM", tol=1e-10, rng=0)
    except ArpackError as error:
        raise InputError(f"the top {dimension:,} modes did not converge: {error}") from None
