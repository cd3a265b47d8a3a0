"""The parts of G′ − G − |B|, in the two eigenbases. χ marks the modes above τ, and s² ≥ η."""

from theory import (
    Abs,
    Eq,
    Facts,
    ForAll,
    Le,
    Orthonormal,
    Proof,
    Same,
    diagonal,
    lemma,
    reals,
    sqrt,
    within,
)
from theory.beyond.robustness import leak
from theory.beyond.robustness.leak import (
    COUPLING,
    LEVERAGE,
    MASK,
    ROTATION,
    SIZES,
    Z2,
    B,
    Q,
    X,
    Z,
    coupling,
    dropped,
    kept,
    m,
    masked,
    mu,
    s,
    top,
    top_reach,
    top_stretch,
    values,
    values2,
)
from theory.lemmas.matrices.norms import disjoint, norm_is_monotone, triangle_inequality, unit_rows
from theory.lemmas.matrices.spectral import intertwined, norm_of_modulus
from theory.lemmas.matrices.stretch import orthonormal_keeps_norm, orthonormal_rows_contract
from theory.matrices import i, j, k, modulus, orthogonal, throughout

tau = reals("tau")
f, f2 = diagonal("f", "f", "F"), diagonal("f2", "f'", "F'")
BACK, SYMMETRIC = Same(Z, Z2 @ X.T), [Same(B, Q @ (mu @ Q.T)), *orthogonal(Q)]
BASES = [*SIZES, Orthonormal(Z.T), Orthonormal(Z2.T), *ROTATION, BACK, COUPLING]
SMALL = ForAll(k, within(k), Le((dropped(k) * values(k)) ** 2, tau**2))
SHORT = throughout(X, Le((f2(j) - f(i)) ** 2, (values(i) - values2(j)) ** 2))
EXAMPLE = leak.EXAMPLE | {"tau": 0, "f": lambda k: 1, "f2": lambda k: 1}

sizes, sizes2 = modulus(values), modulus(values2)
size_of_block = (Q @ (modulus(mu) @ Q.T)).named("|B|")
low, leverage = Z @ dropped, (Z @ (kept @ Z.T)).named("K")
rest = (Z @ (dropped @ Z.T)).named(r"\bar K")


@lemma(
    "A function of the eigenvalues that is no steeper than they are moves the block by $B$ at most",
    given=[*BASES, SHORT],
    claim=Le((Z2 @ (f2 @ Z2.T) - Z @ (f @ Z.T)).norm, B.norm),
    example=EXAMPLE,
)
def short_function(p: Proof) -> Facts:
    change, T = Z2 @ (f2 @ Z2.T) - Z @ (f @ Z.T), X @ f2 - f @ X
    turned = p.hypothesis(ROTATION[1]), p.hypothesis(BACK)
    loewner = p.have(Same(change, Z @ (T @ Z2.T)), "Löwner's formula", turned)
    entries = throughout(T, Le(T(i, j) ** 2, coupling(i, j) ** 2))
    p.have(entries, "a divided difference", p.hypothesis(SHORT).at(i, j) * X(i, j) ** 2)
    rows = (loewner, orthonormal_rows_contract(Y=T @ Z2.T), orthonormal_rows_contract(A=Z2, Y=T.T))
    block = (
        p.hypothesis(COUPLING),
        orthonormal_keeps_norm(A=Z.T, Y=B @ Z2),
        orthonormal_keeps_norm(Y=B.T),
    )
    return (
        p.calc(change.norm)
        .le(T.norm, "$Z$ and $Z'$ stretch nothing", rows)
        .le(coupling.norm, "entry by entry", norm_is_monotone)
        .eq(B.norm, r"this is $Z^\top B Z'$", block)
    )


@lemma(
    r"$K = Z \chi Z^\top$ stretches by $s^2$ at most",
    given=top_stretch.given,
    claim=Le((leverage @ leak.W).norm, s**2 * leak.W.norm),
    example=EXAMPLE,
)
def little_leverage(p: Proof) -> Facts:
    W = leak.W
    once = p.have(Same(kept @ top.T, top.T), r"$\chi^2 = \chi$", p.hypothesis(MASK).at(i))
    twice = p.have(Same(leverage @ W, top @ (top.T @ W)), "regroup", once)
    return (
        p.calc((leverage @ W).norm)
        .le(s * (top.T @ W).norm, "the leverage", [twice, top_reach(Y=top.T @ W)])
        .le(s**2 * W.norm, "and again", top_stretch * s)
    )


T = X @ sizes2 - sizes @ X
large_modes = top @ (T @ Z2.T)


@lemma(
    "The large modes hardly touch the block, so they hardly move",
    given=[*BASES, *LEVERAGE[1:]],
    claim=Le(large_modes.norm, s**2 * B.norm),
    example=EXAMPLE,
)
def large_modes_stay(p: Proof) -> Facts:
    part, pushed = kept @ T, top.T @ (B @ Z2)
    coupled = p.have(Same(kept @ coupling, pushed), "their coupling")
    once = p.have(Same(kept @ part, part), r"$\chi^2 = \chi$", p.hypothesis(MASK).at(i))
    same = p.have(Same(large_modes, top @ (part @ Z2.T)), "regroup", once)
    closer = Le((Abs(values2(j)) - Abs(values(i))) ** 2, (values(i) - values2(j)) ** 2)
    short = p.have(throughout(X, closer), "the triangle inequality").at(i, j)
    entries = throughout(T, Le(part(i, j) ** 2, (kept @ coupling)(i, j) ** 2))
    p.have(entries, "a divided difference", short * (kept(i) * X(i, j)) ** 2)
    inner = (
        p.calc((part @ Z2.T).norm)
        .le(part.norm, "$Z'$ stretches nothing", orthonormal_rows_contract)
        .le((kept @ coupling).norm, "entry by entry", norm_is_monotone)
        .le(s * (B @ Z2).norm, "the leverage", [coupled, top_stretch(W=B @ Z2)])
        .eq(s * B.norm, "$Z'$ keeps the norm", orthonormal_keeps_norm * s)
    )
    return [same, top_reach(Y=part @ Z2.T), inner * s]


