"""Cutting a result's proofs down to the derivation that a paper would print.

Every step is named. As far as the room allows it is also stated, then given its calculations, and
then its other lines. Nothing is reworded, and a formula never appears without its conditions.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum

from theory.latex.boxes import Box
from verify.report.book.glossary import Glossary
from verify.report.book.model import Claim, Definition, Derivation, Reference, Step

_LINE = 85  # in characters
_BOOKKEEPING = 250  # in characters: longer hypotheses, or a longer line, only number things
_LONGEST = 15  # in lines: the most that one step may grow at a time


class Detail(IntEnum):
    NAMED = 0
    STATED = 1
    CALCULATED = 2
    WHOLE = 3


def derivation(
    main: Claim | None,
    steps: Sequence[Claim],
    others: Sequence[Claim],
    known: Sequence[Definition],
    room: float,
) -> Derivation:
    """`known` is the notation in force, and `room` is in lines of text.

    The steps come without the variables and hypotheses of the main theorem. A lemma among them
    holds a calculation for the step after it, and is either shown with that or only named.
    """
    claims = [*steps, *others]
    details = [Detail.NAMED] * len(claims)
    ending = main and _ending(main, room / 3)

    def written() -> Derivation:
        glossary = Glossary(known, main.letters if main else ())
        cut = [_cut(c, d) for c, d in zip(claims, details, strict=True)]
        shown = {c.reference for c, d in zip(claims, details, strict=True) if d}
        names = {
            r: r if r in shown else replace(r, label=f"“{claim.title}” [{r.label}]")
            for claim in claims
            if (r := claim.reference).is_lemma
        }

        def explained(found: Sequence[Claim]) -> list[Claim]:
            kept = (c for c in found if c.reference in shown or not c.reference.is_lemma)
            return [_citing(glossary.explain(claim), names) for claim in kept]

        first, last = explained(cut[: len(steps)]), explained([ending] if ending else [])
        return Derivation(first, last[0] if last else None, explained(cut[len(steps) :]))

    def height() -> float:
        found = written()
        return sum(map(_height, filter(None, [*found.steps, found.ending, *found.others])))

    def deepen(
        positions: Iterable[int], detail: Detail, limit: float, longest: float = _LONGEST
    ) -> None:
        used = height()
        for k in positions:
            before = details[k]
            details[k] = max(before, detail)
            needed = height()
            if needed > limit or needed - used > longest * (detail - before):
                details[k] = before
            else:
                used = needed

    shortest = sorted(range(len(claims)), key=lambda k: _height(_cut(claims[k], Detail.STATED)))
    shortest = [k for k in shortest if sum(h.width for h in claims[k].hypotheses) < _BOOKKEEPING]
    lemmas = [k for k in shortest if claims[k].reference.is_lemma and claims[k].calculates]
    own = [k for k in shortest if k < len(steps) and not claims[k].reference.is_lemma]
    calculating = [k for k in own if claims[k].calculates]
    deepen(calculating, Detail.CALCULATED, room * 0.7)
    deepen(own, Detail.STATED, room)
    deepen(calculating, Detail.CALCULATED, room)
    deepen(lemmas, Detail.CALCULATED, room, longest=room)
    after_lemma = {k + 1 for k, claim in enumerate(claims) if claim.reference.is_lemma}
    deepen([k for k in own if details[k] and k not in after_lemma], Detail.WHOLE, room * 0.85)
    deepen([k for k in shortest if k >= len(steps)], Detail.STATED, room * 0.8)
    return written()


def _citing(claim: Claim, lemmas: Mapping[Reference, Reference]) -> Claim:
    """With these names for lemmas. The others are left to the second volume."""
    steps = [
        replace(s, uses=tuple(lemmas.get(r, r) for r in s.uses if r in lemmas or not r.is_lemma))
        for s in claim.steps
    ]
    return replace(claim, steps=steps)


def _ending(main: Claim, room: float) -> Claim:
    """The main theorem's own lines, as deep as they fit. It has been stated already."""
    bare = replace(main, notation=[], variables="", hypotheses=[], conclusions=[])
    for depth, widest in ((2, _BOOKKEEPING), (1, _BOOKKEEPING), (0, _BOOKKEEPING), (0, _LINE)):
        kept = [step.depth <= depth and _is_news(step, widest) for step in main.steps]
        ending = replace(bare, steps=_lines(main.steps, kept))
        if _height(Glossary(main.notation).explain(ending)) <= room * (1 if depth else 1.5):
            return ending
    return replace(bare, steps=_lines(main.steps, [False] * len(main.steps)))


