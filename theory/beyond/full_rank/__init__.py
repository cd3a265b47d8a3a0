"""Why the circle survives at full rank, where there is no gap: G′ − G is nearly |B|.

Most modes of M are small. On those, deleting the block adds −B, and the embedding, which takes
the modulus, gains |B|. The few large modes are spread over all the words, and hardly notice.
"""

from theory import (
    Abs,
    All,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    Gt,
    Le,
    Matrix,
    Max,
    Orthonormal,
    Piecewise,
    Proof,
    Rational,
    Result,
    Same,
    at,
    diagonal,
    function,
    lemma,
    matrix,
    reals,
    sqrt,
    total,
    within,
)
from theory.beyond import seasonal_stability
from theory.beyond.full_rank import parts, seasonal
from theory.beyond.full_rank.parts import size_of_block, tau
from theory.beyond.robustness import bases, leak, months, symmetry
from theory.beyond.robustness.bases import TWO_WORDS, V2, Z2, M, U, V, X, Z
from theory.beyond.robustness.leak import N, Q, R, m, mu, nu, values, values2
from theory.beyond.robustness.months import DISTINCT, ROWS, B, deleted
from theory.beyond.seasonal_stability import example, kernel, order
from theory.beyond.seasonal_stability.kernel import F, T
from theory.lemmas.matrices.norms import triangle_inequality
from theory.lemmas.matrices.spectral import Diagonalised, norm_of_modulus
from theory.lemmas.matrices.stretch import (
    Bounded,
    gram_below,
    spectral_norm_by_entries,
    spectral_norm_by_gram,
)
from theory.matrices import Descending, i, j, k, modulus, throughout

result = Result(
    "full-rank",
    "Deleting a block at full rank",
    r"$M = V \Lambda V^\top$ has $N$ rows, and $U$ selects $m$ of them. Deleting their block "
    r"$B = U^\top M U = Q \mu Q^\top$, of Frobenius norm $\beta$, leaves "
    r"$M' = V' \Lambda' V'^\top$. $G$ and $G'$ are the blocks of $|M|$ and $|M'|$. "
    r"No gap is assumed. $\chi$ marks the modes "
    r"with $|\lambda| > \tau$, and their leverage $\eta$ is the norm of the block of their "
    r"projector. If $\tau$ and $\eta$ are both small, $G'$ is nearly $G + |B|$: for a positive "
    r"semidefinite $M$, the deleted words keep their geometry, doubled.",
    claims=("C6", "C7"),
)

beta, eta, x, y = reals("beta eta x y")
f = function("f", x)

bound = result.formula(
    "bound",
    value=2 * sqrt(2) * (tau * sqrt(m) + beta * sqrt(eta)),
    latex=r"\epsilon",
    meaning="A bound on the distance of $G' - G$ from $|B|$",
    bound=True,
    headline=True,
)
sharp_bound = result.formula(
    "sharp_bound",
    value=2 * tau * sqrt(m) + beta * (2 * eta + sqrt(eta) * sqrt(1 + eta)),
    latex=r"\epsilon_{\mathrm{sharp}}",
    meaning=r"Another, which is smaller if $\eta \le 1/2$",
    bound=True,
)
seasonal_leverage = result.formula(
    "seasonal_leverage",
    value=m * ((2 * F + 1) / N + T / tau),
    latex=r"\eta_{\mathrm{season}}",
    meaning=r"A bound on $\eta$ for a kernel whose coefficients beyond the first $F$ add up to $T$",
    bound=True,
)


def _change(f: Function, name: str) -> Matrix:
    """The block of f(M′), less that of f(M)."""
    before = matrix("G", m, m, f"G_{{{name}}}", total(Z(i, k) * f(values(k)) * Z(j, k), k))
    after = matrix("G2", m, m, f"G'_{{{name}}}", total(Z2(i, k) * f(values2(k)) * Z2(j, k), k))
    return after - before


