"""The exponential and the logarithm: how they grow, and how a factor e^(-z) passes through."""

from theory import Abs, Eq, Expr, Facts, Ne, Proof, at, axiom, exp, lemma, log, reals, sqrt

x, y, z = reals("x y z")
exp_of_log, real_power = axiom("exp_of_log"), axiom("real_power")


def _undone(u: Expr) -> Expr:
    return exp(log(u), evaluate=False)


@lemma(
    "Taking a factor $e^z$ out of a logarithm",
    given=[x > 0],
    claim=Eq(log(x), z + log(x * exp(-z))),
    example={"x": 1},
)
def log_scaled(p: Proof) -> Facts:
    p.have(Eq(_undone(x), x), "the exponential undoes the logarithm", by=exp_of_log)
    return p.have(Eq(log(_undone(x) * exp(-z)), log(x) - z), "the exponents add")


@lemma(
    "Taking a factor $e^{-z}$ into a power",
    given=[x > 0],
    claim=Eq(x**y * exp(-y * z), (x * exp(-z)) ** y),
    example={"x": 1},
)
def power_scaled(p: Proof) -> Facts:
    scaled = x * exp(-z)
    p.have(Eq(log(scaled), log(x) - z), "the logarithm of the base", by=log_scaled)
    return (
        p.calc(x**y * exp(-y * z))
        .eq(exp(y * log(x), evaluate=False) * exp(-y * z), "a real power", by=real_power)
        .eq(exp(y * (log(x) - z), evaluate=False), "the exponents add")
        .eq(exp(y * log(scaled), evaluate=False), "substitute")
        .eq(scaled**y, "a real power", by=real_power(x=scaled))
    )


@lemma(
    "The exponential decays faster than a reciprocal",
    given=[x < 0],
    claim=Abs(exp(x), evaluate=False) <= -1 / x,
    example={"x": -1},
)
def exp_below_reciprocal(p: Proof) -> Facts:
    return p.have(exp(-x) > -x, "the exponential lies above its tangent") * exp(x)


@lemma(
    "The logarithm grows more slowly than a square root",
    given=[x > 1],
    claim=Abs(log(x) / x, evaluate=False) <= 2 * sqrt(1 / x),
    example={"x": 2},
)
def log_below_root(p: Proof) -> Facts:
    root = at(exp(z), z, log(x) / 2)
    square = p.have(Eq(root**2, x), "a square root of $x$", by=exp_of_log)
    return [square, p.have((log(x) > 0) & (log(x) < 2 * root), "the exponential's tangent")]


@lemma(
    "The logarithm lies below its tangents",
    given=[x > 0, y > 0, Ne(x, y)],
    claim=y * (log(x) - log(y)) < x - y,
    example={"x": 1, "y": 2},
)
def log_below_tangent(p: Proof) -> Facts:
    gap, inverses = log(x) - log(y), [exp_of_log, exp_of_log(x=y)]
    ratio = at(exp(z), z, gap)
    p.have(Ne(log(x), log(y)), "the logarithm is one to one", by=inverses)
    p.have(Eq(y * ratio, x), "the exponents add", by=inverses)
    tangent = p.have(gap < ratio - 1, "the exponential lies above its tangent")
    return (
        p.calc(y * gap).lt(y * (ratio - 1), "multiply by $y$", by=tangent * y).eq(x - y, "expand")
    )


@lemma(
    "Taking a factor $e^{-z}$ into a modulus",
    claim=Eq(Abs(x) * exp(-z), Abs(x * exp(-z), evaluate=False)),
)
def modulus_scaled(p: Proof) -> None:
    """The exponential is positive."""


@lemma(
    "A bounded factor beside $e^{-z}$",
    given=[Abs(x) <= 1],
    claim=Abs(x * exp(-z), evaluate=False) <= exp(-z),
    example={"x": 0},
)
def bounded_scaled(p: Proof) -> None:
    """The exponential is positive."""


@lemma(
    "The logarithm of a reciprocal", given=[x > 0], claim=Eq(log(1 / x), -log(x)), example={"x": 1}
)
def log_of_reciprocal(p: Proof) -> Facts:
    p.have(Eq(_undone(x), x), "the exponential undoes the logarithm", by=exp_of_log)
    return p.have(Eq(log(at(1 / z, z, _undone(x))), -log(x)), "the exponent changes sign")
