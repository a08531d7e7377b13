"""The steps of `paraphrase corpus`. Each has `add_arguments`, and a `run` that yields lines to print."""
