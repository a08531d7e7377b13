from collections import Counter

from paraphrase_training.evaluation.meaning import read_suite
from paraphrase_training.generation.written import written_pairs
from paraphrase_training.splitting import fold


def test_the_families_teach_every_grade_in_every_language():
    counts = Counter((pair.source, pair.label) for pair in written_pairs(seed=0))
    assert len(counts) == 4 * 3
    assert min(counts.values()) > 200


def test_no_sentence_of_the_suite_is_trained_on():
    trained, tested = (
        {fold(text) for pair in pairs for text in (pair.text_a, pair.text_b)}
        for pairs in (written_pairs(seed=0), read_suite())
    )
    assert trained.isdisjoint(tested)


def test_the_suite_has_twenty_cases_of_each_kind_in_each_language():
    counts = Counter((pair.source, pair.group) for pair in read_suite())
    assert len(counts) == 3 * 18
    assert min(counts.values()) >= 20
