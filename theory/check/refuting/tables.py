"""Counterexamples with arbitrary sequences and matrices: small tables of small numbers.

The entries are drawn as the hypotheses come to read them, and again until each hypothesis holds.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from flint import fmpq
from sympy import Symbol

from theory.core import balls
from theory.core.calculus import defined
from theory.core.terms import INT, RELATIONS, ZERO, FunctionVariable, Term, make, number
from theory.latex import readable
from theory.tactics.logic import name_of
from theory.tactics.syntax import functions_of

FIRST_READS, MAX_READS = 6000, 60_000  # before the search for a proof, and after it
MAX_SIZE, REDRAWS, TRIALS_PER_SIZE = 8, 40, 12
_ENTRIES = (0, 0, 1, 1, -1, 2)
Shapes = Mapping[FunctionVariable, Sequence[Term]]
Cell = tuple[Any, ...]  # a variable, or a function and its arguments


class _Spent(Exception):
    pass


class _Tables:
    def __init__(self, reads: int) -> None:
        self.cells: dict[Cell, int] = {}
        self.largest = 1  # of the integers, which may be sizes
        self._random, self._reads = Random(0), reads

    @property
    def variables(self) -> dict[Term, Term]:
        return {x: number(value) for (x, *at), value in self.cells.items() if not at}

    def point(self, formula: Term) -> dict[Any, fmpq | Callable[..., fmpq]]:
        ordered = sorted(formula.free, key=name_of)
        return {
            x: self._read(x) if isinstance(x, Term) else partial(self._read, x) for x in ordered
        }

    def _read(self, *cell: Any) -> fmpq:
        self._reads -= 1
        if self._reads < 0:
            raise _Spent
        if cell not in self.cells:
            is_size = getattr(cell[0], "sort", "") == INT
            self.cells[cell] = self._random.choice(range(self.largest + 1) if is_size else _ENTRIES)
        return fmpq(self.cells[cell])

    def meet(self, formula: Term) -> bool:
        """Draw what it reads for the first time, until it holds."""
        for _ in range(REDRAWS):
            before = self.cells.copy()
            with suppress(balls.Undecided):
                if balls.holds(formula, self.point(formula)):
                    return True
            if len(before) == len(self.cells):
                break
            self.cells = before
        return False


def counterexample(
    goal: Term,
    hypotheses: Sequence[Term],
    shapes: Shapes,
    is_allowed: Callable[[dict[Term, Term]], bool],
    quickly: bool,
) -> str:
    """Allowed values at which all the hypotheses hold and the goal does not, or nothing."""
    functions = functions_of(make("and", goal, *hypotheses))
    if not functions or any(set(f.takes) != {INT} for f in functions):
        return ""
    sizes = [make("le", ZERO, size) for shape in shapes.values() for size in shape]
    plain = make("and", *sizes, *(h for h in hypotheses if not functions_of(h)))
    wanted = [plain, *hypotheses, make("and", *defined(goal), make("not", goal))]
    tables = _Tables(FIRST_READS if quickly else MAX_READS)
    with suppress(_Spent):
        for trial in range(MAX_SIZE * TRIALS_PER_SIZE):
            tables.cells, tables.largest = {}, 1 + trial // TRIALS_PER_SIZE
            if all(map(tables.meet, wanted)) and is_allowed(tables.variables):
                return f" for {', '.join(_values(tables, shapes))}{_sides(goal, tables)}"
    return ""


def _values(tables: _Tables, shapes: Shapes) -> Iterator[str]:
    """A matrix is written whole, with 0 for the entries that nothing reads."""
    for x in sorted({x for x, *_ in tables.cells}, key=lambda x: (type(x) is not Term, name_of(x))):
        name, aside = readable(Symbol(name_of(x))), ""
        table = {tuple(map(int, at)): value for (y, *at), value in tables.cells.items() if y == x}
        if x in shapes:
            rows, columns = (range(int(balls.value(n, tables.point(n)))) for n in shapes[x])
            yield f"{name} = {[[table.pop((i, j), 0) for j in columns] for i in rows]}"
            aside = " (outside the matrix)"
        for at, value in sorted(table.items()):
            place = f"({', '.join(map(str, at))})" if at else ""
            yield f"{name}{place} = {value}{aside}"


def _sides(goal: Term, tables: _Tables) -> str:
    if goal.op in RELATIONS:
        left, right = (balls.value(side, tables.point(goal)) for side in goal.args)
        if isinstance(left, fmpq) and isinstance(right, fmpq):
            return f": it would say that {left} {'=<≤'[RELATIONS.index(goal.op)]} {right}"
    return ""
