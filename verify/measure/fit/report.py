"""A fit as text for the terminal."""

import numpy as np

from verify.measure.fit.kernel import KernelFit
from verify.measure.fit.result import Fit
from verify.measure.fit.rival.comparison import KernelComparison
from verify.measure.fit.statistics import chance_r2
from verify.measure.fit.summary import Summary
from verify.measure.word_lists import named

_MOST_RANKS = 12


def report(
    result: Fit,
    summary: Summary,
    prompt: str | None = None,
    comparison: KernelComparison | None = None,
) -> str:
    rows = [
        *_read(summary, result),
        ("", ""),
        ("verdict", result.verdict),
        *_choice(result, prompt),
        ("R²", f"{result.r2:.2f} off the diagonal (chance: {chance_r2(result.layout):.2f})"),
        ("order", _order(result)),
    ]
    if result.verdict != "none":
        rows += _ends(result)
        rows += _sigma("σ, offset", result.kernel)
        rows += _sigma("σ, no offset", result.kernel_without_offset)
    outliers = ", ".join(f"{result.labels[o.item]} ({o.misfit:.1f}×)" for o in result.outliers)
    rows.append(("outliers", outliers or "none"))
    rows.append(("tokenisation", _tokenisation(result)))
    lines = [f"{name:<14}{text}".rstrip() for name, text in rows]
    lines += ["", *_comparison(comparison)] if comparison else []
    lines += ["", *_modes(result), "", *_decoding(result)]
    if result.warnings:
        lines += ["", *(f"warning: {warning}" for warning in result.warnings)]
    return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)


def _p(value: float) -> str:
    return "< 0.0001" if value < 1e-4 else f"= {value:.2g}"


def _read(summary: Summary, result: Fit) -> list[tuple[str, str]]:
    sizes = [
        f"{count:,} {name}{'s' * (count > 1)}"
        for name in ("item", "dimension", "layer", "template")
        if (count := getattr(summary, f"{name}s"))
    ]
    sizes += ["as a Gram matrix"] * (summary.dimensions is None)
    first, second, *_, last = (label[:20] for label in result.labels)
    labels = f"{first}, {second}, ..., {last}, from {summary.labels_from}"
    return [
        ("read", f"{', '.join(sizes)}, from {summary.file} ({summary.format})"),
        ("labels", labels if summary.labels_from else "none, so the rows are numbered from 1"),
        ("positions", f"{result.layout.boundary}; {summary.positions_from}"),
        ("set aside", named(summary.set_aside) or "nothing"),
    ]


def _ends(result: Fit) -> list[tuple[str, str]]:
    if (closure := result.closure) is None:
        return []
    last, first = (result.labels[item][:20] for item in closure.cut)
    answer = "Yes" if result.verdict == "circle" else "Not shown"
    return [
        ("ends", f"Does {last} lie next to {first}, as on a ring? {answer}."),
        (
            "",
            f"They are {closure.gap:.1f} times as far apart as neighbours (a ring needs under 2).",
        ),
        (
            "",
            f"The kernel's R² is {closure.periodic_r2:.2f} as a ring, {closure.open_r2:.2f} open.",
        ),
        ("", f"An open curve would look this closed by chance with p {_p(closure.p_value)}."),
    ]


def _tokenisation(result: Fit) -> str:
    if result.token_counts is None:
        return "not checked, since the file has no token_counts"
    if result.tokens is None:
        return "every item has the same number of tokens"
    return f"token count explains {result.tokens.r2:.0%} of component {result.tokens.component}"


def _choice(result: Fit, prompt: str | None) -> list[tuple[str, str]]:
    rows = []
    if result.layer is not None:
        rows.append(("layer", str(result.layer)))
    if result.template is not None:
        rows.append(
            ("template", f"{result.template}: {prompt}" if prompt else str(result.template))
        )
    return rows


