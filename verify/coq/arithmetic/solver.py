"""The questions that the search puts to Z3. Coq trusts none of the answers."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, TypeVar

import z3

from theory.core.terms import CONNECTIVES, RELATIONS, Term
from verify.coq.arithmetic.polynomials import Monomial, Polynomial, Reading, Sign

T = TypeVar("T")
Claim = TypeVar("Claim", Term, Sign)
# A monomial is an unknown real number, an unknown of its own sort, or a product of real numbers.
LINEAR, WHOLE, NONLINEAR = "linear", "whole", "nonlinear"
_EFFORT = {LINEAR: 20_000_000, WHOLE: 2_000_000, NONLINEAR: 400_000}
BACKSTOP_MS = 2_000  # effort is counted in steps, but one nonlinear step can take very long


class NoCertificate(Exception):
    """The search gives up."""


def minimal(items: Sequence[T], suffice: Callable[[list[T]], bool]) -> list[T]:
    """Items that still suffice, the early ones if possible. This is Junker's QuickXplain."""

    def needed(kept: list[T], rest: list[T], grown: bool) -> list[T]:
        if grown and suffice(kept):
            return []
        if len(rest) < 2:
            return rest
        early, late = rest[: len(rest) // 2], rest[len(rest) // 2 :]
        late = needed(kept + early, late, True)
        return needed(kept + late, early, bool(late)) + late

    return needed([], list(items), False)


class Context:
    """A Z3 context with a solver for each theory. Making one costs as much as ten questions."""

    def __init__(self) -> None:
        self.z3 = z3.Context()
        self.solver = cache(self._solver)
        self.number = cache(lambda value: z3.RealVal(str(value), self.z3))
        self.unknown = cache(self._unknown)
        self.summand = cache(self._summand)

    def _solver(self, theory: str) -> z3.Solver:
        if theory == NONLINEAR:
            solver = z3.Tactic("qfnra-nlsat", self.z3).solver()
            solver.set(timeout=BACKSTOP_MS)
        else:
            solver = z3.SimpleSolver(self.z3)
        solver.set(ctrl_c=False, rlimit=_EFFORT[theory])
        return solver

    def _unknown(self, name: str, whole: bool) -> z3.ArithRef:
        return z3.ToReal(z3.Int(name, self.z3)) if whole else z3.Real(name, self.z3)

    def _summand(self, m: Monomial, c: Fraction, theory: str) -> z3.ArithRef:
        names = m if theory == NONLINEAR or not m else [m]
        factors = [self.number(c), *(self.unknown(f"x{x}", theory == WHOLE) for x in names)]
        return z3.ArithRef(z3.Z3_mk_mul(self.z3.ref(), *_array(factors)), self.z3)


class Solver:
    """Formulas and signs of one step, in one theory."""

    def __init__(self, context: Context, reading: Reading, theory: str) -> None:
        self.context, self.reading, self.theory = context, reading, theory
        self._z3 = context.z3.ref()
        self._translated: dict[Term | Sign | Polynomial, Any] = {}
        self._model: z3.ModelRef | None = None

    def _translate(self, claim: Term | Sign | Polynomial) -> Any:
        if (known := self._translated.get(claim)) is None:
            known = self._translated[claim] = self._translation(claim)
        return known

    def _translation(self, claim: Term | Sign | Polynomial) -> Any:
        # Z3's Python operators check and coerce their arguments, which takes longer than solving.
        context = self.context
        if isinstance(claim, Polynomial):
            terms = claim.terms or (((), Fraction(0)),)
            summands = [context.summand(m, c, self._theory_of(m)) for m, c in terms]
            return z3.ArithRef(z3.Z3_mk_add(self._z3, *_array(summands)), context.z3)
        if isinstance(claim, Sign) and claim.op == "ne":
            return z3.Not(self._translate(claim.opposite()))
        if isinstance(claim, Sign):
            args = [self._translate(Polynomial()), self._translate(claim.p)]
        elif claim.op in RELATIONS:
            return self._translate(self.reading.sign(claim))
        elif claim.op in CONNECTIVES:
            args = [self._translate(a) for a in claim.args]
        else:
            return z3.Bool(f"p{len(self._translated)}", context.z3)
        given = _array(args) if claim.op in ("and", "or") else [a.ast for a in args]
        return z3.BoolRef(getattr(z3, f"Z3_mk_{claim.op}")(self._z3, *given), context.z3)

    def _theory_of(self, m: Monomial) -> str:
        return LINEAR if self.theory == WHOLE and not self.reading.is_whole(m) else self.theory

    def satisfiable(self, claims: Sequence[Term | Sign], model: bool = False) -> bool | None:
        """None if the effort does not suffice. If asked, keep a model for `value` and `holds`."""
        solver = self.context.solver(self.theory)
        translated = [self._translate(claim) for claim in claims]
        with solver:
            for claim in translated:
                z3.Z3_solver_assert(self._z3, solver.solver, claim.ast)
            answer = z3.Z3_solver_check(self._z3, solver.solver)
            if model and answer == z3.Z3_L_TRUE:
                self._model = solver.model()
        return None if answer == z3.Z3_L_UNDEF else answer == z3.Z3_L_TRUE

    def refutes(self, claims: Sequence[Term | Sign]) -> bool:
        return self.satisfiable(claims) is False

    def core(self, claims: Sequence[Claim]) -> list[Claim] | None:
        """Claims that contradict each other, of which none can be spared."""
        solver = self.context.solver(self.theory)
        by_address = {self._translate(claim).ast.value: claim for claim in claims}

        def needed(addresses: list[int]) -> list[int] | None:
            assumed = _array([self._translate(by_address[a]) for a in addresses])
            if z3.Z3_solver_check_assumptions(self._z3, solver.solver, *assumed) != z3.Z3_L_FALSE:
                return None
            used = solver.unsat_core()
            found = {z3.Z3_ast_vector_get(self._z3, used.vector, i).value for i in range(len(used))}
            return [a for a in addresses if a in found]

        with solver:
            if not (core := needed(list(by_address))):
                return None
            for address in core:
                if address in core:
                    core = needed([a for a in core if a != address]) or core
        return [by_address[address] for address in core]

    def _evaluate(self, claim: Term | Polynomial) -> Any:
        assert self._model is not None
        return self._model.eval(self._translate(claim), model_completion=True)

    def holds(self, formula: Term) -> bool:
        return bool(z3.is_true(self._evaluate(formula)))

    def value(self, p: Polynomial) -> Fraction:
        """An irrational value is rounded, so that equal ones stay equal."""
        value = self._evaluate(p)
        if isinstance(value, z3.AlgebraicNumRef):
            return round(Fraction(value.approx(40).as_string()), 20)
        return Fraction(value.as_string())


def _array(items: Sequence[z3.ExprRef]) -> tuple[int, Any]:
    return len(items), (z3.Ast * len(items))(*(item.ast for item in items))
