"""Proposition 3: on an open interval, the exponential kernel's components are shifted waves."""

from collections.abc import Callable

from sympy import Equivalent

from theory import (
    Abs,
    All,
    And,
    Claim,
    Converges,
    Derivative,
    Eq,
    Exists,
    Expr,
    Fact,
    Facts,
    ForAll,
    Function,
    Gt,
    Implies,
    Is,
    Lambda,
    Ne,
    Proof,
    Rational,
    Result,
    axiom,
    condition,
    cos,
    cosh,
    exp,
    integers,
    lemma,
    pi,
    reals,
    sin,
    sinh,
    sqrt,
    tan,
)
from theory.lemmas.analysis.derivatives import has_slope, integrate
from theory.lemmas.analysis.integrals import area
from theory.lemmas.analysis.trigonometry import angle_below_tan
from theory.paper.proposition_3.centring import AT_X, IS_MODE, has_mean, scaled_mode
from theory.paper.proposition_3.green import (
    SOURCE,
    K,
    V,
    W,
    closed_form,
    green_identity,
    integrable,
    robin,
    solution_exists,
    solves,
    u,
    within,
)
from theory.paper.proposition_3.robin_problem import classification
from theory.paper.proposition_3.tangent_roots import located, quadrant
from theory.paper.proposition_3.waves import (
    EVEN,
    FAST,
    ODD,
    SLOW,
    boundary_terms,
    centre,
    centred,
    find_root,
    gap,
    gentle,
    one_root,
    orthogonal_at_roots,
    rescale,
)

result = Result(
    "proposition-3",
    "Modes of the exponential kernel on an open interval",
    r"The words fill $[-1, 1]$, and $H$ becomes the operator "
    r"$(Ku)(x) = \int_{-1}^1 e^{-|x-t|/\sigma} u(t)\,dt$. A mode is a continuous $u$ of mean zero "
    r"with $Ku = \lambda u$ up to a constant, which centring removes. The modes are sines and "
    r"centred cosines in turn, with one wavenumber in each $(\mu\pi/2, (\mu + 1)\pi/2)$, "
    r"$\mu = 1, 2, \dots$, and there are no others. Only the values of $u$ on $[-1, 1]$ matter, "
    r"so it is no loss to take it continuous on the whole line.",
    claims=("C2",),
    paper_name="Proposition 3",
)

x, y, z, k, q, a, c, sigma, lam, delta = reals("x y z k q a c sigma lambda delta")
n = integers("n")

eigenvalue = result.formula(
    "eigenvalue",
    k,
    value=2 * sigma / (1 + sigma**2 * k**2),
    latex=r"\lambda(#1)",
    meaning="The eigenvalue at wavenumber $k$",
    headline=True,
)
odd_condition = result.formula(
    "odd_condition",
    k,
    value=sin(k) + sigma * k * cos(k),
    latex=r"F_{\mathrm{odd}}(#1)",
    meaning="Its positive zeros are the wavenumbers of the odd modes",
)
even_condition = result.formula(
    "even_condition",
    k,
    value=(1 + sigma * (1 + sigma) * k**2) * sin(k) - k * cos(k),
    latex=r"F_{\mathrm{even}}(#1)",
    meaning="Its positive zeros are the wavenumbers of the even modes",
)
odd_mode = result.formula(
    "odd_mode", *(k, x), value=sin(k * x), latex=r"u^{\mathrm{odd}}_{#1}(#2)", meaning="An odd mode"
)
even_mode = result.formula(
    "even_mode",
    *(k, x),
    value=cos(k * x) - sin(k) / k,
    latex=r"u^{\mathrm{even}}_{#1}(#2)",
    meaning="An even mode: a cosine less its mean",
)
offset = result.formula(
    "offset",
    k,
    value=(eigenvalue(k) - 2 * sigma) * sin(k) / k,
    latex="c(#1)",
    meaning="The constant that $K$ adds to an even mode, and centring removes",
)
odd_norm = result.formula(
    "odd_norm",
    k,
    value=1 + sigma / (1 + sigma**2 * k**2),
    latex=r"N_{\mathrm{odd}}(#1)",
    meaning="The squared norm of an odd mode",
)
even_norm = result.formula(
    "even_norm",
    k,
    value=1 + sin(2 * k) / (2 * k) - 2 * sin(k) ** 2 / k**2,
    latex=r"N_{\mathrm{even}}(#1)",
    meaning="The squared norm of an even mode",
)
odd_coordinate = result.formula(
    "odd_coordinate",
    *(k, x),
    value=sqrt(eigenvalue(k) / odd_norm(k)) * odd_mode(k, x),
    latex=r"w^{\mathrm{odd}}_{#1}(#2)",
    meaning="The PCA coordinate of the word at $x$, on an odd mode",
)
even_coordinate = result.formula(
    "even_coordinate",
    *(k, x),
    value=sqrt(eigenvalue(k) / even_norm(k)) * even_mode(k, x),
    latex=r"w^{\mathrm{even}}_{#1}(#2)",
    meaning="The PCA coordinate of the word at $x$, on an even mode",
)

