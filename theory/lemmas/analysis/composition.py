"""The chain rule for arbitrary functions, and the change of variable in an integral."""

from theory import (
    Abs,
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
    Limit,
    Ne,
    Piecewise,
    Proof,
    at,
    axiom,
    define,
    function,
    lemma,
    reals,
)
from theory.lemmas.analysis.derivatives import (
    difference_quotient,
    differentiable_is_continuous,
    has_slope,
    integral_by_primitive,
    running_integral,
)
from theory.lemmas.analysis.limits import same_limit
from theory.lemmas.cited.analysis import linear_integral
from theory.lemmas.cited.periodic import composition_is_continuous

x, y, z, a, b, c, d = reals("x y z a b c d")
f, g, h = (function(name, x) for name in "fgh")
LINE = {"a": 0, "b": 1, "c": 1, "f": lambda x: x, "g": lambda x: x, "h": lambda x: 1}


def slope(function: Function) -> Function:
    return lambda point: Derivative(function(y), y, point)


def differentiable(function: Function) -> Claim:
    return ForAll(x, [], Converges(slope(function)(x)))


def _quotient(function: Function, point: Expr, name: str) -> Function:
    return define(name, y, value=difference_quotient(function, point), latex=f"{name}(#1)")


_secant = _quotient(f, b, "Q")
chord = define(
    "phi", y, value=Piecewise((slope(f)(b), Eq(y, b)), (_secant(y), True)), latex=r"\varphi(#1)"
)


@lemma(
    "The slope of the chord from a point is continuous, at that point too",
    given=[differentiable(f)],
    claim=Continuous(chord(x), x),
    example=LINE,
)
def chord_is_continuous(p: Proof) -> Facts:
    p.have(Continuous(f(x), x), "it is differentiable", differentiable_is_continuous(g=slope(f)))
    with p.show(ForAll(a, [], Is(Limit(chord(y), y, a), chord(a))), "at each point") as pointwise:
        near = same_limit(f=chord, g=_secant, v=chord(a))
        with p.show(Ne(a, b) >> Is(Limit(chord(y), y, a), chord(a)), "elsewhere"):
            p.have(Is(Limit(_secant(y), y, a), chord(a)), "a quotient")
            p.have(Is(Limit(chord(y), y, a), chord(a)), "they agree nearby", near(delta=Abs(a - b)))
        tangent = axiom("derivative_is_limit")(a=b)
        p.have(Is(Limit(_secant(y), y, b), slope(f)(b)), "the derivative", tangent)
        at_b = same_limit(f=chord, g=_secant, v=slope(f)(b), a=b, delta=1)
        p.have(Is(Limit(chord(y), y, b), slope(f)(b)), "they agree beside it", at_b)
        p.have(Eq(a, b) >> Is(Limit(chord(y), y, a), chord(a)), "which is the other case")
    return pointwise


@lemma(
    "The chain rule",
    given=[differentiable(f), differentiable(g)],
    claim=Is(Derivative(f(g(y)), y, a), slope(f)(g(a)) * slope(g)(a)),
    example=LINE,
)
def chain_rule(p: Proof) -> Facts:
    outer = Lambda(x, at(chord(x), b, g(a)))
    inner, whole = _quotient(g, a, "G"), _quotient(lambda y: f(g(y)), a, "F")
    value = slope(f)(g(a)) * slope(g)(a)
    p.have(
        Continuous(g(x), x), "it is differentiable", differentiable_is_continuous(f=g, g=slope(g))
    )
    p.have(Continuous(outer(x), x), "the chord from $g(a)$", chord_is_continuous)
    both = p.have(Continuous(outer(g(x)), x), "compose them", composition_is_continuous(f=outer))
    p.have(Is(Limit(outer(g(y)), y, a), slope(f)(g(a))), "at $a$", both.at(a))
    p.have(
        Is(Limit(inner(y), y, a), slope(g)(a)), "the derivative", axiom("derivative_is_limit")(f=g)
    )
    product = Lambda(y, outer(g(y)) * inner(y))
    p.have(Is(Limit(product(y), y, a), value), "multiply")
    p.have(ForAll(x, Ne(x, a), Eq(whole(x), product(x))), "even where $g(x) = g(a)$")
    p.have(Is(Limit(whole(y), y, a), value), "so", same_limit(f=whole, g=product, v=value, delta=1))
    return axiom("limit_is_derivative")(f=lambda y: f(g(y)))


_primitive = Lambda(y, Integral(f(z), (z, g(a), y)))


@lemma(
    "Substitution: a change of variable in an integral",
    given=[a <= b, Continuous(f(x), x), has_slope(g, h), Continuous(h(x), x)],
    claim=Is(Integral(f(g(x)) * h(x), (x, a, b)), Integral(f(x), (x, g(a), g(b)))),
    example=LINE,
)
def change_of_variable(p: Proof) -> Facts:
    integrand, composed = Lambda(x, f(g(x)) * h(x)), Lambda(x, _primitive(g(x)))
    primitive = running_integral(a=g(a))
    p.have(has_slope(_primitive, f) & Eq(composed(a), 0), "a primitive of $f$", primitive)
    p.have(has_slope(composed, integrand), "the chain rule", chain_rule(f=_primitive, g=g, a=x))
    p.have(Continuous(g(x), x), "it is differentiable", differentiable_is_continuous(f=g, g=h))
    p.have(Continuous(f(g(x)), x), "a composition", composition_is_continuous)
    p.have(Continuous(integrand(x), x), "a product")
    return [primitive, integral_by_primitive(f=integrand, g=composed)]


@lemma(
    "Rescaling and shifting the variable of an integral, by substitution",
    given=[a <= b, Ne(c, 0), Continuous(f(x), x)],
    claim=Is(Integral(f(c * x + d), (x, a, b)), Integral(f(x), (x, c * a + d, c * b + d)) / c),
    example=LINE,
)
def rescaled_integral(p: Proof) -> Facts:
    scaled = Integral(f(c * x + d) * c, (x, a, b))
    law = change_of_variable(g=lambda x: c * x + d, h=lambda x: c)
    p.have(Is(scaled, Integral(f(x), (x, c * a + d, c * b + d))), "substitute", law)
    whole = Lambda(x, f(c * x + d) * c)
    return linear_integral(f=whole, g=whole, c=1 / c, d=0)
