"""Evaluating a term at many points, with nothing computed twice.

A point is a list, with a slot for each variable, each number and each part worth remembering.
Giving a variable a value empties the slots that depend on it. A part that the loops move only
through integers which recur, as cos(2π n·j/L) through n·j, has a table of values in its slot.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

from theory.core import balls
from theory.core.terms import BOOL, INT, REAL, RELATIONS, FunctionVariable, Term, make, unbind
from theory.numerics import operations
from theory.numerics.operations import exact, narrowed, power, returned

Point = list[Any]
Program = Callable[[Point], Any]
Variables = frozenset[Any]
Loops = tuple[Term, ...]  # the indices that run, from the outermost
MAX_TABLE = 1 << 16
_CHEAP = ("add", "mul", "abs", "floor", "not", "and", "or", "implies", *RELATIONS)


class Compiled:
    """`run` gives the term's value at a point that began as a copy of `blank`."""

    def __init__(self, term: Term, loops: Loops) -> None:
        self.blank: Point = []
        self.dependants: dict[Any, list[int]] = defaultdict(list)  # slots, by variable
        self._slots: dict[Any, int] = {}
        self._uses = Counter[Term]()
        self._programs: dict[tuple[Term, bool, bool], Program] = {}
        self._count(term)
        self.run = self._compile(term, loops, term.free)

    def slot(self, key: object, start: Any = None) -> int:
        if key not in self._slots:
            self._slots[key] = len(self.blank)
            self.blank.append(start)
        return self._slots[key]

    def _memory(self, variables: Variables) -> int:
        slot = self.slot(object())
        for x in variables:
            self.dependants[x].append(slot)
        return slot

    def _count(self, term: Term) -> None:
        self._uses[term] += 1
        for arg in term.args if self._uses[term] == 1 and term.op != "lambda" else ():
            self._count(arg)

    def _compile(self, term: Term, loops: Loops, outer: Variables) -> Program:
        """`loops` and `outer` are the loops and the variables of the part around this one."""
        if term.op in ("variable", "number"):
            return itemgetter(self.slot(term, None if term.free else narrowed(term.data)))
        own = tuple(x for x in loops if x in term.free)
        # It is held if it is used twice, or may stay while the part around it changes.
        held = self._uses[term] > 1 or (loops[-1] not in own if loops else term.free != outer)
        recurs = own != loops[: len(own)] and all(x.sort == INT for x in own)
        if (key := (term, held, recurs)) not in self._programs:
            program = self._operation(term, own)
            if own and term.op not in _CHEAP:
                program = self._by_its_driver(program, term, own)
            if recurs:  # an outer loop brings the same indices round again
                indices = itemgetter(*map(self.slot, own))
                program = self._tabled(program, indices, term.free.difference(own))
            self._programs[key] = self._held(program, term.free) if held else program
        return self._programs[key]

    def _by_its_driver(self, program: Program, term: Term, loops: Loops) -> Program:
        match _drivers(term, loops):
            case [driver], others if driver.op != "variable" and others.isdisjoint(loops):
                return self._tabled(program, self._compile(driver, loops, term.free), others)
        return program

    def _held(self, program: Program, variables: Variables) -> Program:
        slot = self._memory(variables)

        def held(point: Point) -> Any:
            if (value := point[slot]) is None:
                value = point[slot] = program(point)
            return value

        return held

    def _tabled(self, program: Program, which: Program, others: Variables) -> Program:
        """The program's values by those of `which`, for as long as the other variables stay."""
        slot = self._memory(others)

        def tabled(point: Point) -> Any:
            if (table := point[slot]) is None:
                table = point[slot] = {}
            key = which(point)
            try:
                value = table.get(key)
            except ValueError:  # a ball was given for an integer
                return program(point)
            if value is None:
                if len(table) >= MAX_TABLE:
                    table.clear()
                value = table[key] = program(point)
            return value

        return tabled

    def _operation(self, term: Term, loops: Loops) -> Program:
        op = term.op
        if op in ("sum", "product"):
            return self._range(term, loops)
        if (not term.args and op != "apply") or any(arg.op == "lambda" for arg in term.args):
            return self._by_the_core(term)
        parts = [self._compile(arg, loops, term.free) for arg in _operands(term, loops)]
        if op in _JOINS:
            return _joined(op, parts)
        if op == "apply":
            return self._application(term, parts)
        first, last = parts[0], parts[-1]
        if op == "if":
            yes = parts[1]
            return lambda point: yes(point) if first(point) else last(point)
        if op == "not":
            return lambda point: not first(point)
        if len(parts) == 2:
            binary = power if op == "pow" else operations.relation(op)
            return lambda point: binary(first(point), last(point))
        unary = operations.unary(op)
        return lambda point: unary(first(point))

    def _application(self, term: Term, parts: list[Program]) -> Program:
        slot, with_sorts = self.slot(term.data), zip(parts, term.data.takes, strict=True)
        parts = [_exactly(part) if sort == REAL else part for part, sort in with_sorts]
        match parts:  # the usual lengths are spelled out, since a loop costs a call
            case [a]:
                return lambda point: returned(point[slot](a(point)))
            case [a, b]:
                return lambda point: returned(point[slot](a(point), b(point)))
        return lambda point: returned(point[slot](*[part(point) for part in parts]))

    def _range(self, term: Term, loops: Loops) -> Program:
        index, body = unbind(term.args[0])
        self._count(body)
        low, high = (self._compile(end, loops, term.free) for end in term.args[1:])
        part = self._compile(body, (*loops, index), term.free | {index})
        slot, stale, adding = self.slot(index), self.dependants[index], term.op == "sum"

        def over(point: Point) -> Any:
            total = 0 if adding else 1
            for j in operations.indices(low(point), high(point)):
                point[slot] = j
                for memory in stale:
                    point[memory] = None
                total = total + part(point) if adding else total * part(point)
            return total

        return over

    def _by_the_core(self, term: Term) -> Program:
        slots = {x: self.slot(x) for x in term.free}
        evaluate = balls.holds if term.sort == BOOL else balls.value
        return lambda point: evaluate(term, {x: for_core(x, point[at]) for x, at in slots.items()})