EXAMPLE = {"sigma": 1, "k": 2, "q": 4, "x": 0, "n": 1, "u": lambda x: x}
# Widths at which a root has a closed form.
ODD_ROOT = {"sigma": 4 / (3 * pi), "k": 3 * pi / 4, "x": 0}
_c = (5 * pi / 4 - 1) / (5 * pi / 4) ** 2
EVEN_ROOT = {"sigma": (sqrt(1 + 4 * _c) - 1) / 2, "k": 5 * pi / 4, "x": 0}


def odd(x: Expr) -> Expr:
    return odd_mode(k, x)


def even(x: Expr) -> Expr:
    return even_mode(k, x)


@result.theorem(
    r"$K$ is a Green's function: $v = Ku$ solves $(v - \sigma^2 v'')/(2\sigma) = u$",
    given=[*SOURCE, x > -1, x < 1],
    claim=Eq((K(u, x) - sigma**2 * Derivative(Derivative(K(u, y), y), y, x)) / (2 * sigma), u(x)),
    example=EXAMPLE,
)
def greens_function(p: Proof) -> Facts:
    slope, margin = Lambda(z, Derivative(K(u, y), y, z)), 1 - Abs(x)
    p.have(And(*solves(V, W), *robin(V, W)), "split the integral at $x$", by=solution_exists)
    p.have(ForAll(z, [], Converges(K(u, z))), "the integrand is continuous", by=integrable)
    p.have(ForAll(z, within(z), Is(slope(z), W(z))), "$v' = W$", by=closed_form(x=z))
    near = ForAll(z, Abs(z - x) < delta, Converges(slope(z)))
    p.have(Exists(delta, delta > 0, near), "so $v'$ exists near $x$", witness=[margin])
    value = p.have(Is(K(u, x), V(x)), "$v = V$", by=closed_form)
    second = p.have(
        Is(Derivative(slope(y), y, x), (V(x) - 2 * sigma * u(x)) / sigma**2),
        "$v'' = W'$",
        by=axiom("derivative_is_local")(f=slope, g=W, a=x, delta=margin),
    )
    return [second, value]


@result.theorem(
    r"$v = Ku$ meets the Robin conditions $v'(\pm 1) = \mp v(\pm 1)/\sigma$",
    given=SOURCE,
    claim=And(*(Is(Derivative(K(u, y), y, end), -end * K(u, end) / sigma) for end in (1, -1))),
    example=EXAMPLE,
)
def robin_conditions(p: Proof) -> None:
    p.have(ForAll(z, [], Converges(K(u, z))), "the integrand is continuous", by=integrable)
    p.have(And(*solves(V, W), *robin(V, W)), "split the integral at $x$", by=solution_exists)
    for end in (1, -1):
        slope = Derivative(K(u, y), y, end)
        forms = p.have(Is(K(u, end), V(end)) & Is(slope, W(end)), "at an end", closed_form)
        p.have(Eq(slope, -end * K(u, end) / sigma), "compare", by=forms)


def _solves(p: Proof, source: Function, v: Function, w: Function) -> None:
    """Show the reader the solution from which Green's identity starts."""
    p.have(has_slope(v, w), "try this $v$")
    curvature = Lambda(y, (v(y) - 2 * sigma * source(y)) / sigma**2)
    p.have(has_slope(w, curvature), r"it solves $\sigma^2 v'' = v - 2\sigma u$")


