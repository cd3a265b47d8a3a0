"""Run the search in a process of its own, so that the time limit holds inside any library."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from theory.check.answer import Answer
from theory.check.parser import parse
from theory.errors import InputError

MAX_TIMEOUT = 86_400


def check(statement: str, assume: Sequence[str] = (), timeout: float = 20) -> Answer:
    """Decide a statement within `timeout` seconds.

    Raises InputError if the text cannot be read, or the assumptions contradict each other.
    """
    assumptions = [assume] if isinstance(assume, str) else list(assume)
    if not 0 < timeout <= MAX_TIMEOUT:
        raise InputError(f"the timeout must be above 0 and at most {MAX_TIMEOUT} seconds")
    parse(statement, assumptions)  # a syntax error need not wait for the worker
    request = json.dumps([statement, assumptions, timeout]).encode()
    path = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    # A fixed hash seed makes SymPy, and so the search, take the same path on every run.
    environment = {**os.environ, "PYTHONHASHSEED": "0", "PYTHONPATH": os.pathsep.join(path)}
    # Otherwise glibc hands back, and faults in again, the memory of each of Z3's many contexts.
    environment |= dict.fromkeys(["MALLOC_TRIM_THRESHOLD_", "MALLOC_MMAP_THRESHOLD_"], str(1 << 28))
    command = [sys.executable, "-P", "-m", "theory.check.worker"]
    timed_out = False
    try:
        worker = subprocess.run(
            command, input=request, capture_output=True, timeout=timeout, env=environment
        )
        output, errors = worker.stdout, worker.stderr.decode(errors="replace").splitlines()
        ending = f"the search stopped: {errors[-1] if errors else f'status {worker.returncode}'}"
    except subprocess.TimeoutExpired as expired:
        timed_out = True
        output, ending = expired.stdout or b"", f"the time limit of {timeout:g} s was reached"
    # The worker reports after each stage, so its last whole line is the best that is known.
    reports = [json.loads(line) for line in output.split(b"\n")[:-1]]
    last = reports[-1] if reports else {"verdict": "undecided", "obligation": statement}
    if "error" in last:
        raise InputError(last["error"])
    if not last.get("reason"):
        last |= {"reason": ending, "timed_out": timed_out}
    return Answer(**last)
