"""Statements and their proofs, read off the proof objects."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import sympy as sp

from theory.core.language import All, Converges, ForAll
from theory.core.rules import Theorem
from theory.latex import SIGNS, Stated, definitions, latex, layout, stated
from theory.latex.boxes import Box, affix, row
from theory.result import Citation, Statement
from theory.tactics.logic import name_of
from theory.tactics.proof import Line
from verify.report.book.index import Source, below, sources
from verify.report.book.model import Claim, Definition, Reference, Step


def cited(citation: Citation, reference: Reference) -> Claim:
    claim = _claim(stated(citation.given, citation.claim), reference, citation.name, "cited")
    return replace(claim, source=citation.reference)


def proved(
    statement: Statement,
    reference: Reference,
    mention: Callable[[Source], Reference],
    under: Statement | None = None,
) -> Claim:
    """Each part comes with all the notation that it uses.

    `under` is a statement whose variables and hypotheses are in force, and are not repeated.
    """
    derivation = statement.derivation
    lines = [line for line in derivation.lines if line in derivation.steps]
    given = _further(statement.hypotheses, under.hypotheses if under else ())
    standing = stated(under.hypotheses, under.claim) if under else None
    beside = [line.formula for line in lines]
    printed = stated(given, statement.claim, beside)
    if standing and not _letters_agree(printed, standing, set(statement.hypotheses) - set(given)):
        printed, standing = stated(statement.hypotheses, statement.claim, beside), None
    return replace(
        _claim(printed, reference, statement.title, derivation.certificate.status),
        variables=printed.variables_beyond(standing),
        proof_variables=printed.variables_beside,
        steps=[*_steps(statement, lines, printed, mention)],
        example=_example(statement),
        name=statement.name,
    )


def notation(printed: Stated, formulas: Iterable[sp.Basic]) -> list[Definition]:
    """The definitions that these use, the basic ones first."""
    rows = [(printed.layout(named), defining(printed, named)) for named in definitions(formulas)]
    return [box for name, box in rows if box.tex != name.tex]


def defining(printed: Stated, named: sp.Expr) -> Definition:
    shape = printed.layout(named).tex
    for letter in sorted((printed.layout(x).tex for x in named.args), key=len, reverse=True):
        shape = re.sub(rf"(?<![\\a-zA-Z]){re.escape(letter)}(?![a-zA-Z])", "#", shape)
    return Definition(**vars(printed.defining(named)), shape=shape)


def _claim(printed: Stated, reference: Reference, title: str, status: str) -> Claim:
    parts = printed.variables, printed.hypotheses, printed.conclusions
    boxes = [defining(printed, defined.named) for defined in printed.notation]
    return Claim(reference, title, status, boxes, *parts, letters=(*printed.free.values(),))


def _further(given: Sequence[sp.Basic], standing: Sequence[sp.Basic]) -> list[sp.Basic]:
    """Those that are not among the standing ones, nor weaker bounds, as L ≥ 1 is beside L ≥ 2."""
    lowest = {h.lhs: h.rhs for h in standing if isinstance(h, sp.Ge) and h.rhs.is_Rational}

    def is_weaker(h: sp.Basic) -> bool:
        return isinstance(h, sp.Ge) and h.rhs.is_Rational and h.rhs <= lowest.get(h.lhs, -sp.oo)

    return [h for h in given if h not in standing and not is_weaker(h)]


def _letters_agree(step: Stated, standing: Stated, omitted: Iterable[sp.Basic]) -> bool:
    """Whether the hypotheses that a step leaves out speak of its variables, and of no others."""
    mentioned = stated([*omitted], sp.true).free
    theirs = [(key, tex) for key, tex in standing.free.items() if key in mentioned]
    return all((a == b) == (x == y) for a, x in step.free.items() for b, y in theirs)


def _example(statement: Statement) -> str:
    """Where the core checked the hypotheses. Only short, explicit numbers are given."""
    point = {name_of(x) for x in statement.derivation.certificate.point}
    values = [
        f"${latex(sp.Symbol(name))} = {latex(value)}$"
        for name, value in sorted(statement.example.items())
        if name in point and not (callable(value) or hasattr(value, "fact"))
        if layout(value).width < 20
    ]
    if len(values) == len(point):
        return ", ".join(values)
    return f"an example with {', '.join(values)}" if values else "an example"


def _steps(
    statement: Statement,
    lines: Sequence[Line],
    printed: Stated,
    mention: Callable[[Source], Reference],
) -> Iterator[Step]:
    def uses(theorem: Theorem) -> tuple[Reference, ...]:
        return tuple(map(mention, sources(below(theorem, False))))

    derivation = statement.derivation
    proof = derivation.certificate.proof
    proofs = {t.note: t.premises[0] for t in below(proof, True) if t.rule == "label"}
    for before, line in zip([None, *lines], lines, strict=False):
        left: Box | None = printed.layout(line.formula)
        right = None
        if line.role in ("start", "link"):
            left, right = _sides(line.formula, printed)
            if right and line.role == "link" and before and _leads_to(before, line):
                left = None
        routine = line.role in ("have", "show") and is_side_condition(line.formula)
        about = line.reason, derivation.steps[line], line.depth, line.role, uses(proofs[line])
        yield Step(left, right, *about, routine, tuple(notation(printed, [line.formula])))
    yield Step(None, None, "", derivation.steps[statement], uses=uses(proof))


def _sides(formula: sp.Basic, printed: Stated) -> tuple[Box, Box | None]:
    """A link of a calculation, cut before its relation. One between matrices has a quantifier."""
    if isinstance(formula, sp.Rel):
        left, right = map(printed.layout, formula.args)
        return left, affix(f"{SIGNS[formula.rel_op]} ", right)
    box = printed.layout(formula)
    if isinstance(formula, ForAll) and len(box.parts) == len(box.parts[-1].parts) == 2:
        quantifier, (left, right) = box.parts[0], box.parts[1].parts
        return row([quantifier, left], box.binding), right
    return box, None


def _leads_to(before: Line, line: Line) -> bool:
    if before.role not in ("start", "link") or before.depth != line.depth:
        return False
    earlier, later = before.formula, line.formula
    if isinstance(later, ForAll) and earlier.args[:2] == later.args[:2]:
        earlier, later = earlier.args[2], later.args[2]
    return isinstance(earlier, sp.Rel) and isinstance(later, sp.Rel) and earlier.rhs == later.lhs


def is_side_condition(formula: sp.Basic) -> bool:
    """Whether it only gives a sign, or says that something converges."""
    if type(formula) is ForAll:
        return is_side_condition(formula.args[-1])
    if isinstance(formula, sp.And | All):
        return all(map(is_side_condition, formula.args))
    if isinstance(formula, sp.Rel) and not isinstance(formula, sp.Eq):
        return any(side in (0, 1) for side in formula.args)
    return isinstance(formula, Converges)
