"""Spectra that no proved formula gives. Each comes with an estimate of its error, as a ball."""

import math
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise, repeat
from operator import mul

import numpy as np
import sympy as sp
from flint import acb, arb, ctx
from numpy.polynomial import legendre
from scipy import integrate, linalg, optimize

from theory.core.balls import Undecided
from theory.derive.kernel import x
from theory.errors import InputError
from theory.notation import Expr
from theory.numerics.arrays import array_function
from theory.numerics.galerkin import PANELS
from theory.numerics.values import tabulator
from theory.predict.digits import Array, Row, contenders, largest

MAX_SAMPLES, MAX_COMPUTED_DIGITS, FINE_RING, FINE_CELLS, FAR = 150_000, 60, 4096, 8192, 512
_EPSILON, _TINY = float(np.finfo(float).eps), 1e-300
_PROBES = np.concatenate([np.geomspace(1e-6, 0.1, 12), np.linspace(0.13, 1.97, 20)])


def _balls(table: Callable[..., list[arb]], places: Sequence[Fraction]) -> list[arb]:
    """At a precision that outlasts any cancellation, if there is one. Raises Undecided."""
    for bits in (400, 1600, 6400):
        with ctx.workprec(bits):
            values = table(places)
            size = max(value.abs_lower() for value in values)
            if all(value.rad() <= size / 2**300 for value in values):
                break
    return values


@lru_cache(maxsize=16)
def floats(formula: Expr) -> Callable[[Array], Array]:
    """The formula over an array. If floats would lose its digits, it is worked out in balls."""
    compiled, table, cancels = array_function(formula, "x"), tabulator(formula, "x"), False
    with np.errstate(all="ignore"), suppress(Undecided):
        right = np.array([*map(float, _balls(table, [*map(Fraction, _PROBES)]))])
        cancels = bool((abs(compiled(_PROBES) - right) > 256 * _EPSILON * abs(right).max()).any())

    def kernel(separations: Array) -> Array:
        with np.errstate(all="ignore"):
            values = np.array(compiled(separations := np.asarray(separations, dtype=float)))
        # A part may overflow, as in tanh, and not a ball.
        if (lost := ~np.isfinite(values) | cancels).any():
            values[lost] = np.nan
            with suppress(Undecided):
                values[lost] = [*map(float, _balls(table, [*map(Fraction, separations[lost])]))]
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


def _resolved(formula: Expr, edges: Sequence[float], most: int) -> list[float]:
    """Where to halve the panels, so that a quadrature rule steps over no bump or ripple."""
    kernel, density = floats(formula), max(64, FINE_CELLS / edges[-1])

    def area(low: float, high: float, cells: int, order: int) -> tuple[float, float]:
        (nodes, weights), half = legendre.leggauss(order), (high - low) / cells / 2
        values = kernel(low + half * np.add.outer(2 * np.arange(cells) + 1, nodes))
        return half * (values @ weights).sum(), half * (abs(values) @ weights).sum()

    def fine(low: float, high: float) -> tuple[float, float]:
        return area(low, high, 8 + int((high - low) * density), 6)

    panels = [(*ends, *fine(*ends)) for ends in pairwise(edges) if ends[0]]
    tolerance, cuts = 1e-13 * sum(panel[-1] for panel in panels), []
    while panels:
        low, high, value, _ = panels.pop()
        if abs(area(low, high, 1, 20)[0] - value) > tolerance:
            cuts.append(middle := (low + high) / 2)
            panels += [(*ends, *fine(*ends)) for ends in pairwise((low, middle, high))]
            if len(cuts) > most:
                raise InputError("the kernel varies too quickly for the continuum: give a size")
    return cuts


def line_edges(formula: Expr) -> list[float]:
    """Where Galerkin's method must end a panel, beside the places at which it always does."""
    found, usual = corners(formula), (2 * 4.0**-panel for panel in range(PANELS))
    return found + _resolved(formula, sorted({0, *usual, *found}), 40)


def _samples(formula: Expr, L: int, steps: range, refine: bool = False) -> list[arb]:
    table, places = tabulator(formula, "x"), [Fraction(2 * t, L) for t in steps]
    try:
        return _balls(table, places) if refine else table(places)
    except Undecided:
        raise InputError("the kernel has no certain value at one of the separations") from None


def finite_line(formula: Expr, L: int, count: int) -> list[Row]:
    """By LAPACK, whose error is a modest multiple of the rounding unit times the norm."""
    with ctx.workprec(400):
        row = _samples(formula, L, range(L), refine=True)
        level = sum(row, arb(0)) / L  # centring removes it, and it would cost digits
        first = np.array([float(value - level) for value in row])
        unknown = 2 * sum(float((value - level).rad()) for value in row) + _TINY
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
    error = (8 + math.sqrt(L)) * _EPSILON * 2 * abs(first).sum() + unknown
    return [Row(arb(values[i], error), None, vectors[:, i]) for i in reversed(range(count))]


