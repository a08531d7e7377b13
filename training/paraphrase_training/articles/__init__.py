"""Training and measuring the article models."""
