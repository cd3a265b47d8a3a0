"""The exponential kernel on a product of axes, from the formulas of `product-lattice`."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from itertools import chain, pairwise
from itertools import product as tuples
from typing import Any, NamedTuple

import numpy as np
from flint import arb, ctx

from theory.beyond import open_lattice, product_lattice
from theory.errors import InputError
from theory.notation import integers, reals
from theory.numerics.roots import enclose_root
from theory.numerics.values import evaluator
from theory.paper import corollary_2
from theory.predict import inputs
from theory.predict.digits import Array, Row, Spectrum, refined
from theory.predict.modes import on_line, on_ring

MAX_AXES, MAX_MODES, MAX_POLES, MAX_OPEN_SIDE = 3, 200, 10_000, 2_000
theta, mu = reals("theta mu")


class Side(NamedTuple):
    boundary: str
    sigma: Fraction
    size: int


class Wave(NamedTuple):
    """A mode of one axis. Its `weight` is its sum squared, or None if it has mean zero."""

    eigenvalue: arb
    wavenumber: arb
    shape: str  # "sin", "cos", "centred" for a cosine less its mean, or "alternating"
    weight: arb | None = None

    def unit(self, size: int) -> Array:
        angles = float(self.wavenumber) * (2 * np.arange(size) + 1 - size) / size
        entries = np.sin(angles) if self.shape == "sin" else np.cos(angles)
        if self.shape == "alternating":
            entries = (-1.0) ** np.arange(size)
        if self.shape == "centred":
            entries -= entries.mean()
        if self.weight is not None:  # so that its sum is the positive root of the weight
            entries *= np.sign(entries.sum())
        return np.asarray(entries / np.linalg.norm(entries))


Mixture = list[tuple[float, tuple[Wave, ...]]]  # coefficients, each with one wave for each axis


@dataclass(frozen=True)
class ProductPrediction(Spectrum):
    """The words are in row-major order: the last axis runs fastest."""

    sides: tuple[Side, ...]
    modes: int

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.sides),)

    def rows(self, digits: int) -> list[Row]:
        def balls(rows: list[Row]) -> list[arb]:
            waves = (row.wavenumber for row in rows if isinstance(row.wavenumber, tuple))
            return [*(row.eigenvalue for row in rows), *chain(*waves)]

        return refined(lambda: top_modes(self.sides, self.modes), balls, digits)

    @cached_property
    def positions(self) -> Array:
        """One row a word, one column an axis."""
        inputs.require_room(math.prod(side.size for side in self.sides), self.modes)
        axes = [(2 * np.arange(side.size) + 1 - side.size) / side.size for side in self.sides]
        return np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(axes))

    @cached_property
    def coordinates(self) -> Array:
        table = np.empty((len(self.positions), self.modes), order="F")
        for column, row in enumerate(self._rows):
            vector = self._vector(row.detail)
            table[:, column] = vector * math.sqrt(float(row.eigenvalue)) / np.linalg.norm(vector)
        return table

    def _vector(self, mixture: Mixture) -> Array:
        used = [{id(waves[a]): waves[a] for _, waves in mixture} for a in range(len(self.sides))]
        places = [{key: place for place, key in enumerate(waves)} for waves in used]
        tensor = np.zeros([len(waves) for waves in used])
        for coefficient, waves in mixture:
            tensor[tuple(at[id(w)] for at, w in zip(places, waves, strict=True))] = coefficient
        for side, found in zip(self.sides, used, strict=True):
            tensor = np.tensordot(tensor, [wave.unit(side.size) for wave in found.values()], (0, 0))
        return tensor.ravel()


def product(
    boundaries: Sequence[str],
    sigma: Sequence[Any],
    size: Sequence[int],
    modes: int | None = None,
    *,
    steps: bool = False,
) -> ProductPrediction:
    """Words on a torus, a cylinder or a rectangle. Each argument has one entry for each axis."""
    lists = (boundaries, sigma, size)
    if any(isinstance(entries, str) or not np.iterable(entries) for entries in lists):
        raise InputError("a product needs a list of boundaries, of sigmas and of sizes")
    if not len(boundaries) == len(sigma) == len(size):
        raise InputError(f"{len(boundaries)} axes need {len(boundaries)} sigmas and as many sizes")
    inputs.whole(len(boundaries), "the number of axes", 2, MAX_AXES)
    sizes = [inputs.whole(L, "the size L", 2, inputs.MAX_SIZE) for L in size]
    sides = tuple(
        Side(inputs.read_boundary(boundary), inputs.read_sigma(width, L, steps), L)
        for boundary, width, L in zip(boundaries, sigma, sizes, strict=True)
    )
    lines = [side.size for side in sides if side.boundary == "open"]
    if lines[1:] and (
        max(lines) > MAX_OPEN_SIDE or math.prod(-(-L // 2) for L in lines) > MAX_POLES
    ):
        raise InputError(
            f"open axes together may have about {MAX_POLES * 2 ** len(lines):,} words, "
            f"and each {MAX_OPEN_SIDE:,}"
        )
    modes = inputs.read_modes(modes, math.prod(sizes))
    return ProductPrediction(sides, inputs.whole(modes, "on a product, the modes", 1, MAX_MODES))


def top_modes(sides: Sequence[Side], count: int) -> list[Row]:
    """At flint's precision."""
    lines = [side for side in sides if side.boundary == "open"]
    spectra = {
        side: uncentred(side, side.size if side in lines and lines[1:] else count + 1)
        for side in set(sides)
    }
    axes, multiply = [spectra[side] for side in sides], evaluator(product_lattice.eigenvalue)

    def row(waves: Sequence[Wave]) -> Row:
        value = reduce(lambda a, b: multiply(alpha=a, beta=b), (wave.eigenvalue for wave in waves))
        return Row(value, tuple(wave.wavenumber for wave in waves), [(1.0, tuple(waves))])

    # Every product at lower places is larger, and centring takes away only one of them.
    places = tuples(*(range(min(len(axis), count + 1)) for axis in axes))
    near = (at for at in places if math.prod(place + 1 for place in at) <= count + 1)
    products = ([axis[place] for axis, place in zip(axes, at, strict=True)] for at in near)
    rows = [row(waves) for waves in products if any(wave.weight is None for wave in waves)]
    level = [[wave for wave in axis if wave.weight is not None] for axis in axes]
    if lines[1:]:
        floor = sorted((row.eigenvalue.mid() for row in rows), reverse=True)[count - 1 :][:1]
        rows += _mixed(sides, level, floor[0] if floor else arb(0))
    elif lines:  # the rings are constant, so the line's centred modes serve
        (line,) = lines
        for number in range(2, min(count + 1, line.size), 2):
            mode = on_line(number, line.sigma, line.size)
            even = Wave(mode.eigenvalue, mode.wavenumber, "centred")
            rows.append(
                row([even if s == line else w[0] for s, w in zip(sides, level, strict=True)])
            )
    return sorted(rows, key=lambda row: -row.eigenvalue.mid())[:count]


