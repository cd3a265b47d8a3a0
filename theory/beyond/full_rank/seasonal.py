"""A kernel with summable Fourier coefficients has few large modes."""

from theory import (
    Abs,
    Claim,
    Converges,
    Eq,
    Expr,
    Facts,
    ForAll,
    Ge,
    KroneckerDelta,
    Le,
    Mod,
    Ne,
    Proof,
    cos,
    define,
    induction,
    integers,
    lemma,
    pi,
    reals,
    total,
    within,
)
from theory.beyond.seasonal_stability import kernel
from theory.beyond.seasonal_stability.kernel import (
    EXAMPLE,
    FOURIER,
    RESOLVED,
    TAIL,
    F,
    K,
    N,
    T,
    coefficient,
    moduli,
    slow,
    transform,
    truncated,
)
from theory.beyond.seasonal_stability.order import above
from theory.lemmas.analysis.limits import limits_keep_order, tends
from theory.lemmas.fourier.characters import wave_cancels
from theory.lemmas.fourier.ring import wave_sum
from theory.lemmas.sums.finite import constant_sum, empty_sum, last_term
from theory.lemmas.sums.ranges import summed
from theory.lemmas.sums.tails import series_tail, tails_vanish

j, k, n, J = integers("j k n J")
tau, x, y = reals("tau x y")
_WAVES = [k >= 0, k <= N - 1]


def _size(value: Expr) -> Expr:
    return Abs(value, evaluate=False)


def _wave_total(n: Expr) -> Expr:
    return total(cos(2 * pi * n * j / N), j)


def _overlap(n: Expr) -> Expr:
    return transform(lambda t: cos(2 * pi * n * t))


@lemma("No cosine has a negative sum", given=[N >= 1], claim=Ge(_wave_total(n), 0), example=EXAMPLE)
def wave_total(p: Proof) -> None:
    p.have(Ne(Mod(n, N), 0) >> Eq(_wave_total(n), 0), "it cancels", wave_cancels)
    with p.show(Eq(Mod(n, N), 0) >> Eq(_wave_total(n), N), "or it is constant"):
        (
            p.calc(_wave_total(n))
            .eq(_wave_total(Mod(n, N)), "drop whole turns")
            .eq(total(1, j), "nothing is left", p.hypothesis(Eq(Mod(n, N), 0)))
            .eq(N, "count")
        )


@lemma(
    "Any harmonic, however fast, gives the waves $N$ in all",
    given=[N >= 1],
    claim=Ge(_overlap(n), 0) & Eq(total(_overlap(n), k), N),
    example=EXAMPLE,
)
def aliased(p: Proof) -> None:
    halves = (_wave_total(n - k) + _wave_total(n + k)) / 2
    p.calc(_overlap(n)).eq(halves, "product to sum").ge(0, "neither is negative", wave_total)
    term = cos(2 * pi * n * j / N) * cos(2 * pi * k * j / N)
    picked = total(N * cos(2 * pi * n * j / N) * KroneckerDelta(j, 0), j)
    rows = ForAll(j, within(j), Eq(total(term, k), picked.function))
    each = p.have(rows, "only the constant wave has a sum", wave_sum(i=0, alpha=0))
    (
        p.calc(total(_overlap(n), k))
        .eq(total(term, k, j), "exchange the sums")
        .eq(picked, "by the line above", each.at(j))
        .eq(N, "one term is left")
    )


def _upto(count: Expr) -> Expr:
    return transform(lambda t: truncated(t, count))


def _added(count: Expr) -> Expr:
    return total(_size(_upto(count) - _upto(F)), k)


def _bounded(count: Expr) -> Claim:
    return Le(_added(count), 2 * N * moduli(F + 1, count))


@lemma(
    "A triangle inequality",
    given=[y >= 0],
    claim=Le(_size(x + tau * y), Abs(x) + Abs(tau) * y),
    example={"y": 0},
)
def one_more(p: Proof) -> None:
    pass


