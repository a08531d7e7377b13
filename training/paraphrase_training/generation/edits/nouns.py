"""Replaces a noun with an unrelated one, so that flips are not learned from closed lists alone."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from paraphrase.options import Language
from paraphrase_training.corpora.thesauri import chinese_words
from paraphrase_training.corpora.word_forms import parse_russian, readings
from paraphrase_training.generation.rewriting import replace, word_spans

MIN_COUNT = 3
# In a longer sentence one noun may be a mere detail.
MAX_LENGTH: dict[Language, int] = {"en": 70, "ru": 65, "zh": 22}
DETERMINER = re.compile(r"\b(an?|the|my|your|his|her|our|their) $", re.I)


class CommonWords:
    """The words that a corpus uses often, with its nouns grouped by grammatical form."""

    def __init__(self, texts: Iterable[str], language: Language) -> None:
        self._language = language
        counts = Counter(text[start:end] for text in texts for start, end in word_spans(text, language))
        self._words = {word for word, count in counts.items() if count >= MIN_COUNT}
        self._nouns: defaultdict[str, list[str]] = defaultdict(list)
        for word in sorted(self._words):
            if form := self._noun_form(word):
                self._nouns[form].append(word)

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def other_nouns(self, text: str, synonyms: set[str], rng: random.Random) -> Iterator[str]:
        """`synonyms` are the words that would leave the meaning as it is."""
        if len(text) > MAX_LENGTH[self._language]:
            return
        for start, end in word_spans(text, self._language):
            nouns = self._nouns.get(self._noun_form(text[start:end]))
            if nouns and (self._language != "en" or DETERMINER.search(text[:start])):
                other = rng.choice(nouns)
                if other not in synonyms and other[:4] not in text:
                    yield replace(text, start, end, other)

    def _noun_form(self, word: str) -> str:
        """What two nouns must share to stand in one place; empty for any other word."""
        if self._language == "zh":
            return "noun" if len(word) > 1 and chinese_words().get(word) == "noun" else ""
        options = readings(word, self._language) if word.islower() and len(word) > 3 else []
        if not options or any(reading.part != "noun" for reading in options):
            return ""
        return str(parse_russian(word)[0].tag if self._language == "ru" else options[0].tag)
