"""Matrices of symbolic size: their notation, their algebra, and their norms."""
