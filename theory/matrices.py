"""A matrix is a function of two indices that count from 0. Its operations only write formulas."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

from sympy import Abs, Add, Dummy, KroneckerDelta, Lambda, Mul, Piecewise, Pow, Sum, sqrt, sympify
from sympy.core.function import AppliedUndef

from theory.core.calculus import defined
from theory.core.language import quote
from theory.core.terms import FunctionVariable, Refused
from theory.latex import latex
from theory.latex.lettering import Letter
from theory.latex.spelling import ACCENTS, GREEK, outline
from theory.notation import (
    Claim,
    Eq,
    Expr,
    ForAll,
    Function,
    Le,
    define,
    function,
    integers,
    nodes,
    within,
)

MAX_POWER = 8
i, j, k = integers("i j k")
_BOUND, _ANY = {quote(i), quote(j), quote(k)}, Dummy(integer=True)
_GROUP = re.compile(r"\([^()]*\)|\{[^{}]*\}")
_ONE_LETTER = re.compile(  # of an outline: accents, the letter, and scripts that are no operation
    rf"(?: (?:\||sin|\\(?:{'|'.join(ACCENTS)})))* ([^\W\d]|\\(?:var)?(?:{'|'.join(GREEK)}))"
    r"(?: [|']| _ \{(?:[^{}]|\{[^{}]*\})*\}| \^ \{ (?:\([^{}]*\)|[-+* ]+|[\\a-z][a-zA-Z]+) \})* "
)
_EXPONENT = re.compile(
    r"\^ *(?:(\d+|[a-zA-Z])|\{([-+/ ]*\w[-+/, \w]*|\[[^{}]*\]|(?:\\[a-zA-Z]+ ?){2,})\})"
)
_delta = define("I", i, j, value=KroneckerDelta(i, j), latex="I_{#1,#2}")


def _require_unbound(*formulas: Expr) -> None:
    if any(not _BOUND.isdisjoint(quote(formula).free) for formula in formulas):
        raise Refused("products and norms bind i, j and k: use another letter in a matrix")


def _whole(operation: type[Add | Mul], *parts: Expr) -> Expr:
    """The sum or product. A matrix's name shows each part, so none may cancel with its domain."""
    value = operation(*parts)
    needed = {condition for part in parts for condition in defined(quote(part))}
    if (needed and not needed.issubset(defined(quote(value)))) or (
        operation is Add and _sequences(*parts) != _sequences(value)  # or DE − ED would be just 0
    ):
        return operation(*parts, evaluate=False)
    return value


def _sequences(*formulas: Expr) -> set[FunctionVariable]:
    free = (x for formula in formulas for x in quote(formula).free)
    return {f for f in free if isinstance(f, FunctionVariable) and len(f.takes) == 1}


def _factor(tex: str) -> str:
    """In brackets, if it is a sum or has a sign."""
    outside = tex
    while (shorter := _GROUP.sub("", outside)) != outside:
        outside = shorter
    return f"({tex})" if "+" in outside or "-" in outside else tex


def _name(tex: str) -> str:
    """A longer name would read as a product or a sum, and these as a transpose or the identity."""
    written = re.sub(r"^(\\?[a-zA-Z]+)(\d+)", r"\1_{\2}", tex)  # A2 is no multiple
    written = _EXPONENT.sub(r"^{(\1\2)}", written)  # nor a power
    written = re.sub(r"^I(?=_)", r"\\check{I}", written)  # and I₂ is the identity
    seen = re.sub(r" \\(?:math[a-z]+|boldsymbol|underline)", "", outline(written))
    if not _ONE_LETTER.fullmatch(seen) or re.search(r"^ I (_.*)?$|\\top|\^ \{ (\( )?(- 1|T)", seen):
        raise ValueError(f"{tex} would not read as one matrix: write it as one letter, but not I")
    return written


class _Written(NamedTuple):
    """How a matrix is printed. Only this module makes one, so that it agrees with the entries."""

    tex: str
    letters: frozenset[Letter]

    def define(self, name: str, *indices: Expr, value: Expr, latex: str) -> Any:
        """A name that shows the matrix. The printer drops it if one of the letters is ambiguous."""
        named = define(name, *indices, value=value, latex=latex)
        (named if indices else named.func).printed_letters = self.letters
        return named


def _letter(tex: str, entry: Expr, size: tuple[Expr, Expr] | None) -> _Written:
    unshown = tuple(place for place, x in enumerate(entry.args) if x not in (i, j, k))
    return _Written(tex, frozenset({Letter(tex, entry, size, unshown)}))


def _joined(tex: str, *parts: "_Algebra") -> _Written:
    return _Written(tex, frozenset().union(*(part._written.letters for part in parts)))


