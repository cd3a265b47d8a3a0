"""Proposition 1: on a torus, a kernel of separation alone has plane waves for its components."""

from sympy import Equivalent

from theory import (
    Abs,
    All,
    And,
    Eq,
    Expr,
    Facts,
    ForAll,
    KroneckerDelta,
    Lambda,
    Mod,
    Ne,
    Proof,
    Result,
    Sum,
    cos,
    define,
    floor,
    integers,
    lemma,
    pi,
    reals,
    sin,
    total,
    within,
)
from theory.lemmas.fourier import modes, row_major
from theory.lemmas.fourier.characters import (
    EVEN,
    character_is_eigenvector,
    m,
    small_remainder,
    sub,
    transform_is_real,
)
from theory.lemmas.fourier.modes import (
    MODES,
    SIZES,
    in_base_L,
    minus_origin,
    mode_turns,
    modes_differ,
    n,
    numbered_modes,
    opposite,
)
from theory.lemmas.fourier.plane_waves import (
    COUNT,
    FIRST,
    NYQUIST,
    at_the_sum,
    by_kind,
    cancels,
    kD,
    kx,
    length,
    phase,
    u,
    wave,
)
from theory.lemmas.fourier.plane_waves import x as x
from theory.lemmas.fourier.torus import (
    DISTINCT,
    SQUARE,
    TORUS,
    UNIT_STEPS,
    angle,
    axes,
    c,
    plane_wave_cancels,
    wave_is_character,
)
from theory.lemmas.matrices.centring import centred, centred_eigenvector, constant_removed
from theory.lemmas.matrices.pca import (
    components,
    gram,
    gram_eigenvalue,
    holds_pca,
    pca_coordinates,
    root,
)
from theory.lemmas.sums.digits import place
from theory.lemmas.sums.finite import exchange_sums, single_term

result = Result(
    "proposition-1",
    "Fourier modes on a periodic lattice",
    r"The $N = |S|$ words are the sites of the torus $\mathbb Z_L^D$. Site $i$ has coordinates "
    r"$c_{i,l}$, site 0 is the origin, $e_r$ is one step along axis $r$, and $\ominus$ subtracts. "
    r"If $H_{ij} = m(i \ominus j)$ with $m$ even, the principal components are plane waves with "
    r"wavevectors $k = \pi n$, in sine and cosine pairs. For even $L$, the $2^D - 1$ waves with "
    r"every $n_l \in \{0, L/2\}$, not all 0, have no partner, and their entries are signs.",
    claims=("C1",),
    paper_name="Proposition 1",
)

i, j, a, b, d, l, r, t, L, D, N = integers("i j a b d l r t L D N")
alpha, beta = reals("alpha beta")


H = define("H", i, j, value=m(sub(i, j)), latex="H_{#1,#2}")
PHP = centred(H, N)

eigenvalue = result.formula(
    "eigenvalue",
    a,
    value=total(m(j) * cos(kD(a, j)), j),
    latex=r"\tilde m(k_{#1})",
    meaning="The eigenvalue is the kernel's discrete Fourier transform",
    headline=True,
)
sine = result.formula(
    "sine",
    *(a, i),
    value=root(2 * Abs(eigenvalue(a)) / N) * sin(kx(a, i)),
    latex=r"w^{\mathrm{sin}}_{#1,#2}",
    meaning="The first PCA coordinate of a pair",
)
cosine = result.formula(
    "cosine",
    *(a, i),
    value=root(2 * Abs(eigenvalue(a)) / N) * cos(kx(a, i)),
    latex=r"w^{\mathrm{cos}}_{#1,#2}",
    meaning="The second PCA coordinate of a pair",
)
nyquist = result.formula(
    "nyquist",
    *(a, i),
    value=root(Abs(eigenvalue(a)) / N) * cos(kD(a, i)),
    latex=r"w^{\mathrm{Nyq}}_{#1,#2}",
    meaning="The PCA coordinate of a Nyquist mode, $k = -k$, whose cosine is a sign",
)
nyquist_count = result.formula(
    "nyquist_count",
    value=row_major.HALVES**D - 1,
    latex=r"N_{\mathrm{Nyq}}",
    meaning="The number of Nyquist modes",
    headline=True,
)

