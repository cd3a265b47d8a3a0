"""From a kernel's text to its theorem, or to the reason why there is none."""

import re
import threading
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field

from sympy.polys.polyerrors import BasePolynomialError

from theory.check.budget import at_most
from theory.core.arithmetic import TimedOut
from theory.core.terms import Refused
from theory.derive import domain, line, ring
from theory.derive.domain import Outside
from theory.derive.draft import Draft
from theory.derive.kernel import Kernel, read_kernel
from theory.derive.source import source
from theory.errors import InputError
from theory.latex.spelling import letter
from theory.notation import integers, reals
from theory.result import Result
from theory.tactics.logic import Unproved

SECONDS = 60  # of processor time
_INDICES = {"a", "b", "i", "j", "k", "n", "p", "t"}


@dataclass(frozen=True)
class Derived:
    """`result` is an ordinary proved result, or None, and then `reason` says why."""

    boundary: str
    kernel: Kernel
    result: Result | None = None
    reason: str = ""
    renamed: dict[str, str] = field(default_factory=dict)  # parameters whose letters were taken
    _draft: Draft | None = field(default=None, repr=False)

    @property
    def status(self) -> str:
        return "proved" if self.result else "undecided"

    @property
    def complete(self) -> bool:
        """Whether it is proved that there are no other modes."""
        return self._draft is not None and self._draft.complete

    def source(self) -> str:
        """The text of a theorem file."""
        if self._draft is None:
            raise InputError(f"there is no theorem to write: {self.reason}")
        return source(self._draft, self.kernel, self.boundary)


def periodic(kernel: str, assume: str | Sequence[str] = (), *, name: str = "") -> Derived:
    """The spectrum on a ring of L words. Raises InputError for a kernel that has none."""
    return derive("periodic", read_kernel(kernel, assume), name)


def open(kernel: str, assume: str | Sequence[str] = (), *, name: str = "") -> Derived:
    """The modes on a line, in the continuum. Raises InputError for an undefined kernel."""
    return derive("open", read_kernel(kernel, assume), name)


def derive(boundary: str, kernel: Kernel, name: str = "") -> Derived:
    method = ring if boundary == "periodic" else line
    name = "-".join(["derived", *(re.findall(r"[a-z0-9]+", name.lower()) or [boundary])])
    reason, timed = (
        f"it took more than {SECONDS} s",
        threading.current_thread() is threading.main_thread(),
    )
    renamed = _clashes(kernel, method.LETTERS)
    moved = (a for a in kernel.parameters if a.name in renamed)
    kernel = kernel.substituted(
        {a: (integers if a.is_integer else reals)(renamed[a.name]) for a in moved}
    )
    with at_most(SECONDS) if timed else nullcontext():
        try:
            points = domain.samples(kernel)
            domain.require_defined(kernel, points, boundary)
            draft = method.draft(name, kernel, points)
            domain.require_provably_defined(kernel)
            result = draft.result()
            if result.check().status == "proved":
                return Derived(boundary, kernel, result, "", renamed, draft)
            reason = "its proof rests on a step that is only argued"
        except InputError as error:
            raise InputError(_as_typed(str(error), renamed)) from None
        except Outside as outside:
            reason = str(outside)
        except BasePolynomialError:
            reason = "SymPy could not work with its constants"
        except (Unproved, Refused, TimedOut) as error:
            reason = f"a closed form was found, but not proved: {str(error)[:300]}"
    return Derived(boundary, kernel, reason=_as_typed(reason, renamed), renamed=renamed)


def _as_typed(message: str, renamed: dict[str, str]) -> str:
    """With no theorem to show, a parameter keeps the name that it was given."""
    typed = {new: old for old, new in renamed.items()}
    return re.sub(r"\w+", lambda word: typed.get(word[0], word[0]), message)


def _clashes(kernel: Kernel, letters: set[str]) -> dict[str, str]:
    """New names for the parameters that are written like the theorem's own letters."""
    own, renamed = set(map(letter, letters)), {}
    taken = own | {letter(a.name) for a in kernel.parameters}
    for a in kernel.parameters:
        escaped = a.name.endswith("_")  # as a keyword, lambda_ stands for lambda
        if letter(a.name) in own or escaped or (a.is_integer and a.name in _INDICES):
            stem = a.name.partition("_")[0].rstrip("0123456789₀₁₂₃₄₅₆₇₈₉")
            fresh = (f"{stem}_{i}" for i in range(99))
            renamed[a.name] = next(name for name in fresh if letter(name) not in taken)
            taken.add(letter(renamed[a.name]))
    return renamed
