"""The spectrum of a user's own kernel: found by SymPy, and proved by the core."""
