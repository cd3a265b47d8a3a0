"""A symmetric circulant matrix on a ring of L words: all its eigenvectors and PCA coordinates.

Components 2n − 1 and 2n are the sine and the cosine with k = πn. For even L, the last component
is the Nyquist mode, which has no partner.
"""

from theory import (
    All,
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    KroneckerDelta,
    Mod,
    Ne,
    Piecewise,
    Proof,
    Sum,
    ceiling,
    cos,
    define,
    function,
    integers,
    lemma,
    pi,
    reals,
    sin,
    total,
    within,
)
from theory.lemmas.fourier.characters import circulant_eigenvector, m, small_remainder
from theory.lemmas.fourier.ring import wave_sum
from theory.lemmas.matrices.centring import H, centred, centred_eigenvector, constant_removed
from theory.lemmas.matrices.pca import Y, components, holds_pca, pca_coordinates, root, spectral_sum

i, j, a, b, k, n, t, L = integers("i j a b k n t L")
alpha, beta = reals("alpha beta")
eigenvalue = function("lambda", n, latex=r"\lambda_{#1}")

x = define("x", j, value=(2 * j + 1 - L) / L, latex="x_{#1}")
frequency = define("frequency", a, value=ceiling(a / 2), latex="n_{#1}")
PHP = centred(H, L)


def over_sites(body: Expr) -> Expr:
    return total(body, j, size=L)


def by_kind(nyquist: Expr, sine: Expr, cosine: Expr) -> Expr:
    """One of three values, by the kind of the component a."""
    return Piecewise((nyquist, Eq(2 * frequency(a), L)), (sine, Eq(Mod(a, 2), 1)), (cosine, True))


def ring_columns(eigenvalue: Function) -> Function:
    """The PCA coordinates Y(word, component), from the eigenvalue of the waves with k = πn."""
    value, angle = eigenvalue(frequency(a)), pi * frequency(a) * x(j)
    pair = root(2 * value / L)
    entry = by_kind(root(value / L) * (-1) ** j, pair * sin(angle), pair * cos(angle))
    return define("Y", j, a, value=entry, latex="Y_{#1,#2}")


def _wave(n: Expr, phase: Expr, j: Expr = j) -> Expr:
    return cos(2 * pi * n * j / L + phase)


_START = pi * frequency(a) * x(0)
phase = define("phase", a, value=by_kind(0, _START - pi / 2, _START), latex=r"\varphi_{#1}")
u = define("u", a, j, value=_wave(frequency(a), phase(a)), latex="u_{#1,#2}")
length = define("length", a, value=by_kind(L, L / 2, L / 2), latex=r"\nu_{#1}")

FREQUENCIES = [n >= 1, 2 * n <= L]
CIRCULANT = [
    L >= 1,
    ForAll([i, j], within(i, j, size=L), Eq(H(i, j), m(Mod(i - j, L)))),
    ForAll(j, [j >= 1, j < L], Eq(m(L - j), m(j))),
    ForAll(n, FREQUENCIES, Eq(over_sites(m(j) * cos(2 * pi * n * j / L)), eigenvalue(n))),
]
EXAMPLE = {"L": 2, "n": 1, "k": 1, "a": 1, "b": 1, "i": 0, "j": 1, "Y": lambda j, a: 0}
EXAMPLE |= {"H": lambda i, j: 0, "m": lambda j: 0, "lambda": lambda n: 0}


def _components(*indices: Expr) -> list[Claim]:
    return components(*indices, count=L - 1)


@lemma(
    "The overlap of two waves on a ring",
    given=[*FREQUENCIES, k >= 1, 2 * k <= L],
    claim=Eq(
        over_sites(_wave(n, alpha) * _wave(k, beta)),
        L / 2 * KroneckerDelta(n, k) * cos(alpha - beta)
        + L / 2 * KroneckerDelta(n + k, L) * cos(alpha + beta),
    ),
    example=EXAMPLE,
)
def wave_overlap(p: Proof) -> None:
    slow, fast = _wave(n - k, alpha - beta), _wave(n + k - L, alpha + beta)
    sums = [
        wave_sum(k=n - k, alpha=alpha - beta, i=0, N=L),
        wave_sum(k=n + k - L, alpha=alpha + beta, i=0, N=L),
    ]
    deltas = p.have(
        Eq(KroneckerDelta(n - k, 0), KroneckerDelta(n, k))
        & Eq(KroneckerDelta(n + k - L, 0), KroneckerDelta(n + k, L)),
        "when each wave is constant",
    )
    aliased = p.have(ForAll(j, [], Eq(_wave(n + k, alpha + beta), fast)), "drop whole turns")
    (
        p.calc(wave_overlap.claim.lhs)
        .eq(over_sites(slow) / 2 + over_sites(_wave(n + k, alpha + beta)) / 2, "product to sum")
        .eq(over_sites(slow) / 2 + over_sites(fast) / 2, "by the line above", by=aliased)
        .eq(wave_overlap.claim.rhs, "only a constant wave has a sum", by=[*sums, deltas])
    )


