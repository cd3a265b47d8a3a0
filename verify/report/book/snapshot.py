"""The ledger that ships with the package, so that `list` and `show` need replay no proof."""

import json
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

import theory
from verify.report.book import breaks
from verify.report.book.model import Entry, Section

if TYPE_CHECKING:
    from theory.latex.boxes import Box

FORMAT, VERSION = "eigenproof-snapshot", 1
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

    def formula(box: "Box") -> Entry:
        lines = breaks.lines(box, _LINE)
        return {"latex": box.tex} | ({"lines": lines} if len(lines) > 1 else {})

    return section.entry | {
        "notation": [*map(formula, section.notation)],
        "formulas": [
            entry | formula(box)
            for entry, (_, box) in zip(
                section.entry.get("formulas", ()), section.formulas, strict=True
            )
        ],
        "statements": [
            {
                "name": entry["name"],
                "title": claim.title,
                "status": claim.status,
                "notation": [*map(formula, claim.notation)],
                "variables": claim.variables,
                "hypotheses": [*map(formula, claim.hypotheses)],
                "conclusions": [*map(formula, claim.conclusions)],
            }
            for entry, claim in zip(
                section.entry.get("statements", ()), section.claims, strict=True
            )
        ],
    }


def text(results: list[Section], errata: list[Entry]) -> str:
    head = {"format": FORMAT, "version": VERSION, "sources": sources_hash()}
    return (
        json.dumps(head | {"results": [*map(record, results)], "errata": errata}, indent=1) + "\n"
    )


def current() -> Entry | None:
    """The snapshot, if it was made from the very sources that are installed."""
    if not PATH.is_file():
        return None
    stored = json.loads(PATH.read_bytes())
    fresh = (stored["version"], stored["sources"]) == (VERSION, sources_hash())
    return stored if fresh else None
