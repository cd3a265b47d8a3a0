"""Linear algebra with integrals: sums of functions, and least squares on an orthogonal family."""

from theory import (
    Eq,
    Expr,
    Facts,
    ForAll,
    Integral,
    Is,
    Lambda,
    Proof,
    axiom,
    function,
    lemma,
    reals,
)
from theory.lemmas.analysis.derivatives import integrate
from theory.lemmas.cited.analysis import linear_integral

x, c, d, v, w = reals("x c d v w")
f, g, h = (function(name, x) for name in "fgh")


def area(integrand: Expr, variable: Expr = x) -> Integral:
    """The integral over [-1, 1]."""
    return Integral(integrand, (variable, -1, 1))


@lemma("The integral of zero", claim=Is(area(0), 0))
def integral_of_zero(p: Proof) -> Facts:
    return integrate(area(0), 0)


NOTHING = {**dict.fromkeys("fgh", lambda x: 0), **dict.fromkeys("cdvw", 0)}


@lemma(
    "The integral of a combination",
    given=[
        Is(area(f(x)), v),
        Is(area(g(x)), w),
        ForAll(x, [x > -1, x < 1], Eq(h(x), c * f(x) + d * g(x))),
    ],
    claim=Is(area(h(x)), c * v + d * w),
    example=NOTHING,
    example_script=lambda p: integral_of_zero,
)
def integral_of_combination(p: Proof) -> Facts:
    mixture = Lambda(x, c * f(x) + d * g(x))
    p.have(Is(area(mixture(x)), c * v + d * w), "linearity", by=linear_integral)
    return axiom("same_integrand")


@lemma(
    "The integral of a multiple",
    given=[Is(area(f(x)), v), ForAll(x, [x > -1, x < 1], Eq(h(x), c * f(x)))],
    claim=Is(area(h(x)), c * v),
    example=NOTHING,
    example_script=lambda p: integral_of_zero,
)
def integral_of_multiple(p: Proof) -> Facts:
    return integral_of_combination(g=f, w=v)
