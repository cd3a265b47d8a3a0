"""From co-occurrence to word vectors: the matrix M*, and what gradient descent makes of it."""

from sympy import tanh

from theory.notation import Eq, reals
from theory.result import Result
from theory.tactics.proof import Proof

result = Result(
    "embedding",
    "From co-occurrence to word vectors",
    r"$M^*_{ij} = f(y)$, where $y = P_{ij}/(P_i P_j)$ and $\log y$ is the PMI.",
)

x, y, P_ij, P_i, P_j = reals("x y P_ij P_i P_j")

mstar = result.formula(
    "mstar",
    y,
    value=2 * (y - 1) / (y + 1),
    latex="f(#1)",
    meaning="An entry of $M^*$, from the ratio $y = P_{ij}/(P_i P_j)$",
)
mstar_of_pmi = result.formula(
    "mstar_of_pmi",
    x,
    value=2 * tanh(x / 2),
    latex=r"f(e^{#1})",
    meaning="The same entry, from the PMI $x$",
)


@result.theorem(
    "$M^*$ depends on the ratio alone",
    given=[P_ij >= 0, P_i > 0, P_j > 0],
    claim=Eq((P_ij - P_i * P_j) / ((P_ij + P_i * P_j) / 2), mstar(P_ij / (P_i * P_j))),
    example={"P_ij": 0, "P_i": 1, "P_j": 1},
)
def ratio(p: Proof) -> None:
    pass
