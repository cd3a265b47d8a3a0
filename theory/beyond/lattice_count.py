"""The lattice points in a ball, which complete Proposition 4 in every dimension.

The derivation is general mathematics, and Proposition 4 rests on it, so it lies in the library.
"""

from theory import Result
from theory.lemmas.counting.volume_bound import (
    by_volume,
    count_bound,
    lattice_count,
    line,
    next_dimension,
    plane,
    positive,
    small,
    space,
    volume,
    volumes,
)
from theory.result import MainTheorem

result = Result(
    "lattice-count",
    "Lattice points in a ball",
    r"Let $n_0, \dots, n_r$ be distinct points of $\mathbb Z^D$ with $|n_a| \le \rho$, an integer. "
    r"Then $r \le V_D(\rho + (\sqrt D - 1)/2)^D$, where $V_D$ is the volume of the unit ball. "
    r"Covering the points by unit cubes gives $\sqrt D/2$, which is too much for Proposition 4. "
    r"A disc is cut into a square and four caps, each counted in rows against a polygon. "
    r"A ball is sliced into discs, with Jensen's inequality on each cell. Small cases are counted. "
    r"$N_d(S)$ counts the points of $\mathbb Z^d$ with $|n|^2 \le S \le \rho^2$.",
    claims=("C3",),
)

result.publish_formula(volume, "The volume of the unit ball")
result.publish_formula(
    count_bound,
    r"A bound on the number of lattice points with $0 < |n| \le \rho$",
    bound=True,
    headline=True,
)
result.publish(
    volumes, positive, line, plane, next_dimension, by_volume, space, small, lattice_count
)
result.main_theorem = MainTheorem(
    lattice_count,
    worded=None,
    symbols={
        "n_a": r"the points $n_0, \dots, n_r$ of $\mathbb Z^D$, in any order",
        r"\rho": "the radius of a ball about the origin that holds them",
        "V_D": "the volume of the unit ball",
    },
    differences=[
        r"Proposition 4 needs this count for $D \ge 2$. Covering the points by unit cubes adds "
        r"$\sqrt D/2$ to the radius, which is too much. This theorem adds $(\sqrt D - 1)/2$.",
    ],
)