def _order(result: Fit) -> str:
    text = f"p {_p(result.p_value)} from {result.order.permutations:,} shuffles"
    if result.scores.size > 1:
        text += f", corrected for picking the best of {result.scores.size}"
    return text


def _sigma(name: str, kernel: KernelFit) -> list[tuple[str, str]]:
    def line(scale: float, unit: str) -> str:
        low, high = (end * scale for end in kernel.interval_steps)
        best = f"{kernel.sigma_steps * scale:.3g} {unit}"
        if kernel.identified:
            return f"{best} (95%: {low:.3g} to {high:.3g})"
        if low == 0 and high == np.inf:
            return f"best at {best}" if kernel.has_minimum else ""
        bound = f"over {low:.3g}" if low else f"under {high:.3g}"
        return f"best at {best} (95%: {bound})" if kernel.has_minimum else f"{bound} {unit}"

    layout = kernel.layout
    units = [(1.0, "steps"), (2 / layout.size, "on [-1, 1]")]
    if layout.step:
        units[0] = (layout.step, "in your coordinates")
    lines = [] if kernel.identified else ["not identified"]
    lines += filter(None, (line(*unit) for unit in units))
    lines[0] += f"; kernel R² {kernel.r2:.2f}"
    return [("" if i else name, text) for i, text in enumerate(lines)]


def _comparison(comparison: KernelComparison) -> list[str]:
    lines = [f"{'R² held out':>11}{'fitted':>8}   kernel, with the words spanning [-1, 1]"]
    for candidate in (comparison.kernel, comparison.exponential):
        lines.append(f"{candidate.held_out_r2:>11.3f}{candidate.r2:>8.3f}   {candidate.text}")
        for name, parameter in candidate.parameters.items():
            text = f"{name} is not identified (best at {parameter.value:.3g})"
            if parameter.interval:
                low, high = parameter.interval
                text = f"{name} = {parameter.value:.3g} (95%: {low:.3g} to {high:.3g})"
            lines.append(" " * 24 + text)
    outcome = {
        "kernel": "Your kernel predicts held-out entries better than the exponential",
        "exponential": "The exponential predicts held-out entries better than your kernel",
        None: "Neither kernel is shown to predict held-out entries better",
    }[comparison.better]
    return [*lines, f"{outcome} (p {_p(comparison.p_value)})."]


def _modes(result: Fit) -> list[str]:
    lines = [
        "              variance along the mode        overlap of the component",
        "mode      measured  predicted  plain cosine    theory  plain cosine",
    ]
    lines += [
        f"{m.rank:>4}{m.variance:>14.1%}{m.predicted_variance:>11.1%}{m.cosine_variance:>14.1%}"
        f"{m.overlap:>10.2f}{m.cosine_overlap:>14.2f}"
        for m in result.modes
    ]
    if result.layout.periodic:
        lines.append(
            "The theory makes a pair of modes equal. Of the measured two, the larger is first."
        )
    if result.layout.periodic and result.layout.is_full_lattice:
        lines.append("On a ring every kernel has the plain cosines as its modes.")
    return lines


def _decoding(result: Fit) -> list[str]:
    decoding = result.decoding
    shown = list(range(len(decoding.ranks)))
    if len(shown) > _MOST_RANKS:
        peak = int(np.argmax(decoding.least_squares))
        shown = sorted({0, 1, peak, *np.linspace(0, shown[-1], _MOST_RANKS - 3).astype(int)})
    return [
        f"held-out decoding error, trained on {decoding.training_items} items (guessing scores 1)",
        "rank    " + "".join(f"{decoding.ranks[i]:>7}" for i in shown),
        "no ridge" + "".join(_error(decoding.least_squares[i]) for i in shown),
        "ridge   " + "".join(_error(decoding.ridge[i]) for i in shown),
    ]


def _error(value: float) -> str:
    return f"{value:>7.3f}" if 1e-3 <= value < 100 else f"{value:>7.0e}"
