"""Text that was given to the authors, such as an assignment's header."""

from collections.abc import Iterable

from paraphrase.text.sentence import Sentence

Words = tuple[str, ...]

_RUN = 4  # words
_COVERED_SHARE = 0.75
_LONGEST_VALUE = 6  # words filled in after a label


class Template:
    """Matches by runs of words, since two files of one text seldom break their lines alike."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self._short: set[Words] = set()
        self._labels: set[Words] = set()
        stream: list[str] = []
        for sentence in sentences:
            words = _words(sentence)
            stream += words
            self._short.add(words)
            if label := _label(sentence):
                self._labels.add(label)
        self._runs = {tuple(stream[start : start + _RUN]) for start in range(len(stream) - _RUN + 1)}

    def covers(self, sentence: Sentence) -> bool:
        words, label = _words(sentence), _label(sentence)
        if not words:
            return False
        if words in self._short or (label in self._labels and len(words) - len(label) <= _LONGEST_VALUE):
            return True
        covered: set[int] = set()
        for start in range(len(words) - _RUN + 1):
            if words[start : start + _RUN] in self._runs:
                covered.update(range(start, start + _RUN))
        return len(covered) >= _COVERED_SHARE * len(words)


def _words(sentence: Sentence, end: int | None = None) -> Words:
    return tuple(
        word.key
        for word in sentence.words
        if word.kind != "punctuation" and word.key.strip("_") and (end is None or word.end <= end)
    )


def _label(sentence: Sentence) -> Words:
    return _words(sentence, sentence.text.find(":"))
