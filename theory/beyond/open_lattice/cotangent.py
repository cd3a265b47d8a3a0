"""The equation cot(Lθ/2) = b cot(θ/2) + c tan(θ/2), between two multiples of π/L."""

from theory import (
    Abs,
    Claim,
    Continuous,
    Derivative,
    Eq,
    Exists,
    Expr,
    Facts,
    ForAll,
    Function,
    Is,
    Lambda,
    Mod,
    Ne,
    Proof,
    cos,
    define,
    floor,
    induction,
    integers,
    lemma,
    pi,
    reals,
    sin,
)
from theory.lemmas.analysis.monotonic import decreasing_by_slope, root_exists

n, mu, L = integers("n mu L")
b, c, x, y, theta, phi = reals("b c x y theta phi")

LOW, HIGH = mu * pi / L, (mu + 1) * pi / L
MODE = [mu >= 1, mu < L]
ODD = Eq(Mod(mu, 2), 1)

secular = define(
    "secular",
    *(b, c, theta),
    value=cos(L * theta / 2) / sin(L * theta / 2)
    - b * cos(theta / 2) / sin(theta / 2)
    - c * sin(theta / 2) / cos(theta / 2),
    latex="G_{#1,#2}(#3)",
)


def window(*angles: Expr) -> list[Claim]:
    return [bound for angle in angles for bound in (angle > LOW, angle < HIGH)]


def regular(theta: Expr) -> Claim:
    return (sin(theta / 2) > 0) & (cos(theta / 2) > 0) & Ne(sin(L * theta / 2), 0)


@lemma(
    r"The sine has no zero between two multiples of $\pi/2$",
    given=[x > mu * pi / 2, x < (mu + 1) * pi / 2],
    claim=Ne(sin(x), 0),
    example={"mu": 1, "x": 2},
)
def quadrant(p: Proof) -> Facts:
    rest = 2 * x - mu * pi
    p.have((rest > 0) & (rest < pi), "double the angle")
    return [
        p.have(sin(rest, evaluate=False) > 0, "within half a turn"),
        p.have(
            Eq(sin(rest, evaluate=False), 2 * sin(x) * cos(x - mu * pi, evaluate=False)),
            "the sine is a factor",
        ),
    ]


@lemma(
    r"The window lies in $(0, \pi)$",
    given=MODE,
    claim=(LOW > 0) & (LOW < HIGH) & (pi >= HIGH),
    example={"mu": 1, "L": 2},
)
def window_ends(p: Proof) -> None:
    p.have((mu + 1) / L <= 1, r"as $\mu < L$")


_INSIDE = {"mu": 1, "L": 2, "theta": 2, "phi": 3, "b": 0, "c": 0}


@lemma(
    "No denominator vanishes in the window",
    given=[*MODE, *window(theta)],
    claim=(theta > 0) & (theta < pi) & regular(theta),
    example=_INSIDE,
)
def inside(p: Proof) -> None:
    p.have((theta > 0) & (theta < pi), "the window's ends", by=window_ends)
    p.have((L * theta / 2 > mu * pi / 2) & (L * theta / 2 < (mu + 1) * pi / 2), "multiply by $L/2$")
    p.have(Ne(sin(L * theta / 2), 0), "inside a quadrant", by=quadrant)


@lemma(
    r"$|\sin Lx| < L \sin x$",
    given=[L >= 2, sin(x) > 0],
    claim=Abs(sin(L * x)) < L * sin(x),
    example={"L": 2, "x": 1},
)
def multiple_angle(p: Proof) -> Facts:
    def bound(n: Expr) -> Claim:
        return Abs(sin(n * x)) < n * sin(x)

    circle = p.have(Eq(sin(x) ** 2 + cos(x) ** 2, 1), "Pythagoras")
    p.have(Abs(cos(x)) < 1, "as the sine is not zero", by=circle)
    p.have(bound(2), "double", by=p.have(Eq(sin(2 * x), 2 * sin(x) * cos(x)), "the double angle"))
    with p.show(ForAll(n, [n >= 2, bound(n)], bound(n + 1)), "add one more angle"):
        first, second = sin(n * x) * cos(x), cos(n * x) * sin(x)
        p.have(Eq(sin((n + 1) * x), first + second), "the addition formula")
        p.have(Abs(first) <= Abs(sin(n * x)), "a cosine is at most 1")
        p.have(Abs(second) <= sin(x), "likewise")
    return induction(n, 2, bound(n)).at(L)


_u, _v, _w = reals("u v w")


@lemma(
    "The first cotangent is the steeper",
    given=[L >= 1, b * L <= 1, c >= 0, Ne(_u, 0), Abs(_u) < L * _v, _w > 0],
    claim=-L / _u**2 + b / _v**2 - c / _w**2 < 0,
    example={"L": 2, "b": 0, "c": 0, "u": 1, "v": 1, "w": 1},
)
def steeper(p: Proof) -> None:
    p.have(_v > 0, "by the signs")
    p.calc(b / _v**2).le(1 / (L * _v**2), r"as $bL \le 1$").lt(L / _u**2, "as $|u| < Lv$")


