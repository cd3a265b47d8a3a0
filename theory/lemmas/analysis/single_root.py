"""A function with one root, and a term that names it when it has no closed form."""

from theory import (
    And,
    Claim,
    Eq,
    Exists,
    Expr,
    Fact,
    Facts,
    ForAll,
    Function,
    Integral,
    Is,
    Lambda,
    Lt,
    Ne,
    Piecewise,
    Proof,
    axiom,
    define,
    function,
    lemma,
    reals,
)
from theory.core import rules
from theory.tactics.proof import Usable

a, b, c, r, x, theta, phi = reals("a b c r x theta phi")
f, g = function("f", x), function("g", x)


def _before(f: Function, x: Expr) -> Expr:
    return Piecewise(
        (1, Exists(theta, [x < theta, theta < b], Eq(f(theta), 0))), (0, True), evaluate=False
    )


def the_root(f: Function, low: Expr, high: Expr) -> Expr:
    """The lower end, plus the length of the stretch that has a root ahead of it."""
    return define("root", a, b, value=a + Integral(_before(f, x), (x, a, b)))(low, high)


@lemma(
    "A constant's integral",
    given=[a <= b],
    claim=Is(Integral(c, (x, a, b)), c * (b - a)),
    example={"a": 0, "b": 1},
)
def integral_of_constant(p: Proof) -> Facts:
    return axiom("antiderivative")(f=lambda x: c, g=lambda x: c * x)


def has_one_root(f: Function, low: Expr, high: Expr) -> list[Claim]:
    """There is a root between the ends, and no second one."""
    roots = [bound for u in (theta, phi) for bound in (u > low, u < high, Eq(f(u), 0))]
    return [
        Exists(theta, [theta > low, theta < high], Eq(f(theta), 0)),
        ForAll([theta, phi], roots, Eq(theta, phi)),
    ]


def vanish_together(one: Expr, other: Expr) -> Claim:
    return (Eq(one, 0) & Eq(other, 0)) | (Ne(one, 0) & Ne(other, 0))


def same_roots(f: Function, g: Function, low: Expr, high: Expr) -> Claim:
    return ForAll(x, [x > low, x < high], vanish_together(f(x), g(x)))


def falls(g: Function, low: Expr, high: Expr) -> Claim:
    return ForAll([theta, phi], [theta > low, theta < phi, phi < high], g(theta) > g(phi))


@lemma(
    "A function with the roots of a decreasing one has at most one",
    given=[same_roots(f, g, a, b), falls(g, a, b), has_one_root(g, a, b)[0]],
    claim=And(*has_one_root(f, a, b)),
    example={"f": lambda x: 1 - x, "g": lambda x: 1 - x, "a": 0, "b": 2},
)
def single_root(p: Proof) -> None:
    same, order = p.hypothesis(same_roots(f, g, a, b)), p.hypothesis(falls(g, a, b))
    exists, unique = has_one_root(f, a, b)
    p.obtain(r, [r > a, r < b], Eq(g(r), 0), "a root of $g$")
    p.have(exists, "is a root of $f$", by=same.at(r), witness=[r])
    p.have(
        unique,
        "$g$ takes no value twice",
        by=[same.at(theta), same.at(phi), order.at(theta, phi), order.at(phi, theta)],
    )


_root = the_root(f, a, b)


@lemma(
    "The only root is a length",
    given=has_one_root(f, a, b),
    claim=(_root > a) & (_root < b) & Eq(f(_root), 0),
    example={"f": lambda x: x - 1, "a": 0, "b": 2},
)
def names_the_root(p: Proof) -> None:
    p.obtain(r, [r > a, r < b], Eq(f(r), 0), "the root")
    unique, ahead = (
        p.hypothesis(has_one_root(f, a, b)[1]),
        Exists(theta, [x < theta, theta < b], Eq(f(theta), 0)),
    )
    with p.show(ForAll(x, [a < x, x < r], Eq(_before(f, x), 1)), "before it"):
        p.have(ahead, "it lies ahead", witness=[r])
    with (
        p.show(ForAll(x, [r < x, x < b], Eq(_before(f, x), 0)), "after it"),
        p.show(ahead >> Lt(x, r), "there is no other", by=unique.at(phi, r)),
    ):
        p.obtain(phi, [x < phi, phi < b], Eq(f(phi), 0), "suppose that there were")
    step = Lambda(x, _before(f, x))
    for low, high, height in ((a, r, 1), (r, b, 0)):
        p.have(
            Is(Integral(step(x), (x, low, high)), height * (high - low)),
            "a rectangle",
            by=[
                integral_of_constant(a=low, b=high, c=height),
                axiom("same_integrand"),
            ],
        )
    p.have(
        Is(Integral(step(x), (x, a, b)), r - a),
        "add the two",
        by=axiom("adjacent_integrals")(f=step, c=r),
    )


def together(*facts: Usable) -> Fact:
    """The facts as one, so that a value can be given to a variable that only some mention."""
    return Fact(lambda: rules.conjoin(*(item.fact.theorem() for item in facts)))
