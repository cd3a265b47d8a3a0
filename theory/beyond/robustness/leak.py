"""The new top modes touch the block little more than the old ones did.

Everything is in the two eigenbases: Z and Z′ are the block's rows of V and V′, and X = VᵀV′.
"""

from typing import Any

from theory import (
    Abs,
    Eq,
    ForAll,
    Ge,
    Lambda,
    Le,
    Min,
    Proof,
    define,
    function,
    integers,
    lemma,
    reals,
)
from theory.beyond.robustness import scalars
from theory.lemmas.matrices import norms, stretch
from theory.lemmas.matrices.estimates import Estimate, Operator, isometric, known
from theory.lemmas.matrices.norms import AtMost
from theory.lemmas.matrices.notation import (
    Diagonal,
    Matrix,
    Orthonormal,
    Same,
    diagonal,
    i,
    inside,
    j,
    k,
    matrix,
    orthogonal,
)
from theory.lemmas.matrices.steps import apply, assumed, given, line, same

m, n, r, N = integers("m n r N")
a, b, c, e, s, y, phi, eta_0 = reals("a b c e s y phi eta_0")
Z, Z2, X = matrix("Z", m, N), matrix("Z2", m, N, "Z'"), matrix("X", N, N)
B, Q, R = (matrix(name, m, m) for name in "BQR")
Y, Y2, W = matrix("Y", N, r), matrix("Y2", N, r, "Y'"), matrix("W", m, r)
values = diagonal("lam", r"\lambda", r"\Lambda")
values2 = diagonal("lam2", r"\lambda'", r"\Lambda'")
mu, nu, kept = (diagonal(name, rf"\{name}", rf"\{name}") for name in ("mu", "nu", "chi"))
w = function("w", n, k, latex="w_{#1,#2}")
g = a - c - 2 * b
top, top2, coupling = Z @ kept, Z2 @ kept, values @ X - X @ values2


def split(kept: Diagonal) -> Any:
    """Before and after, each mode is on the same side of the gap."""
    above = Eq(kept(k), 1) & Ge(Abs(values(k)), a) & Ge(Abs(values2(k)), a - b)
    below = Eq(kept(k), 0) & Le(Abs(values(k)), c) & Le(Abs(values2(k)), c + b)
    return ForAll(k, inside(k, N), above | below)


def mask(kept: Diagonal) -> Any:
    return ForAll(k, inside(k, N), Eq(kept(k), 0) | Eq(kept(k), 1))


def complement(kept: Diagonal) -> Diagonal:
    return Diagonal(lambda k: 1 - kept(k), r"\bar\chi")


dropped = complement(kept)
SPLIT, MASK, SIZES = split(kept), mask(kept), [m >= 0, N >= 0]
BLOCK = [Same(B, Q @ (mu @ Q.T)), *orthogonal(Q), ForAll(k, inside(k, m), Le(Abs(mu(k)), b))]
LEVERAGE = [
    *(Orthonormal(Z.T), MASK, s >= 0, Min(1, eta_0) <= s**2),
    *(Same(top @ top.T, R @ (nu @ R.T)), Orthonormal(R.T)),
    ForAll(k, inside(k, m), Le(nu(k), eta_0)),
]
ROTATION = [Orthonormal(X), Same(Z2, Z @ X)]
COUPLING = Same(coupling, Z.T @ (B @ Z2))
SETTING = [*SIZES, b >= 0, c >= 0, g > 0, SPLIT, *BLOCK, *LEVERAGE, *ROTATION, COUPLING]
MOVED = [Orthonormal(Z2.T), e >= 0, Min(1, s**2 * (1 + b / g) ** 2) <= e**2]
EXAMPLE: dict[str, Any] = dict.fromkeys([*"mrNaesy", "phi", "eta_0", "beta"], 1) | {"b": 0, "c": 0}
EXAMPLE |= dict.fromkeys([*"ZXQRYWw", "Z2", "Y2"], lambda i, j: 1) | {"B": lambda i, j: 0}
EXAMPLE |= dict.fromkeys(["lam", "lam2", "nu", "chi"], lambda k: 1) | {"mu": lambda k: 0}


