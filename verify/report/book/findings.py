"""The opening pages: the results, the standing of each claim, and the errata by consequence."""

from collections import Counter
from collections.abc import Iterator, Sequence

from theory.claims import CLAIMS, EMPIRICAL
from verify.report.book import model, wording
from verify.report.book.blocks import (
    Block,
    Bullets,
    Heading,
    Paragraph,
    Span,
    Styled,
    Table,
    Text,
    joined,
)
from verify.report.book.model import Book, Entry, Reference, Section

_HARMLESS = ("ambiguous", "slip", "scope")
CONSEQUENCES = (
    "Errata that change a conclusion",
    "Errata that change a statement, but no conclusion",
    "Slips, ambiguities and limits of scope",
)


def consequence(erratum: Entry) -> str:
    return CONSEQUENCES[0 if erratum["changes_conclusion"] else 1 + (erratum["kind"] in _HARMLESS)]


def errata(book: Book) -> list[tuple[Reference, Entry]]:
    """Numbered, the gravest first."""
    ordered = sorted(book.errata, key=lambda erratum: CONSEQUENCES.index(consequence(erratum)))
    return [(Reference(e["id"], f"Erratum {k}", volume=1), e) for k, e in enumerate(ordered, 1)]


def erratum_line(reference: Reference, erratum: Entry) -> Text:
    doubt: Text = [] if erratum["confirmed"] else [" ", Styled("status", "unconfirmed")]
    return [reference, f". {erratum['title']}", *doubt]


def parts(book: Book) -> dict[str, list[Section]]:
    found: dict[str, list[Section]] = {}
    for section in book.results:
        title = "The paper's results" if section.from_paper else "Added results"
        found.setdefault(title, []).append(section)
    return found


def opening(book: Book) -> Iterator[Block]:
    yield Heading("Findings", 2, "findings")
    yield Paragraph([Styled("strong", _verdict(book)), " ", wording.SOURCE])
    for title, sections in parts(book).items():
        head = (title, "", "Status", "Numerical check")
        yield Table(head, (0.21, 0.41, 0.16, 0.22), [*map(_result, sections)])
    yield Paragraph([wording.NAMES])
    if any(section.entry.get("claims") or section.from_paper for section in book.results):
        rows: list[list[Text]] = [
            [[Styled("strong", c)], [text], _standing(c, book)] for c, text in CLAIMS.items()
        ]
        yield from (Heading("The standing of the paper's claims"), Paragraph([wording.CLAIMS]))
        yield Table(("", "Claim", "Standing"), (0.05, 0.47, 0.48), rows)
    for title in CONSEQUENCES:
        if lines := [erratum_line(r, e) for r, e in errata(book) if consequence(e) == title]:
            yield from (Heading(title), Bullets(lines))
    yield Heading("How to read this book")
    yield from (Paragraph([text]) for text in wording.READING)


def _verdict(book: Book) -> str:
    def counted(what: str, statuses: Sequence[str]) -> str:
        counts = Counter(statuses)
        if len(counts) > 1:
            each = ", ".join(f"{count} {status}" for status, count in counts.items())
            return f"Of the {len(statuses)} {what}: {each}."
        if len(statuses) == 1:
            one = what.replace("results", "result").replace("errata", "erratum")
            return f"The one {one} is {statuses[0]}."
        return f"All {len(statuses)} {what} are {statuses[0]}."

    groups = {
        "results from the paper": [s.status for s in book.results if s.from_paper],
        "added results": [s.status for s in book.results if not s.from_paper],
        "errata": [*map(model.erratum_status, book.errata)],
    }
    return " ".join(counted(what, group) for what, group in groups.items() if group)


def _result(section: Section) -> list[Text]:
    measured = model.agreement(section.entry).replace("agreeing to ", "")
    return [[section.reference], [section.title], [Styled("status", section.status)], [measured]]


def _standing(claim: str, book: Book) -> Text:
    """A proof never settles an empirical claim, whatever it bears on."""
    bearing = [s for s in book.results if claim in s.entry.get("claims", ())]
    results = joined(", ", ([s.reference, " ", Styled("status", s.status)] for s in bearing))
    text: list[Span]
    if claim in EMPIRICAL:
        text = [Styled("strong", "Empirical: not endorsed here.")]
        text += [" The model's side of it: ", *results, "."] if results else []
    else:
        text = [*results, "."] if results else ["No result in this book bears on it."]
    numbers = [
        Reference(reference.anchor, reference.label.split()[-1], volume=1)
        for reference, erratum in errata(book)
        if claim in erratum["claims"]
    ]
    if numbers:
        word = "Erratum" if len(numbers) == 1 else "Errata"
        text += [f" Read with {word} ", *joined(", ", ([number] for number in numbers)), "."]
    return text
