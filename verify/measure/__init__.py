"""Corpora, embeddings and fits: the empirical side."""
