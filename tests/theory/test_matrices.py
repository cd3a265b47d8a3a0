"""Matrices in a proof, written as a user would."""

from math import inf

import pytest

from theory import (
    Eq,
    Le,
    Orthonormal,
    Same,
    diagonal,
    identity,
    integers,
    lemma,
    matrix,
    reals,
    trace,
)
from theory.core import arithmetic
from theory.core.terms import Refused
from theory.latex import stated
from theory.latex.text import plain
from theory.lemmas.matrices.inverses import inverse_commutes
from theory.lemmas.matrices.norms import triangle_inequality
from theory.lemmas.matrices.stretch import orthonormal_keeps_norm
from theory.matrices import modulus
from theory.tactics.logic import Exhausted, Unproved

a, b, k = integers("a b k")
U, X, Y = matrix("U", a, b), matrix("X", b, b), matrix("Y", b, b)
ONES = {"a": 1, "b": 1} | dict.fromkeys("UXY", lambda i, j: 1)


def derive(claim, script, *given, allowance=200):
    statement = lemma("A test", given=[a >= 1, b >= 1, *given], claim=claim, example=ONES)(script)
    return statement.derive([allowance] * 20).certificate.status


def test_equations_are_chained():
    def script(p):
        p.calc((U @ X).T @ (U @ X)).eq(X.T @ X, "cancel").eq(Y.T @ Y, "substitute")

    claim = Same((U @ X).T @ (U @ X), Y.T @ Y)
    assert derive(claim, script, Orthonormal(U), Same(X, Y)) == "proved"


def test_a_norm_is_a_number_and_a_matrix_brings_its_sizes_to_a_lemma():
    def script(p):
        return (
            p.calc((U @ (X + Y)).T.norm)
            .eq((X + Y).norm, "an isometry", orthonormal_keeps_norm(A=U, Y=X + Y))
            .le(X.norm + Y.norm, "the triangle inequality", triangle_inequality(A=X, B=Y))
        )

    claim = Le((U @ (X + Y)).T.norm, X.norm + Y.norm)
    assert derive(claim, script, Orthonormal(U)) == "proved"


def test_a_lemma_about_matrices_is_matched():
    claim = Eq((U @ (X - Y)).norm, (X - Y).norm)
    assert derive(claim, lambda p: orthonormal_keeps_norm, Orthonormal(U)) == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        Same(identity(a) @ U @ identity(b), U),
        Same(Y @ U.T @ U @ X, Y @ X),
        Same((U @ X).T @ (U @ Y), X.T @ Y),
        Same(X @ (U.T @ U), X),
        Same(X @ (Y - reals("c") * identity(b)), X @ Y - X * reals("c")),
    ],
)
def test_identities_and_assumed_equations_need_no_script(claim):
    assert derive(claim, lambda p: None, Orthonormal(U)) == "proved"


def test_an_equation_that_holds_its_own_left_side_is_not_unfolded_for_ever():
    with pytest.raises(Unproved):
        derive(Same(Y @ (X @ Y), X), lambda p: None, Same(X @ Y, X @ (X @ Y) + X - Y))


def test_a_counterexample_says_which_letter_a_name_stands_for():
    values = diagonal("lam", r"\lambda", r"\Lambda")
    with pytest.raises(Unproved) as failure:
        derive(Same(X @ values, values @ X), lambda p: None, allowance=inf)
    glosses = [row for row in str(failure.value).splitlines() if row.startswith("  where")]
    assert "lam(0) = " in str(failure.value) and glosses == ["  where lam is the λ above"]


def test_an_equation_is_not_used_the_wrong_way_round():
    with pytest.raises(Unproved, match="it is false for"):
        derive(Same(U @ U.T @ U @ U.T, identity(a)), lambda p: None, Orthonormal(U), allowance=inf)


@pytest.mark.parametrize(
    ("claim", "by"),
    [
        (Same(X @ Y, Y @ X), ()),
        (Eq((X @ Y).norm, (Y @ X).norm), ()),
        (Eq((U @ X).norm, X.norm), orthonormal_keeps_norm(A=U, Y=X)),
        (Le(X.norm + Y.norm, (X + Y).norm), triangle_inequality(A=X, B=Y)),
    ],
)
def test_a_false_line_is_not_proved(claim, by):
    with pytest.raises(Unproved, match="it is false for"):
        derive(claim, lambda p: p.have(claim, "it is not so", by), allowance=inf)


@pytest.mark.parametrize("allowance", [200, inf])
@pytest.mark.parametrize("claim", [Same(X + Y, 2 * Y), Le(X.norm, Y.norm), Le(trace(X), trace(Y))])
def test_a_time_out_is_an_ordinary_failure(monkeypatch, claim, allowance):
    def stall(*question):
        raise arithmetic.TimedOut

    def script(p):
        monkeypatch.setattr(arithmetic, "require", stall)
        p.have(claim, "it is hard")

    with pytest.raises(Unproved, match="stopped by the clock"):
        derive(claim, script, Same(X, Y), allowance=allowance)


def test_a_right_inverse_is_a_left_inverse():
    one = identity(b)
    assert derive(Same(Y @ X, one), lambda p: inverse_commutes, Same(X @ Y, one)) == "proved"


@pytest.mark.parametrize("write", [lambda: U @ U, lambda: U + X, lambda: U - X, lambda: Same(U, X)])
def test_shapes_must_fit(write):
    with pytest.raises(ValueError, match="cannot be multiplied|differ in shape"):
        write()


