"""Textbook theorems on the eigenvectors of a real N × N matrix."""

from theory import Citation, Eq, ForAll, Ne, function, integers, total, within
from theory.lemmas.matrices.centring import H, v

i, j, a, b, n, N = integers("i j a b n N")
V, mu = function("V", a, j, latex="V_{#1,#2}"), function("mu", a, latex=r"\mu_{#1}")

# N independent vectors span, so only zero is orthogonal to them all.
eigenvectors_span = Citation(
    "Eigenvectors for N distinct eigenvalues are a basis",
    "Axler, Linear Algebra Done Right, 3rd ed., Section 5.A",
    given=[
        ForAll(a, within(a), total(V(a, j) ** 2, j) > 0),
        ForAll(
            a, within(a), ForAll(n, within(n), Eq(total(H(n, j) * V(a, j), j), mu(a) * V(a, n)))
        ),
        ForAll([a, b], [a >= 0, a < b, b < N], Ne(mu(a), mu(b))),
        ForAll(a, within(a), Eq(total(V(a, j) * v(j), j), 0)),
        *within(i),
    ],
    claim=Eq(v(i), 0),
)
