"""The Frobenius norm. A bound s is written ‖A‖² ≤ s², so that no root needs a domain."""

from typing import Any

from theory import Eq, Fact, Facts, ForAll, Ge, Le, Proof, Sum, function, integers, lemma, reals
from theory.lemmas.matrices import products
from theory.lemmas.matrices.notation import (
    Matrix,
    Same,
    diagonal,
    i,
    inner,
    inside,
    j,
    k,
    matrix,
    throughout,
)
from theory.lemmas.matrices.steps import apply, line
from theory.lemmas.sums.finite import last_term, split_sum

l, m, n, r = integers("l m n r")
a, b, c, s, t, u = reals("a b c s t u")
A, B, C = (matrix(name, m, n) for name in "ABC")
Y, W, Q = matrix("Y", n, r), matrix("W", m, r), matrix("Q", m, m)
mu, v = diagonal("mu", r"\mu", r"\mu"), function("v", k)
ONES: dict[str, Any] = dict.fromkeys("mnrabcst", 1) | dict.fromkeys("ABCYWQ", lambda i, j: 1)
ONES |= {"mu": lambda k: 1, "v": lambda k: 1, "l": 0}
SHAPE = [m >= 0, n >= 0]


def AtMost(X: Matrix, bound: Any) -> Any:
    return Le(X.squared_norm, bound**2)


def adjoint(P: Matrix, X: Matrix, Z: Matrix) -> Fact:
    return apply(products.adjoint, {products.A: P, products.B: X, products.Y: Z})


@lemma(
    "A sum of terms that are not negative is at least any one of them",
    given=[*inside(l, n), ForAll(k, inside(k, n), Ge(v(k), 0))],
    claim=Le(v(l), Sum(v(k), (k, 0, n - 1))),
    example=ONES,
)
def one_term(p: Proof) -> Facts:
    p.have(Ge(Sum(v(k), (k, 0, l - 1)), 0), "the terms before it")
    p.have(Ge(Sum(v(k), (k, l + 1, n - 1)), 0), "the terms after it")
    return [split_sum(s=v, m=0, k=l, n=n - 1), last_term(s=v, m=0, n=l)]


@lemma("A squared norm is not negative", given=SHAPE, claim=Ge(A.squared_norm, 0), example=ONES)
def not_negative(p: Proof) -> None:
    pass


@lemma("The norm is its own bound", given=SHAPE, claim=AtMost(A, A.norm), example=ONES)
def own_norm(p: Proof) -> Facts:
    return not_negative


@lemma("Taking roots", given=[*SHAPE, s >= 0, AtMost(A, s)], claim=Le(A.norm, s), example=ONES)
def rooted(p: Proof) -> Facts:
    return not_negative


@lemma("Squaring", given=[*SHAPE, Le(A.norm, s)], claim=AtMost(A, s), example=ONES)
def squared(p: Proof) -> Facts:
    return not_negative


@lemma(
    "Transposing keeps the norm",
    given=SHAPE,
    claim=Eq(A.T.squared_norm, A.squared_norm),
    example=ONES,
)
def transposed_norm(p: Proof) -> Facts:
    return products.exchange(A(i, j) ** 2, (i, m), (j, n))


@lemma(
    "Equal matrices have equal inner products",
    given=[*SHAPE, Same(A, B)],
    claim=Eq(inner(C, A), inner(C, B)),
    example=ONES,
)
def equal_inner(p: Proof) -> Facts:
    return p.hypothesis(Same(A, B)).at(i, j)


@lemma(
    "Equal matrices have equal norms",
    given=[*SHAPE, Same(A, B)],
    claim=Eq(A.squared_norm, B.squared_norm),
    example=ONES,
)
def equal_norm(p: Proof) -> Facts:
    return p.hypothesis(Same(A, B)).at(i, j)


