"""Exact points worth trying: simple ones, roots of the statement's parts, Z3's, and random ones."""

import random
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

import sympy as sp
import z3
from flint import fmpq

from theory.check.translation import Problem
from theory.core.terms import INT, PI, RELATIONS, Term, minus, number, substitute, unbind
from theory.tactics import effort
from theory.tactics.logic import EFFORT
from theory.tactics.search import samples
from theory.tactics.search.building import add, as_term, is_elementary, mul, rewritten, to_sympy
from theory.tactics.search.roots import zeros
from theory.tactics.syntax import surface

Exact = dict[Term, Term]
_WHOLE = [1, 0, 2, -1, 3, 4, -2, 5, 6, -3, 7, 8, 9, 10, 12, -5, 16, 25, 40, 100]
_FRACTIONS = "1 0 2 -1 1/2 3 -2 -1/2 3/2 1/4 4 1/10 5 -3 3/4 10 -10 9/10 1/100 100 -100 1/1000"
_TURNS = "1 1/2 2 -1 -1/2 1/4 3/2 1/3 3 -2"


def simple(problem: Problem, count: int) -> Iterator[Exact]:
    """Small values first, and those that the assumptions name."""
    pools = [_pool(x, problem) for x in problem.variables]
    ranks = (
        r for total in range(sum(map(len, pools)) + 1) for r in _ranks([*map(len, pools)], total)
    )
    for rank in islice(ranks, count):
        yield {x: pool[i] for x, pool, i in zip(problem.variables, pools, rank, strict=True)}


def _ranks(sizes: list[int], total: int) -> Iterator[tuple[int, ...]]:
    if not sizes:
        yield from [()] if total == 0 else []
        return
    for first in range(max(0, total - sum(sizes[1:])), min(sizes[0], total + 1)):
        yield from ((first, *rest) for rest in _ranks(sizes[1:], total - first))


def _pool(x: Term, problem: Problem) -> list[Term]:
    relations = (
        t for h in problem.hypotheses for t in surface(h) if t.op in RELATIONS and x in t.args
    )
    ends = [side for r in relations for side in r.args if not side.free and is_elementary(side)]
    named = [rewritten(add(end, number(step))) for step in (0, 1, -1) for end in ends]
    if x.sort == INT:
        whole = [number(k) for k in _WHOLE]
        return list(dict.fromkeys([*whole[:4], *(t for t in named if t.sort == INT), *whole[4:]]))
    named += [rewritten(mul(number(Fraction(1, 2)), add(*ends[:2])))] if ends[1:] else []
    plain = [number(Fraction(word)) for word in _FRACTIONS.split()]
    waves = any(t.op in ("sin", "cos") for t in _everywhere(problem.claim))
    turns = [rewritten(mul(number(Fraction(word)), PI)) for word in _TURNS.split()] if waves else []
    return list(
        dict.fromkeys(
            [*plain[:4], *named, *plain[4:6], *turns[:3], *plain[6:12], *turns[3:], *plain[12:]]
        )
    )


def _everywhere(term: Term) -> Iterator[Term]:
    """Subterms, those under binders included."""
    for t in surface(term):
        yield t
        if t.args and t.args[0].op == "lambda":
            for inner in (unbind(t.args[0])[1], *t.args[1:]):
                yield from _everywhere(inner)


def special(problem: Problem, formulas: Sequence[Term], bases: Sequence[Exact]) -> Iterator[Exact]:
    """Move one variable to where some part of a formula is 0 or level, or to just beside it."""
    gaps: dict[Any, None] = {}
    for t in (t for formula in formulas for t in _everywhere(formula)):
        if t.op in RELATIONS and is_elementary(t):
            gap = to_sympy(minus(*t.args))
            gaps.update(dict.fromkeys([gap, *(gap.diff(to_sympy(x)) for x in problem.variables)]))
        elif t.op in ("pow", "log", "abs", "sin", "exp") and is_elementary(t):
            gaps.update(
                dict.fromkeys(
                    [inner := to_sympy(t.args[0]), *([sp.sin(inner)] if t.op == "sin" else [])]
                )
            )
    for gap in sorted(gaps, key=sp.count_ops):
        for x in (x for x in problem.variables if gap.has(to_sympy(x))):
            roots = [r for r in zeros(gap, to_sympy(x))[:6] if r.free <= set(problem.variables)]
            for base in bases:
                for root in roots:
                    yield from (
                        {**base, x: v} for v in _beside(rewritten(substitute(root, base)), x)
                    )


