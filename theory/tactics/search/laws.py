"""The library's lemmas as the search uses them, and a few rules with a number as a parameter."""

from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import (
    INT,
    PI,
    REAL,
    ZERO,
    Term,
    implies,
    make,
    minus,
    number,
    variable,
)
from theory.lemmas.analysis.limits import same_limit_at_infinity, same_limit_sequence
from theory.tactics import elementary
from theory.tactics.logic import infer, instance
from theory.tactics.search.building import absolute, eq, le, lt, mul, power
from theory.tactics.search.equations import axiom

if TYPE_CHECKING:
    from theory.result import Statement

_x, _y = variable("x", REAL), variable("y", REAL)


def law(lemma: "Statement", /, **values: Any) -> Theorem:
    """The lemma at these values, as: its conditions imply its claim."""
    return instance(_unwrapped(lemma), **values)


@cache
def _unwrapped(lemma: "Statement") -> Theorem:
    theorem = lemma.fact.theorem()
    conditions = theorem.conclusion.args[0]
    claim = rules.conjuncts(rules.detach(theorem, rules.assume(conditions)))[-1]
    return rules.discharge(conditions, claim)


def arithmetic(conditions: list[Term], claim: Term, *premises: Theorem) -> Theorem:
    """A fact of real algebra."""
    return infer(implies(conditions, claim), *premises, mode="real")


def _for_sequences(values: dict[str, Any]) -> dict[str, Any]:
    return {{"f": "s", "g": "t"}.get(name, name): value for name, value in values.items()}


def squeeze(sort: str, **values: Any) -> Theorem:
    """|f - v| ≤ g from a on, and g tends to 0."""
    if sort == INT:
        return axiom("squeeze_sequence", **_for_sequences(values))
    return axiom("squeeze_at_infinity", **values)


def eventually_equal(sort: str, **values: Any) -> Theorem:
    """If f = g from a on, and g tends to v, so does f."""
    if sort == INT:
        return law(same_limit_sequence, **_for_sequences(values))
    return law(same_limit_at_infinity, **values)


@cache
def square_roots(op: str) -> Theorem:
    squares = make(op, power(_x, 2), power(_y, 2))
    return arithmetic([le(ZERO, _x), le(ZERO, _y), squares], make(op, _x, _y))


@cache
def even_power(exponent: Term) -> Theorem:
    return infer(eq(make("pow", absolute(_x), exponent), make("pow", _x, exponent)), mode="real")


@cache
def half_turn(op: str, turn: int) -> Theorem:
    """The sign of a sine or cosine on one of the intervals between its zeros."""
    sign, moved = number((-1) ** abs(turn)), make(op, minus(_x, mul(number(turn), PI)))
    low, high = (mul(number(k - Fraction(op == "cos", 2)), PI) for k in (turn, turn + 1))
    facts = rules.identity(make(op, _x), mul(sign, moved)), *elementary.function_facts([moved, PI])
    signs = (
        implies([order(low, _x), order(_x, high)], order(ZERO, mul(sign, make(op, _x))))
        for order in (le, lt)
    )
    return rules.conjoin(*(infer(fact, *facts) for fact in signs))
