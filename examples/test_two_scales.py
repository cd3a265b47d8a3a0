"""A ring whose kernel is the sum of two exponentials, by citing Corollary 2 twice."""

from theory import Eq, Result, at, corollary_2, cos, define, integers, pi, reals, total, within
from verify import comparison, periodised_exponential, replay, sigmas, st

pytest_plugins = ["verify.plugin"]

result = Result("two-scales", "Two exponentials on a ring", "Their eigenvalues add.")
i, j, n, L = integers("i j n L")
sigma, s, t, alpha = reals("sigma s t alpha")


def at_both_scales(formula):
    return at(formula, sigma, s) + at(formula, sigma, t)


G = define("G", i, j, value=at_both_scales(corollary_2.H(i, j)), latex="G_{#1,#2}")
v = define("v", j, value=cos(pi * n * corollary_2.x(j) + alpha), latex="v_{#1}")
mu = result.formula(
    "mu", n, value=at_both_scales(corollary_2.eigenvalue(n)), latex=r"\mu_{#1}", meaning="Spectrum"
)


@result.main(
    "Every wave is an eigenvector",
    given=[s > 0, t > 0, *within(i, size=L)],
    claim=Eq(total(G(i, j) * v(j), j, size=L), mu(n) * v(i)),
    example={"s": 1, "t": 2, "L": 12, "i": 0},
)
def waves(p):
    return [corollary_2.waves(sigma=s), corollary_2.waves(sigma=t)]


test_proof = replay(result)


@comparison(result, L=st.integers(2, 12), s=sigmas, t=sigmas)
def test_spectrum(check, L, s, t):
    spectrum = check.eigh(periodised_exponential(L, s) + periodised_exponential(L, t))
    check.eigenvalues(check.vector(mu(n), "n", range(L), L=L, s=s, t=t), spectrum)
