"""Change one statistic in the text, and see whether the geometry follows.

If the months' inner products are their block of M*, then raising one entry by δ lowers that
pair's squared distance by 2δ, and moves no other pair. The added lines hold two words each, so
that neither month gains the other's contexts.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from verify.measure.claims import training
from verify.measure.claims.measurement import Finding, graded
from verify.measure.claims.rules import CURVE_DIMENSIONS, EDIT_FACTOR, EDITED_PAIR
from verify.measure.claims.text import WINDOW, Text, text_of
from verify.measure.concepts import CONCEPTS
from verify.measure.corpus.lexicon import END
from verify.measure.fit import centred_gram
from verify.measure.fit.statistics import squared_distances

_MONTHS = CONCEPTS["months"].words
_PAIR = tuple(_MONTHS.index(month) for month in EDITED_PAIR)


def intervention(source: str) -> Finding:
    text, random = text_of(source), np.random.default_rng(0)
    months = text.sample.concept_rows("months")
    lines = _lines(text, random)
    partners = random.choice(text.rows[text.rows != END], lines.size)
    sham_lines = random.permuted(np.column_stack([lines.ravel(), partners]), axis=1)

    def grams(version: Text, trained: NDArray | None = None) -> dict[str, NDArray]:
        trained = training.train(version) if trained is None else trained
        spectrum = version.sample.spectrum
        return {
            "predicted": version.sample.block("months"),
            **{str(d or "full"): spectrum.gram(months, d) for d in (*CURVE_DIMENSIONS, None)},
            "word2vec": centred_gram(trained[months]),
        }

    before = grams(text, training.trained_on(source))
    after, sham = (grams(text.with_lines(added, random)) for added in (lines, sham_lines))
    moves = {name: move(before[name], after[name], sham[name]) for name in before}
    follows = [moves[name]["as_predicted"] for name in ("full", "word2vec")]

    def told(name: str) -> str:
        one = moves[name]
        return (
            f"{one['change'] / one['before']:+.0%} (rank {one['rank']} of 66 falls; "
            f"control {one['sham_change'] / one['before']:+.0%})"
        )

    return Finding(
        graded(supported=all(follows), mixed=any(follows)),
        f"With {len(lines):,} lines added, the squared distance from {' to '.join(EDITED_PAIR)} "
        f"changes by {told('full')} at full rank, and by {told('word2vec')} in word2vec. At full "
        f"rank that is {moves['full']['change']:+.2f}, where M*'s block predicts "
        f"{moves['predicted']['change']:+.2f}.",
        {
            "corpus": text.sample.description(),
            "training": training.SETTINGS | {"epochs": training.epochs(text)},
            "lines": len(lines),
            "mstar": [float(one["predicted"][_PAIR]) for one in (before, after)],
            "squared_distance": moves,
        },
    )


def move(before: NDArray, after: NDArray, sham: NDArray) -> dict[str, Any]:
    """How the edited pair's squared distance changes. Rank 1 is the greatest fall of any pair."""
    start = squared_distances(before)
    change, sham_change = (squared_distances(gram) - start for gram in (after, sham))
    rank = int(np.sum(change[np.triu_indices(len(start), 1)] <= change[_PAIR]))
    return {
        "before": float(start[_PAIR]),
        "change": float(change[_PAIR]),
        "sham_change": float(sham_change[_PAIR]),
        "rank": rank,
        "as_predicted": bool(rank == 1 and change[_PAIR] < min(0, 2 * sham_change[_PAIR])),
    }


def _lines(text: Text, random: np.random.Generator) -> NDArray:
    """The pair, in either order, often enough to multiply its count, or its count by chance."""
    rows, totals = text.counts.rows(EDITED_PAIR), text.counts.totals.astype(float)
    weight = max(float(text.counts.block(rows)[0, 1]), totals[rows].prod() / max(totals.sum(), 1))
    count = int(np.ceil((EDIT_FACTOR - 1) * weight / WINDOW))
    return random.permuted(np.tile(rows, (count, 1)), axis=1)
