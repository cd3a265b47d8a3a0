"""Proposition 3 at finite L, exactly: the exponential kernel on a line of L words."""

import sympy as sp
from sympy import Equivalent

from theory import (
    All,
    And,
    Claim,
    Eq,
    Expr,
    Fact,
    Facts,
    ForAll,
    Implies,
    KroneckerDelta,
    Ne,
    Piecewise,
    Proof,
    at,
    cos,
    define,
    function,
    integers,
    lemma,
    pi,
    reals,
    sin,
    sqrt,
    within,
)
from theory.beyond.open_lattice.cotangent import (
    HIGH,
    LOW,
    MODE,
    ODD,
    even_window,
    inside,
    odd_window,
    quadrant,
    regular,
    secular,
    secular_decreases,
    window,
)
from theory.beyond.open_lattice.root_limit import limiting, roots_converge
from theory.beyond.open_lattice.standing_waves import over_sites
from theory.beyond.open_lattice.waves import (
    EXAMPLE,
    PHP,
    SHIFT,
    H,
    eigenvalue,
    even_condition,
    even_coordinate,
    even_image,
    even_mode,
    even_norm,
    even_squared_norm,
    mean,
    odd_condition,
    odd_coordinate,
    odd_image,
    odd_mode,
    odd_norm,
    odd_squared_norm,
    result,
    signs,
)
from theory.lemmas.analysis.limits import tends
from theory.lemmas.analysis.single_root import (
    falls,
    has_one_root,
    names_the_root,
    same_roots,
    single_root,
    the_root,
    together,
    vanish_together,
)
from theory.lemmas.matrices.centring import centred_symmetric, constant_removed, v
from theory.lemmas.matrices.eigenvectors import (
    eigenvectors_and_constant_span,
    stretched_is_eigenvector,
)
from theory.lemmas.matrices.pca import distinct_orthogonal, holds_pca, pca_coordinates
from theory.lemmas.sums.damped import resonance
from theory.paper import corollary_2, proposition_3
from theory.paper.corollary_2.continuum import damping, lorentzian, over_L, q, tau, tau_limit

__all__ = [
    "H",
    "PHP",
    "eigenvalue",
    "even_condition",
    "even_coordinate",
    "even_mode",
    "even_squared_norm",
    "mean",
    "odd_condition",
    "odd_coordinate",
    "odd_mode",
    "odd_squared_norm",
    "result",
]

i, j, t, mu, nu, L = integers("i j t mu nu L")
k, x, theta, phi, sigma = reals("k x theta phi sigma")
angle = function("Theta", mu, latex=r"\theta_{#1}")


def by_parity(odd: Expr, even: Expr) -> Expr:
    return Piecewise((odd, ODD), (even, True))


condition = define(
    "F", mu, theta, value=by_parity(odd_condition(theta), even_condition(theta)), latex="F_{#1}(#2)"
)
mode = define(
    "u",
    mu,
    theta,
    j,
    value=by_parity(odd_mode(theta, j), even_mode(theta, j)),
    latex="u^{(#1)}_{#3}(#2)",
)

# Each parity, with the coefficients of its condition in the form of cotangents.
CASES = ((ODD, -tau, 0), (~ODD, 1, (1 + tau) / tau**2))


def cotangents(beta: Expr, gamma: Expr, theta: Expr = theta) -> Expr:
    return secular(beta / L, gamma * L, theta)


@result.theorem(
    "On its interval, each condition is an equation between cotangents",
    given=[sigma > 0, *MODE, *window(theta)],
    claim=Equivalent(
        Eq(condition(mu, theta), 0),
        Eq(by_parity(*(cotangents(beta, gamma) for _, beta, gamma in CASES)), 0),
    ),
    example=EXAMPLE,
)
def cotangent_form(p: Proof) -> None:
    signs(p)
    p.have(regular(theta), "no denominator vanishes", by=inside)
    p.have((tau > 0) & (eigenvalue(theta) > 0), "by the signs")
    factors = (1 + q) * sin(theta / 2), (1 - q) * eigenvalue(theta) * cos(theta / 2)
    for F, factor, (_, beta, gamma) in zip(
        (odd_condition, even_condition), factors, CASES, strict=True
    ):
        G = cotangents(beta, gamma)
        p.have(Eq(F(theta), factor * sin(L * theta / 2) * G), "the addition formulas")
        p.have(Equivalent(Eq(F(theta), 0), Eq(G, 0)), "the other factors are not zero")