EXAMPLE = {**SQUARE, "m": lambda j: KroneckerDelta(j, 0), "n": lambda a, l: a}
EXAMPLE |= {"a": 1, "b": 0, "i": 1, "j": 2, "r": 1}
ON_AXIS = [*TORUS, UNIT_STEPS, *axes(r)]


@result.theorem(
    "Plane waves are eigenvectors of $H$, and the transform is real",
    given=[*TORUS, EVEN, *within(i)],
    claim=Eq(total(H(i, j) * cos(kx(a, j) + alpha), j), eigenvalue(a) * cos(kx(a, i) + alpha))
    & Eq(total(m(j) * sin(kD(a, j)), j), 0),
    example=EXAMPLE,
)
def plane_waves(p: Proof) -> Facts:
    offset = kx(a, i) - kD(a, i)
    law = wave_is_character(z=wave(a))
    (
        p.calc(total(H(i, j) * cos(kx(a, j) + alpha), j))
        .eq(total(m(sub(i, j)) * cos(kD(a, j) + offset + alpha), j), "measure from the origin")
        .eq(
            eigenvalue(a) * cos(kx(a, i) + alpha),
            "a plane wave is a character",
            by=[law, character_is_eigenvector],
        )
    )
    return [law, transform_is_real]


@result.theorem(
    r"Centring keeps every wave with $k \ne 0$, and removes the constant",
    given=[*ON_AXIS, EVEN, Ne(Mod(n(a, r), L), 0), *within(i)],
    claim=Eq(total(PHP(i, j) * cos(kx(a, j) + alpha), j), eigenvalue(a) * cos(kx(a, i) + alpha))
    & Eq(total(PHP(i, j), j), 0),
    example=EXAMPLE,
)
def centring(p: Proof) -> Facts:
    v = Lambda(j, cos(kx(a, j) + alpha))
    p.have(
        Eq(total(v(j), j), 0),
        "the wave has mean zero",
        cancels(wave(a), kx(a, 0) - kD(a, 0) + alpha),
    )
    p.have(
        ForAll(t, within(t), Eq(total(H(t, j) * v(j), j), eigenvalue(a) * v(t))),
        "it is an eigenvector of $H$",
        by=plane_waves(i=t),
    )
    return [centred_eigenvector, constant_removed]


@result.theorem(
    "So each PCA coordinate is an eigenvector of $PHP$",
    given=[*ON_AXIS, EVEN, Ne(Mod(n(a, r), L), 0), *within(i)],
    claim=And(
        *(
            Eq(total(PHP(i, j) * w(a, j), j), eigenvalue(a) * w(a, i))
            for w in (sine, cosine, nyquist)
        )
    ),
    example=EXAMPLE,
)
def coordinates(p: Proof) -> None:
    for w, shift in ((sine, -pi / 2), (cosine, 0), (nyquist, kD(a, 0) - kx(a, 0))):
        p.have(
            Eq(total(PHP(i, j) * w(a, j), j), eigenvalue(a) * w(a, i)),
            "it is a multiple of a wave",
            by=centring(alpha=shift),
        )


@result.theorem(
    r"Waves with $k_a \ne \pm k_b$ are orthogonal",
    given=[*ON_AXIS, *axes(t), Ne(Mod(n(a, r) - n(b, r), L), 0), Ne(Mod(n(a, t) + n(b, t), L), 0)],
    claim=Eq(total(cos(kx(a, j) + alpha) * cos(kx(b, j) + beta), j), 0),
    example={**EXAMPLE, "t": 1},
)
def orthogonality(p: Proof) -> None:
    u, v = kx(a, j) + alpha, kx(b, j) + beta
    du, dv = kx(a, 0) - kD(a, 0) + alpha, kx(b, 0) - kD(b, 0) + beta
    (
        p.calc(total(cos(u) * cos(v), j))
        .eq(total(cos(u - v), j) / 2 + total(cos(u + v), j) / 2, "product to sum")
        .eq(
            0,
            "both are plane waves that are not constant",
            by=[
                cancels(lambda l: n(a, l) - n(b, l), du - dv),
                plane_wave_cancels(alpha=du + dv, r=t),
            ],
        )
    )


