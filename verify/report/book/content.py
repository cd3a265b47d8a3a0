"""Reading the book off the proof objects."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import sympy as sp

from theory.boxes import Binding, Box, affix, infix
from theory.core.language import Converges, quote
from theory.core.rules import Theorem
from theory.core.terms import INT, Term
from theory.latex import SIGNS, conditions, latex, layout
from theory.result import Citation, Result, Statement
from theory.tactics.proof import Line
from verify.report.book.model import Book, Claim, Entry, Reference, Section, Step
from verify.report.entries import definitions

PASSING = ("proved", "partly-proved")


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


def _stated(
    stated: Any, title: str, status: str, glossary: _Glossary, index: _Index, source: str = ""
) -> Claim:
    formulas = (*stated.given, stated.claim)
    parts = (index.references[stated], title, status, glossary.explain(formulas))
    statement = (_integers(formulas), conditions(stated.given), _conclusions(stated.claim))
    if source:
        return Claim(*parts, *statement, source=source)
    lines = [line for line in stated.derivation.lines if line in stated.derivation.steps]
    notation = glossary.explain(line.formula for line in lines)
    return Claim(*parts, *statement, notation, [*_steps(stated, lines, index)], _example(stated))


def _conclusions(claim: Any) -> list[Box]:
    whole = layout(claim)
    several = isinstance(claim, sp.And) and not any(isinstance(a, Converges) for a in claim.args)
    return sorted(conditions(claim.args), key=lambda box: box.tex) if several else [whole]


def _integers(formulas: Sequence[Any]) -> str:
    """The free variables that are integers, and the functions with integer values."""
    names = set()
    for free in {x for formula in formulas for x in quote(formula).free}:
        if isinstance(free, Term) and free.sort == INT:
            names.add(latex(sp.Symbol(free.hint)))
        elif not isinstance(free, Term) and free.gives == INT:
            names.add(latex(sp.Symbol(free.name)) + r"(\cdot)")
    return ", ".join(f"${name}$" for name in sorted(names, key=lambda x: (x.lower(), x)))


def _example(statement: Statement) -> str:
    """Where the core checked the hypotheses."""
    values, functions = [], []
    point = {
        x.hint if isinstance(x, Term) else x.name for x in statement.derivation.certificate.point
    }
    for key, value in sorted(statement.example.items()):
        if key in point:
            name = latex(sp.Symbol(key))
            if callable(value) and not isinstance(value, sp.Symbol):
                functions.append(f"${name}$")
            elif (box := layout(value)).width < 20:
                values.append(f"${name} = {box.tex}$")
            else:
                functions.append(f"${name}$")
    chosen = [f"a particular {', '.join(functions)}"] * bool(functions)
    return " and ".join([", ".join(values)] * bool(values) + chosen)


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
