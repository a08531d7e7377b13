"""One module for each step of `paraphrase-train`."""