def _is_entry_of(tex: str, value: Expr | None, *indices: Expr) -> bool:
    """Whether it is printed as one already, like W_{i,j}(t), and so needs no second name."""
    if not isinstance(value, AppliedUndef):
        return False
    if sum(x.has(*indices) for x in value.args) > len(indices):
        return False
    at, seen = ",".join(map(str, indices)), re.sub(r"\([^()]*\) $", "", outline(latex(value)))
    return seen in (outline(f"{tex}_{{{at}}}"), outline(f"({tex})_{{{at}}}"))


class _Algebra:
    """Sums, multiples and powers, which are written alike for both kinds of matrix."""

    entry: Function
    _written: _Written
    __call__: Any
    __add__: Any
    __matmul__: Any

    def __post_init__(self) -> None:
        if not isinstance(self._written, _Written):
            raise ValueError("make a matrix with `matrix` or `diagonal`, which take a `value`")

    @property
    def tex(self) -> str:
        return self._written.tex

    def _of(self, entry: Function, written: _Written) -> Self:
        raise NotImplementedError

    def _times(self, other: Self, tex: str) -> Self:
        raise NotImplementedError

    def _plus(self, other: Self) -> Self:
        written = _joined(f"{self.tex} + {other.tex}", self, other)
        return self._of(lambda *at: _whole(Add, self(*at), other(*at)), written)

    def __sub__(self, other: "Matrix | Diagonal") -> Any:
        if not isinstance(other, Diagonal):
            _require_matrix(other)
        return _printed_as(self + -other, f"{self.tex} - {_factor(other.tex)}")

    def __neg__(self) -> Self:
        written = _joined(f"- {_factor(self.tex)}", self)
        return self._of(lambda *at: _whole(Mul, -1, self(*at)), written)

    def __mul__(self, scalar: Expr) -> Self:
        if isinstance(scalar, _Algebra):
            raise ValueError("write @ for the product of two matrices")
        scalar = sympify(scalar, strict=True)
        if scalar.has(Piecewise):  # or Sum would multiply each case out, and cancel in it
            scalar = define("s", value=scalar)
        _require_unbound(scalar)
        bare = scalar.is_Symbol or (scalar.is_Integer and not re.match(r"\d", self.tex))
        tex = f"{_factor(latex(scalar)) if bare else f'({latex(scalar)})'} {_factor(self.tex)}"
        inside = (getattr(node, "printed_letters", ()) for node in nodes([scalar]))
        written = _Written(tex, self._written.letters.union(*inside))
        return self._of(lambda *at: _whole(Mul, scalar, self(*at)), written)

    __rmul__ = __mul__

    def __truediv__(self, scalar: Expr) -> Self:
        return self * (1 / sympify(scalar, strict=True))

    def __pow__(self, count: int) -> Self:
        if type(count) is not int or not 1 <= count <= MAX_POWER:
            raise ValueError(f"a power of a matrix must be a whole number from 1 to {MAX_POWER}")
        base = f"({self.tex})" if re.search("[ ^]", self.tex) else f"{{{self.tex}}}"
        return self if count == 1 else (self ** (count - 1))._times(self, f"{base}^{{{count}}}")


def _printed_as(A: Any, tex: str) -> Any:
    return replace(A, _written=_joined(tex, A))


@dataclass(frozen=True, eq=False)
class Diagonal(_Algebra):
    """A diagonal matrix. It takes its size from the matrix that it multiplies or is added to."""

    entry: Function
    _written: _Written

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_unbound(self(_ANY))

    def __call__(self, index: Expr, column: Expr | None = None) -> Expr:
        """With one index, the entry on the diagonal."""
        return self.entry(index) * (1 if column is None else KroneckerDelta(index, column))

    @property
    def T(self) -> "Diagonal":
        return self

    def __matmul__(self, other: Any) -> Any:
        if not isinstance(other, Diagonal):
            return NotImplemented
        return self._times(other, f"{_factor(self.tex)} {_factor(other.tex)}")

    def __add__(self, other: "Matrix | Diagonal") -> Any:
        if isinstance(other, Diagonal):
            return self._plus(other)
        return _shaped_like(other, self) + other

    def _of(self, entry: Function, written: _Written) -> "Diagonal":
        return Diagonal(entry, written)

    def _times(self, other: "Diagonal", tex: str) -> "Diagonal":
        return Diagonal(lambda at: _whole(Mul, self(at), other(at)), _joined(tex, self, other))


