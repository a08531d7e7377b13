"""What spelling and the thesaurus say of each word, and of each pair of words from two sentences."""

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from paraphrase.features.opposites import opposites_of
from paraphrase.text.lexicon import Lexicon
from paraphrase.text.literals import Literal, compare_literals
from paraphrase.text.sentence import Number, Sentence
from paraphrase.text.words import is_function_word

N_WORD_CUES = 7
N_CELL_CUES = 7
SAME_WORD, SAME_STEM_OR_VALUE, _SPELLING, _SYNONYMS, ANTONYMS, _OTHER_FIGURE, _ROUNDED = range(N_CELL_CUES)


def word_cues(sentence: Sentence, rarity: np.ndarray) -> np.ndarray:
    """[words, N_WORD_CUES]"""
    figures = {
        index for number in sentence.numbers for index in range(len(rarity))[_words_of(sentence, number)]
    }
    rows = [
        (
            weight,
            index in figures,
            word.kind == "negation",
            word.kind == "punctuation",
            word.kind == "symbol",
            index > 0 and sentence.text[word.start].isupper(),
            is_function_word(word, sentence.language),
        )
        for index, (word, weight) in enumerate(zip(sentence.words, rarity.tolist(), strict=True))
    ]
    return np.array(rows, np.float32)


def cell_cues(a: Sentence, b: Sentence, lexicon: Lexicon) -> np.ndarray:
    """[N_CELL_CUES, words of a, words of b]"""
    cells = np.zeros((N_CELL_CUES, len(a.words), len(b.words)), np.float32)
    keys_a, keys_b = [word.key for word in a.words], [word.key for word in b.words]
    cells[_SPELLING] = cdist(keys_a, keys_b, scorer=Indel.normalized_similarity)
    cells[SAME_WORD] = cells[_SPELLING] == 1
    columns: dict[str, list[int]] = {}
    for column, word in enumerate(b.words):
        columns.setdefault(word.stem, []).append(column)
    for row, word in enumerate(a.words):
        related = (
            (SAME_STEM_OR_VALUE, (word.stem,)),
            (_SYNONYMS, lexicon.synonyms(word.stem)),
            (ANTONYMS, lexicon.antonyms(word.stem)),
            (ANTONYMS, opposites_of(word.stem)),
        )
        for cue, stems in related:
            for stem in stems:
                for column in columns.get(stem, ()):
                    cells[cue, row, column] = 1
    literals = compare_literals(a, b)
    for cue, pairs in (
        (_OTHER_FIGURE, literals.conflicts),
        (_ROUNDED, literals.rounded),
        (SAME_STEM_OR_VALUE, literals.equal + literals.agreeing),
    ):
        for own, other in pairs:
            cells[cue, _words_of(a, own), _words_of(b, other)] = 1
    return cells


def _words_of(sentence: Sentence, literal: Literal | Number) -> slice:
    inside = [
        at for at, word in enumerate(sentence.words) if word.start < literal.end and literal.start < word.end
    ]
    return slice(inside[0], inside[-1] + 1)
