"""The effect of deleting the month block, against its bounds."""

from fractions import Fraction

import numpy as np
from flint import arb_mat
from matplotlib.figure import Figure

from theory.beyond import robustness
from theory.numerics.values import evaluator
from verify.oracle import matrices
from verify.report.figures.drawing import (
    DIGITS,
    DOTS,
    SECOND,
    THEORY,
    Array,
    canvas,
    diagonalised,
    floats,
)

MONTHS, KEPT = 12, 2


def _top(matrix: arb_mat, months: range) -> tuple[Array, Array]:
    """The moduli of the eigenvalues, descending, and the months' rows of the kept vectors."""
    values, vectors = diagonalised(matrix)
    order = np.argsort(-np.abs(values))
    return np.abs(values[order]), vectors[months][:, order[:KEPT]]


def _measure(N: int) -> tuple[float, float, float]:
    months = range(0, N, N // MONTHS)
    with matrices.working_precision(DIGITS):
        M = matrices.attribute_pmi(
            [matrices.ball(Fraction(2 * j, N)).cos_pi() / 2 for j in range(N)], []
        )
        block, (sizes, rows) = floats(M)[months][:, months], _top(M, months)
        for i in months:
            for j in months:
                M[i, j] = 0
        new_sizes, new_rows = _top(M, months)
    change = (new_rows * new_sizes[:KEPT]) @ new_rows.T - (rows * sizes[:KEPT]) @ rows.T
    figures = {
        "a": sizes[KEPT - 1],
        "c": sizes[KEPT],
        "b": np.linalg.norm(block, 2),
        "beta": np.linalg.norm(block),
        "eta_0": np.linalg.norm(rows, 2) ** 2,
    }
    exact = {name: Fraction(float(value)) for name, value in figures.items()}
    bound, sharp = (
        float(evaluator(f)(**exact)) for f in (robustness.bound, robustness.sharp_bound)
    )
    return float(np.linalg.norm(change)), bound, sharp


def error() -> Figure:
    sizes = [48, 60, 84, 120, 168, 240]
    observed, bound, sharp = zip(*map(_measure, sizes), strict=True)
    figure = canvas(3.2)
    axes = figure.subplots()
    axes.loglog(sizes, bound, color=SECOND, label="bound")
    axes.plot(sizes, sharp, color=THEORY, label="sharper bound")
    axes.plot(sizes, observed, **DOTS, label="computed")
    axes.set(xlabel="vocabulary N", ylabel=r"$\|G' - G\|_F$")
    axes.set_xticks(sizes, map(str, sizes))
    axes.set_xticks([], minor=True)
    axes.legend(frameon=False)
    return figure
