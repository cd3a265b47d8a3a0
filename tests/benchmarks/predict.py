"""The top ten open-boundary modes, from the formulas and from scipy.linalg.eigh, on one thread."""

import time

import numpy as np
import scipy.linalg
from threadpoolctl import threadpool_limits

from theory import predict

SIGMA, MODES = 0.3, 10


def seconds(job, repeats):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = job()
        times.append(time.process_time() - start)
    return min(times), result


def from_formulas(size):
    prediction = predict.open(SIGMA, size, MODES)
    return prediction.eigenvalues, prediction.coordinates


def compare(size):
    gram = scipy.linalg.toeplitz(np.exp(-2 * np.arange(size) / (SIGMA * size)))
    gram -= gram.mean(axis=0)
    gram -= gram.mean(axis=1, keepdims=True)
    top = [size - MODES, size - 1]
    theirs, (expected, _) = seconds(lambda: scipy.linalg.eigh(gram, subset_by_index=top), 2)
    ours, (values, _) = seconds(lambda: from_formulas(size), 5)
    np.testing.assert_allclose(values, expected[::-1], rtol=1e-11)
    print(f"L = {size}: {ours * 1e3:.1f} ms, eigh {theirs * 1e3:.0f} ms, {theirs / ours:.0f}x")


if __name__ == "__main__":
    with threadpool_limits(1):
        for size in (1000, 4000):
            compare(size)
        for size in (10**5, 10**6, 10**7):
            print(
                f"L = {size}: {seconds(lambda size=size: from_formulas(size), 1)[0] * 1e3:.0f} ms"
            )
