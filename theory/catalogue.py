"""Finding the results. Every module in `paper` and `beyond` is one, so none can be left out."""

import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

from theory import beyond, paper

if TYPE_CHECKING:
    from theory.result import Result, Statement

READING_ORDER = (
    *("embedding", "proposition-1", "corollary-2", "proposition-3", "open-lattice"),
    "product-lattice",
    *("proposition-4", "lattice-count", "open-decoding", "theorem-5", "hierarchy"),
    *("seasonal-model", "robustness", "seasonal-stability", "full-rank"),
)


def position(result_id: str) -> tuple[int, str]:
    """Where a result stands in the ledger. Any other comes after the listed ones."""
    known = result_id in READING_ORDER
    return READING_ORDER.index(result_id) if known else len(READING_ORDER), result_id


def modules() -> dict[str, str]:
    """Each result's id and module name, found without importing it."""
    found = {
        module.name.replace("_", "-"): f"{package.__name__}.{module.name}"
        for package in (paper, beyond)
        for module in iter_modules(package.__path__)
        if not module.name.startswith("_")
    }
    return {key: found[key] for key in sorted(found, key=position)}


def load(result_id: str) -> "Result":
    return import_module(modules()[result_id]).result


def loaded() -> list["Result"]:
    """Those that have been imported, which are all that a proof can have used."""
    found = (sys.modules.get(module) for module in modules().values())
    return [module.result for module in found if module and hasattr(module, "result")]


def statements(result_id: str) -> dict[str, "Statement"]:
    """A result's statements, by their names in its module."""
    module = import_module(modules()[result_id])
    published = load(result_id).statements
    return {s.name: s for s in published if vars(module).get(s.name) == s}
