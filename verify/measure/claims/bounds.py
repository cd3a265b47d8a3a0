"""The bounds of the result `full-rank`, beside the distances that they bound.

G = |M| is the embedding's Gram matrix at full rank, and every norm is Frobenius.
"""

import numpy as np
from numpy.typing import NDArray

from verify.measure.claims.sample import Sample, Spectrum


def full_rank_bounds(intact: Sample, edited: Sample, rows: NDArray) -> dict[str, dict[str, float]]:
    """For an edit of the text, and for setting the block B on these rows to zero."""
    every, cells = np.arange(len(intact.matrix)), np.ix_(rows, rows)
    gram, block = intact.spectrum.gram(every), intact.matrix[cells]
    move = edited.spectrum.gram(every) - gram
    found = {"edited": _beside(move, cells, _norm(edited.matrix - intact.matrix))}
    move = intact.spectrum_without(rows).gram(every) - gram
    found["zeroed"] = _beside(move, cells, _norm(block))
    move[cells] -= Spectrum.of(block).gram(np.arange(len(rows)))
    bound, threshold = _best_bound(intact.spectrum, rows, _norm(block))
    found["zeroed_less_block"] = _beside(move, cells, bound) | {"threshold": threshold}
    return found | {"gram": {"on_block": _norm(gram[cells])}}


def _best_bound(spectrum: Spectrum, rows: NDArray, beta: float) -> tuple[float, float]:
    """The least bound on G′ − G − |B|, and its τ. It is least where τ is 0 or some |λ|."""
    tau = np.append(abs(spectrum.values), 0)
    modes = spectrum.modes[rows].T
    projectors = np.cumsum(modes[:, :, None] * modes[:, None, :], axis=0)
    eta = np.append(0, np.linalg.eigvalsh(projectors)[:, -1].clip(min=0))
    bounds = 2 * np.sqrt(2) * (tau * np.sqrt(len(rows)) + beta * np.sqrt(eta))
    return float(bounds.min()), float(tau[bounds.argmin()])


def _beside(move: NDArray, cells: tuple[NDArray, ...], bound: float) -> dict[str, float]:
    return {"distance": _norm(move), "on_block": _norm(move[cells]), "bound": bound}


def _norm(matrix: NDArray) -> float:
    return float(np.linalg.norm(matrix))
