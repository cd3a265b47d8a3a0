"""A matrix is a function of two indices that count from 0. Its operations only write formulas."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from theory import (
    Abs,
    Eq,
    ForAll,
    KroneckerDelta,
    Le,
    Piecewise,
    Sum,
    define,
    function,
    integers,
    sqrt,
)

i, j, k = integers("i j k")  # bound by the operations, so no matrix may depend on them
_delta = define("I", i, j, value=KroneckerDelta(i, j), latex="I_{#1,#2}")


def inside(index: Any, size: Any) -> list[Any]:
    return [index >= 0, index < size]


@dataclass(frozen=True, eq=False)
class Diagonal:
    """A diagonal matrix, which scales the rows or the columns of what it multiplies."""

    entry: Callable[[Any], Any]
    tex: str

    def __call__(self, index: Any) -> Any:
        return self.entry(index)


@dataclass(frozen=True, eq=False)
class Matrix:
    """`factors` and `parts` only guide the search for a proof: the core sees `entry`."""

    entry: Callable[[Any, Any], Any]
    rows: Any
    columns: Any
    tex: str
    factors: tuple["Matrix", ...] = ()  # it is the product of these two
    parts: tuple["Matrix", ...] = ()  # it is a linear combination of these

    def __call__(self, row: Any, column: Any) -> Any:
        return self.entry(row, column)

    @cached_property
    def T(self) -> "Matrix":
        factors, parts = (tuple(x.T for x in xs) for xs in (self.factors[::-1], self.parts))
        tex = rf"{self._enclosed if self.parts or self.factors else f'{{{self.tex}}}'}^\top"
        other = Matrix(lambda r, c: self(c, r), self.columns, self.rows, tex, factors, parts)
        other.__dict__["T"] = self
        return other

    @cached_property
    def squared_norm(self) -> Any:
        """The square of the Frobenius norm."""
        return define("norm", value=_over(self, self(i, j) ** 2), latex=rf"\|{self.tex}\|_F^2")

    @cached_property
    def norm(self) -> Any:
        return define("norm", value=sqrt(self.squared_norm), latex=rf"\|{self.tex}\|_F")

    def named(self, tex: str) -> "Matrix":
        entry = define(tex, i, j, value=self(i, j), latex=f"{{{tex}}}_{{#1,#2}}")
        return replace(self, entry=entry, tex=tex)

    def __matmul__(self, other: Any) -> Any:
        return _product(self, other) if isinstance(other, Matrix | Diagonal) else NotImplemented

    def __rmatmul__(self, scale: Diagonal) -> "Matrix":
        return Matrix(
            lambda r, c: scale(r) * self(r, c),
            *(self.rows, self.columns, f"{scale.tex} {self._factor}"),
            factors=(*(scale @ x for x in self.factors[:1]), *self.factors[1:]),
            parts=tuple(scale @ x for x in self.parts),
        )

    def __add__(self, other: "Matrix") -> "Matrix":
        tex = f"{self.tex} + {other.tex}"
        return self._of(lambda r, c: self(r, c) + other(r, c), tex, other)

    def __sub__(self, other: "Matrix") -> "Matrix":
        tex = f"{self.tex} - {other._factor}"
        return self._of(lambda r, c: self(r, c) - other(r, c), tex, other)

    def times(self, scalar: Any, tex: str) -> "Matrix":
        return self._of(lambda r, c: scalar * self(r, c), f"{tex} {self._factor}")

    def _of(self, entry: Callable[[Any, Any], Any], tex: str, *others: "Matrix") -> "Matrix":
        return Matrix(entry, self.rows, self.columns, tex, parts=(self, *others))

    @property
    def _enclosed(self) -> str:
        return f"({self.tex})" if " " in self.tex else f"{{{self.tex}}}"

    @property
    def _factor(self) -> str:
        return self._enclosed if len(self.parts) > 1 else self.tex


@cache
def _product(left: Matrix, right: Matrix | Diagonal) -> Matrix:
    if isinstance(right, Diagonal):
        return replace((right @ left.T).T, tex=f"{left._factor} {right.tex}")
    if left.columns != right.rows:
        raise ValueError(f"{left.tex} and {right.tex} cannot be multiplied")
    tex = f"{left._factor} {right._enclosed if right.factors else right._factor}"
    value = Sum(left(i, k) * right(k, j), (k, 0, left.columns - 1))
    entry = define("product", i, j, value=value, latex=f"({tex})_{{#1,#2}}")
    return Matrix(entry, left.rows, right.columns, tex, factors=(left, right))


def matrix(name: str, rows: Any, columns: Any, tex: str = "") -> Matrix:
    """An arbitrary matrix."""
    tex = tex or name
    return Matrix(function(name, i, j, latex=f"{{{tex}}}_{{#1,#2}}"), rows, columns, tex)


def diagonal(name: str, entry_tex: str, tex: str) -> Diagonal:
    """An arbitrary diagonal matrix."""
    return Diagonal(function(name, k, latex=f"{entry_tex}_{{#1}}"), tex)


def identity(size: Any) -> Matrix:
    return Matrix(_delta, size, size, "I")


def is_identity(A: Matrix) -> bool:
    return A.entry is _delta


@cache
def first(count: Any) -> Diagonal:
    """The projector on the first coordinates."""
    value = Piecewise((1, k < count), (0, True))
    return Diagonal(define("chi", k, value=value, latex=r"\chi_{#1}"), r"\chi")


def modulus(values: Diagonal, kept: Diagonal) -> Diagonal:
    return Diagonal(lambda index: kept(index) * Abs(values(index)), f"{kept.tex} |{values.tex}|")


def _over(A: Matrix, summand: Any) -> Any:
    return Sum(summand, (j, 0, A.columns - 1), (i, 0, A.rows - 1))


def inner(A: Matrix, B: Matrix) -> Any:
    """The Frobenius inner product."""
    tex = rf"\langle {A.tex}, {B.tex} \rangle"
    return define("inner", value=_over(A, A(i, j) * B(i, j)), latex=tex)


def throughout(A: Matrix, claim: Any) -> Any:
    """A claim about i and j holds at every place in A."""
    return ForAll([i, j], [*inside(i, A.rows), *inside(j, A.columns)], claim)


def Same(A: Matrix, B: Matrix) -> Any:
    if (A.rows, A.columns) != (B.rows, B.columns):
        raise ValueError(f"{A.tex} and {B.tex} differ in shape")
    return throughout(A, Eq(A(i, j), B(i, j)))


def Orthonormal(A: Matrix) -> Any:
    """The columns are orthonormal."""
    return Same(A.T @ A, identity(A.columns))


def orthogonal(A: Matrix) -> list[Any]:
    return [Orthonormal(A), Orthonormal(A.T)]


def Descending(values: Diagonal, size: Any) -> Any:
    """The moduli never rise."""
    return ForAll([i, j], [i >= 0, i <= j, j < size], Le(Abs(values(j)), Abs(values(i))))
