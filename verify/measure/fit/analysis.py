"""From vectors to a verdict."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from theory.errors import InputError
from verify.measure.fit.inputs import as_stack, centred_grams, kept_items
from verify.measure.fit.layout import Layout
from verify.measure.fit.permutation import order_test
from verify.measure.fit.result import Fit

MOST_PERMUTATIONS = 1_000_000


def fit(
    vectors: ArrayLike,
    *,
    periodic: bool,
    gram: bool = False,
    coordinates: ArrayLike | None = None,
    period: float | None = None,
    labels: Sequence[str] | None = None,
    exclude: Sequence[str] = (),
    token_counts: ArrayLike | None = None,
    template: int | None = None,
    layer: int | None = None,
    alpha: float = 0.05,
    seed: int = 0,
    permutations: int | None = None,
) -> Fit:
    """Test whether items lie, in the order given, on the theory's circle or open curve.

    `vectors` is items x d, layers x items x d or templates x layers x items x d; with `gram`, its
    last two axes hold inner products instead. The best `template` and `layer` are chosen unless
    given, and the p-value pays for the choice. Items are evenly spaced unless `coordinates`
    (items, or items x 2) place them, on a ring of length `period`. `exclude` drops items by label
    (by default "1", "2", ...) and leaves their places empty. `token_counts` is one an item, or
    templates x items. `alpha` is the false-positive rate. Bad input raises InputError.
    """
    stack = as_stack(vectors)
    items = stack.shape[-2]
    names = [str(label) for label in (range(1, items + 1) if labels is None else labels)]
    if len(names) != items:
        raise InputError(f"there are {len(names)} labels for {items} items")
    _check_test(alpha, seed, permutations)
    kept = kept_items(names, exclude, periodic)
    layout, assumptions = _layout(items, periodic, coordinates, period)
    layout = layout.select(kept)
    if len(np.unique(layout.positions, axis=0)) < 4:
        raise InputError("the items that are left have fewer than 4 different positions")

    templates, layers = (1, 1, *stack.shape[:-2])[-2:]
    tried = _choices("template", template, templates), _choices("layer", layer, layers)
    grams = centred_grams(stack, gram, kept, names, *tried)
    order = order_test(grams, layout, permutations, seed)
    if 1 / (order.permutations + 1) > alpha:
        raise InputError(
            f"{order.permutations} permutations can never reach p = {alpha:g}: raise --permutations"
        )
    best_template, best_layer = divmod(order.best, len(tried[1]))
    template, layer = tried[0][best_template], tried[1][best_layer]

    counts = None
    if token_counts is not None:
        counts = np.asarray(token_counts)
        if counts.shape not in ((items,), (templates, items)):
            raise InputError(f"the token counts have shape {counts.shape}, for {items} items")
        if counts.dtype.kind not in "fiu" or not np.isfinite(counts).all():
            raise InputError("the token counts must be finite numbers")
        counts = np.broadcast_to(counts, (templates, items))[template, kept].astype(float)
    return Fit(
        gram=grams[order.best].copy(),
        layout=layout,
        labels=tuple(names[item] for item in kept),
        order=order,
        scores=order.scores.reshape(len(tried[0]), len(tried[1])),
        template=template if stack.ndim == 4 else None,
        layer=layer if stack.ndim >= 3 else None,
        token_counts=counts,
        alpha=alpha,
        seed=seed,
        assumptions=assumptions,
    )


def _check_test(alpha: float, seed: int, permutations: int | None) -> None:
    if not 0 < alpha <= 0.5:
        raise InputError(f"alpha must be above 0 and at most 0.5, not {alpha:g}")
    if seed < 0:
        raise InputError(f"the seed must not be negative, but is {seed}")
    if permutations is not None and not 1 <= permutations <= MOST_PERMUTATIONS:
        raise InputError(f"permutations must be from 1 to {MOST_PERMUTATIONS:,}: {permutations}")


def _choices(axis: str, chosen: int | None, count: int) -> range:
    if chosen is None:
        return range(count)
    if not 0 <= chosen < count:
        raise InputError(f"there is no {axis} {chosen}: they run from 0 to {count - 1}")
    return range(chosen, chosen + 1)


def _layout(
    items: int, periodic: bool, coordinates: ArrayLike | None, period: float | None
) -> tuple[Layout, tuple[str, ...]]:
    if period is not None and (coordinates is None or not periodic):
        raise InputError("a period needs --periodic and --coordinates")
    if coordinates is None:
        return Layout.lattice(items, periodic), ()
    layout = Layout.at(coordinates, periodic, period)
    if len(layout) != items:
        raise InputError(f"there are {len(layout)} coordinates for {items} items")
    if periodic and period is None and layout.step and not layout.is_full_lattice:
        assumed = layout.step * layout.size
        return layout, (f"the period is taken to be {assumed:g}; give it with --period",)
    return layout, ()
