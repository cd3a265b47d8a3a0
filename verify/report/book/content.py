"""Reading the book off the proof objects."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

from theory.core.language import quote
from theory.core.rules import Theorem
from theory.core.terms import INT, Term
from theory.latex import SIGNS, conditions, latex, layout, signature
from theory.latex.boxes import Binding, Box, affix, infix
from theory.result import Citation, Result, Statement
from theory.tactics.logic import name_of
from theory.tactics.proof import Line
from verify.report.book.model import PASSING, Book, Claim, Entry, Reference, Section, Step
from verify.report.entries import definitions

_KINDS = ("real", "integer", "real-valued", "integer-valued")
_TAGGED = 24  # in characters: a shorter hypothesis is quicker to repeat than to look up


def assemble(results: Sequence[tuple[Entry, Result | None]], errata: list[Entry]) -> Book:
    """Each result comes with its row in the ledger. One whose proofs fail comes as None."""
    index = _Index()
    sections = [
        Section(entry["id"], str(number), entry["title"], entry)
        for number, (entry, _) in enumerate(results, 1)
    ]
    proved = [(s, result) for s, (_, result) in zip(sections, results, strict=True) if result]
    for section, result in proved:
        for statement in result.statements:
            index.place(statement, section, "Theorem")
    for _, result in proved:
        for statement in result.statements:
            index.place_below(statement)
    for section, result in proved:
        _fill_result(section, result, index)
    for section in index.groups.values():
        _fill(section, _Glossary(), index)
    citations = [
        _stated(citation, citation.name, "cited", _Glossary(), index, source=citation.reference)
        for citation in index.citations
    ]
    for citation in citations:
        _abbreviate([citation])
    return Book(sections, errata, citations, list(index.groups.values()))


def _below(theorem: Theorem, through_lines: bool) -> list[Theorem]:
    """The inferences that lead to a theorem, down to the lemmas or only to the earlier lines."""
    found, seen = [theorem], {theorem}
    for step in found:
        if step.rule != "label" or (through_lines and isinstance(step.note, Line)):
            found.extend(p for p in dict.fromkeys(step.premises) if p not in seen)
            seen.update(step.premises)
    return found


def _sources(theorems: Iterable[Theorem]) -> list[Any]:
    """In an order that does not depend on how the search went."""
    notes = dict.fromkeys(t.note for t in theorems if isinstance(t.note, Statement | Citation))
    return sorted(notes, key=lambda note: (note.name, getattr(note, "title", "")))


class _Index:
    """Numbers everything. A lemma comes after the lemmas of its group that it uses."""

    def __init__(self) -> None:
        self.references: dict[Any, Reference] = {}
        self.homes: dict[Statement, Section] = {}
        self.groups: dict[str, Section] = {}
        self.citations: list[Citation] = []
        self.uses: dict[Statement, list[Any]] = {}

    def members(self, section: Section) -> list[Statement]:
        return [statement for statement, home in self.homes.items() if home is section]

    def place(self, statement: Statement, section: Section, word: str) -> None:
        self.homes[statement] = section
        count = len(self.members(section))
        self.references[statement] = Reference(
            f"{section.anchor}.{count}", f"{word} {section.number}.{count}"
        )

    def place_below(self, statement: Statement) -> None:
        if statement in self.uses:
            return
        certificate = statement.derivation.certificate
        self.uses[statement] = _sources(
            [*_below(certificate.proof, True), *_below(certificate.witness, True)]
        )
        for source in self.uses[statement]:
            if isinstance(source, Statement):
                self.place_below(source)
            elif source not in self.references:
                self.citations.append(source)
                count = len(self.citations)
                self.references[source] = Reference(f"cited.{count}", f"Theorem T{count}")
        if statement not in self.homes:
            self.place(statement, self._group(statement.script.__module__), "Lemma")

    def _group(self, module: str) -> Section:
        if module not in self.groups:
            names = [name.strip("_") for name in module.split(".")[2:] or [module]]
            title = ": ".join(names).replace("_", " ").capitalize()
            anchor = "-".join(["lemmas", *names]).replace("_", "-")
            while any(group.anchor == anchor for group in self.groups.values()):
                anchor += "-more"
            self.groups[module] = Section(anchor, f"L{len(self.groups) + 1}", title)
        return self.groups[module]


class _Glossary:
    """What each name means so far in a section, so that it is explained when that changes."""

    def __init__(self) -> None:
        self._meanings: dict[str, str] = {}

    def explain(self, formulas: Iterable[Any]) -> list[Box]:
        new = {}
        for named in definitions(formulas):
            name, meaning = layout(named), layout(named.definition.body)
            if name.tex != meaning.tex != self._meanings.get(name.tex):
                self._meanings[name.tex] = meaning.tex
                new[name.tex, meaning.tex] = _defining(named)
        return list(new.values())


def _defining(named: Any) -> Box:
    return infix("=", [layout(named), layout(named.definition.body)], Binding.RELATION)


def _fill_result(section: Section, result: Result, index: _Index) -> None:
    glossary = _Glossary()
    section.formulas = [(f.meaning, _defining(f.expr)) for f in result.formulas.values()]
    published = [box for _, box in section.formulas]
    used = glossary.explain(formula.expr for formula in result.formulas.values())
    section.notation = [box for box in used if box not in published]
    section.cites = [(cited.name, index.references[cited]) for cited in result.check().cites]
    _fill(section, glossary, index)


def _fill(section: Section, glossary: _Glossary, index: _Index) -> None:
    for statement in index.members(section):
        status = statement.derivation.certificate.status
        if section.entry and section.status not in PASSING:
            status = section.status
        section.claims.append(_stated(statement, statement.title, status, glossary, index))
        for source in index.uses[statement]:
            home = index.homes.get(source, section)
            if home is not section and home.anchor not in section.needs:
                section.needs.append(home.anchor)
    _abbreviate(section.claims)


def _stated(
    stated: Any, title: str, status: str, glossary: _Glossary, index: _Index, source: str = ""
) -> Claim:
    formulas = (*stated.given, stated.claim)
    parts = (index.references[stated], title, status, glossary.explain(formulas))
    statement = (_variables(formulas), conditions(stated.given), _conclusions(stated.claim))
    if source:
        return Claim(*parts, *statement, source=source)
    lines = [line for line in stated.derivation.lines if line in stated.derivation.steps]
    notation = glossary.explain(line.formula for line in lines)
    return Claim(*parts, *statement, notation, [*_steps(stated, lines, index)], _example(stated))


def _conclusions(claim: Any) -> list[Box]:
    parts = claim.args if isinstance(claim, sp.And) else [claim]
    return conditions(sorted(parts, key=lambda part: (not isinstance(part, sp.Rel), latex(part))))


def _variables(formulas: Sequence[Any]) -> str:
    """What the statement holds for all of, those inside definitions included."""
    bodies = [*formulas, *(named.definition.body for named in definitions(formulas))]
    calls = {call for body in bodies for call in sp.sympify(body).atoms(AppliedUndef)}
    free = {x for formula in formulas for x in quote(formula).free}
    kinds: dict[str, set[str]] = {name: set() for name in _KINDS}
    for x in free:
        if isinstance(x, Term):
            kinds[_KINDS[x.sort == INT]].add(latex(sp.Symbol(x.hint)))
    for call in calls:
        if not hasattr(call, "definition") and (function := quote(call).data) in free:
            kinds[_KINDS[2 + (function.gives == INT)]].add(signature(call))
    return "; ".join(
        f"{kind} " + ", ".join(f"${name}$" for name in sorted(names, key=lambda x: (x.lower(), x)))
        for kind, names in kinds.items()
        if names
    )


def _example(statement: Statement) -> str:
    """Where the core checked the hypotheses. Functions and long values are left out."""
    point = {name_of(x) for x in statement.derivation.certificate.point}
    values = [
        f"${latex(sp.Symbol(name))} = {latex(value)}$"
        for name, value in sorted(statement.example.items())
        if name in point and not callable(value) and layout(value).width < 20
    ]
    if len(values) == len(point):
        return ", ".join(values)
    return f"an example with {', '.join(values)}" if values else "an example"


def _abbreviate(claims: list[Claim]) -> None:
    """Give a tag to each long hypothesis that a section repeats."""
    counts = Counter(box.tex for claim in claims for box in claim.hypotheses if box.width > _TAGGED)
    tags: dict[str, int] = {}
    for claim in claims:
        for box in claim.hypotheses:
            if box.tex in tags:
                claim.recalled.append(tags[box.tex])
                continue
            if counts[box.tex] > 1:
                tags[box.tex] = len(tags) + 1
            claim.assumed.append((tags.get(box.tex, 0), box))


def _steps(statement: Statement, lines: list[Line], index: _Index) -> Iterator[Step]:
    def uses(theorem: Theorem) -> tuple[Reference, ...]:
        return tuple(index.references[source] for source in _sources(_below(theorem, False)))

    derivation = statement.derivation
    proof = derivation.certificate.proof
    proofs = {t.note: t.premises[0] for t in _below(proof, True) if t.rule == "label"}
    for before, line in zip([None, *lines], lines, strict=False):
        left: Box | None = layout(line.formula)
        right = None
        if line.role in ("start", "link"):
            sides = [layout(side) for side in line.formula.args]
            left, right = sides[0], affix(f"{SIGNS[line.formula.rel_op]} ", sides[1])
            if line.role == "link" and before and _leads_to(before, line):
                left = None
        kind, used = derivation.steps[line], uses(proofs[line])
        yield Step(left, right, line.reason, kind, line.depth, line.role, used)
    yield Step(None, None, "", derivation.steps[statement], uses=uses(proof))


def _leads_to(before: Line, line: Line) -> bool:
    calculating = before.role in ("start", "link") and before.depth == line.depth
    return calculating and before.formula.rhs == line.formula.lhs
