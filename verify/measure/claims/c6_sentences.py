"""C6 as the abstract has it: sentences are removed from the text, not entries from M*."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from verify.measure.claims.bounds import full_rank_bounds
from verify.measure.claims.c6 import circle_figures
from verify.measure.claims.measurement import Finding, graded
from verify.measure.claims.rules import ALPHA, MODERATE_DIMENSIONS
from verify.measure.claims.text import WINDOW, Text, text_of
from verify.measure.concepts import CONCEPTS
from verify.measure.corpus.lexicon import END

_MONTHS = CONCEPTS["months"].words


def sentences(source: str) -> Finding:
    text = text_of(source)
    doomed = with_two_months(text)
    rest = text.without(doomed)
    found = {
        "intact": _figures(text, text),
        "removed": _figures(rest, text),
        # Months in neighbouring sentences still share a window, so this goes further.
        "kept_apart": _figures(months_kept_apart(rest), text),
        "shuffled": _figures(rest.shuffled(rest.places(_MONTHS), np.random.default_rng(0)), text),
    }
    bounds = full_rank_bounds(text.sample, text.sample.concept_rows("months"))
    least = min(bounds[name]["value"] for name in ("bound", "sharp_bound"))

    def listed(arm: str, key: str) -> list[Any]:
        return [found[arm]["by_dimension"][str(d)][key] for d in MODERATE_DIMENSIONS]

    def ordered(arm: str) -> bool:
        return min(listed(arm, "p_value")) <= ALPHA / len(MODERATE_DIMENSIONS)

    def told(arm: str) -> str:
        r2 = ", ".join(f"{value:.2f}" for value in listed(arm, "r2"))
        return f"{', '.join(listed(arm, 'verdict'))}, with R² = {r2}"

    return Finding(
        graded(
            supported=set(listed("removed", "verdict")) == {"circle"} and not ordered("shuffled"),
            mixed=ordered("removed"),
        ),
        f"Without {len(doomed):,} sentences, at d = {', '.join(map(str, MODERATE_DIMENSIONS))}: "
        f"{told('removed')}. With no two months in any window: {told('kept_apart')}. "
        f"With their names shuffled: {told('shuffled')}. Zeroing their block B instead moves the "
        f"full-rank Gram matrix by {bounds['move']:.3g} (at most {bounds['beta']:.3g}, by "
        f"full-rank), and the move differs from |B| by {bounds['error']:.3g} (at most "
        f"{least:.3g}).",
        {
            "corpus": text.sample.description(),
            "sentences_removed": len(doomed),
            "full_rank": bounds,
            **found,
        },
    )


def with_two_months(text: Text) -> NDArray:
    """The sentences that name two different months."""
    first, second = _changes_of_month(text)
    return np.unique(text.sentences[first][text.sentences[first] == text.sentences[second]])


def months_kept_apart(text: Text) -> Text:
    """The text, broken half way between any two different months that share a window."""
    first, second = _changes_of_month(text)
    return text.inserted(((first + second + 1) // 2)[second - first <= WINDOW], END)


def _changes_of_month(text: Text) -> tuple[NDArray, NDArray]:
    """The places of each month and of the next that is named, where the two differ."""
    places = text.places(_MONTHS)
    differ = np.diff(text.rows[places]) != 0
    return places[:-1][differ], places[1:][differ]


def _figures(edited: Text, intact: Text) -> dict[str, Any]:
    months = intact.sample.concept_rows("months")
    left, before = (np.triu(one.counts.block(months), 1).sum() for one in (edited, intact))
    move = edited.sample.spectrum.gram(months) - intact.sample.spectrum.gram(months)
    return {
        "month_pairs_left": float(left / (before or 1)),
        "move_at_full_rank": float(np.linalg.norm(move)),
        "by_dimension": {
            str(d or "full"): circle_figures(intact.sample, edited.sample.spectrum.gram(months, d))
            for d in (*MODERATE_DIMENSIONS, None)
        },
    }
