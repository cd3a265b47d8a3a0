"""The inequalities between plain numbers that the matrix estimates come down to."""

from theory import (
    Abs,
    Eq,
    Expr,
    Facts,
    ForAll,
    Ge,
    Gt,
    Le,
    Lt,
    Min,
    Ne,
    Proof,
    exp,
    floor,
    function,
    induction,
    integers,
    lemma,
    reals,
)

n = integers("n")
a, b, c, e, g, h, q, r, s, u, v, w, x, y = reals("a b c e g h q r s u v w x y")
f = function("f", n, latex="f_{#1}")
ONES: dict[str, object] = dict.fromkeys("aeghnrsuwxy", 1) | dict.fromkeys("bcqv", 0)


@lemma(
    "A divided difference across a gap",
    given=[h > 0, Abs(u) >= a, Abs(v) <= a - h],
    claim=(Abs(u) * x) ** 2 <= (a / h) ** 2 * ((u - v) * x) ** 2,
    example=ONES,
)
def across_gap(p: Proof) -> Facts:
    p.have(h * Abs(u) <= a * Abs(u - v), "the quotient is largest at the gap's edge")
    return p.have(Abs(u) ** 2 <= (a / h) ** 2 * (u - v) ** 2, "square") * x**2


@lemma(
    "A difference across a gap",
    given=[h > 0, Abs(u) - Abs(v) >= h],
    claim=x**2 <= (1 / h) ** 2 * ((u - v) * x) ** 2,
    example=ONES,
)
def beyond_gap(p: Proof) -> Facts:
    return p.have(Le(1, (1 / h) ** 2 * (u - v) ** 2), "the two are at least $h$ apart") * x**2


@lemma(
    "A divided difference of the modulus", claim=((Abs(v) - Abs(u)) * x) ** 2 <= ((u - v) * x) ** 2
)
def modulus_is_short(p: Proof) -> Facts:
    return p.have((Abs(v) - Abs(u)) ** 2 <= (u - v) ** 2, "the triangle inequality") * x**2


@lemma(
    "Powers of a small number are small",
    given=[n >= 0, Ne(r, 0), r**2 <= 1],
    claim=Le(r ** (2 * n), 1),
    example=ONES,
)
def small_powers(p: Proof) -> Facts:
    top = integers("k")
    bounded = Le(r ** (2 * top), 1)
    with p.show(ForAll(top, [top >= 0, bounded], Le(r ** (2 * top + 2), 1)), "one more factor"):
        p.have(Le(r ** (2 * top + 2), r**2), "multiply", p.hypothesis(bounded) * r**2)
    return induction(top, 0, bounded).at(n)


def ratio(h: Expr, u: Expr, x: Expr) -> Expr:
    """h/u on a kept mode, where x = 1, and 1 on a dropped one."""
    return h / (x * u + (1 - x) * h)


@lemma(
    "The weights of the powers of $h/u$",
    given=[n >= 0, h > 0, (Eq(x, 1) & Ge(Abs(u), h)) | Eq(x, 0), Eq(r, ratio(h, u, x))],
    claim=Le((x * r**n) ** 2, 1) & Eq(u * x * r ** (n + 1), h * x * r**n),
    example=ONES,
)
def weights(p: Proof) -> None:
    p.have(Ne(r, 0) & Le(r**2, 1), "the ratio is small")
    p.have(
        Le((x * r**n) ** 2, 1),
        "so are its powers",
        [small_powers * x**2, p.have(x**2 <= 1, "a mask")],
    )
    once = p.have(Eq(u * x * r, h * x), "on a kept mode")
    p.have(Eq(u * x * r ** (n + 1), h * x * r**n), "multiply", once * r**n)


@lemma(
    "A bounded sequence that would grow geometrically starts at or below 0",
    given=[q >= 0, q < 1, ForAll(n, n >= 0, Le(f(n), q * f(n + 1)) & Le(f(n), y))],
    claim=Le(f(0), 0),
    example={**ONES, "f": lambda n: 0},
)
def cannot_grow(p: Proof) -> None:
    terms = p.hypothesis(ForAll(n, n >= 0, Le(f(n), q * f(n + 1)) & Le(f(n), y)))
    rise = (1 - q) * f(0)

    def grown(n: Expr) -> Expr:
        return Ge(f(n), f(0)) & Ge(f(n), f(0) + n * rise)

    with p.show(Gt(f(0), 0) >> Lt(f(0), 0), "were it positive"):
        with p.show(ForAll(n, [n >= 0, grown(n)], grown(n + 1)), "each step would add to it"):
            known = [terms.at(n), p.hypothesis(Ge(f(n), f(0))), p.hypothesis(Gt(f(0), 0))]
            p.have(Ge(f(n + 1), f(n)) & Ge(f(n + 1), f(n) + rise), "by a fixed amount", known)
        late = floor(y / rise) + 1
        p.have(Gt(rise, 0) & Gt(y, 0), "both are positive", terms.at(0))
        p.have(Gt(y / rise, 0), "so is their quotient")
        p.have(Gt(late * rise, y), "enough steps pass the bound")
        p.have(Lt(f(0), 0), "which is absurd", [induction(n, 0, grown(n)).at(late), terms.at(late)])