F_MU = sp.Lambda(x, condition(mu, x))
ONE_ROOT = has_one_root(F_MU, LOW, HIGH)


@result.theorem(
    r"Each interval $(\mu\pi/L, (\mu+1)\pi/L)$ holds exactly one root $\theta_\mu$",
    given=[sigma > 0, *MODE],
    claim=And(*ONE_ROOT),
    example=EXAMPLE,
)
def one_root(p: Proof) -> None:
    signs(p, 0)
    p.have(tau > 0, "by the signs")
    for (case, beta, gamma), crossing in zip(CASES, (odd_window, even_window), strict=True):
        b, c = beta / L, gamma * L
        G = sp.Lambda(x, secular(b, c, x))
        with p.show(case >> And(*ONE_ROOT), "by parity"):
            p.have((b * L <= 1) & (c >= 0), "the coefficients")
            p.have(same_roots(F_MU, G, LOW, HIGH), "use cotangents", by=cotangent_form)
            p.have(falls(G, LOW, HIGH), "$G$ decreases", by=secular_decreases)
            p.have(has_one_root(G, LOW, HIGH)[0], "and changes sign", by=crossing)
            p.have(And(*ONE_ROOT), "so it has one root", by=single_root)
    p.have(
        ForAll(x, window(x), regular(x) & (resonance(q, x) > 0)),
        "the conditions are defined in the window",
        by=[inside, damping],
    )


def solves(mu: Expr, theta: Expr) -> list[Claim]:
    return [theta > mu * pi / L, theta < (mu + 1) * pi / L, Eq(condition(mu, theta), 0)]


# The examples need a root, which has no closed form.
ROOT = the_root(F_MU, LOW, HIGH)


def _root_at(**values: Expr) -> Fact:
    """Facts that say that ROOT is a root, at these values."""
    root = names_the_root(f=F_MU, a=LOW, b=HIGH)
    return together(one_root, root, inside(theta=ROOT), damping(theta=ROOT))(**values)


@result.theorem(
    r"$\theta_\mu$ gives an eigenvector of $PHP$ that is centred and not zero",
    given=[sigma > 0, *MODE, *solves(mu, theta), *within(i, size=L)],
    claim=Eq(over_sites(PHP(i, j) * mode(mu, theta, j)), eigenvalue(theta) * mode(mu, theta, i))
    & Eq(over_sites(mode(mu, theta, j)), 0)
    & (over_sites(mode(mu, theta, j) ** 2) > 0),
    example={**EXAMPLE, "theta": at(ROOT, (sigma, L, mu), (1, 12, 1))},
    example_script=lambda p: _root_at(sigma=1, L=12, mu=1),
)
def modes(p: Proof) -> None:
    signs(p)
    p.have((theta > 0) & (theta < pi) & regular(theta), "inside the window", by=inside)
    u, value = (lambda j: mode(mu, theta, j)), eigenvalue(theta)
    goal = (
        Eq(over_sites(PHP(i, j) * u(j)), value * u(i))
        & Eq(over_sites(u(j)), 0)
        & (over_sites(u(j) ** 2) > 0)
    )
    for case, shape, F, image, norm, shift in (
        (ODD, odd_mode, odd_condition, odd_image, odd_norm, 0),
        (~ODD, even_mode, even_condition, even_image, even_norm, SHIFT),
    ):
        with p.show(case >> goal, "by parity"):
            root = p.have(Eq(F(theta), 0), "the condition")
            p.have(ForAll(j, [], Eq(u(j), shape(theta, j))), "the mode")
            p.have(
                Eq(over_sites(shape(theta, j)), 0) & (over_sites(shape(theta, j) ** 2) > 0),
                "it is centred and not zero",
                by=norm,
            )
            p.have(
                ForAll(
                    t,
                    within(t, size=L),
                    Eq(over_sites(H(t, j) * shape(theta, j)), value * shape(theta, t) + shift),
                ),
                "the term from the ends vanishes",
                by=[image(i=t), root],
            )
            p.have(goal, "$P$ removes the constant", by=stretched_is_eigenvector)


@result.theorem(
    r"The eigenvalues are positive, and decrease strictly with $\mu$",
    given=[sigma > 0, mu >= 1, mu < nu, nu < L, *window(theta), *solves(nu, phi)[:2]],
    claim=(eigenvalue(phi) > 0) & (eigenvalue(phi) < eigenvalue(theta)),
    example=EXAMPLE,
)
def ordering(p: Proof) -> Facts:
    signs(p)
    signs(p, phi)
    p.have((theta > 0) & (phi < pi), "inside the windows", by=inside)
    p.have(nu * pi / L >= HIGH, "the windows do not overlap")
    return corollary_2.decreasing


