"""Short ways to build terms and take them apart, and the bridge to SymPy's untrusted solvers."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache, partial

import sympy as sp

from theory.core.language import quote
from theory.core.terms import RELATIONS, ZERO, Refused, Term, make, minus, number, rebuild
from theory.notation import Expr
from theory.tactics.effort import suggest
from theory.tactics.syntax import subterms, surface, unquote

add, mul, eq, lt, le, exp, log, absolute, negation = (
    partial(make, op) for op in ("add", "mul", "eq", "lt", "le", "exp", "log", "abs", "not")
)
ANALYTIC = ("sum", "product", "integral", "derivative", "limit", "tail_limit")


def ne(left: Term, right: Term) -> Term:
    return negation(eq(left, right))


def neg(term: Term) -> Term:
    return mul(number(-1), term)


def power(base: Term, exponent: int | Fraction) -> Term:
    return make("pow", base, number(exponent))


def inverse(term: Term) -> Term:
    return power(term, -1)


def join(op: str, parts: Iterable[Term]) -> Term:
    args = list(parts)
    return make(op, *args) if args[1:] else args[0] if args else number(int(op == "mul"))


def replace(term: Term, old: Term, new: Term) -> Term:
    """Unlike substitution, this may put a real number where an integer was."""
    if term == old:
        return new
    if not term.args or not old.free <= term.free:
        return term
    return rebuild(term, tuple(replace(arg, old, new) for arg in term.args))


def relation_of(formula: Term) -> tuple[str, Term] | None:
    """The formula as 0 = gap, 0 < gap, 0 ≤ gap or 0 ≠ gap."""
    negated = formula.op == "not"
    inner = formula.args[0] if negated else formula
    if inner.op not in RELATIONS:
        return None
    op = {"eq": "ne", "lt": "le", "le": "lt"}[inner.op] if negated else inner.op
    low, high = inner.args[::-1] if op in ("eq", "ne") or negated else inner.args
    return op, high if low == ZERO else minus(high, low)


def signed(op: str, gap: Term) -> Term:
    return ne(gap, ZERO) if op == "ne" else eq(gap, ZERO) if op == "eq" else make(op, ZERO, gap)


def analytic_parts(term: Term) -> list[Term]:
    """What is still to be worked out. The area under exp(-t²) from 0 is as simple as it gets."""
    return [
        t
        for t in surface(term)
        if t.op in ANALYTIC and (t.op, *t.args[:2]) != (BELL.op, *BELL.args[:2])
    ]


@lru_cache(maxsize=1 << 14)
def is_elementary(term: Term) -> bool:
    return not any(t.op == "lambda" for t in subterms(term))


def ordered(free: Iterable[object]) -> list[Term]:
    """The variables among them, without the function variables."""
    return sorted((x for x in free if isinstance(x, Term)), key=lambda x: x.hint)


@lru_cache(maxsize=1 << 14)
def to_sympy(term: Term) -> Expr:
    return unquote(term, evaluate=True)


def as_term(expr: Expr) -> Term | None:
    """None for what the core cannot state: complex numbers, special functions, infinities."""
    try:
        return quote(expr) if isinstance(expr, sp.Expr) and not expr.has(sp.Dummy) else None
    except Refused:
        return None


@lru_cache(maxsize=1 << 14)
def rewritten(term: Term, how: Callable[[Expr], Expr] = lambda expr: expr) -> Term:
    """SymPy's opinion of what the term equals."""
    return as_term(suggest(lambda: how(to_sympy(term)))) or term


def factored(expr: Expr) -> Expr:
    return sp.factor(sp.together(expr))


_t = sp.Symbol("t")
BELL = quote(sp.Integral(sp.exp(-(_t**2)), (_t, 0, 1)))  # with any upper bound, this stands for erf
