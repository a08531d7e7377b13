"""How well verdicts agree with a user's labels, and the threshold to trust."""
