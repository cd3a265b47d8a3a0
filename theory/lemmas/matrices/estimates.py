"""Bounds on norms that multiply, add and transpose as their matrices do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from theory import Fact, Le, Proof
from theory.lemmas.matrices import norms, stretch
from theory.lemmas.matrices.norms import A, AtMost, B
from theory.lemmas.matrices.notation import Matrix, i, j, throughout
from theory.lemmas.matrices.steps import Equation, apply, assumed, defined, line, restate


@dataclass(frozen=True)
class Estimate:
    """The Frobenius norm is at most the bound."""

    matrix: Matrix
    bound: Any
    fact: Fact

    @property
    def T(self) -> "Estimate":
        fact = apply(norms.transposed_bound, {A: self.matrix}, self, s=self.bound)
        return Estimate(self.matrix.T, self.bound, fact)

    def __add__(self, other: "Estimate") -> "Estimate":
        roles, bounds = {A: self.matrix, B: other.matrix}, {"s": self.bound, "t": other.bound}
        fact = apply(norms.triangle, roles, self, other, **bounds)
        return Estimate(self.matrix + other.matrix, self.bound + other.bound, fact)

    def stretched(self, image: Matrix, factor: Any, comparison: Fact) -> "Estimate":
        """From ‖image‖² ≤ factor² ‖matrix‖²."""
        sizes = {"a": image.squared_norm, "b": self.matrix.squared_norm}
        fact = apply(norms.chained, {}, comparison, self, c=factor, s=self.bound, **sizes)
        return Estimate(image, factor * self.bound, fact)

    def stated(self, p: Proof, reason: str) -> "Estimate":
        """The same, written out as a line."""
        fact = line(p, AtMost(self.matrix, self.bound), reason, self)
        return Estimate(self.matrix, self.bound, fact)

    def of(self, equation: Equation) -> "Estimate":
        """The estimate of the equation's right side, carried to its left."""
        roles = {A: equation.left, B: self.matrix}
        fact = apply(norms.equal_bound, roles, equation, self, s=self.bound)
        return Estimate(equation.left, self.bound, fact)

    def dominates(self, p: Proof, other: Matrix, factor: Any, reason: str, *by: Any) -> "Estimate":
        """A line: each entry of the other is at most `factor` times this one's, in modulus."""
        entries = Le(other(i, j) ** 2, factor**2 * self.matrix(i, j) ** 2)
        smaller = line(p, throughout(other, entries), reason, *by)
        roles = {A: other, B: self.matrix}
        return self.stretched(other, factor, apply(norms.dominated, roles, smaller, c=factor))


def norm_at_most(p: Proof, X: Matrix, bound: Any, reason: str, by: Fact) -> Fact:
    """A line that bounds the norm itself, and shows that both sides are defined."""
    fact = restate(p, Le(X.norm, bound), reason, by)
    defined(p, Le(X.norm, bound), apply(norms.not_negative, {A: X}))
    return fact


def known(X: Matrix, bound: Any) -> Estimate:
    return Estimate(X, bound, assumed(AtMost(X, bound)))


@dataclass(frozen=True)
class Operator:
    """The spectral norm is at most the bound: `law(Y)` shows ‖matrix Y‖² ≤ bound² ‖Y‖²."""

    matrix: Matrix
    bound: Any
    law: Callable[[Matrix], Fact]

    @property
    def T(self) -> "Operator":
        def law(W: Matrix) -> Fact:
            roles = {A: self.matrix, norms.W: W}
            forward = self.law(self.matrix.T @ W)
            return apply(stretch.transposed_stretch, roles, forward, s=self.bound)

        return Operator(self.matrix.T, self.bound, law)

    def __matmul__(self, other: Estimate) -> Estimate:
        return other.stretched(self.matrix @ other.matrix, self.bound, self.law(other.matrix))


def isometric(X: Matrix) -> Operator:
    """A matrix with orthonormal columns."""
    return Operator(X, 1, lambda Y: apply(stretch.no_stretch, {A: X, norms.Y: Y}))


def between(left: Operator, middle: Estimate, right: Operator) -> Estimate:
    """The estimate of left · middle · rightᵀ."""
    return left @ (right @ middle.T).T
