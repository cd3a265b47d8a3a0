"""The spectrum of a ring on which each word co-occurs with its two neighbours."""

from theory import Eq, Result, cos, define, integers, pi, reals
from verify import comparison, decimals, replay, st, torus

pytest_plugins = ["verify.plugin"]

result = Result("neighbour-ring", "Neighbours on a ring", "$(Hv)_j = av_j + b(v_{j-1} + v_{j+1})$")
j, n, L = integers("j n L")
a, b, alpha = reals("a b alpha")
v = define("v", j, value=cos(2 * pi * n * j / L + alpha), latex="v_{#1}")
eigenvalue = result.formula(
    "eigenvalue",
    n,
    value=a + 2 * b * cos(2 * pi * n / L),
    latex=r"\lambda_{#1}",
    meaning="Spectrum",
)


@result.theorem(
    "Every wave fits on the ring, and is an eigenvector",
    given=[L >= 1],
    claim=Eq(v(j + L), v(j)) & Eq(a * v(j) + b * (v(j - 1) + v(j + 1)), eigenvalue(n) * v(j)),
    example={"L": 12},
)
def waves(p):
    p.have(Eq(v(j + L), v(j)), "$L$ steps make $n$ whole turns")
    (
        p.calc(a * v(j) + b * (v(j - 1) + v(j + 1)))
        .eq(a * v(j) + 2 * b * cos(2 * pi * n / L) * v(j), "sum to product")
        .eq(eigenvalue(n) * v(j), "collect terms")
    )


test_proof = replay(result)


@comparison(result, L=st.integers(3, 20), a=decimals(-2, 2), b=decimals(-2, 2))
def test_spectrum(check, L, a, b):
    H = torus(L, 1, lambda step: {0: a, 1: b, L - 1: b}.get(step[0], 0))
    predicted = [check.value(eigenvalue(n), n=mode, L=L, a=a, b=b) for mode in range(L)]
    check.eigenvalues(predicted, check.eigh(H, scale=1), scale=1)
