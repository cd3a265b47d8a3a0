"""The seasonal latent model, integrated over the year from P(i|t), at the working precision.

The modulation g is a trigonometric polynomial of period 1, given by the cosine's and the sine's
amplitude for each harmonic from 1 on. A product of two shifts of g has twice its degree, so its
mean over more than that many equispaced times is its integral exactly.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from flint import acb, arb, arb_mat

from verify.oracle.matrices import Number, ball

Harmonics = Sequence[Sequence[Number]]


def cooccurrence(priors: Sequence[Number], harmonics: Harmonics) -> arb_mat:
    """P_ij = ∫ P(i|t) P(j|t) dt, where P(i|t) = priors[i]·(1 + g(t − i/N))."""
    conditional = _conditional(priors, harmonics)
    return conditional * conditional.transpose() / conditional.ncols()


def pmi(priors: Sequence[Number], harmonics: Harmonics) -> arb_mat:
    """log(P_ij/(P_i P_j)), with the marginals P_i = ∫ P(i|t) dt."""
    marginals = [sum(row) / len(row) for row in _conditional(priors, harmonics).tolist()]
    rows = zip(marginals, cooccurrence(priors, harmonics).tolist(), strict=True)
    return arb_mat(
        [[(x / (p * q)).log() for q, x in zip(marginals, row, strict=True)] for p, row in rows]
    )


def pmi_coefficient(harmonics: Harmonics, k: int) -> arb:
    """∫ PMI(x) cos 2πkx dx over a year, for words whose seasons are x apart."""
    times = [ball(t) for t in _times(harmonics)]
    early = [1 + _modulation(harmonics, t) for t in times]

    def integrand(x: acb, analytic: bool) -> acb:
        late = (1 + _modulation(harmonics, t - x) for t in times)
        ratio = sum((u * v for u, v in zip(early, late, strict=True)), acb(0)) / len(times)
        return ratio.log(analytic=analytic) * (2 * k * x).cos_pi()

    return acb.integral(integrand, 0, 1).real


def _conditional(priors: Sequence[Number], harmonics: Harmonics) -> arb_mat:
    def row(prior: Number, centre: Fraction) -> list[arb]:
        modulations = (_modulation(harmonics, ball(t - centre)) for t in _times(harmonics))
        return [ball(prior) * (1 + g) for g in modulations]

    return arb_mat([row(prior, Fraction(i, len(priors))) for i, prior in enumerate(priors)])


def _times(harmonics: Harmonics) -> list[Fraction]:
    count = 2 * len(harmonics) + 1
    return [Fraction(step, count) for step in range(count)]


def _modulation(harmonics: Harmonics, t: Any) -> Any:
    total = 0 * t
    for n, (even, odd) in enumerate(harmonics, start=1):
        sine, cosine = (2 * n * t).sin_cos_pi()
        total += ball(even) * cosine + ball(odd) * sine
    return total
