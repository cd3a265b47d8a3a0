"""The lattice points in a ball, which complete Proposition 4 in every dimension."""

from typing import Any

from sympy import Mod, Sum, exp, floor, log, pi, sqrt

from theory.lemmas.sums import last_term, parts
from theory.notation import Eq, integers
from theory.result import Result
from theory.tactics.proof import Proof, axiom

result = Result(
    "lattice-count",
    "Lattice points in a ball",
    r"Let $V_D$ be the volume of the unit ball.",
    claims=("C3",),
)

j, D, rho = integers("j D rho")

volume = result.formula(
    "ball_volume",
    D,
    value=(1 + Mod(D, 2)) * exp(Sum(log(2 * pi / (2 * j + Mod(D, 2))), (j, 1, floor(D / 2)))),
    latex="V_{#1}",
    meaning="The volume of the unit ball",
)
count_bound = result.formula(
    "count_bound",
    *(D, rho),
    value=volume(D) * (rho + (sqrt(D) - 1) / 2) ** D,
    latex=r"\bar N_{#1}(#2)",
    meaning=r"A bound on the number of lattice points with $0 < |n| \le \rho$",
    bound=True,
)


@result.theorem(
    "$V_D$ obeys the recurrence of the unit ball's volume",
    given=[D >= 2],
    claim=Eq(volume(0), 1) & Eq(volume(1), 2) & Eq(volume(D), 2 * pi * volume(D - 2) / D),
    example={"D": 2},
)
def volumes(p: Proof) -> Any:
    half = floor(D / 2)
    logs = Sum(log(2 * pi / (2 * j + Mod(D, 2))), (j, 1, half))
    fewer = Sum(logs.function, (j, 1, half - 1))
    lower = p.have(Eq(floor((D - 2) / 2, evaluate=False), half - 1), "one pair of axes fewer")
    earlier = p.have(Eq(volume(D - 2), (1 + Mod(D, 2)) * exp(fewer)), "the same parity", by=lower)
    last = p.have(Eq(logs, fewer + log(2 * pi / D)), "the last term", by=last_term(**parts(logs)))
    factor = p.have(
        Eq(exp(log(2 * pi / D), evaluate=False), 2 * pi / D),
        "the last factor",
        by=axiom("exp_of_log")(x=2 * pi / D),
    )
    return [last, factor, earlier]
