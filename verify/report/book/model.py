"""What the book says, in no particular format. Strings are prose with $math$."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from theory.latex.boxes import Box

Entry = dict[str, Any]
PASSING = ("proved", "partly-proved")


@dataclass(frozen=True)
class Reference:
    anchor: str
    label: str  # such as "Lemma L3.2"
    volume: int = 2

    @property
    def is_lemma(self) -> bool:
        return self.anchor.startswith("lemmas-")


@dataclass(frozen=True)
class Definition(Box):
    """A name, and what it stands for."""

    shape: str = ""  # the name with holes for its parameters, whatever their letters


@dataclass(frozen=True)
class Step:
    """A line of a proof. One that continues a calculation has `right` and no `left`."""

    left: Box | None
    right: Box | None  # in a calculation: the relation, and what follows it
    reason: str
    kind: str
    depth: int = 0
    role: str = "have"
    uses: tuple[Reference, ...] = ()
    routine: bool = False  # a side condition, which a paper would leave out
    notation: tuple[Definition, ...] = ()


@dataclass(frozen=True)
class Claim:
    """A theorem, a lemma, or a cited theorem, which has a `source` in place of steps."""

    reference: Reference
    title: str
    status: str
    notation: list[Definition]
    variables: str
    hypotheses: list[Box]
    conclusions: list[Box]
    proof_notation: list[Definition] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)  # the last is the conclusion, with no formula
    example: str = ""
    source: str = ""
    name: str = ""  # in Python
    letters: tuple[str, ...] = ()  # how its variables and functions are written
    proof_variables: str = ""
    # By their LaTeX, the hypotheses that get a tag here, and those that got one earlier.
    tagged: dict[str, Reference] = field(default_factory=dict)
    recalled: dict[str, Reference] = field(default_factory=dict)

    @property
    def sorts(self) -> tuple[str, str]:
        """Those of the variables that it holds for all of, and those of the dummy ones."""
        free, _, bound = self.variables.partition("bound: ")
        return free.removesuffix("; "), bound

    @property
    def calculates(self) -> bool:
        """Whether its proof has a chain of at least two links."""
        return any(step.role == "link" for step in self.steps)


@dataclass(frozen=True)
class Main:
    """A main theorem, and what stands beside it."""

    claim: Claim
    worded: str | None
    symbols: Mapping[str, str]
    differences: Sequence[str]


@dataclass(frozen=True)
class Derivation:
    """A result's proof as a paper would give it. A claim with no conclusions is only named."""

    steps: list[Claim] = field(default_factory=list)  # those that the main theorem rests on
    ending: Claim | None = None  # the main theorem's own lines
    others: list[Claim] = field(default_factory=list)


@dataclass
class Section:
    """A result, or a group of lemmas."""

    anchor: str
    name: str  # "Corollary 2", "Result A" or "L3"
    title: str
    entry: Entry = field(default_factory=dict)  # a result's row in the ledger
    from_paper: bool = False
    subject: str = ""  # of a group in the library of lemmas
    notation: list[Definition] = field(default_factory=list)
    formulas: list[tuple[str, Definition]] = field(default_factory=list)
    formula_variables: str = ""
    headlines: list[tuple[str, Definition]] = field(default_factory=list)
    main: Main | None = None
    derivation: Derivation = Derivation()
    claims: list[Claim] = field(default_factory=list)  # every statement, with its whole proof
    cites: list[Claim] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)  # the results and subjects that it uses

    @property
    def status(self) -> str:
        proved = all(claim.status == "proved" for claim in self.claims)
        return self.entry.get("status", "proved" if proved else "partly-proved")

    @property
    def reference(self) -> Reference:
        return Reference(self.anchor, self.name, volume=1)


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
        rows.append(("Lines of proof", f"{step_counts(entry['steps'])}, with the lemmas"))
        rows.append(("Solvers trusted", ", ".join(entry["solvers"]) or "none"))
    rows.append(("Numerical check", agreement(entry)))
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
