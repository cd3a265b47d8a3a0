"""What the sign of a derivative says about a function. In each lemma g is the derivative of f."""

from theory import (
    Claim,
    Continuous,
    Derivative,
    Eq,
    Exists,
    Facts,
    ForAll,
    Is,
    Ne,
    Proof,
    axiom,
    function,
    lemma,
    reals,
)
from theory.lemmas.cited.analysis import intermediate_value

x, y, z, a, b = reals("x y z a b")
f, g = function("f", x), function("g", x)

INSIDE = [a < x, x < b]
CONTINUOUS = Continuous(f(x), x, (a, b))
SMOOTH = [CONTINUOUS, ForAll(x, INSIDE, Is(Derivative(f(y), y, x), g(x)))]
RISING = {"a": -1, "b": 1, "f": lambda x: x, "g": lambda x: 1}
FALLING = {**RISING, "f": lambda x: -x, "g": lambda x: -1}
LEVEL = {**RISING, "f": lambda x: 0, "g": lambda x: 0}


@lemma(
    "The mean value theorem, for a known derivative",
    given=[a < b, *SMOOTH],
    claim=Exists(x, INSIDE, Eq(f(b) - f(a), (b - a) * g(x))),
    example=RISING,
)
def mean_value(p: Proof) -> None:
    chord = Eq(f(b) - f(a), (b - a) * Derivative(f(y), y, z))
    p.obtain(z, [a < z, z < b], chord, "a tangent is parallel to the chord", axiom("mean_value"))
    p.have(Exists(x, INSIDE, Eq(f(b) - f(a), (b - a) * g(x))), "its slope is $g$", witness=[z])


def _from_slope(p: Proof, conclusion: Claim) -> None:
    with p.show((a < b) >> conclusion, "the chord has the sign of the derivative"):
        p.obtain(z, [a < z, z < b], Eq(f(b) - f(a), (b - a) * g(z)), "a mean value", mean_value)


@lemma(
    "A function with a positive derivative increases",
    given=[a < b, *SMOOTH, ForAll(x, INSIDE, g(x) > 0)],
    claim=f(a) < f(b),
    example=RISING,
)
def increasing_by_slope(p: Proof) -> None:
    _from_slope(p, f(a) < f(b))


@lemma(
    "A function with a negative derivative decreases",
    given=[a < b, *SMOOTH, ForAll(x, INSIDE, g(x) < 0)],
    claim=f(a) > f(b),
    example=FALLING,
)
def decreasing_by_slope(p: Proof) -> None:
    _from_slope(p, f(a) > f(b))


@lemma(
    "A function whose derivative is never negative does not decrease",
    given=[a <= b, *SMOOTH, ForAll(x, INSIDE, g(x) >= 0)],
    claim=f(a) <= f(b),
    example=RISING,
)
def non_decreasing_by_slope(p: Proof) -> None:
    _from_slope(p, f(a) <= f(b))


@lemma(
    "A function whose derivative is never positive does not increase",
    given=[a <= b, *SMOOTH, ForAll(x, INSIDE, g(x) <= 0)],
    claim=f(a) >= f(b),
    example=FALLING,
)
def non_increasing_by_slope(p: Proof) -> None:
    _from_slope(p, f(a) >= f(b))


@lemma(
    "A function whose derivative vanishes is constant",
    given=[a <= b, CONTINUOUS, ForAll(x, INSIDE, Is(Derivative(f(y), y, x), 0))],
    claim=Eq(f(a), f(b)),
    example=LEVEL,
)
def constant_by_slope(p: Proof) -> Facts:
    return [non_decreasing_by_slope, non_increasing_by_slope]


@lemma(
    "A continuous function that changes sign has a root",
    given=[a < b, CONTINUOUS, f(a) * f(b) < 0],
    claim=Exists(x, INSIDE, Eq(f(x), 0)),
    example=RISING,
)
def root_exists(p: Proof) -> Facts:
    return intermediate_value


@lemma(
    "A function whose derivative never vanishes takes no value twice",
    given=[*SMOOTH, ForAll(x, INSIDE, Ne(g(x), 0)), a <= y, y <= b, a <= z, z <= b, Eq(f(y), f(z))],
    claim=Eq(y, z),
    example={**RISING, "y": 0, "z": 0},
)
def root_is_unique(p: Proof) -> None:
    for low, high in ((y, z), (z, y)):
        with p.show((low < high) >> Ne(f(low), f(high)), "no chord is level"):
            chord = Eq(f(high) - f(low), (high - low) * g(x))
            p.obtain(x, [low < x, x < high], chord, "a mean value", mean_value(a=low, b=high))