def _masked(p: Proof, estimate: Estimate, mask: Diagonal) -> Estimate:
    mode = assumed(MASK).at(i)
    return estimate.dominates(p, mask @ estimate.matrix, 1, "rows are only removed", mode)


def _real_norm(p: Proof, A: Matrix) -> None:
    line(p, Ge(A.squared_norm, 0), "a sum of squares", apply(norms.not_negative, {norms.A: A}))


def norm(A: Matrix) -> Estimate:
    """A matrix is bounded by its own norm."""
    return Estimate(A, A.norm, apply(norms.own_norm, {norms.A: A}))


def leak(A: Matrix) -> Matrix:
    """The part, along the old dropped modes, of a combination of the new modes."""
    return dropped @ (X @ A)


@lemma(
    "The old top modes touch the block by $s$ at most",
    given=[*SIZES, r >= 0, *LEVERAGE],
    claim=Le((top.T @ W).squared_norm, s**2 * W.squared_norm),
    example=EXAMPLE,
)
def top_stretch(p: Proof) -> None:
    whole = _masked(p, isometric(Z.T) @ norm(W), kept)
    part = apply(stretch.spectral_stretch, {norms.A: top, norms.Q: R, norms.W: W}, mu=nu, t=eta_0)
    sizes = {"u": W.squared_norm, "v": (top.T @ W).squared_norm, "x": eta_0, "y": s**2}
    _real_norm(p, W)
    law = apply(scalars.either_bound, {}, whole, part, **sizes)
    line(p, Le((top.T @ W).squared_norm, s**2 * W.squared_norm), "take the smaller bound", law)


old_top = Operator(top.T, s, lambda other: apply(top_stretch, {W: other}))
block = Operator(
    B, b, lambda other: apply(stretch.symmetric_stretch, {stretch.S: B, norms.W: other}, s=b)
)


@lemma(
    "What reaches the block comes through the old top modes, or leaks",
    given=[
        *(*SIZES, r >= 0, y >= 0, phi >= 0, *LEVERAGE, *ROTATION),
        *(AtMost(Y, y), AtMost(leak(Y), phi)),
    ],
    claim=AtMost(Z2 @ Y, s * y + phi),
    example=EXAMPLE,
)
def reach(p: Proof) -> None:
    parts = old_top.T @ (isometric(X) @ known(Y, y)) + isometric(Z.T).T @ known(leak(Y), phi)
    whole = same(p, Z2 @ Y, parts.matrix, "split by the old modes", given(Z2, Z @ X) @ Y)
    parts.of(whole).stated(p, "the triangle inequality")


EARLIER = Same(values2 @ Y2, Y.times(a - b, "(a - b)"))


@lemma(
    r"The leak of $\Lambda' Y'$, from that of $Y'$",
    given=[*SETTING, r >= 0, y >= 0, phi >= 0, EARLIER, AtMost(Y2, y), AtMost(leak(Y2), phi)],
    claim=AtMost(leak(Y).times(a - b, "(a - b)"), c * phi + b * (s * y + phi)),
    example=EXAMPLE,
)
def one_step(p: Proof) -> None:
    small = line(
        p,
        ForAll(i, inside(i, N), Le((dropped(i) * values(i)) ** 2, c**2 * dropped(i) ** 2)),
        "the dropped eigenvalues are small",
        assumed(SPLIT).at(i),
    )
    scaled = known(leak(Y2), phi).dominates(
        p, values @ leak(Y2), c, "scale each row", small.at(i) * (X @ Y2)(i, j) ** 2
    )
    reached = Estimate(Z2 @ Y2, s * y + phi, apply(reach, {Y: Y2}))
    coupled = isometric(Z.T) @ (block @ reached)
    minus_dropped = Diagonal(lambda k: -dropped(k), r"(-\bar\chi)")
    parts = scaled + _masked(p, coupled, minus_dropped)
    whole = same(
        p,
        leak(Y).times(a - b, "(a - b)"),
        parts.matrix,
        r"$X \Lambda' = \Lambda X - Z^\top B Z'$",
        dropped @ (X @ given(values2 @ Y2, Y.times(a - b, "(a - b)"))),
        dropped @ (given(coupling, Z.T @ (B @ Z2)) @ Y2),
    )
    parts.of(whole).stated(p, "the triangle inequality")


