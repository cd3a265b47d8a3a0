"""The documented place of `largest_safe_dimension`, which lives with the other predictions."""

from theory.predict.deletion import SafeDeletion, largest_safe_dimension

__all__ = ["SafeDeletion", "largest_safe_dimension"]
