"""The roots of the cotangent equation converge to that of cot k = B/k + Ck, as L grows."""

from theory import (
    Abs,
    And,
    Claim,
    Continuous,
    Derivative,
    Eq,
    Expr,
    ForAll,
    Is,
    Lambda,
    Ne,
    Proof,
    axiom,
    cos,
    define,
    function,
    integers,
    lemma,
    pi,
    reals,
    sin,
)
from theory.beyond.open_lattice.cotangent import inside, quadrant, regular, secular, window
from theory.lemmas.analysis.limits import tends
from theory.lemmas.analysis.monotonic import decreasing_by_slope
from theory.lemmas.analysis.trigonometry import angle_below_tan
from theory.paper.corollary_2.continuum import over_L

mu, L = integers("mu L")
a, b, c, k, x, y, x0, B, C, theta = reals("a b c k x y x_0 B C theta")
angle = function("Theta", L, latex=r"\theta_{#1}")
beta, gamma = function("beta", L, latex=r"\beta_{#1}"), function("gamma", L, latex=r"\gamma_{#1}")

limiting = define("limiting", B, C, k, value=cos(k) / sin(k) - B / k - C * k, latex="g_{#1,#2}(#3)")
ratio = define(
    "ratio", theta, value=theta * cos(theta / 2) / (2 * sin(theta / 2)), latex=r"\rho(#1)"
)
TOP = (mu + 1) * pi / 2
COEFFICIENTS = [mu >= 1, B <= 1, C >= 0]


def _quadrant(*points: Expr) -> list[Claim]:
    return [bound for point in points for bound in (point > mu * pi / 2, point < TOP)]


_EXAMPLE = {"mu": 1, "B": -3 * pi / 4, "C": 0, "k": 3 * pi / 4}
ROOT = [*COEFFICIENTS, *_quadrant(k), Eq(limiting(B, C, k), 0)]


@lemma(
    "The limiting function falls at a rate of a half or more",
    given=[*COEFFICIENTS, *_quadrant(a, b), a < b],
    claim=limiting(B, C, a) + a / 2 > limiting(B, C, b) + b / 2,
    example={**_EXAMPLE, "a": 2, "b": 3},
)
def steep(p: Proof) -> None:
    g, slope = Lambda(x, limiting(B, C, x) + x / 2), (1 - 2 / sin(x) ** 2) / 2 + B / x**2 - C
    p.have(2 * a > 3, r"as $\pi > 3$")
    for end in (a, b):
        p.have(Ne(sin(end), 0), "inside a quadrant", by=quadrant)
    with p.show(Continuous(g(x), x, (a, b)), "it is continuous"):
        p.have(Ne(sin(x0), 0), "inside a quadrant", by=quadrant)
    with p.show(
        ForAll(x, [a < x, x < b], Is(Derivative(g(y), y, x), slope) & (slope < 0)), "its slope"
    ):
        p.have(Ne(sin(x), 0), "inside a quadrant", by=quadrant)
        p.have(1 / sin(x) ** 2 >= 1, "a sine is at most 1")
        p.have(2 * B / x**2 < 1, "as $x > 3/2$")
    p.have(g(a) > g(b), "so it falls", by=decreasing_by_slope(g=Lambda(x, slope)))


@lemma(
    r"$x \cot x$ is close to 1",
    given=[theta > 0, theta < pi],
    claim=(ratio(theta) > 0) & (Abs(ratio(theta) - 1) <= theta / 2),
    example={"theta": 1},
)
def ratio_near_one(p: Proof) -> None:
    half = theta / 2
    p.have((sin(half) > 0) & (cos(half) > 0) & (sin(half) < half), "the first quadrant")
    p.have(ratio(theta) < 1, r"$x < \tan x$", by=angle_below_tan)
    circle = p.have(Eq(sin(half) ** 2 + cos(half) ** 2, 1), "Pythagoras")
    p.have(sin(half) + cos(half) > 1, "two sides of a triangle", by=circle)
    p.have(ratio(theta) > cos(half), r"$\sin x < x$")


@lemma(
    "Two terms with bounded weights",
    given=[x > 1, x < c],
    claim=Abs(a / x + x * b) <= Abs(a) + c * Abs(b),
    example={"x": 2, "c": 3},
)
def weighted(p: Proof) -> None:
    p.have((Abs(a / x) <= Abs(a)) & (Abs(x * b) <= c * Abs(b)), "term by term")


def _bound(b: Expr, c: Expr, ratio: Expr) -> Expr:
    return 2 * Abs(b * ratio - B) + 2 * TOP * Abs(c / ratio - C)


