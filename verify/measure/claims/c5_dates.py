"""C5 on the 365 calendar dates, each of which is made one token."""

import calendar
import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from verify.measure.claims.c5 import compare, curve_finding
from verify.measure.claims.figures import fit_figures, p_text, share_as_good, sigma_text
from verify.measure.claims.measurement import Finding, graded
from verify.measure.claims.rules import ALPHA, CURVE_DIMENSIONS
from verify.measure.claims.text import Text
from verify.measure.concepts import CONCEPTS
from verify.measure.corpus.mstar import mstar_block
from verify.measure.fit import Layout, centre, fit, fit_kernel

SHUFFLES = 199
_MONTHS = CONCEPTS["months"].words
_LENGTHS = [calendar.monthrange(2001, month)[1] for month in range(1, 13)]
DATES = tuple(
    f"{month.lower()}{day + 1}"
    for month, length in zip(_MONTHS, _LENGTHS, strict=True)
    for day in range(length)
)
_MONTH, _DAY = f"({'|'.join(_MONTHS)})", r"(\d\d?)(?:st|nd|rd|th)?"
_DAY_FIRST = rf"(?<!\d[,.]){_DAY} (?:of )?{_MONTH}\b"
_MONTH_FIRST = rf"{_MONTH} {_DAY}\b(?![,.]\d\d\d\b)"
_DATE = re.compile(rf"(?=[0-9ADFJMNOS])\b(?:{_DAY_FIRST}|{_MONTH_FIRST})")  # looks ahead for speed


def with_dates_joined(block: str) -> str:
    """Both "4 July" and "July 4th" become "July4"."""
    return _DATE.sub(lambda date: f"{date[2] or date[3]}{int(date[1] or date[4])}", block)


def dates(source: str) -> Finding:
    sample = Text.read(Path(source), with_dates_joined, DATES).sample
    rows = sample.counts.rows(DATES)
    block = mstar_block(sample.counts, rows)
    order = fit(block, periodic=True, gram=True, alpha=ALPHA)
    kernel = fit_kernel(block, Layout.lattice(len(DATES), periodic=True), centred=False)
    grams = {
        str(d or "full"): sample.spectrum.gram(sample.rows(DATES), d)
        for d in (*CURVE_DIMENSIONS, None)
    }
    curve = curve_finding(sample, {d: compare(gram, kernel) for d, gram in grams.items()})
    within = {d: _order_within_months(gram, kernel.shape) for d, gram in grams.items()}
    return Finding(
        graded(
            supported=curve.status == "supported" and max(within.values()) <= ALPHA,
            mixed=curve.status != "not-supported" and order.p_value <= ALPHA,
        ),
        f"In M* the shape is: {order.verdict} ({p_text(order.p_value)}), and σ is "
        f"{sigma_text(kernel)}. {curve.summary} Against shuffled days within each month, "
        f"{p_text(max(within.values()))} at worst.",
        curve.figures
        | {
            "block": fit_figures(order),
            "kernel": kernel.as_json(),
            "within_months_p_value": within,
            "median_frequency": float(np.median(sample.counts.frequencies[rows])),
            "zero_counts": float(np.mean(sample.counts.block(rows) == 0)),
        },
    )


def _order_within_months(gram: NDArray, predicted: NDArray) -> float:
    """Twelve clusters on a ring would pass every other test, and fail this one."""
    gram, random = centre(gram), np.random.default_rng(0)
    month = np.repeat(np.arange(12), _LENGTHS)
    orders = (np.lexsort((random.random(len(month)), month)) for _ in range(SHUFFLES))
    scores = np.array([np.vdot(gram[np.ix_(order, order)], predicted) for order in orders])
    return share_as_good(scores >= np.vdot(gram, predicted) - 1e-9 * abs(scores).max())
