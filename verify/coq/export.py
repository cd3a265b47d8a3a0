"""From results to a Coq project, and from Coq's verdicts to one entry a result."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from theory.core.arithmetic import TimedOut
from theory.core.terms import Refused
from theory.result import Result
from theory.tactics import routes
from theory.tactics.failure import Unproved
from verify.coq import build
from verify.coq.project import Project
from verify.coq.statements import MainTheorem, main_theorems


def exported(results: Sequence[Result], folder: Path, check: bool) -> list[dict[str, Any]]:
    """Write the project. Each entry that is not `checked` says why."""
    folder.mkdir(parents=True, exist_ok=True)
    theorems, reasons = dict[str, list[MainTheorem]](), dict[str, str]()
    for result in results:
        try:
            with routes.unguided():  # a route drops premises that a certificate may need
                theorems[result.id] = [t for t in main_theorems(result) if t.certificate]
        except (Unproved, Refused, TimedOut) as error:
            reasons[result.id] = f"the core does not prove it: {str(error).splitlines()[0]}"
    project = Project([theorem for each in theorems.values() for theorem in each])
    project.write(folder)
    verdicts = build.check(project, folder) if check else {}
    entries = []
    for result in results:
        found = [verdicts[t.name] for t in theorems.get(result.id, ()) if check]
        reason = reasons.get(result.id) or (_fault(found, folder) if check else "Coq was not run")
        assumptions = sorted({name for verdict in found for name in verdict.assumptions})
        entries.append(
            {"id": result.id, "checked": not reason, "assumptions": assumptions, "reason": reason}
        )
    return entries


def _fault(verdicts: Sequence[build.Verdict], folder: Path) -> str | None:
    if not verdicts:
        return "it states nothing"
    if not all(verdict.built for verdict in verdicts):
        return f"the build failed; see {folder / build.LOG}"
    return "some steps were not replayed" if any(v.assumptions for v in verdicts) else None
