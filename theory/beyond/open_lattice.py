"""Proposition 3 at finite L, exactly: the exponential kernel on a line of L words."""

from typing import Any

from sympy import Abs, cos, pi, sin, sqrt

from theory.lemmas.centring import centred, total, within
from theory.lemmas.damped import line_sum, resonance_positive
from theory.notation import Eq, define, integers, reals
from theory.paper.corollary_2 import Lambda, q
from theory.result import Result
from theory.tactics.proof import Proof

result = Result(
    "open-lattice",
    "The open boundary on a finite lattice",
    r"$L$ words sit on a line, with $H_{ij} = q^{|i-j|}$ and $q = e^{-2/(\sigma L)}$, and "
    r"$p_j = j - (L-1)/2$ counts steps from the middle. For $\mu = 1, \dots, L-1$, one angle "
    r"$\theta_\mu$ in $(\mu\pi/L, (\mu+1)\pi/L)$ solves the odd or the even condition, as $\mu$ is "
    r"odd or even. It gives an eigenvector of $PHP$ with the eigenvalue $\Lambda(\theta_\mu)$, and "
    r"with the constant these are all. As $L$ grows, $L\theta_\mu/2$ tends to "
    r"Proposition 3's $k_\mu$.",
    claims=("C2",),
)

i, j, L = integers("i j L")
theta, sigma = reals("theta sigma")

H = define("H", i, j, value=q ** Abs(i - j), latex="H_{#1,#2}")
PHP = centred(H, L)
offset = define("p", j, value=j - (L - 1) / 2, latex="p_{#1}")

eigenvalue = result.formula(
    "eigenvalue",
    theta,
    value=Lambda(theta),
    latex=r"\lambda(#1)",
    meaning="The eigenvalue is the ring's transform, at an angle that the ends select",
)
mean = result.formula(
    "mean",
    theta,
    value=sin(L * theta / 2) / (L * sin(theta / 2)),
    latex="c(#1)",
    meaning=r"The mean of $\cos\theta p_j$",
)
odd_condition = result.formula(
    "odd_condition",
    theta,
    value=sin(theta * (L + 1) / 2) - q * sin(theta * (L - 1) / 2),
    latex=r"F_{\mathrm{odd}}(#1)",
    meaning="It vanishes at the angle of an odd mode",
)
even_condition = result.formula(
    "even_condition",
    theta,
    value=eigenvalue(theta) * (cos(theta * (L + 1) / 2) - q * cos(theta * (L - 1) / 2))
    - (1 + q) * mean(theta),
    latex=r"F_{\mathrm{even}}(#1)",
    meaning="It vanishes at the angle of an even mode",
)
odd_mode = result.formula(
    "odd_mode",
    *(theta, j),
    value=sin(theta * offset(j)),
    latex=r"u^{\mathrm{odd}}_{#2}(#1)",
    meaning="An odd eigenvector",
)
even_mode = result.formula(
    "even_mode",
    *(theta, j),
    value=cos(theta * offset(j)) - mean(theta),
    latex=r"u^{\mathrm{even}}_{#2}(#1)",
    meaning="An even eigenvector",
)
odd_squared_norm = result.formula(
    "odd_squared_norm",
    theta,
    value=(L - sin(L * theta) / sin(theta)) / 2,
    latex=r"N_{\mathrm{odd}}(#1)",
    meaning="The squared length of an odd eigenvector",
)
even_squared_norm = result.formula(
    "even_squared_norm",
    theta,
    value=(L + sin(L * theta) / sin(theta)) / 2 - L * mean(theta) ** 2,
    latex=r"N_{\mathrm{even}}(#1)",
    meaning="The squared length of an even eigenvector",
)
odd_coordinate = result.formula(
    "odd_coordinate",
    *(theta, j),
    value=sqrt(eigenvalue(theta) / odd_squared_norm(theta)) * odd_mode(theta, j),
    latex=r"w^{\mathrm{odd}}_{#2}(#1)",
    meaning="The PCA coordinate of an odd mode",
)
even_coordinate = result.formula(
    "even_coordinate",
    *(theta, j),
    value=sqrt(eigenvalue(theta) / even_squared_norm(theta)) * even_mode(theta, j),
    latex=r"w^{\mathrm{even}}_{#2}(#1)",
    meaning="The PCA coordinate of an even mode",
)

EXAMPLE = {"sigma": 1, "L": 12, "i": 1, "theta": 1}


def over_sites(body: Any) -> Any:
    return total(body, j, size=L)


@result.theorem(
    "$H$ stretches a sine, apart from a term from the ends",
    given=[sigma > 0, *within(i, size=L)],
    claim=Eq(
        over_sites(H(i, j) * odd_mode(theta, j)),
        eigenvalue(theta)
        * (odd_mode(theta, i) + (q ** (i + 1) - q ** (L - i)) * odd_condition(theta) / (1 - q**2)),
    ),
    example=EXAMPLE,
)
def odd_image(p: Proof) -> Any:
    p.have((q > 0) & (q < 1), "a step damps the kernel")
    p.have(1 - q**2 > 0, "and so do two")
    p.have(1 - 2 * q * cos(theta) + q**2 > 0, "the denominator", by=resonance_positive(q=q))
    return line_sum(q=q, alpha=theta * offset(0) - pi / 2)
