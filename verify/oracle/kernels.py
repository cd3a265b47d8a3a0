"""Any kernel, as a matrix on a ring and as an operator on [-1, 1]."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from flint import acb, arb, arb_poly

from verify.oracle.interval import Entire, integral
from verify.oracle.matrices import Number, ball

Pole = tuple[arb, arb, int]  # the rate, frequency and order of a damped wave


def image_sum(
    kernel: Callable[[Fraction], arb], x: Fraction, poles: Sequence[Pole], reach: int
) -> arb:
    """kernel(x) + kernel(x + 2) + …, for terms that end at `reach` or follow those damped waves.

    Such terms obey a linear recurrence, so the first few fix the sum, however slowly they fall.
    Raises ValueError if the next terms do not obey it.
    """
    factors = (
        arb_poly([1, -2 * (-2 * a).exp() * (2 * b).cos(), (-4 * a).exp()]) ** order
        for a, b, order in poles
    )
    recurrence = math.prod(factors, start=arb_poly([1]))
    count = recurrence.degree() + reach // 2 + 1
    left = recurrence * arb_poly([kernel(x + 2 * p) for p in range(count + 3)])
    if not all(left[p].contains(0) for p in range(count, count + 3)):
        raise ValueError("the kernel does not decay as it was said to")
    return sum((left[p] for p in range(count)), arb(0)) / recurrence(arb(1))


def convolved(kernel: Entire, function: Entire, x: Number, digits: int) -> arb:
    """∫ kernel(|x − t|)·function(t) dt over [-1, 1], for x in that interval."""
    point = acb(ball(x))
    left = integral(lambda t: kernel(point - t) * function(t), digits, high=x)
    return left + integral(lambda t: kernel(t - point) * function(t), digits, low=x)