def _is_news(step: Step, widest: int) -> bool:
    """Whether a line of the main proof does more than recall one step, or help another line."""
    recalls = len(step.uses) == 1 and step.uses[0].label.startswith("Step")
    helps = step.depth > 0 and not step.uses
    long = bool(step.left and step.left.width > widest)
    return bool(step.right) or not (step.routine or recalls or helps or long)


def _cut(claim: Claim, detail: Detail) -> Claim:
    if detail is Detail.NAMED:
        claim = replace(claim, notation=[], variables="", hypotheses=[], conclusions=[], letters=())
    said = {box.tex for box in claim.conclusions}

    def is_kept(step: Step) -> bool:
        if step.right or detail < Detail.WHOLE:
            return bool(step.right) and detail >= Detail.CALCULATED
        return not step.routine and bool(step.left and step.left.tex not in said)

    lines = _lines(claim.steps, [*map(is_kept, claim.steps)])
    if len(said) == 1 and said == {_ends(lines[:-1])}:  # the calculation states it
        claim = replace(claim, conclusions=[])
    return replace(claim, steps=lines)


def _ends(lines: Sequence[Step]) -> str:
    """What a single chain of equations shows."""
    if not lines or any(line.left for line in lines[1:]):
        return ""
    first, last = lines[0].left, lines[-1].right
    equal = all(line.right and line.right.tex.startswith("=") for line in lines)
    return f"{first.tex} {last.tex}" if first and last and equal else ""


def _lines(steps: Sequence[Step], wanted: Sequence[bool]) -> list[Step]:
    """Those lines, the argued ones, and the claims, choices and lines that they lean on.

    The conclusion takes over what the others used.
    """
    *lines, last = steps
    kept: list[Step] = []
    dropped, is_meant = [*last.uses], False
    for step, is_wanted in reversed([*zip(lines, wanted, strict=False)]):
        depth = kept[0].depth if kept else -1
        opens = step.role == "show" and step.depth < depth
        chooses = step.role == "obtain" and step.depth <= depth
        if is_wanted or opens or chooses or is_meant or step.kind == "argued":
            kept.insert(0, step)
            is_meant = "line above" in step.reason or (is_meant and step.right is not None)
        else:
            dropped[:0] = step.uses
    shown = {reference for step in kept for reference in step.uses}
    uses = dict.fromkeys(r for r in dropped if r not in shown)
    return [*kept, replace(last, uses=tuple(uses))]


def _rows(boxes: Sequence[Box | None], words: float = 0) -> float:
    present = [box for box in boxes if box]
    rows = math.ceil((words + sum(box.width + 3 for box in present)) / _LINE)
    return rows * (1.3, 1.3, 2.2, 2.9)[max((box.height for box in present), default=0)]


def _height(claim: Claim) -> float:
    """An estimate, in lines of text."""
    words = len(claim.title) + 10 + len(claim.variables) * 0.6
    lines = [_rows([step.left, step.right], len(step.reason) * 0.7) for step in claim.steps[:-1]]
    stated, named = claim.conclusions + claim.notation, claim.proof_notation
    return _rows(claim.hypotheses, words) + _rows(stated) + _rows(named) + sum(lines)
