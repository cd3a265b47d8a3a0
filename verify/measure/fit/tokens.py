"""Is a principal component just the number of tokens in each item?"""

from dataclasses import dataclass

import numpy as np
from scipy.special import betainc

from verify.measure.fit.layout import Array, Layout
from verify.measure.fit.statistics import principal_components, separation_r2

_COMPONENTS = 4


@dataclass(frozen=True)
class TokenEffect:
    """The top component that token count explains best.

    `position_r2` is how much of that component the items' positions explain, for comparison.
    `r2_without` is the off-diagonal R² once token count is regressed out of the vectors.
    """

    component: int
    r2: float
    position_r2: float
    r2_without: float
    explains: bool


def token_effect(gram: Array, layout: Layout, counts: Array) -> TokenEffect | None:
    """Regress the top components on token count. None if every item has the same count."""
    if np.ptp(counts) == 0:
        return None
    direction = counts - counts.mean()
    direction /= np.linalg.norm(direction)
    values, components = principal_components(gram)
    components = components[:, :_COMPONENTS] * (values[:_COMPONENTS] > 1e-12 * values[0])
    r2 = np.minimum((direction @ components) ** 2, 1)
    best = int(r2.argmax())
    p_value = _COMPONENTS * betainc((len(gram) - 2) / 2, 0.5, 1 - r2[best])
    positions = np.linalg.qr(layout.positions - layout.positions.mean(axis=0))[0]
    projector = np.eye(len(gram)) - np.outer(direction, direction)
    return TokenEffect(
        component=best + 1,
        r2=float(r2[best]),
        position_r2=float(np.sum((components[:, best] @ positions) ** 2)),
        r2_without=separation_r2(projector @ gram @ projector, layout),
        explains=bool(r2[best] > 0.5 and p_value < 0.05),
    )
