"""Identities modulo equations: find the rewrites and the multipliers, and let the core check."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import Any

import sympy as sp

from theory.core import normal_form as nf
from theory.core import rules
from theory.core.language import quote
from theory.core.rules import Theorem
from theory.core.terms import (
    INT,
    REAL,
    ZERO,
    Refused,
    Term,
    implies,
    make,
    minus,
    number,
    rebuild,
    variable,
)
from theory.tactics import logic
from theory.tactics.expansion import fingerprint, normal, real_part
from theory.tactics.routes import first_success
from theory.tactics.syntax import is_algebraic, sort_key, subterms, surface, unquote

SideProver = Callable[[Term], Theorem | None]
Row = tuple[nf.Polynomial, dict[int, nf.Polynomial]]  # a zero, as a combination of the equations
MAX_TERMS = 2000
_INVERSE = number(-1)
_PIVOTS = ("sum", "integral", "derivative", "limit", "tail_limit", "apply", "variable")


@lru_cache(maxsize=1 << 15)
def conditional_identity(left: Term, right: Term, withheld: frozenset[Term]) -> Theorem | None:
    with suppress(Refused):
        return rules.identity(left, right, withheld)
    return None


def withheld_for(terms: Sequence[Term], side: SideProver) -> frozenset[Term]:
    """The conditions of these terms' normal forms that cannot be proved."""
    withheld: frozenset[Term] = frozenset()
    while failed := [c for t in terms for c in normal(t, withheld)[1] if side(c) is None]:
        withheld = withheld.union(failed)
    return withheld


def identity(left: Term, right: Term, side: SideProver) -> Theorem | None:
    theorem = conditional_identity(left, right, frozenset())
    if theorem and (withheld := withheld_for([left, right], side)):
        theorem = conditional_identity(left, right, withheld)
    if theorem is None:
        return None
    conditions = [side(c) for c in theorem.conclusion.args[0].args]
    return rules.detach(theorem, rules.conjoin(*filter(None, conditions)))


def equate(
    goal: Term, equations: Sequence[Theorem], side: SideProver, facts: Sequence[Theorem] = ()
) -> Theorem | None:
    """Prove an equation as an identity, after rewriting or by adding multiples of `equations`.

    `facts` are those that `side` knows.
    """
    gap = minus(*goal.args)

    def combined(backwards: bool | None) -> Theorem | None:
        term, steps = (gap, []) if backwards is None else rewrite(gap, equations, side, backwards)
        zero = _combine(term, equations, side) if steps or backwards is None else None
        return _closed(goal, steps, *zero) if zero else None

    ways = [partial(identity, goal.args[0], goal.args[1], side)]
    ways += [partial(combined, backwards) for backwards in (None, False, True) if equations]
    ways.append(partial(_after_cancelling, goal, equations, side))
    return first_success("equate", goal, [*equations, *facts], ways)


def _after_cancelling(goal: Term, equations: Sequence[Theorem], side: SideProver) -> Theorem | None:
    """The normal form clears no denominator inside a function, as in sin(π(L + 1)/(L + 1))."""
    inside = (arg for t in surface(goal) if not is_algebraic(t) for arg in t.args)
    proposed = ((arg, _cancelled(arg)) for arg in dict.fromkeys(inside) if arg.op in ("add", "mul"))
    laws = [law for old, new in proposed if new and (law := identity(old, new, side))]
    term, steps = rewrite(minus(*goal.args), laws, side)
    zero = _combine(term, equations, side) if steps else None
    return _closed(goal, steps, *zero) if zero else None


def _closed(goal: Term, steps: list[Theorem], last: Theorem, *zeros: Theorem) -> Theorem:
    """The goal's gap is rewritten step by step, and at `last` is a sum of zeros."""
    law, variables = _closing_law(len(steps), len(zeros))
    terms = [*goal.args, *(step.conclusion.args[1] for step in steps)]
    terms += [zero.conclusion.args[0] for zero in zeros]
    instance = rules.instantiate(law, dict(zip(variables, terms, strict=True)))
    return rules.detach(instance, rules.conjoin(*steps, last, *zeros))


@cache
def _closing_law(steps: int, zeros: int) -> tuple[Theorem, list[Term]]:
    """Z3 is asked once for each length, and never sees the long terms."""
    a, b, *rest = variables = [variable(f"x{i}", REAL) for i in range(2 + steps + zeros)]
    chain = [minus(a, b), *rest[:steps], make("add", *rest[steps:]) if zeros else ZERO]
    pairs = [*pairwise(chain), *((zero, ZERO) for zero in rest[steps:])]
    return logic.infer(implies([make("eq", *p) for p in pairs], make("eq", a, b))), variables


@lru_cache(maxsize=1 << 12)
def _cancelled(term: Term) -> Term | None:
    def denominators(t: Term) -> int:
        return sum(
            u.op == "pow" and u.args[0].op == "add" and u.args[1] == _INVERSE for u in surface(t)
        )

    if count := denominators(term):
        with suppress(Refused):
            tidy = quote(sp.factor_terms(unquote(term, evaluate=True)))
            return tidy if denominators(tidy) < count else None
    return None


