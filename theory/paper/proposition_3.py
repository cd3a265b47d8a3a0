"""Proposition 3: on an open interval, the exponential kernel's components are shifted waves."""

from sympy import cos, sin, sqrt

from theory.notation import reals
from theory.result import Result
from theory.tactics.proof import Proof

result = Result(
    "proposition-3",
    "Modes of the exponential kernel on an open interval",
    r"The words fill $[-1, 1]$, and $H$ is the operator $K$ with kernel $e^{-|x-y|/\sigma}$.",
    claims=("C2",),
)

x, k, q, sigma = reals("x k q sigma")

eigenvalue = result.formula(
    "eigenvalue",
    k,
    value=2 * sigma / (1 + sigma**2 * k**2),
    latex=r"\lambda(#1)",
    meaning="The eigenvalue at wavenumber $k$",
)
odd_condition = result.formula(
    "odd_condition",
    k,
    value=sin(k) + sigma * k * cos(k),
    latex=r"F_{\mathrm{odd}}(#1)",
    meaning="Its positive zeros are the wavenumbers of the odd modes",
)
even_condition = result.formula(
    "even_condition",
    k,
    value=(1 + sigma * (1 + sigma) * k**2) * sin(k) - k * cos(k),
    latex=r"F_{\mathrm{even}}(#1)",
    meaning="Its positive zeros are the wavenumbers of the even modes",
)
odd_mode = result.formula(
    "odd_mode",
    *(k, x),
    value=sin(k * x),
    latex=r"u^{\mathrm{odd}}_{#1}(#2)",
    meaning="An odd mode",
)
even_mode = result.formula(
    "even_mode",
    *(k, x),
    value=cos(k * x) - sin(k) / k,
    latex=r"u^{\mathrm{even}}_{#1}(#2)",
    meaning="An even mode: a cosine less its mean",
)
odd_norm = result.formula(
    "odd_norm",
    k,
    value=1 + sigma / (1 + sigma**2 * k**2),
    latex=r"N_{\mathrm{odd}}(#1)",
    meaning="The squared norm of an odd mode",
)
even_norm = result.formula(
    "even_norm",
    k,
    value=1 + sin(2 * k) / (2 * k) - 2 * sin(k) ** 2 / k**2,
    latex=r"N_{\mathrm{even}}(#1)",
    meaning="The squared norm of an even mode",
)
odd_coordinate = result.formula(
    "odd_coordinate",
    *(k, x),
    value=sqrt(eigenvalue(k) / odd_norm(k)) * odd_mode(k, x),
    latex=r"w^{\mathrm{odd}}_{#1}(#2)",
    meaning="The PCA coordinate of the word at $x$, on an odd mode",
)
even_coordinate = result.formula(
    "even_coordinate",
    *(k, x),
    value=sqrt(eigenvalue(k) / even_norm(k)) * even_mode(k, x),
    latex=r"w^{\mathrm{even}}_{#1}(#2)",
    meaning="The PCA coordinate of the word at $x$, on an even mode",
)


@result.theorem(
    "The eigenvalue falls as the wavenumber grows",
    given=[sigma > 0, k >= 0, k < q],
    claim=(eigenvalue(q) > 0) & (eigenvalue(q) < eigenvalue(k)),
    example={"sigma": 1, "k": 2, "q": 4},
)
def ordering(p: Proof) -> None:
    p.have(sigma**2 * k**2 < sigma**2 * q**2, "the denominator grows")
