"""The roots of tan k = h(k), written sin k - h(k) cos k = 0, when the slope g of h is at most 1."""

from sympy import Mul

from theory import (
    And,
    Claim,
    Continuous,
    Eq,
    Exists,
    Expr,
    Facts,
    ForAll,
    Function,
    Integral,
    Is,
    Lambda,
    Ne,
    Piecewise,
    Proof,
    axiom,
    cos,
    floor,
    function,
    integers,
    lemma,
    pi,
    reals,
    sin,
)
from theory.lemmas.analysis.derivatives import differentiable_is_continuous, has_slope, integrate
from theory.lemmas.analysis.monotonic import increasing_by_slope, root_exists

x, k, q = reals("x k q")
mu, n = integers("mu n")
h, g = function("h", x), function("g", x)


def quadrant(index: Expr, angle: Expr) -> list[Claim]:
    return [index * pi / 2 < angle, angle < (index + 1) * pi / 2]


def gap(angle: Expr) -> Expr:
    return sin(angle) - h(angle) * cos(angle)


GENTLE = [has_slope(h, g), ForAll(x, [], g(x) <= 1)]
EXAMPLE = {"h": lambda x: -x, "g": lambda x: -1, "mu": 1, "n": 1, "k": 2, "q": 3}


@lemma(
    r"The sign of $\sin k \cos k$ alternates from quadrant to quadrant",
    given=quadrant(mu, k),
    claim=(-1) ** mu * sin(k) * cos(k) > 0,
    example=EXAMPLE,
)
def quadrant_sign(p: Proof) -> None:
    turned = sin(2 * k - mu * pi, evaluate=False)
    p.calc((-1) ** mu * sin(k) * cos(k)).eq(turned / 2, "double the angle").gt(0, "a half turn")


@lemma(
    r"$\tan k - h(k)$ increases across each quadrant",
    given=[*GENTLE, mu * pi / 2 < k, k < q, q < (mu + 1) * pi / 2],
    claim=gap(k) / cos(k) < gap(q) / cos(q),
    example=EXAMPLE,
)
def gap_increases(p: Proof) -> Facts:
    f, slope = Lambda(x, sin(x) / cos(x) - h(x)), Lambda(x, 1 + sin(x) ** 2 / cos(x) ** 2 - g(x))
    p.have(Continuous(h(x), x), "it is differentiable", by=differentiable_is_continuous)
    off_axes = p.have(
        ForAll(x, [k <= x, x <= q], Ne(sin(x), 0) & Ne(cos(x), 0)), "inside", quadrant_sign
    )
    p.have(Ne(cos(k), 0) & Ne(cos(q), 0), "at both points", [off_axes.at(k), off_axes.at(q)])
    return p.have(f(k) < f(q), r"$\sec^2 > 1$", by=increasing_by_slope(f=f, g=slope))


@lemma(
    "A quadrant holds at most one root",
    given=[*GENTLE, *quadrant(mu, k), *quadrant(mu, q), Eq(gap(k), 0), Eq(gap(q), 0)],
    claim=Eq(k, q),
    example={**EXAMPLE, "h": lambda x: -1, "g": lambda x: 0, "k": 3 * pi / 4, "q": 3 * pi / 4},
)
def at_most_one(p: Proof) -> None:
    for low, high in ((k, q), (q, k)):
        ordered = gap(low) / cos(low) < gap(high) / cos(high)
        p.have((low < high) >> ordered, "it increases", by=gap_increases(k=low))


FITS = [*GENTLE, mu >= 1, ForAll(x, x > 0, (-1) ** mu * h(x) > 0)]


