"""The part of M* that the corpus measurements share, and its eigenvectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import scipy.linalg
from numpy.typing import NDArray

from verify.files import scratch_folder
from verify.measure.claims.measurement import shared
from verify.measure.claims.rules import ALPHA
from verify.measure.concepts import CONCEPTS, PROBE_WORDS
from verify.measure.corpus.counts import MODAL_MAY, Counts, read_counts
from verify.measure.corpus.embedding import with_block_zeroed
from verify.measure.corpus.mstar import mstar_block
from verify.measure.extras import require
from verify.measure.fit import Fit, KernelFit, Layout, fit, fit_kernel

VOCABULARY = 4_000  # small enough to diagonalise in full


@dataclass(frozen=True)
class Spectrum:
    """A symmetric matrix's modes, in order of falling modulus."""

    values: NDArray
    modes: NDArray

    @classmethod
    def of(cls, matrix: NDArray) -> "Spectrum":
        values, modes = scipy.linalg.eigh(matrix, driver="evd")
        order = np.argsort(-abs(values), kind="stable")
        return cls(values[order], modes[:, order])

    def block(self, rows: NDArray, weights: NDArray) -> NDArray:
        """These rows and columns of Σ weight·v vᵀ, over as many top modes as there are weights."""
        modes = self.modes[rows, : len(weights)]
        return (modes * weights) @ modes.T

    def gram(self, rows: NDArray, dimension: int | None = None) -> NDArray:
        """These words' inner products in the spectral embedding; at full rank by default."""
        return self.block(rows, abs(self.values[:dimension]))


class Sample:
    """M* on the most frequent words and the probe words."""

    def __init__(self, counts: Counts, also: Sequence[str] = ()) -> None:
        self.counts = counts
        probes = counts.rows(word for word in (*PROBE_WORDS, MODAL_MAY, *also) if word in counts)
        self._kept = np.union1d(np.arange(min(VOCABULARY, len(counts.words))), probes)
        self._blocks: dict[str, tuple[Fit, KernelFit]] = {}

    def rows(self, words: Sequence[str]) -> NDArray:
        return np.searchsorted(self._kept, self.counts.rows(words))

    def concept_rows(self, name: str) -> NDArray:
        return self.rows(CONCEPTS[name].words)

    def block(self, name: str) -> NDArray:
        return mstar_block(self.counts, self.counts.rows(CONCEPTS[name].words))

    def block_fit(self, name: str) -> tuple[Fit, KernelFit]:
        """The tests of order and shape on a concept's block, and the kernel fitted to it raw."""
        if name not in self._blocks:
            block = self.block(name)
            kernel = fit_kernel(block, layout_of(name), centred=False)
            self._blocks[name] = fit_gram(block, name), kernel
        return self._blocks[name]

    @cached_property
    def matrix(self) -> NDArray:
        return mstar_block(self.counts, self._kept)

    @cached_property
    def spectrum(self) -> Spectrum:
        return Spectrum.of(self.matrix)

    def spectrum_without(self, rows: NDArray) -> Spectrum:
        return Spectrum.of(with_block_zeroed(self.matrix.copy(), rows))

    def description(self) -> dict[str, Any]:
        return {
            "tokens": self.counts.tokens,
            "window": self.counts.window,
            "words_counted": len(self.counts.words),
            "words_factorised": len(self._kept),
            "may_merged": self.counts.merge_may,
        }


def layout_of(name: str) -> Layout:
    return Layout.lattice(len(CONCEPTS[name].words), CONCEPTS[name].periodic)


def fit_gram(gram: NDArray, name: str) -> Fit:
    concept = CONCEPTS[name]
    return fit(gram, periodic=concept.periodic, gram=True, labels=concept.words, alpha=ALPHA)


@shared
def sample_of(source: str) -> Sample:
    """From a file of counts, or from text in any form that `eigenproof corpus` reads."""
    path = Path(source)
    if path.suffix.lower() == ".npz":
        return Sample(read_counts(path))
    require("corpus")
    from verify.measure.corpus.counting import Options, count_corpus

    with scratch_folder() as folder:
        target = Path(folder, "counts.npz")
        count_corpus([path], target, Options(vocabulary=VOCABULARY))
        return Sample(read_counts(target))
