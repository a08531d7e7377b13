"""Readers of numbers, which language profiles are made from."""