@lemma(
    "The sines, the cosines and the Nyquist mode are orthogonal",
    given=_components(a, b),
    claim=Eq(over_sites(u(a, j) * u(b, j)), length(a) * KroneckerDelta(a, b)),
    example=EXAMPLE,
)
def ring_orthogonal(p: Proof) -> None:
    one, other, goal = frequency(a), frequency(b), ring_orthogonal.claim
    same, nyquist = KroneckerDelta(one, other), KroneckerDelta(one + other, L)
    apart, together = cos(phase(a) - phase(b)), cos(phase(a) + phase(b))
    overlap = p.have(
        Eq(goal.lhs, L / 2 * same * apart + L / 2 * nyquist * together),
        "both are waves",
        by=wave_overlap,
    )
    with p.show(Ne(one, other) >> goal, "two frequencies"):
        neither = p.have(Eq(same, 0) & Eq(nyquist, 0), "neither term is there")
        p.have(Eq(goal.lhs, 0), "so they are orthogonal", by=[overlap, neither])
        p.have(goal, "and different", by=p.have(Eq(KroneckerDelta(a, b), 0), r"$a \ne b$"))
    with p.show((Eq(one, other) & Ne(a, b)) >> goal, "a sine and its cosine"):
        p.have(Ne(2 * one, L) & Ne(Mod(a, 2), Mod(b, 2)), "the Nyquist mode has no partner")
        start = p.have(Eq(_START, pi * other * x(0)), "one frequency")
        turns = [Eq(phase(a) - phase(b), sign * pi / 2) for sign in (1, -1)]
        p.have(turns[0] | turns[1], "they are a quarter turn apart", by=start)
        for turn in turns:
            with p.show(turn >> Eq(apart, 0), "either way"):
                p.have(Eq(apart, 0), "the cosine vanishes")
        neither = p.have(Eq(apart, 0) & Eq(nyquist, 0), "neither term is there")
        p.have(Eq(goal.lhs, 0), "so they are orthogonal", by=[overlap, neither])
        p.have(goal, "and different", by=p.have(Eq(KroneckerDelta(a, b), 0), r"$a \ne b$"))
    with p.show(Eq(a, b) >> goal, "one component"):
        equal = p.have(Eq(phase(a), phase(b)), "one phase")
        first = [
            p.have(Eq(apart, 1), "no difference", by=equal),
            p.have(Eq(same, 1) & Eq(KroneckerDelta(a, b), 1), "one frequency"),
        ]
        with p.show(Eq(2 * one, L) >> goal, "the Nyquist mode"):
            still = p.have(Eq(phase(a) + phase(b), 0), "has no phase")
            second = p.have(Eq(together, 1), "so the second term counts too", by=still)
            kind = p.have(Eq(nyquist, 1) & Eq(length(a), L), "and doubles the length")
            p.have(goal, "add", by=[overlap, *first, second, kind])
        with p.show(Ne(2 * one, L) >> goal, "any other"):
            kind = p.have(Eq(nyquist, 0) & Eq(length(a), L / 2), "has the first term alone")
            p.have(goal, "add", by=[overlap, *first, kind])


@lemma(
    "A wave that is not constant is an eigenvector of the centred circulant",
    given=[*CIRCULANT, *FREQUENCIES, *within(i, size=L)],
    claim=Eq(over_sites(_wave(n, alpha)), 0)
    & Eq(over_sites(PHP(i, j) * _wave(n, alpha)), eigenvalue(n) * _wave(n, alpha, i)),
    example=EXAMPLE,
)
def ring_wave(p: Proof) -> Facts:
    _, entries, even, transform = map(p.hypothesis, CIRCULANT)
    turning = p.have(Eq(KroneckerDelta(n, 0), 0), "the wave is not constant")
    p.have(Eq(over_sites(_wave(n, alpha)), 0), "it cancels", [wave_sum, turning])
    p.have(
        ForAll(j, within(j, size=L), Eq(m(Mod(-j, L)), m(j))),
        "the kernel is even",
        by=[small_remainder(n=-j), even.at(j)],
    )
    image = over_sites(H(t, j) * _wave(n, alpha))
    with p.show(
        ForAll(t, within(t, size=L), Eq(image, eigenvalue(n) * _wave(n, alpha, t))), "apply $H$"
    ):
        (
            p.calc(image)
            .eq(over_sites(m(Mod(t - j, L)) * _wave(n, alpha)), "entry by entry", entries.at(t, j))
            .eq(
                eigenvalue(n) * _wave(n, alpha, t),
                "the eigenvalue of a circulant is its transform",
                by=[circulant_eigenvector(i=t), transform.at(n)],
            )
        )
    return centred_eigenvector


