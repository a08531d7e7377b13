"""What the networks read about a pair of articles."""
