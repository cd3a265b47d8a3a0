"""A linear probe in ball arithmetic."""

from flint import arb, arb_mat


def least_squares_error(features: arb_mat, targets: arb_mat) -> arb:
    """‖X − X̂‖²_F/‖X‖²_F for the best read-out X̂ = features·W of the targets X.

    Both have one row an item. There is no intercept: add a column of ones for one. The ball
    holds for all matrices inside the inputs, and is as narrow as the working precision allows.
    """
    if features.nrows() != targets.nrows():
        raise ValueError(f"{features.nrows()} rows of features for {targets.nrows()} of targets")
    if not all(map(arb.is_finite, features.entries() + targets.entries())):
        raise ValueError("the features and targets must be finite")
    total = _squared_norm(targets)
    if not total > 0:
        raise ValueError("the targets may be zero, so a relative error is undefined")
    adjoint = features.transpose()
    try:
        weights = (adjoint * features).solve(adjoint * targets)
    except ZeroDivisionError:
        raise ArithmeticError("the features are not certainly independent") from None
    return _squared_norm(targets - features * weights) / total


def _squared_norm(matrix: arb_mat) -> arb:
    return sum((entry * entry for entry in matrix.entries()), arb(0))