@lemma(
    r"The small modes add $\tau\sqrt m$ at most",
    given=[*SIZES, Orthonormal(Z.T), tau >= 0, SMALL],
    claim=Le((low @ values).norm, tau * sqrt(m)) & Le((low @ (sizes @ Z.T)).norm, tau * sqrt(m)),
    example=EXAMPLE,
)
def small_modes(p: Proof) -> Facts:
    rows = p.have(Eq(Z.norm, sqrt(m)), "$m$ unit rows", unit_rows)
    for scale in (values, sizes):
        small = ForAll(k, within(k), Le((dropped(k) * scale(k)) ** 2, tau**2))
        each = p.have(small, r"none exceeds $\tau$", p.hypothesis(SMALL).at(k)).at(j)
        entries = throughout(Z, Le((low @ scale)(i, j) ** 2, tau**2 * Z(i, j) ** 2))
        p.have(entries, "scale each column", each * Z(i, j) ** 2)
        total = norm_is_monotone(B=Z, c=tau), rows * tau
        p.have(Le((low @ scale).norm, tau * sqrt(m)), "add up", total)
    return orthonormal_rows_contract


ahead, behind = leverage @ (B @ low), rest @ (B @ top)
mixed = ahead - behind


@lemma(
    "The block couples the large modes to the small ones weakly",
    given=[*SIZES, *LEVERAGE],
    claim=Le(mixed.norm, s * sqrt(1 + s**2) * B.norm),
    example=EXAMPLE,
)
def weak_mixing(p: Proof) -> Facts:
    columns = [masked(Y=(B @ Z).T), orthonormal_keeps_norm(A=Z.T, Y=B.T)]
    p.have(Le((B @ low).norm, B.norm), "some columns of an isometry", columns)
    first = p.have(Le(ahead.norm, s**2 * B.norm), "the leverage", little_leverage)
    pushed = Z.T @ (B @ top)
    regrouped = p.have(Same(behind, Z @ (dropped @ pushed)), "regroup")
    second = (
        p.calc(behind.norm)
        .le(
            (dropped @ pushed).norm,
            "$Z$ stretches nothing",
            [regrouped, orthonormal_rows_contract],
        )
        .le((B @ top).norm, "rows of an isometry", [masked, orthonormal_keeps_norm(Y=B @ top)])
        .le(s * B.norm, "the leverage", top_stretch)
    )
    either = p.have(
        ForAll(j, within(j), Eq(kept(j) * dropped(j), 0)), "0 or 1", p.hypothesis(MASK).at(j)
    )
    p.have(
        throughout(Z, Eq(ahead(i, j) * (-behind)(i, j), 0)), "no column is in both", either.at(j)
    )
    squares = [
        p.have(Le(x.squared_norm, y**2), "square", fact)
        for x, y, fact in ((ahead, s**2 * B.norm, first), (behind, s * B.norm, second))
    ]
    bound = Le(mixed.squared_norm, s**2 * (1 + s**2) * B.norm**2)
    return p.have(bound, "Pythagoras", [disjoint, squares])


Y = (low @ X).named("Y")
defect = Y @ sizes2 - size_of_block @ Y


@lemma(
    r"On the small modes $M'$ acts nearly as $-B$, so $|M'|$ acts nearly as $|B|$",
    given=[*BASES, *LEVERAGE[1:], *SYMMETRIC, tau >= 0, SMALL],
    claim=Le((defect @ Z2.T).norm, tau * sqrt(m) + s * sqrt(1 + s**2) * B.norm),
    example=EXAMPLE,
)
def nearly_the_block(p: Proof) -> Facts:
    signed, both = Y @ values2 + B @ Y, low @ values + mixed
    steps = [*map(p.hypothesis, (COUPLING, ROTATION[1], Orthonormal(Z.T)))]
    acts = p.have(Same(signed, both @ X), r"$X \Lambda' = \Lambda X - Z^\top B Z X$", steps)
    return (
        p.calc((defect @ Z2.T).norm)
        .le(defect.norm, "$Z'$ stretches nothing", orthonormal_rows_contract)
        .le(signed.norm, "take moduli", intertwined)
        .le(both.norm, "$X$ stretches nothing", [acts, orthonormal_rows_contract(Y=both.T)])
        .le(
            nearly_the_block.claim.rhs,
            "bound each part",
            [triangle_inequality, small_modes, weak_mixing],
        )
    )


@lemma(
    r"The large modes take little from $|B|$",
    given=[*SIZES, *LEVERAGE, *SYMMETRIC],
    claim=Le((size_of_block @ leverage).norm, s**2 * B.norm),
    example=EXAMPLE,
)
def little_taken(p: Proof) -> Facts:
    return [little_leverage, norm_of_modulus(S=B) * s**2]
