"""The lattice as its spacing 2/L vanishes. One step damps the kernel by the factor q."""

from theory import (
    Abs,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    Lambda,
    Ne,
    Proof,
    at,
    axiom,
    define,
    exp,
    function,
    integers,
    lemma,
    reals,
    sin,
)
from theory.lemmas.analysis.limits import s, same_limit_sequence, sinc_estimate, tends
from theory.lemmas.sums.damped import resonance, resonance_positive

L = integers("L")
k, v, x, theta, sigma = reals("k v x theta sigma")
kappa = function("kappa", L, latex=r"\kappa_{#1}")

q = define("q", value=exp(-2 / (sigma * L)), latex="q")
_decay = define("decay", value=L * (1 - q), latex="(L(1-q))")
tau = define("tau", value=_decay / (1 + q), latex=r"\tau")


def over_L(expr: Expr) -> Function:
    """The expression as a sequence in L."""
    return Lambda(L, expr)


@lemma(
    "A step damps the kernel",
    given=[sigma > 0, L >= 1],
    claim=(q > 0) & (q < 1) & (q**2 < 1) & (resonance(q, theta) > 0),
    example={"sigma": 1, "L": 1},
)
def damping(p: Proof) -> Facts:
    p.have((q > 0) & (q < 1), "the exponent is negative")
    p.have(q**2 < 1, "square")
    return resonance_positive


@lemma(
    r"$L(1 - q) \to 2/\sigma$",
    given=[sigma > 0],
    claim=tends(L * (1 - q), 2 / sigma, L),
    example={"sigma": 1},
)
def decay_rate(p: Proof) -> Facts:
    step = -2 / (sigma * L)
    bound = 2 / sigma * (1 - q)
    with p.show(ForAll(L, L >= 1, Abs(L * (1 - q) - 2 / sigma) <= bound), "exp is convex"):
        tangent = axiom("exp_above_tangent")
        p.have(L * (1 - q) < 2 / sigma, "the tangent at 0", by=tangent * L)
        p.have(L * (1 - q) > 2 * q / sigma, "and at the step", by=tangent(x=-step) * (L * q))
        p.have(q < 1, "the exponent is negative")
    p.have(tends(bound, 0, L), "the bound vanishes")
    return axiom("squeeze_sequence")


@lemma(
    r"$\tau \to 1/\sigma$", given=[sigma > 0], claim=tends(tau, 1 / sigma, L), example={"sigma": 1}
)
def tau_limit(p: Proof) -> None:
    p.have(tends(q, 1, L), "the step vanishes")
    p.have(tends(_decay, 2 / sigma, L), "the decay rate", by=decay_rate)


@lemma(
    r"$L \sin(\kappa/L)$ has the limit of $\kappa$",
    given=[tends(kappa(L), k, L)],
    claim=tends(L * sin(kappa(L) / L), k, L),
    example={"kappa": lambda L: 1, "k": 1},
)
def small_angle(p: Proof) -> Facts:
    angle, chord = kappa(L) / L, L * sin(kappa(L) / L)
    bound = Abs(kappa(L) - k) + kappa(L) ** 2 / L
    with p.show(ForAll(x, [], Abs(sin(x) - x) <= x**2), "a sine is close to its angle") as close:
        p.have(Ne(x, 0) >> (Abs(sin(x) - x) <= x**2), "multiply by $|x|$", by=sinc_estimate)
    with p.show(ForAll(L, L >= 1, Abs(chord - k) <= bound), "the triangle inequality"):
        p.have(Abs(chord - kappa(L)) <= kappa(L) ** 2 / L, "multiply by $L$", by=close.at(angle))
    p.have(tends(bound, 0, L), "the bound vanishes")
    return axiom("squeeze_sequence")(s=over_L(chord), t=over_L(bound), v=k, a=1)


_rate, _chord = function("r", L, latex="r_{#1}"), function("c", L, latex="c_{#1}")
_factor = function("w", L, latex="w_{#1}")
_below = _rate(L) ** 2 + 4 * _factor(L) * _chord(L) ** 2
_LORENTZIAN = 2 * sigma / (1 + sigma**2 * k**2)


@lemma(
    "The limit of a quotient",
    given=[
        sigma > 0,
        ForAll(L, L >= 1, (_below > 0) & Eq(s(L), 2 * _rate(L) * (1 + _factor(L)) / _below)),
        *(tends(_rate(L), 2 / sigma, L), tends(_factor(L), 1, L), tends(_chord(L), k, L)),
    ],
    claim=tends(s(L), _LORENTZIAN, L),
    example={"sigma": 2, "k": 0, "r": lambda L: 1, "w": lambda L: 1, "c": lambda L: 0}
    | {"s": lambda L: 4},
)
def quotient(p: Proof) -> Facts:
    above, below = 2 * _rate(L) * (1 + _factor(L)), 4 / sigma**2 + 4 * k**2
    p.have((below > 0) & (1 + sigma**2 * k**2 > 0), "the limit's denominator")
    p.have(tends(_below, below, L), "the limit of the denominator")
    p.have(tends(above / _below, _LORENTZIAN, L), "and of the whole")
    return same_limit_sequence(t=over_L(above / _below), a=1)


_scaled = 2 * (1 - q**2) / (L * resonance(q, 2 * kappa(L) / L))


@lemma(
    "The transform tends to a Lorentzian",
    given=[
        sigma > 0,
        tends(kappa(L), k, L),
        ForAll(L, L >= 1, Eq(s(L), _scaled)),
        Eq(v, _LORENTZIAN),
    ],
    claim=tends(s(L), v, L),
    example={
        "sigma": 1,
        "kappa": lambda L: 0,
        "k": 0,
        "v": 2,
        "s": over_L(at(_scaled.subs(kappa(L), 0), sigma, 1)),
    },
    example_script=lambda p: p.have(
        ForAll(L, L >= 1, at(resonance(q, 0), sigma, 1) > 0), "the denominator", by=damping
    ),
)
def lorentzian(p: Proof) -> None:
    rate = _decay
    chord = define("chord", value=L * sin(kappa(L) / L), latex=r"(L\sin(\kappa_L/L))")
    D = resonance(q, 2 * kappa(L) / L)
    below = rate**2 + 4 * q * chord**2
    p.have(ForAll(L, L >= 1, D > 0), "the denominator", by=damping)
    rewritten = (below > 0) & Eq(s(L), 2 * rate * (1 + q) / below)
    with p.show(ForAll(L, L >= 1, rewritten), "multiply above and below by $L^2$"):
        p.have(D > 0, "the denominator")
        p.calc(below).eq(L**2 * D, "halve the angle").gt(0, "by the signs")
        p.calc(s(L)).eq(_scaled, "the transform").eq(2 * rate * (1 + q) / below, "rescale")
    p.have(1 + sigma**2 * k**2 > 0, "the limit's denominator")
    p.have(tends(q, 1, L), "the step vanishes")
    p.have(tends(rate, 2 / sigma, L), "the decay rate", by=decay_rate)
    p.have(tends(chord, k, L), "a small angle", by=small_angle)
    p.have(tends(s(L), _LORENTZIAN, L), "the limit of a quotient", by=quotient)
