"""A matrix expression is printed by its name, which must say what the core was given."""

import pytest

from theory import (
    Eq,
    ForAll,
    Piecewise,
    Same,
    Sum,
    define,
    diagonal,
    identity,
    inner,
    integers,
    lemma,
    log,
    matrix,
    reals,
    trace,
)
from theory.core.terms import Refused
from theory.latex import plain, stated
from theory.tactics.failure import Unproved

i, l, m, n = integers("i l m n")
c = reals("c")
A, B, D, ONE = matrix("A", 2, 2), matrix("B", 2, 2), diagonal("D"), identity(2)


def derive(claim, *given, script=lambda p: None):
    return lemma("It", given=given, claim=claim, example={"c": 1})(script).derive()


def printed(claim, *given):
    return plain(stated(given, claim).conclusions[0].tex)


@pytest.mark.parametrize(
    "claim",
    [
        Eq(trace(c * (ONE / c)), 2),
        Eq(inner(c * A, B / c), inner(A, B)),
        Same((c * A) @ (B / c), A @ B),
        Eq(trace(c * (D @ (ONE / c))), D(0) + D(1)),
        Eq(trace(log(c) * ONE - log(c) * ONE), 0),
        Eq(trace(A / c + (-1 / c) * A), 0),
        Eq(trace(0 * matrix("P", 2, 2, value=1 / (i + c))), 0),
        Eq((c * (ONE / c)).norm ** 2, 2),
        Eq(trace(Piecewise((1, c >= 0), (0, True)) * (c * (ONE / c))), 2),
        Eq(trace(Piecewise((0, c >= 0), (1, True)) * (ONE / c)), 0),
    ],
)
def test_a_part_that_cancels_must_still_be_defined(claim):
    assert derive(claim, c > 0).certificate.status == "proved"
    with pytest.raises(Unproved) as failure:
        derive(claim, c >= 0)
    assert failure.value.is_false


@pytest.mark.parametrize("size", [trace, lambda X: (X @ ONE).norm, lambda X: inner(X, ONE)])
def test_a_name_does_not_spell_a_letter_that_went_to_another_thing(size):
    other = matrix("A", 2, 2, value=1)
    assert "Ǎ" in printed(Eq(size(other), 2), Same(A, 0))
    assert "č" in printed(Eq(size(define("c", value=1) * ONE), 2), Eq(c, 5))
    assert "∑" not in printed(Eq(size(other), 2), Same(B, 0))


@pytest.mark.parametrize(
    ("claim", "other"),
    [
        (Eq(trace(A), 2), Same(matrix("A", 3, 3), identity(3))),
        (Eq(trace(matrix("P", 3, 3, value=i)), 3), Same(matrix("P", 1, 1, value=i), 0)),
        (Eq(trace(matrix("c", 1, 1, value=1)), 1), Eq(c, 0)),
        (Eq(trace(define("A", value=1) * ONE), 2), Same(A, 0)),
        (Eq(trace(diagonal("A") @ ONE), 2), Same(A, 0)),
        (
            ForAll(l, [], Eq(trace(l * matrix("P", 2, 2, value=Sum(l, (l, 1, 1)))), 2 * l)),
            Eq(reals("l"), 5),
        ),
    ],
)
def test_a_letter_with_two_meanings_is_not_left_bare(claim, other):
    assert "tr(" in printed(claim)
    assert "tr(" not in printed(claim, other)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("A2", "A₂"),
        ("A^2", "A^{(2)}"),
        ("A^{n}", "A^{(n)}"),
        ("A^{1/2}", "A^{(1/2)}"),
        ("A_2", "A₂"),
        ("A'", "A′"),
    ],
)
def test_a_name_reads_as_no_multiple_and_no_power(name, shown):
    assert printed(Eq(trace(matrix(name, 2, 2)), 0)) == f"tr({shown}) = 0"


@pytest.mark.parametrize("name", ["2A", "2", "A'2", "A_{1}+A_{2}"])
def test_a_name_with_a_factor_is_refused(name):
    with pytest.raises(ValueError, match="would not read as one matrix"):
        matrix(name, 2, 2)


N = matrix("N", n, n)


@pytest.mark.parametrize("goal", [Eq(trace(A), 0), Eq(c, 0)])
@pytest.mark.parametrize(
    ("variables", "never"),
    [([m, l], [m >= 1, Eq(m**2, 2 * l**2)]), ([n], [n >= 1, trace(N @ N.T @ N @ N.T) < 0])],
)
def test_a_line_whose_conditions_never_hold_is_not_called_false(goal, variables, never):
    with pytest.raises(Unproved) as failure:
        derive(ForAll(variables, never, goal))
    assert not failure.value.is_false


def test_a_line_whose_conditions_can_hold_is_called_false():
    with pytest.raises(Unproved, match="it is false for"):
        derive(ForAll([m, l], [m >= 1, Eq(m, 2 * l)], Eq(trace(A), 0)))


def test_matrices_have_no_order():
    with pytest.raises(Refused, match="compare norms or entries"):
        derive(Same(A, A), script=lambda p: p.calc(A).le(B, "smaller"))
