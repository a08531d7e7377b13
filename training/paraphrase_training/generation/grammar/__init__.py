"""A phrase grammar for everyday text, parallel in the three languages."""
