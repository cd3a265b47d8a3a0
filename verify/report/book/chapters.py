"""What each part of the book holds, in order."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from theory.latex.boxes import Box
from verify.report.book import findings, model, wording
from verify.report.book.blocks import (
    Block,
    Bullets,
    Heading,
    Panel,
    Paragraph,
    Passage,
    Picture,
    Reasoning,
    Row,
    Span,
    Styled,
    Symbols,
    Text,
    WholeProof,
    joined,
    stands_alone,
)
from verify.report.book.model import Book, Claim, Reference, Section

if TYPE_CHECKING:
    from verify.report.figures import Illustration


def heading(section: Section) -> str:
    return f"{section.name}. {section.title}"


def result(section: Section, book: Book, figures: Sequence["Illustration"]) -> Iterator[Block]:
    """What follows its heading in the first volume."""
    entry, main = section.entry, section.main
    origin = "" if section.from_paper else " (added here; the paper has no such theorem)"
    yield Paragraph([Styled("code", entry["id"]), " ", Styled("status", section.status), origin])
    if main and main.worded:
        yield Paragraph([Styled("strong", "The paper's claim, in our words."), " ", main.worded])
    elif "summary" in entry:
        yield Paragraph([entry["summary"]])
    if main:
        claim = main.claim
        yield Panel(claim.reference, claim.title, claim.status, [*statement(claim)], framed=True)
        yield from (Heading("Symbols", 4), Symbols(main.symbols)) if main.symbols else ()
        if main.differences:
            lead = "How this differs from the paper" if main.worded else "Remarks"
            yield from (Heading(lead, 4), Bullets([[text] for text in main.differences]))
    bearing = [(r, e) for r, e in findings.errata(book) if entry["id"] in e["results"]]
    if bearing:
        yield Heading("Errata that bear on it", 4)
        yield Bullets([findings.erratum_line(*pair) for pair in bearing])
    yield from closed_forms(section.headlines, section.formula_variables * (not main))
    yield from (Picture(figure) for figure in figures if figure.result == entry["id"])
    if section.claims:
        yield Heading("Derivation")
        yield from [Paragraph([entry["summary"]])] if main and main.worded else []
        yield from derivation(section)
    for conjecture in entry.get("conjectures", ()):
        yield Paragraph([Styled("strong", "Conjecture, not proved."), " ", conjecture])
    yield Paragraph([Styled("strong", "Evidence."), " ", *_evidence(section)])


def closed_forms(formulas: Sequence[tuple[str, Box]], variables: str = "") -> Iterator[Block]:
    """Those without a meaning are the notation that the others need."""
    if formulas:
        yield Heading("Closed forms", 4)
        yield from [Row("With", [variables])] * bool(variables)
    for meaning, box in formulas:
        if meaning:
            yield Row("", [f"{meaning}:", box])
    yield from rows("where", [box for meaning, box in formulas if not meaning])


def derivation(section: Section, others: bool = True) -> Iterator[Block]:
    parts = section.derivation
    if section.main and (parts.steps or parts.others):
        yield Paragraph([wording.STANDING])
    for claim in parts.steps:
        yield from _passage(claim)
    if parts.ending:
        yield Passage([Styled("strong", "The theorem."), *_uses(parts.ending)])
        yield from _displayed(parts.ending)
    if parts.others and others:
        yield Heading("Further statements", 4)
        for claim in parts.others:
            yield from _passage(claim)


def _uses(claim: Claim) -> Text:
    uses = sorted(claim.steps[-1].uses, key=lambda r: (len(r.label), r.label))
    return [" By ", *joined(", ", ([r] for r in uses)), "."] if uses else []


def _passage(claim: Claim) -> Iterator[Block]:
    text: list[Box | Span] = [claim.reference, ". ", Styled("emphasis", f"{claim.title}.")]
    text += [" ", Styled("status", claim.status)] * (claim.status != "proved")
    text += _uses(claim)
    free, dummy = claim.sorts
    text += [f" With dummy {dummy}."] * bool(dummy) + [f" For {free}"] * bool(free)
    for k, box in enumerate(claim.hypotheses):
        after_quantifier = k and stands_alone(claim.hypotheses[k - 1])
        lead = "; and " if after_quantifier else ", " if k else ", with "
        text += [lead if free or k else " If ", box]
    yield Passage([*text, *[":"] * bool(free or claim.hypotheses)])
    yield from _displayed(claim)


def _displayed(claim: Claim) -> Iterator[Block]:
    stated = bool(claim.conclusions)
    if stated and claim.notation and not any(map(stands_alone, claim.conclusions + claim.notation)):
        yield Row("", [*claim.conclusions, "where", *claim.notation])
    else:
        yield from (*rows("", claim.conclusions), *rows("where", claim.notation * stated))
    for k, step in enumerate(claim.steps[:-1]):
        yield Reasoning(step, "since" * (stated and k == 0))
    yield from rows("where", claim.notation * (not stated) + claim.proof_notation)


def _evidence(section: Section) -> Text:
    facts: list[Text] = [[f"{name}: {value}"] for name, value in model.facts(section.entry)]
    cites = joined("; ", ([f"{claim.title} [", claim.reference, "]"] for claim in section.cites))
    facts += [["Textbook theorems: ", *(cites or ["none"])]] * bool(section.claims)
    return [*joined(". ", facts), "."]


def rows(label: str, boxes: Sequence[Box], after: Sequence[Span] = ()) -> Iterator[Row]:
    """Short formulas share a row."""
    together = [*(box for box in boxes if not stands_alone(box)), *after]
    groups = [together] * bool(together) + [[box] for box in boxes if stands_alone(box)]
    return (Row("" if k else label, group) for k, group in enumerate(groups))


def statement(claim: Claim) -> Iterator[Row]:
    free, dummy = claim.sorts
    yield from [Row("For all", [free])] * bool(free)
    plain = [box for box in claim.hypotheses if box.tex not in claim.tagged | claim.recalled]
    assumed = [*rows("Assume", plain, [*claim.recalled.values()])]
    for box in claim.hypotheses:
        if box.tex in claim.tagged:
            assumed.append(Row("" if assumed else "Assume", [box], claim.tagged[box.tex]))
    yield from assumed
    for k, box in enumerate(claim.conclusions):
        yield Row("and" if k else "Then" if claim.hypotheses else "We have", [box])
    yield from rows("where", claim.notation)
    yield from [Row("with", [f"the dummy variables: {dummy}."])] * bool(dummy)
    if claim.source:
        yield Row("Source", [f"{claim.source}."])


def proof_notation(claim: Claim) -> Iterator[Row]:
    yield from [Row("With", [claim.proof_variables])] * bool(claim.proof_variables)
    yield from rows("Write", claim.proof_notation)


def _in_full(claim: Claim, reference: Reference | None = None) -> Panel:
    body: list[Block] = [*statement(claim), *[WholeProof(claim)] * bool(claim.steps)]
    return Panel(reference or claim.reference, claim.title, claim.status, body)


def steps(section: Section) -> Iterator[Block]:
    """A result's pages in the second volume."""
    yield Paragraph([section.entry.get("summary", "")])
    yield from closed_forms(
        [*section.formulas, *(("", box) for box in section.notation)], section.formula_variables
    )
    for claim in section.claims:
        is_main = section.main and claim.reference == section.main.claim.reference
        yield _in_full(
            claim, Reference(f"{section.anchor}.proof", section.name) if is_main else None
        )


