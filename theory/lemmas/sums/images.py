"""A function wrapped round a ring of length 2: the sum over its images, and that sum's transform.

Both sums telescope. T(x) adds f at x, x + 2, …, and G(j) adds f against a wave from site j on.
"""

from functools import partial

from theory import (
    Abs,
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    Is,
    Lambda,
    Limit,
    Proof,
    Sum,
    axiom,
    cos,
    define,
    exp,
    floor,
    function,
    induction,
    integers,
    lemma,
    oo,
    pi,
    reals,
    sin,
    total,
)
from theory.lemmas.analysis.limits import same_limit_sequence, tends
from theory.lemmas.sums.finite import (
    empty_sum,
    last_term,
    parts,
    reverse_sum,
    split_sum,
    telescope,
)
from theory.lemmas.sums.ranges import vanishing_terms_drop_out

j, k, n, image, L, M, N = integers("j k n p L M N")
x, a, b, c, w, Delta = reals("x a b c w Delta")
f, T = function("f", x), function("T", x)
s, t, u, G, phi = (function(name, j) for name in ("s", "t", "u", "G", "phi"))
g = function("g", j, N)


@lemma(
    "An exponential vanishes, even when it is multiplied by its argument",
    given=[a > 0, x >= 0, ForAll(j, [], Eq(s(j), (b + c * (x + 2 * j)) * exp(-a * (x + 2 * j))))],
    claim=tends(s(j), 0),
    example={"a": 1, "x": 0, "b": 0, "c": 0, "s": lambda j: 0},
)
def exponential_decay(p: Proof) -> Facts:
    y, size = Lambda(j, x + 2 * j), partial(Abs, evaluate=False)
    half = exp(a * y(j) / 2)
    with p.show(
        ForAll(j, j >= 1, size(y(j) * exp(-a * y(j))) <= 2 / (a**2 * j)), r"$e^{z} > z^2/4$"
    ):
        p.have((a * y(j) > 0) & (y(j) >= 2 * j), "the signs")
        above = p.have(half > a * y(j) / 2, "the tangent at 0")
        whole = (
            p.calc(exp(a * y(j)))
            .gt(half * a * y(j) / 2, "for one half", by=above * half)
            .gt(a**2 * y(j) ** 2 / 4, "and the other", by=above * (a * y(j) / 2))
        )
        (
            p.calc(y(j) * exp(-a * y(j)))
            .le(4 / (a**2 * y(j)), "divide", by=whole * (4 * exp(-a * y(j)) / (a**2 * y(j))))
            .le(2 / (a**2 * j), r"as $x \ge 0$")
        )
    p.have(Eq(Limit(2 / a**2 / j, j, oo), 0), "the bound vanishes")
    p.have(ForAll(j, j >= 1, size(exp(-a * y(j))) <= size(y(j) * exp(-a * y(j)))), r"as $j \ge 1$")
    for term in (y(j) * exp(-a * y(j)), exp(-a * y(j))):
        squeeze = axiom("squeeze_sequence")(s=Lambda(j, term), t=lambda j: 2 / a**2 / j, v=0, a=1)
        p.have(tends(term, 0), "squeeze", by=squeeze)
    grown = define("grown", j, value=y(j) * exp(-a * y(j)), latex="g_{#1}")
    mixed = Lambda(j, b * exp(-a * y(j)) + c * grown(j))
    p.have(tends(mixed(j), 0), "a combination of the two")
    return same_limit_sequence


@lemma(
    "A product of vanishing sequences vanishes",
    given=[tends(s(j), 0), tends(t(j), 0), ForAll(j, [], Eq(u(j), s(j) * t(j)))],
    claim=tends(u(j), 0),
    example=dict.fromkeys("stu", lambda j: 0),
)
def product_vanishes(p: Proof) -> Facts:
    p.have(tends(s(j) * t(j), 0), "the limit of a product")
    return same_limit_sequence(s=u, t=lambda j: s(j) * t(j), v=0, a=0)


