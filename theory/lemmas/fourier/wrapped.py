"""A kernel wrapped round a ring of L words gives a circulant matrix, and the waves exhaust it."""

from theory import (
    Abs,
    And,
    Claim,
    Converges,
    Eq,
    Expr,
    ForAll,
    Function,
    KroneckerDelta,
    Mod,
    Proof,
    Sum,
    cos,
    function,
    integers,
    lemma,
    oo,
    pi,
    reals,
    within,
)
from theory.lemmas.fourier.characters import m, small_remainder
from theory.lemmas.fourier.circulant import (
    CIRCULANT,
    EXAMPLE,
    PHP,
    eigenvalue,
    over_sites,
    ring_wave,
    x,
)
from theory.lemmas.fourier.ring import wave_sum
from theory.lemmas.matrices.centring import constant_removed
from theory.lemmas.sums.finite import (
    empty_sum,
    exchange_sums,
    last_term,
    parts,
    single_term,
    split_sum,
)
from theory.lemmas.sums.images import T, adds_images, f, image_series

i, j, n, t, image, L = integers("i j n t p L")
alpha, c, psi = reals("alpha c psi")
row, G = function("row", j, latex="r_{#1}"), function("G", i, j, latex="G_{#1,#2}")


def wrapped(f: Function, separation: Expr, low: Expr = -oo, high: Expr = oo) -> Expr:
    """The kernel, added over the images of a separation."""
    return Sum(f(Abs(separation + 2 * image)), (image, low, high))


def images_converge(f: Function, i: Expr, j: Expr) -> Claim:
    halves = (wrapped(f, x(i) - x(j), *ends) for ends in ((-oo, -1), (0, oo)))
    return ForAll([i, j], within(i, j, size=L), And(*map(Converges, halves)))


def _folded(j: Expr) -> Expr:
    return T(2 * j / L) + T(2 - 2 * j / L)


_ROW = ForAll(j, [], Eq(row(j), c + _folded(j)))
_FLAT = {"L": 2, "n": 1, "c": 0, "lambda": 0, **dict.fromkeys(["f", "T", "row"], lambda x: 0)}
_ENTRIES = ForAll([i, j], within(i, j, size=L), Eq(c + wrapped(f, x(i) - x(j)), row(Mod(i - j, L))))


@lemma(
    "The wrapped kernel is circulant",
    given=[*adds_images(T, f), _ROW],
    claim=images_converge(f, i, j) & _ENTRIES,
    example=_FLAT,
)
def wrapped_circulant(p: Proof) -> None:
    series, apart = image_series(Delta=x(i) - x(j)), Abs(i - j)

    def near() -> None:
        p.have(Eq(Abs(x(i) - x(j)), 2 * apart / L), "the distance")
        p.have(2 * apart / L <= 2, "is at most a period")

    with p.show(images_converge(f, i, j), "both series telescope", by=series):
        near()
    with p.show(_ENTRIES, "entry by entry"):
        near()
        steps = Mod(i - j, L)
        p.have(Eq(wrapped(f, x(i) - x(j)), _folded(apart)), "add the images", by=series)
        p.have(Eq(steps, apart) | Eq(steps, L - apart), "one way round", small_remainder)
        for way in (apart, L - apart):
            with p.show(Eq(steps, way) >> Eq(row(steps), c + _folded(apart)), "either way"):
                p.have(Eq(row(way), c + _folded(apart)), "the row", p.hypothesis(_ROW).at(way))


def _wave(j: Expr, phase: Expr = 0) -> Expr:
    return cos(2 * pi * n * j / L + phase)


TURNING = [n >= 1, n < L]


@lemma(
    "A constant adds nothing to a wave that turns",
    given=[*TURNING, _ROW],
    claim=Eq(over_sites(row(j) * _wave(j)), over_sites(_folded(j) * _wave(j))),
    example=_FLAT,
)
def constant_cancels(p: Proof) -> None:
    turning = p.have(Eq(KroneckerDelta(n, 0), 0), "the wave is not constant")
    (
        p.calc(over_sites(row(j) * _wave(j)))
        .eq(over_sites((c + _folded(j)) * _wave(j)), "entry by entry")
        .eq(constant_cancels.claim.rhs, "it cancels", [wave_sum(k=n, N=L, alpha=0, i=0), turning])
    )


def waves_are_modes(PHP: Function, eigenvalue: Function) -> Claim:
    def wave(j: Expr) -> Expr:
        return cos(pi * n * x(j) + psi)

    stretched = Eq(over_sites(PHP(i, j) * wave(j)), eigenvalue(n) * wave(i))
    return ForAll([n, psi, i], [*TURNING, *within(i, size=L)], stretched)


