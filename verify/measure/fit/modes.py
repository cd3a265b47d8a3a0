"""The principal components beside the theory's modes, and beside plain cosines."""

from dataclasses import dataclass

import numpy as np

from verify.measure.fit import model
from verify.measure.fit.kernel import KernelFit
from verify.measure.fit.layout import Array
from verify.measure.fit.statistics import cosine_modes, mode_overlaps, principal_components

MODES = 6


@dataclass(frozen=True)
class Mode:
    """Variances are shares of the total. Overlaps are those of the component of this rank.

    On a ring, the two modes of a pair have the largest and the smallest variance in their plane.
    """

    rank: int
    component_variance: float
    variance: float
    predicted_variance: float
    cosine_variance: float
    overlap: float
    cosine_overlap: float


def compare_modes(kernel: KernelFit) -> list[Mode]:
    """Measure a centred Gram matrix along the top modes of the kernel fitted to it."""
    gram, layout = kernel.gram, kernel.layout
    count = min(MODES, len(np.unique(layout.positions, axis=0)) - 1)
    eigenvalues, theory = model.modes(layout, kernel.sigma_steps, count)
    cosines = cosine_modes(layout, count)
    values, components = principal_components(gram)
    total = np.abs(values).sum()  # the trace, unless the matrix is indefinite
    # What the kernel leaves of the diagonal is each item's own variance: it lifts every mode.
    own = (np.trace(gram) - kernel.amplitude * np.trace(kernel.shape)) / (len(gram) - 1)
    rank = np.arange(count)
    family = rank // 2 if layout.periodic else rank

    def along(directions: Array) -> Array:
        # A pair's plane has no preferred basis, so its own principal axes are measured.
        planes = (directions[:, family == member] for member in np.unique(family))
        return np.concatenate([np.linalg.eigvalsh(p.T @ gram @ p)[::-1] for p in planes]) / total

    real = values[:count] > 1e-12 * total  # beyond the data's rank, a component is arbitrary
    columns = (
        values[:count] / total,
        along(theory),
        (kernel.amplitude * eigenvalues + own) / total,
        along(cosines),
        mode_overlaps(components, theory, layout.periodic) * real,
        mode_overlaps(components, cosines, layout.periodic) * real,
    )
    return [Mode(i + 1, *(float(column[i]) for column in columns)) for i in range(count)]