@lemma(
    "A bounded multiple of a vanishing sequence may be added to another",
    given=[
        *(tends(s(j), 0), tends(t(j), 0)),
        ForAll(j, [], Eq(u(j), s(j) + t(j) * (a * cos(phi(j)) + b * sin(phi(j))))),
    ],
    claim=tends(u(j), 0),
    example={"a": 0, "b": 0, **dict.fromkeys(["s", "t", "u", "phi"], lambda j: 0)},
)
def add_damped_wave(p: Proof) -> Facts:
    wave, bound = a * cos(phi(j)) + b * sin(phi(j)), Abs(s(j)) + Abs(t(j)) * (Abs(a) + Abs(b))
    with p.show(ForAll(j, j >= 0, Abs(u(j)) <= bound), "the triangle inequality"):
        p.have(Abs(a * cos(phi(j))) <= Abs(a), "a cosine is at most 1")
        p.have(Abs(b * sin(phi(j))) <= Abs(b), "and so is a sine")
        size = p.have(Abs(wave) <= Abs(a) + Abs(b), "add the two")
        p.have(Abs(t(j) * wave) <= Abs(t(j)) * (Abs(a) + Abs(b)), "multiply", by=size)
    p.have(Eq(Limit(bound, j, oo), 0), "the bound vanishes")
    return axiom("squeeze_sequence")(s=u, t=Lambda(j, bound), v=0, a=0)


@lemma(
    "A finite sum of vanishing sequences vanishes",
    given=[L >= 0, ForAll(j, j >= 0, tends(g(j, N), 0, N))],
    claim=tends(total(g(j, N), j, size=L), 0, N),
    example={"L": 2, "g": lambda j, N: 0},
)
def sum_vanishes(p: Proof) -> Facts:
    def upto(k: Expr) -> Expr:
        return total(g(j, N), j, size=k)

    def same(k: Expr, other: Expr) -> Facts:
        return same_limit_sequence(s=Lambda(N, upto(k)), t=Lambda(N, other), v=0, a=0)

    p.have(tends(upto(0), 0, N), "the empty sum", by=same(0, 0))
    step = ForAll(k, [k >= 0, tends(upto(k), 0, N)], tends(upto(k + 1), 0, N))
    with p.show(step, "add the last term", by=same(k + 1, upto(k) + g(k, N))):
        p.have(tends(g(k, N), 0, N), "it vanishes")
        p.have(tends(upto(k) + g(k, N), 0, N), "the limit of a sum")
        p.have(
            ForAll(N, N >= 0, Eq(upto(k + 1), upto(k) + g(k, N))),
            "one more term",
            by=last_term,
        )
    return induction(k, 0, tends(upto(k), 0, N)).at(L)


def adds_images(T: Function, f: Function, x: Expr = x, N: Expr = N) -> list[Claim]:
    """T(x) is f(x) + f(x + 2) + …: it steps down by f, and vanishes far away."""
    return [
        ForAll(x, x >= 0, Eq(f(x), T(x) - T(x + 2))),
        ForAll(x, x >= 0, tends(T(x + 2 * N), 0, N)),
    ]


_STEPS, _FADES = adds_images(T, f)
_NOTHING = dict.fromkeys("fTG", lambda x: 0)


