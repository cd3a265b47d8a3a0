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
    Not,
    Piecewise,
    Product,
    Rational,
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
from theory.tactics.search import sums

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


def on_the_torus(summand, value):
    given = [n >= 3, within(m, r, size=n)]
    return stated(given, Eq(over_the_torus(summand), value), m=0, r=0, n=3)


def over_the_torus(summand):
    return Sum(summand, (j, 0, n - 1), (i, 0, n - 1))


def slope(formula, point=q):
    return Derivative(formula, x, point)


def always(left, right):
    return ForAll(y, [], Eq(left, right))


def on_a_chain(given, sites, entry, wave, turn):
    claim = Eq(Sum(entry * wave(j), sites), (2 - 2 * cos(turn)) * wave(i))
    return stated(given, claim, i=1, L=2)


i, r, L = integers("i r L")
w, h = function("w", i, j), function("h", x)
G_IS_THE_SLOPE = ForAll(y, [], Is(slope(f(x), y), g(y)))
FLAT = dict.fromkeys("fgh", lambda x: 0)
AT_AN_END = Eq(i, 0) | Eq(i, L - 1)
HOPS = KroneckerDelta(i, j + 1) + KroneckerDelta(i + 1, j)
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
    "a chain with free ends": on_a_chain(
        [L >= 2, within(i, size=L)],
        (j, 0, L - 1),
        Piecewise((-1, Eq(Abs(i - j), 1)), (1, Eq(i, j) & AT_AN_END), (2, Eq(i, j)), (0, True)),
        lambda j: cos(pi * n * (j + Rational(1, 2)) / L),
        pi * n / L,
    ),
    "a chain with one free end": on_a_chain(
        [i >= 1, i <= L],
        (j, 1, L),
        2 * KroneckerDelta(i, j) - HOPS - KroneckerDelta(i, L) * KroneckerDelta(j, L),
        lambda j: sin(pi * (2 * n - 1) * j / (2 * L + 1)),
        pi * (2 * n - 1) / (2 * L + 1),
    ),
    "the rows of a torus": on_the_torus(w(Mod(m - i, n), Mod(r - j, n)), over_the_torus(w(i, j))),
    "a plane wave on a torus": on_the_torus(
        w(Mod(i - m, n), Mod(j - r, n)) * wave(i + 2 * j),
        over_the_torus(w(i, j) * wave(i + m + 2 * (j + r))),
    ),
    "equal functions": stated(
        [always(f(y), g(y)), Is(slope(g(x)), 0)], Is(slope(f(x)), 0), q=0, **FLAT
    ),
    "equal near the point": stated(
        [q > 0, ForAll(y, y > 0, Eq(f(y), log(y)))], Is(slope(f(x)), 1 / q), q=1, f=log
    ),
    "an even function has an odd slope": stated(
        [G_IS_THE_SLOPE, always(f(-y), f(y))], Eq(g(-q), -g(q)), **FLAT
    ),
    "a damped function": stated(
        [G_IS_THE_SLOPE, always(h(y), exp(-y) * f(y))],
        Eq(slope(h(x)), exp(-q) * (g(q) - f(q))),
        **FLAT,
    ),
    "induction on a modulus": stated([n >= 1], Mod(m, n) < Product(j, (j, 1, n)), n=1),
    "a root with no formula": stated([q > 1], Exists(x, [x > 0, x < 1], Eq(q * x, exp(-x))), q=2),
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
        ([G_IS_THE_SLOPE], Eq(slope(f(2 * x)), g(2 * q)), FLAT, "f(x) = x + 1, g(x) = 1: it"),
        ([G_IS_THE_SLOPE, always(f(-y), f(y))], Eq(g(-q), g(q)), FLAT, "g(x) = 2*x: it"),
        ([G_IS_THE_SLOPE, always(g(y), f(y))], Eq(slope(f(x) ** 2), f(q) ** 2), FLAT, "= exp(x)"),
        ([Is(slope(f(x)), y)], Eq(slope(f(x) ** 2), y**2), FLAT | {"q": 0, "y": 0}, "false for"),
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


def test_functions_that_agree_on_one_side_need_not_share_a_slope():
    given = [q >= 0, ForAll(y, y >= 0, Eq(f(y), y))]
    assert "could not prove" in failure(given, Is(slope(f(x)), 1), q=0, f=Abs)


def test_a_sample_function_that_breaks_a_hypothesis_is_no_counterexample():
    """The line is true, since only a multiple of exp is its own derivative."""
    message = failure([G_IS_THE_SLOPE, always(g(y), f(y))], Eq(f(q), f(0) * exp(q)), **FLAT)
    assert "false" not in message and "failed" not in message


@pytest.mark.parametrize(
    "claim",
    [
        Not(Converges(Sum(1 / j, (j, 1, oo)))),
        Not(Converges(slope(Abs(x), 0))),
        Not(Is(slope(Abs(x), 0), 0)),
    ],
)
def test_a_missing_value_refutes_only_a_line_that_asserts_it(claim):
    assert "false" not in failure([], claim)


def test_a_sample_function_does_not_take_a_letter_that_is_in_use():
    given = [ForAll(j, [], Eq(s(j), x * j)), x > 2]
    assert "x = 3, s(y) = x*y" in failure(given, Eq(s(1), 1), x=3, s=lambda j: 3 * j)


def test_a_hopeless_induction_is_soon_given_up(monkeypatch):
    """The first step is false at a sample point."""
    monkeypatch.setattr(lines, "refutation", lambda *args, **kwargs: "")
    monkeypatch.setattr(lines, "SEARCH_STEPS", 600)
    assert "stopped" not in failure([n >= 1], Sum(sin(j * x) / j, (j, 1, n)) <= 2, n=1)


def test_no_base_case_is_tried_if_the_step_fails(monkeypatch):
    """Z3 can take a quarter of a minute over this inequality with four terms."""
    written, write = [], sums._written_out
    monkeypatch.setattr(sums, "_written_out", lambda *args: written.append(args) or write(*args))
    products, left, right = (Sum(a(j) * b(j), (j, 1, n)) for a, b in ((s, t), (s, s), (t, t)))
    failure([n >= 1], products**2 <= left * right, n=1)
    assert not written


def test_the_search_is_bounded_by_steps(monkeypatch):
    monkeypatch.setattr(lines, "SEARCH_STEPS", 3)
    assert "stopped after 3 steps" in failure([x > 0], tanh(x) < x, x=1)


def test_a_replay_searches_only_where_the_true_proof_did():
    statement = TRUE["tanh"]
    assert statement.derivation.costs[-1] > SEARCH_FEE
    assert statement.derive([2 * cost for cost in statement.derivation.costs])
    with pytest.raises((Unproved, Exhausted)):
        statement.derive([SEARCH_FEE - 1])
