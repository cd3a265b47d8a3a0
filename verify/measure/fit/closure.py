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


def _p_value(ring: KernelFit, line: KernelFit) -> float:
    """Whether the ring's kernel explains what the line's leaves (Davidson and MacKinnon's J)."""
    layout = ring.layout
    entries = ring.gram[layout.pairs]
    shape, slope = line.shape_and_slope(np.log(line.sigma_steps))
    # At the ring's own best sigma, the direction would be tuned to the noise that it tests.
    closed = model.kernel_matrix(layout, line.sigma_steps)[layout.pairs]
    direction = without(closed, shape, slope, np.ones_like(shape))

    # A ring with some other kernel is not noise, so the residual is taken about class means.
    def within_classes(values: Array) -> Array:
        return values - class_means(values, layout)[layout.groups]

    residual = without(within_classes(entries), within_classes(shape))
    noise = Noise.estimate(residual, line.shape, layout, int(layout.groups.max()) + 2)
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


def closure_test(gram: Array, layout: Layout) -> Closure:
    """Compare the periodic with the open kernel on a centred Gram matrix, in one dimension."""
    ring = fit_kernel(gram, layout.closed())
    apart, distances = ring.layout.separations, np.sqrt(np.maximum(squared_distances(gram), 0))
    starts = np.argsort(layout.positions[:, 0], kind="stable")
    ends = np.roll(starts, 1)
    spans = apart[starts, ends]
    # A link across a hole in the lattice may be longer in proportion.
    links = distances[starts, ends] / np.maximum(spans / np.median(spans[spans > 0]), 1)
    across = np.median(distances[apart >= 0.75 * apart.max()])

    def compare(link: int) -> Closure:
        line = fit_kernel(gram, layout.cut(starts[link]))
        usual = np.median(np.delete(links, link)) or links.mean() or 1
        return Closure(
            periodic_r2=ring.r2,
            open_r2=line.r2,
            p_value=_p_value(ring, line),
            ring_weight=_ring_weight(ring, line),
            gap=float(links[link] / usual),
            diameter=float(across / usual),
            cut=(int(ends[link]), int(starts[link])),
        )

    stated = compare(0)
    if not links.argmax():
        return stated
    # A line may have been listed from its middle, which puts its ends at the widest link.
    widest = compare(int(links.argmax()))
    return widest if widest.open_r2 > max(ring.r2, stated.open_r2) else stated