@lemma(
    "The images of a point form two series that telescope",
    given=[_STEPS, _FADES, Abs(Delta) <= 2],
    claim=Eq(Sum(f(Abs(Delta + 2 * image)), (image, -oo, oo)), T(Abs(Delta)) + T(2 - Abs(Delta))),
    example={**_NOTHING, "Delta": 0},
)
def image_series(p: Proof) -> Facts:
    term, steps = f(Abs(Delta + 2 * image)), p.hypothesis(_STEPS)
    behind, onwards = Sum(term, (image, -N, -1)), Sum(term, (image, 0, N))
    left = T(2 - Delta) - T(2 - Delta + 2 * N)
    right = f(Abs(Delta)) + T(2 + Delta) - T(2 + Delta + 2 * N)
    p.have(
        ForAll(N, N >= 1, Eq(behind, left)),
        "the images to the left",
        by=[steps.at(-Delta - 2 * image), telescope(behind, T(2 - Delta - 2 * image))],
    )
    with p.show(ForAll(N, N >= 1, Eq(onwards, right)), "and the rest"):
        ahead = Sum(term, (image, 1, N))
        p.have(Eq(Sum(term, (image, 0, 0)), f(Abs(Delta))), "the point itself")
        p.have(
            Eq(ahead, T(2 + Delta) - T(2 + Delta + 2 * N)),
            "the images to the right",
            by=[steps.at(Delta + 2 * image), telescope(ahead, -T(Delta + 2 * image))],
        )
        p.have(Eq(onwards, right), "add the two", by=split_sum(k=0, **parts(onwards)))
    for closed, ends, start, value in (
        (left, (-oo, -1), 2 - Delta, T(2 - Delta)),
        (right, (0, oo), 2 + Delta, f(Abs(Delta)) + T(2 + Delta)),
    ):
        p.have(tends(closed, value, N), r"let $N \to \infty$", by=p.hypothesis(_FADES).at(start))
        p.have(Is(Sum(term, (image, *ends)), value), "the series", by=same_limit_sequence)
    return steps.at(Abs(Delta))


def _wave(j: Expr) -> Expr:
    return cos(2 * pi * n * j / L)


_WAVE_STEPS = ForAll(j, j >= 0, Eq(f(2 * j / L) * _wave(j), G(j) - G(j + 1)))


def _transform(T: Function) -> Expr:
    return total((T(2 * j / L) + T(2 - 2 * j / L)) * _wave(j), j, size=L)


@lemma(
    "The transform on the ring is the transform on the whole line",
    given=[L >= 1, _STEPS, _FADES, _WAVE_STEPS, tends(G(L * N), 0, N)],
    claim=Eq(_transform(T), 2 * G(0) - f(0)),
    example={**_NOTHING, "L": 2},
)
def unrolled(p: Proof) -> Facts:
    steps = p.hypothesis(_STEPS)

    def rest(N: Expr) -> Expr:
        return total(T(2 * j / L + 2 * N) * _wave(j), j, size=L)

    def level(N: Expr) -> Claim:
        return Eq(rest(0) - G(0), rest(N) - G(L * N))

    with p.show(ForAll(k, [k >= 0, level(k)], level(k + 1)), "one more turn of the ring") as step:
        turn = total((T(2 * j / L + 2 * k) - T(2 * j / L + 2 * k + 2)) * _wave(j), j, size=L)
        with p.show(
            ForAll(j, j >= 0, Eq(turn.function, G(j + L * k) - G(j + L * k + 1))), "each term"
        ):
            p.have((L * k >= 0) & (2 * j / L >= 0), "the signs")
            (
                p.calc(turn.function)
                .eq(f(2 * j / L + 2 * k) * _wave(j), "a step of $T$", steps.at(2 * j / L + 2 * k))
                .eq(
                    G(j + L * k) - G(j + L * k + 1),
                    "a step of $G$",
                    by=p.hypothesis(_WAVE_STEPS).at(j + L * k),
                )
            )
        (
            p.calc(rest(k) - rest(k + 1))
            .eq(turn, "one sum")
            .eq(G(L * k) - G(L * (k + 1)), "it telescopes", by=telescope(turn, -G(j + L * k)))
        )
    p.have(ForAll(N, N >= 0, level(N)), "by induction", [step, induction(k, 0, level(k)).at(N)])
    summand = Lambda((j, N), T(2 * j / L + 2 * N) * _wave(j))
    p.have(
        ForAll(j, j >= 0, tends(summand(j, N), 0, N)),
        "far images vanish",
        by=p.hypothesis(_FADES).at(2 * j / L),
    )
    p.have(tends(rest(N), 0, N), "so does their sum", by=sum_vanishes)
    gap = Lambda(N, rest(N) - G(L * N))
    p.have(tends(gap(N), 0, N), "and the difference")
    constant = same_limit_sequence(s=Lambda(N, rest(0) - G(0)), t=gap, v=0, a=0)
    forwards = p.have(Eq(rest(0), G(0)), r"let $N \to \infty$", by=constant)
    term = Lambda(j, T(2 * j / L) * _wave(j))
    shifts = total(term(j + 1) - term(j), j, size=L)
    backwards = (
        p.calc(total(T(2 - 2 * j / L) * _wave(j), j, size=L))
        .eq(
            total(term(j + 1), j, size=L),
            "reverse the order",
            by=reverse_sum,
        )
        .eq(rest(0) - f(0), "shift by one", by=[telescope(shifts, term(j)), steps.at(0)])
    )
    return [forwards, backwards]


