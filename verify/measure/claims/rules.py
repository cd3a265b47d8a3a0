"""Every decision rule, and the thresholds that the rules and their code share."""

from verify.measure.claims.measurement import Measurement

ALPHA = 0.05
LEAST_R2 = 0.5
BALANCED = (0.4, 0.6)
INDEFINITE = (0.1, 0.9)
LEAST_OVERLAP = 0.5
AMPLITUDE_FACTOR = 1.25
CURVE_DIMENSIONS = (100, 1000)
MODERATE_DIMENSIONS = (100, 300, 1000)
SLOPES = (-0.75, -0.25)


def _block(name: str, structure: str, shape: str) -> Measurement:
    return Measurement(
        f"c4-{name}",
        f"M* on the {name} is {structure}, with an exponential kernel",
        f"Supported if the order is significant (p ≤ {ALPHA}), the shape is a {shape}, and the "
        f"kernel with an offset explains at least {LEAST_R2:.0%} of the off-diagonal variance. "
        "Mixed if only the order is significant.",
    )


def _curve(name: str) -> Measurement:
    return Measurement(
        f"c5-{name}",
        f"The embedding of the {name} follows the curve predicted from M*",
        f"Supported if, at d = {', '.join(map(str, CURVE_DIMENSIONS))} and full rank, each of the "
        f"top four components overlaps its predicted mode by at least {LEAST_OVERLAP} and, after "
        f"one common scale, has the predicted amplitude within a factor of {AMPLITUDE_FACTOR}. "
        "Mixed if the top two overlap that well at some d.",
    )


def _model(name: str, shape: str) -> Measurement:
    return Measurement(
        f"c8-{name}",
        f"A language model's {name} lie on the predicted {shape}",
        f"Supported if every template gives that shape (p ≤ {ALPHA}, corrected for the layer), "
        f"the kernel explains at least {LEAST_R2:.0%} at the best layer, token count explains no "
        "top component, and neither control words nor an untrained model show any order. Mixed "
        "if the order is significant, corrected for layer and template, but any of these fails.",
        needs="model",
    )


MEASUREMENTS = (
    _block("months", "circulant", "circle"),
    _block("years", "Toeplitz", "line"),
    Measurement(
        "c4-spectrum",
        "M* has about as many negative modes as positive ones",
        f"Supported if {BALANCED[0]:.0%} to {BALANCED[1]:.0%} of the nonzero eigenvalues are "
        f"negative. Mixed if {INDEFINITE[0]:.0%} to {INDEFINITE[1]:.0%} are.",
    ),
    Measurement(
        "c4-parts",
        "The positive and negative parts of M* are each translation symmetric",
        f"Supported if separation explains at least {LEAST_R2:.0%} of the off-diagonal variance in "
        "the month and the year block of both M⁺ and M⁻. Mixed if it does in any of the four.",
    ),
    _curve("months"),
    _curve("years"),
    Measurement(
        "c5-scale",
        "The absolute amplitudes are mispredicted, as the paper reports",
        "Supported if, for both months and years, the order in M* is significant and the full-rank "
        f"embedding's scale misses the prediction by more than a factor of {AMPLITUDE_FACTOR}. "
        "Mixed if that holds for one of them.",
    ),
    Measurement(
        "c6-zeroed",
        "The months' circle survives zeroing their block of M*",
        "Supported if, with the block zeroed, the months form a circle at each of "
        f"d = {', '.join(map(str, MODERATE_DIMENSIONS))}. Mixed if their order is significant at "
        f"any of these (p ≤ {ALPHA}/{len(MODERATE_DIMENSIONS)}).",
    ),
    Measurement(
        "c6-helpers",
        "Seasonal words carry the months' order, and arbitrary words do not",
        f"Supported if ten fixed seasonal words restore the order (p ≤ {ALPHA}) with an R² above "
        f"that of {1 - ALPHA:.0%} of random sets of ten, and seventeen number words do not restore "
        "it. Mixed if the seasonal words restore it but a control fails.",
    ),
    Measurement(
        "c6-scaling",
        "The Procrustes error falls as 1/√H with H helpers, and is lower with seasonal ones",
        "Supported if the median error with random helpers has a log-log slope from "
        f"{SLOPES[0]} to {SLOPES[1]}, and helpers picked as seasonal on six months beat "
        f"{1 - ALPHA:.0%} of random draws on the other six. Mixed if one of the two holds.",
    ),
    _model("months", "circle"),
    _model("weekdays", "circle"),
    _model("years", "open curve"),
    _model("states", "open sheet"),
)