GAP = a - c - 2 * b


@lemma(
    "The smaller of two bounds holds",
    given=[u >= 0, v <= u, v <= x * u, y >= 0, Min(1, x**2) <= y**2],
    claim=v <= y * u,
    example=ONES,
)
def either_bound(p: Proof) -> None:
    p.have((y >= 1) | (y >= x), "take roots")


@lemma(
    "The leverage grows at most exponentially",
    given=[u >= 0, u <= b, u <= x, GAP > 0],
    claim=Le((1 + u / (a - c - 2 * u)) ** 2, exp(2 * x / GAP)),
    example={**ONES, "u": 0},
)
def growth(p: Proof) -> Facts:
    share = u / (a - c - 2 * u)
    p.have((share >= 0) & (share <= x / GAP), "a smaller part of a wider gap")
    p.have(1 + share <= exp(x / GAP), "the exponential is above its tangent")
    return multiplied(x=1 + share, v=exp(x / GAP))


@lemma(
    "Capped leverages keep their order",
    given=[e >= 0, u >= 1, u <= v],
    claim=Ge(Min(1, Min(1, e) * u), 0)
    & Le(Min(1, Min(1, e) * u), Min(1, e * v))
    & Le(Min(1, e), Min(1, e * v)),
    example={**ONES, "v": 1},
)
def capped(p: Proof) -> None:
    pass


@lemma(
    "Inequalities multiply",
    given=[u >= 0, u <= v, x >= 0, x <= y],
    claim=u * x <= v * y,
    example={**ONES, "v": 1},
)
def multiplied(p: Proof) -> None:
    pass


@lemma(
    "One leverage and one gap serve for all three parts",
    given=[u >= 0, u <= b, c >= 0, GAP > 0, x >= 0, v >= 0, v <= e, w >= 0, w <= e],
    claim=x * (v * w + (v * a + w * (a - u)) / (a - c - u)) <= x * e * (2 * (a - b) / GAP + e),
    example={**ONES, "u": 0},
)
def coarser(p: Proof) -> Facts:
    slope, parts = (a - b) / GAP, [p.have(v * w <= e**2, "kept with kept") * x]
    for share, quotient in ((v, a / (a - c - u)), (w, (a - u) / (a - c - u))):
        steeper = p.have((quotient >= 0) & (quotient <= slope), "the gap is narrowest at $b$")
        parts.append(p.have(share * quotient <= e * slope, "multiply", [steeper, multiplied]) * x)
    return parts


@lemma(
    "An overlap is zero, or joins equal eigenvalues",
    given=[Eq((a - b) * x, 0), Eq(a, b) >> Eq(v, w)],
    claim=Eq(x * w, v * x),
    example={**ONES, "x": 0},
)
def commutes(p: Proof) -> None:
    pass


@lemma(
    "The cap on the leverage may be dropped",
    given=[x >= 0, e >= 0, s >= 0],
    claim=Le(x * Min(1, e) * (s + Min(1, e)), x * e * (s + 1)),
    example=ONES,
)
def uncapped(p: Proof) -> None:
    pass


@lemma(
    "A gap that grows with $n$ keeps two factors of the bound from growing",
    given=[r >= 1, n >= r, h > 0, g >= h * n, s >= 0, s <= u * n, x >= 0, y >= 0],
    claim=Le(
        y / n * exp(2 * x / g) * (2 * s / g + 1), y * exp(2 * x / (h * r)) * (2 * u / h + 1) / n
    ),
    example=ONES,
)
def growing_gap(p: Proof) -> Facts:
    early, late = exp(2 * x / (h * r)), exp(2 * x / g)
    p.have((g >= h * r) & (h * r > 0) & (u >= 0), "the gap is least at first")
    p.have(2 * x / g <= 2 * x / (h * r), "divide by it")
    p.have(late <= early, "the exponential increases")
    p.have((s / g >= 0) & (s / g <= u / h), "$n$ cancels")
    both = p.have(late * (2 * s / g + 1) <= early * (2 * u / h + 1), "multiply")
    return both * (y / n)
