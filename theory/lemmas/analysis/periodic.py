"""Continuous functions of period 1: their means, and their autocorrelation."""

from theory import (
    Claim,
    Continuous,
    Converges,
    Eq,
    Expr,
    Fact,
    Facts,
    ForAll,
    Function,
    Integral,
    Is,
    Lambda,
    Limit,
    Proof,
    Sum,
    axiom,
    cos,
    function,
    integers,
    lemma,
    oo,
    pi,
    reals,
    sin,
)
from theory.lemmas.analysis.limits import same_limit
from theory.lemmas.cited.analysis import linear_integral
from theory.lemmas.cited.periodic import (
    composition_is_continuous,
    convolution_is_continuous,
    integral_of_translate,
    riemann_sums,
)

j, N = integers("j N")
t, x, y, a, b, c, v = reals("t x y a b c v")
f, g, K = function("f", x), function("g", x), function("K", x, latex=r"\tilde K(#1)")


def mean(body: Expr) -> Expr:
    return Integral(body, (t, 0, 1))


def periodic(u: Function) -> Claim:
    return ForAll(x, [], Eq(u(x + 1), u(x)))


def cycle(u: Function) -> list[Claim]:
    return [Continuous(u(x), x), periodic(u)]


AUTOCORRELATION = ForAll(x, [], Is(mean(g(t) * g(t - x)), K(x)))
COSINE = {name: lambda x: cos(2 * pi * x) for name in "fg"} | {"K": lambda x: cos(2 * pi * x) / 2}


@lemma(
    "The mean and the autocorrelation of a cosine",
    claim=Is(mean(cos(2 * pi * t)), 0)
    & ForAll(x, [], Is(mean(cos(2 * pi * t) * cos(2 * pi * (t - x))), cos(2 * pi * x) / 2)),
)
def cosine_moments(p: Proof) -> None:
    def integrate(body: Expr, primitive: Expr) -> Fact:
        return axiom("antiderivative")(g=Lambda(t, primitive))

    wave, product = cos(2 * pi * t), cos(2 * pi * t) * cos(2 * pi * (t - x))
    primitive = t * cos(2 * pi * x) / 2 + sin(2 * pi * (2 * t - x)) / (8 * pi)
    p.have(Is(mean(wave), 0), "integrate", by=integrate(wave, sin(2 * pi * t) / (2 * pi)))
    p.have(
        ForAll(x, [], Is(mean(product), cos(2 * pi * x) / 2)),
        "product to sum, and integrate",
        by=integrate(product, primitive),
    )


def cosine_example(p: Proof) -> None:
    p.have(cosine_moments.claim, "a cosine's moments", by=cosine_moments)


@lemma(
    "A continuous function is integrable between any two points",
    given=[Continuous(f(x), x)],
    claim=Converges(Integral(f(t), (t, a, b))),
    example=COSINE,
)
def continuous_is_integrable(p: Proof) -> Facts:
    forwards, backwards = (Converges(Integral(f(t), (t, *ends))) for ends in ((a, b), (b, a)))
    p.have((a <= b) >> forwards, "upwards")
    p.have((b <= a) >> backwards, "downwards")
    return axiom("reversed_integral")


@lemma(
    "A continuous function stays so when it is shifted or reflected",
    given=[Continuous(f(x), x)],
    claim=Continuous(f(c * x + a), x),
    example=COSINE,
)
def shift_is_continuous(p: Proof) -> Facts:
    return composition_is_continuous


