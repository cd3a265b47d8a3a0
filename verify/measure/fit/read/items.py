"""What every reader is asked, and what it returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np


@dataclass(frozen=True)
class Request:
    """The words that are wanted, if not all, and what the user says of the file. None is a guess.

    The fields after `words` are the options of `eigenproof fit` that have the same names.
    """

    words: Sequence[str] = ()
    gram: bool | None = None
    key: str | None = None
    header: bool | None = None
    labels: bool | None = None
    transpose: bool | None = None
    columns: Sequence[str] = ()
    drop_columns: Sequence[str] = ()
    label_column: str | None = None
    labels_file: Path | None = None


@dataclass(frozen=True, eq=False)
class Items:
    """Items run along the last axis but one of `values`. A row that was not wanted may be NaN.

    `gram` is None where the file does not say. `columns` says how an option refers to each
    dimension, if it can. `notes` are guesses that the user should be warned of.
    """

    values: np.ndarray
    labels: tuple[str, ...] | None = None
    gram: bool | None = None
    token_counts: np.ndarray | None = None
    templates: tuple[str, ...] | None = None
    model: str | None = None
    notes: tuple[str, ...] = ()
    format: str = ""
    labels_from: str | None = None
    set_aside: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    rows_in_file: int | None = None