def _beside(root: Term, x: Term) -> list[Term]:
    size = samples.estimate(root, {})
    if size is None or abs(size) > 1e300:
        return []
    if x.sort == INT:
        return [number(round(size) + step) for step in (0, 1, -1)]
    steps = (number(Fraction(sign, 10**k)) for k in (1, 6, 60) for sign in (1, -1))
    return [root, *(rewritten(add(root, step)) for step in steps)]


def solved(problem: Problem, formulas: Iterable[Term]) -> Iterator[Exact]:
    """Z3's model of the formulas, in which what is not algebraic is any number."""
    context = z3.Context()
    solver, unknowns = z3.Solver(ctx=context), dict[Term, Any]()
    solver.set(rlimit=effort.current().limit(EFFORT), ctrl_c=False)

    def unknown(term: Term) -> Any:
        make_one = z3.Bool if term.sort == "b" else z3.Int if term.sort == INT else z3.Real
        value = unknowns.setdefault(term, make_one(f"u{len(unknowns)}", context))
        return z3.ToReal(value) if term.sort == INT else value

    def read(term: Term) -> Any:
        op = term.op
        if op == "number":
            return z3.RealVal(str(term.data), context)
        if op in _OPERATIONS and term.args:
            return _OPERATIONS[op](*map(read, term.args))
        value = unknown(term)
        if op == "pi":
            solver.add(value * 10**9 > 3141592653, value * 10**9 < 3141592654)
        elif op == "floor":
            solver.add(value <= read(term.args[0]), read(term.args[0]) < value + 1)
        elif op == "pow" and term.args[1].op == "number":
            base, (top, bottom) = read(term.args[0]), term.args[1].data.as_integer_ratio()
            if 0 < abs(top) <= 24 >= bottom:
                raised, root = z3.Product([base] * abs(top)), z3.Product([value] * bottom)
                if bottom == 1:
                    return raised if top > 0 else 1 / raised
                solver.add(
                    z3.Implies(
                        base >= 0, z3.And(value >= 0, root == (raised if top > 0 else 1 / raised))
                    )
                )
        return value

    solver.add(*map(read, formulas))
    variables = [(x, unknown(x)) for x in problem.variables]
    if solver.check() == z3.sat:
        model = solver.model()
        yield {x: _exact(model.eval(value, model_completion=True)) for x, value in variables}


_OPERATIONS: dict[str, Any] = {
    "add": z3.Sum,
    "mul": z3.Product,
    "abs": z3.Abs,
    "if": z3.If,
    "and": z3.And,
    "or": z3.Or,
    "not": z3.Not,
    "implies": z3.Implies,
    "eq": lambda a, b: a == b,
    "lt": lambda a, b: a < b,
    "le": lambda a, b: a <= b,
}


def _exact(value: Any) -> Term:
    if not z3.is_algebraic_value(value):
        return number(value.as_fraction())
    near = value.approx(30).as_fraction()
    polynomial = sp.Poly([c.as_fraction() for c in value.poly()][::-1], sp.Dummy())
    for root in filter(None, map(as_term, sp.roots(polynomial, cubics=False, quartics=False))):
        if abs((samples.estimate(root, {}) or 0) - near) < 1e-12:
            return root
    return number(near)


def scattered(problem: Problem, count: int) -> Iterator[Exact]:
    """Seeded points of every size, within the bounds that the assumptions state."""
    rng = random.Random(0)
    for trial in range(count if problem.variables else 0):
        point: samples.Point = {}
        for x in problem.variables:
            value = samples.draw(x, problem.hypotheses, point, rng)
            if trial % 3 == 2:
                value *= fmpq(10) ** rng.randint(0 if x.sort == INT else -9, rng.choice([2, 12]))
            elif x.sort == INT and trial % 3:
                value = fmpq(trial // 3 if len(problem.variables) == 1 else rng.randint(-5, 40))
            point[x] = value
        yield {x: number(Fraction(f"{float(v):.{3 + trial % 4}g}")) for x, v in point.items()}


def descended(problem: Problem, bases: Sequence[Exact]) -> Iterator[Exact]:
    """Move every variable in turn to where the claim's gap is level in it."""
    relation = problem.claim.args[0] if problem.claim.op == "not" else problem.claim
    gap = to_sympy(minus(*relation.args))
    for base in bases if is_elementary(relation) else ():
        point = dict(base)
        for x in (x for x in problem.variables * 2 if x.sort != INT):
            others = {to_sympy(v): to_sympy(value) for v, value in point.items() if v != x}
            for root in zeros(gap.diff(to_sympy(x)).subs(others), to_sympy(x))[:1]:
                point[x] = root
                yield dict(point)
