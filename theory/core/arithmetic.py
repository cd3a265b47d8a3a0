"""Propositional logic and polynomial arithmetic, decided by Z3.

Z3 sees no quantifier and no analysis. Whatever it is not told about becomes an unknown constant
or function, which can only make a formula harder to prove.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from time import monotonic
from typing import Any

import z3

from theory.core.terms import BOOL, INT, REAL, Refused, Term, make, number

# "linear" forgets what a product is; "real" forgets integers and functions; "mixed" keeps all.
MODES = ("linear", "real", "mixed")
MAX_DEGREE = 64
# Effort is counted in steps, but one nonlinear step can take very long. More steps get more time.
BACKSTOP_MS, _BACKSTOP_STEPS = 8_000, 400_000
_TRIAL_STEPS, _TRIAL_MS, _MAX_KEPT = 200_000, 200, 200_000  # the last counts terms
_VARIADIC = {"add": z3.Z3_mk_add, "mul": z3.Z3_mk_mul, "and": z3.Z3_mk_and, "or": z3.Z3_mk_or}
_FIXED = {
    "abs": z3.Z3_mk_abs,
    "eq": z3.Z3_mk_eq,
    "lt": z3.Z3_mk_lt,
    "le": z3.Z3_mk_le,
    "not": z3.Z3_mk_not,
    "implies": z3.Z3_mk_implies,
    "if": z3.Z3_mk_ite,
}


class OutOfEffort(Refused):
    """Z3 used up its steps: the goal may follow or not."""


class TimedOut(Exception):
    """Z3 was stopped by the clock. That says nothing about the goal, and is never remembered."""


class _Solver:
    """A Z3 context, and the terms that have been put into it."""

    def __init__(self, mode: str, milliseconds: int) -> None:
        self.mode, self.context = mode, z3.Context()
        self._z3 = self.context.ref()
        whole, real = z3.IntSort(self.context), z3.RealSort(self.context)
        truth = z3.BoolSort(self.context)
        self._sorts = {BOOL: truth, INT: real if mode == "real" else whole, REAL: real}
        self._unknowns: dict[Any, z3.FuncDeclRef] = {}
        # Each term in Z3's form, with the facts that define its floors, roots and reciprocals.
        self._terms: dict[Term, tuple[z3.Ast, tuple[z3.Ast, ...]]] = {}
        if mode == "real":
            self._solver = z3.Tactic("qfnra-nlsat", self.context).solver()
        else:
            self._solver = z3.SimpleSolver(self.context)
        self._solver.set(ctrl_c=False, model=False)  # Z3 would swallow Ctrl-C, and give up
        if mode != "linear":
            self._solver.set(timeout=milliseconds)
        self._effort = 0

    @property
    def size(self) -> int:
        return len(self._terms)

    def satisfiable(self, formulas: Sequence[Term], effort: int) -> bool | None:
        """None if the effort does not suffice."""
        translated = [self._translated(formula) for formula in formulas]
        claims = [*{f.value: f for _, facts in translated for f in facts}.values()]
        claims += [formula for formula, _ in translated]
        if effort != self._effort:
            self._solver.set(rlimit=effort)
            self._effort = effort
        solver = self._solver.solver
        z3.Z3_solver_push(self._z3, solver)
        z3.Z3_solver_assert(self._z3, solver, z3.Z3_mk_and(self._z3, *_array(claims)))
        answer = z3.Z3_solver_check(self._z3, solver)
        z3.Z3_solver_pop(self._z3, solver, 1)
        return None if answer == z3.Z3_L_UNDEF else answer == z3.Z3_L_TRUE

    def _make(self, constructor: Any, *args: Any) -> z3.Ast:
        z3.Z3_inc_ref(self._z3, made := constructor(self._z3, *args))
        return made

    def _translated(self, term: Term) -> tuple[z3.Ast, tuple[z3.Ast, ...]]:
        if (known := self._terms.get(term)) is None:
            facts: list[z3.Ast] = []
            value = self._translate(term, facts)
            known = self._terms[term] = value, tuple({f.value: f for f in facts}.values())
        return known

    def _as(self, sort: str, term: Term, facts: list[z3.Ast]) -> z3.Ast:
        value, needed = self._translated(term)
        facts += needed
        widen = term.sort == INT != sort and self.mode != "real"
        return self._make(z3.Z3_mk_int2real, value) if widen else value

    def _unknown(self, key: Any, sort: str, args: Sequence[z3.Ast] = ()) -> z3.Ast:
        if self.mode == "real":  # Z3 shares equal terms, so an address names a term
            key, args = (key, *(a.value for a in args)), ()
        if (label := (key, sort, len(args))) not in self._unknowns:
            sorts = [self._sorts[REAL]] * len(args) + [self._sorts[sort]]
            self._unknowns[label] = z3.Function(f"u{len(self._unknowns)}", *sorts)
        return self._make(z3.Z3_mk_app, self._unknowns[label].ast, *_array(args))

    def _translate(self, term: Term, facts: list[z3.Ast]) -> z3.Ast:
        op, sort = term.op, term.sort
        if op == "number":
            return self._make(z3.Z3_mk_numeral, str(term.data), self._sorts[sort].ast)
        if (not term.args and sort != BOOL) or any(a.op == "lambda" for a in term.args):
            return self._unknown(term, sort)
        varying = [a for a in term.args if a.op != "number"]
        opaque = op == "mul" and self.mode == "linear" and len(varying) > 1
        if opaque and len(varying) < len(term.args):
            numbers = (a for a in term.args if a.op == "number")
            return self._as(sort, make("mul", *numbers, make("mul", *varying)), facts)
        if op in _FIXED or (op in _VARIADIC and not opaque):
            common = REAL if REAL in (sort, *(a.sort for a in term.args)) else INT
            args = [self._as(common, a, facts) for a in term.args]
            if op in _FIXED:
                return self._make(_FIXED[op], *args)
            return self._make(_VARIADIC[op], *_array(args))
        if op == "pow" and self.mode != "linear" and term.args[1].op == "number":
            top, bottom = term.args[1].data.as_integer_ratio()
            if 0 < abs(top) <= MAX_DEGREE >= bottom:
                return self._power(term, top, bottom, facts)
        args = [self._as(REAL, a, facts) for a in term.args]
        value = self._unknown((op, term.data), sort, args)
        if op == "floor":
            x = term.args[0]
            fact = make("and", make("le", term, x), make("lt", x, make("add", term, number(1))))
            self._define(term, value, fact, facts)
        return value

    def _power(self, term: Term, top: int, bottom: int, facts: list[z3.Ast]) -> z3.Ast:
        base, zero = term.args[0], number(0)
        if (top, bottom) == (-1, 1):
            outside, law = make("eq", base, zero), make("eq", make("mul", term, base), number(1))
        elif top == 1 < bottom:
            outside, raised = make("lt", base, zero), make("mul", *[term] * bottom)
            law = make("and", make("le", zero, term), make("eq", raised, base))
        else:
            base = make("pow", base, number(Fraction(1, bottom))) if bottom > 1 else base
            base = make("pow", base, number(-1)) if top < 0 else base
            return self._as(term.sort, make("mul", *[base] * abs(top)), facts)
        cases = make("implies", outside, make("eq", term, zero)), make("or", outside, law)
        self._define(term, value := self._unknown(term, REAL), make("and", *cases), facts)
        return value

    def _define(self, term: Term, value: z3.Ast, fact: Term, facts: list[z3.Ast]) -> None:
        """Add a fact that mentions the very term that is being translated."""
        known = len(self._terms)
        self._terms[term] = value, ()
        facts.append(self._as(BOOL, fact, facts))
        while len(self._terms) > known:  # these were translated without the fact
            self._terms.popitem()


def _array(items: Sequence[z3.Ast]) -> tuple[int, Any]:
    return len(items), (z3.Ast * len(items))(*items)


@cache
def _kept(mode: str) -> _Solver:
    return _Solver(mode, _TRIAL_MS)


def _trial(formulas: tuple[Term, ...], mode: str, effort: int) -> bool | None:
    if _kept(mode).size > _MAX_KEPT:
        _kept.cache_clear()
    try:
        return _kept(mode).satisfiable(formulas, effort)
    except BaseException:
        _kept.cache_clear()  # it may still hold the question, or half of a translation
        raise


@lru_cache(maxsize=1 << 15)
def _satisfiable(formulas: tuple[Term, ...], mode: str, effort: int) -> bool | None:
    """A kept solver is many times faster, but its work depends on what it was asked before.

    So it gets only a short trial, and what that leaves open goes to a new solver. In the mixed
    mode, where a quick proof can be luck, so does all that it does not refute.
    """
    answer = _trial(formulas, mode, min(effort // 8 + 1, _TRIAL_STEPS))
    if answer or (answer is False and mode != "mixed"):
        return answer
    milliseconds = BACKSTOP_MS * max(effort // _BACKSTOP_STEPS, 1)
    deadline = monotonic() + milliseconds / 1000  # Z3 gives one reason for both of its limits
    answer = _Solver(mode, milliseconds).satisfiable(formulas, effort)
    if answer is None and monotonic() >= deadline:
        raise TimedOut(f"Z3 gave no answer in {milliseconds / 1000:g} s")
    return answer


def require(
    goal: Term, premises: Sequence[Term], mode: str, effort: int, foreseen: bool = False
) -> None:
    """Refuse a goal that does not follow.

    It is `foreseen` if a new solver has proved it before. Then the kept one's proof is no luck.
    """
    if mode not in MODES or effort < 1:
        raise Refused("there is no such mode or effort")
    formulas = (*premises, make("not", goal))
    if foreseen and _trial(formulas, mode, effort) is False:
        return
    answer = _satisfiable(formulas, mode, effort)
    if answer is None:
        raise OutOfEffort("Z3 ran out of steps")
    if answer:
        raise Refused("it does not follow by arithmetic")
