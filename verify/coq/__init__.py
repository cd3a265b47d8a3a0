"""Exporting statements and their proofs to Coq, whose kernel checks them again."""
