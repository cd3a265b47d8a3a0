"""The ledger that ships with the package, so that `list` and `show` need replay no proof."""

import json
from hashlib import sha256
from pathlib import Path

import theory
from theory.latex.boxes import Box
from verify.report.book import breaks
from verify.report.book.model import Claim, Entry, Section

FORMAT, VERSION = "eigenproof-snapshot", 2
PATH = Path(__file__).with_name("snapshot.json")
_UNRELATED = ("check", "predict")  # no result's proof uses these packages
_LINE = 62  # in characters: what fits the text of a plain LaTeX article


def sources_hash() -> str:
    root, digest = Path(theory.__file__).parent, sha256()
    for name in sorted(path.relative_to(root).as_posix() for path in root.rglob("*.py")):
        if name.partition("/")[0] not in _UNRELATED:
            digest.update(f"{name}\0{(root / name).read_text(encoding='utf-8')}\0".encode())
    return digest.hexdigest()


def record(section: Section) -> Entry:
    """A result as plain data. Each formula is its `latex`, with `lines` if it is long."""
    formulas = zip(section.entry.get("formulas", ()), section.formulas, strict=True)
    main = section.main and _statement(section.main.claim) | {
        "worded": section.main.worded,
        "symbols": dict(section.main.symbols),
        "differences": list(section.main.differences),
    }
    return section.entry | {
        "paper_name": section.name * section.from_paper,
        "main": main and section.entry["main"] | main,
        "variables": section.formula_variables,
        "notation": [*map(_formula, section.notation)],
        "formulas": [entry | _formula(box) for entry, (_, box) in formulas],
        "statements": [*map(_statement, section.claims)],
    }


def _formula(box: Box) -> Entry:
    lines = breaks.lines(box, _LINE)
    return {"latex": box.tex} | ({"lines": lines} if len(lines) > 1 else {})


def _statement(claim: Claim) -> Entry:
    return {
        "name": claim.name,
        "title": claim.title,
        "status": claim.status,
        "notation": [*map(_formula, claim.notation)],
        "variables": claim.variables,
        "hypotheses": [*map(_formula, claim.hypotheses)],
        "conclusions": [*map(_formula, claim.conclusions)],
    }


def text(results: list[Section], errata: list[Entry]) -> str:
    from verify.report.book import appendix

    stored: Entry = {"format": FORMAT, "version": VERSION, "sources": sources_hash()}
    stored |= {"results": [*map(record, results)], "errata": errata}
    stored["appendices"] = {section.entry["id"]: appendix.latex(section) for section in results}
    return json.dumps(stored, indent=1) + "\n"


def current() -> Entry | None:
    """The snapshot, if it was made from the very sources that are installed."""
    if not PATH.is_file():
        return None
    stored = json.loads(PATH.read_bytes())
    fresh = (stored["version"], stored["sources"]) == (VERSION, sources_hash())
    return stored if fresh else None