@result.theorem(
    "The operator on a sine",
    given=[sigma > 0, *within(x)],
    claim=Is(
        K(odd, x), eigenvalue(k) * (odd(x) - exp(-1 / sigma) * sinh(x / sigma) * odd_condition(k))
    ),
    example=EXAMPLE,
)
def on_sines(p: Proof) -> Facts:
    p.have(1 + sigma**2 * k**2 > 0, "the denominator")
    v, w = Lambda(y, eigenvalue(k) * sin(k * y)), Lambda(y, eigenvalue(k) * k * cos(k * y))
    _solves(p, odd, v, w)
    return green_identity


@result.theorem(
    "The operator on a centred cosine",
    given=[sigma > 0, Ne(k, 0), *within(x)],
    claim=Is(
        K(even, x),
        eigenvalue(k) * (even(x) + exp(-1 / sigma) * cosh(x / sigma) * even_condition(k) / k)
        + offset(k),
    ),
    example=EXAMPLE,
)
def on_cosines(p: Proof) -> Facts:
    p.have(1 + sigma**2 * k**2 > 0, "the denominator")
    v = Lambda(y, eigenvalue(k) * cos(k * y) - 2 * sigma * sin(k) / k)
    w = Lambda(y, -eigenvalue(k) * k * sin(k * y))
    _solves(p, even, v, w)
    return green_identity


def is_mode(mode: Function) -> Claim:
    return Is(area(mode(x)), 0) & Eq(centred(mode, x), eigenvalue(k) * mode(x))


@result.theorem(
    "A root of the odd equation gives a mode",
    given=[sigma > 0, k > 0, Eq(odd_condition(k), 0), *within(x)],
    claim=is_mode(odd),
    example=ODD_ROOT,
)
def odd_modes(p: Proof) -> Facts:
    action = [on_sines(x=y), p.hypothesis(Eq(odd_condition(k), 0))]
    return centre(p, odd, lambda x: -cos(k * x) / k, eigenvalue(k), 0, by=action)


@result.theorem(
    "A root of the even equation gives a mode",
    given=[sigma > 0, k > 0, Eq(even_condition(k), 0), *within(x)],
    claim=is_mode(even),
    example=EVEN_ROOT,
)
def even_modes(p: Proof) -> Facts:
    action = [on_cosines(x=y), p.hypothesis(Eq(even_condition(k), 0))]
    primitive = Lambda(x, (sin(k * x) - x * sin(k)) / k)
    return centre(p, even, primitive, eigenvalue(k), offset(k), by=action)


def _multiple(mode: Function) -> Claim:
    return ForAll(x, within(x), Eq(u(x), a * mode(x)))


_ODD, _EVEN = Eq(odd_condition(k), 0) & _multiple(odd), Eq(even_condition(k), 0) & _multiple(even)


def _first_mode(p: Proof) -> Facts:
    wave = Lambda(x, sin(ODD_ROOT["k"] * x))
    p.have(Is(area(wave(x)), 0), "an odd mode", by=odd_modes(**ODD_ROOT))
    return on_sines


@result.theorem(
    "There are no other modes",
    given=[
        *SOURCE,
        Is(area(u(x)), 0),
        ForAll(x, within(x), Is(K(u, x), lam * u(x) + c)),
        *(z > -1, z < 1, Ne(u(z), 0)),
    ],
    claim=Exists(k, k > 0, Eq(lam, eigenvalue(k)) & Exists(a, [], _ODD | _EVEN)),
    example={
        **ODD_ROOT,
        "u": lambda x: sin(3 * pi * x / 4),
        "lambda": 4 / (3 * pi),
        "c": 0,
        "z": Rational(2, 3),
    },
    example_script=_first_mode,
)
def completeness(p: Proof) -> Facts:
    return classification