def uncentred(side: Side, count: int) -> list[Wave]:
    """The top modes of one axis before centring."""
    L, values, waves = side.size, {"sigma": side.sigma, "L": side.size}, []
    condition, weight, eigenvalue, constant = map(
        evaluator,
        (
            product_lattice.uncentred_condition(theta),
            product_lattice.weight(theta),
            open_lattice.eigenvalue(theta),
            corollary_2.eigenvalue(integers("n")),
        ),
    )
    for number in range(min(count, L)):
        if side.boundary == "periodic" and number == 0:
            waves.append(Wave(constant(n=0, **values), arb(0), "cos", arb(L)))
        elif side.boundary == "periodic" or number % 2:
            mode = (on_ring if side.boundary == "periodic" else on_line)(number, side.sigma, L)
            alone = side.boundary == "periodic" and number + 1 == L and L % 2 == 0
            shape = "alternating" if alone else "sin" if number % 2 else "cos"
            waves.append(Wave(mode.eigenvalue, mode.wavenumber, shape))
        else:
            ends = (arb.pi() * end / L for end in (number, number + 1))
            angle = enclose_root(lambda t: condition(theta=t, **values), *ends)
            at = {"theta": angle, **values}
            waves.append(Wave(eigenvalue(**at), angle * L / 2, "cos", weight(**at)))
    return waves


def _mixed(sides: Sequence[Side], level: list[list[Wave]], floor: arb) -> Iterator[Row]:
    """What centring makes of the products that overlap the constant, down to `floor`."""
    ties = defaultdict(list)  # two equal axes give equal eigenvalues
    for at in tuples(*(range(len(axis)) for axis in level)):
        waves = tuple(axis[place] for axis, place in zip(level, at, strict=True))
        ties[tuple(sorted(zip(sides, at, strict=True)))].append(waves)
    groups = sorted(ties.values(), key=lambda group: -_pole(group[0]).mid())
    poles = [_pole(group[0]) for group in groups]
    sums = [
        math.prod((arb(w.weight or 0) for w in group[0]), start=arb(len(group))).sqrt()
        for group in groups
    ]
    model = {"R": len(poles), "lambda": poles.__getitem__, "g": sums.__getitem__}
    secular = evaluator(product_lattice.secular(mu))
    for group, pole in zip(groups, poles, strict=True):
        for last in range(1, len(group)) if pole.mid() >= floor else ():
            balanced = [(1.0, waves) for waves in group[:last]] + [(-float(last), group[last])]
            yield Row(pole, None, balanced)
    for high, low in pairwise(poles):
        if high.mid() < floor:
            return
        margin = (high - low) * arb(2) ** (-ctx.prec // 2)
        root = enclose_root(
            lambda t, a=low, b=high: secular(mu=t, **model) * (t - a) * (b - t),  # type: ignore[misc]
            low + margin,
            high - margin,
        )
        shares = [
            g / (pole - root) / arb(len(group)).sqrt()
            for g, pole, group in zip(sums, poles, groups, strict=True)
        ]
        largest = max(abs(share).mid() for share in shares)
        mixture = [
            (float(s / largest), w) for s, group in zip(shares, groups, strict=True) for w in group
        ]
        yield Row(root, None, mixture)


def _pole(waves: Sequence[Wave]) -> arb:
    return math.prod((wave.eigenvalue for wave in waves), start=arb(1))
