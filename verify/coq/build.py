"""Run Coq on a project, and read its verdicts."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from verify.coq import steps
from verify.coq.project import OPTIONS, Project, result_file
from verify.coq.statements import MainTheorem
from verify.coq.steps import Lemma

INSTALL = (
    "install make, Coq, Coquelicot and Interval"
    " (on Debian: apt-get install make coq libcoq-coquelicot libcoq-interval)"
)
LOG = "build.log"
_JOBS = min(os.cpu_count() or 1, 8)  # a job can take a gigabyte


@dataclass(frozen=True)
class Verdict:
    built: bool
    assumptions: list[str]  # those beyond the axioms of Coq's standard library


def _run(command: Sequence[str], folder: Path | None = None) -> subprocess.CompletedProcess[str]:
    # The options of an outer `make`, such as -t or -i, must not reach the one that gives verdicts.
    environment = os.environ | {"MAKEFLAGS": ""}
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, errors="replace"
    )


def installed() -> bool:
    if not all(map(shutil.which, ["make", "coqc", "coqtop", "coq_makefile"])):
        return False
    needed = ["-ri", "Coquelicot.Rcomplements", "-ri", "Interval.Missing.Stdlib"]
    return _run(["coqtop", "-batch", *needed]).returncode == 0


def make(folder: Path) -> bool:
    """Build all that can be built."""
    made = _run(["make", "--keep-going", f"--jobs={_JOBS}"], folder)
    (folder / LOG).write_text(made.stdout + made.stderr, "utf-8")
    return made.returncode == 0


def replayable(folder: Path, lemmas: Sequence[Lemma]) -> set[str]:
    """The names of the lemmas whose tactics work, in a folder whose model is built."""
    probe = folder / f"Probe_{lemmas[0].name}.v"
    try:
        probe.write_text(steps.probe(lemmas), "utf-8")
        tried = _run(["coqtop", "-batch", *OPTIONS, "-load-vernac-source", probe.name], folder)
    finally:
        probe.unlink(missing_ok=True)
    return {lemma.name for lemma in lemmas} & set(tried.stdout.split())


def check(project: Project, folder: Path) -> dict[str, Verdict]:
    """Each theorem's verdict. Steps that fail become axioms, so that the rest is still checked."""
    for theorem in project.theorems:
        for suffix in (".vo", ".out"):
            (folder / result_file(theorem)).with_suffix(suffix).unlink(missing_ok=True)
    if not make(folder):
        log = (folder / LOG).read_text("utf-8")
        broken = {path: each for path, each in project.lemmas.items() if f"{path}o] " in log}
        with ThreadPoolExecutor(_JOBS) as pool:
            working = pool.map(lambda lemmas: replayable(folder, lemmas), broken.values())
        for (path, lemmas), names in zip(broken.items(), working, strict=True):
            project.texts[path] = steps.proved(lemmas, {lemma.name for lemma in lemmas} - names)
        if broken:
            project.write(folder)
            make(folder)
    theories = Path(_run(["coqc", "-where"]).stdout.strip(), "theories")
    standard = {path.stem for path in theories.rglob("*.vo")}
    standard -= {Path(path).stem for path in project.texts}
    return {theorem.name: _verdict(theorem, folder, standard) for theorem in project.theorems}


def _verdict(theorem: MainTheorem, folder: Path, standard_modules: set[str]) -> Verdict:
    report = (folder / result_file(theorem)).with_suffix(".out")
    if not (report.is_file() and report.with_suffix(".vo").is_file()):
        return Verdict(False, [])
    # After a heading, each entry starts at the margin with a qualified name.
    names = re.findall(r"\n(\S+)", report.read_text("utf-8"))
    return Verdict(True, sorted(n for n in names if n.split(".")[0] not in standard_modules))
