"""Integers: induction, and taking a few values one at a time."""

from contextlib import suppress
from fractions import Fraction
from math import lcm

import sympy as sp
from flint import fmpq

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import INT, ONE, Term, bind, call, literal, make, minus, number
from theory.notation import Expr
from theory.tactics import algebra, inequalities
from theory.tactics.logic import Unproved, infer
from theory.tactics.prover import UNROLLING
from theory.tactics.search.building import (
    add,
    analytic_parts,
    eq,
    factored,
    is_elementary,
    le,
    lt,
    mul,
    ordered,
    replace,
    rewritten,
    to_sympy,
)
from theory.tactics.search.equations import noted, rewrite, right, transport
from theory.tactics.search.scope import Scope
from theory.tactics.search.sums import last_terms
from theory.tactics.syntax import is_algebraic, surface

MAX_CASES, MAX_LATE_START, MAX_MODULUS, MAX_PERIOD = 64, 4, 30, 12


def at_value(scope: Scope, goal: Term, equation: Theorem, depth: int) -> Theorem:
    """Prove the goal by putting in the value that a variable is known to have."""
    plain, link = transport(goal, [equation])
    return infer(goal, scope.prove(plain, depth), link)


def by_enumeration(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    for n in ordered(goal.free):
        low, high = scope.least(n), scope.least(n, -1)
        if low is not None and high is not None and high - low < MAX_CASES:
            facts = scope.need(le(number(low), n)), scope.need(le(n, number(high)))
            return noted(
                _one_by_one(scope.knowing(*facts), goal, n, range(low, high + 1), depth),
                f"each value of {n.hint}",
            )
    return None


def _one_by_one(scope: Scope, goal: Term, n: Term, values: range, depth: int) -> Theorem:
    return _each(scope, goal, [eq(n, number(k)) for k in values], depth)


def by_induction(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    hard = {x for t in surface(goal) if t.args and not is_algebraic(t) for x in t.free}
    # The step cannot relate a series to the next one.
    for n in () if any(t.op == "tail_limit" for t in surface(goal)) else ordered(hard):
        if (least := scope.least(n)) is None:
            continue
        for start in range(least, least + MAX_LATE_START):
            with suppress(Unproved):
                later = _from(scope, goal, n, start, depth)
                early = make("and", le(number(least), n), lt(n, number(start)))
                first = _one_by_one(scope.assuming(early), goal, n, range(least, start), depth - 1)
                facts = later, rules.discharge(early, first), scope.need(le(number(least), n))
                return noted(infer(goal, *facts), f"induction on {n.hint}")
    return None


def _from(scope: Scope, goal: Term, n: Term, start: int, depth: int) -> Theorem:
    """start ≤ n implies the goal."""
    claim = bind(n, goal)
    principle = rules.induction(claim, number(start))
    if not scope.plausible(first := call(claim, number(start))):
        raise Unproved(first)
    opened, k, body = scope.opening(principle.conclusion.args[0].args[1].args[0])
    inner = opened.assuming(body.args[0])
    step = _step(inner, call(claim, k), body.args[1], depth - 1)
    step = rules.generalise(k, rules.discharge(body.args[0], noted(step, "the induction step")))
    base = scope.prove(first, depth - 1)  # last, as a late one can be very dear
    return rules.specialise(rules.detach(principle, rules.conjoin(base, step)), n)


def _step(scope: Scope, before: Term, after: Term, depth: int) -> Theorem:
    """Each longer sum is the shorter one and its last terms. Then compare the two claims."""
    shorter = [t for t in analytic_parts(before) if t.op in UNROLLING]
    longer = [t for t in analytic_parts(after) if t.op in UNROLLING]
    peeled = [_peeled(scope, new, old) for new, old in zip(longer, shorter, strict=False)]
    plain, link = transport(after, peeled)
    hypothesis = rules.conjuncts(rules.assume(scope.assumed[-1]))[1]
    if direct := inequalities.settle(plain, [hypothesis], scope.premises, scope.quick):
        return infer(after, direct, link)
    if before.op not in ("eq", "lt", "le"):
        raise Unproved(after)
    multiplies = before.op == "eq" and any(t.op == "product" for t in shorter)
    if multiplies and (found := algebra.equate(plain, [hypothesis], scope.attempt)):
        return infer(after, found, link)
    old, new = (minus(*formula.args[::-1]) for formula in (before, plain))
    for total in shorter:  # SymPy cancels two sums only if their indices have one name
        new = replace(new, total, total)
    bases = [t.args[0] for t in surface(before) if t.op == "pow" and t.args[1].free]
    bases += [call(t.args[0], t.args[2]) for t in longer if t.op == "product"]
    for factor in dict.fromkeys([ONE, *bases]):
        change = scope.tidy(minus(new, make("mul", factor, old)), _expanded)
        if analytic_parts(right(change)):
            continue
        wanted = eq(right(change), number(0)) if before.op == "eq" else le(number(0), right(change))
        with suppress(Unproved):
            facts = [scope.prove(wanted, depth), change, hypothesis]
            facts += [] if before.op == "eq" else [scope.need(make(before.op, number(0), factor))]
            return infer(after, infer(plain, *facts, mode="real"), link)
    raise Unproved(after)


def _expanded(expr: Expr) -> Expr:
    return expr.expand(power_exp=False, log=False)


def _peeled(scope: Scope, new: Term, old: Term) -> Theorem:
    extra = literal(rewritten(minus(new.args[2], end := old.args[2])))
    if new.args[:2] != old.args[:2] or extra is None or not 0 <= extra <= 4:
        return rewrite(new, [])
    ends = [add(end, number(k)) if k else end for k in reversed(range(extra))]
    return rewrite(new, last_terms(scope, new, ends))


def by_residues(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """For floor(p(n)/m), write n = m·q + r and take each remainder r."""
    for t in (t for t in surface(goal) if t.op == "floor"):
        modulus = to_sympy(rewritten(t.args[0], factored)).as_coeff_Mul()[0].q
        for n in ordered(t.free):
            quotient = make("floor", mul(number(Fraction(1, modulus)), n))
            if n.sort == INT and 1 < modulus <= MAX_MODULUS and quotient not in surface(goal):
                cases = [
                    eq(n, add(mul(number(modulus), quotient), number(r))) for r in range(modulus)
                ]
                with suppress(Unproved):
                    return noted(_each(scope, goal, cases, depth), f"each remainder of {n.hint}")
    return None


def _each(scope: Scope, goal: Term, equations: list[Term], depth: int) -> Theorem:
    return scope.by_cases(
        goal, equations, lambda inner, case: at_value(inner, goal, rules.assume(case), depth)
    )


def by_parity(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Write n = m·q + r, if an assumption gives r, or if the goal has a short period m in n."""
    for n in (n for n in ordered(goal.free) if n.sort == INT and not scope.recall(("parity", n))):
        floors = (t for fact in scope.premises for t in surface(fact.conclusion) if t.op == "floor")
        waves = (t for t in surface(goal) if t.op in ("sin", "cos") and t.free == {n})
        rates = [to_sympy(t.args[0]).diff(to_sympy(n)) for t in floors if t.free == {n}]
        rates += [to_sympy(t.args[0]).diff(to_sympy(n)) / (2 * sp.pi) for t in waves]
        signs = (t for t in surface(goal) if t.op == "pow" and literal(t.args[0]) == -1)
        rates += [sp.S.Half for t in signs if n in t.free and is_elementary(goal)]
        modulus = lcm(*(rate.q for rate in rates if rate.is_Rational))
        if not 1 < modulus <= MAX_PERIOD:
            continue
        q, quotient = scope.fresh("q", INT), make("floor", mul(number(Fraction(1, modulus)), n))
        inner = scope.having(q)
        inner.known["parity", n] = inner.known["parity", q] = True
        cases = []
        for r in range(modulus):
            case = eq(n, add(mul(number(modulus), q), number(r)))
            if not (proof := inner.quick(make("not", case))):
                there = inner.assuming(case)
                there.points = [
                    {**p, q: fmpq(int(p[n]) // modulus)}
                    for p in scope.points
                    if n in p and int(p[n]) % modulus == r
                ]
                proof = rules.discharge(case, at_value(there, goal, rules.assume(case), depth))
            cases.append(rules.specialise(rules.generalise(q, proof), quotient))
        return noted(infer(goal, *cases), f"each remainder of {n.hint} modulo {modulus}")
    return None
