"""The embedding dimensions at which deleting a block is certified safe, by `robustness`."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from flint import arb, ctx

from theory.beyond import robustness
from theory.errors import InputError
from theory.notation import Expr
from theory.numerics.values import evaluator

__all__ = ["SafeDeletion", "largest_safe_dimension"]

MAX_ROWS = 30_000
_EPSILON = float(np.finfo(float).eps)  # twice the unit roundoff
_UNDERFLOW = 2.0**-400  # more than underflow can hide, once the largest entry is near 1


@dataclass(frozen=True)
class SafeDeletion:
    """The figures are for the largest safe dimension, and are None if there is none."""

    dimension: int  # 0 if there is none
    dimensions: tuple[int, ...]  # every safe one, ascending
    bound: float | None = None  # on the Frobenius norm of the change in the rows' Gram matrix
    subspace_bound: float | None = None  # on that of the sines between the two top subspaces
    gram_norm: float | None = None  # of the rows' Gram matrix, for scale; not certified


@dataclass(frozen=True)
class _Modes:
    """A matrix is within `radius` of Q diag(values) Qᵀ, and the orthogonal Q within `defect` of
    `vectors`, both in the spectral norm. The modes are in descending order of modulus."""

    values: Any
    vectors: Any
    radius: arb
    defect: arb

    def modulus(self, index: int) -> arb:
        return abs(arb(self.values[index]))


def largest_safe_dimension(
    matrix: Any, rows: Iterable[int], *, tolerance: float | None = None
) -> SafeDeletion:
    """The largest d at which zeroing `matrix[rows][:, rows]` provably keeps the top d modes.

    With a `tolerance`, the bound on the change in those rows' Gram matrix must be within it too.
    """
    scaled, exponent = _symmetric(matrix)
    chosen = _indices(rows, len(scaled))
    if tolerance is not None and not (isinstance(tolerance, Real) and tolerance >= 0):
        raise InputError(f"the tolerance must be a number that is not negative, not {tolerance!r}")
    with ctx.workprec(128):
        modes, block = _diagonalised(scaled), scaled[np.ix_(chosen, chosen)]
        sizes = {"b": _norm(block).upper(), "beta": _frobenius(block).upper()}
        is_open, error, sines = map(
            evaluator, (robustness.g > 0, robustness.sharp_bound, robustness.subspace_bound)
        )
        vectors = modes.vectors[chosen]

        def numbers(d: int) -> dict[str, Any]:
            a, c = modes.modulus(d - 1) - modes.radius, modes.modulus(d) + modes.radius
            return {name: x.fmpq() for name, x in {"a": a.lower(), "c": c.upper(), **sizes}.items()}

        def bound(formula: Expr, d: int, power: int) -> float:
            leverage = _leverage(modes, vectors[:, :d]).upper().fmpq()
            value = formula(eta_0=leverage, **numbers(d)) * arb(2) ** power
            return math.nextafter(float(value.upper()), math.inf)

        safe = [d for d in range(1, len(scaled)) if is_open(**numbers(d))]
        if tolerance is not None:
            safe = [d for d in safe if bound(error, d, exponent) <= tolerance]
        if not safe:
            return SafeDeletion(0, ())
        d = safe[-1]
        gram = (vectors[:, :d] * np.abs(modes.values[:d])) @ vectors[:, :d].T
        size = float(arb(float(np.linalg.norm(gram))) * arb(2) ** exponent)
        return SafeDeletion(d, tuple(safe), bound(error, d, exponent), bound(sines, d, 0), size)


def _symmetric(matrix: Any) -> tuple[Any, int]:
    """The matrix over a power of two that brings its largest entry near 1, and the exponent."""
    try:
        given = np.asarray(matrix)
    except ValueError:
        raise InputError("the matrix's rows differ in length") from None
    if given.dtype.kind not in "biuf":
        raise InputError(f"the matrix must be a dense array of real numbers, not of {given.dtype}")
    if given.ndim != 2 or given.shape[0] != given.shape[1]:
        raise InputError(f"the matrix must be square, but its shape is {given.shape}")
    if not 2 <= len(given) <= MAX_ROWS:
        raise InputError(f"the matrix must have from 2 to {MAX_ROWS:,} rows, not {len(given):,}")
    scaled = given.astype(float)
    if not (finite := np.isfinite(scaled)).all():
        i, j = divmod(int(finite.argmin()), len(scaled))
        raise InputError(f"the matrix has {scaled[i, j]} in row {i}, column {j}")
    exponent = math.frexp(np.abs(scaled).max())[1]
    np.ldexp(scaled, -exponent, out=scaled)
    rounding = 16 * max(_EPSILON, np.finfo(given.dtype).eps if given.dtype.kind == "f" else 0)
    i, j = divmod(int(np.abs(scaled - scaled.T).argmax()), len(scaled))
    if abs(scaled[i, j] - scaled[j, i]) > rounding:
        pair = f"{given[i, j]} at ({i}, {j}), but {given[j, i]} at ({j}, {i})"
        raise InputError(f"the matrix is not symmetric: it has {pair}")
    return _mirrored(scaled), exponent


def _mirrored(square: Any) -> Any:
    return np.where(np.tri(len(square), dtype=bool), square, square.T)


def _indices(rows: Any, size: int) -> list[int]:
    listed = list(rows) if np.iterable(rows) else []
    if not listed:
        raise InputError("the rows must be a list of one or more row numbers")
    seen: set[int] = set()
    for row in listed:
        if isinstance(row, bool) or not isinstance(row, int | np.integer):
            raise InputError(f"a row is given by its number, not by {row!r}")
        if not 0 <= row < size:
            raise InputError(f"there is no row {row}: they are numbered from 0 to {size - 1}")
        if row in seen:
            raise InputError(f"row {row} is listed twice")
        seen.add(int(row))
    return sorted(seen)


def _frobenius(array: Any) -> arb:
    """At least the Frobenius norm: a rounded sum of n squares is within a factor 1 + nε."""
    computed = arb(float(np.linalg.norm(array)))
    return computed * (1 + arb(_EPSILON) * (array.size + 2)) + _UNDERFLOW


def _product_error(left: Any, right: Any) -> arb:
    """At least the Frobenius norm of the rounding error in `left @ right`."""
    return arb(_EPSILON) * left.shape[1] * _frobenius(left) * _frobenius(right)


def _diagonalised(matrix: Any) -> _Modes:
    """LAPACK is not trusted: the bounds come from its residuals, as in docs/oracle.md."""
    values, vectors = np.linalg.eigh(matrix)
    order = np.argsort(-np.abs(values), kind="stable")
    values, vectors = values[order], vectors[:, order]
    largest = abs(arb(values[0]))
    residual = _frobenius(matrix @ vectors - vectors * values) + _product_error(matrix, vectors)
    residual += _EPSILON * largest * _frobenius(vectors)
    defect = _frobenius(vectors.T @ vectors - np.eye(len(matrix)))
    defect += _product_error(vectors.T, vectors)
    if not defect < 0.5:
        raise ArithmeticError("the computed eigenvectors are not orthonormal")
    radius = (residual + 2 * defect * largest) / (1 - defect) + _UNDERFLOW
    return _Modes(values, vectors, radius, defect)


def _norm(symmetric: Any) -> arb:
    """At least the spectral norm."""
    modes = _diagonalised(symmetric)
    return modes.modulus(0) + modes.radius


def _leverage(modes: _Modes, top: Any) -> arb:
    """At least ‖UᵀΠU‖₂, from the chosen rows of the computed top modes and Davis–Kahan."""
    d = top.shape[1]
    narrow = top if len(top) <= d else top.T
    computed = _norm(_mirrored(narrow @ narrow.T)) + 2 * _product_error(narrow, narrow.T)
    turned = modes.radius / (modes.modulus(d - 1) - modes.modulus(d) - modes.radius)
    return (computed.sqrt() + modes.defect + turned) ** 2
