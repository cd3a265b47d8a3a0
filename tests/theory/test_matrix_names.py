"""A matrix expression is printed by its name, which must say what the core was given."""

import pytest

from theory import (
    Derivative,
    Diagonal,
    Eq,
    ForAll,
    Matrix,
    Piecewise,
    Same,
    Sum,
    define,
    diagonal,
    exp,
    function,
    identity,
    inner,
    integers,
    lemma,
    log,
    matrix,
    pi,
    reals,
    trace,
    within,
)
from theory.core.terms import Refused
from theory.latex import plain, stated
from theory.tactics.failure import Unproved

i, j, k, l, m, n = integers("i j k l m n")
c, x = reals("c x")
A, B, D, ONE = matrix("A", 2, 2), matrix("B", 2, 2), diagonal("D"), identity(2)
C, LAMBDA = matrix("C", 3, 3), diagonal("a", r"\lambda", r"\Lambda")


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
        (Eq(trace(D @ A), 0), Eq(trace(C @ D), 0)),
        (Eq(trace(D @ ONE), 0), Eq((C + D).norm, 0)),
        (Eq(trace(trace(D @ A) * B), 0), Same(C @ D @ C, 0)),
        (Eq(trace(A - A + ONE), 2), Eq(trace(matrix("A", 3, 3)), 0)),
        (Eq(trace(ONE.named("J")), 2), Eq(identity(3).named("J").norm ** 2, 3)),
        (Eq(trace(LAMBDA @ A), 0), Eq(function("b", k, latex=r"\lambda_{#1}")(0), 1)),
        (Eq(trace(diagonal("D2") @ A), 0), Eq(D(2), 0)),
        (Eq(trace(ONE), 2), Eq(reals("I_2"), 0)),
        (Eq(trace(matrix(r"\pi", 2, 2, value=0)), 0), Eq(c, pi)),
        (trace(exp(1) * ONE) > 2, Eq(reals("e"), 0)),
        (Eq(trace(c * (x * ONE)), 0), Eq(reals("cx"), 1)),
        (Eq(define("t", value=1, latex=r"\operatorname{tr}(A)"), 1), Same(A, 0)),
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


@pytest.mark.parametrize(
    "name",
    [
        *("2A", "2", "A'2", "A_{1}+A_{2}", r"\alpha{A}", r"\mathrm{AB}", r"\frac{A}{B}"),
        *(r"\sqrt{A}", "A^{{2}}", r"A^{\mathsf{T}}", "I", "{I}", "{I}_n", r"\mathbf{I}"),
    ],
)
def test_a_name_that_is_more_than_a_letter_is_refused(name):
    for write in (lambda: matrix(name, 2, 2), lambda: diagonal("D", name, "D")):
        with pytest.raises(ValueError, match="would not read as one matrix"):
            write()


@pytest.mark.parametrize(
    "name", ["A^{[1]}", "A^{n,m}", r"A^{\alpha\beta}", r"\underline{A}", r"\varSigma", "I1", "I_2"]
)
def test_a_letter_with_ornaments_is_a_name_but_not_that_of_the_identity(name):
    claim = Eq(trace(matrix(name, 2, 2, value=0)), 0)
    assert derive(claim).certificate.status == "proved"
    assert not printed(claim).startswith("tr(I₂")


@pytest.mark.parametrize("time", [2 * x, 0, c])
def test_a_matrix_at_one_time_is_not_left_bare_beside_another_time(time):
    w = function("W", i, j, x, latex="W_{#1,#2}(#3)")
    claim = Eq(trace(matrix("W", 2, 2, value=w(i, j, time))), 0)
    assert printed(claim, Eq(w(0, 0, time), 1)) == "tr(W) = 0"
    assert "tr" not in printed(claim, Eq(w(0, 0, x), 1))


def test_a_slope_in_a_factor_is_not_taken_for_a_function_with_a_prime():
    slope, other = Derivative(function("f", x)(x), x), function("g", x, latex="f'(#1)")(x)
    assert "f′" not in printed(Eq(trace(slope * ONE), 0), Eq(other, 1))


def test_the_identity_shows_its_size():
    claim = Eq(trace(identity(n) @ D), identity(m + 1).norm)
    assert printed(claim) == "tr(I_n D) = ‖I_{m+1}‖_F"
    assert printed(Same(A.T @ A, ONE)) == "AᵀA = I (2 × 2)"


def test_a_diagonal_matrix_of_one_size_keeps_its_letter():
    assert printed(Eq(trace(LAMBDA @ A), (B - LAMBDA).norm)) == "tr(ΛA) = ‖B − Λ‖_F"


@pytest.mark.parametrize("write", [lambda: Diagonal(abs, "D"), lambda: Matrix(min, 2, 2, "A")])
def test_a_matrix_cannot_be_given_a_name_that_nothing_defines(write):
    with pytest.raises(ValueError, match="make a matrix with"):
        write()


def test_a_diagonal_matrix_with_a_value_is_defined_under_the_statement():
    claim = Eq(trace(diagonal("E", value=k + 1) @ ONE), 3)
    assert derive(claim).certificate.status == "proved"
    assert "E_k = k + 1" in [plain(row.box.tex) for row in stated([], claim).notation]


def test_a_function_needs_no_second_name_only_if_it_is_printed_as_the_entry():
    w = function("W", x, i, j, latex="W_{#2,#3}")
    values = w(x, i, j), w(x, j, i), w(i, i, j)
    traces = (Eq(trace(matrix("W", 2, 2, value=value)), 0) for value in values)
    assert [len(stated([], claim).notation) for claim in traces] == [1, 2, 2]


def test_a_diagonal_matrix_and_its_entries_have_one_letter():
    with pytest.raises(ValueError, match="must have its letter"):
        diagonal("a", "x", "D")


@pytest.mark.parametrize("other", [diagonal("d", tex="E"), diagonal("d", "d", "D")])
def test_one_diagonal_matrix_cannot_pass_for_two(other):
    with pytest.raises(Refused, match="printed in two ways"):
        derive(Eq(trace(diagonal("d") @ A), trace(other @ A)))


@pytest.mark.parametrize(
    ("entry", "size"),
    [
        (A, 1),
        (A, 3),
        (A @ B, 1),
        (function("A", i, j, latex="{A}_{#1,#2}"), 3),
        (define("P", i, j, value=0, latex="(A B)_{#1,#2}"), 2),
    ],
)
def test_only_a_whole_matrix_is_printed_as_one(entry, size):
    vanishes = ForAll([i, j], within(i, j, size=size), Eq(entry(i, j), 0))
    assert printed(vanishes, Same(A, B)).startswith("∀i, j")


def test_an_equation_does_not_show_a_letter_with_two_meanings():
    assert printed(Same(matrix("c", 1, 1), 0), Eq(c, 0)).startswith("∀i, j")


@pytest.mark.parametrize(
    ("power", "shown"),
    [(A**2, "A²"), ((A + B) ** 3, "(A + B)³"), ((A**2) ** 3, "(A²)³"), (D**2 @ A.T**2, "D²(Aᵀ)²")],
)
def test_a_power_is_printed_as_one(power, shown):
    assert printed(Eq(trace(power), 0)) == f"tr({shown}) = 0"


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