@result.theorem(
    r"If $k \ne -k$, the sine and cosine are orthogonal, and each has variance $|\tilde m|$",
    given=[*ON_AXIS, Ne(Mod(2 * n(a, r), L), 0)],
    claim=Eq(total(sine(a, j) ** 2, j), Abs(eigenvalue(a)))
    & Eq(total(cosine(a, j) ** 2, j), Abs(eigenvalue(a)))
    & Eq(total(sine(a, j) * cosine(a, j), j), 0),
    example=EXAMPLE,
)
def pairs(p: Proof) -> None:
    size, offset = Abs(eigenvalue(a)), 2 * (kx(a, 0) - kD(a, 0))
    p.have(2 * size / N >= 0, "the amplitude is real")
    doubled = p.have(
        Eq(total(cos(2 * kx(a, j)), j), 0) & Eq(total(sin(2 * kx(a, j)), j), 0),
        "the wave $2k$ is not constant",
        by=[cancels(lambda l: 2 * n(a, l), offset - shift) for shift in (0, pi / 2)],
    )
    for product, halved, value in (
        (sine(a, j) ** 2, 1 - cos(2 * kx(a, j)), size),
        (cosine(a, j) ** 2, 1 + cos(2 * kx(a, j)), size),
        (sine(a, j) * cosine(a, j), sin(2 * kx(a, j)), 0),
    ):
        (
            p.calc(total(product, j))
            .eq(size * total(halved, j) / N, "double the angle")
            .eq(value, "the doubled wave cancels", by=[doubled, COUNT])
        )


@result.theorem(
    r"If $k = -k$, the entries are $\pm\sqrt{|\tilde m|/N}$, and the variance is $|\tilde m|$",
    given=[L >= 1, N >= 1, D >= 1, ForAll(l, axes(l), Eq(Mod(2 * n(a, l), L), 0))],
    claim=Eq(nyquist(a, i) ** 2, Abs(eigenvalue(a)) / N)
    & Eq(total(nyquist(a, j) ** 2, j), Abs(eigenvalue(a))),
    example={**EXAMPLE, "L": 2, "N": 4},
)
def self_conjugate(p: Proof) -> None:
    size = Abs(eigenvalue(a))
    halves = Sum(floor(2 * n(a, l) / L) * c(j, l), (l, 1, D))
    p.have(size / N >= 0, "the amplitude is real")
    with p.show(ForAll(j, [], Eq(nyquist(a, j) ** 2, size / N)), "the entries are signs") as signs:
        whole = p.have(
            Eq(Sum(2 * n(a, l) * c(j, l), (l, 1, D)), Sum(L * halves.function, (l, 1, D))),
            "$L$ divides every $2n_l$",
        )
        phase = p.have(Eq(kD(a, j), pi * halves), r"the phase is a multiple of $\pi$", by=whole)
        p.have(Eq(cos(kD(a, j)) ** 2, 1), "so its cosine is a sign", by=phase)
    (
        p.calc(total(nyquist(a, j) ** 2, j))
        .eq(total(size / N, j), "by the line above", by=signs)
        .eq(size, "there are $N$ sites", by=COUNT)
    )


@result.theorem(
    r"On each axis a Nyquist mode's components are $0$ and, for even $L$, $L/2$",
    given=[2 * t > -L, 2 * t <= L],
    claim=Equivalent(Eq(Mod(2 * t, L), 0), Eq(t, 0) | Eq(2 * t, L)),
    example={"L": 12, "t": 6},
)
def nyquist_components(p: Proof) -> Facts:
    return [small_remainder, p.have(Eq(2 * t, L) >> Eq(2 * t / L, 1), "a whole turn")]


@result.theorem(
    r"So, with the modes numbered in base $L$, $2^D - 1$ are Nyquist modes if $L$ is even",
    given=[L >= 1, D >= 0],
    claim=Eq(total(row_major.own_negative(a), a, size=place(D)) - 1, nyquist_count),
    example={"L": 12, "D": 2},
)
def self_conjugate_modes(p: Proof) -> Facts:
    return row_major.count_own_negatives