_ROOTS = (
    ForAll(mu, MODE, And(*solves(mu, angle(mu))[:2])),
    ForAll(mu, MODE, solves(mu, angle(mu))[2]),
)


@result.theorem(
    "With the constant, which $PHP$ sends to zero, the modes are a basis",
    given=[
        sigma > 0,
        *_ROOTS,
        Eq(over_sites(v(j)), 0),
        ForAll(mu, MODE, Eq(over_sites(mode(mu, angle(mu), j) * v(j)), 0)),
        *within(i, size=L),
    ],
    claim=Eq(v(i), 0) & Eq(over_sites(PHP(i, j)), 0),
    example={**EXAMPLE, "v": lambda j: 0, "Theta": sp.Lambda(mu, at(ROOT, (sigma, L), (1, 12)))},
    example_script=lambda p: _root_at(sigma=1, L=12),
)
def completeness(p: Proof) -> None:
    u, value = (lambda mu, j: mode(mu, angle(mu), j)), (lambda mu: eigenvalue(angle(mu)))
    roots = [p.hypothesis(formula) for formula in _ROOTS]
    signs(p, 0)
    p.have(
        ForAll(t, within(t, size=L), Eq(over_sites(PHP(t, j)), 0)),
        "$P$ removes a constant",
        by=constant_removed,
    )
    stretch = ForAll(
        t, within(t, size=L), Eq(over_sites(PHP(t, j) * u(mu, j)), value(mu) * u(mu, t))
    )
    with p.show(
        ForAll(mu, MODE, (value(mu) > 0) & (over_sites(u(mu, j) ** 2) > 0) & stretch), "each mode"
    ):
        p.have(
            And(*solves(mu, angle(mu))), "its angle is a root", by=[root.at(mu) for root in roots]
        )
        signs(p, angle(mu))
        p.have(value(mu) > 0, "its eigenvalue is positive")
        p.have(over_sites(u(mu, j) ** 2) > 0, "it is not zero", by=modes)
        p.have(stretch, "it is an eigenvector", by=modes)
    p.have(
        ForAll([mu, nu], [mu >= 1, mu < nu, nu < L], value(nu) < value(mu)),
        "the eigenvalues are distinct",
        by=[roots[0].at(mu), roots[0].at(nu), ordering],
    )
    p.have(Eq(v(i), 0), "so the $L$ eigenvectors span", by=eigenvectors_and_constant_span)
    p.have(Eq(over_sites(PHP(i, j)), 0), "the constant", by=constant_removed)


_continuum = by_parity(proposition_3.odd_condition(k), proposition_3.even_condition(k))
_SEQUENCE = (
    ForAll(L, mu < L, And(*window(angle(L)))),
    ForAll(L, mu < L, Eq(condition(mu, angle(L)), 0)),
)


