"""Comparing sentence pairs and article pairs."""
