"""The core's operations on numbers, with short cuts for the usual operands.

A number is an int, flint's rational or a ball. Whatever a short cut cannot settle goes to the
core, which alone refuses a point off the domain.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from flint import arb, fmpq

from theory.core import balls
from theory.core.terms import REAL, make, variable

_LEFT, _RIGHT = variable("left", REAL), variable("right", REAL)


def exact(number: Any) -> Any:
    """An integer or a fraction as flint's rational. A ball is left as it is."""
    if isinstance(number, (fmpq, arb)):
        return number
    if isinstance(number, (int, Fraction)):
        return fmpq(number.numerator, number.denominator)
    raise TypeError(f"{number!r} is not an integer, a fraction or a ball")


def narrowed(number: Any) -> Any:
    """Like `exact`, but a whole number is an int, which is quicker to use and to hash."""
    if type(number) is int or type(number) is arb:
        return number
    if type(number) is Fraction:
        top, bottom = number.as_integer_ratio()
        return top if bottom == 1 else fmpq(top, bottom)
    number = exact(number)
    return int(number.p) if type(number) is fmpq and number.q == 1 else number


def operate(op: str, *args: Any) -> Any:
    return narrowed(balls.operate(op, [*map(exact, args)]))


def power(base: Any, exponent: Any) -> Any:
    if type(base) is arb and (type(exponent) is int or base > 0):
        value = base * base if type(exponent) is int and exponent == 2 else base**exponent
        if value.is_finite():
            return value
    return operate("pow", base, exponent)


def unary(op: str) -> Callable[[Any], Any]:
    if op == "floor":
        return lambda x: int(x.floor()) if type(x) is fmpq else operate(op, x)
    if op == "abs":
        return lambda x: abs(x) if type(x) is not arb or x.is_finite() else operate(op, x)
    method = getattr(arb, op)

    def function(x: Any) -> Any:
        value = method(x if type(x) is arb else arb(x))
        return value if value.is_finite() else operate(op, x)

    return function


def relation(op: str) -> Callable[[Any, Any], bool]:
    compare, formula = getattr(operator, op), make(op, _LEFT, _RIGHT)

    def holds(a: Any, b: Any) -> bool:
        if type(a) is arb or type(b) is arb:
            return balls.holds(formula, {_LEFT: exact(a), _RIGHT: exact(b)})
        return compare(a, b)

    return holds


def indices(low: Any, high: Any) -> range:
    if type(low) is int and type(high) is int and high - low < balls.MAX_TERMS:
        return range(low, high + 1)
    return balls.indices(exact(low), exact(high))


def returned(value: Any) -> Any:
    """What one of the formula's arbitrary functions gave."""
    if type(value) is int:
        return value
    if type(value) is arb and not value.is_finite():
        raise balls.Undecided("'apply' may be off its domain")
    return narrowed(value)
