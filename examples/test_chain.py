"""The spectrum of an open chain on which each word co-occurs with its neighbours."""

from theory import Abs, Eq, Piecewise, Result, Sum, cos, define, integers, pi, reals, sin, sqrt
from verify import arb_mat, ball, comparison, decimals, replay, st

pytest_plugins = ["verify.plugin"]

result = Result("neighbour-chain", "Neighbours on a chain", "$H$ is tridiagonal and Toeplitz.")
i, j, n, L = integers("i j n L")
a, b = reals("a b")
entry = Piecewise((a, Eq(i, j)), (b, Eq(Abs(i - j), 1)), (0, True))
H = define("H", i, j, value=entry, latex="H_{#1,#2}")
v = define("v", j, value=sin(pi * n * j / (L + 1)), latex="v_{#1}")
eigenvalue = result.formula(
    "eigenvalue",
    n,
    value=a + 2 * b * cos(pi * n / (L + 1)),
    latex=r"\lambda_{#1}",
    meaning="Spectrum",
)


@result.main(
    "Every standing wave is an eigenvector",
    given=[i >= 1, i <= L],
    claim=Eq(Sum(H(i, j) * v(j), (j, 1, L)), eigenvalue(n) * v(i)),
    example={"L": 12, "i": 1},
)
def standing_waves(p):
    p.have(Eq(v(0), 0) & Eq(v(L + 1), 0), "the wave vanishes just beyond each end")


test_proof = replay(result)
unit = v(j) * sqrt(2 / (L + 1))


@comparison(result, L=st.integers(1, 12), a=decimals(-2, 2), b=decimals(-2, 2))
def test_spectrum(check, L, a, b):
    rows = [[ball({0: a, 1: b}.get(abs(r - c), 0)) for c in range(L)] for r in range(L)]
    predicted = check.vector(eigenvalue(n), "n", range(1, L + 1), L=L, a=a, b=b)
    spectrum = check.eigh(arb_mat(rows), scale=1)
    check.eigenvalues(predicted, spectrum, scale=1)
    waves = [check.vector(unit, "j", range(1, L + 1), L=L, n=k) for k in range(1, L + 1)]
    check.eigenvectors([*zip(predicted, waves, strict=True)], spectrum)
