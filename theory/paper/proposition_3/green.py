"""The exponential kernel on [-1, 1] is the Green's function of (v - σ²v″)/(2σ) = u."""

from theory import (
    Abs,
    And,
    Claim,
    Continuous,
    Converges,
    Derivative,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    Integral,
    Is,
    Lambda,
    Proof,
    axiom,
    define,
    exp,
    function,
    lemma,
    reals,
)
from theory.lemmas.analysis.derivatives import (
    has_slope,
    integral_by_primitive,
    pieced_derivative,
    running_integral,
)

x, y, z, t, a, b, sigma = reals("x y z t a b sigma")
u, v, w = (function(name, x) for name in "uvw")


def K(source: Function, point: Expr, low: Expr = -1, high: Expr = 1) -> Expr:
    """The integral operator, applied to a function and read at a point."""
    return Integral(exp(-Abs(point - t) / sigma) * source(t), (t, low, high))


def within(point: Expr) -> list[Claim]:
    return [point >= -1, point <= 1]


def solves(v: Function, w: Function) -> list[Claim]:
    """v solves the differential equation, and w is its derivative."""
    return [has_slope(v, w), has_slope(w, lambda x: (v(x) - 2 * sigma * u(x)) / sigma**2)]


def robin(v: Function, w: Function) -> list[Claim]:
    return [Eq(v(1) + sigma * w(1), 0), Eq(v(-1) - sigma * w(-1), 0)]


def from_left(end: Expr, point: Expr = x) -> Expr:
    return exp((end - point) / sigma) * (v(end) - sigma * w(end)) / 2


def from_right(end: Expr, point: Expr = x) -> Expr:
    return exp((point - end) / sigma) * (v(end) + sigma * w(end)) / 2


SOURCE = [sigma > 0, Continuous(u(x), x)]
SOLUTION = [*SOURCE, *solves(v, w)]
NOTHING = {"sigma": 1, "x": 0, "a": 0, "b": 0, **dict.fromkeys("uvw", lambda x: 0)}


def _by_parts(p: Proof, side: int, primitive: Expr) -> Facts:
    area = Integral(exp(side * (x - t) / sigma) * u(t), (t, a, b))
    integrand, antiderivative = Lambda(t, area.function), Lambda(t, primitive(t))
    slopes = [p.hypothesis(law).at(z) for law in solves(v, w)]
    slope = Is(Derivative(antiderivative(y), y, z), integrand(z))
    p.have(ForAll(z, [], slope), "the differential equation", by=slopes)
    law = integral_by_primitive(g=antiderivative)
    p.have(Is(area, primitive(b) - primitive(a)), "a primitive", by=law)
    same = p.have(
        ForAll(t, [a < t, t < b], Eq(K(u, x).function, area.function)), "resolve the modulus"
    )
    return [same, axiom("same_integrand")]


@lemma(
    "The part of the integral to the left of $x$",
    given=[*SOLUTION, a <= b, b <= x],
    claim=Is(K(u, x, a, b), from_left(b) - from_left(a)),
    example=NOTHING,
)
def left_part(p: Proof) -> Facts:
    return _by_parts(p, -1, from_left)


@lemma(
    "The part of the integral to the right of $x$",
    given=[*SOLUTION, x <= a, a <= b],
    claim=Is(K(u, x, a, b), from_right(a) - from_right(b)),
    example=NOTHING,
)
def right_part(p: Proof) -> Facts:
    return _by_parts(p, 1, lambda end: -from_right(end))


@lemma(
    "$Ku$ is any solution, less two boundary terms",
    given=[*SOLUTION, *within(x)],
    claim=Is(K(u, x), v(x) - from_left(-1) - from_right(1)),
    example=NOTHING,
)
def green_identity(p: Proof) -> Facts:
    left = p.have(Is(K(u, x, -1, x), from_left(x) - from_left(-1)), "to the left", left_part)
    right = p.have(Is(K(u, x, x, 1), from_right(x) - from_right(1)), "to the right", right_part)
    whole = axiom("adjacent_integrals")(a=-1)
    return [whole, left, right]


