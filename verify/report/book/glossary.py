"""Saying each thing once: a definition or a long hypothesis holds for its section."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from theory.latex.boxes import Box
from verify.report.book.model import Claim, Reference

_TAGGED = 24  # in characters: a shorter hypothesis is quicker to repeat than to look up


def _shape(tex: str) -> str:
    """A name without its arguments: m for m, m( for m(x), and m_ for m_j."""
    return re.sub(r"(?<=[(_]).*", "", tex)


class Glossary:
    """What each name means so far, so that it is explained when that changes."""

    def __init__(self, definitions: Iterable[Box] = ()) -> None:
        self.definitions = {box.parts[0].tex: box for box in definitions}

    def define(self, definitions: Iterable[Box]) -> list[Box]:
        """Those that are news."""
        new = [b for b in dict.fromkeys(definitions) if self.definitions.get(b.parts[0].tex) != b]
        self.definitions |= {box.parts[0].tex: box for box in new}
        return new

    def explain(self, claim: Claim) -> Claim:
        for name in [*self.definitions]:
            if _shape(name) in map(_shape, claim.letters):
                del self.definitions[name]
        notation = self.define(claim.notation)
        in_proof = self.define(box for step in claim.steps for box in step.notation)
        return replace(claim, notation=notation, proof_notation=in_proof)


def tagged(claims: Sequence[Claim]) -> list[Claim]:
    """With a tag for each long hypothesis that they repeat."""
    counts = Counter(box.tex for claim in claims for box in claim.hypotheses if box.width > _TAGGED)
    tags: dict[str, Reference] = {}
    found = []
    for claim in claims:
        stated = [box.tex for box in claim.hypotheses]
        recalled = {tex: tag for tex, tag in tags.items() if tex in stated}
        for tex in stated:
            if counts[tex] > 1 and tex not in tags:
                name = f"H{len(tags) + 1}"
                tags[tex] = Reference(f"{claim.reference.anchor}.{name}", f"({name})")
        new = {tex: tags[tex] for tex in stated if tex in tags and tex not in recalled}
        found.append(replace(claim, tagged=new, recalled=recalled))
    return found