@pytest.mark.parametrize(
    "write",
    [lambda: matrix("A", k, b), lambda: k * X, lambda: diagonal("D", value=integers("i") + k)],
)
def test_no_product_can_capture_a_variable(write):
    with pytest.raises(Refused, match="use another letter"):
        write()


def test_a_sign_or_a_sum_is_bracketed_in_a_product():
    D = diagonal("E") - diagonal("D")
    written = [
        X @ -Y,
        -(X + Y),
        X - -Y,
        D @ X,
        X @ D,
        (a + b) * X,
        X @ (Y - X).named("Z"),
    ]
    assert [A.tex for A in written] == [
        *("X (- Y)", "- (X + Y)", "X - (- Y)", "(E - D) X", "X (E - D)", "(a + b) X", "X Z"),
    ]


@pytest.mark.parametrize(
    "name", ["XY", "X Y", "X+Y", r"X^\top", "X^T", "X^{-1}", "I", "X_1 Y", "0"]
)
def test_a_name_that_reads_as_a_formula_is_refused(name):
    for write in (lambda: matrix("A", b, b, name), lambda: X.named(name)):
        with pytest.raises(ValueError, match="would not read as one matrix"):
            write()


@pytest.mark.parametrize(
    "name",
    [
        "V_2",
        "W'",
        r"\Lambda_{a+1}",
        r"\bar K",
        "|M|_d",
        "M^*",
        "Σ",
        r"\vec{v}",
        r"\mathbf{A}",
        r"A^{\mathrm{old}}",
    ],
)
def test_a_letter_may_have_ornaments(name):
    assert matrix("A", b, b, name).tex == name


def test_eigenvectors_of_a_symmetric_matrix_are_orthogonal():
    u, v, (mu, nu) = matrix("u", b, 1), matrix("v", b, 1), reals("mu nu")
    given = [b >= 1, Same(X.T, X), Same(X @ u, mu * u), Same(X @ v, nu * v), mu < nu]
    example = {**ONES, "mu": 1, "nu": 2, "u": lambda i, j: 1, "v": lambda i, j: 0}

    def script(p):
        p.calc(mu * (u.T @ v)).eq((X @ u).T @ v, "u").eq(u.T @ (X @ v), "X").eq(nu * (u.T @ v), "v")

    def status(given):
        statement = lemma("It", given=given, claim=Eq((u.T @ v)(0, 0), 0), example=example)(script)
        return statement.derive([400] * 20).certificate.status

    assert status(given) == "proved"
    with pytest.raises((Unproved, Exhausted)):
        status([given[0], *given[2:]])


def test_an_earlier_line_is_used_inside_a_product():
    def script(p):
        p.have(Same(X @ X, Y), "subtract")

    assert derive(Same(X @ X @ U.T, Y @ U.T), script, Same(X @ X + X, Y + X)) == "proved"


def test_equations_that_undo_each_other_are_not_chased_for_ever():
    given = Same(X, X.T), Same(X, Y @ X), Same(Y, X + Y - X), Same(Y @ X, X)
    with pytest.raises((Unproved, Exhausted)):
        derive(Same(X @ Y @ X, Y + Y), lambda p: None, *given)


D, E, (c,) = diagonal("D"), diagonal("E"), reals("c,")


@pytest.mark.parametrize(
    "claim",
    [
        Same((D @ X).T, X.T @ D.T),
        Same((D @ E) @ X, E @ (D @ X)),
        Same(D**2 @ X, D @ (D @ X)),
        Same((c * D - E / 2) @ X, c * (D @ X) - (E @ X) / 2),
        Same((X + D) @ Y, X @ Y + D @ Y),
        Same((D - X) @ Y, D @ Y - X @ Y),
        Same(X + D - X, D),
        Eq(trace(X @ (D + E)), trace(D @ X) + trace(E @ X)),
    ],
)
def test_a_diagonal_matrix_has_the_same_algebra(claim):
    assert derive(claim, lambda p: None) == "proved"


@pytest.mark.parametrize(
    "claim",
    [Same(D @ X, X @ D), Same((X + D) @ Y, X @ Y + Y @ D), Same((c * (D / c)) @ X, D @ X)],
)
def test_what_is_false_or_undefined_of_a_diagonal_matrix_is_not_proved(claim):
    with pytest.raises((Unproved, Exhausted)):
        derive(claim, lambda p: None)


def test_a_diagonal_matrix_is_written_as_it_was_typed():
    written = [(D - E) @ X, X - (D + E), D - X, 2 * D @ E]
    assert [A.tex for A in written] == ["(D - E) X", "X - (D + E)", "D - X", "2 D E"]


@pytest.mark.parametrize(
    ("write", "cause"),
    [(lambda: U + D, "differ in shape"), (lambda: trace(D), "no size"), (lambda: D * E, "write @")],
)
def test_a_misuse_of_a_diagonal_matrix_is_named(write, cause):
    with pytest.raises(ValueError, match=cause):
        write()


def test_diagonal_matrices_that_cancel_are_still_declared():
    assert "D, E" in stated([], Eq(((D @ E - E @ D) @ X).norm, 0)).variables


@pytest.mark.parametrize(
    ("whole", "misprint"),
    [
        (X - diagonal("x", tex="X"), "X − X"),
        (D @ X - diagonal("G", tex="D") @ X, "DX − DX"),
        (modulus(E, D - E) @ X, "D − E|E|"),
    ],
)
def test_a_diagonal_matrix_is_not_printed_as_another(whole, misprint):
    assert misprint not in plain(stated([], Eq(trace(whole), 1)).conclusions[0].tex)
