"""Results and errata as plain data, generated from the proof objects."""

from collections.abc import Iterable

import sympy as sp

from theory import catalogue
from theory.core.language import quote
from theory.errata.erratum import Erratum
from theory.latex import Defined, Stated, definitions, stated
from theory.notation import INSTANCE_OF
from theory.result import Formula, Result, Statement
from theory.tactics.syntax import flatten
from verify.report.ledger import Entry


def describe(result: Result, briefly: bool = False) -> Entry:
    """Replay the proofs, and say what they show and what they rest on.

    `briefly`, a main theorem stands for all the statements and formulas, as in the short ledger.
    """
    audit, formulas, statements = result.check(), [], []
    if not (briefly and result.main_theorem):
        formulas = [_formula(f, f.name in audit.derived) for f in result.formulas.values()]
        statements = [_statement(statement, result) for statement in result.statements]
    used = dict.fromkeys(row["latex"] for s in statements for row in s["stated"]["notation"])
    return {
        "id": result.id,
        "title": result.title,
        "paper_name": result.paper_name,
        "summary": result.summary,
        "claims": list(result.claims),
        "status": audit.status,
        "main": _main(result, audit.derived),
        "notation": [tex for tex in used if all(tex != f["latex"] for f in formulas)],
        "formulas": formulas,
        "statements": statements,
        "conjectures": list(result.conjectures),
        "steps": audit.steps,
        "argued": [_argued(line.formula, line.reason) for line in audit.argued],
        "cites": [citation.name for citation in audit.cites],
        "builds_on": _foundations(result, audit.lemmas),
        "solvers": audit.solvers,
    }


def _foundations(result: Result, lemmas: list[Statement]) -> list[str]:
    """The other results whose statements its proofs use, through lemmas too."""
    used = set(lemmas) - set(result.statements)
    return [other.id for other in catalogue.loaded() if used.intersection(other.statements)]


def _notation(rows: Iterable[Defined]) -> list[Entry]:
    return [{"name": row.name.tex, "latex": row.box.tex, "shape": row.shape} for row in rows]


def _whole(shown: Stated) -> Entry:
    return {
        "variables": shown.variables,
        "hypotheses": [{"latex": box.tex} for box in shown.hypotheses],
        "conclusions": [{"latex": box.tex} for box in shown.conclusions],
        "notation": _notation(shown.notation),
    }


def _statement(statement: Statement, result: Result) -> Entry:
    shown = stated(statement.hypotheses, statement.claim)
    return {
        "name": statement.name,
        "title": statement.title,
        "status": statement.derivation.certificate.status,
        "hypotheses": [shown.layout(hypothesis).tex for hypothesis in statement.hypotheses],
        "latex": shown.layout(statement.claim).tex,
        "stated": _whole(shown),
        "main": bool(result.main_theorem and result.main_theorem.statement is statement),
    }


def _argued(formula: sp.Basic, prose: str) -> Entry:
    shown = stated([], formula)
    return {"latex": shown.layout(formula).tex, "prose": prose, "stated": _whole(shown)}


def _formula(formula: Formula, derived: bool) -> Entry:
    shown = stated([], sp.true, [formula.expr])
    tex = shown.defining(formula.expr).tex
    return {
        "name": formula.name,
        "meaning": formula.meaning,
        "latex": tex,
        "derived": derived,
        "headline": formula.headline,
        "variables": shown.variables_beside,
        "notation": _notation(row for row in shown.notation_beside if row.box.tex != tex),
        "shapes": [row.shape for row in shown.notation_beside if row.box.tex == tex],
    }


def _main(result: Result, derived: list[str]) -> Entry | None:
    """With the headline formulas in the theorem's own letters."""
    if not (main := result.main_theorem):
        return None
    headlines = [f for f in result.formulas.values() if f.headline and f.name in derived]
    used = definitions([*main.statement.given, main.statement.claim])
    cases = {INSTANCE_OF.get(x.definition): x for x in used}  # with a construction written in
    named = [cases.get(formula.definition, formula.expr) for formula in headlines]
    shown = stated(main.statement.hypotheses, main.statement.claim, named)
    asserted = set(flatten(quote(main.statement.claim)))
    meanings = [
        meaning + " (a condition)" * (x.is_Relational and quote(x) not in asserted)
        for meaning, x in main.quoted.items()
    ]
    meanings += [formula.meaning for formula in headlines]
    parts = [*main.quoted.values(), *named]
    written = [(shown.layout if x.is_Relational else shown.defining)(x).tex for x in parts]
    return {
        "name": main.statement.name,
        "title": main.statement.title,
        "status": main.statement.derivation.certificate.status,
        "worded": main.worded,
        **_whole(shown),
        "symbols": dict(main.symbols),
        "differences": list(main.differences),
        "headlines": {
            "formulas": [
                {"meaning": meaning, "latex": tex}
                for meaning, tex in zip(meanings, written, strict=True)
            ],
            "variables": shown.variables_beside,
            "notation": _notation(r for r in shown.notation_beside if r.box.tex not in written),
        },
    }


def describe_erratum(erratum: Erratum) -> Entry:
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
