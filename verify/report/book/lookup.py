"""Results and errata by id: from the snapshot if it is current, and otherwise replayed now."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from theory import catalogue
from theory.errors import InputError
from theory.names import known
from verify.report.book import excerpt, model, snapshot
from verify.report.book.model import Entry

if TYPE_CHECKING:
    from theory.result import Result


@dataclass(frozen=True, repr=False)
class Page:
    """A result or an erratum. It prints as text, and Jupyter typesets it."""

    data: Entry
    appendix: str = ""  # of a result: LaTeX for its main theorem and derivation

    @property
    def id(self) -> str:
        return self.data["id"]

    @property
    def is_erratum(self) -> bool:
        return "confirmed" in self.data

    @property
    def status(self) -> str:
        return model.erratum_status(self.data) if self.is_erratum else self.data["status"]

    @property
    def latex(self) -> str:
        return excerpt.latex(self.data)

    def __str__(self) -> str:
        return excerpt.terminal(self.data)

    def __repr__(self) -> str:
        return f"<Page {self.id}: {self.status}>"

    def _repr_markdown_(self) -> str:
        return excerpt.markdown(self.data)


def pages() -> list[Page]:
    """Every result, then every erratum."""
    stored = _stored()
    return list(stored.values()) if stored else _replayed(_ids())


def show(id: str) -> Page:
    """`id` may also be a theorem file that states one result."""
    if str(id).endswith(".py"):
        first, *others = from_file(Path(id))
        if others:
            raise InputError(f"{id} states {1 + len(others)} results; `eigenproof show` gives all")
        return first
    stored = _stored()
    key = known(id, stored or _ids(), "result or erratum")
    return stored[key] if stored else _replayed([key])[0]


def from_file(path: Path) -> list[Page]:
    """The results of a user's theorem file. Their proofs are replayed, but no comparison is run."""
    from verify.report.book import theorem_file

    return _of_results(theorem_file.results(path))


def _stored() -> dict[str, Page]:
    if not (stored := snapshot.current()):
        return {}
    entries = (*stored["results"], *stored["errata"])
    return {e["id"]: Page(e, stored["appendices"].get(e["id"], "")) for e in entries}


def _ids() -> list[str]:
    from theory.errata.table import ERRATA

    return [*catalogue.modules(), *ERRATA]


def _replayed(ids: list[str]) -> list[Page]:
    from theory.errata.table import ERRATA
    from verify.report.entries import describe_erratum

    print("eigenproof: the sources have changed, so the proofs are replayed", file=sys.stderr)
    results = _of_results([catalogue.load(key) for key in ids if key not in ERRATA])
    return results + [Page(describe_erratum(ERRATA[key])) for key in ids if key in ERRATA]


def _of_results(results: list["Result"]) -> list[Page]:
    from verify.report.book import appendix, content, evidence

    book = content.assemble([(evidence.replayed(result), result) for result in results], [])
    return [Page(snapshot.record(section), appendix.latex(section)) for section in book.results]
