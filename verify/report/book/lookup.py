"""Results and errata by id: from the snapshot if it is current, and otherwise replayed now."""

import sys
from dataclasses import dataclass

from theory import catalogue
from theory.names import known
from verify.report.book import excerpt, model, snapshot
from verify.report.book.model import Entry


@dataclass(frozen=True, repr=False)
class Page:
    """A result or an erratum. It prints as text, and Jupyter typesets it."""

    data: Entry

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
    stored = _stored()
    key = known(id, stored or _ids(), "result or erratum")
    return stored[key] if stored else _replayed([key])[0]


def _stored() -> dict[str, Page]:
    stored = snapshot.current()
    return {e["id"]: Page(e) for e in (*stored["results"], *stored["errata"])} if stored else {}


def _ids() -> list[str]:
    from theory.errata.table import ERRATA

    return [*catalogue.modules(), *ERRATA]


def _replayed(ids: list[str]) -> list[Page]:
    from theory.errata.table import ERRATA
    from verify.report.book import content, evidence
    from verify.report.entries import describe_erratum

    print("eigenproof: the sources have changed, so the proofs are replayed", file=sys.stderr)
    book = content.assemble([evidence.replayed(key) for key in ids if key not in ERRATA], [])
    errata = [describe_erratum(ERRATA[key]) for key in ids if key in ERRATA]
    return [Page(entry) for entry in (*map(snapshot.record, book.results), *errata)]
