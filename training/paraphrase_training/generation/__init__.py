"""Labelled sentence pairs made by rule."""