def _variance(a: Expr) -> Expr:
    return eigenvalue(frequency(a))


_MODES = {"G": PHP, "u": u, "nu": length, "lambda_": _variance, "N": L}


def _orthogonal_eigenvectors(p: Proof) -> None:
    wave = ring_wave(n=frequency(a), alpha=phase(a), i=t)
    image = Eq(over_sites(PHP(t, j) * u(a, j)), _variance(a) * u(a, t))
    p.have(ForAll(a, _components(a), length(a) > 0), "no wave is zero")
    p.have(
        ForAll([a, b], _components(a, b), ring_orthogonal.claim),
        "they are orthogonal",
        ring_orthogonal,
    )
    p.have(ForAll(a, _components(a), Eq(over_sites(u(a, j)), 0)), "of mean zero", wave(t=0))
    p.have(ForAll([a, t], [*_components(a), *within(t, size=L)], image), "and eigenvectors", wave)
    p.have(
        ForAll(t, within(t, size=L), Eq(over_sites(PHP(t, j)), 0)),
        "$P$ removes the constant",
        by=constant_removed,
    )


@lemma(
    "A centred symmetric circulant is the sum of its waves, whatever the eigenvalues' signs",
    given=[*CIRCULANT, *within(i, j, size=L)],
    claim=Eq(PHP(i, j), Sum(_variance(a) * u(a, i) * u(a, j) / length(a), (a, 1, L - 1))),
    example=EXAMPLE,
)
def ring_spectrum(p: Proof) -> Facts:
    _orthogonal_eigenvectors(p)
    return spectral_sum


_COLUMNS = ForAll(
    [j, a], [*within(j, size=L), *_components(a)], Eq(Y(j, a), ring_columns(eigenvalue)(j, a))
)
_SIGNS = ForAll(n, FREQUENCIES, eigenvalue(n) >= 0)


@lemma(
    "The PCA coordinates of a symmetric circulant are its waves, and there are no others",
    given=[*CIRCULANT, _SIGNS, _COLUMNS],
    claim=All(*holds_pca(Y, PHP, _variance, L)),
    example=EXAMPLE,
)
def ring_coordinates(p: Proof) -> Facts:
    _orthogonal_eigenvectors(p)
    alone, pair = root(_variance(a) / L), root(2 * _variance(a) / L)
    scale = define("scale", a, value=by_kind(alone, pair, pair), latex="s_{#1}")
    nyquist, odd = Eq(2 * frequency(a), L), Eq(Mod(a, 2), 1)
    with p.show(ForAll(a, _components(a), Eq(scale(a) ** 2 * length(a), _variance(a))), "scale"):
        p.have(_variance(a) >= 0, "no eigenvalue is negative")
        p.have((alone**2 >= 0) & (pair**2 >= 0), "so the amplitudes are real")
        for case, size, squared in ((nyquist, alone, L), (~nyquist, pair, L / 2)):
            with p.show(case >> Eq(scale(a) ** 2 * length(a), _variance(a)), "one kind"):
                kind = p.have(Eq(scale(a), size) & Eq(length(a), squared), "by definition")
                p.have(Eq(scale(a) ** 2 * length(a), _variance(a)), "square", by=kind)
    entry = Eq(Y(j, a), scale(a) * u(a, j))
    with p.show(ForAll([j, a], [*within(j, size=L), *_components(a)], entry), "this gives $Y$"):
        column, angle = p.hypothesis(_COLUMNS).at(j, a), pi * frequency(a) * x(j)
        for case, size, start, shape in (
            (nyquist, alone, 0, (-1) ** j),
            (~nyquist & odd, pair, _START - pi / 2, sin(angle)),
            (~nyquist & ~odd, pair, _START, cos(angle)),
        ):
            with p.show(case >> entry, "one kind"):
                kind = p.have(
                    Eq(Y(j, a), size * shape) & Eq(scale(a), size) & Eq(phase(a), start),
                    "by definition",
                    by=column,
                )
                step = Eq(2 * pi * frequency(a) * j / L, pi * j)
                half = [p.have(step, "a step is half a turn")] if case is nyquist else []
                p.have(entry, "it is a wave", by=[kind, half])
    return pca_coordinates(s=scale, **_MODES)
