"""Proposition 4: how well the top r components give back the coordinates on a torus."""

from typing import Any

from sympy import Rational, Sum, csc, floor, pi, sin, sqrt

from theory.beyond.lattice_count import volume
from theory.lemmas.sawtooth import half_step, tail_bound
from theory.notation import Eq, ForAll, define, integers
from theory.result import Result
from theory.tactics.proof import Proof

result = Result(
    "proposition-4",
    "Decoding the coordinates from the top components",
    r"$L = 2h + 1$ is odd.",
    claims=("C3",),
)

t, m, r, L, D = integers("t m r L D")
h = define("h", value=floor(L / 2), latex="h")
ODD = [Eq(L, 2 * h + 1), h >= 1]

exact_error = result.formula(
    "exact_error",
    m,
    value=6 / (L**2 - 1) * Sum(csc(pi * t / L) ** 2, (t, m + 1, h)),
    latex=r"E_{#1}",
    meaning=r"The squared error when the axis modes that are kept are those with $|t| \le m$",
)
sharper_bound = result.formula(
    "sharper_bound",
    m,
    value=6 / pi**2 * L**2 / (L**2 - 1) / (m + Rational(1, 2)),
    latex=r"\bar E_{#1}",
    meaning="A bound on the squared error that is sharper than the paper's",
    bound=True,
)
bracket = result.formula(
    "bracket",
    r,
    value=(r / volume(D)) ** (1 / D) - sqrt(D) / 2,
    latex=r"b_{#1}",
    meaning="The radius of a ball of volume $r$, less half the diagonal of a cell",
    bound=True,
)
paper_bound = result.formula(
    "paper_bound",
    r,
    value=6 / pi**2 * L**2 / (L**2 - 1) / bracket(r),
    latex=r"B_{#1}",
    meaning="The paper's bound on the squared error, which holds where the bracket is positive",
    bound=True,
)


@result.theorem(
    "The exact error is below the sharper bound",
    given=[*ODD, m >= 0, m <= h],
    claim=exact_error(m) <= sharper_bound(m),
    example={"L": 7, "m": 1},
)
def sharper(p: Proof) -> Any:
    p.have(L**2 - 1 > 0, "there are three sites or more")
    p.have(ForAll(t, [t >= 1, t <= h], sin(pi * t / L) > 0), "no term is infinite", half_step(h=h))
    return tail_bound(h=h) * (6 / (L**2 - 1))
