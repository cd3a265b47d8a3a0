"""A pass over a term handles a shared part once, and still gets each occurrence right."""

import random

import sympy as sp

from theory import define
from theory.core import calculus
from theory.core.language import quote
from theory.core.terms import (
    ONE,
    REAL,
    ZERO,
    FunctionVariable,
    Term,
    bind,
    call,
    make,
    rebuild,
    substitute,
    unbind,
    variable,
)

x = variable("x", REAL)


def bound(index):
    return Term("bound", data=(index, REAL))


def area(body):
    return make("integral", Term("lambda", (body,), REAL), ZERO, ONE)


def at_two_depths(outside, inside):
    return make("add", outside, area(inside))


def test_a_shared_part_is_bound_at_each_depth():
    shared = make("sin", x)
    body = bind(x, at_two_depths(shared, shared)).args[0]
    assert body == at_two_depths(make("sin", bound(0)), make("sin", bound(1)))


def test_a_caller_cannot_erase_remembered_conditions():
    logarithm = make("log", x)
    calculus.defined(logarithm).clear()
    assert calculus.defined(logarithm) == [make("lt", ZERO, x)]


def test_a_shared_part_is_filled_at_each_depth():
    body = at_two_depths(make("sin", x), make("sin", x))
    assert call(bind(x, body), ONE) == at_two_depths(make("sin", ONE), make("sin", ONE))


def random_term(rng, variables, f, depth):
    if not depth or rng.random() < 0.15:
        return rng.choice(variables)
    parts = (random_term(rng, variables, f, depth - 1) for _ in range(2))
    if (roll := rng.random()) < 0.4:
        t = variable(object(), REAL)
        return make("integral", bind(t, random_term(rng, [*variables, t], f, depth - 1)), *parts)
    return Term("apply", tuple(parts), f) if roll < 0.8 else make("pow", *parts)


def by_opening_binders(term, f, parameters, body):
    """The same substitution, on closed terms only, where no index has to move."""
    if term.op == "lambda":
        t, inside = unbind(term)
        return bind(t, by_opening_binders(inside, f, parameters, body))
    args = tuple(by_opening_binders(arg, f, parameters, body) for arg in term.args)
    if term.data == f:
        return substitute(body, dict(zip(parameters, args, strict=True)))
    return rebuild(term, args)


def test_a_function_is_put_under_binders_with_nothing_captured():
    rng, y = random.Random(0), variable("y", REAL)
    f, g = (FunctionVariable(name, REAL * 2, REAL) for name in "fg")
    for _ in range(300):
        term, body = random_term(rng, [x, y], f, 3), random_term(rng, [x, y], g, 3)
        assert substitute(term, {f: ((x, y), body)}) == by_opening_binders(term, f, (x, y), body)


def test_a_formula_follows_a_change_to_a_definition_inside_it():
    inner = define("inner", value=sp.Integer(0))
    outer = sp.sin(define("outer", value=inner))
    assert quote(outer) == make("sin", ZERO)
    inner.definition.body = sp.Integer(1)
    assert quote(outer) == make("sin", ONE)
