"""The odd modes of the open interval are complete: Parseval's equality for the function x."""

from theory import (
    Abs,
    And,
    Claim,
    Derivative,
    Eq,
    Exists,
    Expr,
    Facts,
    ForAll,
    Function,
    Gt,
    Integral,
    Is,
    Lambda,
    Ne,
    Piecewise,
    Proof,
    Rational,
    Sum,
    at,
    axiom,
    cos,
    cosh,
    define,
    function,
    integers,
    lemma,
    oo,
    pi,
    reals,
    sin,
    sinh,
    sqrt,
)
from theory.lemmas.analysis.derivatives import integrate
from theory.lemmas.cited.sturm_liouville import parseval
from theory.paper.proposition_3.green import sigma
from theory.paper.proposition_3.tangent_roots import (
    at_most_one,
    explicit_root,
    located,
    quadrant,
    root_in,
)
from theory.paper.proposition_3.waves import ODD, gap

x, t, l, k = reals("x t l k")
n = integers("n")
odd_root = function("odd_root", n, latex="k_{#1}")


def enumerates(root: Function, condition: Function, index: Expr) -> Claim:
    """For every n ≥ 1, root(n) is a zero of the condition, in the quadrant with this index."""
    return ForAll(n, n >= 1, And(*quadrant(index, root(n)), Eq(condition(root(n)), 0)))


def odd_gap(angle: Expr) -> Expr:
    return gap(ODD, angle)


nth_odd = define("odd_in", n, value=root_in(2 * n - 1, ODD["h"]), latex="k_{#1}")
ODD_EXAMPLE = {"sigma": 1, "odd_root": lambda n: at(nth_odd(n), sigma, 1)}


@lemma(
    "The odd roots form a sequence",
    given=[sigma > 0],
    claim=enumerates(nth_odd, odd_gap, 2 * n - 1),
    example=ODD_EXAMPLE,
)
def odd_sequence(p: Proof) -> Facts:
    return explicit_root(mu=2 * n - 1, **ODD)


def _when(name: str, condition: Claim) -> Function:
    value = Piecewise((1, condition), (0, True))
    return define(name, l, value=value, latex=rf"[#1 {condition.rel_op[0]} 0]")


above, level, below = _when("above", l > 0), _when("level", Eq(l, 0)), _when("below", l < 0)
rate = define("rate", l, value=sqrt(Abs(l)), latex=r"\sqrt{|#1|}")
_phase = rate(l) * x
# The solution of -y″ = l·y that vanishes at 0, and its derivative.
y = define(
    "y",
    l,
    x,
    value=above(l) * sin(_phase) + level(l) * x + below(l) * sinh(_phase),
    latex="y_{#1}(#2)",
)
z = define(
    "z",
    l,
    x,
    value=rate(l) * (above(l) * cos(_phase) + below(l) * cosh(_phase)) + level(l),
    latex="y'_{#1}(#2)",
)


@lemma(
    "The solution that starts from zero",
    claim=ForAll([l, x], [], Is(Derivative(z(l, t), t, x), -l * y(l, x)))
    & ForAll(l, [], Ne(z(l, 0), 0)),
)
def shooting(p: Proof) -> None:
    with p.show(ForAll([l, x], [], Is(Derivative(z(l, t), t, x), -l * y(l, x))), "in each case"):
        cases = [
            p.have(Eq(above(l) * Abs(l), above(l) * l), "a sine") * sin(_phase),
            p.have(Eq(level(l) * l, 0), "a line") * -x,
            p.have(Eq(below(l) * Abs(l), -below(l) * l), "a hyperbolic sine") * -sinh(_phase),
        ]
        curvature = Abs(l) * (below(l) * sinh(_phase) - above(l) * sin(_phase))
        p.calc(Derivative(z(l, t), t, x)).eq(curvature, "differentiate").eq(
            -l * y(l, x), "collect", by=cases
        )
    with p.show(ForAll(l, [], Ne(z(l, 0), 0)), "it is not zero"):
        p.have(Eq(z(l, 0), rate(l) * (above(l) + below(l)) + level(l)), "its first slope")


_end = y(l, 1) + sigma * z(l, 1)


@lemma(
    "Only a sine can meet the Robin condition",
    given=[sigma > 0],
    claim=((l <= 0) >> (_end > 0)) & ((l > 0) >> Eq(_end, odd_gap(rate(l)))),
    example={"sigma": 1, "l": 1},
)
def far_end(p: Proof) -> None:
    growing = sinh(rate(l)) + sigma * rate(l) * cosh(rate(l))
    for case, flags, value in (
        (l > 0, (1, 0, 0), odd_gap(rate(l))),
        (Eq(l, 0), (0, 1, 0), 1 + sigma),
        (l < 0, (0, 0, 1), growing),
    ):
        with p.show(case >> Eq(_end, value), "one term is left"):
            pairs = zip((above, level, below), flags, strict=True)
            signs = p.have(And(*(Eq(flag(l), v) for flag, v in pairs)), "the sign of $l$")
            p.have(Eq(_end, value), "substitute", by=signs)
    with p.show((l < 0) >> (growing > 0), "both terms are positive"):
        p.have(rate(l) > 0, "a root")
        p.have((sinh(rate(l)) > 0) & (cosh(rate(l)) > 0), "the exponential increases")


def moment(k: Expr) -> Expr:
    """The integral of x sin kx over [0, 1]."""
    return (sin(k) - k * cos(k)) / k**2


def energy(k: Expr) -> Expr:
    """The integral of sin² kx over [0, 1]."""
    return (1 - sin(k) * cos(k) / k) / 2


