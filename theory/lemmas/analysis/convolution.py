"""A kernel as an operator on [-1, 1], and its centred modes as mixtures of one or two waves."""

from theory import (
    Abs,
    Claim,
    Continuous,
    Derivative,
    Eq,
    Exists,
    Expr,
    Facts,
    ForAll,
    Function,
    Integral,
    Is,
    Lambda,
    Ne,
    Proof,
    axiom,
    function,
    lemma,
    reals,
)
from theory.lemmas.analysis.derivatives import integral_by_primitive
from theory.lemmas.analysis.integrals import (
    area,
    integral_of_combination,
    integral_of_multiple,
    integral_of_zero,
)

x, y, t, mu, eigenvalue, scale, z, root = reals("x y t mu lambda kappa z Z")
Q1, N1, c1, r1, s1 = reals("Q_1 N_1 c_1 r_1 s_1")
Q2, N2, c2, r2, s2 = reals("Q_2 N_2 c_2 r_2 s_2")
K, F, G, e, f, u, v, w = (function(name, x) for name in "KFGefuvw")
U1, V1, U2, V2 = (function(name, x) for name in ("U_1", "V_1", "U_2", "V_2"))

INSIDE = [x >= -1, x <= 1]
NOTHING = {"x": 0, **dict.fromkeys([*"KFGefuvw", "U_1", "V_1", "U_2", "V_2"], lambda x: 0)}
NOTHING |= dict.fromkeys(map(str, (eigenvalue, scale, z, root, N1, c1, r1, s1, N2, c2, r2, s2)), 0)
NOTHING |= {"Q_1": 1, "Q_2": 1}


def acts(K: Function, u: Function) -> Integral:
    """The operator with the kernel K, applied to u and read at x."""
    return area(K(Abs(x - t)) * u(t), t)


def is_mode(K: Function, u: Function, eigenvalue: Expr) -> Claim:
    """u has mean zero, and K stretches it, up to a constant that centring removes."""
    stretched = ForAll(x, INSIDE, Is(acts(K, u), eigenvalue * u(x) + mu))
    return Is(area(u(x)), 0) & Exists(mu, [], stretched)


def _primitive(F: Function, integrand: Expr) -> list[Claim]:
    return [Continuous(integrand, t), ForAll(t, [], Is(Derivative(F(y), y, t), integrand))]


@lemma(
    "The operator, from a primitive on each side of $x$",
    given=[*INSIDE, *_primitive(F, K(x - t) * u(t)), *_primitive(G, K(t - x) * u(t))],
    claim=Is(acts(K, u), F(x) - F(-1) + G(1) - G(x)),
    example=NOTHING,
)
def both_sides(p: Proof) -> Facts:
    whole = Lambda(t, acts(K, u).function)
    for distance, primitive, low, high in ((x - t, F, -1, x), (t - x, G, x, 1)):
        side, rise = Lambda(t, K(distance) * u(t)), primitive(high) - primitive(low)
        p.have(
            Is(Integral(side(t), (t, low, high)), rise),
            "a primitive",
            by=integral_by_primitive,
        )
        p.have(
            Is(Integral(whole(t), (t, low, high)), rise),
            "resolve the modulus",
            by=axiom("same_integrand")(f=whole, g=side, a=low, b=high),
        )
    return axiom("adjacent_integrals")(f=whole, a=-1, b=1, c=x)


def _nothing(p: Proof) -> Facts:
    return integral_of_zero


def _action(U: Function, V: Function, wave: Expr, image: Expr) -> list[Claim]:
    """The operator takes U, a multiple of a wave, to V, another multiple and boundary terms."""
    return [
        ForAll(x, INSIDE, Is(acts(K, U), V(x))),
        ForAll(x, [], Eq(U(x), wave)),
        ForAll(x, [], Eq(V(x), image)),
    ]


def _integrand(u: Function) -> Function:
    return Lambda(t, acts(K, u).function)


_ACTION = _action(U1, V1, Q1 * v(x), N1 * v(x) + r1 * e(x) + c1)
_SAME = ForAll(x, [], Eq(u(x), v(x)))


