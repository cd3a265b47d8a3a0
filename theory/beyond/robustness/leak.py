"""The new top modes touch the block little more than the old ones did.

Everything is in the two eigenbases: Z and Z′ are the block's rows of V and V′, and X = VᵀV′.
"""

from functools import cache

from theory import (
    Abs,
    Claim,
    Diagonal,
    Eq,
    Expr,
    Fact,
    Facts,
    ForAll,
    Function,
    Ge,
    Lambda,
    Le,
    Matrix,
    Min,
    Orthonormal,
    Proof,
    Same,
    define,
    diagonal,
    function,
    integers,
    lemma,
    matrix,
    reals,
    within,
)
from theory.beyond.robustness import scalars
from theory.lemmas.matrices.norms import (
    norm_is_monotone,
    norm_of_multiple,
    scaled_rows,
    triangle_inequality,
)
from theory.lemmas.matrices.stretch import (
    Bounded,
    orthonormal_keeps_norm,
    orthonormal_rows_contract,
    stretch,
    stretch_back,
    transposed_stretch,
)
from theory.matrices import i, j, k, throughout

m, n, r, N = integers("m n r N")
a, b, c, e, s, eta_0 = reals("a b c e s eta_0")
Z, Z2, X = matrix("Z", m, N), matrix("Z2", m, N, "Z'"), matrix("X", N, N)
B, Q, R = (matrix(name, m, m) for name in "BQR")
Y, Y2, W = matrix("Y", N, r), matrix("Y2", N, r, "Y'"), matrix("W", m, r)
values = diagonal("lam", r"\lambda", r"\Lambda")
values2 = diagonal("lam2", r"\lambda'", r"\Lambda'")
mu, nu, kept = (diagonal(name, rf"\{name}", rf"\{name}") for name in ("mu", "nu", "chi"))
w = function("w", n, k, latex="w_{#1,#2}")
g = a - c - 2 * b
top, top2, coupling = Z @ kept, Z2 @ kept, values @ X - X @ values2


def split(kept: Diagonal) -> Claim:
    """Before and after, each mode is on the same side of the gap."""
    above = Eq(kept(k), 1) & Ge(Abs(values(k)), a) & Ge(Abs(values2(k)), a - b)
    below = Eq(kept(k), 0) & Le(Abs(values(k)), c) & Le(Abs(values2(k)), c + b)
    return ForAll(k, within(k), above | below)


def mask(kept: Diagonal) -> Claim:
    return ForAll(k, within(k), Eq(kept(k), 0) | Eq(kept(k), 1))


def complement(kept: Diagonal) -> Diagonal:
    return diagonal("dropped", r"\bar\chi", value=1 - kept(k))


dropped = complement(kept)
SPLIT, MASK, SIZES = split(kept), mask(kept), [m >= 0, N >= 0]
BLOCK = Bounded(B, b**2, Q, mu)
TOP = [Orthonormal(Z.T), MASK, eta_0 >= 0, Bounded(top, eta_0, R, nu)]
LEVERAGE = [*TOP, s >= 0, Min(1, eta_0) <= s**2]
ROTATION = [Orthonormal(X), Same(Z2, Z @ X)]
COUPLING = Same(coupling, Z.T @ (B @ Z2))
GAP = [*SIZES, b >= 0, c >= 0, g > 0, SPLIT, BLOCK, *ROTATION, COUPLING]
SETTING = [*GAP, *LEVERAGE]
MOVED = [Orthonormal(Z2.T), e >= 0, Min(1, s**2 * (1 + b / g) ** 2) <= e**2]
EXAMPLE: dict[str, object] = dict.fromkeys([*"mrNaes", "eta_0", "beta"], 1) | {"b": 0, "c": 0}
EXAMPLE |= dict.fromkeys([*"ZXQRYWw", "Z2", "Y2"], lambda i, j: 1) | {"B": lambda i, j: 0}
EXAMPLE |= dict.fromkeys(["lam", "lam2", "nu", "chi"], lambda k: 1) | {"mu": lambda k: 0}


def leak(A: Matrix) -> Matrix:
    """The part, along the old dropped modes, of a combination of the new modes."""
    return dropped @ (X @ A)


