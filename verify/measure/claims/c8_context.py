"""C8: "May" has other senses. Does it rejoin the months once the prompt says which is meant?"""

import numpy as np
from numpy.typing import NDArray

from verify.measure.activations import LanguageModel
from verify.measure.claims.measurement import Finding, graded
from verify.measure.concepts import CONCEPTS, WORD_TEMPLATES
from verify.measure.fit import centred_gram
from verify.measure.fit.statistics import squared_distances

_MONTHS = CONCEPTS["months"]
_MAY = _MONTHS.words.index("May")


def context(source: str) -> Finding:
    model = LanguageModel(source)
    finding = judge(
        model.activations(_MONTHS.words, _MONTHS.templates).vectors,
        model.activations(_MONTHS.words, WORD_TEMPLATES).vectors,
    )
    prompts = {"about_months": list(_MONTHS.templates), "neutral": list(WORD_TEMPLATES)}
    finding.figures.update(model=source, templates=prompts)
    return finding


def judge(about_months: NDArray, neutral: NDArray) -> Finding:
    """Apply the rule to the months' vectors (templates × layers × 12 × d) in both kinds of prompt.

    The other eleven months are the control.
    """
    told, untold = _distortions(about_months), _distortions(neutral)
    late_told, late_untold = (np.median(one[len(one) // 2 :], axis=0) for one in (told, untold))
    start, effect = told[0], late_untold - late_told
    start_rank, effect_rank = (int(np.sum(one >= one[_MAY])) for one in (start, effect))
    holds = late_told[_MAY] <= start[_MAY] / 2, effect[_MAY] > 0 and effect_rank == 1
    return Finding(
        graded(supported=all(holds), mixed=start_rank == 1 and any(holds)),
        f"May's distortion is {start[_MAY]:.2f} at layer 0 (rank {start_rank} of 12). In the later "
        f"layers it is {late_told[_MAY]:.2f} in prompts about months and {late_untold[_MAY]:.2f} "
        f"in neutral ones (rank {effect_rank} of 12 for that gain).",
        {
            "may_by_layer": {
                "about_months": told[:, _MAY].tolist(),
                "neutral": untold[:, _MAY].tolist(),
            },
            "at_layer_0": start.tolist(),
            "in_later_layers": {
                "about_months": late_told.tolist(),
                "neutral": late_untold.tolist(),
            },
        },
    )


def _distortions(vectors: NDArray) -> NDArray:
    """Layers × months, averaged over the templates. On a regular ring every entry is 0."""
    far = np.array(
        [[squared_distances(centred_gram(one)).mean(axis=1) for one in row] for row in vectors]
    )
    return np.mean(far / np.median(far, axis=-1, keepdims=True) - 1, axis=0)
