"""`eigenproof verify`: pytest on the installed checker, from any folder."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import TextIO

from theory.errors import InputError
from verify.files import scratch_folder

PACKAGE = Path(__file__).resolve().parents[1]
USAGE_ERROR = 4  # pytest's exit status


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Other options go to pytest: -k NAME, --examples N, --digits N, --seed N, --mutate, "
        "--report FILE, --corpus FILE, --model NAME. Name a .py file to check that one instead."
    )


def run(args: argparse.Namespace) -> int:
    options: list[str] = args.pytest_options
    own_files = any(option.partition("::")[0].endswith(".py") for option in options)
    with scratch_folder() as scratch:
        # An empty configuration keeps the settings of the user's own project out of the run.
        (settings := Path(scratch, "pytest.ini")).write_text("[pytest]\n")
        command = [sys.executable, "-P", "-m", "pytest", "-c", str(settings), "--noconftest"]
        command += ["--rootdir", str(Path.cwd() if own_files else PACKAGE.parent)]
        command += ["--import-mode=importlib", "-p", "verify.plugin", "-p", "no:cacheprovider"]
        report = _report_path(options) or str(Path(scratch, "report.json"))
        command += [*([] if own_files else [str(PACKAGE)]), *options]
        command += ["--report", report] if args.json else []
        environment = {**os.environ, "HYPOTHESIS_STORAGE_DIRECTORY": str(scratch)}
        if not own_files:
            # pytest would rewrite the asserts in all of Hypothesis. Plain ones vanish under -O.
            command.append("--assert=plain")
            environment |= {"PYTHONOPTIMIZE": "", "HYPOTHESIS_NO_PLUGINS": "1"}
            environment.setdefault("SYMPY_CACHE_SIZE", "50000")  # the scripts share many formulas
            environment.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle ones spin as they start
        if any(option.partition("=")[0] == "--case" for option in options):
            # Whether the case fits shows only at collection, when pytest has begun to print.
            rehearsal = [*command, "--collect-only", "--report", str(scratch / "none.json")]
            _pytest(rehearsal, environment, subprocess.DEVNULL)
        finished = _pytest(command, environment, sys.stderr if args.json else None)
        sys.stderr.write(finished.stderr)
        if args.json and Path(report).exists():
            print(Path(report).read_text(encoding="utf-8"), end="")
    return finished.returncode


def _pytest(
    command: list[str], environment: dict[str, str], output: TextIO | int | None
) -> subprocess.CompletedProcess[str]:
    finished = subprocess.run(
        command, stdout=output, stderr=subprocess.PIPE, text=True, env=environment
    )
    if finished.returncode == USAGE_ERROR:
        lines = [line for line in finished.stderr.splitlines() if "error:" in line.lower()]
        raise InputError(re.split("error: ", (lines or [finished.stderr])[-1], flags=re.I)[-1])
    return finished


def _report_path(options: list[str]) -> str | None:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--report", nargs="?")
    return parser.parse_known_args(options)[0].report
