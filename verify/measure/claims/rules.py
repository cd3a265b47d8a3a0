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
TRAINED_DIMENSION = 100
EDITED_PAIR, EDITED_SHARE = ("January", "July"), 0.5
GRID_SIDE = 4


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
        "c5-dates",
        "The 365 calendar dates form the loop predicted from M*",
        "Supported if the dates' embedding passes the rule of c5-months and, at each d, matches "
        f"the predicted loop better than {1 - ALPHA:.0%} of shuffles of the days within their "
        f"months. Mixed if the order in M* is significant (p ≤ {ALPHA}) and the top two "
        f"components overlap their modes by {LEAST_OVERLAP} at some d.",
        module="c5_dates",
        extras=("corpus",),
    ),
    Measurement(
        "c5-word2vec",
        "A trained word2vec has the geometry of M*'s embedding",
        "Supported if, for the months and (where the corpus has them all) the years, the trained "
        "vectors have the predicted shape, and their inner products share at least "
        f"{LEAST_R2:.0%} of their variance with those of M*'s embedding at "
        f"d = {TRAINED_DIMENSION}, and more than with those of the same text shuffled. Mixed if, "
        f"for either concept, the order is significant (p ≤ {ALPHA}/2) and the shuffled text "
        "agrees less.",
        module="c5_word2vec",
        extras=("training",),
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
    Measurement(
        "c6-sentences",
        "The months' circle survives removing every sentence with two months",
        "Supported if, without the sentences that name two different months, the months form a "
        f"circle at each of d = {', '.join(map(str, MODERATE_DIMENSIONS))}, and show no order "
        "once their names are shuffled in what is left. Mixed if their order is significant at "
        f"any d. Both tests of order are at p ≤ {ALPHA}/{len(MODERATE_DIMENSIONS)}.",
        module="c6_sentences",
        extras=("corpus",),
    ),
    Measurement(
        "c6-intervention",
        "Two distant months that are made to co-occur move together",
        f"Each of {' and '.join(EDITED_PAIR)} is inserted beside {EDITED_SHARE:.0%} of the other's "
        "mentions. An embedding moves as predicted if their squared distance falls, by more than "
        "that of any other pair of months, and by over twice as much as when each is inserted "
        "beside itself. Supported if both the full-rank spectral embedding and a trained word2vec "
        "do. Mixed if one does.",
        module="c6_intervention",
        extras=("training",),
    ),
    _model("months", "circle"),
    _model("weekdays", "circle"),
    _model("years", "open curve"),
    _model("states", "open sheet"),
    Measurement(
        "c8-context",
        "A prompt about months removes the distortion of May across the layers",
        "A month's distortion is the excess of its mean squared distance from the others over the "
        "median month's. Supported if May's is the largest at layer 0 and, in the later half of "
        "the layers, prompts about months leave at most half of it, and lower it against neutral "
        "prompts by more than any other month's. Mixed if it is the largest and one of the two "
        "holds.",
        needs="model",
        module="c8_context",
    ),
    Measurement(
        "c8-grid",
        "Words from a random walk on a grid, given in context, take the grid's modes",
        f"The overlap is the part of the top two components' plane that lies in the {GRID_SIDE} × "
        f"{GRID_SIDE} grid's two slowest modes, averaged over the walks, at the best layer. Mixed "
        f"if the order is significant (p ≤ {ALPHA}, corrected for the layer) and the overlap "
        "exceeds those of three controls: the walks shuffled, an untrained model, and layer 0. "
        f"Supported if it also reaches {LEAST_OVERLAP}, and no control does.",
        needs="model",
        module="c8_grid",
    ),
)
