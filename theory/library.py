"""Every lemma and cited theorem by its name, as in `library.split_sum`."""

from functools import cache
from importlib import import_module
from pkgutil import walk_packages

from theory import lemmas
from theory.core import axioms as core_axioms
from theory.result import Citation, Statement

AXIOM_HOME = core_axioms.__name__


@cache
def entries() -> list[tuple[str, str, Statement | Citation]]:
    """The module and the name of each. No proof is replayed."""
    modules = [m.name for m in walk_packages(lemmas.__path__, f"{lemmas.__name__}.")]
    found: dict[Statement | Citation, tuple[str, str]] = {}
    for module in sorted(modules, key=lambda name: ".cited." not in name):
        for name, value in vars(import_module(module)).items():
            own = isinstance(value, Statement) and value.script.__module__ == module
            if (own or isinstance(value, Citation)) and not name.startswith("_"):
                found.setdefault(value, (module, name))
    return [(module, name, value) for value, (module, name) in found.items()]


def axioms() -> list[tuple[str, str, Citation]]:
    """The core's axioms in the same form, to be searched and printed. A proof uses `axiom`."""
    return [
        (AXIOM_HOME, name, Citation("An axiom of the core", "", given, claim))
        for name, (given, claim) in core_axioms.AXIOMS.items()
    ]


def __getattr__(name: str) -> Statement | Citation:
    found = {} if name.startswith("_") else {m: v for m, n, v in entries() if n == name}
    if len(found) > 1:
        raise AttributeError(f"{name} is in {' and '.join(found)}: import it from one of them")
    if not found:
        raise AttributeError(f"there is no lemma {name}; `eigenproof list --lemmas WORD` searches")
    return found.popitem()[1]