G = (Z @ (modulus(values) @ Z.T)).named("G")
G2 = (Z2 @ (modulus(values2) @ Z2.T)).named("G'")
error = G2 - G - size_of_block
_mark = Piecewise((1, Gt(Abs(values(k)), tau)), (0, True))
large = diagonal("chi", r"\chi", value=_mark)
top = Z @ large

SPECTRA = [Diagonalised(M, V, values, False), Diagonalised(deleted, V2, values2, False)]
DELETION = [m >= 0, N >= 0, Orthonormal(U), *SPECTRA]
BLOCK = Diagonalised(B, Q, mu, False)
BASES = {"B": B, "Z": Z, "Z2": Z2, "X": X}  # for a lemma in the two eigenbases
SHORT = ForAll([x, y], [], Le(Abs(f(x) - f(y)), Abs(x - y)))
EXAMPLE = {**TWO_WORDS, "tau": 500, "eta": Rational(144, 1369), "f": lambda x: 0}


@result.theorem(
    "Any function of $M$ whose slope is at most 1 moves by $B$ at most",
    given=[*DELETION, SHORT],
    claim=Le(_change(f, "f").norm, B.norm),
    example=EXAMPLE,
)
def lipschitz(p: Proof) -> Facts:
    closer = Le((f(values2(j)) - f(values(i))) ** 2, (values(i) - values2(j)) ** 2)
    p.have(throughout(X, closer), "square", p.hypothesis(SHORT).at(values(i), values2(j)))
    images = {"f": lambda k: f(values(k)), "f2": lambda k: f(values2(k))}
    return [bases.in_eigenbases, parts.short_function(**images, **BASES)]


@result.theorem(
    "So at full rank the Gram matrix moves by no more than what was deleted",
    given=DELETION,
    claim=Le((G2 - G).norm, B.norm),
    example=EXAMPLE,
)
def unshrunk(p: Proof) -> Facts:
    p.have(ForAll([x, y], [], Le(Abs(Abs(x) - Abs(y)), Abs(x - y))), "the triangle inequality")
    return lipschitz(f=Abs)


def _shrunk(x: Expr) -> Expr:
    return Max(Abs(x) - tau, 0)


@result.theorem(
    r"The same holds at any dimension if each modulus is shrunk by $\tau$, as under weight decay",
    given=DELETION,
    claim=Le(_change(_shrunk, r"\mathrm{shrunk}").norm, B.norm),
    example=EXAMPLE,
)
def shrunk(p: Proof) -> Facts:
    p.have(ForAll([x, y], [], Le(Abs(_shrunk(x) - _shrunk(y)), Abs(x - y))), "its slope is 0 or 1")
    return lipschitz(f=_shrunk)


_error = leak.Z2 @ (parts.sizes2 @ leak.Z2.T) - leak.Z @ (parts.sizes @ leak.Z.T) - size_of_block
_LEVERAGE = [leak.MASK, eta >= 0, Bounded(leak.top, eta, R, nu)]


@result.theorem(
    "In the two eigenbases, $G' - G - |B|$ is four small parts",
    given=[
        *parts.BASES,
        *parts.SYMMETRIC,
        *_LEVERAGE,
        tau >= 0,
        parts.SMALL,
        Le(leak.B.norm, beta),
    ],
    claim=Le(_error.norm, sharp_bound),
    example=parts.EXAMPLE | {"eta": 1},
)
def four_parts(p: Proof) -> Facts:
    Z, Z2, low, size = leak.Z, leak.Z2, parts.low, leak.B.norm
    one, two = parts.large_modes, parts.defect @ Z2.T
    three, four = -(low @ (parts.sizes @ Z.T)), -(size_of_block @ parts.leverage)
    turned = [*map(p.hypothesis, (leak.ROTATION[1], parts.BACK, Orthonormal(Z.T)))]
    split = p.have(Same(_error, (one + two) + (three + four)), r"split the modes at $\tau$", turned)
    at_eta = {"s": sqrt(eta), "eta_0": eta}
    mixing = sqrt(eta) * sqrt(1 + eta)
    each = [
        p.have(Le(part.norm, most), reason, law)
        for part, most, reason, law in (
            (one, eta * size, "the large modes hardly move", parts.large_modes_stay(**at_eta)),
            (
                two,
                tau * sqrt(m) + mixing * size,
                "the small ones gain $|B|$",
                parts.nearly_the_block,
            ),
            (three, tau * sqrt(m), "and had little before", parts.small_modes),
            (
                four,
                eta * size,
                "the large ones take little from $|B|$",
                parts.little_taken(**at_eta),
            ),
        )
    ]
    sums = (
        triangle_inequality(A=one + two, B=three + four),
        triangle_inequality(A=one),
        triangle_inequality(B=four),
    )
    weight = 2 * eta + mixing
    return (
        p.calc(_error.norm)
        .le(one.norm + two.norm + three.norm + four.norm, "the triangle inequality", [split, sums])
        .le(2 * tau * sqrt(m) + weight * size, "bound each part", each)
        .le(sharp_bound, r"$\|B\|_F \le \beta$", p.hypothesis(Le(size, beta)) * weight)
    )


