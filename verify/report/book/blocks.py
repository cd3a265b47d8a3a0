"""The pieces that the book is laid out from. The PDF and the web page each know how to set them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from theory.latex.boxes import Binding, Box
from verify.report.book.model import Claim, Reference, Step

if TYPE_CHECKING:
    from verify.report.figures import Illustration


@dataclass(frozen=True)
class Styled:
    style: str  # "status", "code", "emphasis" or "strong"
    text: str


Span: TypeAlias = str | Reference | Styled
Text: TypeAlias = Sequence[Span]


@dataclass(frozen=True)
class Heading:
    title: str
    level: int = 3  # 1 for a part of the book, 2 for a result
    anchor: str = ""


@dataclass(frozen=True)
class Paragraph:
    text: Text


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Text]


@dataclass(frozen=True)
class Table:
    head: Sequence[str]
    widths: Sequence[float]  # shares of the page's width
    rows: Sequence[Sequence[Text]]


@dataclass(frozen=True)
class Symbols:
    meanings: Mapping[str, str]  # by the symbol's LaTeX


@dataclass(frozen=True)
class Row:
    """A labelled row of a statement. Formulas that share it are separated by commas."""

    label: str
    items: Sequence[Box | Span]
    tag: Reference | None = None  # such as (H1)


@dataclass(frozen=True)
class Panel:
    """A heading with a status, over a statement or an erratum."""

    reference: Reference
    title: str
    status: str
    body: Sequence["Block"]
    framed: bool = False


@dataclass(frozen=True)
class WholeProof:
    claim: Claim


@dataclass(frozen=True)
class Passage:
    """The words and short formulas that open a paragraph of a derivation."""

    text: Sequence[Box | Span]


@dataclass(frozen=True)
class Reasoning:
    """A line of a derivation. Unless it says otherwise, it is checked."""

    step: Step
    label: str = ""


@dataclass(frozen=True)
class Picture:
    figure: "Illustration"


Prose: TypeAlias = Heading | Paragraph | Bullets | Table | Symbols | Picture
Block: TypeAlias = Prose | Row | Panel | WholeProof | Passage | Reasoning


def joined(separator: str, texts: Iterable[Text]) -> list[Span]:
    return [span for text in texts for span in (separator, *text)][1:]


def stands_alone(box: Box) -> bool:
    """A quantifier or an arrow reaches to the end of its row, so nothing may follow it there."""
    return box.binding <= Binding.IMPLICATION
