"""Corollary 2: the exponential kernel on a ring has a Lorentzian spectrum, and draws a circle."""

from typing import Any

from sympy import Abs, Sum, cos, exp, oo, pi, sin, sqrt

from theory.lemmas.centring import centred, total
from theory.lemmas.damped import image_sum
from theory.notation import Eq, define, integers, reals
from theory.result import Result
from theory.tactics.proof import Proof

result = Result(
    "corollary-2",
    "The exponential kernel on a ring",
    r"$L$ words sit at $x_j = (2j + 1 - L)/L$ on a ring of length 2, and $H_{ij} = m(x_i - x_j)$, "
    r"where $m$ adds $e^{-|\Delta|/\sigma}$ over all the images of $\Delta$. One step damps it by "
    r"$q = e^{-2/(\sigma L)}$. The wave with $k = \pi n$ has the eigenvalue $\Lambda(2k/L)$, which "
    r"falls as $|k|$ grows, so the top two principal components draw a circle. The squared "
    r"amplitude is $2/L$ times the eigenvalue, or $1/L$ times at $n = L/2$, "
    "and tends to a Lorentzian.",
    claims=("C2",),
)

i, j, a, b, n, t, image, L = integers("i j a b n t p L")
k, alpha, theta, phi, sigma, Delta = reals("k alpha theta phi sigma Delta")

q = define("q", value=exp(-2 / (sigma * L)), latex="q")
x = define("x", j, value=(2 * j + 1 - L) / L, latex="x_{#1}")
m = define("m", Delta, value=Sum(exp(-Abs(Delta + 2 * image) / sigma), (image, -oo, oo)))
H = define("H", i, j, value=m(x(i) - x(j)), latex="H_{#1,#2}")
PHP = centred(H, L)

kernel = result.formula(
    "kernel",
    j,
    value=(q**j + q ** (L - j)) / (1 - q**L),
    latex="m_{#1}",
    meaning=r"The kernel at $j$ steps, for $0 \le j \le L$",
)
Lambda = result.formula(
    "Lambda",
    theta,
    value=(1 - q**2) / (1 - 2 * q * cos(theta) + q**2),
    latex=r"\Lambda(#1)",
    meaning=r"The kernel's transform, for a wave that turns by $\theta$ a step",
)
eigenvalue = result.formula(
    "eigenvalue",
    n,
    value=Lambda(2 * pi * n / L),
    latex=r"\lambda_{#1}",
    meaning=r"The eigenvalue of the waves with $k = \pi n$",
)
squared_amplitude = result.formula(
    "squared_amplitude",
    n,
    value=2 * eigenvalue(n) / L,
    latex="A_{#1}",
    meaning="The squared amplitude $a_n^2$ of a sine and cosine pair",
)
nyquist_squared_amplitude = result.formula(
    "nyquist_squared_amplitude",
    value=(1 - q) / (L * (1 + q)),
    latex=r"A_{\mathrm{Nyq}}",
    meaning=r"The squared amplitude at $n = L/2$, which is $\Lambda(\pi)/L$",
)
limit_squared_amplitude = result.formula(
    "limit_squared_amplitude",
    k,
    value=2 * sigma / (1 + sigma**2 * k**2),
    latex=r"A_\infty(#1)",
    meaning="The squared amplitude of a pair in the continuum",
)
sine = result.formula(
    "sine",
    *(n, j),
    value=sqrt(squared_amplitude(n)) * sin(pi * n * x(j)),
    latex=r"w^{\mathrm{sin}}_{#1,#2}",
    meaning="The first PCA coordinate of a pair",
)
cosine = result.formula(
    "cosine",
    *(n, j),
    value=sqrt(squared_amplitude(n)) * cos(pi * n * x(j)),
    latex=r"w^{\mathrm{cos}}_{#1,#2}",
    meaning="The second PCA coordinate of a pair",
)
nyquist = result.formula(
    "nyquist",
    j,
    value=sqrt(nyquist_squared_amplitude) * cos(pi * j),
    latex=r"w^{\mathrm{Nyq}}_{#1}",
    meaning=r"The PCA coordinate at $n = L/2$, where $\cos \pi j = (-1)^j$",
)

EXAMPLE = {"sigma": 1, "L": 12, "n": 1, "i": 1, "j": 2, "t": 2, "theta": 0, "phi": 1}


def over_sites(body: Any) -> Any:
    return total(body, j, size=L)


@result.theorem(
    "The images add up to a closed form",
    given=[sigma > 0, L >= 1, Abs(j) <= L],
    claim=Eq(m(2 * j / L), kernel(Abs(j))),
    example=EXAMPLE,
)
def closed_form(p: Proof) -> Any:
    distance = p.have(Eq(Abs(2 * j / L), 2 * Abs(j) / L), "the distance")
    p.have(2 * Abs(j) / L <= 2, "it is at most a period")
    p.have(exp(-2 / sigma) < 1, "each period damps an image")
    return [image_sum(Delta=2 * j / L), distance]