@result.theorem(
    "There are no other modes: the $N$ waves add up to $H$",
    given=[
        *TORUS,
        UNIT_STEPS,
        EVEN,
        ForAll([a, l], [*within(a), *axes(l)], Eq(n(a, l), c(a, l))),
        DISTINCT,
        *within(i, j),
    ],
    claim=Eq(H(i, j), total(eigenvalue(a) * cos(kx(a, i) - kx(a, j)), a) / N),
    example={**EXAMPLE, "n": SQUARE["c"]},
)
def completeness(p: Proof) -> None:
    def between(one: Expr, other: Expr) -> Expr:
        return cos(kx(a, one) - kx(a, other))

    with p.show(
        ForAll(t, within(t), Eq(total(between(t, j), a), N * KroneckerDelta(t, j))),
        "the waves resolve the identity",
    ) as resolution:
        with p.show(Ne(t, j) >> Eq(total(between(t, j), a), 0), "off the diagonal"):
            separation = Lambda(l, c(t, l) - c(j, l))
            p.obtain(r, axes(r), Ne(Mod(separation(r), L), 0), "distinct sites differ on some axis")
            with p.show(
                ForAll(a, within(a), Eq(kx(a, t) - kx(a, j), angle(separation, a))),
                "the phase is symmetric in mode and site",
            ) as dual:
                p.have(
                    Eq(*(Sum(u(a, l) * separation(l), (l, 1, D)) for u in (n, c))),
                    "the modes are numbered as the sites are",
                )
            (
                p.calc(total(between(t, j), a))
                .eq(total(cos(angle(separation, a)), a), "by the line above", by=dual)
                .eq(0, "a plane wave in $a$", by=cancels(separation, 0))
            )
        with p.show(Eq(t, j) >> Eq(total(between(t, j), a), N), "on the diagonal"):
            p.have(Eq(total(between(t, j), a), total(1, a)), "no phase", p.hypothesis(Eq(t, j)))
            p.have(Eq(total(1, a), N), "there are $N$ modes", by=COUNT)
    delta = total(H(i, t) * N * KroneckerDelta(t, j), t)
    (
        p.calc(total(eigenvalue(a) * between(i, j), a))
        .eq(
            total(H(i, t) * between(t, j), t, a),
            "each wave is an eigenvector",
            by=plane_waves(alpha=-kx(a, j)),
        )
        .eq(total(H(i, t) * total(between(t, j), a), t), "exchange the sums", by=exchange_sums)
        .eq(delta, "resolve the identity", by=resolution)
        .eq(N * H(i, j), "one term is left", by=single_term)
    )


@result.theorem(
    "For every $L$ and $D$, numbering the sites in base $L$ meets the hypotheses on the torus",
    given=row_major.NUMBERING,
    claim=row_major.IS_TORUS,
    example=row_major.SQUARE,
)
def torus_exists(p: Proof) -> Facts:
    return row_major.numbers_form_torus


_ALONE, _PAIR = (root(share * Abs(eigenvalue(a)) / N) for share in (1, 2))
Y = define(
    "Y",
    *(i, a),
    value=by_kind(*(w.definition.body for w in (nyquist, sine, cosine))),
    latex="Y_{#1,#2}",
)
INVARIANT = ForAll([i, j], within(i, j), Eq(gram(i, j), m(sub(i, j))))
TWO_WORDS = {**modes.EXAMPLE, "b": 1, "i": 0, "d": 1, "W": lambda i, r: 1, "m": lambda j: 1}


@result.theorem(
    "A sine and a cosine for each $\\pm k$, and the Nyquist modes, are $N - 1$ orthogonal vectors",
    given=[*MODES, *components(a, b)],
    claim=Eq(total(u(a, j) * u(b, j), j), length(a) * KroneckerDelta(a, b)),
    example=TWO_WORDS,
)
def real_basis(p: Proof) -> None:
    slow = total(cos(kx(a, j) - kx(b, j) + phase(a) - phase(b)), j)
    with p.show(Ne(a, b) >> Eq(slow, 0), "the difference of two modes"):
        gap, start = Lambda(l, n(a, l) - n(b, l)), kx(a, 0) - kD(a, 0) - kx(b, 0) + kD(b, 0)
        p.obtain(r, axes(r), Ne(Mod(gap(r), L), 0), "is a wave that turns", by=modes_differ)
        p.have(Eq(slow, 0), "so it cancels", by=cancels(gap, start + phase(a) - phase(b)))
    with p.show(Eq(a, b) >> Eq(slow, N), "that of a mode and itself"):
        p.calc(slow).eq(total(1, j), "is constant", p.hypothesis(Eq(a, b))).eq(N, "count", COUNT)
    (
        p.calc(total(u(a, j) * u(b, j), j))
        .eq(slow / 2 + at_the_sum.claim.lhs / 2, "product to sum")
        .eq(real_basis.claim.rhs, "the sum of the modes counts only at Nyquist", by=at_the_sum)
    )


