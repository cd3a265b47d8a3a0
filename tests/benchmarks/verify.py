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


def clone(commit, folder):
    subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=folder, check=True)
    subprocess.run([sys.executable, "-m", "compileall", "-q", "theory", "verify"], cwd=folder)
    return folder


def seconds(folder):
    command = [sys.executable, "-c", COMMAND, "verify"]
    environment = {**os.environ, "PYTHONPATH": str(folder)}
    process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, "the run failed"
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    peer = sys.argv[1] if sys.argv[1:] else FIRST_RELEASE
    with tempfile.TemporaryDirectory() as scratch:
        head, other = clone("HEAD", Path(scratch, "ours")), clone(peer, Path(scratch, "peer"))
        # Before and after the peer, since a virtual machine's speed drifts from minute to minute.
        before, theirs, after = map(seconds, (head, other, head))
    ratio = (before + after) / 2 / theirs
    print(f"HEAD {before:.1f} s and {after:.1f} s, {peer} {theirs:.1f} s, ratio {ratio:.3f}")
