"""The ledger as text: short for a run of many results, and whole for one or with -v."""

import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

from verify.report import passages
from verify.report.ledger import Entry
from verify.report.passages import Row

if TYPE_CHECKING:
    from pytest import TerminalReporter

WIDTH, MAX_LINES = 100, 200
_PYTEST_LINES = 14  # its own, besides one for each result's file
_LABEL = 6
_COLOURS = {"proved": "green", "confirmed": "green", "failed": "red", "NOT CONFIRMED": "red"}


def prose(text: str, indent: int = 2) -> str:
    return "\n".join(_lines(Row("", [text], indent), WIDTH))


def write(ledger: Entry, reporter: "TerminalReporter", verbose: bool = False) -> None:
    """Print through pytest's terminal reporter."""
    detailed = verbose or len(ledger["results"]) < 2
    sections = {title: rows for title, rows in _sections(ledger, detailed).items() if rows}
    room = MAX_LINES - _PYTEST_LINES - len(ledger["results"]) - len(sections)
    width = WIDTH if detailed else _narrowest([r for rows in sections.values() for r in rows], room)
    for title, rows in sections.items():
        reporter.section(title)
        for row in rows:
            if row is passages.BLANK and width > WIDTH:  # such lines are better spent on wrapping
                continue
            markup = {"bold": True, _COLOURS.get(row.status, "yellow"): True} if row.status else {}
            for line in _lines(row, width):
                reporter.write_line(line, **markup)


def _sections(ledger: Entry, detailed: bool) -> dict[str, list[Row]]:
    glossary, measured = passages.Glossary(), ledger["measurements"]
    results = (passages.result_rows(r, glossary, detailed) for r in ledger["results"])
    errata = (passages.erratum_rows(erratum, detailed) for erratum in ledger["errata"])
    claims = (passages.claim_rows(claim, measured, detailed) for claim in ledger["claims"])
    parts = {"results": results, "errata, in the summary's wording": errata, "claims": claims}
    sections = {title: [row for rows in each for row in rows] for title, each in parts.items()}
    return sections | {"verdict": [*passages.verdict_rows(ledger, detailed)]}


def _narrowest(rows: list[Row], room: int) -> int:
    """The least width at which the rows fit. Nothing is ever left out to make them."""
    solid = [row for row in rows if row is not passages.BLANK]
    choices = [(WIDTH, rows), *((w, solid) for w in (*range(WIDTH + 10, 600, 10), 10**4))]
    fitting = (w for w, kept in choices if sum(len([*_lines(row, w)]) for row in kept) <= room)
    return next(fitting, WIDTH)


def _lines(row: Row, width: int) -> Iterator[str]:
    """A line ends between clauses, and within one only if that is longer than a line."""
    margin = " " * row.indent + (row.label and row.label.ljust(_LABEL))
    if row.verbatim:
        yield margin + row.clauses[0]
        return
    room, lines = width - len(margin), list[str]()
    wrapper = textwrap.TextWrapper(
        room, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )
    for place, clause in enumerate(row.clauses, 1):
        clause += ";" * (place < len(row.clauses))
        if lines and len(lines[-1]) + 2 + len(clause) <= room:
            lines[-1] += "  " + clause
        else:
            lines += wrapper.wrap(clause) or [""]
    for line in lines:
        yield (margin + line).rstrip()
        margin = " " * len(margin)
