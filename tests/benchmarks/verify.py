"""The processor time of a cold `eigenproof verify`, against that of an earlier commit.

python tests/benchmarks/verify.py [COMMIT], in a clone.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIRST_RELEASE = "6768b84"
COMMAND = "import sys, verify.cli.main as cli; sys.exit(cli.main())"


def start(commit, folder):
    subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=folder, check=True)
    subprocess.run([sys.executable, "-m", "compileall", "-q", "theory", "verify"], cwd=folder)
    command = [sys.executable, "-c", COMMAND, "verify"]
    environment = {**os.environ, "PYTHONPATH": str(folder)}
    return subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)


def seconds(process):
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, "the run failed"
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    peer = sys.argv[1] if sys.argv[1:] else FIRST_RELEASE
    with tempfile.TemporaryDirectory() as scratch:
        # Side by side, since a virtual machine's speed drifts from minute to minute.
        runs = start("HEAD", Path(scratch, "ours")), start(peer, Path(scratch, "peer"))
        ours, theirs = map(seconds, runs)
    print(f"HEAD {ours:.0f} s, {peer} {theirs:.0f} s, ratio {ours / theirs:.2f}")