@lemma(
    "The kernel of a Gram matrix is even",
    given=[*TORUS, DISTINCT, d >= 0, INVARIANT],
    claim=EVEN,
    example=TWO_WORDS,
)
def even_kernel(p: Proof) -> None:
    entry = p.hypothesis(INVARIANT)
    p.have(EVEN, "the matrix is symmetric", by=[entry.at(0, j), entry.at(j, 0), minus_origin])


@result.theorem(
    "If $H$ is a Gram matrix, each wave but the constant has mean zero, and is its eigenvector",
    given=[*MODES, d >= 0, INVARIANT, *components(a)],
    claim=All(
        Eq(total(cos(kx(a, j) + alpha), j), 0),
        *(
            ForAll(
                i,
                within(i),
                Eq(
                    total(G(i, j) * cos(kx(a, j) + alpha), j), eigenvalue(a) * cos(kx(a, i) + alpha)
                ),
            )
            for G in (gram, centred(gram, N))
        ),
    ),
    example=TWO_WORDS,
)
def gram_waves(p: Proof) -> None:
    v, (mean, plain, centring) = Lambda(j, cos(kx(a, j) + alpha)), gram_waves.claim.args
    p.have(EVEN, "the kernel is even", by=even_kernel)
    p.obtain(r, axes(r), Ne(Mod(n(a, r), L), 0), "the wave turns on some axis", by=mode_turns)
    p.have(mean, "so it cancels", by=cancels(wave(a), kx(a, 0) - kD(a, 0) + alpha))
    with p.show(plain, "apply $H$") as image:
        (
            p.calc(total(gram(i, j) * v(j), j))
            .eq(total(H(i, j) * v(j), j), "entry by entry", by=p.hypothesis(INVARIANT).at(i, j))
            .eq(eigenvalue(a) * v(i), "a plane wave is an eigenvector", by=plane_waves)
        )
    p.have(centring, "centring keeps it", by=[image, centred_eigenvector])


_PHP = centred(gram, N)
PCA = holds_pca(Y, _PHP, eigenvalue)
BASIS = {"G": _PHP, "u": u, "nu": length, "lambda_": eigenvalue}
_stretched = Eq(total(_PHP(i, j) * u(a, j), j), eigenvalue(a) * u(a, i))


@lemma(
    "The waves are $N - 1$ orthogonal eigenvectors of mean zero",
    given=[*MODES, d >= 0, INVARIANT],
    claim=All(
        ForAll(a, components(a), length(a) > 0),
        ForAll([a, b], components(a, b), real_basis.claim),
        ForAll(a, components(a), Eq(total(u(a, j), j), 0)),
        ForAll(i, within(i), Eq(total(_PHP(i, j), j), 0)),
        ForAll([a, i], [*components(a), *within(i)], _stretched),
    ),
    example=TWO_WORDS,
)
def eigenbasis(p: Proof) -> None:
    _, orthogonal, mean_zero, constant, eigenvectors = eigenbasis.claim.args
    p.have(orthogonal, "they are orthogonal", by=real_basis)
    p.have(mean_zero, "of mean zero", by=gram_waves)
    p.have(eigenvectors, "and eigenvectors", by=gram_waves)
    p.have(constant, "$P$ removes the constant", by=constant_removed)