def nothing_else(PHP: Function, eigenvalue: Function) -> Claim:
    """The matrix is the sum of its waves, so it has no other mode."""
    waves = Sum(eigenvalue(n) * cos(pi * n * (x(i) - x(j))), (n, 1, L - 1)) / L
    return ForAll([i, j], within(i, j, size=L), Eq(PHP(i, j), waves))


_EVERY = [*CIRCULANT[:3], ForAll(n, TURNING, Eq(over_sites(m(j) * _wave(j)), eigenvalue(n)))]


@lemma(
    "Every wave that turns is an eigenvector of the centred circulant",
    given=[*_EVERY, *TURNING, *within(i, size=L)],
    claim=Eq(over_sites(PHP(i, j) * _wave(j, alpha)), eigenvalue(n) * _wave(i, alpha)),
    example=EXAMPLE,
)
def turning_wave(p: Proof) -> None:
    goal, transform = turning_wave.claim, p.hypothesis(_EVERY[-1])
    p.have(CIRCULANT[-1], "the slower half of the waves", by=transform.at(n))
    with p.show((2 * n <= L) >> goal, "a slow wave"):
        p.have(goal, "is a mode", by=ring_wave)
    with p.show((2 * n > L) >> goal, "a fast wave is a slow one, run backwards"):
        same = p.have(
            Eq(eigenvalue(L - n), eigenvalue(n)),
            "one transform",
            [transform.at(n), transform.at(L - n)],
        )
        p.have(goal, "so it is a mode", by=[ring_wave(n=L - n, alpha=-alpha), same])


_ROWS = ForAll(i, within(i, size=L), Eq(over_sites(G(i, j)), 0))


@lemma(
    "A centred matrix whose eigenvectors are the waves is their sum",
    given=[_ROWS, waves_are_modes(G, eigenvalue)],
    claim=nothing_else(G, eigenvalue),
    example={**EXAMPLE, "G": lambda i, j: 0},
)
def sum_of_waves(p: Proof) -> None:
    term, sites, waves = G(i, t) * _wave(t - j), (t, 0, L - 1), (n, 0, L - 1)
    image_of, modes = Sum(term, sites), p.hypothesis(sum_of_waves.given[1])
    with p.show(sum_of_waves.claim, "expand a unit vector in waves"):
        unit = p.have(
            ForAll(
                t, within(t, size=L), Eq(Sum(_wave(t - j), waves), L * KroneckerDelta(t - j, 0))
            ),
            "the waves cancel at every other site",
            by=wave_sum(k=t - j, N=L, i=0, alpha=0),
        )
        spike = Sum(L * G(i, t) * KroneckerDelta(t - j, 0), sites)
        each = p.have(
            ForAll(n, TURNING, Eq(image_of, eigenvalue(n) * _wave(i - j))),
            "each is an eigenvector",
            by=modes.at(n, -pi * n * x(j), i),
        )
        first = Sum(image_of, (n, 0, 0))
        only = [last_term(**parts(first)), empty_sum(**parts(first) | {"n": -1})]
        still = (
            p.calc(first)
            .eq(Sum(G(i, t), sites), "the constant wave", by=only)
            .eq(0, "the matrix is centred")
        )
        (
            p.calc(L * G(i, j))
            .eq(spike, "one entry of a row", by=single_term)
            .eq(Sum(G(i, t) * Sum(_wave(t - j), waves), sites), "in waves", by=unit)
            .eq(
                Sum(image_of, waves),
                "exchange the sums",
                by=exchange_sums,
            )
            .eq(
                Sum(image_of, (n, 1, L - 1)),
                "leave out the constant",
                by=[still, split_sum],
            )
            .eq(L * sum_of_waves.claim.args[2].rhs, "term by term", by=each)
        )


@lemma(
    "The waves are eigenvectors of a centred symmetric circulant, and they add up to it",
    given=_EVERY,
    claim=waves_are_modes(PHP, eigenvalue) & nothing_else(PHP, eigenvalue),
    example=EXAMPLE,
)
def ring_modes(p: Proof) -> None:
    p.have(
        waves_are_modes(PHP, eigenvalue), "shift the phase", turning_wave(alpha=psi + pi * n * x(0))
    )
    rows = ForAll(i, within(i, size=L), Eq(over_sites(PHP(i, j)), 0))
    p.have(rows, "$P$ removes the constant", by=constant_removed)
    p.have(nothing_else(PHP, eigenvalue), "Fourier inversion", by=sum_of_waves)
