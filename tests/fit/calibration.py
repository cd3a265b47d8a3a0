"""Print the error rates in docs/fit.md: python tests/fit/calibration.py [TRIALS]."""

import sys
from collections import Counter

import numpy as np
import planted
from threadpoolctl import threadpool_limits

from verify.measure.fit import Layout, fit, fit_kernel

PLANTED = ((12, 1.5, True), (48, 4.0, True), (12, 2.0, False), (48, 8.0, False))


def false_positives(trials, random):
    print("noise: verdict other than none (and had the choice of layer been free)")
    for shape, periodic in (
        ((7, 50), True),
        ((12, 50), True),
        ((40, 50), False),
        ((13, 12, 50), True),
        ((3, 13, 12, 50), True),
    ):
        fits = [
            fit(random.normal(size=shape), periodic=periodic, seed=seed, permutations=999)
            for seed in range(trials)
        ]
        found = np.mean([result.verdict != "none" for result in fits])
        circles = np.mean([result.verdict == "circle" for result in fits])
        naive = np.mean([result.order.uncorrected_p_value <= 0.05 for result in fits])
        print(f"  {shape}, periodic={periodic}: {found:.1%} ({naive:.1%}); circles {circles:.1%}")


def shapes(trials, random):
    print("verdicts under --periodic")
    ring = planted.exact(12, 2.0, True)
    cases = {
        "walk, 12 x 50": lambda: planted.walk(random),
        "walk, 7 x 50": lambda: planted.walk(random, size=7),
        "walk, 12 x 3": lambda: planted.walk(random, d=3),
        "walk, 12 x 50, noise of 2 steps": lambda: planted.walk(random, noise=2),
        "walk, 12 x 50, listed from its middle": lambda: np.roll(planted.walk(random), 5, axis=0),
        "open kernel, 12 items, sigma 1": lambda: planted.sampled_with_noise(
            random, planted.exact(12, 1.0, False)
        ),
        "ring, 12 x 200, sigma 2, added": lambda: planted.added(random, ring),
        "ring, 12 x 200, sigma 2, sampled with noise": lambda: planted.sampled_with_noise(
            random, ring
        ),
        "ring, 12 x 20, sigma 2, sampled": lambda: planted.sampled(random, ring)[:, :20],
    }
    for name, make in cases.items():
        verdicts = Counter(
            fit(make(), periodic=True, seed=seed, permutations=999).verdict
            for seed in range(trials)
        )
        rates = (f"{kind} {verdicts[kind] / trials:.1%}" for kind in ("circle", "line", "none"))
        print(f"  {name}:", ", ".join(rates))


def coverage(trials, random):
    print("95% interval: coverage (and how often it is bounded), for", *PLANTED)
    for model in planted.NOISE_MODELS:
        cells = []
        for size, sigma, periodic in PLANTED:
            layout = Layout.lattice(size, periodic)
            grams = (
                planted.noisy_gram(random, model, size, sigma, periodic) for _ in range(trials)
            )
            low, high = np.array([fit_kernel(gram, layout).interval_steps for gram in grams]).T
            bounded = np.mean((low > 0) & (high < np.inf))
            cells.append(f"{np.mean((low <= sigma) & (sigma <= high)):.1%} ({bounded:.0%})")
        print(f"  {model.__name__}:", " | ".join(cells))


def kernels(trials, random):
    print("--kernel, in a tenth as many trials: the winner, and the coverage of s's interval")
    for size, periodic in ((12, True), (24, False)):
        for truth, text in (("exponential", "exp(-(x/s)^p)"), ("Matérn", "(1 + x/s)*exp(-x/s)")):
            kernel = planted.matern if truth == "Matérn" else lambda x: np.exp(-x / 0.2)
            root = np.linalg.cholesky(planted.matrix(kernel, size, periodic))
            winners, covered = Counter(), []
            for seed in range(trials // 10):
                vectors = planted.sampled_with_noise(random, root)
                result = fit(vectors, periodic=periodic, seed=seed, permutations=99)
                found = result.compare_kernel(text)
                winners[found.better] += 1
                if interval := found.kernel.parameters["s"].interval:
                    covered.append(interval[0] <= 0.2 <= interval[1])
            held = f"{sum(covered)} of {len(covered)}"
            print(
                f"  {size}, periodic={periodic}, {truth}, fitting {text}: {dict(winners)}; {held}"
            )


if __name__ == "__main__":
    with threadpool_limits(1):
        for measure in (false_positives, shapes, coverage, kernels):
            measure(int(sys.argv[1]) if sys.argv[1:] else 1000, np.random.default_rng(0))
