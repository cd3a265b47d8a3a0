"""The centred operator: $Ku$, less its mean. Its modes may be scaled."""

from theory import (
    And,
    Continuous,
    Converges,
    Eq,
    Facts,
    ForAll,
    Is,
    Lambda,
    Proof,
    axiom,
    define,
    lemma,
    reals,
)
from theory.lemmas.analysis.derivatives import differentiable_is_continuous, integrate
from theory.lemmas.analysis.integrals import (
    area,
    integral_of_combination,
    integral_of_multiple,
    integral_of_zero,
)
from theory.paper.proposition_3.green import (
    NOTHING,
    SOURCE,
    K,
    V,
    W,
    closed_form,
    integrable,
    robin,
    solution_exists,
    solves,
    u,
    v,
    within,
)

x, y, t, a, c, sigma, lam = reals("x y t a c sigma lambda")

image = define("K", x, value=K(u, x), latex="(Ku)(#1)")
AT_X = Eq(image(x) - area(image(y), y) / 2, lam * u(x))
IS_MODE = ForAll(x, within(x), AT_X)


@lemma(
    "$Ku$ has a mean",
    given=SOURCE,
    claim=ForAll(x, [], Converges(K(u, x))) & Converges(area(K(u, y), y)),
    example=NOTHING,
)
def has_mean(p: Proof) -> Facts:
    p.have(ForAll(x, [], Converges(K(u, x))), "the integrand is continuous", by=integrable)
    p.have(And(*solves(V, W), *robin(V, W)), "split the integral at $x$", by=solution_exists)
    p.have(Continuous(V(x), x), "the solution is continuous", by=differentiable_is_continuous)
    p.have(
        Converges(area(V(y), y)),
        "so it is integrable",
        axiom("continuous_is_integrable"),
    )
    p.have(ForAll(x, [x > -1, x < 1], Eq(K(u, x), V(x))), "and it is $Ku$", by=closed_form)
    return axiom("same_integrand")


@lemma(
    "A multiple of a mode is a mode",
    given=[
        sigma > 0,
        ForAll(x, within(x), Eq(u(x), a * v(x))),
        ForAll(x, within(x), Is(K(v, x), lam * v(x) + c)),
        Is(area(u(x)), 0),
    ],
    claim=IS_MODE,
    example={"sigma": 1, "a": 0, "lambda": 0, "c": 0} | dict.fromkeys("uv", lambda x: 0),
    example_script=lambda p: integral_of_zero,
)
def scaled_mode(p: Proof) -> None:
    with p.show(ForAll(x, within(x), Is(K(u, x), lam * u(x) + a * c)), "$K$ is linear") as action:
        old, new = (Lambda(t, K(f, x).function) for f in (v, u))
        stretched = p.have(
            Is(K(v, x), lam * v(x) + c), "the mode", p.hypothesis(scaled_mode.given[2]).at(x)
        )
        law = integral_of_multiple(f=old, c=a)
        p.have(Is(K(u, x), a * (lam * v(x) + c)), "take out the factor", by=[stretched, law])
        p.have(Eq(K(u, x), lam * u(x) + a * c), "put it back")
    p.have(Is(area(1), 2), "the length of the interval", by=integrate(area(1), x))
    law = integral_of_combination(g=lambda x: 1, v=0, c=lam, d=a * c)
    mean = p.have(Is(area(K(u, y), y), 2 * a * c), "$u$ has mean zero", by=[action, law])
    p.have(IS_MODE, "so centring removes the constant", by=[action.at(x), mean])