@lemma(
    "Smaller entries make a smaller norm",
    given=[*SHAPE, throughout(A, Le(A(i, j) ** 2, c**2 * B(i, j) ** 2))],
    claim=Le(A.squared_norm, c**2 * B.squared_norm),
    example=ONES,
)
def dominated(p: Proof) -> None:
    entries = p.hypothesis(throughout(A, Le(A(i, j) ** 2, c**2 * B(i, j) ** 2))).at(i, j)
    scaled = Sum(c**2 * B(i, j) ** 2, (j, 0, n - 1), (i, 0, m - 1))
    p.calc(A.squared_norm).le(scaled, "entry by entry", entries).eq(c**2 * B.squared_norm, "factor")


@lemma(
    "Transposing keeps a bound",
    given=[*SHAPE, AtMost(A, s)],
    claim=AtMost(A.T, s),
    example=ONES,
)
def transposed_bound(p: Proof) -> Facts:
    return transposed_norm


@lemma(
    "Equal matrices share a bound",
    given=[*SHAPE, Same(A, B), AtMost(B, s)],
    claim=AtMost(A, s),
    example=ONES,
)
def equal_bound(p: Proof) -> Facts:
    return equal_norm


@lemma(
    "Bounds multiply",
    given=[a <= c**2 * b, b <= s**2],
    claim=a <= (c * s) ** 2,
    example=ONES,
)
def chained(p: Proof) -> None:
    pass


@lemma(
    "A bound may be raised",
    given=[a <= s**2, s >= 0, s <= t],
    claim=a <= t**2,
    example=ONES,
)
def raised(p: Proof) -> None:
    pass


@lemma(
    "A quadratic that is never negative has no positive discriminant",
    given=[a >= 0, ForAll(u, [], Ge(a * u**2 - 2 * c * u + b, 0))],
    claim=c**2 <= a * b,
    example=ONES,
)
def discriminant(p: Proof) -> Facts:
    quadratic = p.hypothesis(ForAll(u, [], Ge(a * u**2 - 2 * c * u + b, 0)))
    return [quadratic.at(c / a), quadratic.at((b + 1) / c)]


@lemma(
    "The Cauchy--Schwarz inequality",
    given=SHAPE,
    claim=Le(inner(A, B) ** 2, A.squared_norm * B.squared_norm),
    example=ONES,
)
def cauchy_schwarz(p: Proof) -> Facts:
    sizes = {"a": A.squared_norm, "b": B.squared_norm, "c": inner(A, B)}
    quadratic = ForAll(u, [], Ge(sizes["a"] * u**2 - 2 * sizes["c"] * u + sizes["b"], 0))
    with p.show(quadratic, r"this is $\|uA - B\|_F^2$"):
        square = apply(not_negative, {A: A.times(u, "u") - B})
        line(p, quadratic.args[2], "expand the square", square)
    return [not_negative, discriminant(**sizes)]


@lemma(
    "The triangle inequality, in numbers",
    given=[c**2 <= a * b, a >= 0, b >= 0, a <= s**2, b <= t**2, s >= 0, t >= 0],
    claim=a + 2 * c + b <= (s + t) ** 2,
    example=ONES,
)
def triangle_in_numbers(p: Proof) -> None:
    p.have(a * b <= s**2 * t**2, "multiply the bounds")
    p.have(c <= s * t, "take roots")


@lemma(
    "The triangle inequality",
    given=[*SHAPE, s >= 0, t >= 0, AtMost(A, s), AtMost(B, t)],
    claim=AtMost(A + B, s + t),
    example=ONES,
)
def triangle(p: Proof) -> None:
    facts = cauchy_schwarz.fact, not_negative.fact, not_negative(A=B)
    sizes = {"a": A.squared_norm, "b": B.squared_norm, "c": inner(A, B)}
    law = apply(triangle_in_numbers, {}, *(apply(fact, {}) for fact in facts), **sizes)
    line(p, AtMost(A + B, s + t), "expand the square, and use Cauchy--Schwarz", law)
