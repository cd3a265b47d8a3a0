"""Saying each thing once: a definition or a long hypothesis holds for its section."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from verify.report.book.model import Claim, Definition, Reference

_TAGGED = 24  # in characters: a shorter hypothesis is quicker to repeat than to look up


def _head(tex: str) -> str:
    """A name without its arguments: m for m, m( for m(x), and m_ for m_j."""
    return re.sub(r"(?<=[(_]).*", "", tex)


class Glossary:
    """What each name means so far, so that it is explained when that changes.

    A definition of one of the `standing` variables holds only in the claim that gives it.
    """

    def __init__(self, known: Iterable[Definition] = (), standing: Sequence[str] = ()) -> None:
        self._meanings = {definition.shape: definition for definition in known}
        self._standing = standing

    def explain(self, claim: Claim) -> Claim:
        variables = {*map(_head, [*claim.letters, *self._standing])}
        self._meanings = {k: v for k, v in self._meanings.items() if _head(k) not in variables}
        notation = self._news(claim.notation)
        in_proof = self._news(box for step in claim.steps for box in step.notation)
        return replace(claim, notation=notation, proof_notation=in_proof)

    def _news(self, definitions: Iterable[Definition]) -> list[Definition]:
        new = [d for d in dict.fromkeys(definitions) if self._meanings.get(d.shape) != d]
        self._meanings |= {definition.shape: definition for definition in new}
        return new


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
