"""Identities of matrices and of multiple sums need no script, and false ones get small tables."""

import ast
import re
from functools import reduce
from operator import matmul

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theory import (
    Eq,
    ForAll,
    KroneckerDelta,
    Orthonormal,
    Same,
    Sum,
    diagonal,
    function,
    identity,
    inner,
    integers,
    lemma,
    matrix,
    reals,
    sin,
    trace,
)
from theory.tactics.lines import SEARCH_FEE
from theory.tactics.logic import Exhausted, Unproved

i, j, m, n = integers("i j m n")
c, mu, x = reals("c mu x")
A, B, P, Q = (matrix(name, n, n) for name in "ABPQ")
W, V, u, v = matrix("W", m, n), matrix("V", n, m), matrix("u", n, 1), matrix("v", n, 1)
f, K, D, ONE = function("f", j), function("K", i, j), diagonal("D"), identity(n)
EXAMPLE = {"m": 1, "n": 1, "mu": 1} | dict.fromkeys("ABPQWVuvKf", lambda *place: 1)
J, CENTRING = matrix("J", n, n, value=1), matrix("C", n, n, value=KroneckerDelta(i, j) - 1 / n)
EIGENVECTOR = Same(A @ v, mu * v)


def number(X):
    return X(0, 0)


def over(body, *indices):
    return Sum(body, *((index, 1, n) for index in indices))


def statement(claim, *hypotheses, zero=""):
    example = EXAMPLE | dict.fromkeys(zero, lambda *place: 0)
    return lemma("It", given=[m >= 1, n >= 1, *hypotheses], claim=claim, example=example)(
        lambda p: None
    )


def without_the_search(stated):
    return stated.derive([SEARCH_FEE - 1]).certificate.status


TRUE = {
    "the trace is cyclic": statement(Eq(trace(W @ V), trace(V @ W))),
    "and keeps under rotation": statement(Eq(trace(Q @ A @ Q.T), trace(A)), Orthonormal(Q)),
    "the trace of the identity": statement(Eq(trace(ONE), n)),
    "symmetric against skew": statement(Eq(trace(A @ B), 0), Same(A.T, A), Same(B.T, -B), zero="B"),
    "the adjoint": statement(Eq(inner(A @ B, P), inner(B, A.T @ P))),
    "a Gram matrix is positive": statement(number(v.T @ W.T @ W @ v) >= 0),
    "the square of a norm": statement(Eq(number(v.T @ W.T @ W @ v), (W @ v).norm ** 2)),
    "both Gram matrices": statement(Eq((W @ W.T).norm, (W.T @ W).norm)),
    "Rayleigh": statement(Eq(number(v.T @ A @ v), mu), EIGENVECTOR, Eq(number(v.T @ v), 1)),
    "commuting powers": statement(
        Same(A @ A @ A @ B @ v, mu**3 * (B @ v)), EIGENVECTOR, Same(A @ B, B @ A)
    ),
    "a reflection": statement(Orthonormal(ONE - 2 * P), Same(P @ P, P), Same(P.T, P)),
    "rank one": statement(
        Same((A + c * (v @ v.T)) @ v, (mu + c) * v), EIGENVECTOR, Eq(number(v.T @ v), 1)
    ),
    "a column times a number": statement(Same(u @ u.T @ v, number(u.T @ v) * u)),
    "a diagonal commutes with the identity": statement(Same(D @ ONE, ONE.T @ D)),
    "similar matrices": statement(
        Eq(trace(B**2), trace(A**2)), Same(B, P @ A @ Q), Same(Q @ P, ONE)
    ),
    "a nilpotent": statement(Same((ONE + A) @ (ONE - A), ONE), Same(A**2, 0), zero="A"),
    "centring": statement(Same(CENTRING**2, ONE - J / n) & Eq(trace(CENTRING), n - 1)),
    "a diagonal's entries": statement(Eq(over(D(i, j) * f(j), j, i), over(D(j) * f(j), j))),
    "a shifted outer sum": statement(
        Eq(over(K(i - 1, j), j, i), Sum(K(i, j), (i, 0, n - 1), (j, 1, n)))
    ),
    "a skew kernel": statement(
        Eq(over(K(i, j), j, i), 0), ForAll([i, j], [], Eq(K(i, j), -K(j, i))), zero="K"
    ),
    "the Laplacian's form": statement(
        Eq(
            over(K(i, j) * (f(i) - f(j)) ** 2, j, i),
            2 * over(K(i, j) * f(i) * (f(i) - f(j)), j, i),
        ),
        ForAll([i, j], [], Eq(K(i, j), K(j, i))),
    ),
    "rows that sum to 1": statement(
        Eq(over(f(i) * K(i, j), i, j), over(f(j), j)),
        ForAll(i, [i >= 1, i <= n], Eq(over(K(i, j), j), 1)),
    ),
    "a delta under two sums": statement(
        Eq(over(KroneckerDelta(i, j) * K(i, j), j, i), over(K(j, j), j))
    ),
    "an even kernel has no sines": statement(
        Eq(Sum(f(j) * sin(x * j), (j, -n, n)), 0), ForAll(j, [], Eq(f(-j), f(j)))
    ),
}


