"""Edits of sentences from corpora."""
