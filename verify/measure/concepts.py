"""The word lists whose geometry the theory predicts, with prompts for language models."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Concept:
    """Words in their natural order.

    `coordinates` holds one position a word, or is None when the words are evenly spaced.
    In a template, `{}` stands for the word.
    """

    words: tuple[str, ...]
    periodic: bool
    templates: tuple[str, ...]
    coordinates: tuple[tuple[float, ...], ...] | None = None


# The 48 contiguous states: approximate centres, in degrees north and west.
_STATE_CENTRES = {
    "Alabama": (32.8, 86.8),
    "Arizona": (34.3, 111.7),
    "Arkansas": (34.9, 92.4),
    "California": (37.2, 119.5),
    "Colorado": (39.0, 105.5),
    "Connecticut": (41.6, 72.7),
    "Delaware": (39.0, 75.5),
    "Florida": (28.6, 82.4),
    "Georgia": (32.6, 83.4),
    "Idaho": (44.4, 114.6),
    "Illinois": (40.0, 89.2),
    "Indiana": (39.9, 86.3),
    "Iowa": (42.1, 93.5),
    "Kansas": (38.5, 98.4),
    "Kentucky": (37.5, 85.3),
    "Louisiana": (31.1, 92.0),
    "Maine": (45.4, 69.2),
    "Maryland": (39.1, 76.8),
    "Massachusetts": (42.3, 71.8),
    "Michigan": (44.3, 85.4),
    "Minnesota": (46.3, 94.3),
    "Mississippi": (32.7, 89.7),
    "Missouri": (38.4, 92.5),
    "Montana": (47.1, 109.6),
    "Nebraska": (41.5, 99.8),
    "Nevada": (39.3, 116.6),
    "New Hampshire": (43.7, 71.6),
    "New Jersey": (40.2, 74.7),
    "New Mexico": (34.4, 106.1),
    "New York": (43.0, 75.5),
    "North Carolina": (35.6, 79.4),
    "North Dakota": (47.5, 100.5),
    "Ohio": (40.3, 82.8),
    "Oklahoma": (35.6, 97.5),
    "Oregon": (43.9, 120.6),
    "Pennsylvania": (40.9, 77.8),
    "Rhode Island": (41.7, 71.6),
    "South Carolina": (33.9, 80.9),
    "South Dakota": (44.4, 100.2),
    "Tennessee": (35.9, 86.4),
    "Texas": (31.5, 99.3),
    "Utah": (39.3, 111.7),
    "Vermont": (44.1, 72.7),
    "Virginia": (37.5, 78.9),
    "Washington": (47.4, 120.4),
    "West Virginia": (38.6, 80.6),
    "Wisconsin": (44.6, 90.0),
    "Wyoming": (43.0, 107.6),
}
_LONGITUDE_SCALE = math.cos(math.radians(39))  # so that a degree is as long on both axes

WORD_TEMPLATES = ("The word is {}", "They were talking about {}", "Next on the list is {}")

CONCEPTS: dict[str, Concept] = {
    "months": Concept(
        words=(
            *("January", "February", "March", "April", "May", "June"),
            *("July", "August", "September", "October", "November", "December"),
        ),
        periodic=True,
        templates=("The month of the year is {}", "It happened in {}", "She was born in {}"),
    ),
    "weekdays": Concept(
        words=("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
        periodic=True,
        templates=("The day of the week is {}", "It happened on {}", "We meet every {}"),
    ),
    "years": Concept(
        words=tuple(str(year) for year in range(1700, 2021)),
        periodic=False,
        templates=("In the year {}", "It happened in {}", "She was born in {}"),
    ),
    "states": Concept(
        words=tuple(_STATE_CENTRES),
        periodic=False,
        templates=("The location of the US state {}", "They moved to {}", "She was born in {}"),
        coordinates=tuple(
            (-west * _LONGITUDE_SCALE, north) for north, west in _STATE_CENTRES.values()
        ),
    ),
    # Unrelated nouns in no meaningful order, tested as the months are.
    "control": Concept(
        words=(
            *("table", "river", "doctor", "engine", "cloud", "letter"),
            *("horse", "market", "window", "island", "song", "knife"),
        ),
        periodic=True,
        templates=WORD_TEMPLATES,
    ),
}

# Helper words for rebuilding the months' circle. They are fixed here because words picked on
# the data that they are then tested on can manufacture a circle in any order.
SEASONAL_WORDS = (
    *("winter", "ski", "easter", "flower", "spring"),
    *("summer", "hurricane", "autumn", "halloween", "christmas"),
)
NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
)

# What a corpus's vocabulary keeps however rare it is, spelled as the tokeniser spells it.
PROBE_WORDS = (
    *(word.lower() for name in ("months", "weekdays", "years") for word in CONCEPTS[name].words),
    *SEASONAL_WORDS,
    *NUMBER_WORDS,
)
