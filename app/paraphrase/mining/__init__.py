"""Finding the paraphrases in a collection. The HTTP front imports `results`, so nothing heavy is here."""
