"""The curves that the principal components draw."""

from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.linalg import orthogonal_procrustes

from theory import predict
from theory.notation import integers
from theory.numerics.arrays import array_function
from theory.paper.corollary_2 import cosine, sine
from verify.measure.concepts import CONCEPTS
from verify.report.figures.drawing import DOTS, THEORY, canvas, components

j, n = integers("j n")


def months() -> Figure:
    sigma, size = Fraction(1, 3), 12
    values, vectors = components("periodic", size, sigma)
    predicted, dots = predict.periodic(sigma, size).coordinates, vectors * np.sqrt(values)
    for pair in (slice(0, 2), slice(2, 4)):
        dots[:, pair] @= orthogonal_procrustes(dots[:, pair], predicted[:, pair])[0]
    between = np.linspace(0, size, 400)
    curve = [
        array_function(wave(n, j), "j")(between, n=harmonic, L=size, sigma=sigma)
        for wave, harmonic in ((sine, 1), (cosine, 1), (sine, 2))
    ]
    figure = canvas(3.7)
    flat, solid = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2, projection="3d")
    flat.plot(*curve[:2], color=THEORY, label="theory")
    flat.plot(*dots.T[:2], **DOTS, label="computed")
    for name, place in zip(CONCEPTS["months"].words, dots[:, :2], strict=True):
        flat.annotate(name[:3], 1.17 * place, ha="center", va="center", fontsize=9)
    reach = 1.35 * curve[0].max()
    flat.set(xlabel="PC1", ylabel="PC2", aspect="equal", xlim=(-reach, reach), ylim=(-reach, reach))
    flat.legend(loc="center", frameon=False)
    solid.plot(*curve, color=THEORY)
    solid.plot(*dots.T[:3], **DOTS)
    view: Any = solid
    view.set(xlabel="PC1", ylabel="PC2", zlabel="PC3")
    view.view_init(elev=28, azim=-28)
    view.set_box_aspect((1, 1, 0.55), zoom=0.88)
    for axis in (view.xaxis, view.yaxis, view.zaxis):
        axis.set_ticklabels([])
        axis.labelpad = -8
    solid.locator_params(nbins=3)
    return figure


def years() -> Figure:
    sigma, size, count = Fraction(1, 2), 60, 4
    values, vectors = components("open", size, sigma)
    curves = predict.open(sigma, modes=count).coordinates
    dots = (vectors * np.sqrt(values))[:, :count]
    dots *= np.sign(dots[0] * curves[0])
    figure = canvas(4.9)
    pairs = [(a, b) for a in range(count) for b in range(a + 1, count)]
    for axes, (a, b) in zip(figure.subplots(2, 3).flat, pairs, strict=True):
        axes.plot(curves[:, a], curves[:, b], color=THEORY)
        axes.scatter(dots[:, a], dots[:, b], c=np.arange(size), s=11, cmap="plasma", zorder=3)
        axes.set(xlabel=f"PC{a + 1}", ylabel=f"PC{b + 1}")
        axes.locator_params(nbins=3)
    return figure
