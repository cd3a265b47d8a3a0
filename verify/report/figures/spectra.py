"""Eigenvalues, the roots behind them, and their convergence."""

from fractions import Fraction

import numpy as np
from matplotlib.figure import Figure

from theory import predict
from theory.notation import integers, reals
from theory.numerics.arrays import array_function
from theory.numerics.values import evaluator
from theory.paper import proposition_3, theorem_5
from verify.oracle import matrices
from verify.report.figures.drawing import (
    DIGITS,
    DOTS,
    GREY,
    SECOND,
    THEORY,
    THIRD,
    canvas,
    components,
    diagonalised,
)

HALF = Fraction(1, 2)
SOLVERS = {"periodic": predict.periodic, "open": predict.open}
COLOURS = (THEORY, SECOND, THIRD)


def eigenvalues() -> Figure:
    figure, size, count = canvas(3), 48, 20
    modes = np.arange(1, count + 1)
    for axes, (boundary, solve) in zip(
        figure.subplots(1, 2, sharey=True), SOLVERS.items(), strict=True
    ):
        for sigma, colour in zip(
            (Fraction(1, 20), Fraction(1, 4), Fraction(2)), COLOURS, strict=True
        ):
            theory = solve(sigma, size, count).eigenvalues
            axes.semilogy(modes, theory, color=colour, label=f"σ = {sigma}")
            axes.plot(modes, components(boundary, size, sigma)[0][:count], **DOTS)
        axes.set(title=boundary, xlabel="mode", xticks=[1, 5, 10, 15, 20])
    figure.axes[0].set_ylabel("eigenvalue")
    figure.axes[1].legend(frameon=False)
    return figure


def roots() -> Figure:
    figure, size, count = canvas(3.8), 96, 6
    grid = np.linspace(1e-3, (count + 1) * np.pi / 2, 600)
    scaled = components("open", size, HALF)[0][:count] * 2 / size
    implied = np.sqrt(1 / scaled - 1) / float(HALF)  # λ = 2σ/(1 + σ²k²), solved for k
    panels = (
        (proposition_3.odd_condition, 1, r"odd: $(\sin k + \sigma k\cos k)/k$"),
        (
            proposition_3.even_condition,
            2,
            r"even: $((1 + \sigma(1+\sigma)k^2)\sin k - k\cos k)/k^2$",
        ),
    )
    for axes, (condition, first, title) in zip(
        figure.subplots(2, sharex=True), panels, strict=True
    ):
        values = array_function(condition(reals("k")), "k")(grid, sigma=HALF)
        axes.axhline(0, color=GREY, lw=0.8)
        axes.plot(grid, values / grid**first, color=THEORY)
        for mu in range(first, count + 1, 2):
            axes.axvspan(mu * np.pi / 2, (mu + 1) * np.pi / 2, color=THEORY, alpha=0.08, lw=0)
            axes.plot(implied[mu - 1], 0, **DOTS)
            axes.text((mu + 0.5) * np.pi / 2, 0.9, f"$k_{mu}$", ha="center")
        axes.set_title(title, fontsize=10)
    turns = range(count // 2 + 1)
    figure.axes[1].set_xticks([t * np.pi for t in turns], ["0", "π", *(f"{t}π" for t in turns[2:])])
    figure.axes[1].set(xlabel="k", xlim=(0, grid[-1]))
    return figure


def convergence() -> Figure:
    figure, sizes = canvas(3), np.array([8, 12, 16, 24, 32, 48, 64, 96])
    panels = figure.subplots(1, 2, sharey=True)
    for axes, (boundary, solve) in zip(panels, SOLVERS.items(), strict=True):
        limit = solve(HALF, modes=5).eigenvalues
        theory = np.array([solve(HALF, int(L), 5).eigenvalues * 2 / L for L in sizes])
        oracle = np.array([components(boundary, int(L), HALF)[0][:5] * 2 / L for L in sizes])
        for mode, colour in zip((0, 2, 4), COLOURS, strict=True):
            gaps = (np.abs(values[:, mode] / limit[mode] - 1) for values in (theory, oracle))
            axes.loglog(sizes, next(gaps), color=colour, label=f"mode {mode + 1}")
            axes.plot(sizes, next(gaps), **DOTS)
        axes.plot(sizes, 1 / sizes**2, color=GREY, ls=":", label="$L^{-2}$")
        axes.set(title=boundary, xlabel="L")
        axes.set_xticks(sizes[::2], map(str, sizes[::2]))
        axes.set_xticks([], minor=True)
    panels[0].set_ylabel("relative distance from the limit")
    panels[1].legend(frameon=False, fontsize="small")
    return figure


def fourier_walsh() -> Figure:
    N, strengths = 12, [Fraction(1, 10), Fraction(1, 4), Fraction(2, 5)]
    k, r = integers("k r")
    with matrices.working_precision(DIGITS):
        seasons = [matrices.ball(Fraction(2 * j, N)).cos_pi() * 3 / 5 for j in range(N)]
        oracle = diagonalised(matrices.attribute_pmi(seasons, strengths))[0]
        model = {"N": N, "d": 3, "K": seasons.__getitem__, "s": lambda r: strengths[r - 1]}
        seasonal = evaluator(theorem_5.seasonal_eigenvalue(k))
        attribute = evaluator(theorem_5.attribute_eigenvalue(r))
        bars = [(seasonal(k=n, **model), f"k={min(n, N - n)}", THEORY) for n in range(1, N)]
        bars += [(attribute(r=n, **model), f"r={n}", SECOND) for n in (1, 2, 3)]
        bars += [(evaluator(theorem_5.constant_eigenvalue)(**model), "const", THIRD)]
    heights, labels, colours = zip(
        *sorted(((float(v), *rest) for v, *rest in bars), reverse=True), strict=True
    )
    figure = canvas(3)
    axes = figure.subplots()
    axes.bar(range(len(bars)), heights, color=colours, tick_label=labels, alpha=0.75)
    axes.plot(np.sort(oracle[np.argsort(-np.abs(oracle))[: len(bars)]])[::-1], **DOTS)
    axes.axhline(0, color=GREY, lw=0.8)
    axes.set_yscale("symlog", linthresh=0.01)
    axes.set_ylim(-100, 100)
    axes.tick_params(axis="x", labelsize=8)
    axes.set(ylabel="eigenvalue", xlabel="seasonal harmonic k (blue), or attribute r (red)")
    return figure