def _half(integrand: Expr) -> Integral:
    return Integral(integrand, (x, 0, 1))


@lemma(
    "The solution at $l = k^2$",
    given=[k > 0],
    claim=Eq(rate(k**2), k)
    & Is(_half(x * y(k**2, x)), moment(k))
    & Is(_half(y(k**2, x) ** 2), energy(k)),
    example={"k": 1},
)
def sine_integrals(p: Proof) -> None:
    flags = Eq(above(k**2), 1) & Eq(level(k**2), 0) & Eq(below(k**2), 0)
    case = [p.have(flags, "$l$ is positive"), p.have(Eq(rate(k**2), k), "its root")]
    sine = p.have(ForAll(x, [], Eq(y(k**2, x), sin(k * x))), "a sine", by=case)
    for shape, value, primitive in (
        (lambda v: x * v, moment(k), sin(k * x) / k**2 - x * cos(k * x) / k),
        (lambda v: v**2, energy(k), x / 2 - sin(2 * k * x) / (4 * k)),
    ):
        plain, named = shape(sin(k * x)), shape(y(k**2, x))
        p.have(Is(_half(plain), value), "a primitive", by=integrate(_half(plain), primitive))
        p.have(ForAll(x, [], Eq(named, plain)), "the same integrand", by=sine.at(x))
        p.have(Is(_half(named), value), "so the same integral", by=axiom("same_integrand"))


_ODD_ROOTS = enumerates(odd_root, odd_gap, 2 * n - 1)


@lemma(
    "Parseval's equality for $x$ on $[0, 1]$",
    given=[sigma > 0, _ODD_ROOTS],
    claim=Is(Sum(moment(odd_root(n)) ** 2 / energy(odd_root(n)), (n, 1, oo)), Rational(1, 3)),
    example=ODD_EXAMPLE,
    example_script=lambda p: odd_sequence,
)
def odd_parseval(p: Proof) -> None:
    roots, root, square = p.hypothesis(_ODD_ROOTS), odd_root(n), Lambda(n, odd_root(n) ** 2)
    p.have(Gt(pi, 3), "a bound")
    p.have(ForAll(n, n >= 1, root > 1), "the roots are positive", by=roots.at(n))
    p.have(ForAll(n, n >= 1, energy(root) > 0), "so are the norms")
    p.have(shooting.claim, "solve the equation from 0", by=shooting)
    with p.show(
        ForAll(n, n >= 1, Eq(at(_end, l, square(n)), 0) & (square(n) < square(n + 1))),
        "the squared roots are eigenvalues",
    ):
        p.have((root > 1) & (root < odd_root(n + 1)), "in order", [roots.at(n), roots.at(n + 1)])
        own = p.have(Eq(rate(square(n)), root), "a square's root")
        p.calc(at(_end, l, square(n))).eq(odd_gap(rate(square(n))), "a sine", far_end).eq(
            0, "a root", [own, roots.at(n)]
        )
    listed = Exists(n, n >= 1, Eq(l, square(n)))
    with p.show(ForAll(l, Eq(_end, 0), listed), "there are no others", witness=[n]):
        p.have((l > 0) & Eq(odd_gap(rate(l)), 0), "it is a sine", by=far_end)
        p.have(rate(l) > 0, "with a positive wavenumber")
        inside = And(*quadrant(2 * n - 1, rate(l)))
        p.obtain(n, n >= 1, inside, "in an odd quadrant", by=located(h=ODD["h"]))
        alone = at_most_one(mu=2 * n - 1, k=rate(l), q=root, **ODD)
        same = p.have(Eq(rate(l), root), "which has one root", by=[roots.at(n), alone])
        p.have(Eq(l, square(n)), "square it", by=same)
    for integrand, value in ((x * y(square(n), x), moment), (y(square(n), x) ** 2, energy)):
        p.have(ForAll(n, n >= 1, Is(_half(integrand), value(root))), "integrate", sine_integrals)
    p.have(Is(_half(x**2), Rational(1, 3)), "the norm of $x$", integrate(_half(x**2), x**3 / 3))
    problem = {"a": 0, "b": 1, "alpha": 1, "beta": 0, "gamma": 1, "delta": sigma, "q": lambda x: 0}
    series = {"e": square, "c": Lambda(n, moment(root)), "N": Lambda(n, energy(root))}
    total = Sum(moment(root) ** 2 / energy(root), (n, 1, oo))
    law = parseval(f=lambda x: x, y=y, z=z, **problem, **series)
    p.have(Is(total, _half(x**2)), "the eigenfunctions are complete", by=law)


@lemma(
    "A term of that series, at a root",
    given=[sigma > 0, k > 1, Eq(odd_gap(k), 0)],
    claim=(energy(k) > 0)
    & Eq(moment(k) ** 2 / energy(k), 2 * (1 + sigma) ** 2 / (k**2 * (1 + sigma + sigma**2 * k**2))),
    example={"sigma": 4 / (3 * pi), "k": 3 * pi / 4},
)
def halves(p: Proof) -> Facts:
    root, width = p.hypothesis(Eq(odd_gap(k), 0)), 1 + sigma**2 * k**2
    p.have((width > 0) & (sigma + width > 0), "the denominators")
    norm = p.have(Eq(energy(k), (sigma + width) / (2 * width)), "the norm", by=root)
    square = p.have(Eq(moment(k) ** 2, (1 + sigma) ** 2 / (k**2 * width)), "the overlap", by=root)
    p.have(energy(k) > 0, "the norm is positive", by=norm)
    return [norm, square]
