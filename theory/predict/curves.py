"""Kernels, decoding errors, and any published formula as plain SymPy."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from flint import ctx
from numpy.typing import NDArray

from theory import catalogue
from theory.core.language import quote
from theory.errors import InputError
from theory.names import known
from theory.notation import integers, reals
from theory.numerics.arrays import BITS, array_function
from theory.numerics.values import evaluator
from theory.predict import inputs
from theory.predict.modes import open_errors
from theory.tactics.syntax import unquote

Array = NDArray[np.float64]
MAX_DECODED_SIZE = 200_001
j, m, r = integers("j m r")
y = reals("y")
_over_array = cache(array_function)


def _published(result_id: str, name: str) -> Any:
    """A formula's name, ready to be applied to arguments."""
    return catalogue.load(result_id).formulas[name].expr.func


def formula(result_id: str, name: str) -> Any:
    """A published formula, with every definition written out."""
    formulas = catalogue.load(known(result_id, catalogue.modules(), "result")).formulas
    return unquote(quote(formulas[known(name, formulas, "formula")].expr), evaluate=True)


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

    A ring needs an odd `size` and even ranks. A line is the continuum, and needs `sigma`.
    """
    with ctx.workprec(BITS):
        if inputs.read_boundary(boundary) == "open":
            if size is not None:
                raise InputError(
                    "the open boundary's error is the continuum's, so it takes no size"
                )
            ranks = _ranks(ranks, inputs.MAX_MODES)
            errors = open_errors(inputs.read_sigma(sigma, None, False), max(ranks, default=0))
            return np.array([float(errors[rank]) for rank in ranks])
        size = _odd(size)
        ranks = _ranks(ranks, size - 1)
        if any(rank % 2 for rank in ranks):
            raise InputError("on a ring the rank must be even: an odd one splits a pair of modes")
        error = evaluator(_published("proposition-4", "exact_error")(m))
        return np.array([float(error(L=size, m=rank // 2)) for rank in ranks])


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
