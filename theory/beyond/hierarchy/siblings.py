"""The b − 1 waves on each run of b siblings, which with the constant are a basis."""

from theory import (
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    KroneckerDelta,
    Lambda,
    Ne,
    Proof,
    Rational,
    Sum,
    at,
    cos,
    define,
    floor,
    function,
    integers,
    lemma,
    pi,
    reals,
    total,
    within,
)
from theory.lemmas.fourier.ring import hartley_orthogonal
from theory.lemmas.sums.blocks import block_quotient, window
from theory.lemmas.sums.finite import exchange_sums, parts, single_term, split_sum

k, n, t, x, y, b, R = integers("k n t x y b R")


def weights(harmonic: Expr) -> Function:
    return Lambda(t, cos(2 * pi * harmonic * t / b - pi / 4))


def _over_waves(body: Expr) -> Expr:
    return Sum(body, (k, 1, b - 1))


@lemma(
    "The waves on one run are complete, but for the constant",
    given=within(x, y, size=b),
    claim=Eq(_over_waves(weights(k)(x) * weights(k)(y)), (b * KroneckerDelta(x - y, 0) - 1) / 2),
    example={"b": 2, "x": 0, "y": 1},
)
def one_run(p: Proof) -> Facts:
    term = weights(k)(x) * weights(k)(y)
    first = p.have(Eq(Sum(term, (k, 0, 0)), Rational(1, 2)), "the constant")
    split = split_sum(k=0, **parts(total(term, k, size=b)))
    return [first, split, hartley_orthogonal]


_wave = define("wave", n, k, t, value=window(weights(k), b * n, t), latex="w^{#2}_{#1}(#3)")
_run, _pair = floor(x / b), _wave(n, k, x) * _wave(n, k, y)
_siblings = KroneckerDelta(_run - floor(y / b), 0)


@lemma(
    "The waves on all the runs",
    given=[b >= 1, *within(_run, size=R)],
    claim=Eq(2 * total(_over_waves(_pair), n, size=R), b * KroneckerDelta(x - y, 0) - _siblings),
    example={"b": 2, "R": 1, "x": 0},
)
def sibling_sum(p: Proof) -> Facts:
    waves = _over_waves(_pair)
    with p.show(ForAll(n, Ne(n, _run), Eq(waves, 0)), "only the run of $x$ counts"):
        p.have((x < b * n) | (x >= b * n + b), "$x$ is in no other", block_quotient)
    own, start = at(waves, n, _run), b * _run
    picked = single_term(k=_run, **parts(total(waves, n, size=R)))
    left = p.have(Eq(total(waves, n, size=R), own), "one term is left", picked)
    p.have((start <= x) & (x < start + b), "$x$ is in it")
    goal = Eq(2 * own, sibling_sum.claim.rhs)
    with p.show(Eq(floor(y / b), _run) >> goal, "if $y$ is in it too"):
        p.have((b * floor(y / b) <= y) & (y < b * floor(y / b) + b), "the quotient")
        p.have((start <= y) & (y < start + b), "it is", p.hypothesis(Eq(floor(y / b), _run)) * b)
        inside = _over_waves(weights(k)(x - start) * weights(k)(y - start))
        (
            p.calc(2 * own)
            .eq(2 * inside, "both windows are open")
            .eq(
                b * KroneckerDelta(x - y, 0) - 1,
                "the waves are complete",
                one_run(x=x - start, y=y - start),
            )
            .eq(goal.rhs, "they are siblings")
        )
    with p.show(Ne(floor(y / b), _run) >> goal, "and if not"):
        p.have((y < start) | (y >= start + b), "$y$ lies outside", block_quotient)
        p.have(Eq(own, 0), "so every term vanishes")
        p.have(Eq(KroneckerDelta(x - y, 0), 0) & Eq(_siblings, 0), "and they are apart")
        p.have(Eq(b * KroneckerDelta(x - y, 0), 0), "multiply")
    return left


a, N = integers("a N")
eigenvalue = reals("lambda")
G, u, v, c = function("G", a), function("u", n, k, a), function("v", n, k), function("c", n, k)
_RUNS, _WAVES, _LEAVES = (n, 0, R - 1), (k, 1, b - 1), (a, 0, N - 1)
_image = Eq(Sum(G(a) * u(n, k, a), _LEAVES), eigenvalue * v(n, k))
_EACH = ForAll([n, k], [*within(n, size=R), k >= 1, k < b], _image)


@lemma(
    "A row that stretches every wave stretches their combinations",
    given=[b >= 1, N >= 0, R >= 0, _EACH],
    claim=Eq(
        Sum(G(a) * Sum(c(n, k) * u(n, k, a), _WAVES, _RUNS), _LEAVES),
        eigenvalue * Sum(c(n, k) * v(n, k), _WAVES, _RUNS),
    ),
    example={"b": 1, "N": 1, "R": 1},
)
def combination(p: Proof) -> None:
    term = G(a) * c(n, k) * u(n, k, a)
    stretched = Sum(eigenvalue * c(n, k) * v(n, k), _WAVES, _RUNS)
    (
        p.calc(combination.claim.lhs)
        .eq(Sum(term, _WAVES, _LEAVES, _RUNS), "exchange the sums", exchange_sums)
        .eq(Sum(term, _LEAVES, _WAVES, _RUNS), "and again", exchange_sums)
        .eq(stretched, "wave by wave")
    )
