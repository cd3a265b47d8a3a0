"""What the book may say of each result: its proofs replayed here, and its tests from a report."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from theory import catalogue
from theory.core.terms import Refused
from theory.errata.table import ERRATA
from theory.errors import InputError
from theory.result import Result
from theory.tactics.logic import Unproved
from verify.files import scratch_folder
from verify.report import ledger
from verify.report.book import content, theorem_file
from verify.report.book.model import PASSING, Book, Entry
from verify.report.entries import describe, describe_erratum

_MEASURED = ("status", "why", "examples", "digits")
_ERRATUM = (
    *("id", "kind", "title", "confirmed", "worded", "witness", "corrected", "results"),
    *("claims", "changes_conclusion", "consequence"),
)
_RUN = "import sys; from verify.cli.main import main; sys.exit(main())"


def replayed(result: Result) -> Entry:
    """What the proofs alone show. If one fails, there are no statements."""
    unmeasured = {"examples": 0, "digits": 0}
    try:
        return describe(result) | unmeasured
    except (Unproved, Refused) as error:
        steps = dict.fromkeys(("checked", "cited", "argued"), 0)
        why = f"a proof failed: {str(error).splitlines()[0][:200]}"
        failure = {"status": "failed", "why": why, "steps": steps}
        return {"id": result.id, "title": result.title} | failure | unmeasured


def tested(result: Result, report: Entry) -> Entry:
    entry = replayed(result)
    row = next((row for row in report["results"] if row["id"] == result.id), None)
    if entry["status"] == "failed":
        return entry
    if row is None:
        return entry | {"status": "incomplete", "why": "its tests did not run"}
    compared = ("status", "statements", "formulas", "notation")
    if row["status"] in PASSING and any(row.get(key) != entry[key] for key in compared):
        raise InputError(f"the report is of another version of {result.id}; run verify again")
    return entry | {key: row[key] for key in _MEASURED if key in row}


def errata_of(result_ids: Sequence[str]) -> list[str]:
    everything = set(result_ids) == set(catalogue.modules())
    return [key for key, e in ERRATA.items() if everything or set(e.results) & set(result_ids)]


def errata(result_ids: Sequence[str], report: Entry, recompute: bool) -> list[Entry]:
    """One that the report lacks is recomputed now, or else is not confirmed."""
    rows = {row["id"]: row for row in report["errata"]}
    found = []
    for key in errata_of(result_ids):
        if recompute and key not in rows:
            rows[key] = describe_erratum(ERRATA[key])
        row = {"confirmed": False, **rows.get(key, {}), **vars(ERRATA[key])}
        row["witness"] = rows.get(key, {}).get("witness", "It was not recomputed.")
        found.append({name: row[name] for name in _ERRATUM})
    return found


def read_report(path: Path) -> Entry:
    try:
        report = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        raise InputError(
            f"{path} is not JSON; write it with `eigenproof verify --report`"
        ) from None
    if not isinstance(report, dict) or report.get("format") != ledger.FORMAT:
        raise InputError(f"{path} is not a report; write one with `eigenproof verify --report`")
    if report.get("version") != ledger.VERSION:
        raise InputError(f"{path} is a report of another version; run verify again")
    for name, is_whole in (("results", _is_result), ("errata", _is_erratum)):
        if not isinstance(rows := report.get(name), list) or not all(map(is_whole, rows)):
            raise InputError(f"the {name} in {path} are damaged; run verify again")
    return report


def _is_result(row: object) -> bool:
    match row:
        case {"id": str(), "status": status, "examples": int(), "digits": int(), **rest}:
            known = status in (*PASSING, "failed", "incomplete")
            return known and isinstance(rest.get("why", ""), str)
    return False


def _is_erratum(row: object) -> bool:
    match row:
        case {"id": str(), "confirmed": bool(), **rest}:
            return isinstance(rest.get("witness", ""), str)
    return False


def run_checker(selection: Sequence[str], results: Sequence[Result]) -> Entry:
    """Run `eigenproof verify` with these arguments, and replay the results meanwhile."""
    with scratch_folder() as scratch:
        report = Path(scratch, "report.json")
        command = [sys.executable, "-P", "-c", _RUN, "verify", *selection, "--report", str(report)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL):
            for result in results:
                replayed(result)
        if not report.exists():
            raise InputError("the checker wrote no report; run `eigenproof verify` to see why")
        return read_report(report)


def gathered(ids: Sequence[str], files: Sequence[Path], report: Entry | None) -> Book:
    """The book of these results and theorem files. Without a report, the checker is run."""
    shipped = [*map(catalogue.load, ids)]
    own = {path: theorem_file.results(path) for path in files}
    results = [*shipped, *(result for found in own.values() for result in found)]
    theorem_file.require_distinct(results)
    if report is None:
        tests = " or ".join([*ids, *errata_of(ids)]).replace("-", "_")
        runs = [run_checker(["-k", tests], shipped)] if ids else []
        runs += [run_checker([str(path.resolve())], found) for path, found in own.items()]
        report = {key: [row for run in runs for row in run[key]] for key in ("results", "errata")}
    partial = set(ids) != set(catalogue.modules())
    tested_results = [(tested(result, report), result) for result in results]
    return content.assemble(tested_results, errata(ids, report, recompute=partial))
