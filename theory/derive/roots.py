"""From a rough eigenvalue on a line to the root of a derived equation that has it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np
from flint import arb
from scipy.optimize import brentq

from theory.core.balls import Undecided
from theory.derive.domain import Point
from theory.notation import Expr
from theory.numerics.arrays import array_function
from theory.numerics.roots import enclose_root
from theory.numerics.values import evaluator
from theory.result import Result

_GRID = np.geomspace(1e-3, 1e6, 4000)
_WIDTHS = (1e-11, 1e-9, 1e-7, 1e-5, 1e-3, 3e-2)


@dataclass(frozen=True)
class LineMode:
    family: str
    shape: Expr  # a formula in x
    numbers: dict[str, arb]  # k, and for two waves rho
    eigenvalue: arb


def line_mode(result: Result, values: Point, guess: float, odd: bool) -> LineMode:
    """At flint's precision. Raises ArithmeticError if there is no root near the guess."""

    def formula(name: str) -> Callable[..., arb]:
        return partial(evaluator(result.formulas[name].expr), **values)

    partner = formula("partner") if "partner" in result.formulas else None
    for start in _wavenumbers(result.formulas["eigenvalue"].expr, values, guess):
        beat = partner is not None and partner(k=arb(start)) < 0
        family = ("odd" if odd else "even") + "_beat" * beat
        condition = formula(f"{family}_condition")

        def numbers(k: arb, sign: int = -1 if beat else 1) -> dict[str, arb]:
            return {"k": k, "rho": (sign * partner(k=k)).sqrt()} if partner else {"k": k}

        for width in _WIDTHS:
            with suppress(ArithmeticError, Undecided):
                ends = arb(start * (1 - width)), arb(start * (1 + width))
                k = enclose_root(lambda k, F=condition: F(**numbers(k)), *ends)  # type: ignore[misc]
                shape = result.formulas[f"{family}_mode"].expr
                return LineMode(family, shape, numbers(k), formula("eigenvalue")(k=k))
    raise ArithmeticError(f"the derived equations have no root with an eigenvalue near {guess}")


def _wavenumbers(eigenvalue: Expr, values: Point, guess: float) -> Iterator[float]:
    curve = partial(array_function(eigenvalue, "k"), **values)
    peaks = _GRID[1:-1][np.diff(np.sign(np.diff(curve(_GRID)))) != 0]
    near = [peak * (1 + np.linspace(-0.01, 0.01, 2001)) for peak in peaks[:4] if peak > 0.1]
    grid = np.sort(np.concatenate([_GRID, *near]))  # two crossings may be close to a peak
    gaps = curve(grid) - guess
    for i in np.flatnonzero(gaps[:-1] * gaps[1:] <= 0):
        yield brentq(lambda k: curve(np.array(k)) - guess, grid[i], grid[i + 1])
