"""C4: the month and year statistics are translation symmetric, with an exponential kernel."""

import numpy as np

from verify.measure.claims.figures import fit_figures, p_text, sigma_text
from verify.measure.claims.measurement import Finding, graded
from verify.measure.claims.rules import ALPHA, BALANCED, INDEFINITE, LEAST_R2
from verify.measure.claims.sample import Sample, layout_of, sample_of
from verify.measure.concepts import CONCEPTS
from verify.measure.corpus.counts import MODAL_MAY
from verify.measure.corpus.mstar import mstar_of_counts
from verify.measure.fit import fit_kernel, separation_r2
from verify.measure.fit.statistics import chance_r2


def months(source: str) -> Finding:
    sample = sample_of(source)
    finding = _block(sample, "months", "circle")
    if MODAL_MAY in sample.counts:
        finding.figures["r2_with_modal_may"] = _r2_with_modal_may(sample)
    return finding


def years(source: str) -> Finding:
    return _block(sample_of(source), "years", "line")


def _block(sample: Sample, name: str, shape: str) -> Finding:
    block, layout = sample.block(name), layout_of(name)
    result, kernel = sample.block_fit(name)
    bare = fit_kernel(block, layout, centred=False, offset=False)
    r2 = separation_r2(block, layout)
    pairs = sample.counts.block(sample.counts.rows(CONCEPTS[name].words))
    merged = name == "months" and sample.counts.merge_may
    return Finding(
        graded(
            supported=result.verdict == shape and kernel.r2 >= LEAST_R2,
            mixed=result.p_value <= ALPHA,
        ),
        f"Separation explains {r2:.0%} off the diagonal, and the kernel {kernel.r2:.0%} "
        f"({p_text(result.p_value)}, shape: {result.verdict}). σ is {sigma_text(kernel)}; without "
        f"an offset, {sigma_text(bare)}." + " The modal 'may' is counted as the month." * merged,
        {
            "corpus": sample.description(),
            "r2": r2,
            "chance_r2": chance_r2(layout),
            "kernel": {"with_offset": kernel.as_json(), "without_offset": bare.as_json()},
            "centred": fit_figures(result),
            "zero_counts": float(np.mean(pairs == 0)),
        },
    )


def _r2_with_modal_may(sample: Sample) -> float:
    """What R² would be had the text been lower-cased before it was counted."""
    words = CONCEPTS["months"].words
    rows = sample.counts.rows([*words, MODAL_MAY])
    merge = np.eye(len(words), len(rows))
    merge[words.index("May"), -1] = 1
    totals = sample.counts.totals.astype(float)
    pairs = merge @ sample.counts.block(rows) @ merge.T
    block = mstar_of_counts(pairs, merge @ totals[rows], totals.sum())
    return separation_r2(block, layout_of("months"))


def spectrum(source: str) -> Finding:
    sample = sample_of(source)
    values = sample.spectrum.values
    values = values[abs(values) > len(values) * np.finfo(float).eps * abs(values[0])]
    negative = float(np.mean(values < 0))
    on_top = float(np.mean(values[:100] < 0))
    return Finding(
        graded(
            supported=BALANCED[0] <= negative <= BALANCED[1],
            mixed=INDEFINITE[0] <= negative <= INDEFINITE[1],
        ),
        f"{negative:.0%} of {len(values):,} eigenvalues are negative, and {on_top:.0%} of the top "
        f"{len(values[:100])}. Sampling noise alone would make about half of them negative.",
        {
            "corpus": sample.description(),
            "negative_share": negative,
            "negative_share_of_top_100": on_top,
            "negative_weight": float(-values[values < 0].sum() / abs(values).sum()),
            "least": float(values.min()),
            "greatest": float(values.max()),
        },
    )


def parts(source: str) -> Finding:
    sample = sample_of(source)
    rows = {name: sample.concept_rows(name) for name in ("months", "years")}
    values = sample.spectrum.values
    weights = {"positive": values.clip(min=0), "negative": -values.clip(max=0), "both": abs(values)}
    r2 = {
        name: {
            part: separation_r2(sample.spectrum.block(rows[name], weights[part]), layout_of(name))
            for part in weights
        }
        for name in rows
    }
    symmetric = [r2[name][part] >= LEAST_R2 for name in rows for part in ("positive", "negative")]
    told = (
        f"{r2[name]['positive']:.0%} of M⁺ and {r2[name]['negative']:.0%} of M⁻ on the {name}"
        for name in rows
    )
    return Finding(
        graded(supported=all(symmetric), mixed=any(symmetric)),
        f"Separation explains {', and '.join(told)}.",
        {"corpus": sample.description(), "r2": r2},
    )
