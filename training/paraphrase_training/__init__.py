"""Offline training of the paraphrase models."""
