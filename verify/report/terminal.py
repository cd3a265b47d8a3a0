"""The ledger as text. Prose is wrapped; LaTeX never is, so that it can be copied."""

import textwrap
from collections.abc import Iterator
from typing import Any

from verify.report.ledger import Entry

WIDTH = 100
_COLOURS = {"proved": "green", "confirmed": "green", "failed": "red", "NOT CONFIRMED": "red"}


def _prose(text: str, indent: int = 2) -> str:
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
    """Hypotheses are numbered once, since most statements share them."""
    hypotheses = list(dict.fromkeys(h for s in statements for h in s["hypotheses"]))
    if hypotheses:
        yield "  Hypotheses"
        yield from (f"    H{k}: {text}" for k, text in enumerate(hypotheses, 1))
    yield "  Statements"
    for statement in statements:
        given = ", ".join(f"H{hypotheses.index(h) + 1}" for h in statement["hypotheses"])
        caveat = "" if statement["status"] == "proved" else f" ({statement['status']})"
        yield _prose(f"{statement['title']}{caveat}. Given {given or 'nothing'}:", 4)
        yield f"      {statement['latex']}"


def result_lines(result: Entry) -> Iterator[str]:
    if "why" in result:
        yield f"  Not passing: {result['why']}."
    if "statements" in result and result["status"] != "failed":
        yield _prose(result["summary"])
        if result["notation"]:
            yield from ["  Notation", *(f"    {text}" for text in result["notation"])]
        if result["formulas"]:
            yield "  Derived formulas"
        for formula in result["formulas"]:
            yield from (_prose(f"{formula['meaning']}:", 4), f"      {formula['latex']}")
        yield from _statements(result["statements"])
        for step in result["argued"]:
            yield from (_prose(f"Argued, not checked: {step['prose']}"), f"      {step['latex']}")
        yield from (_prose(f"Conjecture, not proved: {text}") for text in result["conjectures"])
        yield f"  Steps: {_steps(result)}. Solvers trusted: {', '.join(result['solvers'])}."
        yield _prose(f"Cites: {'; '.join(result['cites']) or 'nothing'}.")
    yield f"  Oracle: {_evidence(result)}."
    yield from (_prose(f"Largest {k}: {v:.4g}", 4) for k, v in result["observed"].items())
    if (mutants := result["mutants"])["total"]:
        yield f"  Mutants: {mutants['killed']} of {mutants['total']} killed."
        yield from (f"    survives: {s['name']} ({s['reason']})" for s in mutants["survivors"])


def erratum_lines(erratum: Entry) -> Iterator[str]:
    if "witness" in erratum:
        yield _prose(f"As worded: {erratum['worded']}")
        yield _prose(f"Witness: {erratum['witness']}")
        links = f" See {', '.join(erratum['results'])}." if erratum["results"] else ""
        yield _prose(f"Corrected: {erratum['corrected']}{links}")
        yield _prose(f"Consequence: {erratum['consequence']}")


def claim_lines(claim: Entry, measurements: list[Entry]) -> Iterator[str]:
    yield _prose(f"{claim['id']}  {claim['text']}", 0)
    for name in ("results", "errata"):
        if claim[name]:
            yield _prose(f"{name}: {', '.join(claim[name])}", 4)
    if claim["empirical"]:
        yield "    empirical: it can be measured, never proved"
    for measurement in measurements:
        if measurement["id"] in claim["measurements"]:
            yield _prose("{id}: {status}. {summary}".format_map(measurement), 4)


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
