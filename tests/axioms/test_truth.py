"""Every axiom and citation is true of its instances in mpmath, and needs its hypotheses."""

import importlib
import pkgutil
import random
from functools import cache

import pytest
from mpmath import mp

from tests.axioms.axioms import AXIOMS
from tests.axioms.citations import CITATIONS
from tests.axioms.semantics import DIGITS, Model
from theory import Citation, Exists, Integral, Is, Limit, Sum, exp, integers, oo, pi, reals, sin
from theory.core import axioms
from theory.core.language import quote
from theory.lemmas import cited
from theory.tactics.logic import name_of

TABLE = AXIOMS | CITATIONS


@cache
def trusted():
    """The hypotheses and the conclusion of everything that is taken on trust, by name."""
    found = dict(axioms.AXIOMS)
    for module in pkgutil.walk_packages(cited.__path__, f"{cited.__name__}."):
        for value in vars(importlib.import_module(module.name)).values():
            if isinstance(value, Citation):
                statement = value.given, value.claim
                assert found.setdefault(value.name, statement) == statement, "a name is used twice"
    return {name: ([*map(quote, given)], quote(claim)) for name, (given, claim) in found.items()}


@pytest.fixture(autouse=True)
def precision():
    with mp.workdps(DIGITS):
        yield


@cache
def _holds(formula, values):
    return Model(dict(values)).holds(formula)


def holds(formula, values):
    names = {name_of(x) for x in formula.free}
    return _holds(formula, tuple((k, v) for k, v in values.items() if k in names or k[0] == "_"))


def broken(hypotheses, values):
    return [i for i, hypothesis in enumerate(hypotheses) if not holds(hypothesis, values)]


@cache
def usual(name):
    return TABLE[name].family(mp.one, mp.zero, 2)


def test_the_table_lists_all_that_is_trusted():
    assert set(TABLE) == set(trusted())


@pytest.mark.parametrize("name", TABLE)
def test_it_holds_where_its_hypotheses_do(name):
    (hypotheses, conclusion), entry, rng = trusted()[name], TABLE[name], random.Random(name)
    drawn = [
        entry.family(mp.mpf(rng.uniform(0.25, 3)), mp.mpf(rng.uniform(-3, 3)), rng.randint(1, 4))
        for _ in range(entry.draws)
    ]
    for values in drawn + [usual(name) | edge for edge in entry.edges]:
        assert broken(hypotheses, values) == [], values
        assert holds(conclusion, values), values


@pytest.mark.parametrize("name", TABLE)
def test_it_fails_without_each_hypothesis(name):
    (hypotheses, conclusion), entry, needed = trusted()[name], TABLE[name], set()
    for i, change in enumerate(entry.spoiled):
        values = usual(name) | change
        assert len(failing := broken(hypotheses, values)) == 1, f"spoiled[{i}] breaks {failing}"
        assert not holds(conclusion, values), f"spoiled[{i}] is no counterexample"
        needed.update(failing)
    assert len(needed) + len(entry.spare) == len(hypotheses), f"only {needed} are spoiled"


x, n = reals("x"), integers("n")


@pytest.mark.parametrize(
    "law",
    [
        lambda c: Is(Limit(sin(x) / x, x, 0), c),
        lambda c: Is(Integral(exp(-x), (x, 0, oo)), c),
        lambda c: Is(Sum(6 / (pi * n) ** 2, (n, 1, oo)), c),
        lambda c: Exists(x, [x >= 0, x <= pi / 6], 2 * sin(x) >= c),
    ],
)
def test_the_evaluator_tells_a_law_from_a_near_miss(law):
    one = reals("one")
    assert Model({"one": 1}).holds(quote(law(one)))
    assert not Model({"one": 1.0001}).holds(quote(law(one)))
