"""Functions that are differentiable everywhere, and integrals by their primitives."""

from theory import (
    Abs,
    And,
    Claim,
    Continuous,
    Converges,
    Derivative,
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
    Min,
    Ne,
    Proof,
    axiom,
    define,
    function,
    lemma,
    reals,
)
from theory.lemmas.analysis.monotonic import constant_by_slope, non_decreasing_by_slope
from theory.lemmas.cited.analysis import fundamental_theorem

x, y, z, a, b, v, delta = reals("x y z a b v delta")
f, g, h = (function(name, x) for name in "fgh")


def has_slope(function: Function, slope: Function) -> Claim:
    """The second function is the derivative of the first, everywhere."""
    return ForAll(x, [], Is(Derivative(function(y), y, x), slope(x)))


def integrate(area: Integral, antiderivative: Expr) -> Fact:
    """The integral's value, given a primitive that is written in its variable."""
    ((variable, low, high),) = area.limits
    integrand, primitive = Lambda(variable, area.function), Lambda(variable, antiderivative)
    return axiom("antiderivative")(f=integrand, g=primitive, a=low, b=high)


def difference_quotient(function: Function, point: Expr) -> Expr:
    """The slope of the chord from the point to y."""
    return (function(y) - function(point)) / (y - point)


def _quotient(function: Function) -> Function:
    """Named, so that SymPy does not rearrange it."""
    value = difference_quotient(function, a)
    return define(
        f"Q{function}", y, value=value, latex=rf"\frac{{{function}(#1) - {function}(a)}}{{#1 - a}}"
    )(y)


@lemma(
    "A differentiable function is continuous",
    given=[has_slope(f, g)],
    claim=Continuous(f(x), x),
    example={"f": lambda x: x, "g": lambda x: 1},
)
def differentiable_is_continuous(p: Proof) -> Facts:
    with p.show(ForAll(a, [], Is(Limit(f(y), y, a), f(a))), "at each point") as pointwise:
        step = Abs(_quotient(f) * (y - a))
        p.have(Is(Derivative(f(y), y, a), g(a)), "the derivative exists")
        slope = p.have(
            Is(Limit(_quotient(f), y, a), g(a)), "as a limit", axiom("derivative_is_limit")
        )
        vanishes = p.have(Is(Limit(step, y, a), 0), "so the increment vanishes", slope)
        p.have(
            Is(Limit(f(y), y, a), f(a)),
            "squeeze",
            by=[vanishes, axiom("squeeze")(g=Lambda(y, step), v=f(a), delta=1)],
        )
    return pointwise


@lemma(
    "An integral, from a primitive",
    given=[a <= b, Continuous(f(x), x), has_slope(g, f)],
    claim=Is(Integral(f(x), (x, a, b)), g(b) - g(a)),
    example={"a": 0, "b": 1, "f": lambda x: 1, "g": lambda x: x},
)
def integral_by_primitive(p: Proof) -> Facts:
    p.have(Continuous(g(x), x), "it is differentiable", by=differentiable_is_continuous)
    return axiom("antiderivative")


@lemma(
    "A function pieced together from two that touch has their common derivative",
    given=[
        delta > 0,
        Is(Derivative(g(y), y, a), v),
        Is(Derivative(h(y), y, a), v),
        Eq(g(a), h(a)),
        ForAll(x, Abs(x - a) < delta, Eq(f(x), g(x)) | Eq(f(x), h(x))),
    ],
    claim=Is(Derivative(f(y), y, a), v),
    example={"delta": 1, "a": 0, "v": 1, **dict.fromkeys("fgh", lambda x: x)},
)
def pieced_derivative(p: Proof) -> Facts:
    gap = Abs(_quotient(g) - v) + Abs(_quotient(h) - v)
    for piece in (g, h):
        p.have(
            Is(Limit(_quotient(piece), y, a), v),
            "a derivative is a limit",
            by=axiom("derivative_is_limit"),
        )
    p.have(Is(Limit(gap, y, a), 0), "both quotients approach it")
    p.have(Eq(f(a), g(a)), "the pieces meet")
    with p.show(
        ForAll(y, [Ne(y, a), Abs(y - a) < delta], Abs(_quotient(f) - v) <= gap), "compare"
    ) as bound:
        p.have(Eq(f(y), g(y)) | Eq(f(y), h(y)), "one of the pieces applies")
    p.have(
        Is(Limit(_quotient(f), y, a), v),
        "squeeze",
        by=[bound, axiom("squeeze")],
    )
    return axiom("limit_is_derivative")


_running = Lambda(y, Integral(f(z), (z, a, y)))


@lemma(
    "A continuous function has a primitive",
    given=[Continuous(f(x), x)],
    claim=And(ForAll(b, [], Converges(_running(b))), Eq(_running(a), 0), has_slope(_running, f)),
    example={"f": lambda x: x},
)
def running_integral(p: Proof) -> None:
    with p.show(ForAll(b, [], Converges(_running(b))), "the integrand is continuous"):
        p.have((b >= a) >> Converges(_running(b)), "forwards")
        backwards = [axiom("continuous_is_integrable"), axiom("reversed_integral")]
        p.have((b <= a) >> Converges(_running(b)), "backwards", by=backwards)
    p.have(Eq(_running(a), 0), "an empty range", by=axiom("reversed_integral"))
    p.have(has_slope(_running, f), "differentiate", by=fundamental_theorem)


_STILL = {"a": -1, "b": 1, "y": 0, "z": 0, "f": lambda x: 0, "g": lambda x: 0}


@lemma(
    "A function takes one value on an interval where its derivative vanishes",
    given=[
        has_slope(f, g),
        ForAll(x, [a < x, x < b], Eq(g(x), 0)),
        *(a <= y, y <= b, a <= z, z <= b),
    ],
    claim=Eq(f(y), f(z)),
    example=_STILL,
)
def constant_on_interval(p: Proof) -> None:
    p.have(Continuous(f(x), x), "it is differentiable", by=differentiable_is_continuous)
    for point in (y, z):
        p.have(Eq(f(a), f(point)), "compare with the left end", by=constant_by_slope)


@lemma(
    "A function that is constant on an interval has no slope there",
    given=[has_slope(f, g), ForAll(x, [a < x, x < b], Eq(f(x), v)), a < z, z < b],
    claim=Eq(g(z), 0),
    example={**_STILL, "v": 0},
)
def constant_has_no_slope(p: Proof) -> None:
    local = axiom("derivative_is_local")(g=lambda x: v, a=z, delta=Min(z - a, b - z))
    p.have(Eq(Derivative(f(y), y, z), 0), "a derivative is local", by=local)


@lemma(
    "A function that never falls, and ends no higher than it starts, is level",
    given=[has_slope(f, g), ForAll(x, [a < x, x < b], g(x) >= 0), f(b) <= f(a), a < b],
    claim=Eq(f(a), f(b)) & ForAll(z, [a < z, z < b], Eq(g(z), 0)),
    example=_STILL,
)
def monotone_with_level_ends(p: Proof) -> None:
    p.have(Continuous(f(x), x), "it is differentiable", by=differentiable_is_continuous)
    p.have(f(a) <= f(b), "it never falls", by=non_decreasing_by_slope)
    p.have(
        ForAll(z, [a < z, z < b], Eq(f(z), f(a))),
        "each value lies between those at the ends",
        by=[non_decreasing_by_slope, non_decreasing_by_slope(a=z)],
    )
    p.have(ForAll(z, [a < z, z < b], Eq(g(z), 0)), "it is constant", by=constant_has_no_slope)