def weighted(count: Any) -> Matrix:
    return Diagonal(lambda k: w(count, k), "w") @ Y


def weights(w: Any) -> Any:
    law = Le(w(n, k) ** 2, 1) & Eq(values2(k) * w(n + 1, k), (a - b) * w(n, k))
    return ForAll([n, k], [n >= 0, *inside(k, N)], law)


WEIGHTS = weights(w)


@lemma(
    r"The leak is small, since it stays bounded under the powers of $(a - b)/\Lambda'$",
    given=[*SETTING, r >= 0, y >= 0, WEIGHTS, AtMost(Y, y)],
    claim=AtMost(Z2 @ weighted(0), s * y * (1 + b / g)),
    example=EXAMPLE,
)
def iterated(p: Proof) -> None:
    now, later, start = (leak(weighted(count)) for count in (n, n + 1, 0))
    excess, ratio = Lambda(n, g * now.norm - b * s * y), (c + b) / (a - b)

    def small(count: Any) -> Estimate:
        weight = assumed(WEIGHTS).at(count, i) * Y(i, j) ** 2
        return known(Y, y).dominates(p, weighted(count), 1, "no weight exceeds 1", weight)

    step, bounded = Le(excess(n), ratio * (g * later.norm - b * s * y)), Le(excess(n), g * y)
    with p.show(ForAll(n, n >= 0, step & bounded), "the recurrence") as terms:
        _real_norm(p, now)
        _real_norm(p, later)
        relation = assumed(WEIGHTS).at(n, i) * Y(i, j)
        same(p, values2 @ weighted(n + 1), weighted(n).times(a - b, "(a - b)"), "weights", relation)
        roles = {Y: weighted(n), Y2: weighted(n + 1)}
        squares = apply(one_step, roles, small(n + 1), norm(later), phi=later.norm)
        line(p, step, "one step", apply(scalars.recurrence, {}, squares, u=now.norm, v=later.norm))
        size = _masked(p, isometric(X) @ small(n), dropped)
        root = apply(norms.rooted, {norms.A: now}, size, s=y)
        line(p, bounded, "the leak is part of the whole", root * g)
    _real_norm(p, start)
    first = apply(scalars.cannot_grow, {}, terms, f=excess, q=ratio, y=g * y)
    line(p, Le(start.norm, b * s * y / g), "it cannot grow for ever", first)
    leaked = apply(norms.squared, {norms.A: start}, s=b * s * y / g)
    total = apply(reach, {Y: weighted(0)}, small(0), leaked, phi=b * s * y / g)
    line(p, AtMost(Z2 @ weighted(0), s * y * (1 + b / g)), "add the old top modes", total)


@lemma(
    "The new top modes touch the block by $s(1 + b/g)$ at most",
    given=[*SETTING, *MOVED, r >= 0],
    claim=Le((top2 @ Y).squared_norm, e**2 * Y.squared_norm),
    example=EXAMPLE,
)
def moved_stretch(p: Proof) -> None:
    mode = {"h": a - b, "x": kept(k), "u": values2(k)}
    ratio = scalars.ratio(**mode)
    power = define("w", n, k, value=kept(k) * ratio**n, latex="w_{#1,#2}")
    _real_norm(p, Y)
    law = scalars.weights(r=ratio, **mode)
    powers = line(p, weights(power), "powers of the ratio", assumed(SPLIT).at(k), law)
    part = apply(iterated, {}, powers, norm(Y), w=power, y=Y.norm)
    whole = isometric(Z2.T).T @ _masked(p, norm(Y), kept)
    sizes = {"u": Y.squared_norm, "v": (top2 @ Y).squared_norm, "x": s**2 * (1 + b / g) ** 2}
    law = apply(scalars.either_bound, {}, whole, part, y=e**2, **sizes)
    line(p, Le((top2 @ Y).squared_norm, e**2 * Y.squared_norm), "take the smaller bound", law)


new_top = Operator(top2, e, lambda other: apply(moved_stretch, {Y: other}))
