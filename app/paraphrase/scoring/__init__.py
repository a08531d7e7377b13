"""Scores a table of pairs: in this process, on all cores, or on a Ray cluster."""
