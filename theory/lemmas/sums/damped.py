"""Sums against a decaying exponential: over the images of a point, and against a wave."""

from theory import (
    Abs,
    Eq,
    Expr,
    Facts,
    ForAll,
    Is,
    Limit,
    Ne,
    Proof,
    Sum,
    cos,
    exp,
    integers,
    lemma,
    oo,
    pi,
    reals,
    total,
    within,
)
from theory.lemmas.analysis.limits import geometric_decay, same_limit_sequence
from theory.lemmas.sums.finite import parts, split_sum, telescope

i, j, n, image, L, N = integers("i j n p L N")
q, alpha, theta, sigma, Delta = reals("q alpha theta sigma Delta")


def resonance(q: Expr, theta: Expr) -> Expr:
    """|1 − q e^(iθ)|², the denominator of every sum here."""
    return 1 - 2 * q * cos(theta) + q**2


@lemma(
    "The denominator is positive",
    given=[q >= 0, q < 1],
    claim=resonance(q, theta) > 0,
    example={"q": 0},
)
def resonance_positive(p: Proof) -> None:
    p.calc(resonance(q, theta)).ge((1 - q) ** 2, "a cosine is at most 1").gt(0, "as $q < 1$")


_term = exp(-Abs(Delta + 2 * image) / sigma)


@lemma(
    "The images of a point form two geometric series",
    given=[sigma > 0, Abs(Delta) <= 2],
    claim=Eq(
        Sum(_term, (image, -oo, oo)),
        (exp(-Abs(Delta) / sigma) + exp((Abs(Delta) - 2) / sigma)) / (1 - exp(-2 / sigma)),
    ),
    example={"sigma": 1, "Delta": 0},
)
def image_sum(p: Proof) -> None:
    r, nearest = exp(-2 / sigma), exp(-Abs(Delta) / sigma)
    left, right = exp(Delta / sigma), exp(-Delta / sigma)
    p.have(r < 1, "each period damps an image")
    decay = p.have(Is(Limit(r**N, N, oo), 0), "so far images vanish", by=geometric_decay(q=r))
    behind, ahead = Sum(_term, (image, -N, -1)), Sum(_term, (image, 1, N))
    series = r * (1 - r**N) / (1 - r)
    with p.show(ForAll(N, N >= 1, Eq(behind, left * series)), "the images to the left"):
        unfolded = Sum(exp((Delta + 2 * image) / sigma), (image, -N, -1))
        (
            p.calc(behind)
            .eq(unfolded, r"there $\Delta + 2p \le 0$")
            .eq(
                left * series,
                "a geometric sum",
                telescope(unfolded, left * r ** (1 - image) / (1 - r)),
            )
        )
    onwards = Sum(_term, (image, 0, N))
    with p.show(ForAll(N, N >= 1, Eq(onwards, nearest + right * series)), "and the rest"):
        unfolded = Sum(exp(-(Delta + 2 * image) / sigma), (image, 1, N))
        first = p.have(Eq(Sum(_term, (image, 0, 0)), nearest), "the point itself")
        (
            p.calc(onwards)
            .eq(nearest + ahead, "set it apart", by=[first, split_sum(k=0)])
            .eq(nearest + unfolded, r"to the right $\Delta + 2p \ge 0$")
            .eq(
                nearest + right * series,
                "a geometric sum",
                by=telescope(unfolded, -right * r**image / (1 - r)),
            )
        )
    halves = []
    for low, high, start, side in ((-oo, -1, 0, left), (0, oo, nearest, right)):
        closed, value = start + side * series, start + side * r / (1 - r)
        p.have(Eq(Limit(closed, N, oo), value), r"let $N \to \infty$", by=decay)
        halves.append(
            p.have(Is(Sum(_term, (image, low, high)), value), "the series", by=same_limit_sequence)
        )
    symmetric = p.have(
        Eq(left + right, nearest + exp(Abs(Delta) / sigma)), r"for either sign of $\Delta$"
    )
    (
        p.calc(Sum(_term, (image, -oo, oo)))
        .eq(nearest + (left + right) * r / (1 - r), "add the two", by=halves)
        .eq((nearest + r / nearest) / (1 - r), "by the line above", by=symmetric * (r / (1 - r)))
    )


def _wave(j: Expr, theta: Expr = theta) -> Expr:
    return cos(theta * j + alpha)


def _from_left(j: Expr, theta: Expr = theta) -> Expr:
    """The damped sum of the wave up to j, times the denominator."""
    return _wave(j, theta) - q * _wave(j + 1, theta)


def _from_right(j: Expr, theta: Expr = theta) -> Expr:
    return _wave(j, theta) - q * _wave(j - 1, theta)


_turn = 2 * pi * n / L


@lemma(
    "A wave on a ring, damped both ways round",
    given=[Ne(q, 0), L >= 1],
    claim=Eq(
        resonance(q, _turn) * total((q**j + q ** (L - j)) * _wave(j, _turn), j, size=L),
        (1 - q**2) * (1 - q**L) * cos(alpha),
    ),
    example={"q": 1, "L": 2},
)
def ring_sum(p: Proof) -> Facts:
    scaled = total(resonance(q, _turn) * (q**j + q ** (L - j)) * _wave(j, _turn), j, size=L)
    return telescope(
        scaled, q ** (L - j + 1) * _from_left(j - 1, _turn) - q**j * _from_right(j, _turn)
    )


@lemma(
    "A wave on a line, damped both ways, and what the two ends leave out",
    given=[q > 0, *within(i, size=L)],
    claim=Eq(
        resonance(q, theta) * total(q ** Abs(i - j) * _wave(j), j, size=L),
        (1 - q**2) * _wave(i) - q ** (i + 1) * _from_left(-1) - q ** (L - i) * _from_right(L),
    ),
    example={"q": 1, "L": 2, "i": 0},
)
def line_sum(p: Proof) -> Facts:
    D, whole = resonance(q, theta), total(q ** Abs(i - j) * _wave(j), j, size=L)
    halves = []
    for ends, distance, antidifference in (
        ((j, 0, i), i - j, lambda j: q ** (i - j + 1) * _from_left(j - 1)),
        ((j, i + 1, L - 1), j - i, lambda j: -(q ** (j - i)) * _from_right(j)),
    ):
        halves.append(
            p.calc(D * Sum(whole.function, ends))
            .eq(D * Sum(q**distance * _wave(j), ends), "on one side of $i$")
            .eq(
                antidifference(ends[2] + 1) - antidifference(ends[1]),
                "the sum telescopes",
                by=telescope(Sum(D * q**distance * _wave(j), ends), antidifference(j)),
            )
        )
    return [split_sum(k=i, **parts(whole)), *halves]