@lru_cache(maxsize=16)
def _last_feature(formula: Expr, L: int = 32) -> float:
    """How far out the kernel still has bumps or ripples, up to FAR, in steps of 2/L."""
    grid = 2 * np.arange(1, FAR * L // 2) / L
    values = floats(formula)(grid)
    bends = abs(np.diff(values, 2))
    growing = np.flatnonzero(np.diff(bends) > 64 * _EPSILON * abs(values[3:]) + 1e-200)
    return float(grid[growing[-1] + 3]) if len(growing) else 0.0


def _require_no_far_corner(formula: Expr) -> None:
    """The tail is taken to go on as it began, which that of max(0, 1 - x/1000) does not."""
    found, kernel = [], floats(formula)
    with suppress(InputError):  # a branch may overflow so far out
        found = corners(formula, 1e30)
    for corner in (corner for corner in found if corner > FAR):
        if np.ptp(kernel(np.array([0.9 * corner, 1.1 * corner, 1e30]))) > 1e-70:
            raise InputError(f"the kernel has a corner at x = {corner:g}, too far out to compute")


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
    _require_no_far_corner(formula)
    digits, harmonics = min(digits, MAX_COMPUTED_DIGITS), [*range(1, L // 2 + 1)]
    reach = max(_last_feature(formula), _last_feature(formula, min(L, FAR)))
    order, turns = 30 + 2 * digits, int(min(max(4, reach), MAX_SAMPLES / L / 2))
    values: list[arb] = []
    last: list[arb] = []
    with ctx.workprec(4 * digits + 200 + order * (1 + L.bit_length()) // 2):
        while True:
            values += _samples(formula, L, range(len(values), turns * L + order))
            unseen = _unseen(formula, L, turns, reach)
            if not last:  # a short tail is enough to rule most waves out
                rough = _transforms(values[: turns * L + 6], L, turns, harmonics)
                wide = (value + arb(0, 10 * value.rad()) + unseen for value in rough)
                harmonics = contenders(dict(zip(harmonics, wide, strict=True)), count)
            now = _transforms(values, L, turns, harmonics)
            if last:
                pairs = zip(harmonics, last, now, strict=True)
                found = {n: b + arb(0, 10 * abs(b - a).upper()) + unseen for n, a, b in pairs}
                top = largest(found, count)
                enough = all(ball.rel_accuracy_bits() > 3.4 * digits + 8 for ball in top.values())
                if enough or turns > 2048 or 2 * turns * L > MAX_SAMPLES:
                    return top
            last, turns = now, 2 * turns


def _unseen(formula: Expr, L: int, turns: int, reach: float) -> arb:
    """What the bumps beyond the last turn of the ring could add to an eigenvalue."""
    if reach <= 2 * turns:
        return arb(0)
    values = floats(formula)(np.arange(2 * turns, min(reach + 2, FAR), 2 / min(L, FAR)))
    return arb(0, 4 * max(1, L / FAR) * abs(values - values[-1]).sum())


def _transforms(values: list[arb], L: int, turns: int, harmonics: list[int]) -> list[arb]:
    folded = [sum(values[j : turns * L : L], arb(0)) for j in range(L)]
    rest, differences = values[turns * L :], []
    while rest:
        differences.append(rest[0])
        rest = [b - a for a, b in pairwise(rest)]
    heads, found = acb.dft(folded), []
    for n in harmonics:
        z = (acb(2 * n) / L).exp_pi_i()
        powers = accumulate(repeat(z / (1 - z)), mul, initial=1 / (1 - z))
        terms = [d * power for d, power in zip(differences, powers, strict=False)]
        sizes = [(abs(a) + abs(b)).upper() for a, b in pairwise(terms)]
        stop = min(range(1, len(sizes)), key=sizes.__getitem__)  # the series is only asymptotic
        found.append(2 * sum(terms[:stop], heads[n]).real - values[0] + arb(0, 2 * sizes[stop]))
    return found


def continuous_ring(formula: Expr, count: int) -> dict[int, arb]:
    """The Fourier transform at k = πn, by QUADPACK, with ten times its estimate of the error."""
    _require_no_far_corner(formula)
    kernel, end = floats(formula), 2 * math.ceil(max(4, _last_feature(formula)))
    level = float(kernel(np.array(1e30)))
    edges = sorted(
        {0, *(4.0**-j for j in range(20)), *range(2, end + 1, 2), *corners(formula, end)}
    )
    edges = sorted(edges + _resolved(formula, edges, 300 + end))
    size = abs(kernel(np.array(edges)) - level).max()

    def transform(n: int) -> arb:
        wave = {"weight": "cos", "wvar": math.pi * n, "epsabs": 1e-14 * size, "epsrel": 1e-13}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # what it fails to reach is in its estimate
            parts = [
                integrate.quad(lambda d: float(kernel(d)) - level, *ends, **wave)
                for ends in pairwise([*edges, np.inf])
            ]
        value, error = np.sum(parts, axis=0)
        return 2 * arb(value, 10 * error + 100 * _EPSILON * (abs(level) + size) + _TINY)

    top = largest({n: transform(n) for n in strongest(formula, FINE_RING, count)}, count)
    least = [*top.values()][-1]
    if least < 0:
        raise InputError(
            f"only {2 * sum(not value < 0 for value in top.values())} modes of this kernel on a "
            "continuous ring can be listed: the others are negative, and rise towards 0"
        )
    # The rough transform cannot see into a peak that is as narrow as its step.
    peak = kernel(np.geomspace(1e-12, 2 / FINE_RING, 50))
    beyond = (FINE_RING // 2 << octave for octave in range(20))
    if np.ptp(peak) > size / 20 and any(transform(n) > least for n in beyond):
        raise InputError("the kernel varies too quickly for the continuum: give a size")
    return top
