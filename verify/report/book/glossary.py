"""Saying each thing once: a definition or a long hypothesis holds for its section."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from theory.latex.lettering import overlap
from theory.latex.spelling import outline
from verify.report.book.model import Claim, Definition, Reference

_TAGGED = 24  # in characters: a shorter hypothesis is quicker to repeat than to look up


def _head(tex: str) -> str:
    """A name without its arguments: m for m, m( for m(x), and m_ for m_j."""
    return re.sub(r"(?<=[(_]).*", "", outline(tex)).strip()


class Glossary:
    """What each name means so far, so that it is explained when that changes.

    A definition of one of the `standing` variables holds only in the claim that gives it.
    """

    def __init__(self, known: Iterable[Definition] = (), standing: Sequence[str] = ()) -> None:
        self._latest = [*known]
        self._stated = [*self._latest]  # a reader may skip the proofs, and some views omit them
        self._standing = standing

    def explain(self, claim: Claim) -> Claim:
        variables = {*map(_head, [*claim.letters, *self._standing])}
        latest, stated = (
            [d for d in known if _head(d.shape) not in variables]
            for known in (self._latest, self._stated)
        )
        notation = [d for d in dict.fromkeys(claim.notation) if d not in latest or d not in stated]
        self._stated, latest = _replacing(stated, notation), _replacing(latest, notation)
        used = dict.fromkeys(box for step in claim.steps for box in step.notation)
        in_proof = [d for d in used if d not in latest]
        self._latest = _replacing(latest, in_proof)
        return replace(claim, notation=notation, proof_notation=in_proof)


def _replacing(known: list[Definition], new: list[Definition]) -> list[Definition]:
    """A new definition hides any that looks like it, as that of c_n hides that of c_0."""
    shapes = [outline(definition.shape) for definition in new]
    return [d for d in known if not any(overlap(outline(d.shape), s) for s in shapes)] + new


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
