"""Findings about the wording of a secondary summary of the paper, each with a live witness."""
