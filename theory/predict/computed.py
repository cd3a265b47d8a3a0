"""Spectra that no proved formula gives. Each comes with an estimate of its error, as a ball."""

import math
import warnings
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

import numpy as np
import sympy as sp
from flint import acb, arb, ctx
from scipy import integrate, linalg, optimize

from theory.core.balls import Undecided
from theory.derive.kernel import x
from theory.errors import InputError
from theory.notation import Expr
from theory.numerics.arrays import array_function
from theory.numerics.values import tabulator
from theory.predict.digits import Array, Row

MAX_SAMPLES, MAX_COMPUTED_DIGITS, FINE_RING = 150_000, 60, 4096
_EPSILON = float(np.finfo(float).eps)


def floats(formula: Expr) -> Callable[[Array], Array]:
    compiled = array_function(formula, "x")

    def kernel(separations: Array) -> Array:
        with np.errstate(all="ignore"):
            values = np.array(compiled(separations := np.asarray(separations, dtype=float)))
        if (lost := ~np.isfinite(values)).any():  # a part may overflow, as in tanh, and not a ball
            with ctx.workprec(256), suppress(Undecided):
                exact = tabulator(formula, "x")(map(Fraction, separations[lost]))
                values[lost] = [*map(float, exact)]
        if not np.isfinite(values).all():
            raise InputError("the kernel is undefined somewhere, or too large to compute with")
        return values

    return kernel


def corners(formula: Expr, end: float = 2) -> list[float]:
    """The separations at which a max, a modulus or a step changes its branch."""
    gaps = [part.args[0] for part in formula.atoms(sp.Abs, sp.sign)]
    gaps += [sp.sin(sp.pi * part.args[0]) for part in formula.atoms(sp.floor, sp.ceiling)]
    for extreme in formula.atoms(sp.Max, sp.Min):
        gaps += [one - other for one in extreme.args for other in extreme.args if one != other]
    grid, found = np.geomspace(1e-9, end, 20_001), set()
    for gap in (floats(gap) for gap in gaps if gap.has(x)):
        signs = np.sign(gap(grid))
        for i in np.flatnonzero(signs[:-1] != signs[1:])[:100]:
            found.add(optimize.brentq(gap, grid[i], grid[i + 1], xtol=1e-300, rtol=4 * _EPSILON))
    return sorted(corner for corner in found if corner < end)


def _samples(formula: Expr, L: int, steps: range) -> list[arb]:
    try:
        return tabulator(formula, "x")(Fraction(2 * t, L) for t in steps)
    except Undecided:
        raise InputError("the kernel has no certain value at one of the separations") from None


def finite_line(formula: Expr, L: int, count: int) -> list[Row]:
    """By LAPACK, whose error is a modest multiple of the rounding unit times the norm."""
    with ctx.workprec(400):
        row = _samples(formula, L, range(L))
        level = sum(row, arb(0)) / L  # centring removes it, and it would cost digits
        first = np.array([float(value - level) for value in row])
    if not np.isfinite(first).all():
        raise InputError("the kernel is too large to compute with")
    H, mirror = linalg.toeplitz(first), np.full(L, L**-0.5)
    mirror[0] += 1  # the reflection that sends the constant to the first axis
    mirror /= np.linalg.norm(mirror)
    for side in (H, H.T):
        side -= 2 * np.outer(mirror, mirror @ side)
    values, vectors = linalg.eigh(H[1:, 1:], subset_by_index=(L - 1 - count, L - 2))
    vectors = np.vstack([np.zeros(count), vectors])
    vectors -= 2 * np.outer(mirror, mirror @ vectors)
    error = (8 + math.sqrt(L)) * _EPSILON * 2 * abs(first).sum()
    return [Row(arb(values[i], error), None, vectors[:, i]) for i in reversed(range(count))]


@lru_cache(maxsize=16)
def _last_feature(formula: Expr) -> float:
    """How far out the kernel still has bumps or ripples, up to 512."""
    grid = np.arange(1, 2**13) / 16
    values = floats(formula)(grid)
    bends = abs(np.diff(values, 2))
    growing = np.flatnonzero(np.diff(bends) > 64 * _EPSILON * abs(values[3:]) + 1e-200)
    return float(grid[growing[-1] + 3]) if len(growing) else 0.0


