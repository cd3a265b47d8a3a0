"""The ledger as text. Prose is wrapped; LaTeX never is, so that it can be copied."""

import textwrap
from collections.abc import Iterator
from typing import Any

from verify.report.ledger import Entry

WIDTH, SHORT = 100, 24
_COLOURS = {"proved": "green", "confirmed": "green", "failed": "red", "NOT CONFIRMED": "red"}


def prose(text: str, indent: int = 2) -> str:
    margin = " " * indent
    return textwrap.fill(
        text,
        WIDTH,
        initial_indent=margin,
        subsequent_indent=margin + "  ",
        break_long_words=False,
        break_on_hyphens=False,
    )


def _steps(result: Entry) -> str:
    return ", ".join(f"{count} {kind}" for kind, count in result["steps"].items())


def _evidence(result: Entry) -> str:
    if not result["examples"]:
        return "no comparison ran"
    agreement = f", agreeing to {result['digits']} digits" if result["digits"] else ""
    return f"{result['examples']} examples{agreement}"


def _statements(statements: list[Entry]) -> Iterator[str]:
    """A long hypothesis is numbered and written once, since most statements share it."""
    every = dict.fromkeys(h for s in statements for h in s["hypotheses"])
    labels = {h: f"(H{k})" for k, h in enumerate((h for h in every if len(h) > SHORT), 1)}
    if labels:
        yield "  Hypotheses"
        yield from (f"    {label}  {text}" for text, label in labels.items())
    yield "  Statements"
    for statement in statements:
        caveat = "" if statement["status"] == "proved" else f" ({statement['status']})"
        yield prose(f"{statement['title']}{caveat}.", 4)
        if given := [labels.get(h, h) for h in statement["hypotheses"]]:
            yield f"      if    {',  '.join(given)}"
        yield f"      {'then  ' * bool(given)}{statement['latex']}"


def result_lines(result: Entry) -> Iterator[str]:
    if "why" in result:
        yield f"  Not passing: {result['why']}."
    if "statements" in result and result["status"] != "failed":
        yield prose(result["summary"])
        if result["formulas"]:
            yield "  Derived formulas"
        for formula in result["formulas"]:
            yield from (prose(f"{formula['meaning']}:", 4), f"      {formula['latex']}")
        yield from _statements(result["statements"])
        if notation := dict.fromkeys(result["notation"]):
            yield from ["  Notation", *(f"    {text}" for text in notation)]
        for step in result["argued"]:
            yield from (prose(f"Argued, not checked: {step['prose']}"), f"      {step['latex']}")
        yield from (prose(f"Conjecture, not proved: {text}") for text in result["conjectures"])
        yield f"  Steps: {_steps(result)}. Solvers trusted: {', '.join(result['solvers'])}."
        yield prose(f"Cites: {'; '.join(result['cites']) or 'nothing'}.")
    yield f"  Oracle: {_evidence(result)}."
    yield from (prose(f"Largest {k}: {v:.4g}", 4) for k, v in result["observed"].items())
    if (mutants := result["mutants"])["total"]:
        yield prose(
            "Mutants: {killed} of {total} killed. Their proofs: {proofs[refused]} refused, "
            "{proofs[out_of_allowance]} out of allowance, {proofs[crashed]} crashed. Their "
            "comparisons: {comparisons[disagreed]} disagreed, {comparisons[no_value]} gave no "
            "value.".format_map(mutants)
        )
        yield from (f"    crashes the script: {name}" for name in mutants["crashes"])
        yield from (f"    survives: {s['name']} ({s['reason']})" for s in mutants["survivors"])


def erratum_lines(erratum: Entry) -> Iterator[str]:
    if "witness" in erratum:
        yield prose(f"As worded: {erratum['worded']}")
        yield prose(f"Witness: {erratum['witness']}")
        links = f" See {', '.join(erratum['results'])}." if erratum["results"] else ""
        yield prose(f"Corrected: {erratum['corrected']}{links}")
        yield prose(f"Consequence: {erratum['consequence']}")


def claim_lines(claim: Entry, measurements: list[Entry]) -> Iterator[str]:
    yield prose(f"{claim['id']}  {claim['text']}", 0)
    for name in ("results", "errata"):
        if claim[name]:
            yield prose(f"{name}: {', '.join(claim[name])}", 4)
    if claim["empirical"]:
        yield "    empirical: it can be measured, never proved"
    for measurement in measurements:
        if measurement["id"] in claim["measurements"]:
            yield prose("{id}: {status}. {summary}".format_map(measurement), 4)


def write(ledger: Entry, reporter: Any) -> None:
    """Print through pytest's terminal reporter."""

    def heading(text: str, status: str) -> None:
        reporter.write_line(text, bold=True, **{_COLOURS.get(status, "yellow"): True})

    def section(title: str, key: str) -> list[Entry]:
        if ledger[key]:
            reporter.section(title)
        return ledger[key]

    for result in section("results", "results"):
        heading("{id}: {status}. {title}".format_map(result), result["status"])
        reporter.write_line("\n".join([*result_lines(result), ""]))
    for erratum in section("errata, in the summary's wording", "errata"):
        status = "confirmed" if erratum["confirmed"] else "NOT CONFIRMED"
        heading(f"{erratum['id']} ({erratum['kind']}): {status}", status)
        reporter.write_line("\n".join([*erratum_lines(erratum), ""]))
    for claim in section("claims", "claims"):
        reporter.write_line("\n".join(claim_lines(claim, ledger["measurements"])))
    for result in section("at a glance", "results"):
        row = f"{result['id']:<15} {result['status']:<14} {_steps(result)}; {_evidence(result)}"
        heading(row, result["status"])
    if errata := ledger["errata"]:
        reporter.write_line(
            f"{sum(e['confirmed'] for e in errata)} of {len(errata)} errata confirmed"
        )
    if not ledger["passed"]:
        heading("This run did not pass.", "failed")
