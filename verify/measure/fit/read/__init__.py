"""Readers for the files that `eigenproof fit` takes."""
