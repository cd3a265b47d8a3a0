"""An even kernel with a summable Fourier series, sampled at N points of the year."""

from theory import (
    Abs,
    All,
    Converges,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    Is,
    KroneckerDelta,
    Lambda,
    Le,
    Min,
    Piecewise,
    Proof,
    Sum,
    cos,
    define,
    function,
    integers,
    lemma,
    oo,
    pi,
    reals,
    total,
    within,
)
from theory.lemmas.fourier.ring import wave_sum
from theory.lemmas.sums.finite import (
    constant_sum,
    exchange_sums,
    shift_sum,
    split_sum,
)
from theory.lemmas.sums.ranges import summed
from theory.lemmas.sums.tails import dominated_series, finite_series, series_tail

j, k, n, F, N = integers("j k n F N")
t, x, y, T = reals("t x y T")
K, s = function("K", t), function("s", n, latex="s_{#1}")
coefficient = function("coefficient", n, latex=r"\hat K_{#1}")


def harmonics(t: Expr, low: Expr = 1, high: Expr = oo) -> Expr:
    return Sum(coefficient(n) * cos(2 * pi * n * t), (n, low, high))


def moduli(low: Expr = 1, high: Expr = oo) -> Expr:
    return Sum(Abs(coefficient(n)), (n, low, high))


def truncated(t: Expr, count: Expr = F) -> Expr:
    return coefficient(0) + 2 * harmonics(t, 1, count)


SERIES = ForAll(t, [], All(Converges(harmonics(t)), Eq(K(t), coefficient(0) + 2 * harmonics(t))))
FOURIER = [SERIES, Converges(moduli())]
TAIL = [F >= 0, Le(2 * moduli(F + 1), T)]
CLOSE = ForAll(t, [], Le(Abs(K(t) - truncated(t)), T))
SYMMETRIES = ForAll(t, [], Eq(K(t + 1), K(t)) & Eq(K(-t), K(t)))


def _two_terms(n: Expr) -> Expr:
    return 2 * KroneckerDelta(n, 0) - KroneckerDelta(n, 1)


EXAMPLE: dict[str, object] = {"K": lambda t: 2 - 2 * cos(2 * pi * t), "coefficient": _two_terms}
EXAMPLE |= {"F": 1, "T": 0, "N": 4, "k": 1, "n": 1}


def cosine_example(p: Proof) -> None:
    """The series of `EXAMPLE` end at their first term."""
    wave, size = (
        Lambda(n, _two_terms(n) * cos(2 * pi * n * t)),
        Lambda(n, Abs(_two_terms(n), evaluate=False)),
    )
    with p.show(ForAll(t, [], Is(Sum(wave(n), (n, 1, oo)), -cos(2 * pi * t))), "one harmonic"):
        p.have(Eq(Sum(wave(n), (n, 1, 1)), -cos(2 * pi * t)), "the first")
        p.have(
            Is(Sum(wave(n), (n, 1, oo)), Sum(wave(n), (n, 1, 1))),
            "and no other",
            finite_series(n=1),
        )
    for low, value in ((1, 1), (2, 0)):
        p.have(Eq(Sum(size(n), (n, low, 1)), value), "add the moduli")
        p.have(Is(Sum(size(n), (n, low, oo)), value), "there are no more", finite_series(n=1))


@lemma(
    "The kernel is periodic and even",
    given=[SERIES],
    claim=SYMMETRIES,
    example=EXAMPLE,
    example_script=cosine_example,
)
def symmetries(p: Proof) -> Facts:
    return [p.hypothesis(SERIES).at(point) for point in (t, t + 1, -t)]


@lemma(
    "The first $F$ harmonics are within the tail of the kernel",
    given=[*FOURIER, *TAIL],
    claim=CLOSE,
    example=EXAMPLE,
    example_script=cosine_example,
)
def truncation(p: Proof) -> None:
    wave, size = Lambda(n, harmonics(t).function), Lambda(n, Abs(coefficient(n)))
    with p.show(CLOSE, "at each point"):
        p.have(SERIES.args[2], "the series", p.hypothesis(SERIES).at(t))
        rest = Is(harmonics(t, F + 1), harmonics(t) - harmonics(t, 1, F))
        p.have(rest, "its tail", series_tail)
        p.have(
            ForAll(n, n >= F + 1, Le(Abs(wave(n), evaluate=False), size(n))),
            "a cosine is at most 1",
        )
        p.have(Le(Abs(harmonics(t, F + 1)), moduli(F + 1)), "term by term", dominated_series)


def transform(kernel: Function, k: Expr = k) -> Expr:
    return total(kernel(j / N) * cos(2 * pi * k * j / N), j)


frequency = define("frequency", k, value=Min(k, N - k), latex="n_{#1}")


