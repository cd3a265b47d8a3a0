"""Time `eigenproof corpus` beside the usual way to count, and watch its memory as text grows.

    python tests/benchmarks/corpus.py TEXT [-V 25000] [--repeats 3] [--growth 10]

TEXT is uncompressed, with one document a line. The baseline tokenises with regular expressions
and runs a Numba loop over a dense matrix. Both programs save their counts, which are compared.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

WINDOW = 16
NUMBER = re.compile(r"[0-9]+(?:[,.][0-9]+)+")
APOSTROPHE = re.compile(r"(?<=[a-z])['’](?=[a-z])")
WORD = re.compile(r"[a-z0-9]+")


def baseline(text, target, size):
    from numba import njit

    from verify.measure.concepts import PROBE_WORDS

    @njit
    def add_pairs(rows, matrix):
        for at in range(len(rows)):
            for near in range(max(0, at - WINDOW), min(len(rows), at + WINDOW + 1)):
                if near != at:
                    matrix[rows[at], rows[near]] += WINDOW + 1 - abs(near - at)

    documents, frequencies = [], Counter()
    with open(text, encoding="utf-8") as lines:
        for line in lines:
            documents.append(WORD.findall(APOSTROPHE.sub("", NUMBER.sub(" ", line.lower()))))
            frequencies.update(documents[-1])
    ranked = sorted(frequencies, key=lambda word: (-frequencies[word], word))
    probes = set(PROBE_WORDS)
    words = ranked[:size] + [word for word in ranked[size:] if word in probes]
    row = {word: number for number, word in enumerate(words)}
    matrix = np.zeros((len(words), len(words)), np.uint32)
    for document in documents:
        add_pairs(np.array([row[word] for word in document if word in row], np.int32), matrix)
    print(time.process_time(), flush=True)  # all but the saving
    np.save(target, matrix)


def measured(*command):
    """Wall seconds, CPU seconds, peak megabytes and output of a Python process."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *map(str, command)], stdout=subprocess.PIPE) as child:
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    seconds = time.perf_counter() - start
    return seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output


def product(text, target, size):
    main = "import sys; from verify.cli.main import main; sys.exit(main())"
    same_rule = ("--ascii", "--merge-may", "--quiet")
    return measured("-c", main, "corpus", text, "-o", target, "-V", size, *same_rule)


def grow(text, target, times):
    """Repeat the text, respelling rare words so that distinct words grow as √length (Heaps)."""
    with open(text, encoding="utf-8") as lines:
        frequencies = Counter(word for line in lines for word in WORD.findall(line.lower()))
    rare = [word for word, count in frequencies.items() if count == 1]
    fresh = int(len(frequencies) * (times**0.5 - 1) / (times - 1))
    with open(target, "w", encoding="utf-8") as out:
        for copy in range(times):
            with open(text, encoding="utf-8") as lines:
                out.writelines(lines)
            if copy:
                print(*(f"{word}q{copy}" for word in rare[:fresh]), file=out)


def differing_cells(dense, counts):
    from verify.measure.corpus.counts import read_counts

    theirs, ours = np.load(dense, mmap_mode="r"), read_counts(counts).lower
    return sum(
        np.count_nonzero(np.tril(theirs[row : row + 500], row) != ours[row : row + 500].toarray())
        for row in range(0, len(theirs), 500)
    )


def show(name, run):
    print(f"{name:24}{run[0]:8.1f} s wall{run[1]:8.1f} s CPU{run[2]:8.0f} MB", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("-V", type=int, default=25_000, dest="size")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--growth", type=int, default=10, help="1 skips the longer corpus")
    parser.add_argument("--baseline-to", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.baseline_to:
        baseline(args.text, args.baseline_to, args.size)
        return

    with tempfile.TemporaryDirectory() as folder:
        dense, counts, longer = (Path(folder, name) for name in ("a.npy", "b.npz", "longer.txt"))
        product(args.text, counts, 10)  # fills Numba's cache and the system's file cache
        runs = [
            (
                measured(__file__, args.text, "-V", args.size, "--baseline-to", dense),
                product(args.text, counts, args.size),
            )
            for _ in range(args.repeats)
        ]
        theirs, ours = (min(side, key=lambda run: run[1]) for side in zip(*runs, strict=True))
        show("baseline", theirs)
        show("eigenproof corpus", ours)
        print(
            f"ratios: {theirs[0] / ours[0]:.1f}× wall, {theirs[1] / ours[1]:.1f}× CPU "
            f"({float(theirs[3]) / ours[1]:.1f}× if the baseline saves nothing), "
            f"{theirs[2] / ours[2]:.1f}× memory"
        )
        if args.growth > 1:
            grow(args.text, longer, args.growth)
            show(f"{args.growth} times the text", product(longer, Path(folder, "c.npz"), args.size))
        # Last, because a child's peak memory starts from its parent's.
        print("cells that differ:", differing_cells(dense, counts))


if __name__ == "__main__":
    main()
