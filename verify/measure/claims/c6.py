"""C6: the months' circle survives zeroing their block, and seasonal words are what carry it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theory.errors import InputError
from verify.measure.claims.figures import agreement, fit_figures, p_text, share_as_good
from verify.measure.claims.measurement import Finding, graded
from verify.measure.claims.rules import ALPHA, MODERATE_DIMENSIONS, SLOPES
from verify.measure.claims.sample import Sample, Spectrum, fit_gram, layout_of, sample_of
from verify.measure.concepts import NUMBER_WORDS, SEASONAL_WORDS
from verify.measure.corpus.embedding import with_block_zeroed
from verify.measure.fit import Layout, centre, cosine_modes, principal_components, separation_r2

DIMENSIONS = (10, 30, *MODERATE_DIMENSIONS, None)
HELPER_COUNTS = (8, 16, 32, 64, 128, 256, 512)
RANDOM_SETS, RANDOM_SEQUENCES = 999, 59


def zeroed(source: str) -> Finding:
    sample = sample_of(source)
    months = sample.concept_rows("months")
    spectra = {"intact": sample.spectrum, "zeroed": sample.spectrum_without(months)}
    found = {
        str(d or "full"): {
            kind: circle_figures(sample, spectrum.gram(months, d))
            for kind, spectrum in spectra.items()
        }
        for d in DIMENSIONS
    }
    after = [found[str(d)]["zeroed"] for d in MODERATE_DIMENSIONS]
    before = [found[str(d)]["intact"] for d in MODERATE_DIMENSIONS]

    def listed(figures: list[dict[str, Any]], key: str, style: str = "") -> str:
        return ", ".join(format(one[key], style) for one in figures)

    return Finding(
        graded(
            supported=all(one["verdict"] == "circle" for one in after),
            mixed=any(one["p_value"] <= ALPHA / len(after) for one in after),
        ),
        f"At d = {', '.join(map(str, MODERATE_DIMENSIONS))}, zeroed: {listed(after, 'verdict')}, "
        f"with R² = {listed(after, 'r2', '.2f')}. Intact: {listed(before, 'verdict')}, with "
        f"R² = {listed(before, 'r2', '.2f')}.",
        {"corpus": sample.description(), "by_dimension": found},
    )


def helpers(source: str) -> Finding:
    sample = sample_of(source)
    months = sample.concept_rows("months")
    seasonal, numbers = (
        circle_figures(sample, _rebuilt(sample.matrix, months, sample.rows(words)))
        for words in (SEASONAL_WORDS, NUMBER_WORDS)
    )
    size, layout = len(SEASONAL_WORDS), layout_of("months")
    pool, random = _other_words(sample, months, size), np.random.default_rng(0)
    sets = (random.choice(pool, size, replace=False) for _ in range(RANDOM_SETS))
    by_chance = np.array(
        [separation_r2(_rebuilt(sample.matrix, months, rows), layout) for rows in sets]
    )
    as_good = share_as_good(by_chance >= seasonal["r2"])
    return Finding(
        graded(
            supported=as_good <= ALPHA and numbers["p_value"] > ALPHA,
            mixed=seasonal["p_value"] <= ALPHA,
        ),
        f"Seasonal words give R² = {seasonal['r2']:.2f} ({p_text(seasonal['p_value'])}), and "
        f"number words {numbers['r2']:.2f} ({p_text(numbers['p_value'])}). Random sets of ten have "
        f"a median of {np.median(by_chance):.2f}, and {as_good:.1%} do as well as the seasonal.",
        {
            "corpus": sample.description(),
            "seasonal": seasonal,
            "numbers": numbers,
            "random": {
                "sets": RANDOM_SETS,
                "median_r2": float(np.median(by_chance)),
                "as_good_as_seasonal": as_good,
            },
        },
    )


def scaling(source: str) -> Finding:
    sample = sample_of(source)
    months, matrix = sample.concept_rows("months"), sample.matrix
    pool, random = _other_words(sample, months, HELPER_COUNTS[-1]), np.random.default_rng(0)
    draws = [random.permutation(pool) for _ in range(RANDOM_SEQUENCES)]
    # Helpers picked on the months that they are tested on would draw a circle in any order. So
    # they are picked on every other month and tested on the rest, both ways round.
    halves = months[0::2], months[1::2]
    picked = [_most_seasonal(matrix, half, pool) for half in reversed(halves)]
    shuffles = [random.permutation(months) for _ in range(5)]
    errors = np.median([_errors(matrix, months, draw) for draw in draws], axis=0)
    held_out = _held_out_errors(matrix, halves, picked)
    by_chance = np.array([_held_out_errors(matrix, halves, (draw, draw)) for draw in draws])
    forged = [_errors(matrix, fake, _most_seasonal(matrix, fake, pool)) for fake in shuffles]
    slope = float(np.polyfit(np.log(HELPER_COUNTS), np.log(errors.clip(min=1e-12)), 1)[0])
    as_good = share_as_good(by_chance.mean(axis=1) <= held_out.mean())
    holds = SLOPES[0] <= slope <= SLOPES[1], as_good <= ALPHA
    return Finding(
        graded(supported=all(holds), mixed=any(holds)),
        f"From {HELPER_COUNTS[0]} to {HELPER_COUNTS[-1]} random helpers the error goes from "
        f"{errors[0]:.2f} to {errors[-1]:.2f} (slope {slope:.2f}). On held-out months it averages "
        f"{held_out.mean():.2f} with seasonal helpers and {by_chance.mean():.2f} with random ones "
        f"({p_text(as_good)}).",
        {
            "corpus": sample.description(),
            "helpers": list(HELPER_COUNTS),
            "random": errors.tolist(),
            "slope": slope,
            "held_out": {
                "seasonal": held_out.tolist(),
                "random": np.median(by_chance, axis=0).tolist(),
                "p_value": as_good,
            },
            "picked_for_a_shuffled_order": np.median(forged, axis=0).tolist(),
        },
    )


def procrustes_error(gram: NDArray) -> float:
    """How far the top two components are from a regular polygon, after the best rotation,
    reflection and scale: 0 for the polygon itself, and 1 for a shape unrelated to it."""
    plane = _plane(gram)
    polygon = cosine_modes(Layout.lattice(len(gram), periodic=True), 2)
    sizes = np.linalg.norm(plane) * np.linalg.norm(polygon)
    agreement = np.linalg.norm(polygon.T @ plane, "nuc") / (sizes or 1)
    return float(np.sqrt(max(0, 1 - agreement**2)))


def _plane(gram: NDArray) -> NDArray:
    values, components = principal_components(centre(gram))
    return components[:, :2] * np.sqrt(values[:2].clip(min=0))


def circle_figures(sample: Sample, gram: NDArray) -> dict[str, Any]:
    result = fit_gram(gram, "months")
    around = np.argsort(np.arctan2(*_plane(gram).T))
    steps = set(np.diff(around) % len(gram))
    return fit_figures(result) | {
        "procrustes_error": procrustes_error(gram),
        "in_calendar_order": steps in ({1}, {len(gram) - 1}),
        "correlation_with_block": agreement(gram, sample.block("months")),
    }


def _rebuilt(matrix: NDArray, months: NDArray, helper_rows: NDArray) -> NDArray:
    """The months' centred Gram matrix, from only them and the helpers, with their block zeroed."""
    rows, first = np.concatenate([months, helper_rows]), np.arange(len(months))
    return centre(Spectrum.of(with_block_zeroed(matrix[np.ix_(rows, rows)], first)).gram(first))


def _other_words(sample: Sample, months: NDArray, needed: int) -> NDArray:
    pool = np.setdiff1d(np.arange(len(sample.matrix)), months)
    if len(pool) <= needed:
        raise InputError(
            f"the corpus has {len(pool)} words besides the months: over {needed} needed"
        )
    return pool


def _most_seasonal(matrix: NDArray, months: NDArray, pool: NDArray) -> NDArray:
    """The pool, by falling amplitude of the first harmonic in M* over these months."""
    amplitudes = abs(np.fft.rfft(matrix[np.ix_(months, pool)], axis=0)[1])
    return pool[np.argsort(-amplitudes, kind="stable")]


def _errors(matrix: NDArray, months: NDArray, ranked: NDArray) -> list[float]:
    return [procrustes_error(_rebuilt(matrix, months, ranked[:count])) for count in HELPER_COUNTS]


def _held_out_errors(
    matrix: NDArray, halves: Sequence[NDArray], rankings: Sequence[NDArray]
) -> NDArray:
    folds = zip(halves, rankings, strict=True)
    return np.mean([_errors(matrix, half, ranked) for half, ranked in folds], axis=0)
