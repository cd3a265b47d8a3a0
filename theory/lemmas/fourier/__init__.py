"""Rings, tori and the waves on them."""
