"""What the book says, in no particular format. Strings are prose with $math$."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from theory.latex.boxes import Binding, Box, text

Entry = dict[str, Any]
PASSING = ("proved", "partly-proved")


@dataclass(frozen=True)
class Reference:
    anchor: str
    label: str  # such as "Lemma L3.2"


@dataclass(frozen=True)
class Step:
    """A line of a derivation. One that continues a calculation has `right` and no `left`."""

    left: Box | None
    right: Box | None  # in a calculation: the relation, and what follows it
    reason: str
    kind: str
    depth: int = 0
    role: str = "have"
    uses: tuple[Reference, ...] = ()


@dataclass(frozen=True)
class Claim:
    """A theorem, a lemma, or a cited theorem, which has a `source` in place of steps."""

    reference: Reference
    title: str
    status: str
    notation: list[Box]
    variables: str
    hypotheses: list[Box]
    conclusions: list[Box]
    proof_notation: list[Box] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)  # the last is the conclusion, with no formula
    example: str = ""
    source: str = ""
    # The hypotheses again: those to write out, each with its tag or 0, and the tags of the rest.
    assumed: list[tuple[int, Box]] = field(default_factory=list)
    recalled: list[int] = field(default_factory=list)

    @property
    def assumptions(self) -> list[tuple[str, list[Box]]]:
        """Rows of hypotheses. A quantifier reaches to the end of its row, so it stands alone."""
        alone = [(t, b) for t, b in self.assumed if t or b.binding <= Binding.IMPLICATION]
        together = [box for tag, box in self.assumed if (tag, box) not in alone]
        together += [text(rf"\text{{(H{tag})}}") for tag in sorted(self.recalled)]
        return [("", together)] * bool(together) + [(f"H{t}" * bool(t), [b]) for t, b in alone]


@dataclass
class Section:
    """A result, or a group of lemmas."""

    anchor: str
    number: str
    title: str
    entry: Entry = field(default_factory=dict)  # a result's row in the ledger
    notation: list[Box] = field(default_factory=list)
    formulas: list[tuple[str, Box]] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    cites: list[tuple[str, Reference]] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)  # the anchors of the sections that it uses

    @property
    def status(self) -> str:
        proved = all(claim.status == "proved" for claim in self.claims)
        return self.entry.get("status", "proved" if proved else "partly-proved")


@dataclass(frozen=True)
class Book:
    results: list[Section]
    errata: list[Entry]
    citations: list[Claim]
    lemmas: list[Section]


def tally(steps: Iterable[Step]) -> str:
    return step_counts(Counter(step.kind for step in steps))


def step_counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {kind}" for kind, count in counts.items() if count) or "none"


def agreement(entry: Entry) -> str:
    if not entry.get("examples"):
        return "no comparison ran"
    digits = f", agreeing to {entry['digits']} digits" if entry["digits"] else ""
    return f"{entry['examples']} examples{digits}"


def facts(entry: Entry) -> list[tuple[str, str]]:
    """What a result rests on, and what was measured."""
    rows = [("Not passing", entry["why"])] if "why" in entry else []
    if "solvers" in entry:
        rows.append(("Steps", f"{step_counts(entry['steps'])}, counted through the lemmas"))
        rows.append(("Solvers trusted", ", ".join(entry["solvers"]) or "none"))
    rows.append(("Against the oracle", agreement(entry)))
    return rows + [("Bears on", ", ".join(entry.get("claims", ())))] * bool(entry.get("claims"))


def erratum_status(erratum: Entry) -> str:
    return "confirmed" if erratum["confirmed"] else "unconfirmed"


def erratum_parts(erratum: Entry) -> list[tuple[str, str]]:
    names = {
        "worded": "As worded",
        "witness": "Witness",
        "corrected": "Corrected",
        "consequence": "Consequence",
    }
    return [(name, erratum[key]) for key, name in names.items() if key in erratum]
