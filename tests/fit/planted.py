"""Embeddings whose truth is known. The kernels are written out here, apart from the product's."""

import numpy as np


def kernel(size, sigma, periodic):
    apart = np.abs(np.subtract.outer(np.arange(size), np.arange(size)))
    if periodic:
        return np.cosh((size / 2 - apart) / sigma) / np.cosh(size / 2 / sigma)
    return np.exp(-apart / sigma)


def matern(x):
    return (1 + x / 0.2) * np.exp(-x / 0.2)


def matrix(kernel, size, periodic):
    """Any kernel, on the scale where the items span [-1, 1]."""
    apart = 2 * np.subtract.outer(np.arange(size), np.arange(size)) / size
    return sum(kernel(abs(apart + 2 * n)) for n in (range(-40, 41) if periodic else [0]))


def exact(size, sigma, periodic):
    """Vectors whose Gram matrix is the kernel, with sigma in steps."""
    return np.linalg.cholesky(kernel(size, sigma, periodic))


def _padded(root, d=200):
    return np.pad(root, ((0, 0), (0, d - len(root))))


def sampled(random, root):
    """Each of 200 dimensions is an independent draw with the kernel as its covariance."""
    return root @ random.normal(size=(len(root), 200))


def sampled_with_noise(random, root):
    return sampled(random, root) + 0.7 * random.normal(size=(len(root), 200))


def added(random, root):
    return _padded(root) + 0.05 * random.normal(size=(len(root), 200))


def heavy_tailed(random, root):
    return _padded(root) + 0.03 * random.standard_t(3, size=(len(root), 200))


def unequal_items(random, root):
    scales = 0.05 * random.lognormal(0, 0.4, size=(len(root), 1))
    return _padded(root) + scales * random.normal(size=(len(root), 200))


def few_directions(random, root):
    """Noise whose variance falls as 1/rank over randomly turned directions."""
    turn = np.linalg.qr(random.normal(size=(200, 200)))[0]
    noise = 0.2 * random.normal(size=(len(root), 200)) / np.sqrt(np.arange(1, 201))
    return _padded(root) + noise @ turn


def in_the_entries(random, root):
    """The one model that gives a Gram matrix rather than vectors."""
    noise = 0.03 * random.normal(size=(len(root), len(root)))
    return root @ root.T + noise + noise.T


NOISE_MODELS = (
    *(sampled, sampled_with_noise, added, heavy_tailed),
    *(unequal_items, few_directions, in_the_entries),
)


def noisy_gram(random, model, size, sigma, periodic):
    made = model(random, exact(size, sigma, periodic))
    return made if model is in_the_entries else made @ made.T


def walk(random, size=12, d=50, noise=0.0):
    return random.normal(size=(size, d)).cumsum(axis=0) + noise * random.normal(size=(size, d))