@result.theorem(
    "The two equations, with tangents",
    given=[sigma > 0],
    claim=And(
        *(
            Implies(Eq(F(k), 0), Eq(tan(k), side(k)))
            & Implies(Ne(cos(k), 0), Implies(Eq(tan(k), side(k)), Eq(F(k), 0)))
            for F, side in ((odd_condition, ODD["h"]), (even_condition, EVEN["h"]))
        )
    ),
    example=EXAMPLE,
)
def tangent_forms(p: Proof) -> None:
    p.have(1 + sigma * (1 + sigma) * k**2 > 0, "the denominator")
    for F in (odd_condition, even_condition):
        p.have(Eq(F(k), 0) >> Ne(cos(k), 0), "or else the sine would vanish too")


@result.theorem(
    r"The odd equation has one root in $(\mu\pi/2, (\mu + 1)\pi/2)$ for each $\mu = 2n - 1$",
    given=[sigma > 0, n >= 1],
    claim=one_root(odd_condition, 2 * n - 1),
    example=EXAMPLE,
)
def odd_roots(p: Proof) -> None:
    find_root(p, odd_condition, ODD, 2 * n - 1)


@result.theorem(
    r"The even equation has one root in $(\mu\pi/2, (\mu + 1)\pi/2)$ for each $\mu = 2n$",
    given=[sigma > 0, n >= 1],
    claim=one_root(even_condition, 2 * n),
    example=EXAMPLE,
)
def even_roots(p: Proof) -> None:
    find_root(p, even_condition, EVEN, 2 * n)


def _among(index: Expr) -> Claim:
    return (k > pi / 2) & Exists(n, n >= 1, And(*quadrant(index, k)))


@result.theorem(
    "The odd equation has no other positive root",
    given=[sigma > 0, k > 0, Eq(odd_condition(k), 0)],
    claim=_among(2 * n - 1),
    example=ODD_ROOT,
)
def no_other_odd_roots(p: Proof) -> None:
    p.obtain(n, n >= 1, And(*quadrant(2 * n - 1, k)), r"$\tan k < 0$", by=located(h=ODD["h"]))


@result.theorem(
    "The even equation has no other positive root",
    given=[sigma > 0, k > 0, Eq(even_condition(k), 0)],
    claim=_among(2 * n),
    example=EVEN_ROOT,
)
def no_other_even_roots(p: Proof) -> None:
    tangent = EVEN["h"](k)
    p.have((tangent > 0) & (tangent < k), "the right side is below $k$", by=gentle.at(k))
    p.have(Eq(gap(EVEN, k), 0), "divide")
    p.obtain(n, n >= 0, And(*quadrant(2 * n, k)), r"$\tan k > 0$", by=located)
    p.have((k < pi) >> (k * cos(k) < sin(k)), r"$k < \tan k$", by=angle_below_tan)
    p.have((k < pi / 2) >> (tangent * cos(k) < k * cos(k)), "in the first quadrant")
    p.have(n >= 1, "so this is not the first")


@result.theorem(
    "The norm of an odd mode, and its PCA coordinate, whose variance is the eigenvalue",
    given=[sigma > 0, k > 0, Eq(odd_condition(k), 0)],
    claim=Is(area(odd(x) ** 2), odd_norm(k)) & Is(area(odd_coordinate(k, x) ** 2), eigenvalue(k)),
    example=ODD_ROOT,
)
def odd_norms(p: Proof) -> Facts:
    square, root = odd(x) ** 2, p.hypothesis(Eq(odd_condition(k), 0))
    p.have((eigenvalue(k) > 0) & (odd_norm(k) > 0), "both are positive")
    primitive = integrate(area(square), x / 2 - sin(2 * k * x) / (4 * k))
    (
        p.calc(area(square))
        .eq(1 - sin(k) * cos(k) / k, "double the angle", by=primitive)
        .eq(odd_norm(k), "$k$ is a root", by=root)
    )
    ratio = eigenvalue(k) / odd_norm(k)
    return rescale(p, square, odd_norm(k), ratio, odd_coordinate(k, x) ** 2, "normalise")