@lemma(
    "A wave whose boundary term vanishes is a mode",
    given=[
        *(Is(area(v(x)), 0), *_ACTION, Ne(Q1, 0), Eq(N1, eigenvalue * Q1), _SAME),
        *(Eq(r1, z * root), Eq(root, 0)),
    ],
    claim=is_mode(K, u, eigenvalue),
    example=NOTHING,
    example_script=_nothing,
)
def one_wave(p: Proof) -> None:
    same, (action, before, after) = p.hypothesis(_SAME), map(p.hypothesis, _ACTION)
    p.have(Is(area(u(x)), 0), "the wave has mean zero", by=integral_of_multiple(f=v, h=u, c=1, v=0))
    known = [p.have(Eq(r1, 0), "at a root"), p.hypothesis(Eq(N1, eigenvalue * Q1)), same.at(x)]
    with p.show(ForAll(x, INSIDE, Is(acts(K, u), eigenvalue * u(x) + c1 / Q1)), "divide"):
        one, whole = _integrand(U1), _integrand(u)
        p.have(Is(acts(K, U1), V1(x)), "the action", by=action.at(x))
        p.have(
            ForAll(t, [t > -1, t < 1], Eq(whole(t), one(t) / Q1)),
            "one wave",
            by=[same.at(t), before.at(t)],
        )
        p.have(
            Is(acts(K, u), V1(x) / Q1),
            "linearity",
            integral_of_multiple(c=1 / Q1, v=V1(x), f=one, h=whole),
        )
        p.have(
            Eq(V1(x) / Q1, eigenvalue * u(x) + c1 / Q1),
            "no boundary term is left",
            by=[after.at(x), known],
        )
    (constant,) = (part for part in one_wave.claim.args if isinstance(part, Exists))
    p.have(constant, "this is the constant", witness=[c1 / Q1])


_FIRST = _action(U1, V1, Q1 * v(x), N1 * v(x) + r1 * e(x) + s1 * f(x) + c1)
_SECOND = _action(U2, V2, Q2 * w(x), N2 * w(x) + r2 * e(x) + s2 * f(x) + c2)
_SHARED = [Eq(N1, eigenvalue * Q1), Eq(N2, eigenvalue * Q2)]
_MIXTURE = ForAll(x, [], Eq(u(x), scale * (N1 * r2 * v(x) - N2 * r1 * w(x))))


@lemma(
    "Two waves of one eigenvalue make a mode, if their boundary terms are in proportion",
    given=[
        *(Is(area(v(x)), 0), Is(area(w(x)), 0), *_FIRST, *_SECOND, *_SHARED, _MIXTURE),
        *(Eq(r1 * s2 - r2 * s1, z * root), Eq(root, 0)),
    ],
    claim=is_mode(K, u, eigenvalue),
    example=NOTHING,
    example_script=_nothing,
)
def two_waves(p: Proof) -> None:
    shared, mixture = [*map(p.hypothesis, _SHARED)], p.hypothesis(_MIXTURE)
    _, before, after = zip(map(p.hypothesis, _FIRST), map(p.hypothesis, _SECOND), strict=True)
    A, B = scale * eigenvalue * r2, -scale * eigenvalue * r1
    p.have(
        Is(area(u(x)), 0),
        "both waves have mean zero",
        by=integral_of_combination(f=v, g=w, h=u, c=scale * N1 * r2, d=-scale * N2 * r1, v=0, w=0),
    )
    determinant = p.have(Eq(r1 * s2 - r2 * s1, 0), "at a root")
    image, constant = A * V1(x) + B * V2(x), A * c1 + B * c2
    with p.show(ForAll(x, INSIDE, Is(acts(K, u), eigenvalue * u(x) + constant)), "add the two"):
        one, other, whole = map(_integrand, (U1, U2, u))
        for action in (_FIRST[0], _SECOND[0]):
            p.have(action.args[2], "one wave", by=p.hypothesis(action).at(x))
        p.have(
            ForAll(t, [t > -1, t < 1], Eq(whole(t), A * one(t) + B * other(t))),
            "they share the eigenvalue",
            by=[mixture.at(t), [fact.at(t) for fact in before], shared],
        )
        values = {"c": A, "d": B, "v": V1(x), "w": V2(x)}
        p.have(
            Is(acts(K, u), image),
            "linearity",
            integral_of_combination(f=one, g=other, h=whole, **values),
        )
        p.have(
            Eq(image, eigenvalue * u(x) + constant),
            "the boundary terms cancel",
            by=[mixture.at(x), [fact.at(x) for fact in after], determinant],
        )
    (exists,) = (part for part in two_waves.claim.args if isinstance(part, Exists))
    p.have(exists, "this is the constant", witness=[constant])
