"""What `check` proves from one line needs no script, and a false line gets a counterexample."""

import pytest

from theory import (
    Abs,
    Converges,
    Derivative,
    Eq,
    Exists,
    ForAll,
    Integral,
    Is,
    KroneckerDelta,
    Limit,
    Min,
    Mod,
    Ne,
    Piecewise,
    Sum,
    cos,
    exp,
    function,
    integers,
    lemma,
    log,
    oo,
    pi,
    reals,
    sin,
    tanh,
    within,
)
from theory.check import lines
from theory.tactics.lines import SEARCH_FEE
from theory.tactics.logic import Exhausted, Unproved

j, m, n = integers("j m n")
x, y, q = reals("x y q")
f, g, s = function("f", x), function("g", x), function("s", j)
t = function("t", j)
k = (2 * n - 1) * pi / 2


def stated(given, claim, script=lambda p: None, **example):
    return lemma("A claim", given=given, claim=claim, example=example)(script)


def wave(site):
    return cos(2 * pi * integers("l") * site / n)


def on_the_ring(summand, value):
    return stated([n >= 5, within(m, size=n)], Eq(Sum(summand, (j, 0, n - 1)), value), m=0, n=5)


apart = Min(Mod(j - m, n), Mod(m - j, n))
TRUE = {
    "brownian": stated(
        [n >= 1, x >= 0, x <= 1],
        Eq(Integral(Min(x, y) * sin(k * y), (y, 0, 1)), sin(k * x) / k**2),
        n=1,
        x=0,
    ),
    "geometric": stated(
        [Ne(q, 1), n >= 0], Eq(Sum(q**j, (j, 0, n)), (1 - q ** (n + 1)) / (1 - q)), q=2, n=0
    ),
    "delta": stated(
        [within(m, size=n)], Eq(Sum(KroneckerDelta(m, j) * s(j), (j, 0, n - 1)), s(m)), m=0, n=1
    ),
    "delta outside": stated(
        [m > n, n >= 0], Eq(Sum(KroneckerDelta(m, j) * s(j), (j, 0, n)), 0), m=1, n=0
    ),
    "band": stated(
        [m > 0, m < n],
        Eq(Sum(Piecewise((j, Eq(Abs(m - j), 1)), (q, True)), (j, 0, n)), 2 * m + (n - 1) * q),
        m=1,
        n=2,
    ),
    "an open chain from 1": stated(
        [m >= 1, m <= n, Eq(s(0), 0), Eq(s(n + 1), 0)],
        Eq(
            Sum(Piecewise((q, Eq(Abs(m - j), 1)), (0, True)) * s(j), (j, 1, n)),
            q * (s(m - 1) + s(m + 1)),
        ),
        m=1,
        n=1,
        s=lambda j: 0,
    ),
    "the rest is assumed": stated(
        [within(m, size=n), Eq(Sum(s(j), (j, 0, n - 1)), 0)],
        Eq(Sum(Piecewise((1, Eq(m, j)), (q, True)) * s(j), (j, 0, n - 1)), (1 - q) * s(m)),
        m=0,
        n=1,
        s=lambda j: 0,
    ),
    "a ring with two neighbours a side": on_the_ring(
        Piecewise((x, Eq(apart, 0)), (y, Eq(apart, 1)), (q, Eq(apart, 2)), (0, True)) * wave(j),
        (x + 2 * y * wave(1) + 2 * q * wave(2)) * wave(m),
    ),
    "a ring by its distances": on_the_ring(
        exp(-q * Min(Abs(m - j), n - Abs(m - j))), Sum(exp(-q * Min(j, n - j)), (j, 0, n - 1))
    ),
    "the rows of a circulant": on_the_ring(s(Mod(j - m, n)), Sum(s(j), (j, 0, n - 1))),
    "convolution commutes": on_the_ring(
        s(Mod(m - j, n)) * t(j), Sum(t(Mod(m - j, n)) * s(j), (j, 0, n - 1))
    ),
    "a ring from 1": stated(
        [m >= 1, m <= n], Eq(Sum(s(Mod(m - j, n)), (j, 1, n)), Sum(s(j), (j, 0, n - 1))), m=1, n=1
    ),
    "a shift": on_the_ring(KroneckerDelta(Mod(j - m, n), 1) * s(j), s(Mod(m + 1, n))),
    "a shift by a delta": on_the_ring(KroneckerDelta(j, Mod(m - 2, n)) * wave(j), wave(m - 2)),
    "bounded terms": stated(
        [n >= 1, ForAll(j, [j >= 1, j <= n], s(j) < q)],
        Sum(s(j), (j, 1, n)) < n * q,
        n=1,
        q=1,
        s=lambda j: 0,
    ),
    "the chain rule": stated(
        [ForAll(x, [], Is(Derivative(f(y), y, x), g(x)))],
        Is(Derivative(f(y**2), y, q), 2 * q * g(q**2)),
        f=sin,
        g=cos,
    ),
    "tanh": stated([x > 0], tanh(x) < x, x=1),
    "quantified": stated([], ForAll(x, x > 0, log(1 + x) > x - x**2 / 2)),
    "unknown function": stated([x > 0], tanh(x) + f(y) < x + f(y), x=1),
    "limit": stated([q > 0], Is(Limit(x**2 * exp(-q * x), x, oo), 0), q=1),
}


@pytest.mark.parametrize("name", TRUE)
def test_no_script_is_needed(name):
    derivation = TRUE[name].derivation
    assert derivation.certificate.status == "proved"


def failure(given, claim, **example):
    with pytest.raises(Unproved) as error:
        stated(given, claim, lambda p: p.have(claim, "a slip"), **example).derive()
    return str(error.value)


@pytest.mark.parametrize(
    ("given", "claim", "example", "expected"),
    [
        ([n >= 0], 2**n >= n**2, {"n": 0}, "it is false for n = 3: it would say that 9 ≤ 8"),
        ([], ForAll(x, x >= 0, tanh(x) < x), {}, "it is false for x = 0"),
        ([], Eq(Integral(x**2, (x, 0, 1)), 1), {}, "it is false: the left side is about 0.333"),
        ([], Converges(Sum(1 / j, (j, 1, oo))), {}, "diverges"),
        ([n >= 1], Eq(Sum(s(j), (j, 1, n)), n * s(n)), {"n": 1}, "false for n = 2, s(1) = "),
        ([ForAll(y, [], f(y) > x)], x > 1, {"f": exp, "x": 0}, "unless a hypothesis"),
    ],
)
def test_a_false_line_gets_a_counterexample(given, claim, example, expected):
    assert expected in failure(given, claim, **example)


@pytest.mark.parametrize(
    "claim",
    [Eq(Sum(1 / j**4, (j, 1, oo)), pi**4 / 90), Exists(x, [], ForAll(y, [], Abs(y) >= x + pi))],
)
def test_a_hard_line_gets_none(claim):
    message = failure([], claim)
    assert "false" not in message and "failed" not in message


def test_the_search_is_bounded_by_steps(monkeypatch):
    monkeypatch.setattr(lines, "SEARCH_STEPS", 3)
    assert "stopped after 3 steps" in failure([x > 0], tanh(x) < x, x=1)


def test_a_replay_searches_only_where_the_true_proof_did():
    statement = TRUE["tanh"]
    assert statement.derivation.costs[-1] > SEARCH_FEE
    assert statement.derive([2 * cost for cost in statement.derivation.costs])
    with pytest.raises((Unproved, Exhausted)):
        statement.derive([SEARCH_FEE - 1])
