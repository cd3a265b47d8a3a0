"""The normal form moves factors out of sums, and each index must still name its own binder."""

import random

import pytest
from flint import fmpq

from theory.core import balls, rules
from theory.core.terms import (
    INT,
    ONE,
    REAL,
    FunctionVariable,
    Refused,
    Term,
    bind,
    make,
    number,
    variable,
)
from theory.tactics.expansion import normal, real_part

f = FunctionVariable("f", INT * 2, REAL)
n = variable("bound", INT)  # the name of a kind of atom
POINT = {n: fmpq(2), f: lambda i, j: (1 + 3 * i + i * j) / (7 + j * j)}


def ranged(op, index, body, last=n):
    return make(op, bind(index, body), number(0), last)


def random_term(rng, indices, depth):
    roll = rng.random()
    if not depth or roll < 0.1:
        return Term("apply", (rng.choice(indices), rng.choice(indices)), f)
    if roll < 0.55:
        j, op = variable(object(), INT), rng.choice(["sum", "sum", "sum", "product"])
        return ranged(op, j, random_term(rng, [*indices, j], depth - 1), rng.choice(indices))
    parts = [random_term(rng, indices, depth - 1), random_term(rng, indices, depth - 1)]
    return make(rng.choice(["add", "mul", "mul"]), *parts, rng.choice([ONE, *indices]))


def test_a_normal_form_has_the_value_of_its_term():
    rng = random.Random(0)
    for _ in range(400):
        term = random_term(rng, [n], 5)
        assert balls.value(real_part(normal(term)[0]), POINT) == balls.value(term, POINT)


i, j, k = (variable(name, INT) for name in "ijk")


def at(*indices):
    return Term("apply", indices, f)


def test_a_factor_leaves_an_inner_sum_with_the_index_that_it_had():
    inside = ranged("sum", k, make("mul", at(i, j), at(k, k)))

    def whole(summand):
        return ranged("product", i, ranged("product", j, summand))

    rules.identity(whole(inside), whole(make("mul", at(i, j), ranged("sum", k, at(k, k)))))
    for wrong in (at(j, i), at(i, i), at(j, j)):
        with pytest.raises(Refused):
            rules.identity(whole(inside), whole(make("mul", wrong, ranged("sum", k, at(k, k)))))


def test_a_denominator_that_holds_an_index_is_not_cancelled():
    ratio = make("mul", j, make("pow", j, number(-1)))
    with pytest.raises(Refused):
        rules.identity(ranged("sum", j, ratio), ranged("sum", j, ONE))