@lemma(
    r"A quadrant in which $h$ has the tangent's sign holds exactly one root",
    given=FITS,
    claim=Exists(
        k, quadrant(mu, k), Eq(gap(k), 0) & ForAll(q, [*quadrant(mu, q), Eq(gap(q), 0)], Eq(q, k))
    ),
    example=EXAMPLE,
)
def exactly_one(p: Proof) -> None:
    low, high, sign = mu * pi / 2, (mu + 1) * pi / 2, (-1) ** mu
    p.have(Continuous(h(x), x), "it is differentiable", by=differentiable_is_continuous)
    p.have(Eq(Mul(sign, sign, evaluate=False), 1), "a sign")
    p.have((low > 0) & (low < high), "the ends")
    signs = [p.have(sign * h(end) > 0, "at an end") for end in (low, high)]
    (
        p.calc(gap(low) * gap(high))
        .eq(((1 - sign) * h(high) - (1 + sign) * h(low)) / 2, "a sine or a cosine vanishes")
        .lt(0, "one term is left", by=signs)
    )
    p.obtain(k, quadrant(mu, k), Eq(gap(k), 0), "the sign changes", by=root_exists)
    alone = ForAll(q, [*quadrant(mu, q), Eq(gap(q), 0)], Eq(q, k))
    p.have(alone, "there is no second root", by=at_most_one)


@lemma(
    r"A root lies in a quadrant where the tangent has the sign of $h$",
    given=[k > 0, Eq(gap(k), 0)],
    claim=((h(k) < 0) >> Exists(n, n >= 1, And(*quadrant(2 * n - 1, k))))
    & ((h(k) > 0) >> Exists(n, n >= 0, And(*quadrant(2 * n, k)))),
    example={"h": lambda x: -1, "k": 3 * pi / 4},
)
def located(p: Proof) -> None:
    turns = floor(k / pi)
    p.have((turns * pi <= k) & (k < turns * pi + pi) & (turns >= 0), "count the half turns")
    p.have(Ne(cos(k), 0), "or else the sine would vanish too")
    turned = sin(2 * k - 2 * turns * pi, evaluate=False)
    doubled = p.have(Eq(turned, 2 * h(k) * cos(k) ** 2), "double", p.hypothesis(Eq(gap(k), 0)))
    with p.show(
        (h(k) < 0) >> Exists(n, n >= 1, And(*quadrant(2 * n - 1, k))), "late", witness=[turns + 1]
    ):
        sign = p.have(turned < 0, "the sign of $h$", by=doubled)
        p.have(2 * k - 2 * turns * pi > pi, "the second half of a turn", by=sign)
    with p.show(
        (h(k) > 0) >> Exists(n, n >= 0, And(*quadrant(2 * n, k))), "early", witness=[turns]
    ):
        sign = p.have(turned > 0, "the sign of $h$", by=doubled)
        p.have(
            (k > turns * pi) & (2 * k - 2 * turns * pi < pi), "the first half of a turn", by=sign
        )


_below = Lambda(x, Piecewise((1, gap(x) * cos(x) < 0), (0, True)))


def root_in(index: Expr, tangent: Function) -> Expr:
    """The root in a quadrant, as a formula: the integral measures where tan x < h(x)."""
    below = _below(x).replace(h, tangent)
    return index * pi / 2 + Integral(below, (x, index * pi / 2, (index + 1) * pi / 2))


@lemma(
    "The root of each quadrant can be written down",
    given=FITS,
    claim=And(*quadrant(mu, root_in(mu, h)), Eq(gap(root_in(mu, h)), 0)),
    example=EXAMPLE,
)
def explicit_root(p: Proof) -> Facts:
    low, high = mu * pi / 2, (mu + 1) * pi / 2
    p.obtain(k, quadrant(mu, k), Eq(gap(k), 0), "there is a root", by=exactly_one)
    for start, end, value, order in ((low, k, 1, {"k": x, "q": k}), (k, high, 0, {"q": x})):
        with p.show(ForAll(x, [start < x, x < end], Eq(_below(x), value)), "on one side of it"):
            p.have(Ne(cos(x), 0), "inside the quadrant", by=quadrant_sign)
            p.have((1 - 2 * value) * gap(x) / cos(x) > 0, "it increases", by=gap_increases(**order))
            p.have((1 - 2 * value) * gap(x) * cos(x) > 0, "with the same sign")
        p.have(
            Is(Integral(_below(x), (x, start, end)), value * (end - start)),
            "the integrand is constant",
            by=[
                integrate(Integral(value, (x, start, end)), value * x),
                axiom("same_integrand"),
            ],
        )
    joined = axiom("adjacent_integrals")(a=low)
    p.have(Is(Integral(_below(x), (x, low, high)), k - low), "add the two", by=joined)
    return p.have(Eq(root_in(mu, h), k), "so the formula gives the root")
