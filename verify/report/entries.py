"""Results and errata as plain data, generated from the proof objects."""

from typing import Any

from theory.errata.erratum import Erratum
from theory.latex import definitions as definitions
from theory.latex import latex
from theory.result import Result


def defining_latex(expr: Any) -> str:
    return f"{latex(expr)} = {latex(expr.definition.body)}"


def describe(result: Result) -> dict[str, Any]:
    """Replay the proofs, and say what they show and what they rest on."""
    audit = result.check()
    published = [formula.definition for formula in result.formulas.values()]
    used = definitions(part for s in result.statements for part in (*s.given, s.claim))
    return {
        "id": result.id,
        "title": result.title,
        "summary": result.summary,
        "claims": list(result.claims),
        "status": audit.status,
        "notation": [defining_latex(expr) for expr in used if expr.definition not in published],
        "formulas": [
            {
                "name": f.name,
                "meaning": f.meaning,
                "latex": defining_latex(f.expr),
                "derived": f.name in audit.derived,
            }
            for f in result.formulas.values()
        ],
        "statements": [
            {
                "name": statement.name,
                "title": statement.title,
                "status": statement.derivation.certificate.status,
                "hypotheses": [latex(hypothesis) for hypothesis in statement.given],
                "latex": latex(statement.claim),
            }
            for statement in result.statements
        ],
        "conjectures": list(result.conjectures),
        "steps": audit.steps,
        "argued": [{"latex": latex(line.formula), "prose": line.reason} for line in audit.argued],
        "cites": [citation.name for citation in audit.cites],
        "solvers": audit.solvers,
    }


def describe_erratum(erratum: Erratum) -> dict[str, Any]:
    """Recompute the witness."""
    witness = erratum.witness()
    return {
        "id": erratum.id,
        "kind": erratum.kind,
        "title": erratum.title,
        "confirmed": witness.confirmed is True,
        "worded": erratum.worded,
        "witness": witness.text,
        "values": dict(witness.values),
        "corrected": erratum.corrected,
        "results": list(erratum.results),
        "claims": list(erratum.claims),
        "changes_conclusion": erratum.changes_conclusion,
        "consequence": erratum.consequence,
    }