SETTING = [*DELETION, BLOCK, Le(B.norm, beta), tau >= 0, eta >= 0, Bounded(top, eta, R, nu)]


@result.theorem(
    "The change in the Gram matrix is nearly $|B|$",
    given=SETTING,
    claim=Le(error.norm, sharp_bound),
    example=EXAMPLE,
)
def sharp(p: Proof) -> Facts:
    p.have(leak.mask(large), r"$\chi$ is 0 or 1")
    small = Le(((1 - large(k)) * values(k)) ** 2, tau**2)
    p.have(ForAll(k, within(k), small), r"the other modes are at most $\tau$")
    return [bases.in_eigenbases, four_parts(chi=large, **BASES)]


@lemma(
    r"Either the sharp bound or $2\beta$ is below the simple one",
    given=[m >= 0, tau >= 0, beta >= 0, eta >= 0, Le(x, sharp_bound), Le(x, 2 * beta)],
    claim=Le(x, bound),
    example={"m": 1, "tau": 0, "beta": 1, "eta": 1, "x": 0},
)
def simpler(p: Proof) -> None:
    scale, weight = 2 * sqrt(2) * sqrt(eta), 2 * eta + sqrt(eta) * sqrt(1 + eta)
    modes = p.have(Le(2 * tau * sqrt(m), 2 * sqrt(2) * tau * sqrt(m)), r"$1 \le \sqrt 2$")
    with p.show((2 * eta <= 1) >> Le(x, bound), "a small leverage"):
        p.have(Le(2 * eta, sqrt(2) * sqrt(eta)), r"$2\eta \le 1$")
        p.have(Le(sqrt(eta) * sqrt(1 + eta), sqrt(2) * sqrt(eta)), r"$1 + \eta \le 2$")
        p.have(Le(x, bound), "add", [p.have(Le(weight, scale), "together") * beta, modes])
    with p.show((2 * eta > 1) >> Le(x, bound), "a large one"):
        p.have(Le(0, 2 * sqrt(2) * tau * sqrt(m)), "the first term is not negative")
        p.have(Le(x, bound), "add", p.have(Le(2, scale), r"$2\eta > 1$") * beta)


@result.theorem(
    "The same, in a simpler form", given=SETTING, claim=Le(error.norm, bound), example=EXAMPLE
)
def explicit(p: Proof) -> Facts:
    p.have(beta >= 0, "it bounds a norm", p.hypothesis(Le(B.norm, beta)))
    p.have(Le(error.norm, sharp_bound), "the sharp bound", sharp)
    whole = triangle_inequality(A=G2 - G, B=-size_of_block), unshrunk, norm_of_modulus(S=B)
    p.have(Le(error.norm, 2 * beta), r"each of $G' - G$ and $|B|$ is at most $\beta$", whole)
    return simpler(x=error.norm)


