"""Decoding errors against their bounds."""

from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from theory import predict
from theory.beyond.open_decoding import asymptote
from theory.notation import integers, reals
from theory.numerics.values import evaluator
from theory.paper.proposition_4 import exact_error
from verify.oracle import lattice, matrices
from verify.report.figures.drawing import (
    DIGITS,
    DOTS,
    SECOND,
    THEORY,
    Array,
    canvas,
    components,
    diagonalised,
    floats,
)


def _probe(vectors: Array, targets: Array, ranks: Any) -> list[float]:
    fits = (vectors[:, :r] @ np.linalg.lstsq(vectors[:, :r], targets)[0] for r in ranks)
    return [float(np.sum((targets - fit) ** 2) / np.sum(targets**2)) for fit in fits]


def _torus(axes: Any, L: int, D: int) -> None:
    lengths = {n: sum(x * x for x in n) for n in lattice.wavevectors(L, D)}
    with matrices.working_precision(DIGITS):
        spectrum = {n: Fraction(1, 1 + length) for n, length in lengths.items()}
        kernel = lattice.kernel_with_spectrum(L, spectrum)
        vectors = diagonalised(matrices.centred(matrices.torus(L, D, kernel)))[1]
        targets = floats(lattice.coordinates(L, D))
    shells = sorted({length for length in lengths.values() if 0 < length < (L // 2) ** 2})
    ranks = [sum(0 < length <= shell for length in lengths.values()) for shell in shells]
    exact = evaluator(exact_error(integers("m")))
    theory = [float(exact(L=L, m=int(shell**0.5))) for shell in shells]
    axes.loglog(ranks, predict.decoding_bound(ranks, L, D), color=SECOND, label="upper bound")
    axes.step(ranks, theory, where="post", color=THEORY, label="exact")
    axes.plot(ranks, _probe(vectors, targets, ranks), **DOTS, label="computed")
    axes.set_title(f"periodic, D = {D}, L = {L}", fontsize=10)


def errors() -> Figure:
    figure = canvas(5.2)
    *periodic, line = panels = figure.subplots(2, 2).ravel()
    for axes, (L, D) in zip(periodic, ((61, 1), (13, 2), (7, 3)), strict=True):
        _torus(axes, L, D)
    periodic[0].legend(frameon=False, fontsize="small")
    sigma, size, ranks = Fraction(1, 2), 160, np.arange(1, 25)
    targets = predict.open(sigma, size).positions
    bound = evaluator(asymptote(reals("rho")))
    line.loglog(ranks, [float(bound(sigma=sigma, rho=int(r))) for r in ranks], color=SECOND)
    line.loglog(ranks, predict.decoding_error("open", ranks, sigma=sigma), color=THEORY)
    line.plot(ranks, _probe(components("open", size, sigma)[1], targets, ranks), **DOTS)
    line.set_title(f"open, σ = 1/2: the continuum, and L = {size}", fontsize=10)
    for axes in panels:
        axes.set(xlabel="rank r", ylabel="ε²")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.xaxis.set_major_formatter("{x:g}")
        axes.xaxis.set_minor_formatter("")
    return figure
