"""Textbook theorems about symmetric matrices, each written as $V \\Lambda V^\\top$."""

from theory import (
    Abs,
    Citation,
    ForAll,
    Ge,
    Le,
    Orthonormal,
    Same,
    diagonal,
    integers,
    matrix,
    reals,
    within,
)
from theory.matrices import Descending, k

l, m, n, N = integers("l m n N")
b = reals("b")
A, C = matrix("A", N, m), matrix("C", N, n)
V, V2 = matrix("V", N, N), matrix("V2", N, N, "V'")
values, values2 = (
    diagonal("lam", r"\lambda", r"\Lambda"),
    diagonal("lam2", r"\lambda'", r"\Lambda'"),
)
mu, nu = diagonal("mu", r"\mu", r"\mu"), diagonal("nu", r"\nu", r"\nu")
S, T = (A @ (mu @ A.T)).named("S"), (C @ (nu @ C.T)).named("T")

unique_square_root = Citation(
    "Uniqueness of the positive semidefinite square root",
    "Horn and Johnson, Matrix Analysis, 2nd edition, Theorem 7.2.6",
    given=[
        ForAll(k, within(k, size=m), Ge(mu(k), 0)),
        ForAll(k, within(k, size=n), Ge(nu(k), 0)),
        Same(S @ S, T @ T),
    ],
    claim=Same(S, T),
)

# The singular values are the moduli. The last three hypotheses bound the difference's norm by b.
weyl = Citation(
    "Weyl's inequality for singular values",
    "Golub and Van Loan, Matrix Computations, 4th edition, section 8.6.1",
    given=[
        b >= 0,
        *(Orthonormal(V), Descending(values, N)),
        *(Orthonormal(V2), Descending(values2, N)),
        Same(V @ (values @ V.T) - V2 @ (values2 @ V2.T), A @ (mu @ A.T)),
        Orthonormal(A),
        ForAll(k, within(k, size=m), Le(Abs(mu(k)), b)),
    ],
    claim=ForAll(l, within(l), Le(Abs(Abs(values(l)) - Abs(values2(l))), b)),
)

weyl_by_entries = Citation(
    "Weyl's inequality for singular values, with the Frobenius norm",
    "Golub and Van Loan, Matrix Computations, 4th edition, section 8.6.1",
    given=[
        *(Orthonormal(V), Descending(values, N)),
        *(Orthonormal(V2), Descending(values2, N)),
        Le((V @ (values @ V.T) - V2 @ (values2 @ V2.T)).norm, b),
    ],
    claim=weyl.claim,
)