@lemma(
    "The secular function decreases",
    given=[*MODE, b * L <= 1, c >= 0, *window(theta, phi), theta < phi],
    claim=secular(b, c, theta) > secular(b, c, phi),
    example=_INSIDE,
)
def secular_decreases(p: Proof) -> None:
    u, v, w = sin(L * x / 2), sin(x / 2), cos(x / 2)
    slope = (-L / u**2 + b / v**2 - c / w**2) / 2
    p.have(regular(theta), "it is defined at one end", by=inside)
    p.have(regular(phi), "and at the other", by=inside)
    G = Lambda(x, secular(b, c, x))
    x0 = reals("x_0")
    with p.show(Continuous(G(x), x, (theta, phi)), "it is continuous"):
        p.have(regular(x0), "no denominator vanishes", by=inside)
    falls = Is(Derivative(G(y), y, x), slope) & (slope < 0)
    with p.show(ForAll(x, [theta < x, x < phi], falls), "its slope is negative"):
        p.have(regular(x), "no denominator vanishes", by=inside)
        p.have(Abs(u) < L * v, "a multiple angle", by=multiple_angle)
        p.have(slope < 0, "compare the first two terms", by=steeper)
    p.have(G(theta) > G(phi), "so it falls", by=decreasing_by_slope(g=Lambda(x, slope)))


@lemma(
    "Whole quarter turns",
    claim=(ODD >> Eq(cos(mu * pi / 2), 0)) & (~ODD >> Eq(sin(mu * pi / 2), 0)),
)
def quarter_turns(p: Proof) -> None:
    for case, rest, wave in ((ODD, 1, cos), (~ODD, 0, sin)):
        with p.show(case >> Eq(wave(mu * pi / 2), 0), "by parity"):
            halved = p.have(Eq(mu, 2 * floor(mu / 2) + rest), "divide by 2")
            turned = pi * floor(mu / 2) + rest * pi / 2
            angle = p.have(Eq(mu * pi / 2, turned), "the angle", by=halved)
            p.have(Eq(wave(mu * pi / 2), 0), "whole half turns", by=angle)


def _changes_sign(
    p: Proof, cleared: Function, ends: tuple[Expr, Expr], factor: Function, c: Expr
) -> None:
    """`cleared` is the secular function times `factor`, and `ends` are its values at the ends."""
    p.have((LOW > 0) & (LOW < HIGH) & (pi >= HIGH), "the window's ends", by=window_ends)
    p.have((sin(LOW / 2) > 0) & (cos(LOW / 2) > 0) & (sin(HIGH / 2) > 0), "the half angles")
    odd = c == 0
    zero, sign = (cos(mu * pi / 2), sin(mu * pi / 2))[:: 1 if odd else -1]
    parity = p.have(Eq(zero, 0), "by parity", by=quarter_turns)
    p.have(Eq(sign**2, 1), "so the other is a sign", by=parity)
    values = [
        p.have(Eq(cleared(end), sign * value), "at an end", by=parity)
        for end, value in zip((LOW, HIGH), ends, strict=True)
    ]
    p.have(ends[0] * ends[1] < 0, "by the signs")
    (
        p.calc(cleared(LOW) * cleared(HIGH))
        .eq(sign**2 * ends[0] * ends[1], "multiply", by=values)
        .eq(ends[0] * ends[1], "a sign squared", by=parity)
    )
    p.obtain(phi, window(phi), Eq(cleared(phi), 0), "the sign changes", by=root_exists)
    p.have(regular(phi), "no denominator vanishes", by=inside)
    (
        p.calc(secular(b, c, phi))
        .eq(cleared(phi) / factor(phi), "a common denominator")
        .eq(0, "at the root")
    )
    p.have(ForAll(theta, window(theta), regular(theta)), "nor anywhere in the window", by=inside)
    p.have(Exists(theta, window(theta), Eq(secular(b, c, theta), 0)), "a root", witness=[phi])


_k, _h = L * x / 2, x / 2


@lemma(
    "An odd window has a root",
    given=[*MODE, ODD, b < 0],
    claim=Exists(theta, window(theta), Eq(secular(b, 0, theta), 0)),
    example={"mu": 1, "L": 2, "b": -1},
)
def odd_window(p: Proof) -> None:
    cleared = define("F", x, value=cos(_k) * sin(_h) - b * sin(_k) * cos(_h), latex="F(#1)")
    _changes_sign(p, cleared, (-b * cos(LOW / 2), -sin(HIGH / 2)), Lambda(x, sin(_k) * sin(_h)), 0)


@lemma(
    "An even window has a root",
    given=[*MODE, ~ODD, b > 0, c > 0],
    claim=Exists(theta, window(theta), Eq(secular(b, c, theta), 0)),
    example={"mu": 2, "L": 3, "b": 1, "c": 1},
)
def even_window(p: Proof) -> None:
    weight = Lambda(x, b * cos(_h) ** 2 + c * sin(_h) ** 2)
    cleared = define("F", x, value=cos(_k) * sin(_h) * cos(_h) - sin(_k) * weight(x), latex="F(#1)")
    ends = sin(LOW / 2) * cos(LOW / 2), -weight(HIGH)
    _changes_sign(p, cleared, ends, Lambda(x, sin(_k) * sin(_h) * cos(_h)), c)
