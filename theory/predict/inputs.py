"""Reading the calculator's parameters exactly, and refusing those past its limits."""

import operator
import re
from fractions import Fraction
from typing import Any

from theory.errors import InputError

MAX_SIZE, MAX_MODES, MAX_DIGITS, MAX_COORDINATES = 10**9, 10_000, 1_000, 2 * 10**8
SIGMA_EXPONENT, MAX_SIGMA_LENGTH, DEFAULT_MODES = 20, 2_000, 12
_HUGE_EXPONENT = re.compile(r"e[-+]?0*[1-9][\d_]{4}", re.IGNORECASE)


def whole(value: Any, name: str, low: int, high: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {value!r}") from None
    if not low <= number <= high:
        raise InputError(f"{name} must be from {low} to {high:,}, not {number}")
    return number


def read_size(size: Any) -> int | None:
    return None if size is None else whole(size, "the size L", 2, MAX_SIZE)


def read_modes(modes: Any, words: int | None) -> int:
    if modes is None:
        return min(DEFAULT_MODES, words - 1) if words else DEFAULT_MODES
    modes = whole(modes, "the number of modes", 1, MAX_MODES)
    if words and modes >= words:
        raise InputError(f"{words} centred words have only {words - 1} modes, not {modes}")
    return modes


def require_room(words: int, modes: int) -> None:
    if words * modes > MAX_COORDINATES:
        raise InputError(f"size × modes must be at most {MAX_COORDINATES:,} for coordinates")


def _fraction(number: Any, name: str, limits: str) -> Fraction:
    """A float is read as the decimal it prints as."""
    text = "".join(str(number).split()) if "/" in str(number) else str(number)
    if len(text) > MAX_SIGMA_LENGTH or _HUGE_EXPONENT.search(text):
        raise InputError(f"{limits}, and at most {MAX_SIGMA_LENGTH:,} characters long")
    try:
        return Fraction(text.replace("−", "-"))
    except (ValueError, ZeroDivisionError):
        raise InputError(
            f"{name} must be a number such as 0.3, 3/10 or 3e-1, not {text!r}"
        ) from None


def read_number(number: Any, name: str) -> Fraction:
    limits = f"{name} must be 0, or from 1e-{SIGMA_EXPONENT} to 1e{SIGMA_EXPONENT} in modulus"
    value = _fraction(number, name, limits)
    if value and not Fraction(1, 10**SIGMA_EXPONENT) <= abs(value) <= 10**SIGMA_EXPONENT:
        raise InputError(f"{limits}, not {number}")
    return value


def read_sigma(sigma: Any, size: int | None, steps: bool) -> Fraction:
    """σ on the scale where the words span [−1, 1]."""
    outside = f"sigma must be from 1e-{SIGMA_EXPONENT} to 1e{SIGMA_EXPONENT}"
    value, text = _fraction(sigma, "sigma", outside), str(sigma).strip()
    if value <= 0:
        raise InputError(f"sigma must be positive, not {text}")
    if not Fraction(1, 10**SIGMA_EXPONENT) <= value <= 10**SIGMA_EXPONENT:
        raise InputError(f"{outside}, not {text}")
    if not steps:
        return value
    if size is None:
        raise InputError("sigma in lattice steps needs a size: the continuum has no steps")
    return value * 2 / size


def read_boundary(boundary: Any) -> str:
    if boundary not in ("periodic", "open"):
        raise InputError(f"the boundary is 'periodic' or 'open', not {boundary!r}")
    return str(boundary)
