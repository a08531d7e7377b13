from collections import Counter

from paraphrase.results import GRADES
from paraphrase_training.corpora.files import read_rows
from paraphrase_training.corpora.held_out import SUITE, fold, untested
from paraphrase_training.evaluation.meaning import read_suite
from paraphrase_training.generation.written import written_pairs


def test_the_families_teach_every_grade_in_every_language():
    counts = Counter((pair.source, pair.label) for pair in written_pairs(seed=0))
    assert len(counts) == 15 * 3
    assert (
        min(counts[f"written/{name}", grade] for name in ("en", "zh", "ru", "mixed") for grade in GRADES)
        > 200
    )


def test_no_sentence_of_the_projects_tests_is_trained_on(tmp_path):
    tests = [row for path in SUITE.rglob("*.jsonl") for row in read_rows(path)]
    trained = {
        fold(text)
        for pair in untested(tmp_path, written_pairs(seed=0))
        for text in (pair.text_a, pair.text_b)
    }
    assert len(tests) > 2400
    assert trained.isdisjoint(fold(row[side]) for row in tests for side in ("text_a", "text_b"))


def test_the_suite_has_twenty_cases_of_each_kind_in_each_language():
    counts = Counter((pair.source, pair.group) for pair in read_suite())
    assert len(counts) == 3 * 18
    assert min(counts.values()) >= 20
