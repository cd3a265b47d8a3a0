"""The theorem for a kernel on a ring, in sections that `draft` runs and `source` writes out."""

from theory import (
    All,
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    Implies,
    Mod,
    Proof,
    Result,
    Statement,
    Sum,
    cos,
    define,
    floor,
    integers,
    pi,
    reals,
    sin,
    within,
)
from theory.derive.direct import applied, well_defined
from theory.derive.ring_steps import fading, nonzero, ring_defined
from theory.lemmas.analysis.limits import tends
from theory.lemmas.fourier import circulant
from theory.lemmas.fourier.circulant import frequency, over_sites, ring_columns, ring_coordinates
from theory.lemmas.fourier.wrapped import (
    TURNING,
    constant_cancels,
    nothing_else,
    ring_modes,
    waves_are_modes,
    wrapped,
    wrapped_circulant,
)
from theory.lemmas.matrices.centring import centred
from theory.lemmas.matrices.pca import holds_pca
from theory.lemmas.sums.images import adds_images, few_images, finite_transform, unrolled

i, j, n, t, image, L, N = integers("i j n t p L N")
x, Delta = reals("x Delta")


def setting(
    name: str, form: Expr, level: Expr, assumptions: list[Claim], values: dict[str, Expr]
) -> dict[str, object]:
    result = Result(
        name,
        "The spectrum of a kernel on a ring",
        r"$L$ words sit at $x_j = (2j + 1 - L)/L$ on a ring of length 2, and "
        r"$H_{ij} = m(x_i - x_j)$, where $m$ adds the kernel over all the images of a separation. "
        r"A constant in the kernel is added once. The modes are the waves with $k = \pi n$, and "
        "there are no others.",
    )
    GIVEN = assumptions
    EXAMPLE = values | {"L": 12}

    K = define("K", x, value=form, latex="K(#1)")
    constant = level
    m = define("m", Delta, value=constant + wrapped(K, Delta))
    H = define("H", i, j, value=m(circulant.x(i) - circulant.x(j)), latex="H_{#1,#2}")
    wave = cos(2 * pi * n * j / L)
    return locals()


def decaying(
    result: Result,
    K: Function,
    wave: Expr,
    GIVEN: list[Claim],
    EXAMPLE: dict[str, Expr],
    images: Expr,
    transform: Expr,
    along_cosine: Expr,
    along_sine: Expr,
    denominators: list[tuple[Expr, Expr]],
) -> dict[str, object]:
    T = result.formula(
        "images",
        x,
        value=images,
        latex="T(#1)",
        meaning=r"The sum $K(x) + K(x + 2) + \cdots$, for $x \ge 0$",
    )
    eigenvalue = result.formula(
        "eigenvalue",
        n,
        value=transform,
        latex=r"\lambda_{#1}",
        meaning=r"The eigenvalue of the waves with $k = \pi n$, for $0 < n < L$",
        headline=True,
    )

    # G(j) adds the kernel against the wave, over the sites from j on.
    A = define("A", x, value=along_cosine)
    B = define("B", x, value=along_sine)
    G = define("G", j, value=A(2 * j / L) * wave + B(2 * j / L) * sin(2 * pi * n * j / L))
    # Each denominator is |1 − q·exp(i·angle)|², for one of these pairs.
    DENOMINATORS = denominators

    @result.theorem(
        "The sum over the images telescopes",
        given=GIVEN,
        claim=All(*adds_images(T, K)),
        example=EXAMPLE,
    )
    def images_add_up(p: Proof) -> None:
        steps, fades = adds_images(T, K)
        nonzero(p, DENOMINATORS, of=T(x))
        p.have(steps, "one image fewer")
        with p.show(fades, "far images vanish"):
            p.have(tends(T(x + 2 * N), 0, N), "an exponential beats any power", fading(p, T, x))

    @result.theorem(
        "So does the transform",
        given=[*GIVEN, L >= 1],
        claim=Eq(over_sites((T(2 * j / L) + T(2 - 2 * j / L)) * wave), eigenvalue(n)),
        example=EXAMPLE,
    )
    def transformed(p: Proof) -> None:
        nonzero(p, DENOMINATORS, of=T(x) + G(j))
        added = applied(p, images_add_up)
        p.have(ForAll(j, j >= 0, Eq(K(2 * j / L) * wave, G(j) - G(j + 1))), "one site fewer")
        p.have(tends(G(L * N), 0, N), "an exponential beats any power", fading(p, A, 0, G(L * N)))
        (
            p.calc(transformed.claim.lhs)
            .eq(2 * G(0) - K(0), "unroll the ring", by=applied(p, unrolled(f=K, T=T, G=G), added))
            .eq(eigenvalue(n), "collect terms")
        )

    return locals()