@pytest.mark.parametrize("name", TRUE)
def test_no_script_is_needed(name):
    assert without_the_search(TRUE[name]) == "proved"


@pytest.mark.parametrize(
    "stated",
    [
        statement(Eq(over(f(j), j), 0), ForAll(j, [j >= 2, j <= n], Eq(f(j), 0))),
        statement(Eq(over(KroneckerDelta(j, m) * f(j), j), f(m))),
        statement(Eq(over(f(j), j), 0), ForAll(j, [], Eq(f(j), f(2 * j)))),
    ],
    ids=["a guard fails", "a delta is out of range", "a law never ends"],
)
def test_an_equation_is_used_only_where_it_holds(stated):
    with pytest.raises((Unproved, Exhausted)):
        without_the_search(stated)


@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([A, B, A.T, B.T, ONE]), min_size=2, max_size=6), st.data())
def test_any_product_in_a_trace_can_be_turned_transposed_and_padded(word, data):
    turn, place = (data.draw(st.integers(0, len(word) - 1)) for _ in range(2))
    other = [X.T for X in reversed(word[turn:] + word[:turn])]
    other[place:place] = [Q.T, Q]
    claim = Eq(trace(reduce(matmul, word)), trace(reduce(lambda X, Y: Y @ X, other[::-1])))
    assert without_the_search(statement(claim, Orthonormal(Q))) == "proved"


def counterexample(stated):
    with pytest.raises(Unproved) as error:
        stated.derive()
    found = re.findall(r"(\w) = (\[\[.*?\]\]|-?\d+)", str(error.value).split("it is false for")[1])
    return {name: np.array(ast.literal_eval(value)) for name, value in found}


def test_a_counterexample_meets_the_hypotheses_and_breaks_the_claim():
    at = counterexample(statement(Same(A @ A @ v, 2 * mu * v), EIGENVECTOR))
    assert (at["A"] @ at["v"] == at["μ"] * at["v"]).all()
    assert (at["A"] @ at["A"] @ at["v"] != 2 * at["μ"] * at["v"]).any()
    at = counterexample(statement(Orthonormal(W.T), Orthonormal(W)))
    assert (at["W"].T @ at["W"] == np.eye(at["n"])).all() and at["m"] > at["n"]
    at = counterexample(statement((A @ B).norm >= A.norm * B.norm))
    assert np.sum((at["A"] @ at["B"]) ** 2) < np.sum(at["A"] ** 2) * np.sum(at["B"] ** 2)


def test_a_true_line_that_is_too_hard_is_not_called_false():
    with pytest.raises(Unproved) as error:
        statement(mu >= 0, Same(W.T @ W @ v, mu * v), number(v.T @ v) > 0).derive()
    assert "false" not in str(error.value)


def test_a_counterexample_has_the_matrixs_shape_and_says_what_lies_outside_it():
    at = counterexample(statement(Eq(W(0, 0), 0), m <= n, Eq(m, 1) | (n >= 3), n >= m + 1))
    assert at["W"].shape == (at["m"], at["n"]) and at["n"] > at["m"]
    with pytest.raises(Unproved, match=r"n = 1, .* A\(0, 1\) = -?\d \(outside the matrix\)"):
        statement(Eq(A(0, 1), A(1, 0)), Same(A.T, A)).derive()


def test_a_missing_size_is_blamed_on_the_claims_domain():
    with pytest.raises(Unproved, match="needs in order to be defined"):
        lemma("It", claim=Eq(trace(ONE), n))(lambda p: None).derive()


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda: trace(W), "not square"),
        (lambda: trace(K), "not a matrix"),
        (lambda: Same(A, 1), "not a matrix"),
        (lambda: A + 1, "not a matrix"),
        (lambda: A**-1, "whole number"),
        (lambda: A**n, "whole number"),
    ],
)
def test_what_is_no_matrix_is_refused(write, message):
    with pytest.raises(ValueError, match=message):
        write()