def rewrite(
    term: Term, equations: Sequence[Theorem], side: SideProver, backwards: bool = False
) -> tuple[Term, list[Theorem]]:
    """Replace left sides by right sides, in order, wherever their normal forms occur."""
    steps = []
    for equation in equations:
        old, new = equation.conclusion.args[:: -1 if backwards else 1]
        if old.op == "number":
            continue
        for found in subterms(term):
            if found.sort not in (INT, REAL) or fingerprint(found) != fingerprint(old):
                continue
            same = identity(found, old, side)
            hole = variable(object(), INT if found.sort == new.sort == INT else REAL)
            with suppress(Refused):  # an integer's place may not take the new term
                context = replaced(term, found, hole)
                if same and hole in context.free:
                    local = logic.infer(make("eq", found, new), same, equation)
                    steps.append(logic.congruence(local, hole, context))
                    term = steps[-1].conclusion.args[1]
    return term, steps


def replaced(term: Term, old: Term, new: Term) -> Term:
    if term == old:
        return new
    if not term.args or not old.free <= term.free:
        return term
    return rebuild(term, tuple(replaced(a, old, new) for a in term.args))


def _combine(gap: Term, equations: Sequence[Theorem], side: SideProver) -> list[Theorem] | None:
    """Theorems from which gap = 0 follows linearly."""
    if direct := identity(gap, ZERO, side):
        return [direct]
    zeros = [minus(*equation.conclusion.args) for equation in equations]
    withheld = withheld_for([gap, *zeros], side)
    rows: list[Row] = [
        (normal(zero, withheld)[0], {i: {nf.UNIT: 1}}) for i, zero in enumerate(zeros)
    ]

    def combination(search: Callable[..., dict[int, nf.Polynomial] | None]) -> list[Theorem] | None:
        with suppress(Refused):
            if multipliers := search((normal(gap, withheld)[0], {}), rows):
                # Both sides are real, so the imaginary parts of the multipliers cancel.
                scaled = [
                    _scaled(equations[i], real_part(nf.scale(c, -1)))
                    for i, c in multipliers.items()
                ]
                total = make("add", *(theorem.conclusion.args[0] for theorem in scaled))
                if check := identity(gap, total, side):
                    return [check, *scaled]
        return None

    ways = [partial(combination, search) for search in (_by_division, _by_elimination)]
    return first_success(f"combine {len(withheld)}", gap, equations, ways)


def _scaled(equation: Theorem, factor: Term) -> Theorem:
    return rules.detach(logic.scale(equation, factor), rules.conjoin())


def _subtract(target: Row, quotient: nf.Polynomial, row: Row) -> Row:
    if len(quotient) * len(row[0]) > MAX_TERMS:
        raise Refused("this search has run away")
    factor = nf.scale(quotient, -1)
    combination = dict(target[1])
    for i, c in row[1].items():
        combination[i] = nf.add(combination.get(i, {}), nf.multiply(factor, c))
    return nf.add(target[0], nf.multiply(factor, row[0])), combination


def _by_elimination(target: Row, rows: list[Row]) -> dict[int, nf.Polynomial] | None:
    """Solve each equation for an atom in which it is linear, and substitute in the rest."""
    while rows:
        row, *rows = rows
        if pivot := _pivot(row[0], [target, *rows]):
            target, *rows = (_eliminate(other, row, *pivot) for other in (target, *rows))
        if nf.is_zero(target[0]):
            return target[1]
        if found := _by_division(target, rows):
            return found
    return None


def _pivot(p: nf.Polynomial, others: list[Row]) -> tuple[Any, nf.Polynomial] | None:
    wanted = [{atom for monomial in other[0] for atom, _ in monomial} for other in others]
    choices, occurrences = [], Counter(atom for monomial in p for atom, _ in monomial)
    for monomial, c in p.items():
        for atom, exponent in monomial:
            alone = occurrences[atom] == 1
            if exponent == 1 and alone and atom[0] not in ("exp", "cis", "power", "base", "pi"):
                rank = _PIVOTS.index(atom[0]) if atom[0] in _PIVOTS else len(_PIVOTS) - 1.5
                needed = any(atom in atoms for atoms in wanted)
                order = not needed, rank, atom not in wanted[0], len(monomial), _order(atom)
                choices.append((order, atom, {monomial: c}))
    return min(choices, key=lambda choice: choice[0])[1:] if choices else None


@lru_cache(maxsize=1 << 14)
def _order(atom: Any) -> str:
    return sort_key(real_part({frozenset({(atom, 1)}): 1}))


def _eliminate(target: Row, row: Row, atom: Any, lead: nf.Polynomial) -> Row:
    for _ in range(12):
        part = {m: c for m, c in target[0].items() if dict(m).get(atom, 0) >= 1}
        if not part:
            break
        target = _subtract(target, nf.multiply(part, nf.power(lead, -1)), row)
    return target


def _by_division(target: Row, rows: list[Row]) -> dict[int, nf.Polynomial] | None:
    """Long division of the target by a single equation."""
    for row in rows:
        atoms = sorted({a for p in (target[0], row[0]) for m in p for a, _ in m}, key=_order)
        degree = cache(partial(_degree, [a for a in atoms if a != nf.HALF_TURN]))
        rest, inverse = target, nf.power(_leading(row[0], degree), -1) if row[0] else {}
        for _ in range(min(len(target[0]) + 4, 120) if row[0] else 0):
            if not rest[0] or len(rest[0]) > 3 * len(target[0]) + len(row[0]):
                break
            rest = _subtract(rest, nf.multiply(_leading(rest[0], degree), inverse), row)
        if not rest[0]:
            return rest[1]
    return None


def _degree(atoms: list[Any], monomial: nf.Monomial) -> list[Any]:
    exponents = dict(monomial)
    return [exponents.get(atom, 0) for atom in atoms]


def _leading(p: nf.Polynomial, degree: Callable[[nf.Monomial], list[Any]]) -> nf.Polynomial:
    top = max(p, key=degree)
    return {top: p[top]}
