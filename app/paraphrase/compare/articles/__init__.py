"""Comparing two articles."""

from paraphrase.compare.articles.comparing import compare_articles

__all__ = ["compare_articles"]