@result.theorem(
    "So they hold the PCA coordinates, however the torus is numbered",
    given=[*MODES, d >= 0, INVARIANT],
    claim=All(*PCA),
    example=TWO_WORDS,
)
def any_numbering(p: Proof) -> None:
    waves = gram_waves(alpha=phase(a))
    scale = define("scale", a, value=by_kind(_ALONE, _PAIR, _PAIR), latex="s_{#1}")
    p.have(ForAll(a, [], (_ALONE**2 >= 0) & (_PAIR**2 >= 0)), "the amplitudes are real")
    p.have(eigenbasis.claim, "the waves are $N - 1$ orthogonal eigenvectors", by=eigenbasis)
    variance = Eq(scale(a) ** 2 * length(a), eigenvalue(a))
    with p.show(ForAll(a, components(a), variance), r"scale each to the variance $\tilde m$"):
        p.have(total(u(a, j) ** 2, j) > 0, "the wave is not zero", by=real_basis)
        p.have(
            eigenvalue(a) >= 0,
            "a Gram matrix has no negative eigenvalue",
            by=[waves, gram_eigenvalue],
        )
        size = p.have(Eq(Abs(eigenvalue(a)), eigenvalue(a)), "so drop the modulus")
        for case, amplitude, squared in ((NYQUIST, _ALONE, N), (~NYQUIST, _PAIR, N / 2)):
            with p.show(case >> variance, "one kind"):
                kind = p.have(Eq(scale(a), amplitude) & Eq(length(a), squared), "by definition")
                p.have(variance, "square", by=[kind, size])
    entry = Eq(Y(j, a), scale(a) * u(a, j))
    with p.show(ForAll([j, a], [*within(j), *components(a)], entry), "this gives $Y$"):
        for case, amplitude, start, column in (
            (NYQUIST, _ALONE, kD(a, 0) - kx(a, 0), nyquist),
            (FIRST, _PAIR, -pi / 2, sine),
            (a > opposite(a), _PAIR, 0, cosine),
        ):
            with p.show(case >> entry, "one kind"):
                kind = Eq(Y(j, a), column(a, j)) & Eq(scale(a), amplitude) & Eq(phase(a), start)
                p.have(entry, "it is a wave", by=p.have(kind, "by definition"))
    p.have(All(*PCA), "so they add up to $PHP$", by=pca_coordinates(s=scale, Y=Y, **BASIS))


TORUS_SYMBOLS = {
    "L, D, N": "the number of words on an axis, of axes, and of words in all",
    "W, d": "the words' vectors, one a row, and their dimension",
    "H": "their Gram matrix",
    "c_{i,l}": "the place of word $i$ on axis $l$. The words are listed in base $L$",
    "x_{i,l}": "its coordinate, in $[-1, 1]$",
    r"i \ominus j": "the separation of two words on the torus",
    "m": "the kernel: any function of the separation",
    "k_a": r"the wavevector $\pi n_a$ of mode $a$, with $-L/2 < n_{a,l} \le L/2$",
    r"\tilde m": "the kernel's discrete Fourier transform",
    "P": "the projector that subtracts the mean",
}


@result.main(
    "The PCA coordinates on a periodic lattice are Fourier modes",
    given=[*SIZES, d >= 0, in_base_L(INVARIANT)],
    claim=All(*map(in_base_L, PCA)),
    example=TWO_WORDS,
    quoted={"The PCA coordinates: Nyquist modes, sines and cosines": in_base_L(Y(i, a))},
    worded=r"Let the words fill a periodic lattice of any dimension, let Assumption B.1 hold, and "
    r"let $d \ge \operatorname{rank} M^*$. Up to their order, and to rotations within an "
    r"eigenspace, the PCA coordinates are pairs $\sqrt{2|\tilde m(k)|/|S|}\,\sin k \cdot x$ and "
    r"$\sqrt{2|\tilde m(k)|/|S|}\,\cos k \cdot x$, and Nyquist modes with $1/|S|$ for $2/|S|$.",
    symbols={
        **TORUS_SYMBOLS,
        r"0 \ominus a": "the mode with the wavevector $-k_a$. A Nyquist mode is its own opposite",
        "Y_{i,a}": r"coordinate $a$ of word $i$. It is the PCA coordinate because $YY^\top = PHP$ "
        r"and $Y^\top Y$ is diagonal",
    },
    differences=[
        "The hypothesis is that the Gram matrix $H$ is translation invariant. The embedding "
        "theorem derives that from Assumption 3.1 or B.1, and the rank.",
        "The theorem gives one matrix $Y$. Any other choice of PCA coordinates differs from it as "
        "the paper says, which is standard and is not stated.",
        r"A Nyquist mode's phase is measured from word 0, as $k \cdot \Delta$, so that its entries "
        r"are signs. Measured from the centre, its cosine can vanish at every word.",
    ],
)
def main(p: Proof) -> None:
    p.have(numbered_modes.claim, "number the sites and the modes in base $L$", by=numbered_modes)
    p.have(ForAll(l, axes(l), L ** (l - 1) > 0), "no place is empty")
    p.have(main.claim, "the waves are $N - 1$ orthogonal eigenvectors", any_numbering)