def lemmas(group: Section) -> Iterator[Block]:
    return map(_in_full, group.claims)


def errata(book: Book) -> Iterator[Block]:
    if book.errata:
        yield from (Heading("Errata", 1, "errata"), Paragraph([wording.ERRATA]))
    for reference, erratum in findings.errata(book):
        body: list[Text] = [
            [Styled("emphasis", f"{name}."), f" {text}"]
            for name, text in model.erratum_parts(erratum)
        ]
        related = [[s.reference] for s in book.results if s.entry["id"] in erratum["results"]]
        body.append(["See ", *joined(", ", related), "."] if related else [])
        body.append(["(", Styled("code", erratum["id"]), f", {erratum['kind']})"])
        status = model.erratum_status(erratum)
        yield Panel(reference, erratum["title"], status, [Paragraph(joined(" ", body))])


def trust(book: Book) -> Iterator[Block]:
    yield from (Heading("What is trusted", 1, "trust"), Paragraph([wording.CERTIFICATE]))
    yield Bullets([[Styled("strong", f"{name}."), f" {text}"] for name, text in wording.TRUSTED])
    yield Paragraph([wording.UNTRUSTED])
    if book.citations:
        listed = joined("; ", ([c.reference, f" {c.title}"] for c in book.citations))
        yield Paragraph([Styled("strong", "The textbook theorems."), " ", *listed, "."])


def citations(book: Book) -> Iterator[Block]:
    if book.citations:
        yield from (Heading("The textbook theorems", 1, "cited"), Paragraph([wording.CITED]))
        yield from map(_in_full, book.citations)
