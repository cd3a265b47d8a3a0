"""The book's figures. In each, lines are the proved formulas and dots are the oracle's values."""

from collections.abc import Callable
from dataclasses import dataclass

from matplotlib.figure import Figure

from verify.report.figures import decoding, deletion, shapes, spectra


@dataclass(frozen=True)
class Illustration:
    name: str
    result: str
    draw: Callable[[], Figure]
    caption: str


FIGURES = (
    Illustration(
        "months",
        "corollary-2",
        shapes.months,
        r"Twelve months with $\sigma = 1/3$. The top two components draw a circle, and the third "
        "bends it into a saddle. Curves are Corollary 2. Dots are from direct diagonalisation, "
        "turned within each eigenspace, which has no preferred basis.",
    ),
    Illustration(
        "spectra",
        "corollary-2",
        spectra.eigenvalues,
        r"Eigenvalues of $PHP$ for $L = 48$. On a ring they come in pairs; open ends split the "
        "pairs. Lines are the formulas, and dots direct diagonalisation.",
    ),
    Illustration(
        "roots",
        "proposition-3",
        spectra.roots,
        r"The two transcendental equations at $\sigma = 1/2$. Each shaded interval holds one root. "
        "Dots are the wavenumbers that direct diagonalisation implies, at $L = 96$.",
    ),
    Illustration(
        "years",
        "proposition-3",
        shapes.years,
        r"Pairs of components for an open boundary, with $\sigma = 1/2$: a horseshoe, then "
        "Lissajous figures. Curves are the continuum's, and dots the lattice's at $L = 60$.",
    ),
    Illustration(
        "convergence",
        "open-lattice",
        spectra.convergence,
        r"The distance of $(2/L)$ times an eigenvalue from its limit, at $\sigma = 1/2$, falls as "
        "$L^{-2}$. Lines are the exact finite formulas, and dots direct diagonalisation.",
    ),
    Illustration(
        "decoding",
        "proposition-4",
        decoding.errors,
        "The squared error of the best read-out. Dots are a least-squares probe on the computed "
        "eigenvectors. On a torus the bound is the paper's. With an open boundary the error and "
        "its bound fall as $r^{-3}$.",
    ),
    Illustration(
        "fourier-walsh",
        "theorem-5",
        spectra.fourier_walsh,
        r"The eigenvalues of the PMI for $N = 12$, $\tilde K = 0.6\cos t$ and "
        "$s = (0.1, 0.25, 0.4)$. Bars are Theorem 5, and dots computed. The other 81 are zero.",
    ),
    Illustration(
        "deletion",
        "robustness",
        deletion.error,
        r"The change in the months' Gram matrix when their block of $\log(1 + \frac12\cos t)$ is "
        "deleted, at $d = 2$. It falls as $1/N$, below both bounds.",
    ),
)
