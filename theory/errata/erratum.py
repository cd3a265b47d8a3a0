"""What an erratum holds. Its texts are prose with $math$."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Witness:
    """The outcome of recomputing an erratum's evidence, exactly or with balls."""

    confirmed: bool
    text: str  # written from the values computed
    values: Mapping[str, str]


@dataclass(frozen=True)
class Erratum:
    id: str
    kind: str
    worded: str  # the summary's statement, in our words
    corrected: str
    results: tuple[str, ...]  # the ids of the results that prove the corrected statement
    claims: tuple[str, ...]
    changes_conclusion: bool
    consequence: str
    witness: Callable[[], Witness]
