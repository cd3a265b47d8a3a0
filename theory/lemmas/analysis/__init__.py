"""Limits, derivatives, integrals and the elementary functions."""
