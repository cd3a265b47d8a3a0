"""Eigenvectors of a matrix that is known entry by entry."""

from typing import Any

from sympy import Mod, cos, pi

from theory.lemmas.centring import H, total, v, within
from theory.lemmas.characters import circulant_eigenvector, m, small_remainder
from theory.notation import Eq, ForAll, function, integers, reals
from theory.result import lemma
from theory.tactics.proof import Proof

i, j, n, L, N = integers("i j n L N")
alpha, c, eigenvalue = reals("alpha c lambda")
w = function("w", i, latex="w_{#1}")


def _wave(j: Any) -> Any:
    return cos(2 * pi * n * j / L + alpha)


@lemma(
    "Waves are eigenvectors of a matrix whose rows are shifts of a symmetric one",
    given=[
        *within(i, size=L),
        ForAll(j, within(j, size=L), Eq(H(i, j), m(Mod(i - j, L)))),
        ForAll(j, [], Eq(m(L - j), m(j))),
        Eq(total(m(j) * cos(2 * pi * n * j / L), j, size=L), eigenvalue),
    ],
    claim=Eq(total(H(i, j) * _wave(j), j, size=L), eigenvalue * _wave(i)),
    example={"L": 1, "i": 0, "n": 0, "H": lambda i, j: 1, "m": lambda j: 1, "lambda": 1},
)
def ring_eigenvector(p: Proof) -> None:
    p.have(
        ForAll(j, within(j, size=L), Eq(m(Mod(-j, L)), m(j))),
        "the row is even",
        by=small_remainder(n=-j),
    )
    cosines = total(m(j) * cos(2 * pi * n * j / L), j, size=L)
    (
        p.calc(total(H(i, j) * _wave(j), j, size=L))
        .eq(total(m(Mod(i - j, L)) * _wave(j), j, size=L), "entry by entry")
        .eq(cosines * _wave(i), "a circulant matrix", by=circulant_eigenvector)
        .eq(eigenvalue * _wave(i), "its transform", by=p.hypothesis(Eq(cosines, eigenvalue)))
    )


@lemma(
    "A multiple of an eigenvector is one",
    given=[ForAll(j, [], Eq(w(j), c * v(j))), Eq(total(H(i, j) * v(j), j), eigenvalue * v(i))],
    claim=Eq(total(H(i, j) * w(j), j), eigenvalue * w(i)),
    example={"N": 1, "i": 0, "H": lambda i, j: 1, "lambda": 1, "c": 1}
    | dict.fromkeys("vw", lambda j: 1),
)
def rescaled(p: Proof) -> None:
    (
        p.calc(total(H(i, j) * w(j), j))
        .eq(total(H(i, j) * (c * v(j)), j), "entry by entry")
        .eq(eigenvalue * c * v(i), "$v$ is an eigenvector")
        .eq(eigenvalue * w(i), "and back")
    )
