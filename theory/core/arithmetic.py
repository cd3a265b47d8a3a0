"""Propositional logic and polynomial arithmetic, decided by Z3.

Z3 sees no quantifier and no analysis. Whatever it is not told about becomes an unknown constant
or function, which can only make a formula harder to prove.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import z3

from theory.core.terms import BOOL, INT, REAL, Term, make, number

# "linear" forgets what a product is; "real" forgets integers and functions; "mixed" keeps all.
MODES = ("linear", "real", "mixed")
MAX_DEGREE = 64
_BACKSTOP_MS = 20_000  # effort is counted in steps, so that a verdict does not depend on the clock
_NATIVE = {"add": "+", "eq": "=", "lt": "<", "le": "<=", "not": "not", "implies": "=>", "if": "ite"}
_SORTS = {BOOL: "Bool", INT: "Int", REAL: "Real"}


class _Script:
    def __init__(self, mode: str) -> None:
        self.mode, self.lines = mode, list[str]()
        self._names: dict[Any, str] = {}

    def __call__(self, term: Term) -> str:
        if term not in self._names:
            text = self._translate(term)
            if term.args:  # name it, so that shared subterms are written once
                name, sort = f"t{len(self.lines)}", "Bool" if term.sort == BOOL else "Real"
                self.lines.append(f"(define-fun {name} () {sort} {text})")
                text = name
            self._names[term] = text
        return self._names[term]

    def _unknown(self, key: Any, sort: str, args: Sequence[str] = ()) -> str:
        if self.mode == "real":
            key, sort, args = (key, *args), REAL if sort == INT else sort, ()
        if (label := ("unknown", key, sort, len(args))) not in self._names:
            self._names[label] = name = f"u{len(self.lines)}"
            self.lines.append(f"(declare-fun {name} ({'Real ' * len(args)}) {_SORTS[sort]})")
        text = f"({self._names[label]} {' '.join(args)})" if args else self._names[label]
        return f"(to_real {text})" if sort == INT else text

    def _translate(self, term: Term) -> str:
        op, sort = term.op, term.sort
        if op == "number":
            size = f"(/ {abs(term.data.numerator)}.0 {term.data.denominator}.0)"
            return f"(- {size})" if term.data < 0 else size
        if (not term.args and sort != BOOL) or any(a.op == "lambda" for a in term.args):
            return self._unknown(term, sort)
        args = [self(a) for a in term.args]
        if op in ("and", "or"):
            return f"({op} {'true' if op == 'and' else 'false'} {' '.join(args)})"
        if op in _NATIVE:
            return f"({_NATIVE[op]} {' '.join(args)})"
        if op == "abs":
            return f"(ite (< {args[0]} 0.0) (- {args[0]}) {args[0]})"
        if op == "mul":
            varying = [text for a, text in zip(term.args, args, strict=True) if a.op != "number"]
            if self.mode == "linear" and len(varying) > 1:
                whole = all(a.sort == INT for a in term.args if a.op != "number")
                args = [self(a) for a in term.args if a.op == "number"]
                args.append(self._unknown("mul", INT if whole else REAL, varying))
            return f"(* 1.0 {' '.join(args)})"
        if op == "pow" and self.mode != "linear" and term.args[1].op == "number":
            exponent = term.args[1].data
            if max(abs(exponent.numerator), exponent.denominator) <= MAX_DEGREE:
                return self._power(term, args[0])
        value = self._unknown((op, term.data), sort, args)
        if op == "floor":
            self.lines.append(
                f"(assert (and (<= {value} {args[0]}) (< {args[0]} (+ {value} 1.0))))"
            )
        return value

    def _power(self, term: Term, base: str) -> str:
        top, bottom = term.args[1].data.as_integer_ratio()
        if top == -1 and bottom == 1:
            value = self._unknown(term, REAL)
            fact = f"(ite (= {base} 0.0) (= {value} 0.0) (= (* {value} {base}) 1.0))"
        elif top == 1 and bottom > 1:
            value = self._unknown(term, REAL)
            raised = f"(= (*{f' {value}' * bottom}) {base})"
            fact = f"(ite (< {base} 0.0) (= {value} 0.0) (and (<= 0.0 {value}) {raised}))"
        else:
            factor = term.args[0]
            if bottom > 1:
                factor = make("pow", factor, number(term.args[1].data / top))
            if top < 0:
                factor = make("pow", factor, number(-1))
            return f"(* 1.0 {' '.join([self(factor)] * abs(top))})"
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
