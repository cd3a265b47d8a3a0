"""What an erratum holds. Its texts are prose with $math$."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from flint import arb, ctx

BITS = 256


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
    title: str = ""  # the finding in one sentence


def erratum(
    id: str,
    kind: str,
    *,
    title: str,
    worded: str,
    corrected: str,
    results: tuple[str, ...],
    claims: tuple[str, ...] = (),
    changes_conclusion: bool = False,
    consequence: str,
) -> Callable[[Callable[[], Witness]], Erratum]:
    """Attach the texts to the function that recomputes the witness."""

    def attach(compute: Callable[[], Witness]) -> Erratum:
        def recompute() -> Witness:
            with ctx.workprec(BITS):
                return compute()

        texts = worded, corrected, results, claims, changes_conclusion, consequence
        return Erratum(id, kind, *texts, recompute, title)

    return attach


def witness(confirmed: bool, text: str, **values: Any) -> Witness:
    """`text` names each value as @name. A ball is shown to five digits, and kept in full."""
    shown = {k: f"{float(v):.5g}" if isinstance(v, arb) else str(v) for k, v in values.items()}
    kept = {k: v.str(30) if isinstance(v, arb) else str(v) for k, v in values.items()}
    return Witness(confirmed, re.sub(r"@([a-zA-Z_]+)", lambda name: shown[name[1]], text), kept)


def ball_sum(terms: Iterable[Any]) -> arb:
    return sum(terms, arb(0))
