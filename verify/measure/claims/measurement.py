"""A measurement is a rule, stated beforehand, and the code that applies it to a source."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from typing import Any, Literal, TypeVar

from threadpoolctl import threadpool_limits

from theory.errors import InputError
from verify.measure.extras import require

Status = Literal["supported", "mixed", "not-supported"]
Shared = TypeVar("Shared")


@dataclass(frozen=True)
class Finding:
    status: Status
    summary: str
    figures: dict[str, Any]


@dataclass(frozen=True)
class Measurement:
    """`c4-months` is made by the function `months` of the module `c4`, or of `module` if given.

    `extras` are the optional dependencies that it cannot do without.
    """

    id: str
    title: str
    rule: str
    needs: Literal["corpus", "model"] = "corpus"
    module: str | None = None
    extras: tuple[str, ...] = ()

    @property
    def claim(self) -> str:
        return self.id.partition("-")[0].upper()

    def run(self, source: str) -> Finding:
        """Measure a corpus file or a model. InputError if the source cannot serve."""
        for extra in self.extras:
            require(extra)
        claim, _, function = self.id.partition("-")
        measure = getattr(import_module(f"{__package__}.{self.module or claim}"), function)
        # With a core busy, BLAS threads wait on each other and take several times longer than one.
        with threadpool_limits(1, user_api="blas"):
            return measure(str(source))


def graded(*, supported: bool, mixed: bool) -> Status:
    """`mixed` is the least that counts as evidence, so `supported` needs it too."""
    if not mixed:
        return "not-supported"
    return "supported" if supported else "mixed"


def shared(load: Callable[[str], Shared]) -> Callable[[str], Shared]:
    """Load a source once for all its measurements, even when the load fails."""

    @lru_cache(maxsize=2)
    def outcome(source: str) -> Shared | InputError:
        try:
            return load(source)
        except (InputError, OSError) as error:
            return InputError(str(error))

    def recalled(source: str) -> Shared:
        if isinstance(result := outcome(source), InputError):
            raise result
        return result

    return recalled