_JOINS: dict[str, Callable[[Program, Program], Program]] = {
    "add": lambda a, b: lambda point: a(point) + b(point),
    "mul": lambda a, b: lambda point: a(point) * b(point),
    "and": lambda a, b: lambda point: a(point) and b(point),
    "or": lambda a, b: lambda point: a(point) or b(point),
    "implies": lambda a, b: lambda point: not a(point) or b(point),
}


def _joined(op: str, parts: list[Program]) -> Program:
    """In halves, so that a long sum does not make a deep stack."""
    if len(parts) == 1:
        return parts[0]
    middle = (len(parts) + 1) // 2
    return _JOINS[op](_joined(op, parts[:middle]), _joined(op, parts[middle:]))


def _exactly(program: Program) -> Program:
    return lambda point: exact(program(point))


def for_core(x: Term | FunctionVariable, value: Any) -> Any:
    """A variable's value as `balls` takes it."""
    if isinstance(x, Term):
        return exact(value)
    kinds = [int if sort == INT else exact for sort in x.takes]
    return lambda *args: exact(value(*[kind(a) for kind, a in zip(kinds, args, strict=True)]))


def _operands(term: Term, loops: Loops) -> Sequence[Term]:
    """A product has the factors that no loop moves together, and its moving integers too."""
    if term.op != "mul" or term.free.isdisjoint(loops):
        return term.args
    factors = [b for a in term.args for b in (a.args if a.op == "mul" else [a])]
    whole = [a for a in factors if a.free and a.sort == INT != term.sort]
    if all(a.free.isdisjoint(loops) for a in whole):
        whole = []
    still = [a for a in factors if a.free.isdisjoint(loops) and a not in whole]
    groups = (make("mul", *group) if group[1:] else group[0] for group in (still, whole) if group)
    return [*groups, *(a for a in factors if a not in still and a not in whole)]


def _drivers(term: Term, loops: Loops) -> tuple[list[Term], Variables]:
    """The integers through which the loops move the term, and the variables outside those."""
    if term.op in ("variable", "if", "sum", "product", "lambda"):
        return [], term.free  # what is inside a branch or a range may never be evaluated
    drivers, others = dict[Term, None](), frozenset([term.data] if term.op == "apply" else [])
    for arg in _operands(term, loops):
        if arg.free.isdisjoint(loops):
            others |= arg.free
        elif arg.sort == INT:
            drivers[arg] = None
        else:
            found, more = _drivers(arg, loops)
            drivers, others = drivers | dict.fromkeys(found), others | more
    return list(drivers), others


@lru_cache(maxsize=1 << 10)
def compiled(term: Term, loops: Loops) -> Compiled:
    return Compiled(term, loops)