@result.theorem(
    r"If $\theta_L$ is root $\mu$ on $L$ sites, then $L\theta_L/2 \to k_\mu$, and $2/L$ times its "
    r"eigenvalue tends to Proposition 3's",
    given=[
        sigma > 0,
        mu >= 1,
        k > mu * pi / 2,
        k < (mu + 1) * pi / 2,
        Eq(_continuum, 0),
        *_SEQUENCE,
    ],
    claim=tends(L * angle(L) / 2, k, L)
    & tends(2 * eigenvalue(angle(L)) / L, proposition_3.eigenvalue(k), L),
    example={
        "sigma": 4 / (3 * pi),
        "mu": 1,
        "k": 3 * pi / 4,
        "Theta": over_L(at(ROOT, (sigma, mu), (4 / (3 * pi), 1))),
    },
    example_script=lambda p: _root_at(sigma=4 / (3 * pi), mu=1),
)
def continuum(p: Proof) -> None:
    converges = tends(L * angle(L) / 2, k, L)
    p.have(Ne(sin(k), 0) & (k > 0), "inside a quadrant", by=quadrant)
    p.have(tends(tau, 1 / sigma, L), "the decay rate", by=tau_limit)
    limits = (
        (-1 / sigma, 0, proposition_3.odd_condition, sigma * k),
        (1, sigma * (1 + sigma), proposition_3.even_condition, -k),
    )
    for (case, beta, gamma), (B, C, F, factor) in zip(CASES, limits, strict=True):
        with p.show(case >> converges, "by parity"):
            root = p.have(Eq(F(k), 0), "Proposition 3's condition")
            p.calc(limiting(B, C, k)).eq(F(k) / (factor * sin(k)), "as a cotangent").eq(
                0, "at $k$", by=root
            )
            p.have(tends(beta, B, L) & tends(gamma, C, L), "the coefficients converge")
            lattice = Eq(cotangents(beta, gamma, angle(L)), 0)
            with p.show(ForAll(L, mu < L, lattice), "the lattice's condition, as cotangents"):
                p.have(
                    vanish_together(condition(mu, angle(L)), lattice.lhs),
                    "in the window",
                    by=[p.hypothesis(_SEQUENCE[0]).at(L), cotangent_form],
                )
                p.have(Eq(condition(mu, angle(L)), 0), "a root")
            p.have(converges, "so the roots converge", by=roots_converge)
    p.have(converges, "in either case")
    p.have(ForAll(L, L >= 1, resonance(q, angle(L)) > 0), "the denominator", by=damping)
    p.have(1 + sigma**2 * k**2 > 0, "and the limit's")
    scaled, limit = 2 * eigenvalue(angle(L)) / L, proposition_3.eigenvalue(k)
    p.have(
        tends(scaled, limit, L),
        "the transform tends to a Lorentzian",
        by=lorentzian(kappa=over_L(L * angle(L) / 2), s=over_L(scaled), v=limit),
    )


_u, _value = sp.Lambda((mu, j), mode(mu, angle(mu), j)), sp.Lambda(mu, eigenvalue(angle(mu)))
_length = sp.Lambda(mu, over_sites(_u(mu, j) ** 2))
_scale = sp.Lambda(mu, sqrt(_value(mu) / _length(mu)))
Y = define("Y", i, mu, value=_scale(mu) * _u(mu, i), latex="Y_{#1,#2}")
ARE_ROOTS = ForAll(mu, MODE, All(*solves(mu, angle(mu))))
PCA = holds_pca(Y, PHP, _value, size=L)
FALLING = ForAll([mu, nu], [mu >= 1, mu < nu, nu < L], _value(nu) < _value(mu))


def _components(*indices: Expr) -> list[Claim]:
    return [bound for index in indices for bound in (index >= 1, index <= L - 1)]


_SIGNS = All(
    regular(angle(mu)), resonance(q, angle(mu)) > 0, _length(mu) > 0, _value(mu) / _length(mu) > 0
)


@lemma(
    "No mode is zero, and every eigenvalue is positive",
    given=[sigma > 0, L >= 2, ARE_ROOTS],
    claim=ForAll(mu, _components(mu), _SIGNS),
    example=completeness.example,
    example_script=completeness.example_script,
)
def positive(p: Proof) -> None:
    signs(p, 0)
    with p.show(positive.claim, "take a mode"):
        p.have(And(*solves(mu, angle(mu))), "its angle is a root", p.hypothesis(ARE_ROOTS).at(mu))
        signs(p, angle(mu))
        p.have(regular(angle(mu)), "inside its interval", by=inside)
        p.have(_length(mu) > 0, "it is not zero", by=modes(i=0))
        p.have(_value(mu) > 0, "its eigenvalue is positive")


@lemma(
    "The eigenvalues fall, so no two are the same",
    given=[sigma > 0, L >= 2, ARE_ROOTS],
    claim=All(
        FALLING, ForAll([mu, nu], [*_components(mu, nu), Ne(mu, nu)], Ne(_value(mu), _value(nu)))
    ),
    example=completeness.example,
    example_script=completeness.example_script,
)
def falling(p: Proof) -> None:
    root = p.hypothesis(ARE_ROOTS)
    p.have(ForAll(x, [], resonance(q, x) > 0), "the denominator", by=damping)
    order = p.have(FALLING, r"$\Lambda$ decreases", by=[root.at(mu), root.at(nu), ordering])
    with p.show(falling.claim.args[1], "take two"):
        for one, other in ((mu, nu), (nu, mu)):
            p.have((one < other) >> (_value(other) < _value(one)), "in order", order.at(one, other))


