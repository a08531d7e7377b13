"""The models: from features to the three grades."""