_REACH = [w >= 0, ForAll(x, x > w, Eq(f(x), 0))]
_near = Lambda(x, Sum(f(x + 2 * image), (image, 0, floor(w / 2))))


@lemma(
    "A function of finite reach has finitely many images",
    given=_REACH,
    claim=adds_images(_near, f)[0] & adds_images(_near, f)[1],
    example={**_NOTHING, "w": 1},
)
def few_images(p: Proof) -> None:
    steps, fades = adds_images(_near, f)
    gaps = Sum(f(x + 2 * image) - f(x + 2 * image + 2), (image, 0, floor(w / 2)))
    with p.show(steps, "the difference telescopes", by=telescope(gaps, -f(x + 2 * image))):
        p.have(Eq(f(x + 2 * floor(w / 2) + 2), 0), "the last image is out of reach")
    far = same_limit_sequence(s=Lambda(N, _near(x + 2 * N)), t=lambda N: 0, v=0, a=w + 1)
    with p.show(fades, "far images vanish", by=far):
        p.have(ForAll(N, w + 1 <= N, Eq(_near(x + 2 * N), 0)), "they are out of reach")


_reached = Sum(f(2 * k / L) * _wave(k), (k, 1, floor(w * L / 2)))


@lemma(
    "The transform of a function of finite reach is a finite sum",
    given=[L >= 1, *_REACH],
    claim=Eq(_transform(_near), f(0) + 2 * _reached),
    example={**_NOTHING, "w": 1, "L": 2},
)
def finite_transform(p: Proof) -> None:
    term, last = Lambda(k, _reached.function), floor(w * L / 2)
    rest = Lambda(j, f(0) + _reached - Sum(term(k), (k, 0, j - 1)))
    p.have(w * L >= 0, "the signs")
    p.have(
        ForAll(j, j >= 0, Eq(term(j), rest(j) - rest(j + 1))),
        "each term is a difference of remainders",
        by=last_term,
    )
    with p.show(ForAll(k, k > last, Eq(term(k), 0)), "later terms vanish"):
        p.have(2 * k / L > w, "they are out of reach")
        p.have(Eq(term(k), 0), "multiply", by=p.have(Eq(f(2 * k / L), 0), "by hypothesis"))
    p.have(Eq(Sum(term(k), (k, 0, 0)), f(0)), "the first term")
    with p.show(ForAll(N, w + 1 <= N, Eq(rest(L * N), 0)), "so nothing remains"):
        p.have(w * L + 1 <= L * N, "multiply by $L$")
        whole = {"s": term, "m": 0}
        p.have(
            Eq(rest(L * N), 0),
            "leave those out",
            by=[
                vanishing_terms_drop_out(a=0, b=last, n=L * N - 1, **whole),
                split_sum(k=0, n=last, **whole),
            ],
        )
    far = same_limit_sequence(s=Lambda(N, rest(L * N)), t=lambda N: 0, v=0, a=w + 1)
    p.have(tends(rest(L * N), 0, N), r"let $N \to \infty$", by=far)
    for part in adds_images(_near, f):
        p.have(part, "finitely many images", by=few_images)
    (
        p.calc(_transform(_near))
        .eq(2 * rest(0) - f(0), "unroll the ring", by=unrolled)
        .eq(f(0) + 2 * _reached, "an empty sum", by=empty_sum(s=term, m=0, n=-1))
    )
