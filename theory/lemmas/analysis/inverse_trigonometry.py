"""The arctangent and the arcsine, from the axioms that they invert the tangent and the sine."""

from theory import Abs, Eq, Facts, Proof, asin, atan, axiom, cos, lemma, pi, reals, sin, sqrt
from theory.lemmas.analysis.trigonometry import sin_increasing

x, y = reals("x y")
_SIN_ATAN, _COS_ATAN, _SIN_ASIN, _COS_ASIN = (
    outer(inner(x), evaluate=False) for inner in (atan, asin) for outer in (sin, cos)
)


@lemma("The cosine of an arctangent", claim=Eq(_COS_ATAN, 1 / sqrt(1 + x**2)))
def cos_of_atan(p: Proof) -> Facts:
    return [
        p.have(_COS_ATAN > 0, r"the angle lies within $\pi/2$ of 0", by=axiom("atan")),
        p.have(Eq(_SIN_ATAN, x * _COS_ATAN), "its tangent is $x$", by=axiom("atan")),
        p.have(Eq(_SIN_ATAN**2 + _COS_ATAN**2, 1), "Pythagoras"),
    ]


@lemma("The sine of an arctangent", claim=Eq(_SIN_ATAN, x / sqrt(1 + x**2)))
def sin_of_atan(p: Proof) -> Facts:
    return [cos_of_atan, axiom("atan")]


@lemma("The sine of an arcsine", given=[Abs(x) <= 1], claim=Eq(_SIN_ASIN, x), example={"x": 0})
def sin_of_asin(p: Proof) -> Facts:
    return axiom("asin")


@lemma(
    "The cosine of an arcsine",
    given=[Abs(x) <= 1],
    claim=Eq(_COS_ASIN, sqrt(1 - x**2)),
    example={"x": 0},
)
def cos_of_asin(p: Proof) -> Facts:
    return [
        p.have(_COS_ASIN >= 0, r"the angle lies within $\pi/2$ of 0", by=axiom("asin")),
        p.have(Eq(_COS_ASIN**2, 1 - x**2), "Pythagoras", by=sin_of_asin * (_SIN_ASIN + x)),
    ]


@lemma(
    "The arctangent is the only angle in its range with that tangent",
    given=[Abs(y) < pi / 2, Eq(sin(y), x * cos(y))],
    claim=Eq(atan(x), y),
    example={"x": 0, "y": 0},
)
def atan_value(p: Proof) -> Facts:
    gap = sin(atan(x) - y, evaluate=False)
    expanded = p.have(Eq(gap, _SIN_ATAN * cos(y) - _COS_ATAN * sin(y)), "the sine of a difference")
    zero = p.have(Eq(gap, 0), "the tangents are equal", by=[expanded, axiom("atan")])
    return [zero, axiom("atan")]


@lemma(
    "The arcsine is the only angle in its range with that sine",
    given=[Abs(y) <= pi / 2, Eq(sin(y), x)],
    claim=Eq(asin(x), y),
    example={"x": 0, "y": 0},
)
def asin_value(p: Proof) -> Facts:
    p.have(Abs(x) <= 1, "a sine", by=p.have(Abs(sin(y)) <= 1, "a sine is bounded"))
    return [axiom("asin"), sin_increasing(x=asin(x)), sin_increasing(x=y, y=asin(x))]


@lemma(
    "The arctangents of a positive number and its reciprocal are complementary",
    given=[x > 0],
    claim=Eq(atan(x), pi / 2 - atan(1 / x)),
    example={"x": 1},
)
def atan_of_positive(p: Proof) -> Facts:
    small = atan(1 / x)
    sine, cosine = (wave(small, evaluate=False) for wave in (sin, cos))
    tangent = p.have(Eq(x * sine, cosine), "its tangent is $1/x$", by=axiom("atan")(x=1 / x))
    p.have(cosine > 0, r"it lies within $\pi/2$ of 0", by=axiom("atan"))
    positive = p.have(sine > 0, "so its sine is positive", by=tangent)
    p.have((small > 0) & (small < pi / 2), "and so is the angle", by=positive)
    return atan_value


@lemma(
    "The arctangents of a negative number and its reciprocal",
    given=[x < 0],
    claim=Eq(atan(x), -pi / 2 - atan(1 / x)),
    example={"x": -1},
)
def atan_of_negative(p: Proof) -> Facts:
    return [atan_of_positive(x=-x), atan_is_odd, atan_is_odd(x=1 / x)]


@lemma("The arctangent is odd", claim=Eq(atan(-x, evaluate=False), -atan(x)))
def atan_is_odd(p: Proof) -> Facts:
    return [axiom("atan"), atan_value]


@lemma(
    r"An arcsine as an arctangent, which is smooth at $\pm 1$ too",
    given=[Abs(x) <= 1],
    claim=Eq(asin(x), 2 * atan(x / (1 + sqrt(1 - x**2)))),
    example={"x": 0},
)
def asin_as_atan(p: Proof) -> Facts:
    half, slope = asin(x) / 2, x / (1 + sqrt(1 - x**2))
    doubled = [
        p.have(Eq(2 * sin(half) * cos(half), x), "the sine of a double angle", by=sin_of_asin),
        p.have(Eq(2 * cos(half) ** 2, 1 + sqrt(1 - x**2)), "and its cosine", by=cos_of_asin),
    ]
    p.have(Eq(sin(half), slope * cos(half)), "divide", by=doubled)
    p.have(Abs(half) < pi / 2, "the range of the arcsine", by=axiom("asin"))
    return atan_value


@lemma("The arctangent increases", given=[x < y], claim=atan(x) < atan(y), example={"x": 0, "y": 1})
def atan_increasing(p: Proof) -> Facts:
    sine, cosine = (wave(atan(y), evaluate=False) for wave in (sin, cos))
    gap, axioms = sin(atan(y) - atan(x), evaluate=False), [axiom("atan"), axiom("atan")(x=y)]
    p.have((_COS_ATAN > 0) & (cosine > 0), r"both angles lie within $\pi/2$ of 0", by=axioms)
    expanded = p.have(Eq(gap, sine * _COS_ATAN - cosine * _SIN_ATAN), "the sine of a difference")
    product = p.have(Eq(gap, (y - x) * cosine * _COS_ATAN), "substitute", by=[expanded, axioms])
    return [p.have(gap > 0, "each factor is positive", by=product), axioms]
