"""Finite sums and products, and geometric series."""
