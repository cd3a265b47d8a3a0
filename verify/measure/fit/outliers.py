"""Items that do not belong, such as a "may" that is mostly the verb."""

from dataclasses import dataclass

import numpy as np

from verify.measure.fit.layout import Array, Layout
from verify.measure.fit.statistics import centre, separation_r2, squared_distances

_FEWEST_DEVIATIONS = 4.0
_SMALLEST_MISFIT = 2.5
_MOST_REPORTED = 10


@dataclass(frozen=True)
class Outlier:
    """`misfit` is the item's error in units of the median item's."""

    item: int
    misfit: float
    r2_without: float


def find_outliers(gram: Array, layout: Layout) -> list[Outlier]:
    """Items whose distances to the rest are far from those usual at their separations.

    Distances are used because centring leaves them alone, while it spreads one odd item over
    every entry of the Gram matrix.
    """
    squares = squared_distances(gram)[layout.pairs]
    order = np.argsort(layout.groups, kind="stable")
    counts = np.bincount(layout.groups)
    usual = np.array([np.median(part) for part in np.split(squares[order], counts.cumsum()[:-1])])
    errors = np.zeros_like(gram)
    errors[layout.pairs] = np.abs(squares - usual[layout.groups])
    errors = (errors + errors.T)[~np.eye(len(gram), dtype=bool)].reshape(len(gram), -1)
    # The median ignores the one error that an outlier puts in every other item's row.
    typical = np.maximum(np.median(errors, axis=1), 1e-3 * np.abs(squares).mean())
    misfit = typical / np.median(typical)
    spread = 1.4826 * np.median(np.abs(np.log(misfit)))
    odd = (misfit > _SMALLEST_MISFIT) & (np.log(misfit) > _FEWEST_DEVIATIONS * spread)
    outliers = []
    for item in np.argsort(-misfit)[: min(int(odd.sum()), _MOST_REPORTED)]:
        rest = np.delete(np.arange(len(gram)), item)
        r2 = separation_r2(centre(gram[np.ix_(rest, rest)]), layout.select(rest))
        outliers.append(Outlier(int(item), float(misfit[item]), r2))
    return outliers
