"""Coq accepts the arithmetic that Z3 accepts, and no false step."""

import random

import sympy as sp
from sympy import Abs, And, Implies, Or, Piecewise, floor, sqrt

from theory.core import rules
from theory.core.arithmetic import MODES
from theory.core.language import quote
from theory.core.terms import Refused
from theory.notation import Eq, Le, Lt, Ne, function
from verify.coq.arithmetic import decide

x, y, z = sp.symbols("x y z")
j, k, n = sp.symbols("j k n", integer=True)
f = function("f", x)


def decided(goal, *premises):
    for mode in MODES:
        try:
            return rules.decide(
                quote(goal), [rules.assume(quote(p)) for p in premises], mode, 10**6
            )
        except Refused:
            continue
    return None


def claimed(goal, *premises):
    """A step that the core has not checked."""
    return rules._theorem("decide", quote(goal), [rules.assume(quote(p)) for p in premises])


def test_each_kind_of_step_is_replayed(replays):
    theorems = [
        decided(Lt(0, y), Implies(Lt(0, x), Lt(0, y)), Lt(0, x)),
        decided(Lt(x, z), Lt(x, y), Or(Le(y, z), Lt(y, x))),
        decided(Eq(f(x), f(y)), Le(x, y), Le(y, x)),
        decided(Le(j + 1, n), Lt(j, n)),
        decided(Ne(2 * j, 2 * k + 1)),
        decided(Le(Abs(x + y), Abs(x) + Abs(y))),
        decided(Eq(floor(x), n), Le(n, x), Lt(x, n + 1)),
        decided(Le(x, Piecewise((y, Lt(x, y)), (x, True)))),
        decided(Lt(1 / y, 1 / x), Lt(0, x), Lt(x, y)),
        decided(Le(sqrt(x), (1 + x) / 2), Le(0, x)),
        decided(Le(x * y + y * z + z * x, x**2 + y**2 + z**2)),
        decided(Lt(0, x**4 - x + 1)),
        decided(Eq(j, 0), Lt(0, n), Lt(-n, j * n), Lt(j * n, n)),
    ]
    assert replays(map(decide, theorems)) == [True] * len(theorems)


def test_a_step_about_parity_is_replayed_in_whatever_order_it_is_put(replays):
    """Its integers are unbounded, so a model can flee from one tightened bound after another."""
    remainder = sp.Mod(floor(x * y), n)
    premises = [
        Eq(remainder, sp.Mod(k, n)),
        Eq(sp.Mod(k, n), Piecewise((k, k >= 0), (n + k, True))),
        Eq(sp.Mod(n, 2), 1),
        Le(-floor(n / 2), k),
        Le(k, floor(n / 2)),
    ]
    goal = Eq(Piecewise((remainder, 2 * remainder <= n), (remainder - n, True)), k)
    orders = (random.Random(seed).sample(premises, 5) for seed in range(20))
    assert all(replays([decide(decided(goal, *order)) for order in orders]))


def test_random_steps_are_replayed(replays):
    rng, theorems = random.Random(0), []
    atoms = [x, y, j, n, Abs(x), floor(y), f(x), f(y), x * y, x**2]

    def relation():
        side = sum(rng.choice([-2, -1, 1, 2]) * atom for atom in rng.sample(atoms, 2))
        return rng.choice([Lt, Le, Le, Eq, Ne])(side, rng.randint(-1, 1))

    while len(theorems) < 40:
        premises = [rng.choice([And, And, Or])(relation(), relation()) for _ in range(4)]
        theorems += filter(None, [decided(relation(), *premises)])
    assert all(replays(map(decide, theorems)))


def test_false_steps_are_not(replays):
    steps = [
        claimed(Lt(x, y), Le(x, y)),
        claimed(Le(x + 1, y), Lt(x, y)),
        claimed(Eq(x, y), Eq(f(x), f(y))),
        claimed(Lt(0, x**2)),
        claimed(Lt(1 / y, 1 / x), Lt(x, y)),
    ]
    assert not any(replays(map(decide, steps)))


def test_only_the_premises_that_are_needed_are_kept():
    step = decide(decided(Lt(0, x + y), Lt(0, x), Lt(0, z), Le(0, y)))
    assert [p.conclusion for p in step.premises] == [quote(Lt(0, x)), quote(Le(0, y))]
