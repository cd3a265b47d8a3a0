"""A fit as a figure: data in blue, the theory in orange."""

import warnings
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter
from scipy.linalg import orthogonal_procrustes

from verify.files import replacing
from verify.measure.fit import model
from verify.measure.fit.layout import Array, Layout
from verify.measure.fit.result import Fit
from verify.measure.fit.rival.comparison import KernelComparison
from verify.measure.fit.statistics import class_means, principal_components

_DATA, _THEORY, _GREY, _OTHER = "#1f5fa8", "#e07b1a", "#8a8f98", "#2a9d6f"
_COMPONENTS = 4
_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.constrained_layout.h_pad": 0.07,
    "figure.constrained_layout.w_pad": 0.12,
    "legend.frameon": False,
    "legend.fontsize": 8,
}


def save_plot(result: Fit, target: Path, comparison: KernelComparison | None = None) -> None:
    with rc_context(_STYLE), warnings.catch_warnings(), replacing(target) as scratch:
        warnings.filterwarnings("ignore", "Glyph .* missing")
        _figure(result, comparison).savefig(scratch, dpi=130)


def _figure(result: Fit, comparison: KernelComparison | None = None) -> Figure:
    figure = Figure(figsize=(13, 8.2), layout="constrained")
    rows = figure.add_gridspec(2, 1)
    upper, lower = rows[0].subgridspec(1, 3), rows[1].subgridspec(1, 3)
    data, theory = _coordinates(result)
    positions, curves = _curves(result, theory)
    _gram(figure.add_subplot(upper[0]), result)
    _kernel(figure.add_subplot(upper[1]), result, comparison)
    _plane(plane := figure.add_subplot(upper[2]), result, data, curves)
    strips = lower[0].subgridspec(data.shape[1], 1).subplots(sharex=True, squeeze=False)
    _components(list(strips[:, 0]), result, data, positions, curves)
    _variances(figure.add_subplot(lower[1]), result)
    _decoding(figure.add_subplot(lower[2]), result)
    facts = [f"Verdict: {result.verdict}", f"R² = {result.r2:.2f}", f"p = {result.p_value:.2g}"]
    for name, chosen in (("layer", result.layer), ("template", result.template)):
        facts += [] if chosen is None else [f"{name} {chosen}"]
    figure.suptitle("   ·   ".join(facts), fontsize=13, fontweight="bold")
    figure.draw_without_rendering()  # labels are placed by where the points end up
    _label_points(plane, result, data[:, :2])
    return figure


def _coordinates(result: Fit) -> tuple[Array, Array]:
    """The data's top PCA coordinates and the theory's, both scaled to a total variance of 1.

    PCA leaves signs free, and on a ring the rotation within each pair; those are matched.
    """
    count = min(_COMPONENTS, len(result.modes))
    predicted = np.array([mode.predicted_variance for mode in result.modes[:count]])
    measured = np.array([mode.component_variance for mode in result.modes[:count]])
    scale = len(result.gram) ** 0.5
    data = principal_components(result.gram)[1][:, :count] * np.sqrt(measured.clip(0)) * scale
    theory = model.modes(result.layout, result.kernel.sigma_steps, count)[1]
    theory = theory * np.sqrt(predicted.clip(0)) * scale
    together = 2 if result.layout.periodic else 1
    for start in range(0, count, together):
        part = slice(start, start + together)
        data[:, part] = data[:, part] @ orthogonal_procrustes(data[:, part], theory[:, part])[0]
    return data, theory


