"""The seasonal latent model, integrated over the year from P(i|t), at the working precision.

The modulation g is a trigonometric polynomial of period 1, given by the cosine's and the sine's
amplitude for each harmonic from 1 on. A product of two shifts of g has twice its degree, so its
mean over more than that many equispaced times is its integral exactly.
"""

from collections.abc import Callable, Sequence
from typing import Any

from flint import acb, arb, arb_mat

from verify.oracle.matrices import Number, ball

Harmonics = Sequence[Sequence[Number]]


def cooccurrence(priors: Sequence[Number], harmonics: Harmonics) -> arb_mat:
    """P_ij = ∫ P(i|t) P(j|t) dt, where P(i|t) = priors[i]·(1 + g(t − i/N))."""
    return _mean_products(_conditional(priors, harmonics))


def pmi(priors: Sequence[Number], harmonics: Harmonics) -> arb_mat:
    """log(P_ij/(P_i P_j)), with the marginals P_i = ∫ P(i|t) dt."""
    rows = [(row, sum(row) / len(row)) for row in _conditional(priors, harmonics)]
    ratios = _mean_products([[x / marginal for x in row] for row, marginal in rows])
    return arb_mat(len(rows), len(rows), map(arb.log, ratios.entries()))


def pmi_coefficient(harmonics: Harmonics, k: int) -> arb:
    """∫ PMI(x) cos 2πkx dx over a year, for words whose seasons are x apart."""
    times, lift = [*map(acb, _times(harmonics))], _lift(harmonics, acb)
    early = [lift(t) / len(times) for t in times]

    def integrand(x: acb, analytic: bool) -> acb:
        ratio = sum((u * lift(t - x) for u, t in zip(early, times, strict=True)), acb(0))
        return ratio.log(analytic=analytic) * (2 * k * x).cos_pi()

    return acb.integral(integrand, 0, 1).real


def _conditional(priors: Sequence[Number], harmonics: Harmonics) -> list[list[arb]]:
    times, lift = _times(harmonics), _lift(harmonics, arb)
    words = ((ball(prior), arb(i) / len(priors)) for i, prior in enumerate(priors))
    return [[prior * lift(t - centre) for t in times] for prior, centre in words]


def _mean_products(rows: list[list[arb]]) -> arb_mat:
    matrix = arb_mat(rows)
    return matrix * (matrix.transpose() / matrix.ncols())


def _times(harmonics: Harmonics) -> list[arb]:
    count = 2 * len(harmonics) + 1
    return [arb(step) / count for step in range(count)]


def _lift(harmonics: Harmonics, kind: type) -> Callable[[Any], Any]:
    """1 + g, on real or on complex balls."""
    one = kind(1)
    terms = [
        (kind(2 * n), kind(ball(even)), kind(ball(odd)))
        for n, (even, odd) in enumerate(harmonics, start=1)
    ]

    def lift(t: Any) -> Any:
        total = one
        for half_turns, even, odd in terms:
            sine, cosine = (half_turns * t).sin_cos_pi()
            total += even * cosine + odd * sine
        return total

    return lift
