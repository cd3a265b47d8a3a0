"""Do the ends meet? A horseshoe passes every test of order that a circle passes."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr

from verify.measure.fit.kernel import KernelFit, fit_kernel, without
from verify.measure.fit.layout import Array, Layout
from verify.measure.fit.noise import Noise
from verify.measure.fit.statistics import class_means


@dataclass(frozen=True)
class Closure:
    """The ring against the line made by cutting it between the two items of `cut`.

    `p_value` is for the hypothesis that the line is right. `gap` is the distance across the
    cut, in units of the median distance between other neighbours. `closeness` puts it on a scale
    from 0, as far apart as opposite items, to 1, as near as neighbours.
    """

    periodic_r2: float
    open_r2: float
    p_value: float
    gap: float
    closeness: float
    cut: tuple[int, int]

    def closes(self, alpha: float) -> bool:
        """Whether the ends draw together significantly, and by enough to call it a ring."""
        return self.p_value <= alpha and (self.periodic_r2 > self.open_r2 or self.closeness > 0.5)


def _p_value(ring: KernelFit, line: KernelFit) -> float:
    """Whether the ring's kernel explains what the line's leaves (Davidson and MacKinnon's J)."""
    layout = ring.layout
    entries = ring.gram[layout.pairs]
    shape, slope = line.shape_and_slope(np.log(line.sigma_steps))
    direction = without(ring.shape[layout.pairs], shape, slope, np.ones_like(shape))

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


def closure_test(gram: Array, layout: Layout) -> Closure:
    """Compare the periodic with the open kernel on a centred Gram matrix, in one dimension."""
    ring = fit_kernel(gram, layout.closed())
    starts = np.argsort(layout.positions[:, 0], kind="stable")
    ends = np.roll(starts, 1)
    lengths = np.diag(gram)
    distances = np.sqrt(np.maximum(lengths[:, None] + lengths - 2 * gram, 0))
    links = distances[starts, ends]
    apart = ring.layout.separations
    opposite = np.median(distances[apart >= 0.75 * apart.max()])

    def compare(link: int) -> Closure:
        line = fit_kernel(gram, layout.cut(starts[link]))
        usual = np.median(np.delete(links, link)) or links.mean() or 1
        closeness = (opposite - links[link]) / (opposite - usual) if opposite > usual else 0
        return Closure(
            periodic_r2=ring.r2,
            open_r2=line.r2,
            p_value=_p_value(ring, line),
            gap=float(links[link] / usual),
            closeness=float(closeness),
            cut=(int(ends[link]), int(starts[link])),
        )

    stated = compare(0)
    if not links.argmax():
        return stated
    # A line may have been listed from its middle, which puts its ends at the widest link.
    widest = compare(int(links.argmax()))
    return widest if widest.open_r2 > max(ring.r2, stated.open_r2) else stated