def slow(values: Function, k: Expr = k) -> Expr:
    """The value at the frequency of wave k if that is at most F, and otherwise 0."""
    return Piecewise((values(frequency(k)), frequency(k) <= F), (0, True))


RESOLVED = [F >= 0, 2 * F < N]


@lemma(
    "A harmonic overlaps the two waves of its frequency",
    given=[n >= 1, 2 * n < N, *within(k)],
    claim=Eq(2 * transform(lambda t: cos(2 * pi * n * t)), N * KroneckerDelta(n, frequency(k))),
    example=EXAMPLE,
)
def overlap(p: Proof) -> Facts:
    both = KroneckerDelta(n - k, 0) + KroneckerDelta(n + k - N, 0)
    sums = [wave_sum(k=z, i=0, alpha=0) for z in (n - k, n + k - N)]
    waves = total(cos(2 * pi * (n - k) * j / N) + cos(2 * pi * (n + k - N) * j / N), j)
    same = p.have(Eq(both, KroneckerDelta(n, frequency(k))), "at most one is constant")
    return (
        p.calc(overlap.claim.lhs)
        .eq(waves, "product to sum")
        .eq(N * both, "only a constant wave has a sum", sums)
        .eq(overlap.claim.rhs, "by the line above", same)
    )


@lemma(
    "The transform of the first $F$ harmonics is $N$ times their coefficients",
    given=[*RESOLVED, *within(k)],
    claim=Eq(transform(truncated), N * slow(coefficient)),
    example=EXAMPLE,
)
def exact_transform(p: Proof) -> Facts:
    term, own = coefficient(n) * cos(2 * pi * n * j / N) * cos(2 * pi * k * j / N), frequency(k)
    picked = Sum(coefficient(n) * KroneckerDelta(n, own), (n, 1, F))
    flat = coefficient(0) * KroneckerDelta(k, 0)
    rest = (
        p.calc(2 * total(Sum(term, (n, 1, F)), j))
        .eq(Sum(2 * total(term, j), (n, 1, F)), "exchange the sums", exchange_sums)
        .eq(Sum(N * picked.function, (n, 1, F)), "harmonic by harmonic", overlap)
    )
    p.have(
        ((own >= 1) & (own <= F)) >> Eq(picked, coefficient(own)),
        "one term is left",
    )
    p.have(((own < 1) | (own > F)) >> Eq(picked, 0), "or none")
    p.have(Eq(k, 0) >> Eq(coefficient(own), coefficient(0)), "the constant")
    cases = p.have(Eq(flat + picked, slow(coefficient)), "in each case")
    return (
        p.calc(transform(truncated))
        .eq(N * (flat + picked), "add the constant", [rest, wave_sum(i=0, alpha=0)])
        .eq(N * slow(coefficient), "by the line above", cases)
    )


@lemma("A cosine shrinks what it multiplies", claim=Le(Abs(x * cos(y), evaluate=False), Abs(x)))
def scaled(p: Proof) -> None:
    pass


@lemma(
    "The rest of the kernel moves the transform by $NT$ at most",
    given=[N >= 1, CLOSE],
    claim=Le(Abs(transform(K) - transform(truncated)), N * T),
    example=EXAMPLE,
)
def small_rest(p: Proof) -> None:
    rest, count = K(j / N) - truncated(j / N), constant_sum
    for sign in (1, -1):
        term = sign * rest * cos(2 * pi * k * j / N)
        each = p.have(
            ForAll(j, [j >= 0, j <= N - 1], Le(term, T)),
            "a cosine is at most 1",
            scaled,
        )
        (
            p.calc(sign * (transform(K) - transform(truncated)))
            .eq(total(term, j), "subtract")
            .le(total(T, j), "term by term", summed(each))
            .eq(N * T, "count", count)
        )


@lemma(
    "Each frequency but 0 has two waves",
    given=RESOLVED,
    claim=Eq(total(slow(s), k), s(0) + 2 * Sum(s(n), (n, 1, F))),
    example=EXAMPLE,
)
def two_waves(p: Proof) -> Facts:
    term, low = Lambda(k, slow(s)), Sum(s(n), (n, 1, F))
    p.have(Eq(Sum(term(k), (k, 0, 0)), s(0)), "the constant")
    p.have(Eq(Sum(term(k), (k, 1, F)), low), "the first waves")
    p.have(Eq(Sum(term(k), (k, F + 1, N - F - 1)), 0), "the fast ones")
    (
        p.calc(Sum(term(k), (k, N - F, N - 1)))
        .eq(Sum(s(N - k), (k, N - F, N - 1)), "the last waves")
        .eq(Sum(s(F + 1 - n), (n, 1, F)), "shift", shift_sum(s=lambda k: s(N - k)))
        .eq(low, "reverse")
    )
    return [
        split_sum(s=term, m=low, k=end, n=N - 1)
        for low, end in ((0, 0), (1, F), (F + 1, N - F - 1))
    ]