@dataclass(frozen=True, eq=False)
class Matrix(_Algebra):
    """The core sees only `entry`."""

    entry: Function
    rows: Expr
    columns: Expr
    _written: _Written
    is_product: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.is_product:  # whose factors have been checked
            _require_unbound(self(_ANY, _ANY), self.rows, self.columns)

    def __call__(self, row: Expr, column: Expr) -> Expr:
        return self.entry(row, column)

    @cached_property
    def T(self) -> "Matrix":
        written = _joined(rf"{self._enclosed}^\top", self)
        other = Matrix(lambda r, c: self(c, r), self.columns, self.rows, written, self.is_product)
        other.__dict__["T"] = self
        return other

    @cached_property
    def squared_norm(self) -> Expr:
        """The square of the Frobenius norm."""
        return self._written.define("norm", value=self._squares, latex=rf"\|{self.tex}\|_F^2")

    @cached_property
    def norm(self) -> Expr:
        return self._written.define("norm", value=sqrt(self._squares), latex=rf"\|{self.tex}\|_F")

    @cached_property
    def _squares(self) -> Expr:
        return _over(self, Pow(self(i, j), 2, evaluate=False))  # the prover knows it by this form

    def named(self, tex: str) -> "Matrix":
        value = self(i, j)
        if self.is_product and value.func is self.entry:  # a product needs no second name
            value = value.definition.body
        named = matrix(_name(tex), self.rows, self.columns, tex, value)
        return replace(named, is_product=self.is_product)

    def __matmul__(self, other: "Matrix | Diagonal") -> "Matrix":
        if not isinstance(other, Matrix | Diagonal):
            return NotImplemented
        return _product(self, other)

    def __rmatmul__(self, scale: Diagonal) -> "Matrix":
        if not isinstance(scale, Diagonal):
            return NotImplemented
        size, tex = (self.rows, self.rows), f"{_factor(scale.tex)} {_factor(self.tex)}"
        sized = (x._replace(size=size) if x.size is None else x for x in scale._written.letters)
        written = _Written(tex, self._written.letters.union(sized))
        return replace(self, entry=lambda r, c: _whole(Mul, scale(r), self(r, c)), _written=written)

    def __add__(self, other: "Matrix | Diagonal") -> "Matrix":
        return self._plus(_shaped_like(self, other))

    def _of(self, entry: Function, written: _Written) -> "Matrix":
        return Matrix(entry, self.rows, self.columns, written)

    def _times(self, other: "Matrix", tex: str) -> "Matrix":
        return _product(self, other, tex)

    @property
    def _enclosed(self) -> str:
        return f"({self.tex})" if " " in self.tex else f"{{{self.tex}}}"


def _require_matrix(A: object) -> None:
    if isinstance(A, Diagonal):
        raise ValueError(f"{A.tex} has no size of its own: multiply it by identity(size)")
    if not isinstance(A, Matrix):
        raise ValueError(f"{getattr(A, 'tex', A)} is not a matrix: make one with `matrix`")


def _shaped_like(A: Matrix, B: Any) -> Matrix:
    """B as a matrix, if it has the shape of A."""
    _require_matrix(A)
    if isinstance(B, Diagonal):
        B = _printed_as(B @ identity(A.rows), B.tex)
    _require_matrix(B)
    if (A.rows, A.columns) != (B.rows, B.columns):
        raise ValueError(f"{A.tex} and {B.tex} differ in shape")
    return B


@cache
def _product(left: Matrix, right: Matrix | Diagonal, tex: str = "") -> Matrix:
    if isinstance(right, Diagonal):
        return _printed_as((right @ left.T).T, f"{_factor(left.tex)} {_factor(right.tex)}")
    if left.columns != right.rows:
        raise ValueError(f"{left.tex} and {right.tex} cannot be multiplied")
    last = right._enclosed if right.is_product else _factor(right.tex)
    written = _joined(tex or f"{_factor(left.tex)} {last}", left, right)
    value = Sum(_whole(Mul, left(i, k), right(k, j)), (k, 0, left.columns - 1))
    entry = written.define("product", i, j, value=value, latex=f"({written.tex})_{{#1,#2}}")
    entry.printed_size = left.rows, right.columns
    return Matrix(entry, left.rows, right.columns, written, is_product=True)


def matrix(
    name: str, rows: Expr, columns: Expr, tex: str = "", value: Expr | None = None
) -> Matrix:
    """An arbitrary matrix, unless its entry is given as a `value`, a formula in i and j."""
    tex = _name(tex or name)
    template, size = f"{{{tex}}}_{{#1,#2}}", (rows, columns)
    if _is_entry_of(tex, value, i, j):
        return Matrix(Lambda((i, j), value), *size, _letter(tex, value, size))
    if value is None:
        entry = function(name, i, j, latex=template, shape=size)
    else:
        entry = define(name, i, j, value=value, latex=template)
    written = _letter(tex, entry(i, j), size)
    entry.printed_letters = written.letters
    return Matrix(entry, *size, written)


