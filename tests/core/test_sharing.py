"""A pass over a term handles a shared part once, and still gets each occurrence right."""

from theory.core import calculus
from theory.core.terms import ONE, REAL, ZERO, Term, bind, call, make, variable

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