@result.theorem(
    r"For a seasonal kernel the bound vanishes as $N$ grows, then $F$, and then $1/\tau$",
    given=[
        *(*kernel.FOURIER, *kernel.TAIL, seasonal_stability.SAMPLED, 2 * F < N, tau > 0),
        *(m >= 0, *ROWS, DISTINCT, *SPECTRA, BLOCK, Le(B.norm, beta)),
    ],
    claim=Le(error.norm, at(bound, eta, seasonal_leverage)),
    example={**example.FOUR_WORDS, "tau": 1},
    example_script=example.whole_example,
)
def survives(p: Proof) -> Facts:
    waves, spectrum = seasonal_stability.waves, seasonal_stability.spectrum
    p.have(Orthonormal(U), "the rows are distinct", months.distinct_rows)
    p.have(T >= 0, "$T$ bounds a modulus", kernel.truncation.at(0))
    circulant = kernel.symmetries, seasonal_stability.diagonalised
    p.have(seasonal_stability.diagonalised.claim, "$M$ is circulant", circulant)
    both = p.hypothesis(Same(M, bases.old)), p.hypothesis(seasonal_stability.HARTLEY.args[0])
    p.have(Same(bases.old, waves @ (spectrum @ waves.T)), "so waves diagonalise it too", both)
    p.have(symmetry.of_values(large), r"$\chi$ is a function of the eigenvalue")
    counted = order.same_spectrum(V2=waves, lam2=spectrum, f=order.above(tau))
    count = (
        p.calc(total(large(k) ** 2, k))
        .eq(total(large(k), k), r"$\chi$ is 0 or 1")
        .eq(seasonal.count, "count among the waves", counted)
        .le(2 * F + 1 + N * T / tau, "few of them are large", seasonal.few_large)
    )
    p.have((m / N >= 0) & (seasonal_leverage >= 0), "no factor is negative")
    (
        p.calc(top.squared_norm)
        .eq(m * total(large(k) ** 2, k) / N, "all words share them", months.shared_modes)
        .le(seasonal_leverage, "by the count", count * (m / N))
    )
    return [
        spectral_norm_by_entries(A=top, Q=R, mu=nu, t=seasonal_leverage),
        explicit,
    ]


@result.main(
    "At full rank, deleting a block adds nearly its modulus to the Gram matrix",
    given=[
        *(m >= 1, N >= 1, *ROWS, DISTINCT, tau >= 0),
        *(*SPECTRA, BLOCK, Diagonalised((top @ top.T).named("L"), R, nu)),
        *(Eq(beta, B.norm), Eq(eta, Abs(nu(0)))),
    ],
    claim=All(Le((G2 - G).norm, beta), Le(error.norm, bound)),
    example={**EXAMPLE, "row": lambda i: 0},
    symbols={
        "M": "any symmetric matrix of co-occurrence statistics, on $N$ words",
        "U": "selects the $m$ rows $r_j$, such as the months",
        "B": r"their block of $M$, whose Frobenius norm is $\beta$",
        "M'": "$M$ with that block set to zero",
        "G, G'": "the Gram matrix of those words' embeddings at full rank, before and after",
        r"\tau": r"any threshold; $\chi$ marks the modes above it",
        r"\eta": "the leverage: the norm of $L$, the block of the projector on those modes",
    },
    differences=[
        "The paper finds by experiment that the months keep their circle at $d = 1000$, where its "
        "perturbation argument has no gap to work with. This is a theorem for full rank.",
        "Four diagonalisations stand among the hypotheses, because the core has no other way to "
        "name a matrix's modulus or spectral norm. The theorem holds for every choice of them, "
        "and by the spectral theorem they exist whenever $M$ is symmetric.",
    ],
)
def main(p: Proof) -> None:
    p.have(Orthonormal(U), "the rows are distinct", months.distinct_rows)
    largest = p.hypothesis(Descending(nu, m)).at(0, k)
    p.have(gram_below(top, eta, R, nu)[-1], r"$\eta$ is the largest eigenvalue", largest)
    p.have(Le(B.norm, beta), r"$\beta$ is the Frobenius norm")
    p.have(Le((G2 - G).norm, beta), "the modulus has slope 1", unshrunk)
    leverage = spectral_norm_by_gram(A=top, Q=R, mu=nu)
    p.have(Le(error.norm, bound), r"split the modes at $\tau$", [leverage, explicit])
