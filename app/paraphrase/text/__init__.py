"""Reading text: normalising, language, sentences, words and numbers."""