def strongest(formula: Expr, L: int, count: int) -> list[int]:
    """The waves with the largest eigenvalues, and a few more, from a rough transform."""
    turns = int(min(max(64, _last_feature(formula)), 4e6 / L))
    values = floats(formula)(2 * np.arange(turns * L) / L)
    fade = np.cos(np.pi / 2 * np.linspace(0, 1, len(values)) ** 8) ** 2  # a sharp end would ring
    values = (values - values[-1]) * fade
    spectrum = 2 * np.fft.rfft(values.reshape(turns, L).sum(axis=0)).real[1:] - values[0]
    spectrum[abs(spectrum) < 1e3 * _EPSILON * abs(values).sum()] = 0  # then the slowest come first
    return [int(n) + 1 for n in np.argsort(-spectrum, kind="stable")[: count + 4]]


def finite_ring(formula: Expr, L: int, count: int, digits: int) -> dict[int, arb]:
    """Σ K(2|t|/L) cos(2πnt/L) over all t. Summation by parts takes the tail, and the constant.

    The error is ten times what doubling the number of terms changed, and the last term kept.
    """
    digits, harmonics = min(digits, MAX_COMPUTED_DIGITS), strongest(formula, L, count)
    order, turns = 30 + 2 * digits, int(min(max(4, _last_feature(formula)), MAX_SAMPLES / L / 2))
    values: list[arb] = []
    last: list[arb] = []
    with ctx.workprec(4 * digits + 200 + order * (1 + L.bit_length()) // 2):
        while True:
            values += _samples(formula, L, range(len(values), turns * L + order))
            now = _transforms(values, L, turns, harmonics)
            if last:
                found = [
                    b + arb(0, 10 * abs(b - a).upper()) for a, b in zip(last, now, strict=True)
                ]
                top = sorted(zip(harmonics, found, strict=True), key=lambda pair: -pair[1].mid())[
                    :count
                ]
                enough = all(value.rel_accuracy_bits() > 3.4 * digits + 8 for _, value in top)
                if enough or turns > 2048 or 2 * turns * L > MAX_SAMPLES:
                    return dict(top)
            last, turns = now, 2 * turns


def _transforms(values: list[arb], L: int, turns: int, harmonics: list[int]) -> list[arb]:
    folded = [sum(values[j : turns * L : L], arb(0)) for j in range(L)]
    rest, differences = values[turns * L :], []
    while rest:
        differences.append(rest[0])
        rest = [b - a for a, b in pairwise(rest)]
    cosines, found = [(arb(2 * j) / L).cos_pi() for j in range(L)], []
    for n in harmonics:
        z = (acb(2 * n) / L).exp_pi_i()
        terms = [d * z**k / (1 - z) ** (k + 1) for k, d in enumerate(differences)]
        sizes = [(abs(a) + abs(b)).upper() for a, b in pairwise(terms)]
        stop = min(range(1, len(sizes)), key=sizes.__getitem__)  # the series is only asymptotic
        head = sum((value * cosines[n * j % L] for j, value in enumerate(folded)), arb(0))
        found.append(
            2 * (head + sum(terms[:stop], acb(0)).real) - values[0] + arb(0, 2 * sizes[stop])
        )
    return found


def continuous_ring(formula: Expr, count: int) -> dict[int, arb]:
    """The Fourier transform at k = πn, by QUADPACK, with ten times its estimate of the error."""
    kernel, end = floats(formula), 2 * math.ceil(max(4, _last_feature(formula)))
    level = float(kernel(np.array(1e30)))
    edges = sorted(
        {0, *(4.0**-j for j in range(20)), *range(2, end + 1, 2), *corners(formula, end)}
    )
    size, found = abs(kernel(np.array(edges)) - level).max(), {}
    for n in strongest(formula, FINE_RING, count):
        wave = {"weight": "cos", "wvar": math.pi * n, "epsabs": 1e-14 * size, "epsrel": 1e-13}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # what it fails to reach is in its estimate
            parts = [
                integrate.quad(lambda d: float(kernel(d)) - level, *ends, **wave)
                for ends in pairwise([*edges, np.inf])
            ]
        value, error = np.sum(parts, axis=0)
        found[n] = 2 * arb(value, 10 * error + 100 * _EPSILON * (abs(level) + size))
    return found
