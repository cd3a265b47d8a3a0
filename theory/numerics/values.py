"""Rigorous values of formulas, from the same terms that the proofs are about."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from flint import arb, fmpq

from theory.core import balls
from theory.core.language import quote
from theory.core.terms import BOOL, INT, REAL, FunctionVariable, Term
from theory.notation import Expr
from theory.numerics.compiled import compiled
from theory.tactics.logic import name_of


def exact(number: Any) -> Any:
    """An integer or a fraction as flint's rational. A ball is left as it is."""
    if isinstance(number, int | Fraction):
        return fmpq(number.numerator, number.denominator)
    if isinstance(number, fmpq | arb):
        return number
    raise TypeError(f"{number!r} is not an integer, a fraction or a ball")


def evaluator(expr: Expr) -> Callable[..., Any]:
    """A function of the formula's variables, by name, that gives a ball at flint's precision.

    A relation gives True or False, when that is certain. An arbitrary function in the formula is
    passed as a Python function. Values that the formula does not mention are ignored.
    """
    term = quote(expr)

    def evaluate(**values: Any) -> Any:
        if term.sort == BOOL:
            return balls.holds(term, _point(term.free, values))
        return _table(term, frozenset(), [None], values)[0]

    return evaluate


def rational(expr: Expr, **values: Any) -> fmpq:
    """The exact value of a formula that is rational at these values."""
    term = quote(expr)
    if not isinstance(value := balls.value(term, _point(term.free, values)), fmpq):
        raise ArithmeticError("the value is not known exactly")
    return value


def tabulator(expr: Expr, index: str) -> Callable[..., list[arb]]:
    """Like `evaluator`, for many values of the variable `index`, which are its first argument."""
    term = quote(expr)
    moving = frozenset(x for x in term.free if name_of(x) == index)
    return lambda over, **values: _table(term, moving, over, values)


def _table(
    term: Term, moving: frozenset[Term], over: Iterable[Any], values: dict[str, Any]
) -> list[arb]:
    program, slots = compiled(term, moving)
    given = _point(term.free - moving, values, _narrowed)
    point, table = {slots[x]: value for x, value in given.items()}, []
    for value in over:
        for x in moving:
            point[slots[x]] = _narrowed(value)
        table.append(ball := arb(program(point)))
        if not ball.is_finite():
            raise balls.Undecided("the formula has no finite value")
    return table


def _narrowed(number: Any) -> Any:
    return number if type(number) is int else exact(number)


def _point(
    variables: Iterable[Any], values: dict[str, Any], convert: Callable[[Any], Any] = exact
) -> dict[Any, Any]:
    point = {}
    for x in variables:
        name = name_of(x)
        value = values[name if f"{name}_" not in values else f"{name}_"]
        point[x] = (
            _wrapped(x, value, convert) if isinstance(x, FunctionVariable) else convert(value)
        )
    return point


def _wrapped(
    f: FunctionVariable, function: Callable[..., Any], convert: Callable[[Any], Any]
) -> Callable[..., Any]:
    if REAL not in f.takes:
        return lambda *args: convert(function(*map(int, args)))
    kinds = [int if sort == INT else exact for sort in f.takes]
    return lambda *args: convert(function(*[kind(x) for kind, x in zip(kinds, args, strict=True)]))
