"""Whether matching sentences disagree. Cheap signs name the suspects, and the sentence model judges those."""

from collections.abc import Iterable

from paraphrase.compare.articles.explaining import Pieces, differences_between, sentences_of
from paraphrase.compare.articles.matching import overlap, stems_of
from paraphrase.graders.protocol import Model, SentenceGrader, SentencePair
from paraphrase.graders.sentences import grade_pairs
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.results import GRADES, Grade
from paraphrase.text.languages import BUILT_IN
from paraphrase.text.lexicon import Lexicon
from paraphrase.text.literals import compare_literals
from paraphrase.text.sentence import Sentence

_BUDGET = 600  # word pieces
_MOST_EXAMINED = 300
# Of the two sentences' stems. In a freer rewording "not cheap" may well answer "dear".
_LEAST_OVERLAP = 0.4
_SMALL_CHANGE = 2  # stems


def find_suspects(models: Models, changed: Iterable[Pieces], model: Model) -> list[Pieces]:
    """The most alike first, as far as the budget goes."""
    ranked = sorted(changed, key=lambda pieces: _rank(sentences_of(pieces)))[:_MOST_EXAMINED]
    signed = [pieces for pieces in ranked if _may_disagree(*sentences_of(pieces), models.lexicon)]
    # A model that tells relations sees a flip inside a rewording, where there is no sign.
    others = [pieces for pieces in ranked if pieces not in signed] if model.relate else []
    suspects, left = [], _BUDGET
    for pieces in signed + others:
        if model.sentences.fits(pair := sentences_of(pieces)):
            if (left := left - sum(map(models.count_pieces, pair))) < 0:
                break
            suspects.append(pieces)
    return suspects


def grade_suspects(
    encodings: Encodings, suspects: list[Pieces], grader: SentenceGrader
) -> dict[SentencePair, Grade]:
    pairs = [sentences_of(pieces) for pieces in suspects]
    graded = zip(pairs, grade_pairs(encodings, pairs, grader), strict=True)
    return {pair: GRADES[grades.argmax()] for pair, grades in graded}


def disagree(encodings: Encodings, pieces: Pieces, grade: Grade, model: Model) -> bool:
    if grade == "precise":
        return False
    pair = sentences_of(pieces)
    if grade == "non" and model.relate and model.relate(pair, grade, encodings) == "conflict":
        return True
    # Other languages have no lists of negations and opposites, so there the model's word is taken.
    if grade == "non" and pair[0].language not in BUILT_IN and _is_small_change(*pair):
        return True
    kinds = {each.kind for each in differences_between(encodings, pieces, grade)}
    has_other_figure = kinds & {"number", "literal"} and compare_literals(*pair).conflicts
    return bool(has_other_figure or kinds & {"negation", "antonym"})


def _rank(pair: SentencePair) -> tuple[float, list[str]]:
    return -overlap(*pair), sorted(each.text for each in pair)


def _may_disagree(a: Sentence, b: Sentence, lexicon: Lexicon) -> bool:
    if compare_literals(a, b).conflicts:
        return True
    if a.language == b.language and overlap(a, b) < _LEAST_OVERLAP:
        return False
    negations_a, negations_b = (sum(word.kind == "negation" for word in each.words) for each in (a, b))
    only_a, only_b = stems_of(a) - stems_of(b), stems_of(b) - stems_of(a)
    has_opposite = any(
        other.intersection(lexicon.antonyms(stem))
        for own, other in ((only_a, only_b), (only_b, only_a))
        for stem in own
    )
    return negations_a != negations_b or has_opposite or _is_small_change(a, b)


def _is_small_change(a: Sentence, b: Sentence) -> bool:
    return a.language == b.language and len(stems_of(a) ^ stems_of(b)) <= _SMALL_CHANGE
