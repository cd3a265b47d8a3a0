"""Do these embeddings follow the theory? `fit` answers; the rest are its statistics.

Each statistic takes a Gram matrix and a `Layout`, such as `Layout.lattice(12, periodic=True)`.
"""

from verify.measure.fit.analysis import fit
from verify.measure.fit.kernel import KernelFit, fit_kernel
from verify.measure.fit.layout import Layout
from verify.measure.fit.model import modes as theory_modes
from verify.measure.fit.result import Fit
from verify.measure.fit.statistics import (
    centre,
    centred_gram,
    cosine_modes,
    fourier_share,
    mode_overlaps,
    principal_components,
    separation_r2,
)

__all__ = [
    "Fit",
    "KernelFit",
    "Layout",
    "centre",
    "centred_gram",
    "cosine_modes",
    "fit",
    "fit_kernel",
    "fourier_share",
    "mode_overlaps",
    "principal_components",
    "separation_r2",
    "theory_modes",
]
