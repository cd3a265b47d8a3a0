import pytest

from theory import (
    Abs,
    Continuous,
    Eq,
    Exists,
    ForAll,
    Integral,
    Is,
    Limit,
    Ne,
    Product,
    Sum,
    at,
    axiom,
    condition,
    corollary_2,
    cos,
    define,
    exp,
    function,
    integers,
    lemma,
    library,
    oo,
    pi,
    reals,
    sin,
    total,
    within,
)
from theory.check import lines
from theory.core.terms import Refused
from theory.suggesting import advised
from theory.tactics import routes
from theory.tactics.failure import Unproved
from theory.tactics.lines import SEARCH_FEE

i, j, k, n, L = integers("i j k n L")
x, y, s, t = reals("x y s t")
u = function("u", k, latex="u_{#1}")


def derive(claim, by=(), **parts):
    return lemma("It", claim=claim, **parts)(lambda p: by).derivation


def test_a_lemma_applies_with_no_values_given():
    term = u(k) * cos(k * y) + 3
    claim = Eq(Sum(term, (k, 2, L + 1)), Sum(term, (k, 2, L)) + term.subs(k, L + 1))
    parts = {"given": [L >= 2], "example": {"L": 2}}
    assert derive(claim, axiom("last_term"), **parts).notes("axiom")
    constant = Eq(Sum(y * s, (k, 3, 2 * L)), y * s * (2 * L - 2))
    assert library.constant_sum in derive(constant, library.constant_sum, **parts).lemmas


def test_a_lemma_is_matched_with_a_part_of_a_summand():
    claim = Eq(Sum(y + u(k) - u(k + 1), (k, 1, L)), L * y + Sum(u(k) - u(k + 1), (k, 1, L)))
    derivation = derive(claim, library.constant_sum, given=[L >= 2], example={"L": 2})
    assert library.constant_sum in derivation.lemmas and max(derivation.costs) < SEARCH_FEE


def test_a_failure_names_the_values_that_matching_did_not_find():
    with pytest.raises(Unproved, match=r"no value for a lemma's .*w.*: write lemma\("):
        derive(Eq(Sum(1 / j**4, (j, 1, oo)), pi**4 / 90), library.exchange_sums)


def test_a_lemma_is_matched_even_if_the_goal_uses_its_letters():
    falling = library.cos_decreasing
    parts = {"given": [y > 0, y < x, x < 1], "example": {"x": exp(-1), "y": exp(-2)}}
    assert falling in derive(cos(3 * x) < cos(2 * y), falling, **parts).lemmas


def test_a_statement_brings_its_definedness_along():
    def both(formula):
        return at(formula, corollary_2.sigma, s) + at(formula, corollary_2.sigma, t)

    wave, waves = corollary_2.wave, corollary_2.waves
    row = total(both(corollary_2.H(i, j)) * wave(j), j, size=L)
    derivation = derive(
        Eq(row, both(corollary_2.eigenvalue(n)) * wave(i)),
        [waves(sigma=s), waves(sigma=t)],
        given=[s > 0, t > 0, *within(i, size=L)],
        example={"s": 1, "t": 2, "i": 0, "L": 3},
    )
    assert derivation.certificate.status == "proved"


def test_an_example_can_come_from_an_existence_theorem_or_another_statement():
    @lemma("A root", claim=Exists(x, [x > 0, x < 1], Eq(cos(x), x)))
    def root(p):
        return library.intermediate_value(f=lambda x: cos(x) - x, a=0, b=1, v=0)

    given = [y > 0, Eq(cos(y), y)]
    first = lemma("It", given=given, claim=cos(y) > 0, example={"y": root})(lambda p: None)
    assert root in first.derivation.lemmas
    assert derive(y > -1, given=given, example=first).certificate.unnamed
    with pytest.raises(Unproved, match="the example"):
        derive(y > 0, given=[y > 2, Eq(cos(y), y)], example={"y": root})


def test_products_and_named_hypotheses_belong_to_statements():
    assert derive(Eq(Product(x + k, (k, 1, 2)), x**2 + 3 * x + 2)).certificate
    small = condition("small", x, value=[x > 0, 1 / x > 2], says="$#1$ is small")
    assert derive(y < 1, given=[small(y)], example={"y": exp(-2)}).certificate
    with pytest.raises(Unproved):
        derive(Eq(Product(x, (k, 1, n)), Product(x, (k, 1, n))))  # n may be negative


