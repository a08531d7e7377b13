"""Reading text: normalising, language, sentences, words and numbers."""

# Part of every cache key. Raise it when the same text would be read as other words.
TEXT_VERSION = 1
