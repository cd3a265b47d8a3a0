"""C8: statistics that exist only in the prompt. Unrelated nouns name the cells of a grid."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from verify.measure.activations import LanguageModel
from verify.measure.claims.figures import p_text
from verify.measure.claims.measurement import Finding, graded
from verify.measure.claims.rules import ALPHA, GRID_SIDE, LEAST_OVERLAP
from verify.measure.concepts import CONCEPTS
from verify.measure.fit import Layout, centred_gram, cosine_modes, fit, principal_components

WALKS, STEPS = 4, 480  # a walk fits a context of 512 tokens
NOUNS = (*CONCEPTS["control"].words, "apple", "bird", "milk", "sand")
CELLS = np.indices((GRID_SIDE, GRID_SIDE)).reshape(2, -1).T
_READ = slice(STEPS // 2, None)  # the first half only shows the model the grid


def grid(source: str) -> Finding:
    random = np.random.default_rng(0)
    walks = [random_walk(random) for _ in range(WALKS)]
    # Each walk has its own naming, so that what the nouns mean favours no layout.
    names = [random.permutation(NOUNS) for _ in walks]
    shuffled = [np.concatenate([*map(random.permutation, np.split(walk, 2))]) for walk in walks]
    trained, unordered = np.split(_grams(LanguageModel(source), walks + shuffled, names * 2), 2)
    finding = judge(trained, unordered, _grams(LanguageModel(source, False), walks, names))
    finding.figures.update(model=source, walks=WALKS, steps=STEPS)
    return finding


def random_walk(random: np.random.Generator) -> NDArray:
    """Steps between neighbouring cells. The part that is read visits every cell."""
    neighbours = [np.flatnonzero(abs(CELLS - cell).sum(axis=1) == 1) for cell in CELLS]
    while True:
        walk = [random.integers(len(CELLS))]
        while len(walk) < STEPS:
            walk.append(random.choice(neighbours[walk[-1]]))
        if len(set(walk[_READ])) == len(CELLS):
            return np.array(walk)


def judge(trained: NDArray, shuffled: NDArray, untrained: NDArray) -> Finding:
    """Apply the rule to the cells' centred Gram matrices: walks × layers × cells × cells."""
    by_layer = {
        "trained": _overlaps(trained),
        "shuffled": _overlaps(shuffled),
        "untrained": _overlaps(untrained),
    }
    best = max(by_layer["trained"])
    # Layer 0 knows only a word and its place, and a walk lingers in one part of the grid.
    controls = max(by_layer["shuffled"]), max(by_layer["untrained"]), by_layer["trained"][0]
    order = fit(trained.mean(axis=0), periodic=False, gram=True, coordinates=CELLS, alpha=ALPHA)
    layer = by_layer["trained"].index(best)
    return Finding(
        graded(
            supported=max(controls) < LEAST_OVERLAP <= best,
            mixed=order.p_value <= ALPHA and best > max(controls),
        ),
        f"At layer {layer}, the top two components overlap the grid's modes by {best:.2f} "
        f"({p_text(order.p_value)} for the order). Shuffled: {controls[0]:.2f}. Untrained: "
        f"{controls[1]:.2f}. Layer 0: {controls[2]:.2f}. Chance: {2 / (len(CELLS) - 1):.2f}.",
        {"layer": layer, "overlap": best, "p_value": order.p_value, "overlap_by_layer": by_layer},
    )


def _grams(model: LanguageModel, walks: Sequence[NDArray], names: Sequence[NDArray]) -> NDArray:
    grams = []
    for walk, nouns in zip(walks, names, strict=True):
        states = model.read(nouns[walk].tolist())[:, _READ]
        visits = walk[_READ] == np.arange(len(CELLS))[:, None]
        means = visits / visits.sum(axis=1, keepdims=True) @ states
        grams.append([centred_gram(layer) for layer in means])
    return np.array(grams)


def _overlaps(grams: NDArray) -> list[float]:
    """By layer. The slowest cosines are the exact modes of the grid's Laplacian."""
    modes = cosine_modes(Layout.at(CELLS, periodic=False), 2)
    planes = np.array([[principal_components(one)[1][:, :2] for one in walk] for walk in grams])
    return (np.sum((modes.T @ planes) ** 2, axis=(2, 3)).mean(axis=0) / 2).tolist()
