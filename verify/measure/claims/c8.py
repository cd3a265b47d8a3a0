"""C8: language models show the same geometry. This measures the resemblance, not its cause."""

from dataclasses import asdict
from typing import Any

from verify.measure.activations import Activations, LanguageModel
from verify.measure.claims.figures import fit_figures, p_text
from verify.measure.claims.measurement import Finding, graded, shared
from verify.measure.claims.rules import ALPHA, LEAST_R2
from verify.measure.concepts import CONCEPTS
from verify.measure.fit import Fit, centred_gram, fit, separation_r2


def months(source: str) -> Finding:
    return _concept(source, "months")


def weekdays(source: str) -> Finding:
    return _concept(source, "weekdays")


def years(source: str) -> Finding:
    return _concept(source, "years")


def states(source: str) -> Finding:
    return _concept(source, "states")


def _concept(source: str, name: str) -> Finding:
    control = _control(source)
    return judge(name, _activations(source, name), _activations(source, name, False), control)


@shared
def _control(source: str) -> Activations:
    return _activations(source, "control")


def _activations(source: str, name: str, trained: bool = True) -> Activations:
    # Loaded each time, so that a large model and its untrained twin are never in memory together.
    model = LanguageModel(source, trained)
    return model.activations(CONCEPTS[name].words, CONCEPTS[name].templates)


def judge(name: str, trained: Activations, untrained: Activations, control: Activations) -> Finding:
    """Apply the rule to a concept's vectors and to its two controls."""
    best, blank, unrelated = _fit(trained, name), _fit(untrained, name), _fit(control, "control")
    by_template = [_fit(trained, name, template) for template in range(len(trained.templates))]
    shape = "circle" if CONCEPTS[name].periodic else "line"
    agreeing = sum(result.verdict == shape for result in by_template)
    by_tokens = best.tokens if best.tokens and best.tokens.explains else None
    summary = (
        f"Layer {best.layer}: R² = {best.r2:.2f}, kernel {best.kernel.r2:.2f} "
        f"({p_text(best.p_value)}); the shape holds in {agreeing} of {len(by_template)} templates. "
        f"Untrained: {blank.r2:.2f} ({p_text(blank.p_value)}). "
        f"Control words: {unrelated.r2:.2f} ({p_text(unrelated.p_value)})."
    )
    if by_tokens:
        summary += f" Token count explains component {by_tokens.component}."
    return Finding(
        graded(
            supported=agreeing == len(by_template)
            and best.kernel.r2 >= LEAST_R2
            and not by_tokens
            and min(blank.p_value, unrelated.p_value) > ALPHA,
            mixed=best.p_value <= ALPHA,
        ),
        summary,
        {
            "model": trained.model,
            "templates": list(trained.templates),
            "trained": _figures(best, trained),
            "by_template": [fit_figures(one) | {"layer": one.layer} for one in by_template],
            "untrained": _figures(blank, untrained),
            "control": _figures(unrelated, control),
        },
    )


def _fit(activations: Activations, name: str, template: int | None = None) -> Fit:
    return fit(
        activations.vectors,
        periodic=CONCEPTS[name].periodic,
        coordinates=CONCEPTS[name].coordinates,
        labels=activations.labels,
        token_counts=activations.token_counts,
        template=template,
        alpha=ALPHA,
    )


def _figures(result: Fit, activations: Activations) -> dict[str, Any]:
    return fit_figures(result) | {
        "template": result.template,
        "layer": result.layer,
        "uncorrected_p_value": result.order.uncorrected_p_value,
        "kernel": result.kernel.as_json(),
        "overlaps": [mode.overlap for mode in result.modes],
        "cosine_overlaps": [mode.cosine_overlap for mode in result.modes],
        "tokens": result.tokens and asdict(result.tokens),
        "r2_by_template_and_layer": [
            [separation_r2(centred_gram(vectors), result.layout) for vectors in layers]
            for layers in activations.vectors
        ],
    }