@result.theorem(
    "Scaled to their eigenvalues, the modes are the PCA coordinates, by falling variance",
    given=[sigma > 0, L >= 2, ARE_ROOTS],
    claim=All(*PCA, FALLING),
    example=completeness.example,
    example_script=completeness.example_script,
)
def coordinates(p: Proof) -> None:
    root = p.hypothesis(ARE_ROOTS)
    signs(p, 0)
    image = Eq(over_sites(PHP(t, j) * _u(mu, j)), _value(mu) * _u(mu, t))
    p.have(
        ForAll([mu, t], [*_components(mu), *within(t, size=L)], image),
        "the modes are eigenvectors",
        by=[root.at(mu), modes],
    )
    centred = ForAll(mu, _components(mu), Eq(over_sites(_u(mu, j)), 0))
    p.have(centred, "of mean zero", by=[root.at(mu), modes(i=0)])
    symmetric = ForAll([i, t], within(i, t, size=L), Eq(PHP(i, t), PHP(t, i)))
    p.have(symmetric, "$PHP$ is symmetric", by=centred_symmetric)
    distinct = p.have(falling.claim.args[1], "and their eigenvalues differ", by=falling)
    vectors = {"G": PHP, "u": _u, "lambda_": _value, "N": L}
    overlap = over_sites(_u(mu, j) * _u(nu, j))
    orthogonal = Eq(overlap, _length(mu) * KroneckerDelta(mu, nu))
    with p.show(ForAll([mu, nu], _components(mu, nu), orthogonal), "so they are orthogonal"):
        with p.show(Ne(mu, nu) >> Eq(overlap, 0), "two of them"):
            p.have(Ne(_value(mu), _value(nu)), "have different eigenvalues", by=distinct.at(mu, nu))
            p.have(Eq(overlap, 0), "and no overlap", distinct_orthogonal)
        with p.show(Eq(mu, nu) >> Eq(overlap, _length(mu)), "one of them"):
            p.have(Eq(overlap, _length(mu)), "has its length", by=p.hypothesis(Eq(mu, nu)))
    p.have(
        ForAll(t, within(t, size=L), Eq(over_sites(PHP(t, j)), 0)),
        "$P$ removes a constant",
        by=constant_removed,
    )
    signed = p.have(positive.claim, "no mode is zero, and no eigenvalue", by=positive)
    p.have(ForAll(mu, _components(mu), _length(mu) > 0), "so each can be scaled", by=signed.at(mu))
    scaled = ForAll(mu, _components(mu), Eq(_scale(mu) ** 2 * _length(mu), _value(mu)))
    p.have(scaled, "to its eigenvalue", by=signed.at(mu))
    p.have(
        All(*PCA),
        "these are $L - 1$ vectors",
        pca_coordinates(Y=Y, s=_scale, nu=_length, **vectors),
    )
    p.have(FALLING, "in order", by=falling)


@result.main(
    "The PCA coordinates of the exponential kernel on a line of $L$ words",
    given=[L >= 2, sigma > 0],
    claim=All(ForAll(mu, MODE, All(*ONE_ROOT)), Implies(ARE_ROOTS, coordinates.claim)),
    example=EXAMPLE,
    symbols={
        "L": "the number of words",
        r"\sigma": "the width of the kernel, on an interval of length 2",
        "q": "the factor by which one step damps the kernel",
        "H": "the Gram matrix of the words' vectors",
        "P": "the projector that subtracts the mean",
        "p_j": "the number of steps from the middle of the line to word $j$",
        r"F_\mu": r"the boundary condition on mode $\mu$, which is odd or even as $\mu$ is",
        r"\theta_\mu": "its root: the angle by which that mode turns in one step",
        r"Y_{i,\mu}": r"coordinate $\mu$ of word $i$. It is the PCA coordinate because "
        r"$YY^\top = PHP$ and $Y^\top Y$ is diagonal",
    },
    differences=[
        r"Proposition 3 holds only in the limit $L \to \infty$. This theorem is exact for every "
        r"$L$, and one of its steps recovers Proposition 3 from it."
    ],
)
def main(p: Proof) -> Facts:
    signs(p, 0)
    p.have(ForAll(x, [], resonance(q, x) > 0), "the denominator", by=damping)
    p.have(
        ForAll([mu, x], [*MODE, *window(x)], regular(x)),
        "the conditions are defined on their intervals",
        by=inside,
    )
    p.have(main.claim.args[0], "each condition is a decreasing function of cotangents", one_root)
    p.have(main.claim.args[1], "their roots give $L - 1$ orthogonal eigenvectors", by=coordinates)
    return positive
