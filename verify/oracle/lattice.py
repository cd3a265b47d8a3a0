"""Wavevectors, coordinates and lattice points, by enumeration and exact counting."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import product
from math import isqrt
from operator import mul

import numpy as np
from flint import arb, arb_mat, fmpq, fmpz_poly

from verify.oracle.matrices import Number, Point, ball, lattice_points


def wavevectors(L: int, D: int) -> list[Point]:
    """The integer vectors n with −L/2 < n_l ≤ L/2."""
    return list(product(range(-((L - 1) // 2), L // 2 + 1), repeat=D))


def coordinates(L: int, D: int) -> arb_mat:
    """One row a site, in row-major order, with the entries (2j + 1 − L)/L."""
    return arb_mat([[ball(Fraction(2 * j + 1 - L, L)) for j in s] for s in lattice_points(L, D)])


def kernel_with_spectrum(L: int, spectrum: Mapping[Point, Number]) -> Callable[[Point], arb]:
    """The inverse discrete Fourier transform of values that are the same at n and −n."""
    cosines = [arb.cos_pi_fmpq(fmpq(2 * k, L)) for k in range(L)]
    modes, values = np.array([*spectrum]), [ball(v) / len(spectrum) for v in spectrum.values()]

    def kernel(difference: Point) -> arb:
        waves = [cosines[phase] for phase in (modes @ difference % L).tolist()]
        return sum(map(mul, values, waves), arb(0))

    return kernel


def shell_counts(D: int, reach: int, most: int) -> list[int]:
    """How many n in Z^D, with every |n_l| ≤ reach, have |n|² = 0, 1, ..., most."""
    one_axis = [0] * (reach**2 + 1)
    for j in range(-reach, reach + 1):
        one_axis[j * j] += 1
    counts = [int(c) for c in fmpz_poly(one_axis).pow_trunc(D, most + 1).coeffs()]
    return counts + [0] * (most + 1 - len(counts))


def ball_count(D: int, radius: int) -> int:
    """How many n in Z^D have |n| ≤ radius."""
    if D == 1:
        return 2 * radius + 1
    if D == 2:  # by rows, which is quicker than by shells for a large disc
        return sum(2 * isqrt(radius**2 - j * j) + 1 for j in range(-radius, radius + 1))
    return sum(shell_counts(D, radius, radius**2))


def ball_volume(D: int) -> arb:
    """π^(D/2)/Γ(D/2 + 1)."""
    return arb.pi().sqrt() ** D / (arb(D) / 2 + 1).gamma()