def finite_reach(
    result: Result,
    K: Function,
    GIVEN: list[Claim],
    EXAMPLE: dict[str, Expr],
    wave: Expr,
    end: Expr,
    corners: list[tuple[Expr, Expr]],
) -> dict[str, object]:
    reach = define("reach", value=end, latex="R")
    T = result.formula(
        "images",
        x,
        value=Sum(K(x + 2 * image), (image, 0, floor(reach / 2))),
        latex="T(#1)",
        meaning=r"The sum $K(x) + K(x + 2) + \cdots$, for $x \ge 0$",
    )
    nearby = Sum(K(2 * j / L) * wave, (j, 1, floor(reach * L / 2)))
    eigenvalue = result.formula(
        "eigenvalue",
        n,
        value=K(0) + 2 * nearby,
        latex=r"\lambda_{#1}",
        meaning=r"The eigenvalue of the waves with $k = \pi n$, for $0 < n < L$",
        headline=True,
    )
    DENOMINATORS = ()

    @result.theorem(
        "The kernel has finite reach",
        given=GIVEN,
        claim=ForAll(x, x > reach, Eq(K(x), 0)),
        example=EXAMPLE,
    )
    def vanishes(p: Proof) -> None:
        with p.show(vanishes.claim, "far enough away"):
            branches = corners
            settled = [p.have(Eq(*branch), "one branch is left") for branch in branches]
            p.have(Eq(K(x), 0), "and nothing else", by=settled)

    @result.theorem(
        "So it has finitely many images",
        given=GIVEN,
        claim=All(*adds_images(T, K)),
        example=EXAMPLE,
    )
    def images_add_up(p: Proof) -> Facts:
        p.have(vanishes.claim, "its reach", by=vanishes)
        return p.have(images_add_up.claim, "the others vanish", by=few_images(f=K, w=reach))

    @result.theorem(
        "And its transform is a finite sum",
        given=[*GIVEN, L >= 1],
        claim=Eq(over_sites((T(2 * j / L) + T(2 - 2 * j / L)) * wave), eigenvalue(n)),
        example=EXAMPLE,
    )
    def transformed(p: Proof) -> Facts:
        p.have(vanishes.claim, "its reach", by=vanishes)
        return p.have(transformed.claim, "unroll the ring", by=finite_transform(f=K, w=reach))

    return locals()


def conclusion(
    result: Result,
    K: Function,
    T: Function,
    H: Function,
    eigenvalue: Function,
    constant: Expr,
    wave: Expr,
    GIVEN: list[Claim],
    EXAMPLE: dict[str, Expr],
    DENOMINATORS: list[tuple[Expr, Expr]],
    images_add_up: Statement,
    transformed: Statement,
) -> None:
    kernel = result.formula(
        "kernel",
        j,
        value=constant + T(2 * j / L) + T(2 - 2 * j / L),
        latex="m_{#1}",
        meaning=r"The kernel on the ring at $j$ steps, for $0 \le j \le L$",
    )
    PHP, Y = centred(H, L), ring_columns(eigenvalue)
    MODES = [waves_are_modes(PHP, eigenvalue), nothing_else(PHP, eigenvalue)]
    NO_NEGATIVE = ForAll(n, circulant.FREQUENCIES, eigenvalue(n) >= 0)
    PCA = All(*holds_pca(Y, PHP, lambda column: eigenvalue(frequency(column)), size=L))

    @result.main(
        "The waves are the modes, and there are no others",
        given=[L >= 2, *GIVEN],
        claim=All(*MODES, Implies(NO_NEGATIVE, PCA)),
        example=EXAMPLE,
        symbols={
            "L": "the number of words",
            "K": "the kernel, as a function of the separation, less its constant",
            "P": "the projector that subtracts the mean",
            "Y_{j,a}": r"PCA coordinate $a$ of word $j$, if no eigenvalue is negative",
        },
    )
    def main(p: Proof) -> None:
        ring = {"T": T, "row": kernel, "c": constant}
        matrix = {"H": H, "m": kernel, "lambda_": eigenvalue}
        entries = applied(p, wrapped_circulant(f=K, **ring))
        ring_defined(p, K, T, DENOMINATORS, images_add_up, entries)
        well_defined(p, *main.claim.args)
        p.have(
            ForAll([i, j], within(i, j, size=L), Eq(H(i, j), kernel(Mod(i - j, L)))),
            "$H$ is circulant",
            by=entries,
        )
        transform = Eq(over_sites(kernel(j) * wave), eigenvalue(n))
        with p.show(ForAll(n, TURNING, transform), "its transform"):
            facts = applied(p, constant_cancels(**ring)), applied(p, transformed)
            p.have(transform, "the constant adds nothing", by=facts)
        p.have(
            All(*MODES), "a circulant is the sum of its waves", by=applied(p, ring_modes(**matrix))
        )
        with p.show(Implies(NO_NEGATIVE, PCA), "if no eigenvalue is negative"):
            p.have(PCA, "they give the PCA coordinates", by=ring_coordinates(Y=Y, **matrix))
