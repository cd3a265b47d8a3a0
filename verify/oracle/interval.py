"""The exponential kernel as an operator on [-1, 1], by Arb's rigorous quadrature."""

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement

from flint import acb, arb, arb_mat

from verify.oracle.matrices import Number, ball

Entire = Callable[[acb], acb]  # analytic in the whole plane, and real on the real line


def integral(function: Entire, digits: int, low: Number = -1, high: Number = 1) -> arb:
    """A ball that holds the integral. Its radius aims at 10^-digits."""
    goal = arb(10) ** -digits
    ends = acb(ball(low)), acb(ball(high))
    return acb.integral(lambda t, _: function(t), *ends, rel_tol=goal, abs_tol=goal).real


def smoothed(function: Entire, x: Number, sigma: Number, digits: int) -> arb:
    """∫ exp(−|x − t|/σ)·function(t) dt over [-1, 1], for x in that interval."""
    point, width = acb(ball(x)), acb(ball(sigma))  # flint is slow to mix real and complex balls
    if abs(point) > 1:
        raise ValueError(f"x must be from -1 to 1, not {x}")
    left = integral(lambda t: ((t - point) / width).exp() * function(t), digits, high=x)
    right = integral(lambda t: ((point - t) / width).exp() * function(t), digits, low=x)
    return left + right


def centred_wave(k: arb, odd: bool, digits: int) -> Entire:
    """sin kt or cos kt, less its mean over [-1, 1]."""
    shape, rate = acb.sin if odd else acb.cos, acb(k)
    mean = acb(integral(lambda t: shape(rate * t), digits) / 2)
    return lambda t: shape(rate * t) - mean


def readout_error(features: Sequence[Entire], digits: int) -> arb:
    """∫ (t − fit)² / ∫ t² for the best combination of the features, by the normal equations."""

    def inner(f: Entire, g: Entire) -> arb:
        return integral(lambda t: f(t) * g(t), digits)

    def target(t: acb) -> acb:
        return t

    size = len(features)
    gram, moments = arb_mat(size, size), arb_mat(size, 1, [inner(f, target) for f in features])
    for i, j in combinations_with_replacement(range(size), 2):
        gram[i, j] = gram[j, i] = inner(features[i], features[j])
    try:
        explained = (moments.transpose() * gram.solve(moments))[0, 0]
    except ZeroDivisionError:
        raise ArithmeticError("the features are not certainly independent") from None
    return 1 - explained / inner(target, target)
