"""Textbook theorems on limits."""

from theory import Citation, ForAll, Is, Limit, Ne, function, integers, oo, reals

j = integers("j")
x, a, c, v = reals("x a c v")
f, s = function("f", x), function("s", j, latex="s_{#1}")

sequential_limit = Citation(
    "The limit of a function along a sequence",
    "Rudin, Principles of Mathematical Analysis, 3rd ed., Theorem 4.2",
    given=[Is(Limit(f(x), x, c), v), Is(Limit(s(j), j, oo), c), ForAll(j, j >= a, Ne(s(j), c))],
    claim=Is(Limit(f(s(j)), j, oo), v),
)
