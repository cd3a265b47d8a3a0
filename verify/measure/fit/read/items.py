"""What every reader returns."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Items:
    """Items run along the last axis but one of `values`.

    `gram` is None where the file does not say. `notes` are guesses that the user should hear of.
    """

    values: np.ndarray
    labels: tuple[str, ...] | None = None
    gram: bool | None = None
    token_counts: np.ndarray | None = None
    templates: tuple[str, ...] | None = None
    model: str | None = None
    notes: tuple[str, ...] = ()