@result.theorem(
    "The norm of an even mode, and its PCA coordinate, whose variance is the eigenvalue",
    given=[sigma > 0, k > 0, Eq(even_condition(k), 0)],
    claim=Is(area(even(x) ** 2), even_norm(k))
    & Is(area(even_coordinate(k, x) ** 2), eigenvalue(k)),
    example=EVEN_ROOT,
)
def even_norms(p: Proof) -> Facts:
    square, mean, root = even(x) ** 2, sin(k) / k, p.hypothesis(Eq(even_condition(k), 0))
    primitive = x / 2 + sin(2 * k * x) / (4 * k) - 2 * mean * sin(k * x) / k + mean**2 * x
    p.have(Is(area(square), even_norm(k)), "double the angle", integrate(area(square), primitive))
    p.have(Abs(sin(k)) < k, "a chord is shorter than its arc", by=p.have(Gt(pi, 3), "a bound"))
    p.have(mean**2 < 1, "so the mean is small")
    (
        p.calc(even_norm(k))
        .eq(1 - mean**2 + sigma * (1 + sigma) * sin(k) ** 2, "$k$ is a root", by=root)
        .gt(0, "by the line above")
    )
    ratio = eigenvalue(k) / even_norm(k)
    p.have(ratio > 0, "the amplitude is real")
    return rescale(p, square, even_norm(k), ratio, even_coordinate(k, x) ** 2, "normalise")


DISTINCT = [k > 0, q > 0, Ne(k, q)]


@result.theorem(
    "Different odd modes are orthogonal",
    given=DISTINCT,
    claim=orthogonal_at_roots(odd_condition, odd_mode),
    example=EXAMPLE,
)
def odd_orthogonality(p: Proof) -> None:
    boundary_terms(p, odd_condition, odd_mode, SLOW - FAST, lambda k, q: k * cos(k))


@result.theorem(
    "Different even modes are orthogonal",
    given=DISTINCT,
    claim=orthogonal_at_roots(even_condition, even_mode),
    example=EXAMPLE,
)
def even_orthogonality(p: Proof) -> None:
    means = (x * sin(k) * sin(q) - sin(k) * sin(q * x) - sin(q) * sin(k * x)) / (k * q)
    boundary_terms(p, even_condition, even_mode, SLOW + FAST + means, lambda k, q: k * sin(k) / q)


@result.theorem(
    "An odd and an even mode are orthogonal",
    given=DISTINCT,
    claim=Is(area(odd_mode(k, x) * even_mode(q, x)), 0),
    example=EXAMPLE,
)
def parities_are_orthogonal(p: Proof) -> Facts:
    waves = sum(cos(rate * x) / (2 * rate) for rate in (k - q, k + q))
    return integrate(area(odd(x) * even_mode(q, x)), sin(q) * cos(k * x) / (k * q) - waves)


@result.theorem(
    "The eigenvalue falls as the wavenumber grows",
    given=[sigma > 0, k >= 0, k < q],
    claim=(eigenvalue(q) > 0) & (eigenvalue(q) < eigenvalue(k)),
    example={"sigma": 1, "k": 2, "q": 4},
)
def ordering(p: Proof) -> None:
    p.have(sigma**2 * k**2 < sigma**2 * q**2, "the denominator grows")


TANGENTS = [Eq(tan(k), side["h"](k)) for side in (ODD, EVEN)]
is_odd, is_even = (
    condition(kind, k, value=[k > 0, Ne(cos(k), 0), equation], says=f"$#1$ is an {kind} wavenumber")
    for kind, equation in zip(("odd", "even"), TANGENTS, strict=True)
)
KINDS = (is_odd, odd_condition), (is_even, even_condition)
_SINE, _COSINE = (_multiple(Lambda(x, w.definition.body)) for w in (odd_mode, even_mode))
_EITHER = (is_odd(k) & _SINE) | (is_even(k) & _COSINE)
IS_WAVE = Exists(k, k > 0, Eq(lam, eigenvalue.definition.body) & Exists(a, [], _EITHER))
MODE = condition("mode", value=IS_MODE, says=r"$u$ is a mode with the eigenvalue $\lambda$")
NOT_ZERO = Exists(z, [z > -1, z < 1], Ne(u(z), 0))
CANDIDATE = [*SOURCE, Is(area(u(x)), 0), NOT_ZERO]
LINEAR = {"sigma": 1, "u": lambda x: x}


