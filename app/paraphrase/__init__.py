"""Says whether two sentences, or two articles, mean the same."""
