"""Textbook theorems of real analysis."""

from theory.notation import Continuous, Eq, Exists, function, reals
from theory.result import Citation

x, a, b, v = reals("x a b v")
f = function("f", x)

intermediate_value = Citation(
    "Intermediate value theorem",
    "Rudin, Principles of Mathematical Analysis, 3rd ed., Theorem 4.23",
    given=[a < b, Continuous(f(x), x, (a, b)), (f(a) - v) * (f(b) - v) < 0],
    claim=Exists(x, [a < x, x < b], Eq(f(x), v)),
)
