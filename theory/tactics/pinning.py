"""Whether a statement says what a formula is, or only mentions it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from theory.core import rules
from theory.core.language import Definition, quote
from theory.core.terms import REAL, FunctionVariable, Refused, Term, minus, unbind
from theory.notation import Claim, function, nodes
from theory.tactics import logic
from theory.tactics.expansion import normal, real_part


def pins_down(given: Sequence[Claim], claim: Claim, definition: Definition, bound: bool) -> bool:
    """It asserts an equation (for a bound, any relation) that would not hold for just any formula.

    The formula must not cancel, nor may the relation follow from its conditions by arithmetic.
    """
    if definition not in _mentioned(claim):
        return False
    body = definition.body
    unknown = function("the formula", *definition.parameters, integer=quote(body).sort != REAL)
    try:
        definition.body = unknown(*definition.parameters)
        hypotheses, formula = tuple(map(quote, given)), quote(claim)
    finally:
        definition.body = body
    wanted = ("eq", "le", "lt") if bound else ("eq",)
    return any(
        _depends_on(unknown.variable, relation) and not _follows(relation, conditions)
        for conditions, relation in _asserted(formula, hypotheses)
        if relation.op in wanted and unknown.variable in relation.free
    )


@lru_cache(maxsize=1 << 10)
def _mentioned(claim: Claim) -> set[Definition]:
    return {node.definition for node in nodes([claim]) if hasattr(node, "definition")}


def _asserted(
    formula: Term, conditions: tuple[Term, ...], positive: bool = True
) -> Iterator[tuple[tuple[Term, ...], Term]]:
    """The relations that hold outright, each with the conditions that stand before it."""
    op, args = formula.op, formula.args
    if op == "not":
        yield from _asserted(args[0], conditions, not positive)
    elif op == "all":
        yield from _asserted(unbind(args[0])[1], conditions, positive)
    elif op == "implies":
        yield from _asserted(args[1], (*conditions, args[0]), positive)
        yield from () if positive else _asserted(args[0], conditions)
    elif op == ("and" if positive else "or"):
        yield from (found for part in args for found in _asserted(part, conditions, positive))
    elif positive:
        yield conditions, formula


def _depends_on(unknown: FunctionVariable, relation: Term) -> bool:
    return unknown in real_part(normal(minus(*relation.args))[0]).free


def _follows(relation: Term, conditions: Sequence[Term]) -> bool:
    known = [rules.assume(condition) for condition in conditions]
    for mode in ("linear", "real"):
        with suppress(Refused):
            return bool(logic.decide(relation, known, mode, logic.EFFORT // 8))
    return False
