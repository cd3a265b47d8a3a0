"""The ledger: what the tests that ran showed. Nothing passes by being absent."""

from collections.abc import Sequence
from typing import Any

from theory.catalogue import position
from theory.claims import CLAIMS

FORMAT, VERSION = "eigenproof-report", 1
Entry = dict[str, Any]


def assemble(entries: Sequence[Entry], passed: bool) -> Entry:
    def of(*tests: str) -> list[Entry]:
        return [entry for entry in entries if entry["test"] in tests]

    tested = of("proof", "comparison", "mutation")
    ids = sorted({entry["id"] for entry in tested}, key=position)
    results = [_result([entry for entry in tested if entry["id"] == key]) for key in ids]
    errata = [
        {**_facts(entry), "confirmed": entry["outcome"] == "passed"}
        for entry in sorted(of("erratum"), key=lambda entry: entry["order"])
    ]
    measurements = [_facts(entry) for entry in of("measurement")]
    return {
        "format": FORMAT,
        "version": VERSION,
        "passed": passed,
        "results": results,
        "errata": errata,
        "measurements": measurements,
        "claims": claims(results, errata, measurements),
    }


def claims(results: list[Entry], errata: list[Entry], measurements: list[Entry]) -> list[Entry]:
    """Each claim that something here bears on."""
    rows = []
    for claim, text in CLAIMS.items():
        bearing = {
            name: [entry["id"] for entry in entries if claim in entry.get("claims", ())]
            for name, entries in zip(
                ("results", "errata", "measurements"), (results, errata, measurements), strict=True
            )
        }
        if any(bearing.values()):
            rows.append(
                {"id": claim, "text": text, "empirical": bool(bearing["measurements"])} | bearing
            )
    return rows


def _facts(entry: Entry) -> Entry:
    return {key: entry[key] for key in entry if key not in ("test", "outcome", "order")}


def _result(entries: list[Entry]) -> Entry:
    def passed(test: str) -> list[Entry]:
        return [e for e in entries if e["test"] == test and e["outcome"] == "passed"]

    def counted(check: str, *endings: str) -> dict[str, int]:
        return {ending: sum(e[check].get(ending, 0) for e in mutated) for ending in endings}

    proofs, compared = passed("proof"), passed("comparison")
    mutated = [e for e in entries if e["test"] == "mutation" and "total" in e]
    row: Entry = {
        "id": entries[0]["id"],
        "title": entries[0]["title"],
        "steps": {"checked": 0, "cited": 0, "argued": 0},
        "cites": [],
        "main": None,
        **(_facts(proofs[0]) if proofs else {}),
        "comparisons": {"total": entries[0]["comparisons"], "passed": len(compared)},
        "examples": sum(entry["examples"] for entry in compared),
        "digits": min((entry["digits"] for entry in compared if entry["digits"]), default=0),
        "observed": {k: v for entry in compared for k, v in entry["observed"].items()},
        "mutants": {
            "total": sum(entry["total"] for entry in mutated),
            "killed": sum(entry["killed"] for entry in mutated),
            "proofs": counted("proofs", "refused", "out_of_allowance", "crashed"),
            "comparisons": counted("oracle", "disagreed", "no_value"),
            "crashes": [name for entry in mutated for name in entry["crashes"]],
            "survivors": [survivor for entry in mutated for survivor in entry["survivors"]],
        },
    }
    failures = sorted({entry["test"] for entry in entries if entry["outcome"] == "failed"})
    if failures:
        row |= {"status": "failed", "why": f"a {' and a '.join(failures)} test failed"}
    elif not proofs or len(compared) < entries[0]["comparisons"]:
        missing = "a comparison" if proofs else "the proof"
        row |= {"status": "incomplete", "why": f"{missing} did not run"}
    if "why" in row and row["main"]:
        row["main"] = row["main"] | {"status": row["status"]}
    return row
