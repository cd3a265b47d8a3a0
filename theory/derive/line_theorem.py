"""The theorem for a kernel on a line, in sections that `draft` runs and `source` writes out."""

from theory import All, Claim, Eq, Expr, Function, Proof, Result, define, reals
from theory.derive.direct import applied, finished
from theory.derive.exponential import no_other_modes, rescaled
from theory.derive.operator import Operator

x, k, rho = reals("x k rho")


def setting(
    name: str, form: Expr, transform: Expr, assumptions: list[Claim], values: dict[str, Expr]
) -> dict[str, object]:
    result = Result(
        name,
        "The modes of a kernel on a line",
        r"The words fill $[-1, 1]$, and $H$ becomes the operator that takes $u$ to "
        r"$\int_{-1}^1 K(|x - t|)\,u(t)\,dt$. A mode has mean zero, and the operator stretches it, "
        r"up to a constant that centring removes. On a wave the operator gives a multiple of the "
        r"wave and boundary terms, so there is a mode wherever those cancel.",
    )
    K = define("K", x, value=form, latex="K(#1)")
    GIVEN = assumptions
    operator = Operator(K, GIVEN, example=values)

    eigenvalue = result.formula(
        "eigenvalue",
        k,
        value=transform,
        latex=r"\lambda(#1)",
        meaning="The eigenvalue at wavenumber $k$",
        headline=True,
    )
    return locals()


def one_wave(
    result: Result,
    operator: Operator,
    eigenvalue: Function,
    shapes: list[type],
    equation: Expr,
    equation_name: str,
    equation_latex: str,
    equation_meaning: str,
    shape: Expr,
    shape_name: str,
    shape_latex: str,
    shape_meaning: str,
    theorem_name: str,
    title: str,
) -> None:
    F = result.formula(
        equation_name,
        k,
        value=equation,
        latex=equation_latex,
        meaning=equation_meaning,
        headline=True,
    )
    u = result.formula(
        shape_name,
        *(k, x),
        value=shape,
        latex=shape_latex,
        meaning=shape_meaning,
    )
    result.publish(
        operator.modes(
            theorem_name,
            title,
            conditions=[k > 0, Eq(F(k), 0)],
            mode=u(k, x),
            eigenvalue=eigenvalue(k),
            made_of=shapes,
        )
    )


def second_wave(result: Result, root: Expr, guards: list[Claim]) -> dict[str, object]:
    partner = result.formula(
        "partner",
        k,
        value=root,
        latex="R(#1)",
        meaning="The other wave with the eigenvalue of $k$ has $w'' = R(k)\\,w$",
    )
    WAVES = [k > 0, rho > 0, *guards]
    return locals()


def two_waves(
    result: Result,
    operator: Operator,
    eigenvalue: Function,
    partner: Function,
    WAVES: list[Claim],
    square: Expr,
    shapes: list[type],
    equation: Expr,
    equation_name: str,
    equation_latex: str,
    equation_meaning: str,
    shape: Expr,
    shape_name: str,
    shape_latex: str,
    shape_meaning: str,
    theorem_name: str,
    title: str,
) -> None:
    F = result.formula(
        equation_name,
        *(k, rho),
        value=equation,
        latex=equation_latex,
        meaning=equation_meaning,
    )
    u = result.formula(
        shape_name,
        *(k, rho, x),
        value=shape,
        latex=shape_latex,
        meaning=shape_meaning,
    )
    result.publish(
        operator.modes(
            theorem_name,
            title,
            conditions=[*WAVES, Eq(square, partner(k)), Eq(F(k, rho), 0)],
            mode=u(k, rho, x),
            eigenvalue=eigenvalue(k),
            made_of=shapes,
        )
    )


def no_others(result: Result, operator: Operator, K: Function, GIVEN: list[Claim]) -> None:
    formulas = {name: formula.expr.func for name, formula in result.formulas.items()}

    @result.theorem(
        "There are no other modes",
        given=GIVEN,
        claim=no_other_modes(K, **formulas),
        example=operator.example,
    )
    def completeness(p: Proof) -> None:
        law = rescaled(operator, formulas)
        line = p.have(completeness.claim, "it is Proposition 3's kernel, rescaled", applied(p, law))
        finished(p, completeness.claim, line)


def conclusion(
    result: Result, operator: Operator, GIVEN: list[Claim], title: str, unproved: list[str]
) -> None:
    result.conjectures = tuple(unproved)
    families = list(result.statements)

    @result.main(
        title,
        given=GIVEN,
        claim=All(*(family.claim for family in families)),
        example=operator.example,
        symbols={
            "K": "the kernel, as a function of the separation",
            "k": "a wavenumber",
            r"\mu": "the constant that centring removes",
        },
    )
    def main(p: Proof) -> None:
        lines = [p.have(family.claim, "one family", applied(p, family)) for family in families]
        finished(p, main.claim, lines)
