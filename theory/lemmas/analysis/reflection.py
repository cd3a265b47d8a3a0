"""An integral, from the sum of the integrand and its mirror image."""

from theory import (
    Converges,
    Eq,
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
from theory.lemmas.cited.analysis import linear_integral, reflected_integral

x, a, b, v = reals("x a b v")
f, g = function("f", x), function("g", x)
_range, _mirrored = (x, a, b), f(a + b - x)


@lemma(
    "An integral is half that of the integrand plus its mirror image",
    given=[
        a <= b,
        Converges(Integral(f(x), _range)),
        Is(Integral(g(x), _range), v),
        ForAll(x, [a < x, x < b], Eq(f(x) + _mirrored, g(x))),
    ],
    claim=Eq(Integral(f(x), _range), v / 2),
    example={"a": 0, "b": 1, "v": 0, "f": lambda x: 0, "g": lambda x: 0},
)
def mirror_integral(p: Proof) -> Facts:
    area, both = Integral(f(x), _range), f(x) + _mirrored
    p.have(Is(Integral(_mirrored, _range), area), "reflect the range", by=reflected_integral)
    same = axiom("same_integrand")(f=Lambda(x, both), g=g, a=a, b=b)
    return [
        p.have(Eq(Integral(both, _range), 2 * area), "add the two", by=linear_integral),
        p.have(Eq(Integral(both, _range), v), "the sum is $g$", by=same),
    ]


@lemma(
    "The integral of an odd function vanishes",
    given=[
        a >= 0,
        Converges(Integral(f(x), (x, -a, a))),
        ForAll(x, [-a < x, x < a], Eq(f(-x), -f(x))),
    ],
    claim=Eq(Integral(f(x), (x, -a, a)), 0),
    example={"a": 1, "f": lambda x: 0},
)
def odd_integral(p: Proof) -> Facts:
    return mirror_integral(f=f, g=lambda x: 0, a=-a, b=a, v=0)
