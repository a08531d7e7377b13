"""The `paraphrase` command."""
