"""Makes a step as small as the core's own solver allows, before a proof of it is searched for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from theory.core.arithmetic import MODES
from theory.core.arithmetic import _Solver as CoreSolver
from theory.core.terms import BOOL, Term, rebuild, variable
from verify.coq.arithmetic.solver import BACKSTOP_MS, minimal

_EFFORTS = (100_000, 500_000, 2_500_000)
_LINEAR_EFFORT = 20_000_000
_MAX_KEPT = 100_000  # terms


@dataclass(frozen=True)
class Reduction:
    core: Sequence[Term]  # formulas that contradict each other
    is_linear: bool  # whether they do so in the linear mode
    held: Mapping[Term, Term]  # and still do with these variables in the place of terms

    def general(self, term: Term) -> Term:
        return _replaced(term, self.held)


def _replaced(term: Term, held: Mapping[Term, Term]) -> Term:
    @cache
    def replaced(term: Term) -> Term:
        if term in held or term.op == "lambda" or not term.args:
            return held.get(term, term)
        return rebuild(term, tuple(map(replaced, term.args)))

    return replaced(term) if held else term


@cache
def _kept() -> CoreSolver:
    return CoreSolver("linear", BACKSTOP_MS)


def _attempts() -> Iterator[tuple[CoreSolver, int]]:
    """A theorem does not say in which mode it was decided."""
    if _kept().size > _MAX_KEPT:
        _kept.cache_clear()
    yield _kept(), _LINEAR_EFFORT
    for effort in _EFFORTS:
        for mode in MODES[1:]:
            yield CoreSolver(mode, BACKSTOP_MS * effort // _EFFORTS[0]), effort


def _generalisation(core: Sequence[Term], solver: CoreSolver, effort: int) -> dict[Term, Term]:
    """Variables for the largest terms whose insides do not matter, so that products stay small."""
    held: dict[Term, Term] = {}

    @cache
    def visit(term: Term) -> None:
        varying = [a for a in term.args if a.op != "number"]
        if not term.args or any(a.op == "lambda" for a in term.args):
            return
        if term.sort != BOOL and (len(varying) > 1 or term.op not in ("add", "mul")):
            held[term] = variable(("held", len(held)), term.sort)
            if solver.satisfiable([_replaced(f, held) for f in core], effort) is False:
                return
            del held[term]
        for part in varying:
            visit(part)

    for formula in core:
        visit(formula)
    return held


def reduce(formulas: list[Term]) -> Reduction:
    for solver, effort in _attempts():

        def refutes(some: list[Term], solver: CoreSolver = solver, effort: int = effort) -> bool:
            return solver.satisfiable(some, effort) is False

        if refutes(formulas):
            core = minimal(formulas, refutes)
            # The mixed mode is too slow to say that a term matters.
            held = _generalisation(core, solver, _EFFORTS[0]) if solver.mode == "real" else {}
            return Reduction(core, solver.mode == "linear", held)
    return Reduction(formulas, False, {})
