"""What spelling and the thesaurus say of each word, and of each pair of words from two sentences."""

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from paraphrase.features.figures import is_rounding
from paraphrase.text.lexicon import Lexicon
from paraphrase.text.sentence import Sentence
from paraphrase.text.words import is_function_word

N_WORD_CUES = 7
N_CELL_CUES = 7
_SAME_WORD, _SAME_STEM_OR_VALUE, _SPELLING, _SYNONYMS, _ANTONYMS, _OTHER_FIGURE, _ROUNDED = range(N_CELL_CUES)


def word_cues(sentence: Sentence, rarity: np.ndarray) -> np.ndarray:
    """[words, N_WORD_CUES]"""
    figures = _figures(sentence)
    rows = [
        (
            weight,
            index in figures,
            word.kind == "negation",
            word.kind == "punctuation",
            word.kind == "symbol",
            index > 0 and sentence.text[word.start].isupper(),
            is_function_word(word),
        )
        for index, (word, weight) in enumerate(zip(sentence.words, rarity.tolist(), strict=True))
    ]
    return np.array(rows, np.float32)


def cell_cues(a: Sentence, b: Sentence, lexicon: Lexicon) -> np.ndarray:
    """[N_CELL_CUES, words of a, words of b]"""
    cells = np.zeros((N_CELL_CUES, len(a.words), len(b.words)), np.float32)
    keys_a, keys_b = [word.key for word in a.words], [word.key for word in b.words]
    cells[_SPELLING] = cdist(keys_a, keys_b, scorer=Indel.normalized_similarity)
    cells[_SAME_WORD] = cells[_SPELLING] == 1
    columns: dict[str, list[int]] = {}
    for column, word in enumerate(b.words):
        columns.setdefault(word.stem, []).append(column)
    for row, word in enumerate(a.words):
        related = (
            (_SAME_STEM_OR_VALUE, (word.stem,)),
            (_SYNONYMS, lexicon.synonyms(word.stem)),
            (_ANTONYMS, lexicon.antonyms(word.stem)),
        )
        for cue, stems in related:
            for stem in stems:
                for column in columns.get(stem, ()):
                    cells[cue, row, column] = 1
    figures_b = _figures(b)
    for row, left in _figures(a).items():
        for column, right in figures_b.items():
            cue = (
                _SAME_STEM_OR_VALUE
                if left == right
                else _ROUNDED
                if is_rounding(left, right)
                else _OTHER_FIGURE
            )
            cells[cue, row, column] = 1
    return cells


def _figures(sentence: Sentence) -> dict[int, float]:
    """The value that each word of a number spells, by the word's index."""
    return {
        index: number.value
        for number in sentence.numbers
        for index, word in enumerate(sentence.words)
        if word.start < number.end and number.start < word.end
    }