def _linear(p: Proof) -> None:
    p.have(Is(area(x), 0), "an odd function", by=integrate(area(x), x**2 / 2))
    p.have(Exists(z, [z > -1, z < 1], Ne(z, 0)), "not zero", witness=[Rational(1, 2)])


def _same_roots(kind: Callable[[Expr], Claim], F: Function) -> list[Claim]:
    return [ForAll(k, kind(k), Eq(F(k), 0)), ForAll(k, [k > 0, Eq(F(k), 0)], kind(k))]


@lemma(
    "The wavenumbers are the positive roots of the two conditions",
    given=[sigma > 0],
    claim=All(*(law for kind, F in KINDS for law in _same_roots(kind, F))),
    example=EXAMPLE,
)
def wavenumbers(p: Proof) -> None:
    for (kind, F), equation in zip(KINDS, TANGENTS, strict=True):
        forward, back = _same_roots(kind, F)
        below = equation.rhs.as_numer_denom()[1]
        with p.show(forward, "multiply by the cosine"):
            p.have(Gt(below, 0), "the denominator")
            p.have(Eq(F(k), 0), "clear it", p.hypothesis(equation) * (below * cos(k)))
        with p.show(back, "divide by it"):
            p.have(Gt(below, 0), "the denominator")
            p.have(Ne(cos(k), 0), "or else the sine would vanish too")
            p.have(equation, "divide")


def _roots(p: Proof, kind: Callable[[Expr], Claim], F: Function) -> list[Fact]:
    """That a wavenumber is a root, and the converse."""
    return [p.have(law, "clear the denominators", wavenumbers) for law in _same_roots(kind, F)]


@result.theorem(
    "So the modes are just the multiples of these waves",
    given=CANDIDATE,
    claim=Equivalent(MODE, IS_WAVE),
    example=LINEAR,
    example_script=_linear,
)
def modes(p: Proof) -> None:
    mean = area(K(u, y), y) / 2
    p.have(has_mean.claim, "the operator is defined", by=has_mean)
    p.have(
        ForAll(k, [], (1 + sigma * (1 + sigma) * k**2 > 0) & (1 + sigma**2 * k**2 > 0)),
        "the denominators",
    )
    (odd_root, odd_kind), (even_root, even_kind) = (_roots(p, *kind) for kind in KINDS)
    with p.show(IS_MODE >> IS_WAVE, "a mode is a wave"):
        p.have(
            ForAll(x, within(x), Is(K(u, x), lam * u(x) + mean)),
            "add the mean back",
        )
        p.obtain(z, [z > -1, z < 1], Ne(u(z), 0), "it is not zero")
        _, positive, body = completeness.claim.args
        p.obtain(k, positive, body, "there are no other modes", by=completeness)
        p.obtain(a, [], _ODD | _EVEN, "take its amplitude")
        p.have(_EITHER, "write the equation with a tangent", by=[odd_kind.at(k), even_kind.at(k)])
        p.have(Exists(a, [], _EITHER), "so it has a size", witness=[a])
        p.have(IS_WAVE, "and a wavenumber", witness=[k])
    with p.show(IS_WAVE >> IS_MODE, "a wave is a mode"):
        p.obtain(k, IS_WAVE.args[1], IS_WAVE.args[2], "take its wavenumber")
        p.obtain(a, [], _EITHER, "and its size")
        for case, is_root, F, mode, action, constant in (
            (is_odd(k) & _SINE, odd_root, odd_condition, odd, on_sines, 0),
            (is_even(k) & _COSINE, even_root, even_condition, even, on_cosines, offset(k)),
        ):
            with p.show(case >> AT_X, "for each kind"):
                root = p.have(Eq(F(k), 0), "$k$ is a root", by=is_root.at(k))
                p.have(
                    ForAll(y, within(y), Is(K(mode, y), lam * mode(y) + constant)),
                    "so the boundary term vanishes",
                    by=[action(x=y), root, p.hypothesis(Eq(lam, eigenvalue(k)))],
                )
                p.have(AT_X, "multiply by $a$", by=scaled_mode(v=mode, c=constant).at(x))


