"""The lines of a proof as a reader sees them, read off the certificate."""

from theory.check.printing import latex, statement_latex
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
    lines: dict[str, str] = {}
    reason = "by the steps above"
    for theorem in _labelled(certificate.proof):
        cases = theorem.hypotheses - {given}
        if _tidied(theorem.conclusion) == _tidied(problem.claim) and not cases:
            reason = theorem.note.reason
        elif not _is_trivial(_tidied(theorem.conclusion)):
            lines.setdefault(_line(theorem.conclusion, cases), theorem.note.reason)
    shown = [*lines.items()]
    if len(shown) > MAX_STEPS:
        shown = [(r"\dots", f"{len(shown) - MAX_STEPS} earlier steps"), *shown[-MAX_STEPS:]]
    if domain := [
        c for c in rules.with_domain([problem.claim])[:-1] if c.free and is_elementary(c)
    ]:
        shown.insert(0, (latex(make("and", *domain)), "the operations are within their domains"))
    shown.append((statement_latex(problem), reason))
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


def _line(formula: Term, hypotheses: frozenset[Term]) -> str:
    parts = {part for h in hypotheses for part in flatten(h) if is_elementary(part)}
    named = (p for p in parts if all(x.hint for x in p.free) and p.free & formula.free)
    cases = ",\\ ".join(latex(_tidied(p)) for p in sorted(named, key=sort_key))
    return latex(_tidied(formula)) + (rf" \quad \text{{if }} {cases}" if cases else "")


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
