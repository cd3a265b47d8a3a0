"""Do the ends meet? A horseshoe passes every test of order that a circle passes."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls
from scipy.special import stdtr

from verify.measure.fit import model
from verify.measure.fit.kernel import KernelFit, fit_kernel, without
from verify.measure.fit.layout import Array, Layout
from verify.measure.fit.noise import Noise
from verify.measure.fit.statistics import class_means, pair_deviations, squared_distances

# An open curve with any other kernel also departs significantly from the open model, given
# enough data. So the departure must be large as well, and the ends really near each other.
_LEAST_RING_WEIGHT = 1 / 3
_WIDEST_GAP = 2.0


@dataclass(frozen=True)
class Closure:
    """The ring against the line made by cutting it between the two items of `cut`.

    `p_value` is for the hypothesis that the line is right, and `ring_weight` is the ring's part
    in the best blend of the two. `gap` is the distance across the cut and `diameter` that across
    the ring, both in units of the median distance between neighbours.
    """

    periodic_r2: float
    open_r2: float
    p_value: float
    ring_weight: float
    gap: float
    diameter: float
    cut: tuple[int, int]

    def looks_closed(self) -> bool:
        return self.ring_weight > _LEAST_RING_WEIGHT and self.gap < min(_WIDEST_GAP, self.diameter)

    def closes(self, alpha: float) -> bool:
        return self.looks_closed() and self.p_value <= alpha


def _p_value(null: KernelFit, rival: KernelFit) -> float:
    """Whether the rival's boundary explains something that the null's leaves: a one-sided test."""
    ring, line = (null, rival) if null.layout.periodic else (rival, null)
    layout = ring.layout
    entries = ring.gram[layout.pairs]
    shape, slope = null.shape_and_slope(np.log(null.sigma_steps))
    # At the rival's own best sigma, the direction would be tuned to the noise that it tests.
    other = model.kernel_matrix(rival.layout, null.sigma_steps)[layout.pairs]
    direction = without(other, shape, slope, np.ones_like(shape))

    # A ring with some other kernel is not noise, so the residual is taken about class means.
    def within_classes(values: Array) -> Array:
        return values - class_means(values, layout)[layout.groups]

    residual = without(within_classes(entries), within_classes(line.shape[layout.pairs]))
    noise = Noise.estimate(residual, null.shape, layout, int(layout.groups.max()) + 2)
    deviation, freedom = noise.spread(direction)
    evidence = float(direction @ entries)
    if deviation == 0:
        return float(evidence <= 0)
    return float(stdtr(freedom, -evidence / deviation))


def _ring_weight(ring: KernelFit, line: KernelFit) -> float:
    data, *curves = (
        pair_deviations(matrix, ring.layout) for matrix in (ring.gram, ring.shape, line.shape)
    )
    design = np.column_stack([curve / (np.linalg.norm(curve) or 1) for curve in curves])
    weights = nnls(design, data / (np.linalg.norm(data) or 1))[0]
    return float(weights[0] / (weights.sum() or 1))


def closure_test(gram: Array, layout: Layout, alpha: float = 0.05) -> Closure:
    """Compare the periodic with the open kernel on a centred Gram matrix, in one dimension."""
    ring = fit_kernel(gram, layout.closed())
    apart = ring.layout.separations
    # An indefinite matrix has distances once its diagonal is raised, which moves no mode.
    lifted = gram - min(np.linalg.eigvalsh(gram)[0], 0) * np.eye(len(gram))
    distances = np.sqrt(np.maximum(squared_distances(lifted), 0))
    starts = np.argsort(layout.positions[:, 0], kind="stable")
    ends = np.roll(starts, 1)
    spans = apart[starts, ends]
    # A link across a hole in the lattice may be longer in proportion.
    links = distances[starts, ends] / np.maximum(spans / np.median(spans[spans > 0]), 1)
    across = np.median(distances[apart >= 0.75 * apart.max()])

    def compare(link: int, line: KernelFit) -> Closure:
        usual = np.median(np.delete(links, link)) or links.mean() or 1
        return Closure(
            periodic_r2=ring.r2,
            open_r2=line.r2,
            p_value=_p_value(line, ring),
            ring_weight=_ring_weight(ring, line),
            gap=float(links[link] / usual),
            diameter=float(across / usual),
            cut=(int(ends[link]), int(starts[link])),
        )

    stated = compare(0, fit_kernel(gram, layout.cut(starts[0])))
    # A line may have been listed from its middle, which puts its ends at the widest link. But
    # every noisy ring has a widest link, so there it is the break that has to be shown.
    if widest := int(links.argmax()):
        line = fit_kernel(gram, layout.cut(starts[widest]))
        if line.r2 > max(ring.r2, stated.open_r2) and _p_value(ring, line) * len(links) <= alpha:
            return compare(widest, line)
    return stated
