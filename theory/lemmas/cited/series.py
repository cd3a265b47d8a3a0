"""Textbook theorems on infinite series."""

from theory import Abs, Citation, Converges, ForAll, Sum, function, integers, oo, reals
from theory.lemmas.cited.analysis import RUDIN

j, m = integers("j m")
a, p = reals("a p")
s = function("s", j, latex="s_{#1}")

comparison_test = Citation(
    "A series converges if its terms are eventually below those of a convergent p-series",
    f"{RUDIN}, Theorems 3.25 and 3.28",
    given=[p > 1, ForAll(j, j >= a, Abs(s(j)) <= j**-p)],
    claim=Converges(Sum(s(j), (j, m, oo))),
)