def test_a_failure_is_in_the_user_s_notation():
    power = define("power", n, value=u(n) ** 2 + sin(x), latex="Q_{#1}")

    @lemma("It", given=[L >= 1], claim=Ne(x, x + 1), example={"L": 1})
    def hard(p):
        p.have(ForAll(j, j >= L, power(j + 1) < power(j)), "by $Q$'s decay")

    with pytest.raises(Unproved) as failure:
        hard.derive()
    first, obligation, *rest = str(failure.value).splitlines()
    assert first.startswith("hard (test_proof_language.py:") and "by Q's decay" in first
    assert "Q" in obligation and "sin" not in obligation and len(rest) <= 4


class Misleading(dict):
    def __init__(self, way):
        self.way = way

    def get(self, key, default):
        return self.way


@pytest.mark.parametrize("way", [routes.NOWHERE, 1, 5])
def test_no_route_changes_a_verdict(monkeypatch, way):
    monkeypatch.setattr(routes.guide(), "routes", Misleading(way))
    given = [x > 1, Eq(y, x**2), x < 9, y > -3, Ne(x, 3), x + y > 0]  # enough to be sifted
    parts = {"given": given, "example": {"x": 2, "y": 4}}
    assert derive(1 / y < 1, **parts).certificate.status == "proved"
    with pytest.raises((Unproved, Refused)):
        derive(y > 2, **parts)


def failure_of(claim, **parts):
    with pytest.raises(Unproved) as failure:
        derive(claim, **parts)
    return advised(failure.value)


def test_a_failure_shows_the_part_that_is_false_as_it_was_written():
    rho = reals("rho")
    claim = Eq(Sum(rho**j, (j, 0, oo)), 1 / (1 + rho))
    message = failure_of(claim, given=[rho > 0, rho < 1], example={"rho": exp(-1)})
    assert "∑_{j=0}^∞ ρ^j = 1/(1 + ρ)\n  it is false for ρ = 1/2" in message


def test_a_series_that_converges_is_not_blamed_for_its_value():
    assert "= π⁴/90" in failure_of(Eq(Sum(1 / j**4, (j, 1, oo)), pi**4 / 90))


def test_a_wrong_example_names_the_hypothesis_that_it_breaks():
    assert "does not meet L ≥ 3" in failure_of(L > 0, given=[L < 9, L >= 3], example={"L": 2})


def test_a_hard_line_is_told_of_a_statement_that_closes_it(monkeypatch):
    waves = corollary_2.waves
    stated = lemma("It", given=waves.given, claim=waves.claim, example=waves.example)
    monkeypatch.setattr(lines, "SEARCH_STEPS", 3)
    with pytest.raises(Unproved) as failure:
        stated(lambda p: None).derive()
    assert "it follows by corollary_2." in advised(failure.value)


def test_a_statement_cannot_be_used_in_its_own_proof():
    circular = lemma("It", claim=x < 0)(lambda p: circular)
    with pytest.raises(Refused, match="is used in its own proof"):
        circular.derive()


def test_a_hard_line_is_told_of_a_lemma_that_closes_it():
    claim = u(k) <= Sum(u(j), (j, 0, n))
    parts = {
        "given": [k >= 0, k <= n, ForAll(j, j >= 0, u(j) >= 0)],
        "example": {"k": 0, "n": 1, "u": lambda j: 1},
    }
    assert failure_of(claim, **parts).endswith("it follows by library.term_below_sum")
    assert derive(claim, library.term_below_sum, **parts).certificate.status == "proved"
    assert "library" not in failure_of(Eq(Sum(1 / j**4, (j, 1, oo)), pi**4 / 90))


WAVES = Sum(u(j) * cos(j * y), (j, 0, n))
RISING = ForAll(j, [], u(j) <= u(j + 1))