@lemma(
    "Each further harmonic adds $2N$ times its modulus to the spectrum, at most",
    given=[N >= 1, F >= 0, J >= F],
    claim=_bounded(J),
    example={**EXAMPLE, "J": 1},
)
def further_harmonics(p: Proof) -> Facts:
    m = integers("m")
    new, size = coefficient(m + 1), Abs(coefficient(m + 1))
    p.have(Eq(_added(F), 0), "nothing is added")
    p.have(_bounded(F), "at first", empty_sum)
    with p.show(ForAll(m, [m >= F, _bounded(m)], _bounded(m + 1)), "one more harmonic"):
        extra = 2 * new * _overlap(m + 1)
        split = transform(lambda t: truncated(t, m) + 2 * new * cos(2 * pi * (m + 1) * t))
        step = p.have(ForAll(k, [], Eq(_upto(m + 1), split)), "its transform", last_term)
        before = _upto(m) - _upto(F)
        larger = _size(before) + 2 * size * _overlap(m + 1)
        with p.show(ForAll(k, _WAVES, Le(_added(m + 1).function, larger)), "wave by wave") as each:
            p.have(Eq(_upto(m + 1) - _upto(F), before + extra), "split it off", step.at(k))
            p.have(Ge(_overlap(m + 1), 0), "no overlap is negative", aliased)
            p.have(Le(_size(before + extra), larger), "the triangle inequality", one_more)
        whole = p.have(Eq(total(_overlap(m + 1), k), N), "the overlaps", aliased)
        (
            p.calc(_added(m + 1))
            .le(total(larger, k), "add up", summed(each))
            .eq(_added(m) + 2 * N * size, "they add up to $N$", whole)
            .le(2 * N * (moduli(F + 1, m) + size), "by induction")
            .eq(
                2 * N * moduli(F + 1, m + 1),
                "the last term",
                last_term,
            )
        )
    return induction(m, F, _bounded(m)).at(J)


_rest = total(_size(transform(K) - _upto(F)), k)


@lemma(
    "The harmonics beyond $F$ add $NT$ to the whole spectrum, at most",
    given=[N >= 1, *FOURIER, *TAIL],
    claim=Le(_rest, N * T),
    example=kernel.EXAMPLE,
    example_script=kernel.cosine_example,
)
def whole_rest(p: Proof) -> Facts:
    far = 2 * moduli(J + 1)
    most = 2 * N * moduli(F + 1, J) + N**2 * far
    with p.show(ForAll(J, J >= F, Le(_rest, most)), "stop at any later harmonic"):
        p.have(Converges(moduli(J + 1)), "the tail exists", series_tail)
        close = kernel.truncation(F=J, T=far), kernel.small_rest(F=J, T=far)
        near = Le(_size(transform(K) - _upto(J)), N * far)
        near = p.have(ForAll(k, [], near), "what is left is small", close)
        apart = ForAll(k, _WAVES, Le(_rest.function, _added(J).function + N * far))
        each = p.have(apart, "the triangle inequality", near.at(k))
        (
            p.calc(_rest)
            .le(total(_added(J).function + N * far, k), "add up", summed(each))
            .eq(_added(J) + N**2 * far, "count", constant_sum(c=1, m=0, n=N - 1))
            .le(most, "harmonic by harmonic", further_harmonics)
        )
    p.have(tends(moduli(J + 1), 0, J), "the tails vanish", tails_vanish)
    p.have(tends(most, 2 * N * moduli(F + 1), J), "so the bound converges")
    p.have(Le(_rest, 2 * N * moduli(F + 1)), "limits keep order", limits_keep_order)
    return p.hypothesis(TAIL[1]) * N


@lemma(
    "A large number is marked, or is its own rest",
    given=[tau > 0, T >= 0, Eq(T, 1) | Eq(y, 0)],
    claim=Le(above(tau)(x), T + _size(x - y) / tau),
    example={"tau": 1, "T": 1},
)
def marked_or_large(p: Proof) -> None:
    pass


count = total(above(tau)(transform(K)), k)


@lemma(
    r"At most $2F + 1 + NT/\tau$ eigenvalues exceed $\tau$",
    given=[*FOURIER, *TAIL, RESOLVED[1], tau > 0],
    claim=Le(count, 2 * F + 1 + N * T / tau),
    example={**EXAMPLE, "tau": 1},
    example_script=kernel.cosine_example,
)
def few_large(p: Proof) -> Facts:
    first, mark = define("slow", k, value=slow(lambda n: 1), latex="s_{#1}")(k), count.function
    with p.show(ForAll(k, _WAVES, Le(mark, first + _rest.function / tau)), "a large mode") as each:
        p.have(Eq(_upto(F), N * slow(coefficient)), "the first harmonics", kernel.exact_transform)
        p.have(Eq(first, 1) | Eq(N * slow(coefficient), 0), "it is slow, or they miss it")
        p.have(
            Le(mark, first + _rest.function / tau), "and then the rest is large", marked_or_large
        )
    slow_ones = kernel.two_waves(s=lambda n: 1), constant_sum(c=1, m=1, n=F)
    return (
        p.calc(count)
        .le(total(first + _rest.function / tau, k), "add up", summed(each))
        .eq(2 * F + 1 + _rest / tau, "count the slow waves", slow_ones)
        .le(2 * F + 1 + N * T / tau, "the rest of the spectrum", whole_rest * (1 / tau))
    )