def diagonal(name: str, entry_tex: str = "", tex: str = "", value: Expr | None = None) -> Diagonal:
    """An arbitrary diagonal matrix, unless its entry is given as a `value`, a formula in k."""
    entry_tex, tex = _name(entry_tex or tex or name), _name(tex or entry_tex or name)
    if entry_tex.lower() != tex.lower():  # as Λ has λ
        raise ValueError(f"the entries of {tex} must have its letter, and not {entry_tex}")
    template = f"{{{entry_tex}}}_{{#1}}" if "_" in entry_tex else f"{entry_tex}_{{#1}}"
    if _is_entry_of(entry_tex, value, k):
        entry = Lambda(k, value)
    elif value is None:
        entry = function(name, k, latex=template)
    else:
        entry = define(name, k, value=value, latex=template)
    return Diagonal(entry, _letter(tex, entry(k), None))


def identity(size: Expr) -> Matrix:
    tex = f"I_{{{latex(size)}}}"  # nothing else need fix its size, as in a trace
    letters = frozenset(Letter(each, _delta(i, j), ()) for each in ("I", tex))
    return Matrix(_delta, size, size, _Written(tex, letters))


def zero(rows: Expr, columns: Expr) -> Matrix:
    return Matrix(lambda r, c: 0, rows, columns, _joined("0"))


@cache
def first(count: Expr) -> Diagonal:
    """The projector on the first coordinates."""
    _require_unbound(count)
    return diagonal("chi", r"\chi", value=Piecewise((1, k < count), (0, True)))


def modulus(values: Diagonal, kept: Diagonal | None = None) -> Diagonal:
    if kept is None:
        return Diagonal(lambda index: Abs(values(index)), _joined(f"|{values.tex}|", values))
    return kept @ modulus(values)


def _over(A: Matrix, summand: Expr) -> Expr:
    return Sum(summand, (j, 0, A.columns - 1), (i, 0, A.rows - 1))


def inner(A: Matrix, B: Matrix) -> Expr:
    """The Frobenius inner product."""
    B = _shaped_like(A, B)
    tex = rf"\langle {A.tex}, {B.tex} \rangle"
    value = _over(A, _whole(Mul, A(i, j), B(i, j)))
    return _joined(tex, A, B).define("inner", value=value, latex=tex)


def trace(A: Matrix) -> Expr:
    _require_matrix(A)
    if A.rows != A.columns:
        raise ValueError(f"{A.tex} is not square")
    value = Sum(A(i, i), (i, 0, A.rows - 1))
    return A._written.define("trace", value=value, latex=rf"\operatorname{{tr}}({A.tex})")


def throughout(A: Matrix, claim: Claim) -> Claim:
    """A claim about i and j holds at every place in A."""
    return ForAll([i, j], [*within(i, size=A.rows), *within(j, size=A.columns)], claim)


def Same(A: Matrix, B: Matrix | Diagonal | int) -> Claim:
    """An equation between matrices. The second may be 0, or diagonal."""
    _require_matrix(A)
    other = _shaped_like(A, zero(A.rows, A.columns) if B == 0 else B)
    equation = throughout(A, Eq(A(i, j), other(i, j)))
    equation.sides = A, other
    return equation


def Orthonormal(A: Matrix) -> Claim:
    """The columns are orthonormal."""
    return Same(A.T @ A, identity(A.columns))


def orthogonal(A: Matrix) -> list[Claim]:
    return [Orthonormal(A), Orthonormal(A.T)]


def Descending(values: Diagonal, size: Expr) -> Claim:
    """The moduli never rise."""
    _require_unbound(size)
    return ForAll([i, j], [i >= 0, i <= j, j < size], Le(Abs(values(j)), Abs(values(i))))


def shapes(formulas: Iterable[Claim]) -> dict[str, tuple[Expr, Expr]]:
    """The arbitrary matrices that these formulas mention, by name."""
    return {x.name: x.matrix_shape for x in nodes(formulas) if getattr(x, "matrix_shape", None)}


def with_sizes(formulas: list[Claim], values: Mapping[str, Any]) -> dict[str, Any]:
    """Values for a lemma's variables. A matrix brings its sizes along."""
    sizes: dict[str, Expr] = {}
    if given := {name: x for name, x in values.items() if isinstance(x, Matrix)}:
        own, used = shapes(formulas), set(nodes(formulas))
        for name in filter(own.__contains__, given):
            pairs = zip(own[name], (given[name].rows, given[name].columns), strict=True)
            sizes |= {x.name: size for x, size in pairs if x in used and x.is_Symbol}
    return {**sizes, **values}
