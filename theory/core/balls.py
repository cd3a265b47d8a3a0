"""Rigorous values: exact fractions where possible, and otherwise Arb balls at flint's precision."""

from collections.abc import Mapping
from math import prod
from typing import Any

from flint import arb, fmpq

from theory.core.terms import INT, Refused, Term

MAX_TERMS, MAX_BITS = 1_000_000, 1_000_000


class Undecided(Refused):
    """At this precision the value is not known, or there is none."""


def value(term: Term, point: Mapping[Any, Any], bound: tuple[Any, ...] = ()) -> Any:
    """An fmpq, or an arb that holds the value. `point` gives variables and function variables."""
    op = term.op
    if op == "number":
        return fmpq(term.data.numerator, term.data.denominator)
    if op == "bound":
        return bound[term.data[0]]
    if op == "variable" and term in point:
        return point[term]
    if op == "if":
        return value(term.args[1 if holds(term.args[0], point, bound) else 2], point, bound)
    if op in ("sum", "product"):
        ends = (value(end, point, bound) for end in term.args[1:])
        parts = (value(term.args[0].args[0], point, (fmpq(j), *bound)) for j in indices(*ends))
        return sum(parts, fmpq(0)) if op == "sum" else prod(parts, start=fmpq(1))
    if op in ("variable", "lambda") or (op == "apply" and term.data not in point):
        raise Undecided("the term is not a closed form")
    args = [value(a, point, bound) for a in term.args]
    return _finite(op, point[term.data](*args)) if op == "apply" else operate(op, args)


def operate(op: str, args: list[Any]) -> Any:
    return _finite(op, _operate(op, args))


def _finite(op: str, result: Any) -> Any:
    if isinstance(result, arb) and not result.is_finite():
        raise Undecided(f"'{op}' may be off its domain")
    return result


def _operate(op: str, args: list[Any]) -> Any:
    if op in ("add", "mul"):
        result = args[0]
        for other in args[1:]:
            result = result + other if op == "add" else result * other
        return result
    if op == "pi":
        return arb.pi()
    x = args[0]
    if op == "pow":
        return _power(x, args[1])
    if op == "abs":
        return abs(x)
    if op == "floor":
        whole = (
            x.floor()
            if isinstance(x, fmpq)
            else x.floor().unique_fmpz()
            if abs(x) < 2**4096
            else None
        )
        if whole is None:
            raise Undecided("the floor is not known")
        return fmpq(whole)
    return getattr(arb(x), op)()


def _power(base: Any, exponent: Any) -> Any:
    if base == 0 and not exponent >= 0:
        raise Undecided("a division by zero")
    if isinstance(exponent, fmpq) and exponent.q == 1:
        if isinstance(base, fmpq) and base.height_bits() * abs(exponent.p) <= MAX_BITS:
            return base ** int(exponent.p)
        if exponent == 2:  # Arb's own power of a ball around 0 is far too wide
            return arb(base) * arb(base)
        return arb(base) ** exponent.p
    if base == 0 and exponent > 0:
        return fmpq(0)
    if isinstance(exponent, fmpq) and exponent > 0 and arb(base).contains(0):
        return arb(0).union(arb(base).upper() ** exponent)  # a root's value to the left is 0
    if not base > 0:
        raise Undecided("a power of a number that may be negative")
    return arb(base) ** arb(exponent)


def indices(low: Any, high: Any) -> range:
    if not (isinstance(low, fmpq) and isinstance(high, fmpq) and high - low < MAX_TERMS):
        raise Undecided("the range is not known, or too long")
    return range(int(low.ceil()), int(high.floor()) + 1)


def holds(formula: Term, point: Mapping[Any, Any], bound: tuple[Any, ...] = ()) -> bool:
    """True or False only when that is certain."""
    op, args = formula.op, formula.args
    if op in ("and", "or"):
        return (all if op == "and" else any)(holds(a, point, bound) for a in args)
    if op in ("not", "implies"):
        return not holds(args[0], point, bound) or (op != "not" and holds(args[1], point, bound))
    if op == "all" and args[0].data == INT:
        body = args[0].args[0]
        return all(holds(body, point, (j, *bound)) for j in _candidates(body, point, bound))
    if op in ("eq", "lt", "le"):
        gap = value(args[1], point, bound) - value(args[0], point, bound)
        yes, no = {"eq": (gap == 0, gap < 0 or gap > 0), "lt": (gap > 0, gap <= 0)}.get(
            op, (gap >= 0, gap < 0)
        )
        if yes or no:
            return bool(yes)
    raise Undecided("the formula is not decided")


def _candidates(body: Term, point: Mapping[Any, Any], bound: tuple[Any, ...]) -> list[fmpq]:
    """The integers outside which a guard fails, so that the body holds trivially."""
    depth = 0
    while body.op == "all":
        body, depth = body.args[0].args[0], depth + 1
    guards, ends = list(body.args[:1]) if body.op == "implies" else [], {}
    for guard in guards:
        guards.extend(guard.args if guard.op == "and" else ())
        for side in (0, 1) if guard.op in ("lt", "le") else ():
            x, end = guard.args[1 - side], guard.args[side]
            if x.op == "bound" and x.data[0] == depth and all(i > depth for i, _ in end.loose):
                ends[side] = value(end, point, (None,) * (depth + 1) + bound)
    return list(map(fmpq, indices(ends.get(0), ends.get(1))))