def _curves(result: Fit, theory: Array) -> tuple[Array, Array]:
    """Positions, and the theory's coordinates there: on a finer lattice, if the items are few."""
    layout = result.layout
    if layout.axes == 2:
        return layout.positions, theory
    if not layout.is_full_lattice or layout.size > 100:
        order = np.argsort(layout.positions[:, 0])
        return layout.positions[order, 0], theory[order]
    factor = 15  # odd, so that every item is a point of the finer lattice
    fine = Layout.lattice(factor * layout.size, layout.periodic)
    shapes = model.modes(fine, factor * result.kernel.sigma_steps, theory.shape[1])[1]
    mixing = np.linalg.lstsq(shapes[factor // 2 :: factor], theory)[0]
    return (fine.positions[:, 0] - factor // 2) / factor, shapes @ mixing


def _some(count: int, most: int) -> range:
    """Evenly spread indices, a round number apart."""
    strides = (1, 2, 3, 5, 10, 20, 25, 50, 100, 200, 500, 1000)
    return range(0, count, next(stride for stride in strides if count <= most * stride))


def _name(result: Fit, item: int) -> str:
    label = "".join(filter(str.isprintable, result.labels[item]))
    return (label if len(label) <= 15 else label[:14] + "…").replace("$", r"\$")


def _gram(axes: Axes, result: Fit) -> None:
    order = np.argsort(result.layout.positions[:, 0], kind="stable")
    matrix = np.ma.masked_array(result.gram[np.ix_(order, order)], np.eye(len(order), dtype=bool))
    limit = np.quantile(np.abs(matrix.compressed()), 0.99) or 1
    image = axes.imshow(matrix, cmap="RdBu_r", vmin=-limit, vmax=limit, interpolation="nearest")
    axes.set_facecolor("#c9ccd1")
    axes.figure.colorbar(image, ax=axes, shrink=0.75, pad=0.02)
    ticks = _some(len(order), 16)
    names = [_name(result, order[tick]) for tick in ticks]
    axes.set_xticks(ticks, names, rotation=60, ha="right", rotation_mode="anchor", fontsize=8)
    axes.set_yticks(ticks, names, fontsize=8)
    axes.set_title("Centred Gram matrix, diagonal left out")


def _kernel(axes: Axes, result: Fit, comparison: KernelComparison | None) -> None:
    layout = result.layout
    scale, unit = (layout.step, "") if layout.step else (1, " steps")
    apart, entries = layout.separations[layout.pairs] * scale, result.gram[layout.pairs]
    shown = np.random.default_rng(0).permutation(len(apart))[:3000]
    few = len(apart) < 300
    axes.scatter(apart[shown], entries[shown], 12 if few else 3, _GREY, alpha=0.4, lw=0)
    centres = class_means(apart, layout)
    means = class_means(entries, layout)
    axes.plot(centres, means, "o", color=_DATA, ms=6 if few else 2.5, label="mean of the pairs")
    for kernel, style, name in (
        (result.kernel, "-", "with an offset"),
        (result.kernel_without_offset, "--", "without"),
    ):
        sigma = f"σ = {kernel.sigma_steps * scale:.3g}{unit}"
        if result.verdict == "none" or not kernel.identified:
            sigma = "σ not identified"
        curve = class_means(kernel.fitted[layout.pairs], layout)
        axes.plot(centres, curve, style, color=_THEORY, label=f"{name}: {sigma}")
    if comparison:
        curve, r2 = class_means(comparison.kernel.fitted, layout), comparison.kernel.r2
        axes.plot(centres, curve, color=_OTHER, label=f"your kernel: R² = {r2:.2f}")
    axes.set(xlabel="separation" + (unit and " in steps"), ylabel="inner product")
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=not layout.step, steps=[1, 2, 5, 10]))
    axes.set_title(f"Kernel fit (R² = {result.kernel.r2:.2f})")
    axes.legend(loc="upper right")


def _plane(axes: Axes, result: Fit, data: Array, curves: Array) -> None:
    layout = result.layout
    if layout.axes == 2:
        for point, predicted in zip(data, curves, strict=True):
            axes.plot(*np.transpose([point[:2], predicted[:2]]), color=_GREY, lw=0.5, alpha=0.6)
        axes.plot(curves[:, 0], curves[:, 1], "+", color=_THEORY, ms=5, label="theory")
    else:
        path = np.vstack([curves, curves[:1]]) if layout.periodic else curves
        axes.plot(path[:, 0], path[:, 1], color=_THEORY, lw=1.8, label="theory")
    few = len(data) <= 50
    if few and layout.axes == 1:
        order = np.argsort(layout.positions[:, 0], kind="stable")
        order = np.append(order, order[0]) if result.verdict == "circle" else order
        axes.plot(data[order, 0], data[order, 1], color=_DATA, lw=0.7, alpha=0.4)
    if few or layout.axes == 2:
        axes.scatter(data[:, 0], data[:, 1], 24, _DATA, zorder=3, lw=0)
    else:
        axes.scatter(data[:, 0], data[:, 1], 10, layout.positions[:, 0], zorder=3, lw=0)
    axes.margins(0.22, 0.12)
    axes.set_aspect("equal", adjustable="datalim")
    axes.set(xlabel="PC 1", ylabel="PC 2", title="Top two components")
    axes.legend(loc="upper right")


def _label_points(axes: Axes, result: Fit, points: Array) -> None:
    """Write each label at the nearest free spot, outwards if possible, or else leave it out."""
    to_points = 72 / axes.figure.dpi
    spots = axes.transData.transform(points) * to_points
    low, high = axes.bbox.get_points() * to_points
    middles, halves = spots, np.full_like(spots, 1.5)  # the boxes that are taken
    for item in _some(len(points), 50 if len(points) <= 50 else 20):
        name = _name(result, item)
        half = np.array([2.2 * len(name) + 1, 4.2])
        outwards = np.arctan2(points[item, 1], points[item, 0])
        for reach, turn in product((4, 14, 26), (0, 0.8, -0.8, 1.6, -1.6, 2.4, -2.4, np.pi)):
            direction = np.array([np.cos(outwards + turn), np.sin(outwards + turn)])
            shift = direction * np.min((half + reach) / np.maximum(np.abs(direction), 1e-9))
            middle = spots[item] + shift
            inside = (low < middle - half).all() and (middle + half < high).all()
            if inside and (np.abs(middles - middle) > halves + half).any(axis=1).all():
                middles, halves = np.vstack([middles, middle]), np.vstack([halves, half])
                leader = {"arrowstyle": "-", "lw": 0.4, "shrinkA": 0, "shrinkB": 1}
                axes.annotate(
                    name,
                    tuple(points[item]),
                    tuple(shift),
                    textcoords="offset points",
                    arrowprops=leader if reach > 4 or len(points) > 50 else None,
                    bbox={"pad": 0, "color": "white", "alpha": 0.7, "lw": 0},
                    fontsize=8,
                    ha="center",
                    va="center",
                    in_layout=False,
                )
                break


def _components(
    strips: list[Axes], result: Fit, data: Array, positions: Array, curves: Array
) -> None:
    layout = result.layout
    size = 4 if len(data) <= 50 else 1.8
    for rank, axes in enumerate(strips):
        if layout.axes == 2:
            axes.plot(curves[:, rank], data[:, rank], "o", color=_DATA, ms=0.7 * size)
            axes.axline((0, 0), slope=1, color=_THEORY)
        else:
            axes.plot(layout.positions[:, 0], data[:, rank], "o", color=_DATA, ms=size)
            axes.plot(positions, curves[:, rank], color=_THEORY)
        axes.set(ylabel=f"PC {rank + 1}", yticks=[])
        axes.axhline(0, color=_GREY, lw=0.4, zorder=0)
        axes.margins(y=0.15)
    strips[0].set_title("Components over the theory's modes")
    if layout.axes == 2:
        strips[-1].set_xlabel("predicted coordinate")
        return
    ticks = np.argsort(layout.positions[:, 0])[_some(len(data), 12)]
    names = [_name(result, item) for item in ticks]
    strips[-1].set_xticks(
        layout.positions[ticks, 0], names, rotation=40, ha="right", rotation_mode="anchor"
    )


def _variances(axes: Axes, result: Fit) -> None:
    ranks = [mode.rank for mode in result.modes]
    measured, predicted, cosines = 100 * np.transpose(
        [(mode.variance, mode.predicted_variance, mode.cosine_variance) for mode in result.modes]
    )
    axes.bar(ranks, measured, 0.6, color=_DATA, label="along the theory's mode")
    axes.plot(ranks, cosines, "_", color="black", ms=30, label="along a plain cosine")
    axes.plot(ranks, predicted, "D", color=_THEORY, mec="white", ms=8, label="predicted")
    axes.set(xlabel="mode", ylabel="% of the variance", title="Variance per mode", xticks=ranks)
    axes.margins(y=0.25)
    axes.legend(loc="upper right", markerscale=0.6)


def _decoding(axes: Axes, result: Fit) -> None:
    decoding = result.decoding
    axes.axhline(1, color=_GREY, lw=0.8, label="guessing the mean")
    if decoding.interpolation_rank <= decoding.ranks[-1]:
        label = f"exact fit of {decoding.training_items} training items"
        axes.axvline(decoding.interpolation_rank, color=_GREY, lw=0.8, ls=":", label=label)
    for errors, colour, name in (
        (decoding.least_squares, _DATA, "least squares"),
        (decoding.ridge, _OTHER, "ridge"),
    ):
        axes.plot(decoding.ranks, np.maximum(errors, 1e-9), "o-", color=colour, ms=3, label=name)
    axes.set(yscale="log", xlabel="rank", ylabel="relative squared error")
    if decoding.ranks[-1] > 30:
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter("{x:g}")
        axes.xaxis.set_minor_formatter(NullFormatter())
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_title("Held-out decoding of position")
    low, high = axes.get_ylim()
    axes.set_ylim(low, high * (high / low) ** 0.2)  # room for the legend
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.legend(loc="upper left", ncols=2, frameon=True, edgecolor="none", framealpha=1)