@lemma(
    "Removing rows does not raise the norm",
    given=[N >= 0, r >= 0, MASK],
    claim=Le((kept @ Y).norm, Y.norm) & Le((dropped @ Y).norm, Y.norm),
    example=EXAMPLE,
)
def masked(p: Proof) -> Facts:
    for part in (kept, dropped):
        p.have(ForAll(k, within(k), Le(part(k) ** 2, 1)), "0 or 1", p.hypothesis(MASK).at(k))
    return scaled_rows


@lemma(
    "The old top modes touch the block by $s$ at most",
    given=[*SIZES, r >= 0, *LEVERAGE],
    claim=Le((top.T @ W).norm, s * W.norm),
    example=EXAMPLE,
)
def top_stretch(p: Proof) -> Facts:
    image = (top.T @ W).norm
    p.have(
        Le(image, W.norm),
        "they are some of all modes",
        [masked(Y=Z.T @ W), orthonormal_keeps_norm(A=Z.T)],
    )
    return p.have((eta_0 <= s**2) >> Le(image, s * W.norm), "by the leverage", stretch_back)


@lemma(
    "The same, transposed",
    given=top_stretch.given,
    claim=Le((top @ Y).norm, s * Y.norm),
    example=EXAMPLE,
)
def top_reach(p: Proof) -> Facts:
    return [top_stretch(W=top @ Y), transposed_stretch]


@lemma(
    "What reaches the block comes through the old top modes, or leaks",
    given=[*SIZES, r >= 0, *LEVERAGE, *ROTATION],
    claim=Le((Z2 @ Y).norm, s * Y.norm + leak(Y).norm),
    example=EXAMPLE,
)
def reach(p: Proof) -> Facts:
    old, rest = top @ (X @ Y), Z @ leak(Y)
    parts = p.have(Same(Z2 @ Y, old + rest), "split by the old modes")
    return (
        p.calc((Z2 @ Y).norm)
        .le(old.norm + rest.norm, "the triangle inequality", [parts, triangle_inequality(A=old)])
        .le(s * (X @ Y).norm + rest.norm, "the leverage", top_reach(Y=X @ Y))
        .le(
            s * Y.norm + leak(Y).norm,
            "$X$ and $Z$ stretch nothing",
            [orthonormal_keeps_norm(A=X) * s, orthonormal_rows_contract],
        )
    )


EARLIER = Same(values2 @ Y2, (a - b) * Y)


@lemma(
    r"The leak of $\Lambda' Y'$, from that of $Y'$",
    given=[*SETTING, r >= 0, EARLIER],
    claim=Le((a - b) * leak(Y).norm, c * leak(Y2).norm + b * (s * Y2.norm + leak(Y2).norm)),
    example=EXAMPLE,
)
def one_step(p: Proof) -> Facts:
    scaled, pushed, whole = values @ leak(Y2), B @ (Z2 @ Y2), (a - b) * leak(Y)
    coupled = -(dropped @ (Z.T @ pushed))
    parts = p.have(
        Same(whole, scaled + coupled),
        r"$X \Lambda' = \Lambda X - Z^\top B Z'$",
        [p.hypothesis(EARLIER), p.hypothesis(COUPLING)],
    )
    small = p.have(
        ForAll(i, within(i), Le((dropped(i) * values(i)) ** 2, c**2 * dropped(i) ** 2)),
        "the dropped eigenvalues are small",
        p.hypothesis(SPLIT).at(i),
    )
    entries = Le(scaled(i, j) ** 2, c**2 * leak(Y2)(i, j) ** 2)
    p.have(throughout(scaled, entries), "scale each row", small.at(i) * (X @ Y2)(i, j) ** 2)
    coupling_is_small = (
        p.calc(coupled.norm)
        .le(pushed.norm, "rows of an isometry", [masked, orthonormal_keeps_norm(A=Z.T)])
        .le(b * (Z2 @ Y2).norm, r"$\|B\|_2 \le b$", stretch)
        .le(b * (s * Y2.norm + leak(Y2).norm), "what reaches the block", reach * b)
    )
    return (
        p.calc((a - b) * leak(Y).norm)
        .eq(whole.norm, "$a > b$", norm_of_multiple)
        .le(scaled.norm + coupled.norm, "two parts", [parts, triangle_inequality(A=scaled)])
        .le(
            one_step.claim.rhs,
            "bound each",
            [norm_is_monotone(A=scaled, B=leak(Y2)), coupling_is_small],
        )
    )


