"""The open lattice: its formulas, and what H does to a wave at any angle."""

from theory import (
    Abs,
    And,
    Claim,
    Eq,
    Expr,
    Fact,
    Facts,
    Function,
    Ne,
    Proof,
    Result,
    cos,
    define,
    integers,
    pi,
    reals,
    sin,
    sqrt,
    within,
)
from theory.beyond.open_lattice.cotangent import multiple_angle
from theory.beyond.open_lattice.standing_waves import not_constant, over_sites, square_sum, wave_sum
from theory.lemmas.matrices.centring import centred
from theory.lemmas.sums.damped import line_sum, resonance
from theory.lemmas.sums.finite import constant_sum
from theory.paper.corollary_2 import Lambda
from theory.paper.corollary_2.continuum import damping, q

result = Result(
    "open-lattice",
    "The open boundary on a finite lattice",
    r"$L$ words sit on a line, with $H_{ij} = q^{|i-j|}$ and $q = e^{-2/(\sigma L)}$, and "
    r"$p_j = j - (L-1)/2$ counts steps from the middle. For $\mu = 1, \dots, L-1$, one angle "
    r"$\theta_\mu$ in $(\mu\pi/L, (\mu+1)\pi/L)$ solves the odd or the even condition, as $\mu$ is "
    r"odd or even. It gives an eigenvector of $PHP$ with the eigenvalue $\Lambda(\theta_\mu)$, and "
    r"with the constant these are all. As $L$ grows, $L\theta_\mu/2$ tends to "
    r"Proposition 3's $k_\mu$. $F_\mu$ and $u^{(\mu)}$ are the condition and the mode "
    "of that parity. $H$ is a Toeplitz matrix, the Kac–Murdock–Szegő matrix.",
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
    latex=r"\lambda_L(#1)",
    meaning="The eigenvalue is the ring's transform, at an angle that the ends select",
    headline=True,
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
    latex=r"F_{\mathrm{odd},L}(#1)",
    meaning="It vanishes at the angle of an odd mode",
    headline=True,
)
even_condition = result.formula(
    "even_condition",
    theta,
    value=eigenvalue(theta) * (cos(theta * (L + 1) / 2) - q * cos(theta * (L - 1) / 2))
    - (1 + q) * mean(theta),
    latex=r"F_{\mathrm{even},L}(#1)",
    meaning="It vanishes at the angle of an even mode",
    headline=True,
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


EXAMPLE = {"sigma": 1, "L": 12, "mu": 1, "nu": 2, "i": 1, "theta": pi / 8, "phi": pi / 5}
SINE = -pi / 2  # the phase that turns a cosine into a sine


def signs(p: Proof, theta: Expr = theta) -> None:
    bounds = (q > 0) & (q < 1) & (q**2 < 1) & (resonance(q, theta) > 0)
    p.have(bounds, "a step damps the kernel", by=damping)


@result.theorem(
    "$H$ stretches an odd mode, apart from a term from the ends",
    given=[sigma > 0, *within(i, size=L)],
    claim=Eq(
        over_sites(H(i, j) * odd_mode(theta, j)),
        eigenvalue(theta)
        * (odd_mode(theta, i) + (q ** (i + 1) - q ** (L - i)) * odd_condition(theta) / (1 - q**2)),
    ),
    example=EXAMPLE,
)
def odd_image(p: Proof) -> Facts:
    signs(p)
    return line_sum(q=q, alpha=theta * offset(0) + SINE) * (1 / resonance(q, theta))


SHIFT = (eigenvalue(theta) - (1 + q) / (1 - q)) * mean(theta)


@result.theorem(
    "It stretches an even mode too, and adds a constant",
    given=[sigma > 0, Ne(sin(theta / 2), 0), *within(i, size=L)],
    claim=Eq(
        over_sites(H(i, j) * even_mode(theta, j)),
        eigenvalue(theta) * even_mode(theta, i)
        + SHIFT
        - (q ** (i + 1) + q ** (L - i)) * even_condition(theta) / (1 - q**2),
    ),
    example=EXAMPLE,
)
def even_image(p: Proof) -> Facts:
    signs(p)
    ends, edge = q ** (i + 1) + q ** (L - i), cos(theta * offset(L)) - q * cos(theta * offset(0))
    wave = p.have(
        Eq(
            over_sites(H(i, j) * cos(theta * offset(j))),
            eigenvalue(theta) * cos(theta * offset(i)) - ends * edge / resonance(q, theta),
        ),
        "two geometric sums",
        by=line_sum(alpha=theta * offset(0)) * (1 / resonance(q, theta)),
    )
    constant = p.have(
        Eq(over_sites(H(i, j)), (1 + q - ends) / (1 - q)),
        r"the same at $\theta = 0$",
        by=line_sum(theta=0, alpha=0) * (1 / (1 - q) ** 2),
    )
    return [wave, constant * mean(theta)]


def _normalised(shape: Function, norm: Function, coordinate: Function) -> Claim:
    return And(
        Eq(over_sites(shape(theta, j)), 0),
        Eq(over_sites(shape(theta, j) ** 2), norm(theta)),
        norm(theta) > 0,
        Eq(over_sites(coordinate(theta, j) ** 2), eigenvalue(theta)),
    )


def _variance(
    p: Proof, shape: Function, norm: Function, coordinate: Function, squares: Fact
) -> None:
    signs(p)
    p.have(eigenvalue(theta) / norm(theta) > 0, "the amplitude is real")
    (
        p.calc(over_sites(coordinate(theta, j) ** 2))
        .eq(eigenvalue(theta) / norm(theta) * over_sites(shape(theta, j) ** 2), "square it")
        .eq(eigenvalue(theta), "the norm cancels", by=squares * (eigenvalue(theta) / norm(theta)))
    )


@result.theorem(
    "An odd mode is centred and not zero, and its coordinate's variance is the eigenvalue",
    given=[sigma > 0, L >= 2, theta > 0, theta < pi],
    claim=_normalised(odd_mode, odd_squared_norm, odd_coordinate),
    example=EXAMPLE,
)
def odd_norm(p: Proof) -> None:
    u, norm = odd_mode(theta, j), odd_squared_norm(theta)
    p.have((sin(theta) > 0) & (sin(theta / 2) > 0), "less than half a turn")
    p.have(Eq(over_sites(u), 0), "a sum at equal steps", by=wave_sum(alpha=SINE))
    squares = p.have(Eq(over_sites(u**2), norm), "double the angle", by=square_sum(alpha=SINE))
    p.have(norm > 0, r"$|\sin L\theta| < L \sin\theta$", by=multiple_angle)
    _variance(p, odd_mode, odd_squared_norm, odd_coordinate, squares)


@result.theorem(
    "The same holds of an even mode",
    given=[sigma > 0, L >= 3, theta > 0, theta < pi],
    claim=_normalised(even_mode, even_squared_norm, even_coordinate),
    example=EXAMPLE,
)
def even_norm(p: Proof) -> None:
    u, norm, c = even_mode(theta, j), even_squared_norm(theta), mean(theta)
    p.have((sin(theta) > 0) & (sin(theta / 2) > 0), "less than half a turn")
    waves, count = wave_sum(alpha=0), constant_sum(c=1, m=0, n=L - 1)
    p.have(Eq(over_sites(u), 0), "$c$ is the mean", by=[waves, count * c])
    squares = p.have(
        Eq(over_sites(u**2), norm),
        "expand, and double the angle",
        by=[square_sum(alpha=0), waves * (-2 * c), count * c**2],
    )
    p.have(over_sites(u**2) > 0, "the cosine is not constant", by=not_constant)
    p.have(norm > 0, "so the norm is positive")
    _variance(p, even_mode, even_squared_norm, even_coordinate, squares)
