"""Hypotheses whose meaning turns on a convention.

Many give a value to an odd root of a negative number, to a sum that runs backwards, or to an
improper integral. The core does not, so a hypothesis with one would exclude those cases unseen.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from theory.core import rules
from theory.core.calculus import defined, wherever_used
from theory.core.language import quote
from theory.core.terms import (
    INT,
    ZERO,
    Refused,
    Term,
    implies,
    make,
    unbind,
)
from theory.latex import readable
from theory.notation import Claim, Expr, Ge
from theory.tactics.failure import folded
from theory.tactics.prover import Context
from theory.tactics.syntax import surface


class _Need(NamedTuple):
    guarded: Term  # by the cases and ranges in which it arises
    bare: Term  # without those that it can be stated without: it asks no less, and is shorter


def require_one_meaning(hypotheses: Sequence[Term], strict: bool = False) -> None:
    """Refuse an odd root whose base the other hypotheses leave in doubt.

    If `strict`, the same goes for any power that may be one, for a range and for an integrand.
    """
    for condition in _left_open(hypotheses, strict):
        raise Refused(
            "conventions differ on what a hypothesis means unless "
            f"{readable(_written(condition, ()))}: state that as a hypothesis of its own"
        )


def unstated(given: Sequence[Claim]) -> list[Claim]:
    """What must be printed beside these hypotheses, for them to have only one meaning."""
    hypotheses = [*map(quote, given)]
    written = [_written(condition, given) for condition in _left_open(hypotheses, strict=True)]
    if any(not quote(condition).free <= make("and", *hypotheses).free for condition in written):
        raise Refused("a range or a power in a hypothesis has a Dummy: give the variable a name")
    return written


def _left_open(hypotheses: Sequence[Term], strict: bool) -> Iterator[Term]:
    doubtful = {h: needs for h in hypotheses if (needs := _needs(h, strict))}
    if not doubtful:
        return
    context = Context()
    context.assume(make("and", *rules.with_domain(h for h in hypotheses if h not in doubtful)))
    for hypothesis, needs in doubtful.items():
        for guarded, bare in needs:
            if not (context.side(bare, search=False) or context.attempt(guarded)):
                yield bare
                context.assume(bare)
        context.assume(make("and", *rules.with_domain([hypothesis])))


def _written(condition: Term, formulas: Sequence[Claim]) -> Claim:
    """In the notation of the formulas, with 1 ≤ (N − 1) + 1 as N ≥ 1."""
    if condition.op != "le" or any(side.sort != INT for side in condition.args):
        return folded(condition, formulas)
    low, high = (_collected(folded(side, formulas)) for side in condition.args)
    constant, rest = (high - low).as_coeff_Add()
    return Ge(rest, -constant)


def _collected(expr: Expr) -> Expr:
    return expr.func(*map(_collected, expr.args)) if expr.is_Add else expr


@lru_cache(maxsize=1 << 12)
def _needs(term: Term, strict: bool) -> tuple[_Need, ...]:
    """Conditions under which the term turns on no such convention."""
    op, args = term.op.removeprefix("has_"), term.args
    guards: list[list[Term]] = [[] for _ in args]
    if op in ("and", "implies"):
        guards = [[*args[:i]] for i in range(len(args))]
    elif op == "if":
        guards = [[], [args[0]], [make("not", args[0])]]
    found = [
        _Need(implies(guard, need.guarded), need.bare) if guard else need
        for guard, arg in zip(guards, args, strict=True)
        for need in (() if arg.op == "lambda" else _needs(arg, strict))
    ]
    if op == "pow" and _may_be_an_odd_root(args[1], strict):
        found.append(_Need(signed := make("le", ZERO, args[0]), signed))
        if strict and args[1].op != "number":  # and they differ on 0^0
            nonzero = make("not", make("eq", args[1], ZERO))
            found.append(_Need(either := make("or", make("lt", ZERO, args[0]), nonzero), either))
    elif args and args[0].op == "lambda":
        found += _under_a_binder(term, strict)
    return tuple(dict.fromkeys(found))


def _may_be_an_odd_root(exponent: Term, strict: bool) -> bool:
    if exponent.sort == INT:
        return False
    parts = surface(exponent)
    arithmetic = all(t.op in ("add", "mul", "pow", "number") for t in parts)  # as 1/n is, at n = 3
    if exponent.op != "number" and (strict or arithmetic):
        return True
    return any(t.op == "number" and t.sort != INT and t.data.denominator % 2 for t in parts)


def _under_a_binder(term: Term, strict: bool) -> list[_Need]:
    x, body = unbind(term.args[0])
    inside, found = _needs(body, strict), []
    if strict and term.op.endswith("integral"):  # some would take an improper one
        inside += tuple(_Need(condition, condition) for condition in defined(body))
    if strict and term.op in ("sum", "product"):
        found.append(_Need(forwards := defined(term)[0], forwards))
    for need in inside:
        (guarded,) = wherever_used(term, x, need.guarded)
        found.append(_Need(guarded, guarded if x in need.bare.free else need.bare))
    return found
