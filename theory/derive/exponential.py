"""A kernel of order one that decays is Proposition 3's, rescaled, and so has no other modes."""

from collections.abc import Mapping

import sympy as sp

from theory import (
    All,
    Claim,
    Continuous,
    Eq,
    Exists,
    Expr,
    Facts,
    ForAll,
    Function,
    Implies,
    Is,
    Lambda,
    Ne,
    Proof,
    exp,
    function,
    lemma,
    reals,
)
from theory.derive.operator import Operator
from theory.derive.terms import CONSTANT
from theory.lemmas.analysis.convolution import INSIDE, acts
from theory.lemmas.analysis.integrals import area, integral_of_combination
from theory.paper import proposition_3 as paper
from theory.paper.proposition_3 import green

x, t, z, k, a, c, mu, nu, kappa, A, sigma = reals("x t z k a c mu nu kappa A sigma")
odd_factor, even_factor = reals("b_1 b_2")
K, u = function("K", x), function("u", x)
eigenvalue, odd_condition, even_condition = (
    function(name, k, latex=f"{latex}(#1)")
    for name, latex in (
        ("eigenvalue", r"\lambda"),
        ("odd_condition", "F_1"),
        ("even_condition", "F_2"),
    )
)


def _candidate(K: Function) -> list[Claim]:
    stretched = ForAll(x, INSIDE, Is(acts(K, u), nu * u(x) + mu))
    return [Continuous(u(x), x), Is(area(u(x)), 0), stretched, z > -1, z < 1, Ne(u(z), 0)]


def _multiple(condition: Function, mode: Function, factor: Expr) -> Claim:
    return All(Eq(condition(k), 0), ForAll(x, INSIDE, Eq(u(x), factor * mode(k, x))))


def no_other_modes(
    K: Function,
    eigenvalue: Function,
    odd_condition: Function,
    even_condition: Function,
    odd_mode: Function = paper.odd_mode,
    even_mode: Function = paper.even_mode,
) -> Claim:
    """A continuous mode u that is not zero, with any eigenvalue, is one of the waves."""
    odd, even = (
        _multiple(odd_condition, odd_mode, kappa),
        _multiple(even_condition, even_mode, kappa),
    )
    wave = Exists([k, kappa], k > 0, All(Eq(nu, eigenvalue(k)), sp.Or(odd, even)))
    return Implies(All(*_candidate(K)), wave)


_FORMULAS = [
    ForAll(k, [], Eq(eigenvalue(k), A * paper.eigenvalue(k))),
    ForAll(k, [], Eq(odd_condition(k), odd_factor * paper.odd_condition(k))),
    ForAll(k, [], Eq(even_condition(k), even_factor * paper.even_condition(k))),
]
_KERNEL = ForAll(x, [], Eq(K(x), c + A * exp(-x / sigma)))


@lemma(
    "A multiple of the exponential kernel, plus a constant, has Proposition 3's modes",
    given=[sigma > 0, Ne(A, 0), _KERNEL, *_FORMULAS],
    claim=no_other_modes(K, eigenvalue, odd_condition, even_condition),
    example={"sigma": 1, "A": 1, "c": 0, "b_1": 0, "b_2": 0, "K": lambda x: exp(-x)}
    | {"eigenvalue": lambda k: 2 / (1 + k**2)}
    | dict.fromkeys(["odd_condition", "even_condition"], lambda k: 0),
)
def same_modes(p: Proof) -> None:
    with p.show(same_modes.claim, "take a mode"):
        action, plain = _candidate(K)[2], Is(green.K(u, x), nu / A * u(x) + mu / A)
        ours, theirs = (Lambda(t, whole.function) for whole in (acts(K, u), green.K(u, x)))
        with p.show(ForAll(x, INSIDE, plain), "it is a mode of the plain exponential"):
            p.have(action.args[2], "the action", by=p.hypothesis(action).at(x))
            p.have(
                ForAll(t, [t > -1, t < 1], Eq(theirs(t), ours(t) / A - c / A * u(t))),
                "compare the kernels",
                by=p.hypothesis(_KERNEL).at(abs(x - t)),
            )
            values = {"c": 1 / A, "d": -c / A, "v": nu * u(x) + mu, "w": 0}
            p.have(plain, "linearity", by=integral_of_combination(f=ours, g=u, h=theirs, **values))
        odd, even = (
            Eq(condition(k), 0) & ForAll(x, INSIDE, Eq(u(x), a * mode(k, x)))
            for condition, mode in (
                (paper.odd_condition, paper.odd_mode),
                (paper.even_condition, paper.even_mode),
            )
        )
        found = Eq(nu / A, paper.eigenvalue(k)) & Exists(a, [], odd | even)
        p.obtain(k, k > 0, found, "Proposition 3", by=paper.completeness(lambda_=nu / A, c=mu / A))
        p.obtain(a, [], odd | even, "a multiple of a wave")
        value, *conditions = (p.hypothesis(formula).at(k) for formula in _FORMULAS)
        scaled = p.hypothesis(Eq(nu / A, paper.eigenvalue(k))) * A
        p.have(Eq(nu, eigenvalue(k)), "the eigenvalue", by=[value, scaled])
        for one, other, same in zip(
            (paper.odd_condition, paper.even_condition),
            (odd_condition, even_condition),
            conditions,
            strict=True,
        ):
            p.have(Eq(one(k), 0) >> Eq(other(k), 0), "the same roots", by=same)
        p.have(same_modes.claim.args[1], "so it is one of ours", witness=[k, a])


def rescaled(operator: Operator, formulas: Mapping[str, Function]) -> Facts:
    """The lemma, for an operator's kernel and the formulas that were found for it."""
    assert operator.exponential is not None
    amplitude, width, factor = operator.exponential
    names = ("eigenvalue", "odd_condition", "even_condition")
    return same_modes(
        K=operator.K,
        A=amplitude,
        sigma=width,
        c=operator.terms.get(CONSTANT, 0),
        b_1=factor,
        b_2=factor**2,
        **{name: formulas[name] for name in names},
    )