def _one_in(kind: Callable[[Expr], Claim], index: Expr) -> Claim:
    """The quadrant holds exactly one wavenumber of this kind."""
    alone = ForAll(q, [*quadrant(index, q), kind(q)], Eq(q, k))
    return ForAll(n, n >= 1, Exists(k, quadrant(index, k), kind(k) & alone))


def _all_in(kind: Callable[[Expr], Claim], index: Expr) -> Claim:
    return ForAll(k, kind(k), Exists(n, n >= 1, And(*quadrant(index, k))))


_ROOTS = (
    (is_odd, odd_condition, 2 * n - 1, odd_roots, no_other_odd_roots),
    (is_even, even_condition, 2 * n, even_roots, no_other_even_roots),
)
ALTERNATION = [form(kind, index) for kind, _, index, *_ in _ROOTS for form in (_one_in, _all_in)]


@result.theorem(
    "The odd and the even wavenumbers alternate, one to a quadrant",
    given=[sigma > 0],
    claim=All(*ALTERNATION),
    example=EXAMPLE,
)
def alternation(p: Proof) -> None:
    p.have(ForAll(k, [], 1 + sigma * (1 + sigma) * k**2 > 0), "the denominator")
    for kind, F, index, exists, no_other in _ROOTS:
        is_root, is_kind = _roots(p, kind, F)
        with p.show(_one_in(kind, index), "each quadrant has one", witness=[k]):
            _, inside, unique = one_root(F, index).args
            root = p.obtain(k, inside, unique, "the condition has one root there", by=exists)
            p.have(index * pi > 0, "which is positive")
            p.have(kind(k), "so it is a wavenumber", by=is_kind.at(k))
            other = ForAll(q, [*quadrant(index, q), kind(q)], Eq(q, k))
            p.have(other, "any other would be a root too", by=[is_root.at(q), root.at(q)])
        with p.show(_all_in(kind, index), "and there are no others", by=no_other):
            p.have(Eq(F(k), 0), "a wavenumber is a root", by=is_root.at(k))


@result.main(
    "The modes of the exponential kernel on an open interval",
    given=CANDIDATE,
    claim=All(Equivalent(MODE, IS_WAVE), *ALTERNATION),
    example=LINEAR,
    example_script=_linear,
    quoted={"The odd wavenumbers": TANGENTS[0], "The even wavenumbers": TANGENTS[1]},
    worded=r"Let the words fill an open interval, in the limit $L \to \infty$, with the kernel "
    r"$e^{-|\Delta|/\sigma}$ and Assumption 3.1. After centring, the principal components are in "
    r"turn $\sin kx$, where $\tan k = -\sigma k$, and $\cos kx - \sin k/k$, where "
    r"$\tan k = k/(1 + \sigma(1 + \sigma)k^2)$. Both have the eigenvalue "
    r"$2\sigma/(1 + \sigma^2k^2)$. The frequencies are not integers, so the curve does not close.",
    symbols={
        r"\sigma": "the width of the kernel, on an interval of length 2",
        "u": "a function of the position $x$. Only its values on $[-1, 1]$ matter",
        "K": "the Gram matrix in the continuum. Centring subtracts the mean of $Ku$",
        r"\lambda": "any number: the eigenvalue, if $u$ is a mode",
        "k": "the wavenumber",
        "a": "the size of the mode",
    },
    differences=[
        r"The theorem is about the operator of the continuum. The passage from $L$ words to it is "
        "the added result on the open lattice.",
        "That there are no other continuous modes is part of the theorem, and so is the quadrant "
        "in which each wavenumber lies.",
        "The root $k = 0$ solves both equations and gives no mode, so it is excluded.",
        "The modes are given up to a factor. Their norms, which are not 1, are among the steps.",
    ],
)
def main(p: Proof) -> None:
    p.have(has_mean.claim, "the operator is defined", by=has_mean)
    p.have(
        ForAll(k, [], (1 + sigma * (1 + sigma) * k**2 > 0) & (1 + sigma**2 * k**2 > 0)),
        "the denominators",
    )
    p.have(
        modes.claim, "solve the differential equation of which $K$ is the Green's function", modes
    )
    p.have(alternation.claim, "count the crossings of the tangent", by=alternation)