@lemma(
    "A root on the lattice is close to the limiting one",
    given=[*ROOT, mu < L, *window(theta), Eq(secular(b / L, c * L, theta), 0)],
    claim=Abs(L * theta / 2 - k) <= _bound(b, c, ratio(theta)),
    example={**_EXAMPLE, "L": 3, "theta": pi / 2, "b": -3, "c": 0},
)
def root_is_near(p: Proof) -> None:
    kappa, rho = L * theta / 2, ratio(theta)
    p.have((theta > 0) & (theta < pi) & regular(theta), "inside the window", by=inside)
    p.have(And(*_quadrant(kappa)), "multiply by $L/2$")
    p.have((kappa > 1) & (rho > 0), "by the signs")
    first = define("first", value=b * rho - B, latex=r"\delta_1")
    second = define("second", value=c / rho - C, latex=r"\delta_2")
    p.have(
        Eq(limiting(B, C, kappa), first / kappa + kappa * second),
        "subtract the lattice's equation",
        by=p.hypothesis(Eq(secular(b / L, c * L, theta), 0)),
    )
    for low, high in ((k, kappa), (kappa, k)):
        with p.show((low < high) >> (high - low <= 2 * Abs(limiting(B, C, kappa))), "on one side"):
            p.have(
                limiting(B, C, low) + low / 2 > limiting(B, C, high) + high / 2,
                "$g$ is steep",
                steep,
            )
    p.have(
        Abs(first / kappa + kappa * second) <= Abs(first) + TOP * Abs(second),
        "the triangle inequality",
        by=weighted(a=first, b=second, x=kappa, c=TOP),
    )
    p.have(Abs(kappa - k) <= 2 * (Abs(first) + TOP * Abs(second)), "together")


_s, _rho = function("s", L, latex="s_{#1}"), function("rho", L, latex=r"\rho_{#1}")
_LIMITS = [tends(beta(L), B, L), tends(gamma(L), C, L)]
_CONSTANT = {**_EXAMPLE, "beta": lambda L: -3 * pi / 4, "gamma": lambda L: 0}


@lemma(
    "The bound vanishes",
    given=[
        mu >= 1,
        *_LIMITS,
        ForAll(L, mu < L, (_rho(L) > 0) & (Abs(_rho(L) - 1) <= TOP / L)),
        ForAll(L, mu < L, Abs(_s(L) - k) <= _bound(beta(L), gamma(L), _rho(L))),
    ],
    claim=tends(_s(L), k, L),
    example={**_CONSTANT, "rho": lambda L: 1, "s": lambda L: 3 * pi / 4},
)
def squeezed(p: Proof) -> None:
    squeeze, bound = axiom("squeeze_sequence"), _bound(beta(L), gamma(L), _rho(L))
    p.have(tends(TOP / L, 0, L), "the angle vanishes")
    p.have(tends(_rho(L), 1, L), "squeeze", by=squeeze(s=_rho, t=over_L(TOP / L), v=1, a=mu + 1))
    p.have(tends(bound, 0, L), "by continuity")
    p.have(tends(_s(L), k, L), "squeeze again", by=squeeze(t=over_L(bound), v=k, a=mu + 1))


_WINDOWS = ForAll(L, mu < L, And(*window(angle(L))))
_ROOTS = ForAll(L, mu < L, Eq(secular(beta(L) / L, gamma(L) * L, angle(L)), 0))


@lemma(
    "The roots converge",
    given=[*ROOT, *_LIMITS, _WINDOWS],
    claim=_ROOTS >> tends(L * angle(L) / 2, k, L),
    example={**_CONSTANT, "Theta": lambda L: 3 * pi / (2 * L)},
)
def roots_converge(p: Proof) -> None:
    kappa, rho, windows = L * angle(L) / 2, ratio(angle(L)), p.hypothesis(_WINDOWS).at(L)
    p.have(ForAll(L, mu < L, regular(angle(L))), "inside the windows", by=[windows, inside])
    with p.show(ForAll(L, mu < L, (rho > 0) & (Abs(rho - 1) <= TOP / L)), r"$\rho$ is close to 1"):
        p.have(And(*window(angle(L))), "the window", by=windows)
        p.have((angle(L) > 0) & (angle(L) < pi), "less than half a turn", by=inside)
        p.have((rho > 0) & (Abs(rho - 1) <= angle(L) / 2), "a small angle", by=ratio_near_one)
    with p.show(_ROOTS >> tends(kappa, k, L), "if they are roots"):
        p.have(
            ForAll(L, mu < L, Abs(kappa - k) <= _bound(beta(L), gamma(L), rho)),
            "each is close to $k$",
            by=[windows, p.hypothesis(_ROOTS).at(L), root_is_near],
        )
        p.have(
            tends(kappa, k, L),
            "and the bound vanishes",
            by=squeezed(s=over_L(kappa), rho=over_L(rho)),
        )
