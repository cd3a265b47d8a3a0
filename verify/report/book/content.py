"""Gathering the book from the results."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, product
from string import ascii_uppercase

import sympy as sp

from theory.latex import definitions, stated
from theory.result import Result, Statement
from verify.report.book import abridge, claims, wording
from verify.report.book.glossary import Glossary, tagged
from verify.report.book.index import Index, Source
from verify.report.book.model import PASSING, Book, Claim, Entry, Main, Section

# In lines of text, for a derivation. These keep the first volume within its 50 pages.
PAPERS_ROOM, ADDED_ROOM = 80, 50
_RESERVED = ("book", "supplement", "errata", "trust", "lemmas", "cited", "findings", "graph", "top")


def assemble(results: Sequence[tuple[Entry, Result]], errata: list[Entry]) -> Book:
    """Each result comes with its row in the ledger, which has statements if its proofs hold."""
    ordered = sorted(results, key=lambda pair: not pair[1].paper_name)
    letters = ("".join(word) for n in count(1) for word in product(ascii_uppercase, repeat=n))
    sections: list[Section] = []
    for entry, result in ordered:
        name = result.paper_name or f"Result {next(letters)}"
        anchor = _anchor(result.id, [section.anchor for section in sections])
        sections.append(Section(anchor, name, result.title, entry, bool(result.paper_name)))
    pairs = zip(sections, ordered, strict=True)
    proved = [(section, result) for section, (entry, result) in pairs if "statements" in entry]
    index = Index(proved)
    citations = {c: claims.cited(c, index.references[c]) for c in index.citations}
    lemmas: dict[Source, Claim] = {}
    for group in index.groups.values():
        found = _claims(group, index)
        group.claims = tagged([*map(Glossary().explain, found.values())])
        lemmas.update(found.items())
    for section, result in proved:
        section.cites = [citations[citation] for citation in result.check().cites]
        _fill_result(section, result, index, lemmas)
    return Book(sections, errata, [*citations.values()], [*index.groups.values()])


def _anchor(result_id: str, taken: Sequence[str]) -> str:
    """It also names a file, and a user's id may be any text."""
    anchor = re.sub(r"[^a-z0-9]+", "-", result_id.lower()).strip("-")[:80] or "result"
    while anchor in (*_RESERVED, *taken) or anchor.startswith("lemmas-"):
        anchor = f"result-{anchor}"
    return anchor


def _claims(
    section: Section, index: Index, under: Statement | None = None
) -> dict[Statement, Claim]:
    mention = partial(index.mention, section=section)
    found = {
        s: claims.proved(s, index.references[s], mention, under) for s in index.members(section)
    }
    if section.entry and section.status not in PASSING:
        return {s: replace(claim, status=section.status) for s, claim in found.items()}
    return found


def _fill_result(
    section: Section, result: Result, index: Index, lemmas: Mapping[Source, Claim]
) -> None:
    _fill_formulas(section, result)
    whole = _claims(section, index)
    glossary = Glossary([*section.notation, *(box for _, box in section.formulas)])
    section.claims = tagged([*map(glossary.explain, whole.values())])
    homes = [index.homes.get(source, section) for source in index.beneath(whole, section)]
    needs = (h.anchor if h.entry else h.subject and f"lemmas-{h.subject}" for h in homes)
    section.needs = [key for key in dict.fromkeys(needs) if key not in ("", section.anchor)]
    needed, steps = [*whole], whole
    if main := result.main_theorem:
        section.main = Main(whole[main.statement], main.worded, main.symbols, main.differences)
        needed = [*main.statement.derivation.lemmas, main.statement]
        steps = _claims(section, index, under=main.statement)
    chain: dict[Source, Claim] = {}
    for statement in (s for s in steps if s in needed):
        chain |= _key_lemmas(steps[statement], index.uses[statement], lemmas)
        if not main or statement is not main.statement:
            chain[statement] = steps[statement]
    section.derivation = abridge.derivation(
        section.main.claim if section.main else None,
        [*chain.values()],
        [claim for statement, claim in steps.items() if statement not in needed],
        [
            *(section.main.claim.notation if section.main else ()),
            *(b for _, b in section.headlines),
        ],
        PAPERS_ROOM if section.from_paper else ADDED_ROOM,
    )


def _fill_formulas(section: Section, result: Result) -> None:
    formulas, derived = result.formulas.values(), result.check().derived
    main = result.main_theorem and result.main_theorem.statement
    printed = stated((), sp.true, [formula.expr for formula in formulas])
    rows = {
        f: (
            f.meaning + f" ({wording.UNDERIVED})" * (f.name not in derived),
            claims.defining(printed, f.expr),
        )
        for f in formulas
    }
    section.formulas, section.formula_variables = [*rows.values()], printed.variables_beside
    used = claims.notation(printed, [formula.expr for formula in formulas])
    section.notation = [box for box in used if box not in [box for _, box in rows.values()]]
    # The first volume gives the headlines that the main theorem does not, with their notation.
    in_main = {n.definition for n in definitions([*main.given, main.claim] if main else [])}
    named = definitions(formula.expr for formula in formulas)
    shown = [claims.defining(printed, n) for n in named if n.definition in in_main]
    wanted = [f for f in formulas if f.headline] or ([] if main else [*formulas])
    meanings = {rows[f][1]: rows[f][0] for f in wanted}
    boxes = dict.fromkeys([*claims.notation(printed, [f.expr for f in wanted]), *meanings])
    section.headlines = [(meanings.get(box, ""), box) for box in boxes if box not in shown]


def _key_lemmas(
    claim: Claim, uses: Sequence[Source], lemmas: Mapping[Source, Claim]
) -> dict[Source, Claim]:
    """The one or two that give the claim itself, and so hold its calculation."""
    closing = [claim.steps[-1], *(line for line in claim.steps if line.left in claim.conclusions)]
    cited = {reference for line in closing for reference in line.uses}
    found = {
        lemma: lemmas[lemma]
        for lemma in uses
        if lemma in lemmas and lemmas[lemma].reference in cited
        if not claims.is_side_condition(lemma.claim)
    }
    return found if len(found) <= 2 else {}
