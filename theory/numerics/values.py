"""Rigorous values of formulas, from the same terms that the proofs are about."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from flint import arb, fmpq

from theory.core import balls
from theory.core.language import quote
from theory.core.terms import BOOL, INT, REAL, FunctionVariable, Term, rebuild, variable
from theory.tactics.logic import name_of


def exact(number: Any) -> Any:
    """An integer or a fraction as flint's rational. A ball is left as it is."""
    if isinstance(number, int | Fraction):
        return fmpq(number.numerator, number.denominator)
    if isinstance(number, fmpq | arb):
        return number
    raise TypeError(f"{number!r} is not an integer, a fraction or a ball")


def evaluator(expr: Any) -> Callable[..., Any]:
    """A function of the formula's variables, by name, that gives a ball at flint's precision.

    A relation gives True or False, when that is certain. An arbitrary function in the formula is
    passed as a Python function. Values that the formula does not mention are ignored.
    """
    term = quote(expr)

    def evaluate(**values: Any) -> Any:
        point = _point(term.free, values)
        return balls.holds(term, point) if term.sort == BOOL else arb(balls.value(term, point))

    return evaluate


def rational(expr: Any, **values: Any) -> fmpq:
    """The exact value of a formula that is rational at these values."""
    term = quote(expr)
    if not isinstance(value := balls.value(term, _point(term.free, values)), fmpq):
        raise ArithmeticError("the value is not known exactly")
    return value


def tabulator(expr: Any, index: str) -> Callable[..., list[arb]]:
    """Like `evaluator`, for many values of the variable `index`, which are its first argument."""
    term = quote(expr)
    moving = {x for x in term.free if name_of(x) == index}
    constants: dict[Term, Term] = {}

    def hoist(part: Term) -> Term:
        if part.args and part.sort in (INT, REAL) and not part.loose and not moving & part.free:
            return constants.setdefault(part, variable(object(), part.sort))
        keep = part.op == "if" or not part.args  # a branch not taken may have no value
        return part if keep else rebuild(part, tuple(map(hoist, part.args)))

    varying = hoist(term)

    def tabulate(over: Iterable[Any], **values: Any) -> list[arb]:
        point = _point(term.free - moving, values)
        point |= {name: balls.value(part, point) for part, name in constants.items()}
        return [arb(balls.value(varying, point | dict.fromkeys(moving, exact(x)))) for x in over]

    return tabulate


def _point(variables: Iterable[Any], values: dict[str, Any]) -> dict[Any, Any]:
    point = {}
    for x in variables:
        name = name_of(x)
        value = values[name if f"{name}_" not in values else f"{name}_"]
        point[x] = _wrapped(x, value) if isinstance(x, FunctionVariable) else exact(value)
    return point


def _wrapped(f: FunctionVariable, function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any) -> Any:
        pairs = zip(args, f.takes, strict=True)
        return exact(function(*(int(x) if sort == INT else x for x, sort in pairs)))

    return call