@cache
def weighted(count: Expr) -> Matrix:
    return diagonal("w", f"w^{{{count}}}", value=w(count, k)) @ Y


def weights(w: Function) -> Claim:
    law = Le(w(n, k) ** 2, 1) & Eq(values2(k) * w(n + 1, k), (a - b) * w(n, k))
    return ForAll([n, k], [n >= 0, *within(k)], law)


WEIGHTS = weights(w)


@lemma(
    r"The leak is small, since it stays bounded under the powers of $(a - b)/\Lambda'$",
    given=[*SETTING, r >= 0, WEIGHTS],
    claim=Le((Z2 @ weighted(0)).norm, s * (1 + b / g) * Y.norm),
    example=EXAMPLE,
)
def iterated(p: Proof) -> Facts:
    now, later, start = (leak(weighted(count)).norm for count in (n, n + 1, 0))
    y, law = Y.norm, p.hypothesis(WEIGHTS)
    excess, ratio = g * now - b * s * y, (c + b) / (a - b)

    def small(count: Expr) -> Fact:
        entries = throughout(Y, Le(weighted(count)(i, j) ** 2, Y(i, j) ** 2))
        p.have(entries, "no weight exceeds 1", law.at(count, i) * Y(i, j) ** 2)
        return p.have(Le(weighted(count).norm, y), "so", norm_is_monotone)

    step, bounded = Le(excess, ratio * (g * later - b * s * y)), Le(excess, g * y)
    with p.show(ForAll(n, n >= 0, step & bounded), "the recurrence"):
        relation = Same(values2 @ weighted(n + 1), (a - b) * weighted(n))
        p.have(relation, "the weights", law.at(n, i) * Y(i, j))
        once = p.have(
            Le((a - b) * now, c * later + b * (s * y + later)),
            "one step",
            [one_step(Y=weighted(n), Y2=weighted(n + 1)), small(n + 1) * (b * s)],
        )
        p.have(step, "rearrange", once * (g / (a - b)))
        whole = [masked, orthonormal_keeps_norm(A=X, Y=weighted(n)), small(n)]
        p.have(bounded, "scale", p.have(Le(now, y), "the leak is part of the whole", whole) * g)
    first = p.have(
        Le(g * start - b * s * y, 0),
        "it cannot grow for ever",
        scalars.cannot_grow(f=Lambda(n, excess), q=ratio, y=g * y),
    )
    p.have(Le(start, b * s * y / g), "divide by the gap", first)
    return (
        p.calc((Z2 @ weighted(0)).norm)
        .le(s * y + start, "add the old top modes", [reach(Y=weighted(0)), small(0) * s])
        .le(s * (1 + b / g) * y, "by the line above")
    )


@lemma(
    "The new top modes touch the block by $s(1 + b/g)$ at most",
    given=[*SETTING, *MOVED, r >= 0],
    claim=Le((top2 @ Y).norm, e * Y.norm),
    example=EXAMPLE,
)
def moved_reach(p: Proof) -> Facts:
    mode = {"h": a - b, "x": kept(k), "u": values2(k)}
    ratio, grown, image = scalars.ratio(**mode), s * (1 + b / g), (top2 @ Y).norm
    power = define("w", n, k, value=kept(k) * ratio**n, latex="w_{#1,#2}")
    powers = [p.hypothesis(SPLIT).at(k), scalars.weights(r=ratio, **mode)]
    p.have(weights(power), "powers of the ratio", powers)
    p.have(Le(image, grown * Y.norm), "the leak is small", iterated(w=power))
    p.have(Le(image, Y.norm), "they are some of all modes", [masked, orthonormal_rows_contract])
    return scalars.either_bound


@lemma(
    "The same, transposed",
    given=moved_reach.given,
    claim=Le((top2.T @ W).norm, e * W.norm),
    example=EXAMPLE,
)
def moved_stretch(p: Proof) -> Facts:
    return [moved_reach(Y=top2.T @ W), transposed_stretch]