@pytest.mark.parametrize(
    ("given", "true", "false"),
    [
        (RISING, u(0) <= u(3), u(0) < u(3)),
        (RISING, u(0) <= u(n), u(2) <= u(n)),
        (ForAll(j, j >= 0, u(j) > 0), Sum(u(j), (j, 0, n)) > 0, Sum(u(j), (j, -1, n)) > 0),
        (ForAll(j, [], u(j) >= 0), Abs(WAVES) <= Sum(u(j), (j, 0, n)), Abs(WAVES) <= u(0)),
        (ForAll(j, [], u(j) <= x), Sum(u(j), (j, 1, n)) <= n * x, Sum(u(j), (j, 0, n)) <= n * x),
    ],
)
def test_the_search_uses_a_quantified_hypothesis(given, true, false):
    parts = {"given": [n >= 1, given], "example": {"n": 1, "x": 1, "u": lambda j: 1}}
    assert derive(true, **parts).certificate.status == "proved"
    with pytest.raises(Unproved):
        derive(false, **parts)


def test_sums_and_integrals_of_an_arbitrary_function_are_taken_apart():
    mean, g = total(u(k), k, size=L) / L, function("g", x)
    spread, squares = (total(term**2, j, size=L) for term in (u(j) - mean, u(j)))
    parts = {"given": [L >= 1, Continuous(g(x), x)], "example": {"L": 1, "g": lambda x: x}}
    area, shifted = (Integral(term, (x, 0, 1)) for term in (g(x), 3 * g(x) + y * x))
    for left, right in (spread, squares - L * mean**2), (shifted, 3 * area + y / 2):
        assert derive(Eq(left, right), **parts).certificate.status == "proved"
        assert "failed with" not in failure_of(Eq(left, right + 1), **parts)


def test_a_witness_is_found_and_a_false_existence_is_shown_as_one():
    parts = {"given": [s > 0], "example": {"s": 1}}
    for claim in Exists(x, x > 0, Eq(x * s, 1)), Exists(x, x > s, x < 2 * s):
        assert derive(claim, **parts).certificate.status == "proved"
    assert "∃x" in failure_of(Exists(x, x < 0, Eq(x * s, 1)), **parts)


def test_a_counterexample_meets_a_hypothesis_about_every_integer():
    parts = {"given": [ForAll(j, [], Eq(u(-j), u(j)))], "example": {"u": lambda j: 1}}
    assert "it is false for u(x) = 1" in failure_of(Eq(u(1) + u(-1), u(1)), **parts)
    parts = {"given": [ForAll(j, [], u(j) >= 5)], "example": {"u": lambda j: 5}}
    assert "u(x) = 1" not in failure_of(u(1) >= 7, **parts)


def test_a_wrong_axiom_is_answered_with_the_right_ones():
    with pytest.raises(Refused, match="no axiom 'chain_rule', only .*last_term"):
        axiom("chain_rule")


def test_a_counterexample_may_be_a_negative_function():
    assert "it is false for u(1) = -1" in failure_of(u(1) <= 2 * u(1))


def test_rows_of_a_circulant_have_one_sum():
    claim = Eq(total(u(j - i), j, size=L), total(u(j), j, size=L))
    parts = {
        "given": [L >= 1, ForAll(j, [], Eq(u(j + L), u(j)))],
        "example": {"L": 1, "u": lambda j: 1},
    }
    assert derive(claim, library.periodic_shift, **parts).certificate.status == "proved"


def test_a_bounded_function_does_not_outlast_a_decay():
    g = function("g", x)
    parts = {"given": [ForAll(x, [], Abs(g(x)) <= 1)], "example": {"g": lambda x: 0}}
    by = library.bounded_times_vanishing(a=0, c=1, f=g, g=lambda x: exp(-x))
    assert derive(Is(Limit(g(x) * exp(-x), x, oo), 0), by, **parts).certificate.status == "proved"


def test_the_search_proves_a_lemma_s_condition():
    g = function("g", x)
    given = [s > 0, Continuous(g(x), x), ForAll(x, [], Eq(g(-x), g(x)))]
    claim, by = (
        Eq(Integral(g(x) * sin(x), (x, -s, s)), 0),
        library.mirror_integral(g=lambda x: 0, v=0),
    )
    derivation = derive(claim, by, given=given, example={"s": 1, "g": lambda x: 1})
    assert derivation.certificate.status == "proved"
