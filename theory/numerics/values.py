"""Rigorous values of formulas, from the same terms that the proofs are about."""

from collections.abc import Callable, Iterable
from typing import Any

from flint import arb, ctx, fmpq

from theory.core import balls
from theory.core.language import quote
from theory.core.terms import BOOL, Term
from theory.notation import Expr
from theory.numerics.compiled import Loops, Point, compiled, for_core
from theory.numerics.operations import exact, narrowed
from theory.tactics.logic import name_of

__all__ = ["evaluator", "exact", "rational", "tabulator"]
_UNSET = object()


def evaluator(expr: Expr) -> Callable[..., Any]:
    """A function of the formula's variables, by name, that gives a ball at flint's precision.

    A relation gives True or False, when that is certain. An arbitrary function in the formula is
    passed as a Python function. Values that the formula does not mention are ignored.
    """
    term = quote(expr)
    if term.sort == BOOL:
        return lambda **values: balls.holds(term, _point(term, values))
    table = _Formula(term, ()).table
    return lambda **values: table((0,), values)[0]


def rational(expr: Expr, **values: Any) -> fmpq:
    """The exact value of a formula that is rational at these values."""
    term = quote(expr)
    if not isinstance(value := balls.value(term, _point(term, values)), fmpq):
        raise ArithmeticError("the value is not known exactly")
    return value


def tabulator(expr: Expr, index: str) -> Callable[..., list[arb]]:
    """Like `evaluator`, for many values of the variable `index`, which are its first argument."""
    term = quote(expr)
    table = _Formula(term, tuple(x for x in term.free if name_of(x) == index)).table
    return lambda over, **values: table(over, values)


class _Formula:
    """It keeps its last point, so the next call redoes only what depends on a changed number.

    A Python function may answer differently next time, so it always counts as changed.
    """

    def __init__(self, term: Term, loops: Loops) -> None:
        self._compiled = program = compiled(term, loops)
        self._given = [
            (name_of(x), f"{name_of(x)}_", type(x) is Term, program.slot(x), program.dependants[x])
            for x in term.free.difference(loops)
        ]
        self._running = [program.slot(x) for x in loops]
        self._stale = [slot for x in loops for slot in program.dependants[x]]
        self._idle: list[tuple[int, Point, dict[int, Any]]] = []  # empty while a call has it

    def table(self, over: Iterable[Any], values: dict[str, Any]) -> list[arb]:
        state = self._idle.pop() if self._idle else None
        if state is None or state[0] != ctx.prec:
            state = ctx.prec, self._compiled.blank.copy(), {}
        _, point, last = state
        for name, escaped, is_number, slot, stale in self._given:
            value = values[escaped if escaped in values else name]
            if not is_number or value is not last.get(slot, _UNSET):
                last[slot], point[slot] = value, narrowed(value) if is_number else value
                for memory in stale:
                    point[memory] = None
        run, running, stale, table = self._compiled.run, self._running, self._stale, []
        for value in over:
            for slot in running:
                point[slot] = value if type(value) is int else narrowed(value)
            for memory in stale:
                point[memory] = None
            ball = run(point)
            if type(ball) is not arb:
                ball = arb(ball)
            if not ball.is_finite():
                raise balls.Undecided("the formula has no finite value")
            table.append(ball)
        self._idle = [state]
        return table


def _point(term: Term, values: dict[str, Any]) -> dict[Any, Any]:
    names = {x: name_of(x) for x in term.free}
    return {x: for_core(x, values[f"{n}_" if f"{n}_" in values else n]) for x, n in names.items()}
