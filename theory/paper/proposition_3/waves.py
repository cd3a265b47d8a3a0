"""Steps that the odd and the even modes of the open interval share."""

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
    Implies,
    Is,
    Lambda,
    Ne,
    Proof,
    axiom,
    cos,
    lemma,
    reals,
    sin,
)
from theory.lemmas.analysis.derivatives import has_slope, integrate
from theory.lemmas.analysis.integrals import area, integral_of_multiple
from theory.paper.proposition_3.green import K, sigma, within
from theory.paper.proposition_3.tangent_roots import exactly_one, quadrant

x, y, k, q = reals("x y k q")

_spread = sigma * (1 + sigma) * x**2
# The right sides h of the two equations tan k = h(k), with their derivatives g.
ODD = {"h": Lambda(x, -sigma * x), "g": Lambda(x, -sigma)}
EVEN = {"h": Lambda(x, x / (1 + _spread)), "g": Lambda(x, (1 - _spread) / (1 + _spread) ** 2)}


@lemma(
    "The right side of the even equation rises more slowly than $k$",
    given=[sigma > 0],
    claim=ForAll(x, [], 1 + _spread >= 1)
    & has_slope(EVEN["h"], EVEN["g"])
    & ForAll(x, [], EVEN["g"](x) <= 1)
    & ForAll(x, x > 0, (EVEN["h"](x) > 0) & (EVEN["h"](x) < x)),
    example={"sigma": 1},
)
def gentle(p: Proof) -> None:
    p.have(ForAll(x, [], 1 + _spread >= 1), "the denominator")


def gap(side: dict[str, Function], angle: Expr) -> Expr:
    return sin(angle) - side["h"](angle) * cos(angle)


def one_root(condition: Function, index: Expr) -> Claim:
    """The quadrant holds exactly one zero of the condition."""
    alone = ForAll(q, [*quadrant(index, q), Eq(condition(q), 0)], Eq(q, k))
    return Exists(k, quadrant(index, k), Eq(condition(k), 0) & alone)


def find_root(p: Proof, condition: Function, side: dict[str, Function], index: Expr) -> None:
    """Prove `one_root`, for a condition that has the same zeros as tan k = h(k)."""
    tangent = Lambda(x, gap(side, x))
    p.have(gentle.claim, "the right side has slope at most 1", by=gentle)
    same = Eq(condition(x), 0) >> Eq(tangent(x), 0), Eq(tangent(x), 0) >> Eq(condition(x), 0)
    zeros = p.have(ForAll(x, [], And(*same)), "the two forms have the same zeros")
    _, inside, unique = one_root(tangent, index).args
    root = p.obtain(k, inside, unique, "one crossing", by=exactly_one(mu=index, **side))
    p.have(one_root(condition, index), "so one zero", [root, zeros.at(k), zeros], witness=[k])


def centred(mode: Function, point: Expr) -> Expr:
    """The operator, with the mean of its output removed."""
    return K(mode, point) - area(K(mode, y), y) / 2


def centre(
    p: Proof, mode: Function, primitive: Function, factor: Expr, offset: Expr, by: Facts
) -> list[Fact]:
    """From K mode = factor·mode + offset, which `by` gives at y, find the means of both."""
    image = factor * mode(y) + offset
    p.have(Is(area(mode(x)), 0), "the mean is zero", by=integrate(area(mode(x)), primitive(x)))
    scaled = p.have(ForAll(y, within(y), Is(K(mode, y), image)), "the boundary term vanishes", by)
    total = integrate(area(image, y), factor * primitive(y) + offset * y)
    p.have(Is(area(image, y), 2 * offset), "integrate", by=total)
    same = axiom("same_integrand")(f=Lambda(y, K(mode, y)), g=Lambda(y, image), a=-1, b=1)
    return [scaled.at(x), p.have(Is(area(K(mode, y), y), 2 * offset), "the image's mean", same)]


def rescale(p: Proof, old: Expr, value: Expr, factor: Expr, new: Expr, reason: str) -> Fact:
    """From the integral of `old`, that of `new`, which is a multiple of it."""
    law = integral_of_multiple(c=factor)
    return p.have(Is(area(new), factor * value), reason, by=law)


# Primitives of the two halves of a product of waves.
SLOW, FAST = (sin(rate * x) / (2 * rate) for rate in (k - q, k + q))


def orthogonal_at_roots(condition: Function, mode: Function) -> Claim:
    roots = Eq(condition(k), 0) & Eq(condition(q), 0)
    return Implies(roots, Is(area(mode(k, x) * mode(q, x)), 0))


def boundary_terms(
    p: Proof, condition: Function, mode: Function, primitive: Expr, weight: Function
) -> None:
    """Prove `orthogonal_at_roots`: the inner product is a combination of the two conditions."""
    product = area(mode(k, x) * mode(q, x))
    ends = 2 * (weight(q, k) * condition(k) - weight(k, q) * condition(q)) / ((k - q) * (k + q))
    p.have(Ne(k - q, 0) & (k + q > 0), "the denominators")
    p.have(Is(product, ends), "product to sum", by=integrate(product, primitive))
    p.have(orthogonal_at_roots(condition, mode), "both boundary terms vanish")
