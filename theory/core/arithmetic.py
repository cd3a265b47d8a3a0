"""Propositional logic and polynomial arithmetic, decided by Z3.

Z3 sees no quantifier and no analysis. Whatever it is not told about becomes an unknown constant
or function, which can only make a formula harder to prove.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import z3

from theory.core.terms import BOOL, INT, REAL, Term, make, number

# "linear" forgets what a product is; "real" forgets integers and functions; "mixed" keeps all.
MODES = ("linear", "real", "mixed")
MAX_DEGREE = 64
_BACKSTOP_MS = 20_000  # effort is counted in steps, so that a verdict does not depend on the clock
_NATIVE = {
    "add": "+",
    "mul": "*",
    "abs": "abs",
    "eq": "=",
    "lt": "<",
    "le": "<=",
    "and": "and true",
    "or": "or false",
    "not": "not",
    "implies": "=>",
    "if": "ite",
}


class _Script:
    """SMT-LIB text."""

    def __init__(self, mode: str) -> None:
        self.mode, self.lines = mode, list[str]()
        self._names: dict[Any, str] = {}
        self._sorts = {BOOL: "Bool", INT: "Real" if mode == "real" else "Int", REAL: "Real"}

    def __call__(self, term: Term) -> str:
        if term not in self._names:
            text = self._translate(term)
            if term.args:  # name it, so that shared subterms are written once
                name = f"t{len(self.lines)}"
                self.lines.append(f"(define-fun {name} () {self._sorts[term.sort]} {text})")
                text = name
            self._names[term] = text
        return self._names[term]

    def _as(self, sort: str, term: Term) -> str:
        widen = self._sorts[term.sort] == "Int" and sort != INT
        return f"(to_real {self(term)})" if widen else self(term)

    def _unknown(self, key: Any, sort: str, args: Sequence[str] = ()) -> str:
        if self.mode == "real":
            key, args = (key, *args), ()
        if (label := ("unknown", key, sort, len(args))) not in self._names:
            self._names[label] = name = f"u{len(self.lines)}"
            self.lines.append(f"(declare-fun {name} ({'Real ' * len(args)}) {self._sorts[sort]})")
        return f"({self._names[label]} {' '.join(args)})" if args else self._names[label]

    def _translate(self, term: Term) -> str:
        op, sort = term.op, term.sort
        if op == "number":
            top, bottom = abs(term.data).as_integer_ratio()
            size = str(top) if self._sorts[sort] == "Int" else f"(/ {top}.0 {bottom}.0)"
            return f"(- {size})" if term.data < 0 else size
        if (not term.args and sort != BOOL) or any(a.op == "lambda" for a in term.args):
            return self._unknown(term, sort)
        common = REAL if REAL in (sort, *(a.sort for a in term.args)) else INT
        varying = [a for a in term.args if a.op != "number"]
        if op == "mul" and self.mode == "linear" and 1 < len(varying) < len(term.args):
            numbers = (a for a in term.args if a.op == "number")
            return self(make("mul", *numbers, make("mul", *varying)))
        if op in _NATIVE and not (op == "mul" and self.mode == "linear" and len(varying) > 1):
            return f"({_NATIVE[op]} {' '.join(self._as(common, a) for a in term.args)})"
        if op == "pow" and self.mode != "linear" and term.args[1].op == "number":
            top, bottom = term.args[1].data.as_integer_ratio()
            if 0 < abs(top) <= MAX_DEGREE >= bottom:
                return self._power(term, top, bottom)
        args = [self._as(REAL, a) for a in term.args]
        value = self._unknown((op, term.data), sort, args)
        if op == "floor":
            low = value if self.mode == "real" else f"(to_real {value})"
            self.lines.append(f"(assert (and (<= {low} {args[0]}) (< {args[0]} (+ {low} 1.0))))")
        return value

    def _power(self, term: Term, top: int, bottom: int) -> str:
        base = self._as(REAL, term.args[0])
        if (top, bottom) == (-1, 1):
            value = self._unknown(term, REAL)
            fact = f"(ite (= {base} 0.0) (= {value} 0.0) (= (* {value} {base}) 1.0))"
        elif top == 1 < bottom:
            value = self._unknown(term, REAL)
            raised = f"(= (*{f' {value}' * bottom}) {base})"
            fact = f"(ite (< {base} 0.0) (= {value} 0.0) (and (<= 0.0 {value}) {raised}))"
        else:
            factor = term.args[0]
            factor = make("pow", factor, number(Fraction(1, bottom))) if bottom > 1 else factor
            factor = make("pow", factor, number(-1)) if top < 0 else factor
            return self(make("mul", *[factor] * abs(top)))
        self.lines.append(f"(assert {fact})")
        return value


def follows(goal: Term, premises: Sequence[Term], mode: str, effort: int) -> bool:
    script = _Script(mode)
    claims = [f"(assert {script(formula)})" for formula in (*premises, make("not", goal))]
    return _unsatisfiable("\n".join(script.lines + claims), mode, effort)


@lru_cache(maxsize=1 << 14)
def _unsatisfiable(script: str, mode: str, effort: int) -> bool:
    context = z3.Context()  # a fresh one, so that earlier questions cannot sway this one
    nonlinear = mode == "real"
    solver = z3.Tactic("qfnra-nlsat", context).solver() if nonlinear else z3.SimpleSolver(context)
    solver.set(rlimit=effort, timeout=_BACKSTOP_MS)
    solver.from_string(script)
    return bool(solver.check() == z3.unsat)
