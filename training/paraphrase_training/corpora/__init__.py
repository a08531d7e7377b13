"""Readers of the corpora in a data folder."""