@lemma(
    "A periodic function has the same mean over every period",
    given=cycle(f),
    claim=Is(mean(f(t + a)), mean(f(t))),
    example=COSINE,
)
def shifted_mean(p: Proof) -> Facts:
    def area(low: Expr, high: Expr, shift: int = 0) -> Expr:
        return Integral(f(t + shift), (t, low, high))

    for low, high in ((0, 1), (0, a), (a, 0), (a, 1), (1, a + 1), (a, a + 1)):
        p.have(Converges(area(low, high)), "the function is continuous", continuous_is_integrable)
    for low, high in ((0, a), (a, 0)):
        p.have(
            (low <= high) >> Is(area(low, high, 1), area(low, high)),
            "the function is periodic",
            by=axiom("same_integrand"),
        )
    p.have(
        Eq(area(0, a, 1), area(0, a)),
        "in either direction",
        by=[axiom("reversed_integral")(f=u, a=0, b=a) for u in (f, lambda x: f(x + 1))],
    )
    overhang = p.have(Eq(area(1, a + 1), area(0, a)), "shift by a period", integral_of_translate)
    adjacent = axiom("adjacent_integrals")
    shifted = p.have(Is(mean(f(t + a)), area(a, a + 1)), "shift by $a$", integral_of_translate)
    return [shifted, overhang, adjacent(a=a, c=1, b=a + 1), adjacent(c=a)]


@lemma(
    "The mean of a product of two shifts depends on their difference",
    given=[*cycle(g), AUTOCORRELATION],
    claim=Is(mean(g(t - a) * g(t - b)), K(b - a)),
    example=COSINE,
    example_script=cosine_example,
)
def correlation_by_difference(p: Proof) -> Facts:
    product = Lambda(x, g(x) * g(x + a - b))
    p.have(Continuous(g(x + a - b), x), "a shift", by=shift_is_continuous)
    p.have(Continuous(product(x), x), "a product")
    repeats = p.hypothesis(periodic(g))
    p.have(
        periodic(product), "both factors are periodic", by=[repeats.at(x), repeats.at(x + a - b)]
    )
    return [shifted_mean(f=product, a=-a), p.hypothesis(AUTOCORRELATION).at(b - a)]


@lemma(
    "An autocorrelation is continuous",
    given=[*cycle(g), AUTOCORRELATION],
    claim=Continuous(K(x), x),
    example=COSINE,
    example_script=cosine_example,
)
def correlation_continuous(p: Proof) -> None:
    mirror = Lambda(x, g(-x))
    p.have(Continuous(mirror(x), x), "a reflection", by=shift_is_continuous)
    p.have(periodic(mirror), "of a periodic function", by=p.hypothesis(periodic(g)).at(-x - 1))
    convolved = p.have(
        Continuous(mean(g(t) * g(t - x)), x), "a convolution", by=convolution_is_continuous
    )
    x_0 = reals("x_0")
    with p.show(Continuous(K(x), x), "which is $K$"):
        p.have(
            Is(Limit(K(x), x, x_0), K(x_0)),
            "equal functions have equal limits",
            by=[convolved.at(x_0), same_limit(delta=1)],
        )


@lemma(
    "The mean of a sum",
    given=[Is(mean(f(t)), a), Is(mean(g(t)), b)],
    claim=Is(mean(c * (f(t) + g(t))), c * (a + b)),
    example={**COSINE, "a": 0, "b": 0},
    example_script=cosine_example,
)
def mean_of_sum(p: Proof) -> Facts:
    return linear_integral(a=0, b=1, d=c)


@lemma(
    "The mean of one plus a shifted function of mean zero",
    given=[*cycle(g), Is(mean(g(t)), 0)],
    claim=Is(mean(g(t - a)), 0) & Is(mean(c * (1 + g(t - a))), c),
    example=COSINE,
    example_script=cosine_example,
)
def modulated_mean(p: Proof) -> Facts:
    p.have(Is(mean(g(t - a)), 0), "a shift keeps the mean", by=shifted_mean)
    p.have(Is(mean(1), 1), "integrate", axiom("antiderivative")(g=lambda t: t))
    return mean_of_sum


@lemma(
    "Averages over equispaced points tend to the mean",
    given=[Continuous(f(x), x)],
    claim=Is(Limit(Sum(f(j / N), (j, 0, N - 1)) / N, N, oo), mean(f(t))),
    example=COSINE,
)
def averages_converge(p: Proof) -> None:
    p.have(
        Is(Limit(Sum(f(j / N), (j, 0, N - 1)) / N, N, oo), mean(f(t))),
        "they are Riemann sums",
        by=[continuous_is_integrable(a=0, b=1), riemann_sums(xi=lambda n, j: j / n)],
    )
