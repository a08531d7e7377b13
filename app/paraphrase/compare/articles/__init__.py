"""Comparing two articles."""

from paraphrase.compare.articles.comparing import ArticleComparer
from paraphrase.compare.articles.prepared import PreparedArticle

__all__ = ["ArticleComparer", "PreparedArticle"]