@lemma(
    "$Ku$ is the solution that meets the Robin conditions",
    given=[*SOLUTION, *robin(v, w)],
    claim=ForAll(x, within(x), Is(K(u, x), v(x))),
    example=NOTHING,
)
def robin_solution(p: Proof) -> None:
    ends = [p.hypothesis(condition) for condition in robin(v, w)]
    with p.show(ForAll(x, within(x), Is(K(u, x), v(x))), "no boundary term is left", ends):
        p.have(
            Is(K(u, x), v(x) - from_left(-1) - from_right(1)), "Green's identity", green_identity
        )


@lemma(
    "$Ku$ is defined everywhere",
    given=SOURCE,
    claim=ForAll(x, [], Converges(K(u, x))),
    example=NOTHING,
)
def integrable(p: Proof) -> None:
    pass


@lemma(
    "$Ku$ has the solution's derivative, at the ends too",
    given=[*SOLUTION, *robin(v, w), *within(x)],
    claim=Is(Derivative(K(u, y), y, x), w(x)),
    example=NOTHING,
)
def first_derivative(p: Proof) -> None:
    ends = [p.hypothesis(condition) for condition in robin(v, w)]
    Ku, slope = Lambda(y, K(u, y)), Is(Derivative(K(u, y), y, x), w(x))
    p.have(ForAll(z, [], Converges(K(u, z))), "the integrand is continuous", by=integrable)
    p.have(ForAll(z, within(z), Is(K(u, z), v(z))), "inside, it is the solution", robin_solution)
    p.have(
        (Abs(x) < 1) >> slope,
        "a derivative is local",
        by=axiom("derivative_is_local")(f=Ku, g=v, a=x, delta=1 - Abs(x)),
    )
    for end, part, term in ((1, left_part, from_left), (-1, right_part, from_right)):
        tail = Lambda(z, v(end) * exp((1 - end * z) / sigma))
        with p.show(ForAll(z, end * z >= 1, Eq(K(u, z), tail(z))), "outside, it decays", ends):
            p.have(Eq(K(u, z), term(end, z) - term(-end, z)), "one part", part)
        with p.show(Eq(x, end) >> slope, "at an end"):
            here = p.hypothesis(Eq(x, end))
            p.have(Eq(tail(x), v(x)), "the two pieces meet", by=here)
            p.have(Is(Derivative(tail(y), y, x), w(x)), "with the same slope", by=[here, *ends])
            p.have(slope, "so they join", pieced_derivative(delta=1))


_rising = Integral(exp(t / sigma) * u(t), (t, -1, x))
_falling = Integral(exp(-t / sigma) * u(t), (t, 1, x))
V = define("V", x, value=exp(-x / sigma) * _rising - exp(x / sigma) * _falling, latex="V(#1)")
W = define(
    "W", x, value=-(exp(-x / sigma) * _rising + exp(x / sigma) * _falling) / sigma, latex="W(#1)"
)


@lemma(
    "Two running integrals give a solution that meets the Robin conditions",
    given=SOURCE,
    claim=And(*solves(V, W), *robin(V, W)),
    example=NOTHING,
)
def solution_exists(p: Proof) -> None:
    slopes = []
    for area in (_rising, _falling):
        ((_, start, _),) = area.limits
        f, running = Lambda(t, area.function), Lambda(x, area)
        p.have(
            ForAll(z, [], Converges(running(z))), "the integrand is continuous", by=running_integral
        )
        p.have(Eq(running(start), 0), "an empty range", by=running_integral)
        slopes.append(p.have(has_slope(running, f), "differentiate", by=running_integral).at(x))
    for equation in solves(V, W):
        p.have(equation, "the product rule", by=slopes)


@lemma(
    "$Ku$ and its derivative, in closed form",
    given=[*SOURCE, *within(x)],
    claim=Is(K(u, x), V(x)) & Is(Derivative(K(u, y), y, x), W(x)),
    example=NOTHING,
)
def closed_form(p: Proof) -> None:
    p.have(And(*solves(V, W), *robin(V, W)), "a solution", by=solution_exists)
    p.have(ForAll(z, [], Converges(K(u, z))), "the integrand is continuous", by=integrable)
    for area in (_rising, _falling):
        p.have(Converges(area), "so are those of its parts", by=running_integral)
    p.have(Is(K(u, x), V(x)), "it is $Ku$", by=robin_solution(v=V, w=W).at(x))
    p.have(Is(Derivative(K(u, y), y, x), W(x)), "with its slope", by=first_derivative(v=V))
