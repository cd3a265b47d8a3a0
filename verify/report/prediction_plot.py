"""A picture of a prediction: its spectrum, its first modes, and the curve that they draw."""

from dataclasses import replace

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from theory.predict import Prediction

MAX_POINTS, MAX_CURVES = 2000, 4


def draw(prediction: Prediction) -> Figure:
    figure = Figure(figsize=(12, 3.8), layout="constrained")
    spectrum, modes, plane = figure.subplots(1, 3)
    size = f"L = {prediction.size}" if prediction.size else "continuum"
    width = prediction.basis if prediction.sigma is None else f"σ = {float(prediction.sigma):.4g}"
    figure.suptitle(f"{prediction.boundary} boundary, {width}, {size}")

    spectrum.plot(np.arange(1, prediction.modes + 1), prediction.eigenvalues, "o", ms=4)
    spectrum.set_yscale("log" if prediction.eigenvalues.min() > 0 else "linear")
    spectrum.xaxis.set_major_locator(MaxNLocator(integer=True))
    spectrum.set(xlabel="mode", ylabel="eigenvalue")

    few = replace(prediction, modes=min(prediction.modes, MAX_CURVES))
    stride = 1 + len(few.positions) // MAX_POINTS
    positions, coordinates = few.positions[::stride], few.coordinates[::stride]
    for mode, column in enumerate(coordinates.T, 1):
        modes.plot(positions, column, "o-" if len(column) <= 40 else "-", ms=3, label=f"PC{mode}")
    modes.set(xlabel="position x", ylabel="PCA coordinate")
    modes.legend(fontsize="small")

    second = coordinates[:, 1] if few.modes > 1 else np.zeros(len(positions))
    points = plane.scatter(coordinates[:, 0], second, c=positions, s=18)
    plane.set(xlabel="PC1", ylabel="PC2" if few.modes > 1 else "")
    plane.set_aspect("equal", adjustable="datalim")
    figure.colorbar(points, label="position x")
    return figure
