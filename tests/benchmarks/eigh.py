"""Time verify.oracle.eigh beside mpmath.eigsy and acb_mat.eig, on one thread.

    python -m tests.benchmarks.eigh [--sizes 32 64 128] [--alone 256 512] [--digits 50]

Every solver gets the same matrix and returns values and vectors. The full run takes minutes.
"""

import argparse
import math
import random
import resource
import statistics
import sys
import time
from fractions import Fraction

import mpmath
from flint import acb_mat, arb, arb_mat, ctx
from threadpoolctl import threadpool_limits

from verify.oracle import eigh
from verify.oracle.matrices import open_exponential, periodised_exponential, working_precision

REPEATS = 5


def random_symmetric(n):
    generator = random.Random(n)
    half = arb_mat(n, n, [arb(generator.uniform(-1, 1)).sinh() for _ in range(n * n)])
    return half + half.transpose()


FAMILIES = {
    "Toeplitz": lambda n: open_exponential(n, Fraction(1, 2)),
    "circulant": lambda n: periodised_exponential(n, Fraction(1, 2)),
    "random": random_symmetric,
}


def timed(function):
    start = time.process_time()
    result = function()
    return time.process_time() - start, result


def time_oracle(matrix, digits):
    return [timed(lambda: eigh(matrix, digits).vectors)[0] for _ in range(REPEATS)]


def time_mpmath(matrix, digits):
    with mpmath.workdps(digits):
        copy = mpmath.matrix([[mpmath.mpf(x.mid()) for x in row] for row in matrix.tolist()])
        seconds, (values, _) = timed(lambda: mpmath.eigsy(copy))
        ours = [mpmath.mpf(value.mid()) for value in eigh(matrix, digits).values]
        difference = max(abs(a - b) for a, b in zip(values, ours, strict=True))
        if not difference < max(map(abs, ours)) * mpmath.mpf(10) ** (5 - digits):
            sys.exit(f"mpmath and the oracle differ by {mpmath.nstr(difference, 3)}")
    return seconds


def time_acb(matrix, digits):
    """None where it cannot isolate the eigenvalues."""
    with ctx.workprec(math.ceil(digits * math.log2(10))):
        copy = acb_mat(matrix)
        try:
            return timed(lambda: copy.eig(right=True))[0]
        except ValueError:
            return None


def compare(matrix, digits):
    # The oracle is timed on both sides of the slow peers, so a drift in load hits all three.
    before = time_oracle(matrix, digits)
    peers = time_mpmath(matrix, digits), time_acb(matrix, digits)
    ours = statistics.median(before + time_oracle(matrix, digits))
    cells = ["fails" if peer is None else f"{peer:.3g} s, {peer / ours:.0f}×" for peer in peers]
    return [f"{ours * 1000:.1f} ms", *cells]


def alone(matrix, digits):
    return [f"{statistics.median(time_oracle(matrix, digits)):.2f} s", "", ""]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="*", default=[32, 64, 128])
    parser.add_argument("--alone", type=int, nargs="*", default=[256, 512])
    parser.add_argument("--digits", type=int, default=50)
    args = parser.parse_args()
    if mpmath.libmp.BACKEND != "gmpy":
        sys.exit("install gmpy2, so that mpmath runs at its best")

    print("| n | matrix | oracle | mpmath.eigsy | acb_mat.eig |\n|---|---|---|---|---|")
    with threadpool_limits(1):
        for measure, sizes in (compare, args.sizes), (alone, args.alone):
            for n in sizes:
                for name, build in FAMILIES.items():
                    with working_precision(args.digits):
                        matrix = build(n)
                    cells = measure(matrix, args.digits)
                    print(f"| {n} | {name} | {' | '.join(cells)} |", flush=True)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"\nPeak memory: {peak / (1e6 if sys.platform == 'darwin' else 1e6 / 1024):.0f} MB")


if __name__ == "__main__":
    main()
