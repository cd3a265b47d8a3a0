"""C5 for vectors that were trained, where the paper only diagonalises."""

from typing import Any

import numpy as np

from verify.measure.claims import training
from verify.measure.claims.figures import agreement, fit_figures
from verify.measure.claims.measurement import Finding, graded
from verify.measure.claims.rules import ALPHA, LEAST_R2, TRAINED_DIMENSION
from verify.measure.claims.sample import fit_gram
from verify.measure.claims.text import text_of
from verify.measure.concepts import CONCEPTS
from verify.measure.corpus.lexicon import END
from verify.measure.fit import centred_gram

_SHAPES = {"months": "circle", "years": "line"}


def word2vec(source: str) -> Finding:
    text = text_of(source)
    has_years = all(year in text.counts for year in CONCEPTS["years"].words)
    rows = {name: text.sample.concept_rows(name) for name in ["months"] + ["years"] * has_years}
    # Shuffling keeps each word's frequency, which alone gives both embeddings some geometry.
    shuffled = text.shuffled(np.flatnonzero(text.rows != END), np.random.default_rng(0))
    found: dict[str, dict[str, Any]] = {}
    for name, kept in rows.items():
        trained = centred_gram(training.trained_on(source)[kept])
        spectral, control = (
            one.sample.spectrum.gram(kept, TRAINED_DIMENSION) for one in (text, shuffled)
        )
        found[name] = fit_figures(fit_gram(trained, name)) | {
            "correlation": agreement(trained, spectral),
            "correlation_with_shuffled": agreement(trained, control),
            "spectral": fit_figures(fit_gram(spectral, name)),
        }

    def beats_control(one: dict[str, Any]) -> bool:
        return one["correlation"] > abs(one["correlation_with_shuffled"])

    return Finding(
        graded(
            supported=all(
                one["verdict"] == _SHAPES[name]
                and one["correlation"] ** 2 >= LEAST_R2
                and beats_control(one)
                for name, one in found.items()
            ),
            mixed=any(one["p_value"] <= ALPHA / 2 and beats_control(one) for one in found.values()),
        ),
        " ".join(
            f"The trained {name} have R² = {one['r2']:.2f} (shape: {one['verdict']}). They "
            f"correlate with M*'s embedding by {one['correlation']:.2f}, and with the shuffled "
            f"text's by {one['correlation_with_shuffled']:.2f}."
            for name, one in found.items()
        ),
        {
            "corpus": text.sample.description(),
            "training": training.SETTINGS | {"epochs": training.epochs(text)},
            **found,
        },
    )
