"""Names and numbers. The paper's results keep theirs, and nothing else looks like one of those."""

import re
from collections.abc import Iterable
from dataclasses import replace

from theory.core.rules import Theorem
from theory.result import Citation, Result, Statement
from theory.tactics.proof import Line
from verify.report.book.model import Reference, Section

Source = Statement | Citation
LIBRARY = "theory.lemmas."


def below(theorem: Theorem, through_lines: bool) -> list[Theorem]:
    """The inferences that lead to a theorem, down to the lemmas or only to the earlier lines."""
    found, seen = [theorem], {theorem}
    for step in found:
        if step.rule != "label" or (through_lines and isinstance(step.note, Line)):
            found.extend(p for p in dict.fromkeys(step.premises) if p not in seen)
            seen.update(step.premises)
    return found


def sources(theorems: Iterable[Theorem]) -> list[Source]:
    """In an order that does not depend on how the search went."""
    notes = dict.fromkeys(t.note for t in theorems if isinstance(t.note, Source))
    return sorted(notes, key=lambda note: (note.name, getattr(note, "title", "")))


class Index:
    """A lemma comes after the lemmas of its group that it uses."""

    def __init__(self, results: Iterable[tuple[Section, Result]]) -> None:
        self.references: dict[Source, Reference] = {}
        self.homes: dict[Source, Section] = {}
        self.groups: dict[str, Section] = {}
        self.citations: list[Citation] = []
        self.uses: dict[Statement, list[Source]] = {}
        for section, result in results:
            self._place_result(section, result)
        for statement in [s for s in self.homes if isinstance(s, Statement)]:
            self._place_below(statement)

    def members(self, section: Section) -> list[Statement]:
        return [s for s, home in self.homes.items() if home is section and isinstance(s, Statement)]

    def mention(self, source: Source, section: Section) -> Reference:
        """What a line of this section calls it."""
        reference, home = self.references[source], self.homes.get(source, section)
        if isinstance(source, Citation):
            return replace(reference, label=f"{source.name} [{reference.label}]")
        if home.entry and home is not section and reference.label != home.name:
            return replace(reference, label=f"{reference.label} of {home.name}")
        return reference

    def beneath(self, statements: Iterable[Statement], section: Section) -> list[Source]:
        """All that these rest on, without looking inside other results."""
        found = list[Source](statements)
        for source in found:
            home = self.homes.get(source, section)
            if isinstance(source, Statement) and (home is section or not home.entry):
                found.extend(used for used in self.uses[source] if used not in found)
        return found

    def _place_result(self, section: Section, result: Result) -> None:
        main = result.main_theorem and result.main_theorem.statement
        # A statement that two results publish stays with the first.
        own = [s for s in dict.fromkeys(result.statements) if s not in self.homes]
        needed = main.derivation.lemmas if main else []
        steps = sorted((s for s in own if s is not main), key=lambda s: s not in needed)
        for count, statement in enumerate(steps, 1):
            anchor = f"{section.anchor}.{result.statements.index(statement) + 1}"
            self.references[statement] = Reference(anchor, f"Step {count}")
            self.homes[statement] = section
        if main:
            self.references[main] = Reference(f"{section.anchor}.main", section.name, volume=1)
            self.homes[main] = section

    def _place_below(self, statement: Statement) -> None:
        if statement in self.uses:
            return
        certificate = statement.derivation.certificate
        self.uses[statement] = sources(
            [*below(certificate.proof, True), *below(certificate.witness, True)]
        )
        for source in self.uses[statement]:
            if isinstance(source, Statement):
                self._place_below(source)
            elif source not in self.references:
                self.citations.append(source)
                count = len(self.citations)
                self.references[source] = Reference(f"cited.{count}", f"T{count}")
        if statement not in self.homes:
            group = self.homes[statement] = self._group(statement.script.__module__)
            count = len(self.members(group))
            label = f"Lemma {group.name}.{count}"
            self.references[statement] = Reference(f"{group.anchor}.{count}", label)

    def _group(self, module: str) -> Section:
        if module not in self.groups:
            names = [name.strip("_") for name in module.split(".")[2:] or [module]]
            title = ": ".join(names).replace("_", " ").capitalize()
            anchor = re.sub(r"[^a-zA-Z0-9]+", "-", "-".join(["lemmas", *names]))
            while any(group.anchor == anchor for group in self.groups.values()):
                anchor += "-more"
            subject = names[0] if module.startswith(LIBRARY) else ""
            self.groups[module] = Section(
                anchor, f"L{len(self.groups) + 1}", title, subject=subject
            )
        return self.groups[module]
