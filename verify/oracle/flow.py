"""Gradient flow on the loss ‖WW′ᵀ − M‖², and exact orthogonal matrices to build cases from."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat
from scipy.integrate import solve_ivp


def loss(target: fmpq_mat, words: fmpq_mat, contexts: fmpq_mat) -> fmpq:
    return sum((e * e for e in (words * contexts.transpose() - target).entries()), fmpq(0))


def descend(target: Any, words: Any, contexts: Any, duration: float) -> tuple[Any, Any]:
    """W and W′ after the flow has run, in floating point with a relative tolerance of 1e-10."""

    def velocity(_: float, state: Any) -> Any:
        left, right = state.reshape(2, *words.shape)
        error = left @ right.T - target
        return -2 * np.concatenate([error @ right, error.T @ left]).ravel()

    start = np.concatenate([words, contexts]).ravel()
    run = solve_ivp(velocity, (0, duration), start, "DOP853", [duration], rtol=1e-10, atol=1e-12)
    if not run.success:
        raise ArithmeticError(run.message)
    left, right = run.y[:, -1].reshape(2, *words.shape)
    return left, right


def reflections(size: int, normals: Sequence[Sequence[int]]) -> fmpq_mat:
    """The product of the reflections along these vectors, each repeated to the size."""
    result = fmpq_mat(size, size, [int(i == j) for i in range(size) for j in range(size)])
    for normal in normals:
        entries = [normal[i % len(normal)] for i in range(size)]
        if length := sum(x * x for x in entries):
            column = fmpq_mat(size, 1, entries)
            result -= result * column * column.transpose() * fmpq(2, length)
    return result
