"""What every prediction shares: raising the precision, and showing only certain digits."""

import decimal
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from flint import arb, ctx
from numpy.typing import NDArray

from theory.core.balls import Undecided
from theory.errors import InputError
from theory.predict import inputs

Array = NDArray[np.float64]
FLOAT_DIGITS, MAX_BITS = 20, 100_000  # a number is written out between 2^±MAX_BITS
T = TypeVar("T")


class Row(NamedTuple):
    """One mode. A wavenumber is a ball, one for each axis, or None where there is none."""

    eigenvalue: arb
    wavenumber: arb | tuple[arb, ...] | None
    detail: Any = None  # what its coordinates are made from


class Spectrum:
    """Modes by descending eigenvalue. `basis` says whether they come from proved formulas."""

    @property
    def shape(self) -> tuple[int, ...]:
        """Of one mode's wavenumber."""
        return ()

    @property
    def basis(self) -> str:
        return "proved"

    def rows(self, digits: int) -> list[Row]:
        raise NotImplementedError

    @cached_property
    def _rows(self) -> list[Row]:
        return self.rows(FLOAT_DIGITS)

    @cached_property
    def eigenvalues(self) -> Array:
        return np.array([float(row.eigenvalue) for row in self._rows])

    @cached_property
    def wavenumbers(self) -> Array:
        """NaN for a mode that is not a wave."""
        numbers = (row.wavenumber for row in self._rows)
        return np.array([np.full(self.shape, np.nan) if k is None else k for k in numbers], float)

    def decimals(self, digits: int) -> dict[str, list[Any]]:
        """The wavenumbers and eigenvalues, correctly rounded to `digits` significant digits.

        A number that is not known so well has only the digits that are certain.
        """
        digits = inputs.whole(digits, "the number of digits", 1, inputs.MAX_DIGITS)

        def shown(number: arb | tuple[arb, ...] | None) -> Any:
            if isinstance(number, tuple):
                return [*map(shown, number)]
            return None if number is None else certain(number, digits)

        rows = self.rows(digits)
        return {
            "eigenvalues": [shown(row.eigenvalue) for row in rows],
            "wavenumbers": [shown(row.wavenumber) for row in rows],
        }


def refined(solve: Callable[[], T], balls: Callable[[T], Sequence[arb]], digits: int) -> T:
    """Solve at a rising precision, until the digits are certain or a ball stays around a tie."""
    least, found = 64 + 4 * digits, None
    for bits in (least << doubling for doubling in range(7)):
        with ctx.workprec(bits), suppress(ArithmeticError, Undecided):
            found = solve()
            if all(_settled(ball, digits, bits >= 8 * least) for ball in balls(found)):
                break
    if found is None:
        raise ArithmeticError(f"the modes could not be found to {digits} digits")
    return found


def contenders(values: Mapping[int, arb], count: int) -> list[int]:
    """The keys of all the values that may be among the largest `count`."""
    floor = sorted((value.lower() for value in values.values()), reverse=True)[:count][-1]
    return [n for n, value in values.items() if not value < floor]


def largest(values: Mapping[int, arb], count: int) -> dict[int, arb]:
    """In order. The r-th ball holds the r-th largest value, even if their order is in doubt."""
    keys = sorted(contenders(values, count))
    lows = sorted((values[n].lower() for n in keys), reverse=True)
    highs = sorted((values[n].upper() for n in keys), reverse=True)
    keys.sort(key=lambda n: values[n].mid(), reverse=True)
    return {
        n: values[n].union(low).union(high)
        for n, low, high in zip(keys[:count], lows, highs, strict=False)
    }


def _settled(ball: arb, digits: int, tired: bool) -> bool:
    """An exact 0, or a tie such as 0.25 at one digit, never rounds alike at both ends."""
    low, high = (_rounded(end, digits) for end in _ends(ball))
    return low == high or (tired and ball.rad() < arb(2) ** (-ctx.prec // 2))


def _exact(point: arb) -> Fraction:
    mantissa, exponent = map(int, point.man_exp())
    return mantissa * Fraction(2) ** exponent


def _ends(ball: arb) -> tuple[Fraction, Fraction]:
    if not ball.is_finite():
        raise ArithmeticError("a value is not finite")
    tiny = arb((1, -MAX_BITS))
    if not abs(ball) * tiny < 1:
        raise InputError("an eigenvalue is too large to write out")
    parts = ball.mid(), ball.rad()
    lost = [0 < abs(part) < tiny for part in parts]
    middle, radius = (Fraction(0) if lost[i] else _exact(parts[i]) for i in (0, 1))
    if any(lost):
        radius += Fraction(sum(lost), 1 << MAX_BITS)
    return middle - radius, middle + radius


def certain(ball: arb, digits: int) -> str:
    """At most `digits` digits. 0e-16 is a number that is below 1e-16 in modulus, and may be 0."""
    low, high = _ends(ball)
    if low == high == 0:
        return "0"
    if low <= 0 <= high:
        return f"0e{decimal.Decimal(_rounded(max(-low, high), 1)).adjusted() + 1}"
    if high - low < abs(low) / 100 ** (digits + 20):  # at a tie either way is right
        return _rounded((low + high) / 2, digits)
    for count in range(min(digits, max(ball.rel_accuracy_bits(), 0) // 3 + 2), 0, -1):
        if (text := _rounded(low, count)) == _rounded(high, count):
            return text
    return certain(ball.union(arb(0)), digits)


def _rounded(value: Fraction, digits: int) -> str:
    with decimal.localcontext(prec=digits, rounding=decimal.ROUND_HALF_EVEN):
        rounded = decimal.Decimal(value.numerator) / value.denominator
        return f"{rounded.quantize(decimal.Decimal(1).scaleb(rounded.adjusted() - digits + 1)):g}"
