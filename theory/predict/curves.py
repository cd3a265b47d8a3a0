"""Kernels, decoding errors, and any published formula as plain SymPy."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
import sympy as sp
from flint import arb, ctx
from sympy.core.function import AppliedUndef

from theory import catalogue
from theory.core.language import quote
from theory.errors import InputError
from theory.names import known
from theory.notation import Expr, integers, reals
from theory.numerics.arrays import BITS, array_function
from theory.numerics.values import evaluator
from theory.predict import inputs
from theory.predict.digits import Array, certain
from theory.predict.modes import open_errors
from theory.predict.spectra import Axis, Prediction
from theory.tactics.syntax import unquote

MAX_DECODED_SIZE = 200_001
j, m, r = integers("j m r")
y = reals("y")
_over_array = cache(array_function)


def _published(result_id: str, name: str) -> Any:
    """A formula's name, ready to be applied to arguments."""
    return catalogue.load(result_id).formulas[name].expr.func


class _Whole(sp.Symbol):
    """SymPy tells an integer L from a plain one, so subs("L", 12) would change nothing."""

    def _eval_subs(self, old: Expr, new: Expr) -> Expr:
        return new if isinstance(old, sp.Symbol) and old.name == self.name else self


class _Sum(sp.Sum):
    """A sum does not look inside itself for a symbol that is not exactly one of its own."""

    def _eval_subs(self, old: Expr, new: Expr) -> Expr:
        alike = (a for a in self.free_symbols if isinstance(old, sp.Symbol) and a.name == old.name)
        return super()._eval_subs(next(alike, old), new)


def formula(result_id: str, name: str) -> Expr:
    """A published formula, with every definition written out. `subs` takes its letters by name."""
    formulas = catalogue.load(known(result_id, catalogue.modules(), "result")).formulas
    expr = unquote(quote(formulas[known(name, formulas, "formula")].expr), evaluate=True)
    expr = expr.xreplace(
        {a: _Whole(a.name, integer=True) for a in expr.free_symbols if a.is_integer}
    )
    return expr.replace(sp.Sum, _Sum).replace(
        lambda f: isinstance(f, AppliedUndef), lambda f: sp.Function(f.name)(*f.args)
    )


def mstar(ratio: Any) -> Array:
    """The entries of M*, from the ratios P_ij/(P_i P_j)."""
    return _over_array(_published("embedding", "mstar")(y), "y")(np.asarray(ratio, dtype=float))


def kernel(boundary: str, sigma: Any, size: int, separation: Any, *, steps: bool = False) -> Array:
    """The exponential kernel at separations from 0 to `size`, in lattice steps."""
    size = inputs.whole(size, "the size L", 2, inputs.MAX_SIZE)
    if inputs.read_boundary(boundary) == "periodic":
        entry = _published("corollary-2", "kernel")(j)
    else:
        from theory.beyond.open_lattice import H

        entry = H(0, j)
    width = inputs.read_sigma(sigma, size, steps)
    return _over_array(entry, "j")(np.asarray(separation, dtype=float), sigma=width, L=size)


def _ranks(ranks: Iterable[int], most: int) -> list[int]:
    return [inputs.whole(rank, "a rank", 0, most) for rank in ranks]


def _odd(size: Any) -> int:
    if inputs.whole(size, "the size L", 3, MAX_DECODED_SIZE) % 2 == 0:
        raise InputError(f"Proposition 4 needs an odd size, not {size}")
    return int(size)


def decoding_error(
    boundary: str, ranks: Iterable[int], *, size: int | None = None, sigma: Any = None
) -> Array:
    """The least squared error ε² of reading position off the top r components, for each r.

    A ring needs a `size`. A line needs `sigma`, and without a size is the continuum.
    """
    with ctx.workprec(BITS):
        if inputs.read_boundary(boundary) == "periodic":
            return _ring_errors(ranks, inputs.whole(size, "the size L", 2, MAX_DECODED_SIZE))
        size, width = inputs.read_size(size), inputs.read_sigma(sigma, None, False)
        ranks = _ranks(ranks, min(inputs.MAX_MODES, size - 1) if size else inputs.MAX_MODES)
        if size:
            return read_out(Prediction("open", width, size, max([1, *ranks])), ranks)
        errors = open_errors(width, max(ranks, default=0))
        return np.array([float(errors[rank]) for rank in ranks])


def _ring_errors(ranks: Iterable[int], size: int) -> Array:
    from theory.paper.proposition_4.any_size import ring_error

    ranks, error = _ranks(ranks, size - 1), evaluator(ring_error(m))
    if any(rank % 2 for rank in ranks if rank < size - 1):
        raise InputError("on a ring the rank must be even: an odd one splits a pair of modes")
    return np.array([float(error(L=size, m=r // 2)) if r < size - 1 else 0.0 for r in ranks])


def read_out(prediction: Axis, ranks: Sequence[int]) -> Array:
    """ε² by projecting the positions on one component after another, in floating point."""
    ranks, values = _ranks(ranks, len(prediction.positions) - 1), prediction.eigenvalues
    if any(0 < rank < len(values) and values[rank - 1] == values[rank] for rank in ranks):
        raise InputError("a rank splits two modes of one eigenvalue, which have no order")
    left = prediction.positions.copy()
    power, errors = left @ left, [1.0]
    for column in prediction.coordinates.T:
        if length := column @ column:
            left -= column * (column @ left) / length
        errors.append(float(left @ left / power))
    return np.array([errors[rank] if rank < len(left) - 1 else 0.0 for rank in ranks])


def certain_read_out(prediction: Axis, ranks: Sequence[int], digits: int) -> list[str]:
    """The same, with only the digits that the error in the components leaves certain."""
    ranks, shown = _ranks(ranks, len(prediction.positions) - 1), []
    drifts = [*map(prediction.drift, ranks)]
    for rank, drift, error in zip(ranks, drifts, read_out(prediction, ranks), strict=True):
        spread = drift * (2 * error**0.5 + drift) * (rank < len(prediction.positions) - 1)
        text = certain(arb(error, spread), digits)
        shown.append(f"{error:.{digits}g}" if text == certain(arb(error), digits) else text)
    return shown


def decoding_bound(ranks: Iterable[int], size: int, dimension: int = 1) -> Array:
    """Proposition 4's bound on ε² for each rank, or infinity where it says nothing."""
    lattice = {"L": _odd(size), "D": inputs.whole(dimension, "the dimension D", 1, 100)}
    bracket, bound = (
        evaluator(_published("proposition-4", f)(r)) for f in ("bracket", "paper_bound")
    )
    with ctx.workprec(BITS):
        return np.array(
            [
                float(bound(r=rank, **lattice)) if bracket(r=rank, **lattice) > 0 else np.inf
                for rank in _ranks(ranks, size**dimension - 1)
            ]
        )
