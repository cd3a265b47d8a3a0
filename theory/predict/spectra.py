"""The exponential kernel's top modes, in float64 or to any number of correct digits."""

import decimal
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

import numpy as np
from flint import arb, ctx
from numpy.typing import NDArray

from theory.core.balls import Undecided
from theory.errors import InputError
from theory.numerics.arrays import array_function
from theory.predict import inputs
from theory.predict.modes import Mode, on_line, on_ring

Array = NDArray[np.float64]
DEFAULT_MODES, CONTINUUM_POINTS, FLOAT_DIGITS = 12, 200, 20
_LONG_PHASE = 500  # beyond this wavenumber a float64 phase would cost the twelfth digit
_compiled = cache(array_function)


@dataclass(frozen=True)
class Prediction:
    """The top modes, by descending eigenvalue. `size` is None for the continuum."""

    boundary: str
    sigma: Fraction
    size: int | None
    modes: int

    @cached_property
    def wavenumbers(self) -> Array:
        return np.array([float(mode.wavenumber) for mode in self._modes])

    @cached_property
    def eigenvalues(self) -> Array:
        return np.array([float(mode.eigenvalue) for mode in self._modes])

    @cached_property
    def positions(self) -> Array:
        """Where the words are in [−1, 1]. The continuum is sampled at 200 such points."""
        count = self._points()
        return (2 * np.arange(count) + 1 - count) / count

    @cached_property
    def coordinates(self) -> Array:
        """The PCA coordinates: one row a position, one column a mode."""
        table = np.empty((self._points(), self.modes), order="F")
        places = np.arange(self.size, dtype=float) if self.size else self.positions
        for column, mode in enumerate(self._modes):
            where = places.astype(np.longdouble) if mode.wavenumber > _LONG_PHASE else places
            coordinate = _compiled(mode.coordinate, "j" if self.size else "x")
            table[:, column] = coordinate(where, **mode.values)
        return table

    def decimals(self, digits: int) -> dict[str, list[str]]:
        """The wavenumbers and eigenvalues, correctly rounded to `digits` significant digits."""
        digits = inputs.whole(digits, "the number of digits", 1, inputs.MAX_DIGITS)

        def rounds_alike(ball: arb) -> bool:
            return _rounded(ball.lower(), digits) == _rounded(ball.upper(), digits)

        modes = list(self._solve(digits, rounds_alike))
        return {
            "eigenvalues": [_rounded(mode.eigenvalue.mid(), digits) for mode in modes],
            "wavenumbers": [_rounded(mode.wavenumber.mid(), digits) for mode in modes],
        }

    def _points(self) -> int:
        if (self.size or 0) * self.modes > inputs.MAX_COORDINATES:
            raise InputError(
                f"size × modes must be at most {inputs.MAX_COORDINATES:,} for coordinates"
            )
        return self.size or CONTINUUM_POINTS

    @cached_property
    def _modes(self) -> list[Mode]:
        return list(self._solve(FLOAT_DIGITS, lambda ball: ball.rel_accuracy_bits() > 80))

    def _solve(self, digits: int, enough: Callable[[arb], bool]) -> Iterator[Mode]:
        solve = on_ring if self.boundary == "periodic" else on_line
        bits = least = 64 + 4 * digits
        for mu in range(1, self.modes + 1):
            while True:
                with ctx.workprec(bits), suppress(ArithmeticError, Undecided):
                    mode = solve(mu, self.sigma, self.size)
                    if enough(mode.wavenumber) and enough(mode.eigenvalue):
                        break
                if (bits := 2 * bits) > 64 * least:
                    raise ArithmeticError(f"mode {mu} could not be found to {digits} digits")
            yield mode


def _rounded(point: arb, digits: int) -> str:
    mantissa, exponent = map(int, point.man_exp())
    value = mantissa * Fraction(2) ** exponent
    with decimal.localcontext(prec=digits, rounding=decimal.ROUND_HALF_EVEN):
        rounded = decimal.Decimal(value.numerator) / value.denominator
        return f"{rounded.quantize(decimal.Decimal(1).scaleb(rounded.adjusted() - digits + 1)):g}"


def _predict(boundary: str, sigma: Any, size: Any, modes: Any, steps: bool) -> Prediction:
    size = inputs.read_size(size)
    width = inputs.read_sigma(sigma, size, steps)
    if modes is None:
        modes = min(DEFAULT_MODES, size - 1) if size else DEFAULT_MODES
    modes = inputs.whole(modes, "the number of modes", 1, inputs.MAX_MODES)
    if size and modes >= size:
        raise InputError(f"{size} centred words have only {size - 1} modes, not {modes}")
    return Prediction(boundary, width, size, modes)


def periodic(
    sigma: Any, size: int | None = None, modes: int | None = None, *, steps: bool = False
) -> Prediction:
    """Corollary 2: words on a ring. With `steps`, sigma is in lattice steps."""
    return _predict("periodic", sigma, size, modes, steps)


def open(
    sigma: Any, size: int | None = None, modes: int | None = None, *, steps: bool = False
) -> Prediction:
    """Words on a line: `open-lattice`, or without a size, Proposition 3."""
    return _predict("open", sigma, size, modes, steps)
