"""Edit the text so that two distant months co-occur, and see whether the geometry follows.

Each is inserted beside some mentions of the other, and so takes on some of its contexts. Its row
of M* becomes a blend of the two rows, and so the theory predicts that its vector does too.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from verify.measure.claims import training
from verify.measure.claims.measurement import Finding, graded
from verify.measure.claims.rules import CURVE_DIMENSIONS, EDITED_PAIR, EDITED_SHARE
from verify.measure.claims.sample import Spectrum
from verify.measure.claims.text import Text, text_of
from verify.measure.concepts import CONCEPTS
from verify.measure.fit import centred_gram
from verify.measure.fit.statistics import squared_distances

_MONTHS = CONCEPTS["months"].words
_PAIR = tuple(_MONTHS.index(month) for month in EDITED_PAIR)


def intervention(source: str) -> Finding:
    text, random = text_of(source), np.random.default_rng(0)
    months = text.sample.concept_rows("months")
    pair = months[list(_PAIR)]
    mentions = text.places(EDITED_PAIR)
    chosen = mentions[random.random(len(mentions)) < EDITED_SHARE]
    places, same = chosen + random.integers(2, size=len(chosen)), text.rows[chosen]

    def grams(version: Text, trained: NDArray | None = None) -> dict[str, NDArray]:
        trained = training.train(version) if trained is None else trained
        spectrum = version.sample.spectrum
        spectral = {str(d or "full"): spectrum.gram(months, d) for d in (*CURVE_DIMENSIONS, None)}
        return spectral | {"word2vec": centred_gram(trained[months])}

    edited = text.inserted(places, np.where(same == pair[0], pair[1], pair[0]))
    before, after = grams(text, training.trained_on(source)), grams(edited)
    sham = grams(text.inserted(places, same))
    moves = {name: move(before[name], after[name], sham[name]) for name in before}
    follows = [moves[name]["as_predicted"] for name in ("full", "word2vec")]
    predicted = _blended_change(*text.counts.frequencies[pair])
    response = one_entry_response(text.sample.spectrum, pair)

    def told(name: str) -> str:
        one = moves[name]
        return (
            f"{one['change'] / one['before']:+.0%} (rank {one['rank']} of 66 falls; "
            f"control {one['sham_change'] / one['before']:+.0%})"
        )

    return Finding(
        graded(supported=all(follows), mixed=any(follows)),
        f"With {len(chosen):,} words inserted, the squared distance from "
        f"{' to '.join(EDITED_PAIR)} changes by {told('full')} at full rank, and by "
        f"{told('word2vec')} in word2vec. Blending their vectors predicts {predicted:+.0%}.",
        {
            "corpus": text.sample.description(),
            "training": training.SETTINGS | {"epochs": training.epochs(text)},
            "inserted": len(chosen),
            "mstar": [float(one.sample.block("months")[_PAIR]) for one in (text, edited)],
            "squared_distance": moves,
            "predicted_relative_change": predicted,
            "one_entry_response": response,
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


def one_entry_response(spectrum: Spectrum, pair: NDArray) -> float:
    """Raise only the pair's own entry of M*, by a small δ: their squared distance falls by this
    times 2δ at full rank. It is 1 if M* is positive definite, as Assumption 3.1 would have it."""
    first, second = spectrum.modes[pair]
    sums, sizes = (np.add.outer(one, one) for one in (spectrum.values, abs(spectrum.values)))
    slopes = np.divide(sums, sizes, out=sums, where=sizes > 0)  # divided differences of |λ|
    apart = first - second
    return float(-(apart * first) @ slopes @ (apart * second))


def _blended_change(first: int, second: int) -> float:
    """The relative change in squared distance, from the two frequencies, were M* linear in P."""
    kept = first / (first + EDITED_SHARE * second)
    lent = EDITED_SHARE * first / (second + EDITED_SHARE * first)
    return float((kept - lent) ** 2 - 1)
