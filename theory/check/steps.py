"""The lines of a proof as a reader sees them, read off the certificate."""

from theory.check.showing import expression, in_letters
from theory.check.translation import Problem
from theory.core import rules
from theory.core.rules import Certificate, Theorem
from theory.core.terms import BOOL, ZERO, Term, make, rebuild
from theory.tactics.search.building import is_elementary, rewritten
from theory.tactics.search.equations import Step
from theory.tactics.syntax import flatten, sort_key

MAX_STEPS = 60


def steps(problem: Problem, certificate: Certificate) -> list[dict[str, str]]:
    given = certificate.proof.conclusion.args[0]
    lines: dict[tuple[Term, ...], str] = {}  # a formula, then the cases in which it holds
    reason = ""
    for theorem in _labelled(certificate.proof):
        cases = theorem.hypotheses - {given}
        if _tidied(theorem.conclusion) == _tidied(problem.claim) and not cases:
            reason = theorem.note.reason
        elif not _is_trivial(_tidied(theorem.conclusion)):
            lines.setdefault(_line(theorem.conclusion, cases), theorem.note.reason)
    reasons = [*lines.items()][-MAX_STEPS:]
    domain = [c for c in rules.with_domain([problem.claim])[:-1] if c.free and is_elementary(c)]
    if domain:
        reasons.insert(0, ((make("and", *domain),), "the operations are within their domains"))
    formulas = [[*map(expression, line)] for line, _ in reasons]
    letters = in_letters(problem, [formula for line in formulas for formula in line])
    shown = []
    for line, (_, why) in zip(formulas, reasons, strict=True):
        tex, *conditions = (letters.layout(formula).tex for formula in line)
        shown.append(
            (tex + r" \quad \text{if } " * bool(conditions) + r",\ ".join(conditions), why)
        )
    if len(lines) > MAX_STEPS:
        shown.insert(bool(domain), (r"\dots", f"{len(lines) - MAX_STEPS} earlier steps"))
    reason = reason or ("by the steps above" if shown else "directly")
    shown.append((letters.layout(problem.written.claim, verbatim=True).tex, reason))
    return [{"latex": tex, "reason": why} for tex, why in shown]


def _labelled(proof: Theorem) -> list[Theorem]:
    """Each comes after those that it rests on."""
    found, seen, stack = [], set(), [(proof, False)]
    while stack:
        theorem, finished = stack.pop()
        if finished:
            found.append(theorem)
        elif theorem not in seen:
            seen.add(theorem)
            stack += [(theorem, True)] if isinstance(theorem.note, Step) else []
            stack += [(premise, False) for premise in reversed(theorem.premises)]
    return found


def _line(formula: Term, hypotheses: frozenset[Term]) -> tuple[Term, ...]:
    parts = {part for h in hypotheses for part in flatten(h) if is_elementary(part)}
    named = (p for p in parts if all(x.hint for x in p.free) and p.free & formula.free)
    return tuple(map(_tidied, [formula, *sorted(named, key=sort_key)]))


def _tidied(term: Term) -> Term:
    if term.sort != BOOL:
        return rewritten(term)
    return (
        rebuild(term, tuple(map(_tidied, term.args)))
        if term.args[:1] and term.args[0].op != "lambda"
        else term
    )


def _is_trivial(formula: Term) -> bool:
    """It says that a thing equals itself, or gives the sign of a constant."""
    sides = (formula.args[0] if formula.op == "not" else formula).args
    return len(set(sides)) == 1 or (ZERO in sides and not formula.free and is_elementary(formula))
