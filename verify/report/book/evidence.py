"""What the book may say of each result: its proofs replayed here, and its tests from a report."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from theory import catalogue
from theory.core.terms import Refused
from theory.errata.table import ERRATA
from theory.errors import InputError
from theory.result import Result
from theory.tactics.logic import Unproved
from verify.report import ledger
from verify.report.book.model import PASSING, Entry
from verify.report.entries import describe

_MEASURED = ("status", "why", "examples", "digits")
_ERRATUM = ("id", "kind", "confirmed", "worded", "witness", "corrected", "results", "consequence")
_RUN = "import sys; from verify.cli.main import main; sys.exit(main())"


def replayed(result_id: str) -> tuple[Entry, Result | None]:
    """What the proofs alone show."""
    result = catalogue.load(result_id)
    unmeasured = {"examples": 0, "digits": 0}
    try:
        return describe(result) | unmeasured, result
    except (Unproved, Refused):
        steps = dict.fromkeys(("checked", "cited", "argued"), 0)
        failure = {"status": "failed", "why": "a proof failed", "steps": steps}
        return {"id": result.id, "title": result.title} | failure | unmeasured, None


def tested(result_id: str, report: Entry) -> tuple[Entry, Result | None]:
    entry, result = replayed(result_id)
    row = next((row for row in report["results"] if row["id"] == result_id), None)
    if result is None:
        return entry, None
    if row is None:
        return entry | {"status": "incomplete", "why": "its tests did not run"}, result
    compared = ("status", "statements", "formulas", "notation")
    if row["status"] in PASSING and any(row.get(key) != entry[key] for key in compared):
        raise InputError(f"the report is of another version of {result_id}; run verify again")
    return entry | {key: row[key] for key in _MEASURED if key in row}, result


def errata_of(result_ids: Sequence[str]) -> list[str]:
    everything = set(result_ids) == set(catalogue.modules())
    return [key for key, e in ERRATA.items() if everything or set(e.results) & set(result_ids)]


def errata(result_ids: Sequence[str], report: Entry) -> list[Entry]:
    """One that the report lacks is not confirmed."""
    rows = {row["id"]: row for row in report["errata"]}
    found = []
    for key in errata_of(result_ids):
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


def run_checker(result_ids: Sequence[str]) -> Entry:
    """Run `eigenproof verify` on these results and their errata, and replay them meanwhile."""
    tests = " or ".join([*result_ids, *errata_of(result_ids)]).replace("-", "_")
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        command = [sys.executable, "-P", "-c", _RUN, "verify", "-k", tests, "--report", str(report)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL):
            for result_id in result_ids:
                replayed(result_id)
        if not report.exists():
            raise InputError("the checker wrote no report; run `eigenproof verify` to see why")
        return read_report(report)
