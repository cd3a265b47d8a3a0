"""Evaluating a term at many points, with nothing computed twice.

The operations are the core's. A part that varies only through integers, as cos(2π n·j/L) does
through n·j, is remembered by their values.
"""

import operator
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from math import prod
from typing import Any

from flint import arb, fmpq

from theory.core import balls
from theory.core.terms import BOOL, INT, RELATIONS, Term, literal, make, unbind

Point = dict[Any, Any]  # variables by their slot; an integer's value is an int
Program = Callable[[Point], Any]
_WHOLE: dict[str, Callable[[Iterable[Any]], Any]] = {
    "add": sum,
    "mul": prod,
    "sum": sum,
    "product": prod,
}


class _Compiler:
    """`moving` variables change while the others stay. A memory lives in the point, by number."""

    def __init__(self) -> None:
        self.slots: dict[Any, int] = {}
        self._programs: dict[tuple[Term, frozenset[Term]], Program] = {}

    def slot(self, key: object) -> int:
        return self.slots.setdefault(key, len(self.slots))

    def compile(self, term: Term, moving: frozenset[Term]) -> Program:
        if (term, moving) not in self._programs:
            self._programs[term, moving] = self._compile(term, moving)
        return self._programs[term, moving]

    def _compile(self, term: Term, moving: frozenset[Term]) -> Program:
        if term.op == "variable":
            slot = self.slot(term)
            return lambda point: point[slot]
        if term.op == "number":
            value = literal(term) if term.sort == INT else balls.value(term, {})
            return lambda point: value
        if not (varying := term.free & moving):
            return self._remembered([], self._operation(term, frozenset()))
        if term.op == "mul" and term.sort != INT:
            term = _grouped(term, moving)
        program = self._operation(term, moving)
        drivers = _drivers(term, moving)
        if drivers is None or term.sort == INT:
            return program
        if len(drivers) > 1 and len(varying) == len(moving):  # its drivers would never recur
            return program
        return self._remembered([self.compile(d, moving) for d in drivers], program)

    def _remembered(self, drivers: list[Program], program: Program) -> Program:
        memory, which = self.slot(object()), _together(drivers)

        def constant(point: Point) -> Any:
            if (value := point.get(memory)) is None:
                value = point[memory] = program(point)
            return value

        def recall(point: Point) -> Any:
            key = memory, which(point)
            try:
                value = point.get(key)
            except TypeError:  # a ball was given for an integer
                return program(point)
            if value is None:
                value = point[key] = program(point)
            return value

        return recall if drivers else constant

    def _operation(self, term: Term, moving: frozenset[Term]) -> Program:
        op = term.op
        if op in ("sum", "product"):
            return self._range(term, moving)
        if op == "if":
            test = self._test(term.args[0], moving)
            yes, no = (self.compile(branch, moving) for branch in term.args[1:])
            return lambda point: yes(point) if test(point) else no(point)
        if any(arg.op == "lambda" for arg in term.args):
            return self._by_the_core(term, balls.value)
        parts = [self.compile(arg, moving) for arg in term.args]
        values = _together(parts)
        if op == "apply":
            slot = self.slot(term.data)
            return lambda point: point[slot](*values(point))
        if op in _WHOLE and len(parts) == 2:
            first, second = parts
            if op == "add":
                return lambda point: first(point) + second(point)
            return lambda point: first(point) * second(point)
        if op in _WHOLE:
            combine = _WHOLE[op]
            return lambda point: combine(values(point))
        return lambda point: balls.operate(op, [*map(_widened, values(point))])

    def _test(self, formula: Term, moving: frozenset[Term]) -> Program:
        """Two integers are compared directly."""
        certain = self._by_the_core(formula, balls.holds)
        if formula.op not in RELATIONS or any(side.sort != INT for side in formula.args):
            return certain
        left, right = (self.compile(side, moving) for side in formula.args)
        relation = getattr(operator, formula.op)

        def test(point: Point) -> Any:
            a, b = left(point), right(point)
            return certain(point) if arb in (type(a), type(b)) else relation(a, b)

        return test

    def _range(self, term: Term, moving: frozenset[Term]) -> Program:
        index, body = unbind(term.args[0])
        low, high = (self.compile(end, moving) for end in term.args[1:])
        slot, part, combine = (
            self.slot(index),
            self.compile(body, moving | {index}),
            _WHOLE[term.op],
        )

        def over(point: Point) -> Any:
            values = []
            for j in balls.indices(_widened(low(point)), _widened(high(point))):
                point[slot] = j
                values.append(part(point))
            return combine(values)

        return over

    def _by_the_core(self, term: Term, evaluate: Callable[..., Any]) -> Program:
        slots = {x: self.slot(x) for x in term.free}

        def widened(value: Any) -> Any:
            return (lambda *args: _widened(value(*args))) if callable(value) else _widened(value)

        return lambda point: evaluate(term, {x: widened(point[slot]) for x, slot in slots.items()})


def _together(parts: list[Program]) -> Program:
    """Their values as a tuple. The usual lengths are spelled out, since a loop costs a call."""
    match parts:
        case [a]:
            return lambda point: (a(point),)
        case [a, b]:
            return lambda point: (a(point), b(point))
        case [a, b, c]:
            return lambda point: (a(point), b(point), c(point))
    return lambda point: tuple([part(point) for part in parts])


def _widened(value: Any) -> Any:
    return fmpq(value) if type(value) is int else value


def _grouped(term: Term, moving: frozenset[Term]) -> Term:
    """A product with its constant factors together, and its moving integers too."""
    constant = [a for a in term.args if a.free.isdisjoint(moving)]
    whole = [a for a in term.args if a.sort == INT and a not in constant]
    rest = [a for a in term.args if a not in constant and a not in whole]
    groups = (
        make("mul", *group) if len(group) > 1 else group[0] for group in (constant, whole) if group
    )
    return make("mul", *groups, *rest)


def _drivers(term: Term, moving: frozenset[Term]) -> list[Term] | None:
    """Integers that settle the term's value, or None if a real variable moves in it."""
    if term.free.isdisjoint(moving):
        return []
    if term.sort == INT:
        return [term]
    if term.op in ("variable", "if", "apply") or term.args[0].op == "lambda" or term.sort == BOOL:
        own = [x for x in term.free if x in moving]
        return own if all(x.sort == INT for x in own) else None
    found = [
        _drivers(a, moving) for a in (_grouped(term, moving) if term.op == "mul" else term).args
    ]
    return None if None in found else list(dict.fromkeys(d for part in found for d in part or ()))


@lru_cache(maxsize=1 << 10)
def compiled(term: Term, moving: frozenset[Term]) -> tuple[Program, Mapping[Any, int]]:
    """A function of a point, and where in the point each variable goes."""
    compiler = _Compiler()
    return compiler.compile(term, moving), compiler.slots
