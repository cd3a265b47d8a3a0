"""Lemmas that several results share, and the list of cited theorems."""
